"""Reading the query string. A bad value is a 400 that says what to write."""

from collections.abc import Collection

from flask import abort, request

from jobmonitor.config.values import nearest, seconds
from jobmonitor.core.times import from_iso
from jobmonitor.store.health import source_names
from jobmonitor.store.postings import STATES, PostingFilter
from jobmonitor.web.site import site

_LONGEST_SEARCH = 500


def text(name: str) -> str | None:
    """None for a blank one too, which is what a form sends for an empty field."""
    value = request.args.get(name, "")
    if "\x00" in value:
        abort(400, f"`{name}` holds a NUL character. Leave it out.")
    return value if value.strip() else None


def required(name: str) -> str:
    return text(name) or abort(400, f"This address needs `{name}`.")


def choices(name: str, allowed: Collection[str]) -> tuple[str, ...]:
    values = tuple(value for value in request.args.getlist(name) if value)
    if any(value not in allowed for value in values):
        abort(400, f"`{name}` must be one of {', '.join(allowed)}.")
    return values


def choice(name: str, allowed: Collection[str]) -> str | None:
    return next(iter(choices(name, allowed)), None)


def number(name: str, least: int, most: int) -> int | None:
    if (value := text(name)) is None:
        return None
    if not (value.isdecimal() and len(value) < 19 and least <= int(value) <= most):
        abort(400, f"`{name}` must be a whole number from {least} to {most}.")
    return int(value)


def cursor() -> int | None:
    return number("cursor", 0, 10**18 - 1)


def since() -> float | None:
    if (value := text("since")) is None:
        return None
    try:
        return from_iso(value)
    except ValueError:
        try:
            return site().store.clock() - seconds(value)
        except ValueError:
            abort(400, "`since` must be an age such as 7d, or a date such as 2026-05-01.")


def all_sources() -> set[str]:
    return {*site().config.sources, *source_names(site().store)}


def source(key: str = "source") -> str | None:
    name = text(key)
    if name is not None and name not in site().config.sources and name not in all_sources():
        abort(404, f'There is no source "{name}"; {nearest(name[:100], all_sources())}')
    return name


def posting_filter(*, news_only: bool = False) -> PostingFilter:
    """The filters that `/jobs`, `/api/jobs` and the feed share."""
    search = text("q")
    if len(search or "") > _LONGEST_SEARCH:
        abort(400, f"Search for at most {_LONGEST_SEARCH} characters.")
    return PostingFilter(search, source(), choice("state", STATES), since(), news_only=news_only)
