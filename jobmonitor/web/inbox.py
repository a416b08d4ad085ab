"""What the home page says of jobs: new matches, and what became of those the user follows."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flask import url_for

from jobmonitor.api.queries import ANY_RULE, Count, JobQuery, has_rules
from jobmonitor.core.entries import Entry, entries
from jobmonitor.core.errors import UserError
from jobmonitor.core.times import DAY
from jobmonitor.store import marks
from jobmonitor.store.postings import postings_by_key
from jobmonitor.store.shapes import Json
from jobmonitor.web import arguments
from jobmonitor.web.site import site
from jobmonitor.web.visits import Visit

_NEW_SHOWN = 25
_EARLIER_SHOWN = 8
_READ = 200
_MOST_COUNTED = 2_000
_UPDATES_STAY = 7 * DAY


class Listed(NamedTuple):
    """A count, and the address of the list that it counts."""

    size: Count
    url: str


@dataclass
class Matches:
    new: list[Entry] = field(default_factory=list)
    all_new: Listed | None = None
    is_cut: bool = False
    earlier: list[Entry] = field(default_factory=list)
    all_url: str = ""
    problem: str | None = None  # Why the rules cannot be applied.


def listed(**filters: Any) -> Listed:
    size = JobQuery(arguments.workspace(), filters).count(_MOST_COUNTED)
    return Listed(size, url_for("jobs.search", **filters))


def matches(visit: Visit) -> Matches:
    """On a first visit, the last week's count as new."""
    workspace, look = arguments.workspace(), visit.last_look
    mine: dict[str, Any] = {"rule": ANY_RULE} if has_rules(workspace) else {}
    mine["order"] = "opened"
    new = mine | ({"new_after": look.change} if look else {"new": "7d"})
    try:
        page = JobQuery(workspace, new).page(None, _READ)
    except UserError as error:
        return Matches(problem=arguments.refusal(error)[0])
    found = entries(page.items)
    all_new = Listed(Count(len(page.items), page.more), url_for("jobs.search", **new))
    result = Matches(found[:_NEW_SHOWN], all_new, page.more or len(found) > _NEW_SHOWN)
    result.all_url = url_for("jobs.search", **mine)
    if len(found) < _EARLIER_SHOWN and not page.more:
        shown = {(posting["source"], posting["id"]) for posting in page.items}
        latest = JobQuery(workspace, mine).page(None, len(shown) + 5 * _EARLIER_SHOWN).items
        others = (each for each in latest if (each["source"], each["id"]) not in shown)
        result.earlier = entries(others)[:_EARLIER_SHOWN]
    return result


def updates(visit: Visit) -> list[tuple[marks.Update, Json]]:
    """Each stays for a week and until it has been seen, unless the user clears it sooner."""
    store, look = site().store, visit.last_look
    found = [
        update
        for update in marks.updates(store)
        if update.number > visit.cleared.change
        and (not look or update.number > look.change or visit.now.at - update.at < _UPDATES_STAY)
    ]
    postings = postings_by_key(store, [(update.source, update.id) for update in found])
    return [(update, postings[update.source, update.id]) for update in found]
