"""Alert rules: which postings, and where and when they are sent. `matching` applies them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, time, timedelta, tzinfo

from jobmonitor.core.market_names import TAG, is_board_name
from jobmonitor.core.postings.content import Period, fingerprint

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
    without_market: bool = False  # Set where the user wrote no rule, and so wants their own boards.
    named_like_market: frozenset[str] = frozenset()  # The user's own sources with such a name.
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

    @property
    def has_market_tag(self) -> bool:
        return any(tag.casefold() == TAG for tag in self.tags)

    @property
    def reaches_market(self) -> bool:
        """Whether it could match a posting on one of the market's boards."""
        if self.without_market or (self.tags and not self.has_market_tag):
            return False
        return not self.sources or any(map(self.is_in_market, self.sources))

    def is_in_market(self, source: str) -> bool:
        """The market's boards are too many to list, so they are told by their names."""
        return is_board_name(source) and source not in self.named_like_market

    def has_tag(self, source: str) -> bool:
        return source in self.tagged or (self.has_market_tag and self.is_in_market(source))


def fingerprint_of(rules: Iterable[Rule]) -> str:
    """Of what the rules match, whatever their names, channels and times."""
    conditions = [asdict(replace(rule, name="", channels=(), digest=None)) for rule in rules]
    return fingerprint(json.dumps(conditions, default=sorted))


@dataclass(frozen=True, slots=True)
class Routing:
    """All that recording needs to know about alerts. It holds no secret."""

    rules: tuple[Rule, ...] = ()
    health_channels: tuple[str, ...] = ()
