"""Turns a posting that cannot be stored into a failed detail, so that it keeps what it had."""

from jobmonitor.core.validity import problem_with
from jobmonitor.items import DetailItem
from jobmonitor.pipelines.staging import StagingPipeline
from jobmonitor.spiders.engine.run import Run


class ValidatePipeline(StagingPipeline):
    def detail(self, run: Run, item: DetailItem) -> None:
        item.error = item.error or problem_with(item.job())
