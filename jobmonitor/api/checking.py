"""Crawling one source to see what is read. Nothing is written, and no database is created."""

from jobmonitor.api.workspace import Workspace
from jobmonitor.config import Source
from jobmonitor.crawling import crawls
from jobmonitor.crawling.probe import Probe
from jobmonitor.store.hosts import stored_waits
from jobmonitor.store.shapes import Json


def check(
    workspace: Workspace, source: Source, most_details: int, *, record: bool = False
) -> tuple[Json, Probe]:
    """The run with its postings and evidence, and a record of what each selector matched."""
    config, probe = workspace.config(), Probe(records=record)
    limited = source.model_copy(update={"max_details": most_details})
    waits = stored_waits(config.database, workspace.clock)
    (run,) = crawls.check(config, [limited], waits, probe.wrap)
    return run, probe
