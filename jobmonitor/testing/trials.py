"""Each case of the conformance suite as boards on loopback, and what a crawl made of them.

As a program it takes `run_trials`'s arguments and prints its result.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from jobmonitor.config.validation import build_config, build_source
from jobmonitor.core.errors import UserError
from jobmonitor.runtime.crawls import check
from jobmonitor.testing.fixtures import Canned, Fixtures, first_for, load_fixtures
from jobmonitor.testing.server import Answer, Asked, Server

_OFFLINE: dict[str, Any] = {"delay": "0s", "retries": 0, "allowed_hosts": []}
_MOST_SPOILT = 12
_HOME_PAGE = "<html><head><title>Hiring software</title></head><body>Book a demo</body></html>"
# The body takes longer than `timeout`. The retries are for a machine that is busy.
_SLOW_SECONDS, _IMPATIENT = 0.6, {"timeout": "0.45s", "retries": 2}
_REFUSALS = (
    Answer({"message": "El acceso no está habilitado para este usuario."}, 403),
    Answer({"message": "Accès non autorisé."}),
    Answer('<html lang="de"><body><h1>Zugriff verweigert</h1></body></html>'),
)
_UNMARKED = (
    "<html><body><h1>About the role</h1><p>Your responsibilities are varied, and so are our "
    "requirements. Apply today.</p></body></html>"
)


@dataclass
class Trial:
    case: str
    what: str
    outcome: str | None  # The right one, if only one is.
    answers: dict[Canned, Answer]
    may_go_on: bool = False  # The run may also list what it does on the normal board.
    at_first: dict[Canned, Answer] = field(default_factory=dict)  # Sent once, before `answers`.
    source: dict[str, Any] = field(default_factory=dict)
    used: set[Canned] = field(default_factory=set)
    home: str = ""  # Stands for the vendor's own site, which is where a redirect leads.

    def answer(self, asked: Asked) -> Answer:
        reply = first_for(asked, list(self.answers))
        if reply is None:
            return Answer(status=404)
        self.used.add(reply)
        answer = self.at_first.pop(reply, self.answers[reply])
        moved = 300 <= answer.status < 400
        return replace(answer, headers={"Location": f"{self.home}/"}) if moved else answer


def run_trials(spider: str, project: str, module: str = "") -> list[dict[str, Any]]:
    """Crawl every trial at once. Nothing is stored."""
    folder = Path(project, "fixtures", spider)
    fixtures = load_fixtures(folder)
    trials = list(_trials(fixtures, folder))
    tables = {"spider_modules": [module] if module else []}
    config = build_config(tables, Path(project, "jobmonitor.toml"), {})
    with ExitStack() as stack:
        home, *servers = (stack.enter_context(Server()) for _ in range(len(trials) + 1))
        home.fallback = lambda _: _HOME_PAGE
        sources = []
        for number, (trial, server) in enumerate(zip(trials, servers, strict=True)):
            server.fallback, trial.home = trial.answer, home.origin
            ours = _OFFLINE | trial.source | {"spider": spider, "origin": server.origin}
            sources.append(build_source(str(number), fixtures.source | ours, config))
        runs = check(config, sources)
    return [
        {
            "case": trial.case,
            "what": trial.what,
            "wanted": trial.outcome,
            "recorded": fixtures.recorded,
            "may_go_on": trial.may_go_on,
            "asked": server.targets,
            "unused": [str(reply) for reply in trial.answers if reply not in trial.used],
            "failed_details": run["evidence"]["failed_details"] if run["evidence"] else {},
            **{key: run[key] for key in ("outcome", "reasons", "listed", "postings")},
        }
        for trial, server, run in zip(trials, servers, runs, strict=True)
    ]


def _trials(fixtures: Fixtures, folder: Path) -> Iterator[Trial]:
    normal, empty, unknown = (
        {reply: reply.answer(folder) for reply in replies}
        for replies in (fixtures.normal, fixtures.empty, fixtures.unknown_board)
    )
    good = "partial" if fixtures.window else "complete"
    yield Trial("normal", "the normal board", good, normal)
    if empty:
        outcome = good if fixtures.confirms_empty else "degraded"
        yield Trial("empty", "the empty board", outcome, empty)
    yield Trial("unknown_board", "an unknown board", "degraded", unknown)
    replies = list(normal.items())
    if fixtures.recorded:  # Each trial reads the whole board, which may have hundreds of pages.
        pages = [each for each in replies if not each[0].detail]
        details = [each for each in replies if each[0].detail]
        replies = pages[:: len(pages) // _MOST_SPOILT + 1] + details[:1]
    for reply, answer in replies:
        if reply.detail:
            failing = normal | {reply: Answer(status=500)}
            yield Trial("failed_page", f"the detail {reply} answering 500", good, failing)
            # A source's own selectors for a posting's page are meant to fail on any other page.
            has_selectors = isinstance(fixtures.source.get("detail"), dict)
            if "html" in answer.headers.get("Content-Type", "") and not has_selectors:
                bare = normal | {reply: Answer(_UNMARKED)}
                yield Trial("no_markup", f"the detail {reply} as plain text", good, bare)
        elif answer.status == 200:
            for case, what, fault in _faults(answer, fixtures.container):
                yield Trial(
                    case, f"{reply} {what}", "degraded", normal | {reply: fault}, reply.lookup
                )
    yield from _listing_trials(normal, good)


def _listing_trials(normal: dict[Canned, Answer], good: str) -> Iterator[Trial]:
    pages = [reply for reply in normal if not (reply.detail or reply.lookup)]
    for first in [reply for reply in pages if normal[reply].status == 200][:1]:
        slow = normal | {first: replace(normal[first], seconds=_SLOW_SECONDS)}
        yield Trial("slow_body", f"{first} arriving slowly", good, slow, source=_IMPATIENT)
        for refusal in _REFUSALS:
            what = f"{first} answering {refusal.status} with a refusal in another language"
            yield Trial("foreign_refusal", what, "degraded", normal | {first: refusal})
    for one, other in list(pairwise(pages))[:_MOST_SPOILT]:
        if not other.has:  # It answers what no later page does, and so is the first.
            one, other = other, one
        if one.path == other.path:
            what = f"{other} showing the rows of {one} once"
            yield Trial("shifting_order", what, None, normal, at_first={other: normal[one]})


def with_word_renamed(data: bytes, word: str) -> bytes:
    return re.sub(rb"\b%s\b" % re.escape(word).encode(), b"renamed", data)


def _faults(page: Answer, container: str | None) -> Iterator[tuple[str, str, Answer]]:
    data = page.data
    yield "cut_short", "short of its length", replace(page, ending="short")
    yield "cut_short", "cut in half", replace(page, body=data[: len(data) // 2], ending="close")
    yield "failed_page", "answering 500", Answer(status=500)
    yield "failed_page", "replaced by a web page", Answer(_HOME_PAGE)
    if container is None:
        yield "renamed_container", "inside an object", replace(page, body=b'{"renamed":%s}' % data)
    elif (renamed := with_word_renamed(data, container)) != data:
        yield "renamed_container", f'with "{container}" renamed', replace(page, body=renamed)


if __name__ == "__main__":
    try:
        with redirect_stdout(sys.stderr):  # A spider that is being written may well print.
            results = run_trials(*sys.argv[1:])
    except UserError as error:
        sys.exit(str(error))
    json.dump(results, sys.stdout)
