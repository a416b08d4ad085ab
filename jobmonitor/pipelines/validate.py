"""Turns a posting that cannot be stored into a failed detail, so that it keeps what it had."""

from jobmonitor.core.postings.content import problem_with
from jobmonitor.items import ItemFields, job_in
from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.spiders.engine.run import SourceRun


class ValidatePipeline(RunPipeline):
    def detail(self, run: SourceRun, item: ItemFields) -> None:
        if item["id"] not in run.inventory:
            raise ValueError(f"a pipeline changed a posting's id to {item['id']!r}")
        if problem := item.get("error") or problem_with(job_in(item)):
            item["error"] = run.note_failed_detail(item["id"], problem)
