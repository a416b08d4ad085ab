"""What `demo --serve` adds to the story: more boards, weeks of history, rules and marks."""

import time
from collections.abc import Iterator
from typing import Any

import tomlkit

from jobmonitor.config import load_config
from jobmonitor.core.times import DAY
from jobmonitor.demo.market import WATCHED, DemoJob, Market
from jobmonitor.demo.story import Story
from jobmonitor.store.postings.marks import set_mark

DAYS = 30

_MARKED_DAYS_AGO = 6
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
    """Write the story's config to its file, add the market's boards, and crawl their past."""
    start = time.time()
    market = Market(story.server, story.clock, start)
    assert story.config.path is not None
    story.config.path.write_text(tomlkit.dumps(_tables(story)), encoding="utf-8")
    story.config = load_config(story.config.path)
    followed = list(_to_follow(market, start))
    (_, closing), (_, better_paid) = followed[:2]
    closing.closes = start - 2.5 * DAY
    for days_ago in range(DAYS, -1, -1):
        story.look([company.source for company in WATCHED], days_ago)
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
    return story.tables | {"sources": story.tables["sources"] | boards, "alerts": _RULES}


def _to_follow(market: Market, start: float) -> Iterator[tuple[str, DemoJob]]:
    """Engineering jobs with pay that are open from before they are marked until after today."""
    steady = [company for company in WATCHED if company.source in _TAGS]
    for found in zip(*(_lasting(market.listings[each], start) for each in steady), strict=False):
        yield from zip((company.source for company in steady), found, strict=True)


def _lasting(listings: list[DemoJob], start: float) -> Iterator[DemoJob]:
    for each in listings:
        lasts = each.opens < start - (_MARKED_DAYS_AGO + 1) * DAY and each.closes > start + DAY
        if lasts and each.row["pay_input_ranges"] and "Engineer" in each.row["title"]:
            yield each
