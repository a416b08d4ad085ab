"""Compares what a run read with what is stored: what opened, changed, is missing or closed.

- Whether a missing posting counts depends on the verdict, so postings are gathered until it comes.
- What arrives here is counted, so that the verdict can tell whether an item was lost on the way.
- What was read is first set beside the stored content: to see which rows are which postings, and
  whether the source has lost a field.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

from scrapy.crawler import Crawler

from jobmonitor.config import Source
from jobmonitor.core.completeness.stale_pages import PageAge
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.identity.keys import IdentityContext
from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings.content import Content, thinness
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting, StoredPosting
from jobmonitor.core.review.content import FieldCheck, note_emptiness
from jobmonitor.core.review.identity import Review
from jobmonitor.core.shapes import Json
from jobmonitor.facts import derive
from jobmonitor.items import ItemFields, job_in
from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.runtime.run_store import NoRunStore
from jobmonitor.spiders.engine import events
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.store.leases import Lease

Postings = Mapping[str, StoredPosting]


class DiffPipeline(RunPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        # By the run's id, then the posting's.
        self._details: dict[str, dict[str, ListedPosting]] = defaultdict(dict)
        crawler.signals.connect(self._diff, events.run_judged)

    def inventory(self, run: SourceRun, item: ItemFields) -> None:
        run.evidence.items_staged += 1
        run.evidence.ids_staged.update(item["ids"])

    def detail(self, run: SourceRun, item: ItemFields) -> None:
        key = item["id"]
        run.evidence.items_staged += 1
        run.evidence.details_staged.add(key)
        from_row = run.listed[key]
        if item.get("error"):
            listed_as = from_row._replace(detail=DetailStatus.FAILED)
        else:
            content = job_in(item).as_content()
            status = DetailStatus.THIN if thinness(content) else DetailStatus.READ
            listed_as = from_row._replace(detail=status, content=content)
        self._details[run.id][key] = listed_as

    async def _diff(self, run: SourceRun, lease: Lease) -> None:
        # The lease lacks postings that closed long ago, so an id that seems new may be one of them.
        is_first_run = lease.schedule.last_applied is None and not lease.known
        unknown = [] if is_first_run else [key for key in run.listed if key not in lease.known]
        returned = await self.session.run_store.look_up(lease, unknown)
        known: Postings = lease.known | returned if returned else lease.known
        judged = judged_run(run, self._details.pop(run.id, {}), returned)
        if judged.verdict.applies:
            if run.profile.runs_to_carry_over:  # A new address from a repair starts no baseline.
                lease = replace(lease, schedule=replace(lease.schedule, scope=run.scope))
            judged = await reviewed(run, judged, known, lease.schedule, self.session.run_store)
        planned = plan(known, lease.schedule, policy_of(run), judged)
        await events.send(self.crawler, events.run_planned, plan=planned, lease=lease)


def judged_run(
    run: SourceRun, details: Mapping[str, ListedPosting], returned: Collection[str] = ()
) -> JudgedRun:
    """`returned` are the ids of postings that closed long ago and are listed again."""
    assert run.verdict is not None
    return JudgedRun(
        run.id,
        run.started_at,
        run.verdict,
        seen={**run.listed, **details},
        renames={new: old for new, old in run.renames.items() if new not in returned},
        came_into_view=run.came_into_view,
        left_view=run.left_view,
        copied_at=min(
            (PageAge(*page).made_at for page in run.evidence.copies.values()), default=None
        ),
        evidence=run.evidence.as_json() if run.evidence.pages else None,
        profile=run.profile,
        requests=run.requests,
        not_before=run.not_before,
        host=run.site.host,
    )


def policy_of(run: SourceRun) -> RunPolicy:
    source = run.source
    return RunPolicy(
        reader=run.reader,
        confirm_gap=source.confirm_gap,
        collapse_hold=source.collapse_hold,
        interval=source.interval,
        broken_after=source.broken_after,
        scope=run.scope,
        settings_hash=source.settings_hash,
        country=source.country,
        thin=source.thin,
    )


async def reviewed(
    run: SourceRun, judged: JudgedRun, known: Postings, was: SourceSchedule, store: NoRunStore
) -> JudgedRun:
    """`judged` with its last word on identity, and with the values of lost fields put back."""
    before = {} if was.in_baseline(run.scope) else known
    is_as_stored = all(each.detail is DetailStatus.SAME for each in judged.seen.values())
    if not is_as_stored or judged.renames or judged.profile.runs_to_carry_over:
        judged = await _beside_stored_content(run, judged, known, was, store)
    profile = note_emptiness(judged, before, _is_talent_pool)
    return judged if profile is judged.profile else replace(judged, profile=profile)


async def _beside_stored_content(
    run: SourceRun, judged: JudgedRun, known: Postings, was: SourceSchedule, store: NoRunStore
) -> JudgedRun:
    context = run.identity_context or IdentityContext(known, run.reader)
    review = Review(
        judged, replace(context, known=known), run.identities, was.last_applied, _places
    )
    wanted = {key: known[key] for key in review.wanted()}
    stored = await store.contents(wanted)
    has_left = run.profile.runs_to_carry_over or wanted.keys() - judged.seen.keys()
    unlisted = {key: known[key] for key in known.keys() - judged.seen.keys()} if has_left else {}
    judged = review.apply(stored, await store.marked(wanted | unlisted) if has_left else ())

    fields = FieldCheck(judged, known, stored, run.reader, _selected_fields(run.source))
    unchanged = await store.contents({key: known[key] for key in fields.wanted()})
    judged = fields.apply(unchanged.values())
    if judged.evidence and "identity" in judged.evidence:
        judged.evidence["identity"] = run.secrets.redact_all(judged.evidence["identity"])
    return judged


def _selected_fields(source: Source) -> set[str] | None:
    """The fields that the user's selectors or paths name. None for a source that has none."""
    tables = [getattr(source, name, None) for name in ("fields", "detail")]
    names = {name for table in tables if table for name in table.selectors()}
    return {"locations" if name == "location" else name for name in names} if tables[0] else None


def _is_talent_pool(title: str) -> bool:
    from jobmonitor.facts.applying import is_talent_pool  # Few runs need its patterns.

    return is_talent_pool(title)


def _places(content: Content) -> Json:
    return _places_named(tuple(content.get("locations") or ()))


@lru_cache(maxsize=4_096)
def _places_named(locations: tuple[str, ...]) -> Json:
    return derive({"locations": list(locations)})
