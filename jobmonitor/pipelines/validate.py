"""Turns a posting that cannot be stored into a failed detail, so that it keeps what it had."""

from itemadapter import ItemAdapter

from jobmonitor.core.postings.content import problem_with
from jobmonitor.items import job_in
from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.spiders.engine.traversal import Traversal

_LONGEST_ERROR = 300


class ValidatePipeline(RunPipeline):
    def detail(self, traversal: Traversal, item: ItemAdapter) -> None:
        run = traversal.run
        if item["id"] not in run.inventory:
            raise ValueError(f"a pipeline changed a posting's id to {item['id']!r}")
        if problem := item.get("error") or problem_with(job_in(item)):
            item["error"] = run.secrets.redact(problem)[:_LONGEST_ERROR].replace("\0", "")
            run.evidence.failed_details[item["id"]] = item["error"]
