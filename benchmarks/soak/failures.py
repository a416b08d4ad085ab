"""Boards with ids or steady links, whose pages fail in every way that leaves a trace."""

import random
import re
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from jobmonitor.delivery.sender import send_due
from jobmonitor.testing.server import Answer, Server
from tests.kit.board import Board
from tests.kit.clock import Clock
from tests.kit.hook import HookServer
from tests.kit.project import Project

CALM_ROUNDS = 4


def cut(body, ending):
    data = Answer(body).data
    return Answer(data[: len(data) * 2 // 3], ending=ending)


def half_the_rows(body):
    if isinstance(body, dict):
        return body | {"jobs": body["jobs"][::2]}
    return re.sub("<li.*?</li>", "", body, count=2)


ANYWHERE = [
    *(Answer(status=status) for status in (403, 404, 429, 500, 503)),
    Answer(status=429, headers={"Retry-After": "2400"}),
    Answer(status=302, headers={"Location": "http://vendor.invalid/"}),
    Answer(ending="reset"),
    b"",
    "<html><title>Just a moment...</title></html>",
    lambda body: Answer(body, ending="short"),
    lambda body: cut(body, "close"),
    lambda body: cut(body, "length"),
]
ON_A_SITE = [
    lambda body: body.replace('"jobs"', '"roles"'),
    lambda body: re.sub("<li.*</li>", "", body),
    lambda body: re.sub(r"\?page=\d+", "", body),
]
IN_THE_API = [lambda body: {"roles": body["jobs"]}, lambda body: body | {"jobs": []}]


class Company:
    """A board, and the truth about it."""

    def __init__(self, server, number, rng):
        self.rng, self.board = rng, Board(server, rng.randint(8, 20), f"c{number}")
        self.board.page_size = 8
        self.kind = ("api", "counted", "uncounted", "detailed")[number % 4]
        self.board.shows_total = self.kind != "uncounted"
        self.last_key = len(self.board.jobs)
        self.opened, self.closed, self.seen = set(), set(), set(self.board.jobs)

    @property
    def source(self):
        board = self.board
        return (
            board.greenhouse() if self.kind == "api" else board.site(detail=self.kind == "detailed")
        )

    def id(self, key):
        return self.board.name, str(key) if self.kind == "api" else self.board.key(key)

    def open(self):
        self.last_key += 1
        self.board.open(self.last_key)
        self.board.jobs = {self.last_key: self.board.jobs[self.last_key]} | self.board.jobs
        self.opened.add(self.last_key)

    def close(self):
        """Only what has been seen: no monitor can report a posting that came and went unseen."""
        if len(self.board.jobs) > 4 and (keys := sorted(self.seen & self.board.jobs.keys())):
            key = self.rng.choice(keys)
            self.board.close(key)
            self.closed.add(key)

    def live_a_round(self):
        board, rng = self.board, self.rng
        board.faults.clear()
        for event in (self.open, self.close):
            if rng.random() < 0.2:
                event()
        if rng.random() < 0.3:
            board.faults[self._place()] = rng.choice(self._faults())
        if self.kind == "detailed" and rng.random() < 0.3:
            board.faults[f"job {next(iter(board.jobs))}"] = rng.choice(ANYWHERE[:5])

    def _place(self):
        pages = -(-len(self.board.jobs) // self.board.page_size)
        return "api" if self.kind == "api" else f"page {self.rng.randint(1, pages)}"

    def _faults(self):
        if self.kind == "api":
            return [*ANYWHERE, *IN_THE_API, half_the_rows]
        # With no total, a well-formed page that leaves rows out cannot be told from the truth.
        countable = [half_the_rows] if self.board.shows_total else []
        return [*ANYWHERE, *ON_A_SITE, *countable, self._mid_walk]

    def _mid_walk(self, body):
        self.board.faults.clear()
        self.rng.choice((self.open, self.close))()
        return body


def soak(boards, rounds, seed):
    """Returns the counts of what happened, and of each kind of error."""
    with ExitStack() as stack:
        hook = stack.enter_context(HookServer())
        servers = [stack.enter_context(Server()) for _ in range(min(boards, 10))]
        companies = [
            Company(servers[n % len(servers)], n, random.Random(f"{seed} {n}"))
            for n in range(boards)
        ]
        project = Project(Path(stack.enter_context(tempfile.TemporaryDirectory())), Clock())
        stack.callback(project.close)
        project.configure(
            sources={company.board.name: company.source for company in companies},
            channels={"hook": hook.channel | {"health": False}},
            alerts={"all": {"on": ["added", "restored", "modified", "deleted"]}},
        )
        outcomes = _live(project, companies, hook, rounds, random.Random(seed))
        return outcomes, _errors(project, companies, hook.alerts)


def _live(project, companies, hook, rounds, rng):
    outcomes = Counter()
    project.crawl()
    for number in range(rounds + CALM_ROUNDS):
        calm = number >= rounds
        for company in companies:
            company.board.faults.clear() if calm else company.live_a_round()
        hook.answer = 503 if not calm and rng.random() < 0.15 else 200
        project.clock.advance("13h" if calm else "30m")
        outcomes.update(run["outcome"] for run in project.crawl())
        send_due(project.config, project.store)
        told = {(alert["source"], alert["posting"]["id"]) for alert in hook.alerts}
        for company in companies:
            company.seen |= {key for key in company.opened if company.id(key) in told}
            company.board.server.asked.clear()
    return outcomes


def _errors(project, companies, alerts):
    opened = {company.id(key) for company in companies for key in company.opened}
    closed = {company.id(key) for company in companies for key in company.closed}
    due = Counter({("added", *key) for key in opened} | {("deleted", *key) for key in closed})
    sent = Counter((alert["kind"], alert["source"], alert["posting"]["id"]) for alert in alerts)
    changes = project.json("changes")
    deleted = {(c["source"], c["id"]) for c in changes if c["change"] == "deleted"}
    return {
        "real openings": len(opened),
        "real closings": len(closed),
        "postings falsely deleted": len(deleted - closed),
        "closings not found": len(closed - deleted),
        "false or repeated alerts": (sent - due).total(),
        "missed alerts": (due - sent).total(),
    }
