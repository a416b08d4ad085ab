"""What `jobmonitor.open` returns."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar, Unpack

from jobmonitor.config import find_config
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.services import alerts, rounds
from jobmonitor.services.queries import ChangeFilters, ChangeQuery, JobFilters, JobQuery
from jobmonitor.services.results import (
    Change,
    ChannelError,
    Delivery,
    Posting,
    Run,
    Status,
    from_json,
)
from jobmonitor.services.status import statuses
from jobmonitor.services.workspace import Workspace

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Monitor:
    """A config and its database. Each method does what the command of the same name does."""

    def __init__(self, workspace: Workspace) -> None:
        """Use `jobmonitor.open`."""
        self._workspace = workspace
        self._closed = False
        self._folder = str(find_config(workspace.config_path).parent)
        with self._working(), _restored_import_path(self._folder):
            workspace.store()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._workspace.close()

    def run(
        self, *sources: str, due: bool = False, send: bool = True, flush_digests: bool = False
    ) -> list[Run]:
        """Crawl the sources, all that are not paused by default, then send what is due.

        A board that cannot be read raises nothing: see its run's `outcome` and `reasons`.
        """
        with self._working() as workspace, _restored_import_path(self._folder):
            if not all(isinstance(name, str) for name in sources):
                raise UserError('Name each source in an argument of its own: run("a", "b").')
            crawled = rounds.crawl(workspace, rounds.choose(workspace, sources, due=due))
            if crawled.interrupted:
                raise KeyboardInterrupt
            finished = rounds.finish(workspace, send=send, flush_digests=flush_digests)
        for channel, error in finished.sending.errors.items():
            logger.warning("Channel %s: %s", channel, error)
        if finished.heartbeat_problem:
            logger.warning("%s", finished.heartbeat_problem)
        return [from_json(Run, run) for run in crawled.runs]

    def jobs(self, *, limit: int | None = None, **filters: Unpack[JobFilters]) -> Iterator[Posting]:
        """Postings, the latest to be added or edited first.

        The filters are `text`, `source`, `state`, `since`, `as_of`, `mark`, `order`, `rule` and
        every key of a rule, such as `location="Portugal"` or `level=["senior", "staff"]`.
        """
        with self._working() as workspace:
            return self._stream(Posting, JobQuery(workspace, filters).find(limit))

    def changes(
        self, *, limit: int | None = None, **filters: Unpack[ChangeFilters]
    ) -> Iterator[Change]:
        """Changes, oldest first; with a `limit`, the latest so many.

        The filters are `source`, `kind` and `since`.
        """
        with self._working() as workspace:
            return self._stream(Change, ChangeQuery(workspace, filters).find(limit))

    def status(self) -> list[Status]:
        """How each source stands."""
        with self._working() as workspace:
            found = statuses(workspace)
        return [from_json(Status, status) for status in found]

    def send(self, *, now: bool = False, flush_digests: bool = False) -> Delivery:
        """Send the alerts that are due. `now` does not wait for a channel's back-off."""
        with self._working() as workspace:
            report = alerts.send(workspace, now=now, flush_digests=flush_digests)
        errors = tuple(ChannelError(name, error) for name, error in report.errors.items())
        return Delivery(report.sent, report.undelivered, report.refused, errors)

    def _stream(self, kind: type[T], found: Iterator[Json]) -> Iterator[T]:
        with self._working():
            for each in found:
                yield from_json(kind, each)

    @contextmanager
    def _working(self) -> Iterator[Workspace]:
        """Errors leave here as the command would print them: without the config's secrets."""
        if self._closed:
            raise UserError("This monitor is closed. Use it, and its iterators, inside `with`.")
        try:
            yield self._workspace
        except UserError as error:
            error.args = (self._workspace.redact(str(error)),)
            raise


@contextmanager
def _restored_import_path(folder: str) -> Iterator[None]:
    """Loading a user's spiders puts the config's folder on `sys.path`. Take it off afterwards."""
    was_there = folder in sys.path
    try:
        yield
    finally:
        if not was_there and folder in sys.path:
            sys.path.remove(folder)


def open(path: str | PathLike[str] | None = None) -> Monitor:
    """Read a config and open its database. With no path, it looks where the commands do."""
    return Monitor(Workspace(config_path=None if path is None else Path(path)))
