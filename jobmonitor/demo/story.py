"""The demo's story: what happens to the board each day, and the mail that it leads to.

It has two invented companies: a careers site with paging and detail pages, and a Greenhouse board.
"""

import email
import email.policy
import json
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import EmailMessage
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import Envelope

from jobmonitor.config import Config
from jobmonitor.config.validation import build_config
from jobmonitor.core.times import DAY
from jobmonitor.delivery.sender import send_due
from jobmonitor.runtime.crawls import crawl
from jobmonitor.runtime.project import NO_OUTPUT
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import Store, open_store
from jobmonitor.store.postings.lists import ChangeFilter, find_changes
from jobmonitor.store.sources.health import find_runs
from jobmonitor.testing.server import Answer, Asked, Server

_PAGE_SIZE = 3


@dataclass
class Opening:
    title: str
    place: str
    pay: tuple[int, int]
    page_is_down: bool = False


class CareersSite:
    """Fernhill Robotics. The story edits `jobs`, and sets `is_down` and `is_redesigned`."""

    def __init__(self, server: Server) -> None:
        self.jobs = {
            1: Opening("Backend Engineer, Python", "Berlin", (70_000, 90_000)),
            2: Opening("Controls Engineer", "Munich", (68_000, 85_000)),
            3: Opening("Product Designer", "Remote, Europe", (60_000, 78_000)),
            4: Opening("Field Technician", "Hamburg", (45_000, 55_000)),
        }
        self.is_down = self.is_redesigned = False
        server.routes |= {"/careers": self._listing, "/careers/job": self._posting}
        self.source = {
            "spider": "html",
            "url": f"{server.origin}/careers",
            "company": "Fernhill Robotics",
            "container": "ul.jobs",
            "item": "li",
            "next": "a[rel=next]",
            "total": ".count",
            "detail": True,
            "fields": {"title": "a", "url": "a::attr(href)", "location": ".place"},
        }

    def _listing(self, asked: Asked) -> Answer:
        if self.is_down:
            return Answer(_page("<h1>Back soon</h1>"), status=503)
        number = int(asked.query.get("page", 1))
        rows = "".join(
            f'<li><a href="/careers/job?id={key}">{escape(job.title)}</a> '
            f'<span class="place">{job.place}</span></li>'
            for key, job in list(self.jobs.items())[(number - 1) * _PAGE_SIZE :][:_PAGE_SIZE]
        )
        more = number * _PAGE_SIZE < len(self.jobs)
        return Answer(
            _page(
                f'<p class="count">{len(self.jobs)} open roles</p>'
                f'<ul class="{"roles-v2" if self.is_redesigned else "jobs"}">{rows}</ul>'
                + f'<a rel="next" href="/careers?page={number + 1}">Next</a>'
                * more
            )
        )

    def _posting(self, asked: Asked) -> Answer:
        job = self.jobs[int(asked.query["id"])]
        if job.page_is_down:
            return Answer(status=500)
        pay = {"minValue": job.pay[0], "maxValue": job.pay[1], "unitText": "YEAR"}
        markup = {
            "@type": "JobPosting",
            "title": job.title,
            "description": f"<p>Help us build robots that weed fields, as our {job.title}.</p>",
            "employmentType": "FULL_TIME",
            "baseSalary": {"currency": "EUR", "value": pay},
        }
        return Answer(_page(f'<script type="application/ld+json">{json.dumps(markup)}</script>'))


def greenhouse_board(server: Server) -> dict[str, Any]:
    """Tidewater Maps, where nothing ever happens. Returns its source's table."""
    roles = (("Cartographer", "Lisbon"), ("iOS Engineer", "Remote"), ("Support Lead", "Porto"))
    jobs = [
        {
            "id": key,
            "title": title,
            "company_name": "Tidewater Maps",
            "absolute_url": f"https://tidewater.example/jobs/{key}",
            "location": {"name": place},
            "content": escape(f"<p>We chart coastlines, and need a {title}.</p>"),
        }
        for key, (title, place) in enumerate(roles, start=101)
    ]
    server.routes["/v1/boards/tidewater/jobs"] = {"jobs": jobs, "meta": {"total": len(jobs)}}
    source = {"spider": "greenhouse", "board": "tidewater", "company": "Tidewater Maps"}
    return source | {"origin": server.origin}


def _page(body: str) -> str:
    return f"<!doctype html><html><title>Fernhill Robotics</title><body>{body}</body></html>"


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
