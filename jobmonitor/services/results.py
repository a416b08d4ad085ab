"""The JSON objects as frozen, typed results.

A field is filled from the JSON key of the same name, so a new key needs one line here. Its
annotation says how: a dataclass is built from an object, and a tuple from an array.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from jobmonitor.core.postings.content import JobFields, Salary, Workplace

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class RunReason:
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class ChangeCounts:
    added: int
    modified: int
    unchanged: int
    restored: int
    fetch_failed: int
    pending_delete: int
    deleted: int
    still_absent: int


@dataclass(frozen=True, slots=True)
class Run:
    """One look at one source."""

    source: str
    run_id: str
    outcome: str
    discovery_complete: bool
    baseline: bool
    listed: int
    declared_total: int | None
    requests: int
    reasons: tuple[RunReason, ...]
    changes: ChangeCounts
    open: int
    started_at: str
    finished_at: str
    job_id: str | None
    node: str | None
    code_version: str | None
    repeats: int
    last_started_at: str


@dataclass(frozen=True, slots=True, kw_only=True)
class PostingContent(JobFields):
    """What a posting said at one time. An imported product has only these three fields."""

    name: str | None = None
    price_minor: int | None = None
    currency: str | None = None


@dataclass(frozen=True, slots=True)
class Repost:
    """The closed posting that this one repeats."""

    id: str
    first_seen: str


@dataclass(frozen=True, slots=True)
class Because:
    """The words that each fact was read from. None for a fact that is not stated."""

    countries: str | None = None
    cities: str | None = None
    regions: str | None = None
    remote: str | None = None
    level: str | None = None
    years: str | None = None
    sponsorship: str | None = None
    employment: str | None = None
    pay: str | None = None
    roles: str | None = None
    workplace: str | None = None
    talent_pool: str | None = None
    deadline: str | None = None


@dataclass(frozen=True, slots=True)
class Facts:
    """What we make of a posting."""

    countries: tuple[str, ...]
    cities: tuple[str, ...]
    regions: tuple[str, ...]
    remote: bool
    level: str | None
    years: int | None
    sponsorship: str | None
    employment: str | None
    pay: Salary | None
    roles: tuple[str, ...]
    workplace: Workplace | None
    talent_pool: bool
    deadline: str | None
    because: Because


@dataclass(frozen=True, slots=True, kw_only=True)
class Posting(PostingContent):
    """What a posting says now, and how it stands."""

    source: str
    id: str
    state: str
    misses: int
    first_seen: str
    last_seen: str | None
    last_refreshed: str | None
    deadline: str | None
    repost: Repost | None
    thin: bool
    page_state: str | None
    held_back: RunReason | None
    opened_at: str | None
    closed_at: str | None
    baseline: bool
    watched: bool
    mark: str | None
    note: str | None
    marked_at: str | None
    facts: Facts | None
    requisition: str | None
    language: str | None
    canonical_url: str | None


@dataclass(frozen=True, slots=True)
class Change:
    """What one run found about one posting."""

    source: str
    run_id: str
    id: str
    url: str | None
    title: str | None
    change: str
    before: PostingContent | None
    after: PostingContent | None
    at: str
    silent: bool


@dataclass(frozen=True, slots=True)
class Status:
    """How one source stands."""

    source: str
    health: str
    open: int
    held: int
    last_run: str | None
    last_complete: str | None
    last_good: str | None
    next_run: str | None
    overdue: bool
    configured: bool
    watched: bool
    reasons: tuple[RunReason, ...]


@dataclass(frozen=True, slots=True)
class ChannelError:
    channel: str
    message: str


@dataclass(frozen=True, slots=True)
class Delivery:
    """What one `send` did, in numbers of alerts. `refused` are among the `undelivered`."""

    sent: int
    undelivered: int
    refused: int
    errors: tuple[ChannelError, ...]


def from_json(kind: Callable[..., T], json: Mapping[str, Any]) -> T:
    readers = _field_readers(kind)
    return kind(**{name: read(json[name]) for name, read in readers if name in json})


@cache
def _field_readers(kind: Any) -> list[tuple[str, Callable[[Any], Any]]]:
    hints = get_type_hints(kind)
    return [(each.name, _reader(hints[each.name])) for each in fields(kind)]


def _reader(hint: Any) -> Callable[[Any], Any]:
    """A function from a JSON value to a value of the type `hint`."""
    arguments = get_args(hint)
    if type(None) in arguments:
        read = _reader(arguments[0])
        return lambda value: None if value is None else read(value)
    if get_origin(hint) is tuple:
        read_each = _reader(arguments[0])
        return lambda values: tuple(map(read_each, values))
    if isinstance(hint, type) and is_dataclass(hint):
        return partial(from_json, hint)
    return lambda value: value
