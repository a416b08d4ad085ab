"""Compares what a run read with what is stored: what opened, changed, is missing or closed.

- Whether a missing posting counts depends on the verdict, so postings are gathered until it comes.
- What arrives here is counted, so that the verdict can tell whether an item was lost on the way.
- After `jobmonitor repair`, the stored postings are first paired with those of the new listing,
  so that a job which only moved is not announced again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from jobmonitor.core.identity.repairs import Sketch, carry_over
from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings.content import Content, thinness
from jobmonitor.core.postings.held_back import HeldBack
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting, State, StoredPosting
from jobmonitor.facts import derive
from jobmonitor.items import job_in
from jobmonitor.pipelines.base import RunPipeline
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

    def inventory(self, run: SourceRun, item: ItemAdapter) -> None:
        run.evidence.items_staged += 1
        run.evidence.ids_staged.update(item["ids"])

    def detail(self, run: SourceRun, item: ItemAdapter) -> None:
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
        unknown = [key for key in run.listed if key not in lease.known]
        returned = await self.session.run_store.look_up(lease, unknown)
        known: Postings = lease.known | returned if returned else lease.known
        judged = judged_run(run, self._details.pop(run.id, {}), returned)
        if run.profile.runs_to_carry_over and judged.verdict.applies:
            former = await self.session.run_store.contents(read_before(known, run.reader))
            judged, known = await asyncio.to_thread(
                carried_over, judged, known, former, lease.schedule.last_applied
            )
            # A new address that came with a repair starts no baseline.
            lease = replace(lease, schedule=replace(lease.schedule, scope=run.scope))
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
        translated=run.translated,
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


def read_before(known: Postings, reader: str) -> Postings:
    """The open postings that the old settings read. If all have closed, the last to be listed."""
    former = {
        key: each for key, each in known.items() if each.content_hash and each.reader != reader
    }
    if any(each.is_open for each in known.values()):
        return {key: each for key, each in former.items() if each.is_open}
    last = max((each.seen_at or 0 for each in former.values()), default=0)
    return {key: each for key, each in former.items() if each.seen_at == last}


def carried_over(
    run: JudgedRun, known: Postings, former: Mapping[str, Content], last_applied: float | None
) -> tuple[JudgedRun, Postings]:
    """`run` and `known` as planning must see them. `former` has the content of `read_before`."""
    listed = {
        key: _sketch(listed_as.content or {})
        for key, listed_as in run.seen.items()
        if key in former or key not in known or known[key].is_closed
    }
    last_seen = max((known[key].seen_at or last_applied or 0 for key in former), default=None)
    before = {key: _sketch(content) for key, content in former.items()}
    found = carry_over(listed, before, last_seen, run.renames)
    # The new board may use a stored id for a different job. That id then keeps its stored posting,
    # which is rewritten silently if we knew the job, and announced as reopened if we did not.
    renames = {k: was for k, was in found.same.items() if k not in known and was not in run.seen}
    reused = {key: known[key]._replace(state=State.DELETED) for key in found.new if key in former}
    unread = [key for key in found.new if not listed[key].title]
    quiet = dict.fromkeys(found.same) | dict.fromkeys(
        [*found.quiet, *unread], HeldBack.CAME_INTO_VIEW
    )
    is_whole = run.verdict.discovery_complete or "window" in run.verdict.codes
    runs_left = 0 if is_whole else run.profile.runs_to_carry_over - 1
    profile = replace(run.profile, runs_to_carry_over=runs_left)
    run = replace(run, renames=renames, came_into_view=quiet, profile=profile)
    return run, {**known, **reused}


def _sketch(content: Content) -> Sketch:
    return Sketch.of(content, derive(content | {"description": None}) if content else None)
