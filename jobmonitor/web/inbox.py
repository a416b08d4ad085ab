"""The home page's new matches: those that opened since the user last looked.

The last look is kept in the browser's cookie, so a dashboard that only reads knows it too.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flask import Response, request, url_for

from jobmonitor.core.errors import UserError
from jobmonitor.core.identity.entries import Entry, entries
from jobmonitor.core.times import DAY, MINUTE
from jobmonitor.services.inbox import NEVER, InboxView, marked_seen, view_now
from jobmonitor.services.queries import ANY_RULE, Count, JobQuery, has_rules
from jobmonitor.web import arguments
from jobmonitor.web.site import site

_SAME_VISIT = 30 * MINUTE
_KEPT = 400 * DAY  # As long as browsers allow.
_NEW_SHOWN = 25
_EARLIER_SHOWN = 8
_READ = 200
_MOST_COUNTED = 2_000


class InboxVisit:
    """Looks less than half an hour apart are one visit, through which the same jobs stay new."""

    def __init__(self) -> None:
        self.now = view_now(site().workspace)
        before, last = self._from_cookie()
        self._before = before if self.now.at - last.at < _SAME_VISIT else last
        self.cleared = marked_seen(site().workspace)

    @property
    def last_look(self) -> InboxView | None:
        look = max(self._before, self.cleared)
        return None if look == NEVER else look

    def remember(self, response: Response) -> Response:
        value = ".".join(map(str, (*self._before, *self.now)))
        response.set_cookie(_cookie(), value, int(_KEPT), httponly=True, samesite="Lax")
        return response

    def _from_cookie(self) -> tuple[InboxView, InboxView]:
        parts = request.cookies.get(_cookie(), "").split(".")
        if len(parts) != 4 or not all(part.isdecimal() and len(part) < 19 for part in parts):
            return NEVER, NEVER
        looks = InboxView(int(parts[0]), int(parts[1])), InboxView(int(parts[2]), int(parts[3]))
        # A look from the future was at another database, or under a clock that was wrong.
        is_past = all(look.change <= self.now.change and look.at <= self.now.at for look in looks)
        return looks if is_past else (NEVER, NEVER)


def _cookie() -> str:
    return f"{site().cookie_name}-looked"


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
    size = JobQuery(site().workspace, filters).count(_MOST_COUNTED)
    return Listed(size, url_for("jobs.search", **filters))


def matches(visit: InboxVisit) -> Matches:
    """On a first visit, the last week's count as new."""
    workspace, look = site().workspace, visit.last_look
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
