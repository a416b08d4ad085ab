"""Queues an alert for each planned change that a rule wants, in the commit that records it."""

import logging
import socket
from dataclasses import replace
from pathlib import Path
from typing import Any

from scrapy.crawler import Crawler

from jobmonitor import __version__
from jobmonitor.core.planning import Plan
from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.runtime.session import spider_of
from jobmonitor.spiders.engine import events
from jobmonitor.store.leases import Lease

logger = logging.getLogger(__name__)


class OutboxPipeline(RunPipeline):
    """It works on the diff pipeline's plan, and lets items pass."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._commit, events.run_planned)

    async def _commit(self, plan: Plan, lease: Lease) -> None:
        session = self.session
        if job := self._scrapyd_job():
            plan = plan._replace(run=replace(plan.run, extra=job))
        report = await session.run_store.record(lease, session.config.routing, plan)
        self.crawler.stats.inc_value(f"jobmonitor/{report['outcome']}")
        why = " ".join(reason["message"] for reason in report["reasons"])
        logger.info("%s: %s, %d listed. %s", lease.name, report["outcome"], report["listed"], why)
        session.report(report)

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
