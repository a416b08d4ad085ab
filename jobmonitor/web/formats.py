"""Values as pages show them. Text from a board stays text."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from flask import request, url_for
from markupsafe import Markup

from jobmonitor.core import display
from jobmonitor.core.alerts.glance import glance_at_entry
from jobmonitor.core.display import counted, lasting
from jobmonitor.core.identity.entries import Entry
from jobmonitor.core.money import format_salary
from jobmonitor.core.times import MINUTE, from_iso, iso
from jobmonitor.core.urls import is_web_url
from jobmonitor.services.queries import Count
from jobmonitor.web.advice import with_buttons
from jobmonitor.web.arguments import FILTER_NAMES
from jobmonitor.web.site import site

_ARGUMENTS = (
    *FILTER_NAMES,
    "name",
    "id",
    "health",
    "status",
    "channel",
    "days",
    "by",
    "month",
    "sort",
    "all",
    "show",
)
_WORDS = {
    "active": "Open",
    "pending_delete": "Missing",
    "deleted": "Closed",
    "restore_pending": "Listed again",
    "remembered": "Not read yet",
    "came_into_view": "Came into view",
    "added": "Opened",
    "modified": "Edited",
    "restored": "Reopened",
    "fetch_failed": "Could not be read",
    "unknown": "Not run yet",
    "onsite": "On site",
    "locations": "Place",
    "salary": "Pay",
    "location": "Place",
    "min_salary": "Pay",
    "years": "Experience",
    "max_years": "Experience",
    "unstated": "Not stated",
    "price_minor": "Price in minor units",
}


def printable(value: object) -> object:
    """Every value that a template prints passes through here."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return display.printable(value)
    return "" if value is None else value


def here(endpoint: str | None = None, /, **changes: object) -> str:
    """This page with some arguments changed, or another page with the same arguments.

    It is at its start unless a position is given. None or an empty list drops an argument.
    """
    given = request.args
    kept = {name: given.getlist(name) for name in _ARGUMENTS if name in given}
    pairs = [
        (name, value)
        for name, values in (kept | changes).items()
        for value in (values if isinstance(values, list) else [values])
        if value not in (None, "")
    ]
    return url_for(endpoint or request.endpoint or "inbox.home") + (
        f"?{urlencode(pairs)}" if pairs else ""
    )


def local(moment: str | float) -> datetime:
    at = from_iso(moment) if isinstance(moment, str) else moment
    return datetime.fromtimestamp(at, site().config.top.timezone or UTC)


def _size(count: Count) -> str:
    return f"{count.postings:,}{'+' if count.more else ''}"


def stamp(moment: str | float) -> str:
    at = local(moment)
    return f"{at.day} {at:%b %Y, %H:%M}"


def _when(moment: str | float) -> Markup:
    return _time(moment, stamp(moment))


def _ago(moment: str | float | None) -> str:
    if moment is None:
        return "never"
    passed = site().workspace.clock() - local(moment).timestamp()
    if -MINUTE < passed < MINUTE:
        return _time(moment, "just now" if passed >= 0 else "in a moment")
    return _time(moment, display.ago(passed, lasting))


def _time(moment: str | float, words: str) -> Markup:
    at = local(moment)
    element = Markup('<time datetime="{}" title="{} {}">{}</time>')
    return element.format(iso(at.timestamp()), stamp(moment), at.tzname(), words)


def _day(moment: str) -> str:
    """A board's own date, which no time zone should move."""
    try:
        at = datetime.fromisoformat(moment)
    except ValueError:
        return moment
    return f"{at.day} {at:%b %Y}"


def _posted(posting: Mapping[str, Any]) -> str:
    """The board's own date, unless we saw the posting earlier or that is no date."""
    first_seen: str = posting["first_seen"]
    with suppress(ValueError):
        if 0 < from_iso(posting.get("posted_at") or "") < from_iso(first_seen):
            return str(posting["posted_at"])
    return first_seen


def web_link(url: str | None) -> str | None:
    """A board's link, if it is one that is safe to follow."""
    return url if url and is_web_url(url) else None


def word(code: str) -> str:
    return _WORDS.get(code) or code.replace("_", " ").capitalize()


def pay(content: Mapping[str, Any]) -> str | None:
    """A posting's pay, which its text may state, or an imported product's price."""
    if (price := content.get("price_minor")) is None:
        return format_salary((content.get("facts") or {}).get("pay") or content.get("salary"))
    return format_salary({"min_minor": price, "max_minor": price, "currency": content["currency"]})


def places(content: Mapping[str, Any]) -> str:
    return display.listed(content.get("locations") or [], 3)


def _look(run: Any) -> str:
    """A run's outcome, except that a window is healthy, and so not shown as any other partial."""
    outcome, reasons = (
        (run["outcome"], run["reasons"]) if isinstance(run, dict) else (run.outcome, run.reasons)
    )
    return "window" if [reason["code"] for reason in reasons] == ["window"] else str(outcome)


def _prose(text: str) -> Markup:
    """One of our own messages, with its `commands` set as code."""
    parts = str(printable(with_buttons(text) if site().editable else text)).split("`")
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))


FILTERS: dict[str, Any] = {
    "ago": _ago,
    "posted": _posted,
    "as_entry": Entry,
    "counted": counted,
    "day": _day,
    "glance": glance_at_entry,
    "hue": lambda name: crc32(name.encode()) % 6,
    "lasting": lasting,
    "look": _look,
    "number": "{:,}".format,
    "pay": pay,
    "places": places,
    "prose": _prose,
    "salary": format_salary,
    "size": _size,
    "stamp": stamp,
    "tone": display.tone,
    "web_link": web_link,
    "when": _when,
    "word": word,
}
