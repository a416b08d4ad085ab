"""One source through the real walk, identity, verdict, lifecycle and health.

There is no reactor, network or database, and pages are handed over as rows, with no parsing.
"""

import random
from collections import Counter
from functools import cache

from benchmarks.soak import site
from benchmarks.soak.company import Company
from benchmarks.soak.truth import CALM_ROUNDS, Said, Truth, wait
from jobmonitor.config.loading import build_config
from jobmonitor.core import planning
from jobmonitor.core.completeness import verdict
from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.completeness.signs import Signs
from jobmonitor.core.health import status
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.health.status import Health
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.postings.held_back import HeldBack, is_test
from jobmonitor.core.postings.posting import OPENINGS, DetailStatus
from jobmonitor.core.times import iso
from jobmonitor.pipelines.diff import judged_run, policy_of, reviewed
from jobmonitor.spiders import Job, Page, Reply, Row, Unreadable
from jobmonitor.spiders.engine.details import DetailReader
from jobmonitor.spiders.engine.listing import Listing, PageChecks
from jobmonitor.spiders.engine.run import Site, SourceRun
from jobmonitor.spiders.loader import Loader
from jobmonitor.spiders.paging import Lookup

ORIGIN = "https://boards.example"
START = 1_772_442_000
TOLD = ("added", "restored", "deleted")


def soak(seed, numbers, rounds, *, reads_text=True, tell=None):
    """Returns the counts of what happened, and the errors. `tell` is given each round's story."""
    truths = [_live(seed, number, rounds, reads_text, tell) for number in numbers]
    errors = [error for truth in truths for error in truth.errors]
    return sum((truth.counts for truth in truths), Counter()), errors


def _live(seed, number, rounds, reads_text, tell):
    now, rng = START, random.Random(f"{seed} {number} clock")
    company = Company(seed, number, now, reads_text=reads_text)
    monitor, truth, state = Monitor(company), Truth(company), Health.UNKNOWN
    for count in range(rounds):
        is_calm = count >= rounds - CALM_ROUNDS
        if count:
            now += wait(rng, is_calm=is_calm)
            company.live_a_round(now, state, is_calm=is_calm)
        found, alerts = monitor.look(now)
        state, errors = monitor.health(now), len(truth.errors)
        seen_until = monitor.schedule.last_good if state == Health.HEALTHY else None
        truth.check_round(alerts, now=now, outcome=found.outcome, seen_until=seen_until)
        if found.applies:
            truth.counts["closings with no alert, as out of view"] += monitor.left_view
            truth.check_rows(monitor.evidence)
            truth.check_accounted_for(monitor.unannounced)
        if tell:
            lines = [*company.story, *monitor.evidence.get("identity", {}).items(), *alerts]
            lines += truth.errors[errors:]
            tell(f"Round {count}: {found.outcome} {sorted(found.codes)}, {state}", *lines)
    truth.check_end(monitor.open_postings())
    return truth


