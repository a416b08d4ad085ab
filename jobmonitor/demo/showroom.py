"""What `demo --serve` adds to the story: more boards, a small market, history, rules and marks."""

import time
from collections.abc import Iterator
from typing import Any

import tomlkit

from jobmonitor.config import load_config
from jobmonitor.core.times import DAY
from jobmonitor.demo.companies import FURTHER, IN_THE_MARKET, WATCHED, DemoBoards, DemoJob
from jobmonitor.demo.story import Story
from jobmonitor.market.turns import is_on_actions
from jobmonitor.services.market import sweep
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings.marks import set_mark

DAYS = 30

_MARKED_DAYS_AGO = 6
_SWEPT_DAYS_AGO = (14, 1, 0)
_DIRECTORY = "directory.csv"
_TAGS = {
    "alderwick": ["top", "climate"],
    "dunmarrow": ["top"],
    "quillmere": ["top"],
    "vellamo": ["climate"],
}
_RULES = {
    "backend": {
        "title": ["backend", "python", "data engineer"],
        "location": ["Germany", "Netherlands", "Portugal"],
        "remote_from": "Germany",
        "not_level": ["intern"],
    },
    "top-companies": {"tags": ["top"], "level": ["senior", "staff"], "department": ["Engineering"]},
}
# The first job closes, and the second one's pay rises.
_MARKS = (
    ("saved", None),
    ("applied", "Sent the short CV. They answer within two weeks."),
    ("interviewing", "Second round on Thursday, with the team."),
    ("saved", "Ask how much of it is on call."),
    ("offered", "Answer by the end of the month."),
    ("applied", None),
    ("rejected", None),
    ("hidden", None),
)


def furnish(story: Story) -> None:
    """Write the story's config to its file, add more boards, and crawl their past."""
    start = time.time()
    boards = DemoBoards(story.server, story.clock, start)
    assert story.config.path is not None
    story.config.path.write_text(tomlkit.dumps(_tables(story)), encoding="utf-8")
    listed = (*WATCHED, *FURTHER, *IN_THE_MARKET)
    rows = (f"{each.name},https://job-boards.greenhouse.io/{each.board}\n" for each in listed)
    story.config.path.with_name(_DIRECTORY).write_text("name,url\n" + "".join(rows), "utf-8")
    story.config = load_config(story.config.path)
    followed = list(_to_follow(boards, start))
    (_, closing), (_, better_paid) = followed[:2]
    closing.closes = start - 2.5 * DAY
    for days_ago in range(DAYS, -1, -1):
        story.look([company.source for company in WATCHED], days_ago)
        if days_ago in _SWEPT_DAYS_AGO and not is_on_actions():
            workspace = Workspace.of(story.config, story.store)
            sweep(workspace, everything=True, on_start=lambda _: None, on_run=lambda _: None)
        if days_ago == _MARKED_DAYS_AGO:
            for (source, listing), (mark, note) in zip(followed, _MARKS, strict=False):
                set_mark(story.store, source, str(listing.row["id"]), mark, note)
        if days_ago == 1:
            better_paid.row["pay_input_ranges"][0]["max_cents"] += 800_000


def _tables(story: Story) -> dict[str, Any]:
    boards: dict[str, Any] = {}
    for company in WATCHED:
        boards[company.source] = {
            "spider": "greenhouse",
            "board": company.board,
            "company": company.name,
            "origin": story.server.origin,
        } | ({"tags": _TAGS[company.source]} if company.source in _TAGS else {})
    market = {"directories": [_DIRECTORY], "origin": story.server.origin}
    sources = story.tables["sources"] | boards
    return story.tables | {"sources": sources, "alerts": _RULES, "market": market}


def _to_follow(boards: DemoBoards, start: float) -> Iterator[tuple[str, DemoJob]]:
    """Engineering jobs with pay that are open from before they are marked until after today."""
    steady = [company for company in WATCHED if company.source in _TAGS]
    for found in zip(*(_lasting(boards.listings[each], start) for each in steady), strict=False):
        yield from zip((company.source for company in steady), found, strict=True)


def _lasting(listings: list[DemoJob], start: float) -> Iterator[DemoJob]:
    for each in listings:
        lasts = each.opens < start - (_MARKED_DAYS_AGO + 1) * DAY and each.closes > start + DAY
        if lasts and each.row["pay_input_ranges"] and "Engineer" in each.row["title"]:
            yield each
