"""The demo's story: what happens to the board each day, and the mail that it leads to."""

import email
import email.policy
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import Envelope

from jobmonitor.config import Config
from jobmonitor.config.validation import build_config
from jobmonitor.core.times import DAY
from jobmonitor.delivery.sender import send_due
from jobmonitor.demo.boards import CareersSite, Opening, greenhouse_board
from jobmonitor.runtime.crawls import crawl
from jobmonitor.runtime.project import NO_OUTPUT
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import Store, open_store
from jobmonitor.store.postings.lists import ChangeFilter, find_changes
from jobmonitor.store.sources.health import find_runs
from jobmonitor.testing.server import Server


class Sink:
    def __init__(self) -> None:
        self.messages: list[EmailMessage] = []
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.channel = {
            "type": "smtp",
            "host": "127.0.0.1",
            "port": self.port,
            "security": "none",
            "from": "jobmonitor@example.org",
            "to": ["you@example.org"],
        }

    async def handle_DATA(self, _server: Any, _session: Any, envelope: Envelope) -> str:
        data = envelope.original_content or b""
        self.messages.append(email.message_from_bytes(data, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_sink() -> Iterator[Sink]:
    sink = Sink()
    server = Controller(sink, "127.0.0.1", sink.port, server_hostname="localhost")
    server.start()
    try:
        yield sink
    finally:
        server.stop()


_DAYS = 10


@dataclass(frozen=True, slots=True)
class Day:
    """`event` is what the board did. The rest is read from the database and the mail sink."""

    event: str
    run: dict[str, Any]
    changes: list[dict[str, Any]]
    mail: list[EmailMessage]


def _events(site: CareersSite) -> Iterator[str]:
    yield "We look at Fernhill Robotics for the first time."
    site.jobs[5] = Opening("Data Engineer", "Berlin", (75_000, 95_000))
    yield "A job opens."
    site.jobs[2].pay = (72_000, 92_000)
    yield "A posting's pay is edited."
    site.jobs[3].page_is_down = True
    yield "One posting's own page answers 500."
    site.jobs[3].page_is_down, site.is_down = False, True
    yield "The whole site is down."
    site.is_down, site.is_redesigned = False, True
    yield "The site is back, redesigned, and our selectors match nothing."
    site.is_redesigned = False
    yield "The redesign is rolled back."
    closed = site.jobs.pop(4)
    yield "A posting is missing from the list."
    yield "It is still missing."
    site.jobs[4] = closed
    yield "It returns."


class Story:
    def __init__(self, server: Server, sink: Sink, folder: Path) -> None:
        self.server, self._site, self._sink = server, CareersSite(server), sink
        self._days_ago = _DAYS
        self.tables: dict[str, Any] = {
            "defaults": {
                "interval": "24h",
                "delay": "0s",
                "retries": 0,
                "detail_refresh": "12h",
                "broken_after": 2,
            },
            "sources": {"fernhill": self._site.source, "tidewater": greenhouse_board(server)},
            "channels": {"mail": sink.channel},
        }
        self.config: Config = build_config(self.tables, folder / "jobmonitor.toml", {})
        self.store: Store = open_store(self.config.database, self.clock)

    @property
    def workspace(self) -> Workspace:
        return Workspace.of(self.config, self.store)

    def days(self) -> Iterator[Day]:
        for event in _events(self._site):
            self.look(self.config.sources, self._days_ago - 1)
            (run,) = find_runs(self.store, source="fernhill", limit=1)
            changes = list(find_changes(self.store, ChangeFilter(run_id=run["run_id"])))
            mail, self._sink.messages = self._sink.messages, []
            yield Day(event, run, changes, mail)

    def look(self, names: Iterable[str], days_ago: int) -> None:
        """Set the clock, crawl these sources and send their alerts."""
        self._days_ago = days_ago
        sources = [self.config.source(name) for name in names]
        if crawl(self.config, self.store, sources, settings=NO_OUTPUT).stopping:
            raise KeyboardInterrupt
        send_due(self.config, self.store)

    def clock(self) -> float:
        return time.time() - self._days_ago * DAY


@contextmanager
def story() -> Iterator[Story]:
    with Server() as server, mail_sink() as sink, TemporaryDirectory() as folder:
        made = Story(server, sink, Path(folder))
        with made.store:
            yield made
