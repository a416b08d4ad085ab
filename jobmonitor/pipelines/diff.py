"""Stages what was read of each posting, to be set against what is stored."""

from jobmonitor.core.posting import Look, Sighting
from jobmonitor.items import DetailItem
from jobmonitor.pipelines.staging import StagingPipeline
from jobmonitor.spiders.engine.run import Run


class DiffPipeline(StagingPipeline):
    def detail(self, run: Run, item: DetailItem) -> None:
        row = run.listed[item.id]
        if item.error:
            run.details[item.id] = row._replace(look=Look.FAILED)
            why = run.secrets.redact(item.error)[:300].replace("\0", "")
            run.evidence.failed_details[item.id] = why
        else:
            run.details[item.id] = Sighting(Look.READ, item.job().as_content(), row.row_hash)
