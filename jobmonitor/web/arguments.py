"""Reading the query string. A bad value is a 400 that says what to write."""

from collections.abc import Collection, Iterable
from typing import Any

from flask import abort, request

from jobmonitor.config.conditions import KEYS, takes_many
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.errors import StoreError, UserError
from jobmonitor.core.postings.posting import KINDS, STATES
from jobmonitor.services.queries import ChangeFilters, ChangeQuery, JobQuery
from jobmonitor.services.workspace import UnknownName
from jobmonitor.web.site import site
from jobmonitor.web.terms import join_terms, split_terms

_LONGEST_SEARCH = 500
_LARGEST_ID = 10**18 - 1
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_PLAIN_FILTERS = ("source", "since", "new", "closed", "as_of", "pay", "rule", "order")
_LABELS = {
    "min_salary": "Pays at least",
    "location": "Place",
    "company": "Company",
    "new": "New in",
    "level": "Level",
    "max_years": "Years of experience",
}
_LIST_BOXES = ("location", "company")
FILTER_NAMES = ("q", "state", "mark", "held_back", "place", *_PLAIN_FILTERS, *KEYS)


def text(name: str) -> str | None:
    """None for a blank one too, which is what a form sends for an empty field."""
    return next(iter(texts(name)), None)


def texts(name: str) -> list[str]:
    """The values of a parameter that may be repeated, without blank ones."""
    values = request.args.getlist(name)
    if any("\x00" in value for value in values):
        abort(400, f"`{name}` holds a NUL character. Leave it out.")
    return [value for value in values if value.strip()]


def terms(name: str) -> list[str]:
    """The same. On a page, a value from a box that takes a list may be several terms."""
    if name not in _LIST_BOXES or request.blueprint == "api":
        return texts(name)
    return list(dict.fromkeys(term for text in texts(name) for term in split_terms(text, name)))


def as_typed(name: str, found: Iterable[str]) -> list[str]:
    """The values that `terms` reads as these."""
    return [join_terms([term], name) if name in _LIST_BOXES else term for term in found]


def in_box(name: str) -> str:
    """What a list box shows. A company that a facet chose is a chip, and no text to edit."""
    return join_terms((term for term in terms(name) if not BoardCompany.named_by(term)), name)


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
    return number("cursor", 0, _LARGEST_ID)


def page() -> int:
    return number("page", 1, 10**6) or 1


def job_filters() -> dict[str, Any]:
    """The filters that `/jobs`, `/api/jobs` and the feed share, without those left blank."""
    search = text("q")
    if len(search or "") > _LONGEST_SEARCH:
        abort(400, f"Search for at most {_LONGEST_SEARCH} characters.")
    filters = {
        "text": search,
        "state": choice("state", STATES),
        "mark": texts("mark"),
        "held_back": choice("held_back", (*_YES, *_NO)) in _YES or None,
        "place": texts("place"),
        **{name: text(name) for name in _PLAIN_FILTERS},
        **{key: terms(key) if takes_many(key) else text(key) for key in KEYS},
    }
    return {name: value for name, value in filters.items() if value not in (None, [])}


def carried(fields: Collection[str]) -> list[tuple[str, str]]:
    """The filters that a form with these fields must send on unseen. A field shows one value."""
    found = []
    for name in FILTER_NAMES:
        values = texts(name)
        if name in fields and name in _LIST_BOXES:
            values = as_typed(name, filter(BoardCompany.named_by, terms(name)))
        elif name in fields:
            values = values[1:]
        found += [(name, value) for value in values]
    return found


def refusal(error: UserError) -> tuple[str, int]:
    """The words and the status for an error."""
    message = site().config.secrets.redact(str(error))
    if isinstance(error, StoreError):
        return message, 503
    return message, 404 if isinstance(error, UnknownName) else 400


def refusal_in_form(error: UserError) -> tuple[str, int]:
    """The same for a search form, with the field's label in place of its parameter."""
    message, status = refusal(error)
    for name, label in _LABELS.items():
        if message.startswith(f"`{name}`"):
            return label + message.removeprefix(f"`{name}`"), status
    return message, status


def job_query() -> JobQuery:
    return JobQuery(site().workspace, job_filters())


def change_query() -> ChangeQuery:
    filters = ChangeFilters(source=text("source"), kind=choices("kind", KINDS), since=text("since"))
    return ChangeQuery(site().workspace, filters)