class Monitor:
    """Stands in for the engine, the pipelines' wiring and the store."""

    def __init__(self, company):
        self.company, self._table = company, None
        self.evidence, self.unannounced, self.left_view = {}, [], 0  # Of the last run.
        self._known, self._jobs = {}, {}
        self._profile, self.schedule = BoardProfile(), SourceSchedule()
        self._spider = _spider_class(company.look.spider)()
        self._spider.read_page = _read_page

    def look(self, now):
        """Run the source. Returns its verdict and its alerts."""
        run = self._begin(now)
        read = self._traverse(run)
        source = run.source
        policy = {"allow_empty": source.allow_empty, "collapse_hold": source.collapse_hold}
        run.verdict = verdict.judge(run.evidence, run.profile, now=now, **policy)
        run.profile = verdict.learn(run.evidence, run.profile, run.verdict, now)
        judged = judged_run(run, read)
        if run.verdict.applies:
            judged = _result(reviewed(run, judged, self._known, self.schedule, self))
        is_baseline = not self.schedule.baseline_done
        plan = planning.plan(self._known, self.schedule, policy_of(run), judged)
        self.schedule = planning.source_update(self.schedule, plan, jitter=0).schedule
        self.evidence = judged.evidence or {}
        if not run.verdict.applies:
            return run.verdict, []
        self._profile = judged.profile
        return run.verdict, self._commit(plan, is_baseline)

    async def contents(self, postings):
        return {key: self._jobs[key] for key in postings}

    async def marked(self, _postings):
        return ()

    def health(self, now):
        return status.of_source(self.schedule, self._source.interval, now)

    def open_postings(self):
        return [self._said(None, key) for key, each in self._known.items() if each.is_open]

    def _begin(self, now):
        table = self.company.source(ORIGIN)
        if table != self._table:
            self._config = build_config({"sources": {"it": table}}, None, {})
            self._table, self._source = table, self._config.sources["it"]
            self._reader = fingerprint(self._source.extraction)
        source, secrets = self._source, self._config.secrets
        place = Site(source, source.url, ())
        return SourceRun(
            source, place, self._reader, now, secrets, self._known, self._profile, eager=False
        )

    def _traverse(self, run):
        """What `Traversal` and the pipelines do. Returns the postings that were read in full."""
        listing = Listing(self._spider, run)
        checks = PageChecks(listing.reader)
        try:
            fetch = listing.first()
            while fetch:
                answer = self.company.serve(int(fetch.url.partition("?page=")[2] or 1))
                body, meta = repr(answer.body).encode(), {"page": answer.body}
                reply = Reply(fetch, fetch.url, answer.status, body, answer.headers, meta=meta)
                if isinstance(fetch, Lookup):  # An extra request, whose reply is no page.
                    fetch = listing.after_lookup(fetch, reply)
                    continue
                checks.check_age(reply)
                page, _ = listing.read(reply)
                checks.note(page)
                fetch = listing.after(page)
        except Unreadable as error:
            run.note(error)
            return {}
        checks.sum_up()
        read = {}
        for item in DetailReader(self._spider, listing.reader).from_rows():
            content = None if item.error else run.inventory[item.id].job.as_content()
            look = DetailStatus.READ if content else DetailStatus.FAILED
            read[item.id] = run.listed[item.id]._replace(detail=look, content=content)
        return read

    def _commit(self, plan, is_baseline):
        steps = plan.steps
        self._jobs |= {
            step.new.id: step.content or self._jobs.get(step.old and step.old.id) for step in steps
        }
        postings = [*plan.resting, *(step.new for step in steps)]
        self._known = {posting.id: posting for posting in postings}
        told = [(s.change, s.new.id) for s in steps if s.change in TOLD and not s.silent]
        told += [(s.held_back, s.new.id) for s in steps if s.held_back == HeldBack.CAME_INTO_VIEW]
        quiet = (s for s in steps if s.change in OPENINGS and s.silent and not is_baseline)
        self.unannounced = [step.held_back for step in quiet]
        self.left_view = sum(step.change == "deleted" and step.silent for step in steps)
        return [self._said(kind, key) for kind, key in told if not is_test(self._jobs[key])]

    def _said(self, kind, key):
        return Said.of(kind, self._jobs[key])


def _result(coroutine):
    """Of one that waits for nothing."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise RuntimeError("it waited")


@cache
def _spider_class(name):
    return Loader().board_spider(name)


def _read_page(source, reply):
    """What the source's spider would make of the page's markup."""
    page = reply.meta["page"]
    if not isinstance(page, site.Page):
        raise Unreadable("bad_format")
    look, container = page.look, getattr(source, "container", None)
    if container and site.TEMPLATES[look.template][0] not in container.split("."):
        raise Unreadable("container_missing")
    reads_team = container and source.fields.department
    rows, others = [], []
    for shown in page.rows:
        job, link, title, place, text = shown
        if job.number in look.restyled or (job.team != "office" and "office" in (container or "")):
            others.append(shown)
            continue
        team = job.team if reads_team else None
        posted = iso(job.posted) if look.spider == "feed" else None
        fields = {"locations": (place,) if place else (), "department": team, "posted_at": posted}
        fields["description"] = text if not container or source.fields.description else None
        rows.append(Row(Job(title, link or None, **fields)))
    following = page.following and f"{source.url}?page={page.following}"
    if container:
        is_html = look.spider == "html"
        can_follow = source.next and (not is_html or source.next == site.PAGERS[look.pager][1])
    else:
        can_follow = look.pager == "rel"
    total = page.total if container and source.total else None
    linked = [shown for shown in others if shown.link and total is None]
    signs = Signs(
        controls=[f"a pager of the kind {look.pager}"] if following else [],
        totals={"total": page.total} if look.shows_total and look.spider == "json" else {},
        links=[shown.link for shown in linked],
        labels=[shown.title.casefold() for shown in others if total is None],
    )
    return Page(rows, total, following if can_follow else None, signs=signs)
