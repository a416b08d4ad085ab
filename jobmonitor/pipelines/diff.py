"""Sets what a run read against what is stored: what opened, changed, is missing or closed.

Whether a missing posting counts depends on the verdict, so details are gathered until it comes.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.items import job_in
from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.pipelines.repaired import Postings, carried_over, read_before
from jobmonitor.spiders.engine import events
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.store.leases import Lease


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
            listed_as = from_row._replace(
                detail=DetailStatus.READ, content=job_in(item).as_content()
            )
        self._details[run.id][key] = listed_as

    async def _diff(self, run: SourceRun, lease: Lease) -> None:
        # The lease lacks postings that closed long ago, so an id that seems new may be one of them.
        unknown = [key for key in run.listed if key not in lease.known]
        returned = await self.session.run_store.look_up(lease, unknown)
        known: Postings = lease.known | returned if returned else lease.known
        observation = observation_of(run, self._details.pop(run.id, {}), returned)
        if run.profile.runs_to_carry_over and observation.verdict.applies:
            former = await self.session.run_store.contents(read_before(known, run.reader))
            observation, known = await asyncio.to_thread(
                carried_over, observation, known, former, lease.schedule.last_applied
            )
            # A new address that came with a repair starts no baseline.
            lease = replace(lease, schedule=replace(lease.schedule, scope=run.scope))
        planned = plan(known, lease.schedule, terms_of(run), observation)
        await events.send(self.crawler, events.run_planned, plan=planned, lease=lease)


def observation_of(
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


def terms_of(run: SourceRun) -> RunPolicy:
    source = run.source
    return RunPolicy(
        reader=run.reader,
        confirm_gap=source.confirm_gap,
        collapse_hold=source.collapse_hold,
        interval=source.interval,
        broken_after=source.broken_after,
        scope=run.scope,
        settings_hash=source.settings_hash,
    )
