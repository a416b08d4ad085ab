"""The last stage: commits a run's postings, changes and alerts in one transaction."""

import socket
from pathlib import Path
from typing import Any

from scrapy.crawler import Crawler

from jobmonitor import __version__
from jobmonitor.pipelines.staging import traversal_of
from jobmonitor.runtime.session import Component, spider_of
from jobmonitor.spiders.engine.run import Run
from jobmonitor.store.leases import Lease
from jobmonitor.store.recording import Observation, Terms


def outbox_is_last(crawler: Crawler) -> bool:
    """If so, an item that reaches it has settled, and Scrapy's costly signal for that can rest."""
    orders = crawler.settings.getdict("ITEM_PIPELINES")
    own = orders.pop(f"{__name__}.OutboxPipeline")
    return all(order is None or order < own for order in orders.values())


class OutboxPipeline(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._is_last = outbox_is_last(crawler)

    def process_item(self, item: Any) -> Any:
        if traversal := traversal_of(self.crawler, item):
            traversal.run.evidence.items_staged += 1
            if self._is_last:
                traversal.item_settled()
        return item

    async def commit(self, run: Run, lease: Lease) -> dict[str, Any]:
        """Record a run that has been judged. Returns it as JSON."""
        assert run.verdict is not None
        source, session = run.source, self.session
        terms = Terms(
            run.reader,
            source.confirm_gap,
            source.collapse_hold,
            source.interval,
            source.broken_after,
            source.scope,
            source.settings_hash,
        )
        observation = Observation(
            run.id,
            run.started_at,
            run.verdict,
            seen=run.listed | run.details,
            renames=run.renames,
            evidence=run.evidence.as_json() if run.evidence.pages else None,
            habits=run.habits,
            requests=run.requests,
            not_before=run.not_before,
            extra=self._scrapyd_job(),
        )
        return await session.ledger.record(lease, terms, session.config.routing, observation)

    def _scrapyd_job(self) -> dict[str, Any]:
        arguments = spider_of(self.crawler).arguments
        if "_job" not in arguments:
            return {}
        # Not the version that Scrapyd was asked for: an installed copy may shadow that egg.
        version = next((p.stem for p in Path(__file__).parents if p.suffix == ".egg"), None)
        return {
            "job_id": arguments["_job"],
            "node": arguments.get("_node") or socket.gethostname(),
            "code_version": version or __version__,
        }
