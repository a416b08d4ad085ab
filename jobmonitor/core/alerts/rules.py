"""Alert rules: which postings, and where and when they are sent. `matching` applies them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta, tzinfo

from jobmonitor.core.postings.content import Period

TEXT_KEYS = ("title", "company", "department", "description")
UNSTATED = "unstated"
FILTERS = "(filters)"
"""The name of the rule that is made of a query's own keys."""


@dataclass(frozen=True, slots=True)
class Near:
    place: str
    km: float


@dataclass(frozen=True, slots=True)
class Pay:
    minor: int
    currency: str
    period: Period


@dataclass(frozen=True, slots=True)
class Digest:
    at: time
    zone: tzinfo | None = None  # None is this machine's zone.

    def next_after(self, now: float) -> float:
        """The next such time on the wall clock. One that a clock change skips runs an hour on."""
        today = datetime.fromtimestamp(now, self.zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(3))
        times = (datetime.combine(day, self.at, self.zone).timestamp() for day in days)
        return next(at for at in times if at > now)


@dataclass(frozen=True, slots=True)
class Rule:
    """`terms` is keyed as in the config: `title`, `not_title`, `location` and so on."""

    name: str
    channels: tuple[str, ...]
    on: tuple[str, ...] = ("added", "restored")
    terms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sources: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    tagged: frozenset[str] = frozenset()  # The sources that have one of `tags`.
    search: str | None = None
    near: tuple[Near, ...] = ()
    remote_from: tuple[str, ...] = ()
    workplace: tuple[str, ...] = ()
    level: tuple[str, ...] = ()
    not_level: tuple[str, ...] = ()
    max_years: int | None = None
    sponsorship: str | None = None
    employment: tuple[str, ...] = ()
    min_salary: Pay | None = None
    convert_pay: bool = True
    max_age: float | None = None
    require: tuple[str, ...] = ()
    digest: Digest | None = None


@dataclass(frozen=True, slots=True)
class Routing:
    """All that recording needs to know about alerts. It holds no secret."""

    rules: tuple[Rule, ...] = ()
    health_channels: tuple[str, ...] = ()
