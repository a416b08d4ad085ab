"""What a spider asks for, and what it makes of a listing page."""

from collections.abc import Callable, Collection, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.signs import Signs
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job


@dataclass(frozen=True, slots=True)
class Fetch:
    """A request. With `json` it is a POST of that value."""

    url: str
    json: Any = None
    headers: Mapping[str, str] = field(default_factory=dict)
    part: str = ""  # Names the walk, where a board is read in several, each with its own total.
    again: bool = False  # The page belongs to a second reading, which must agree with the first.
    step: int = 0  # Tells apart pages that have one address, as after "load more".
    may_be_empty: bool = False  # A later page with no rows, or no new ones, is otherwise a fault.
    meta: Mapping[str, Any] = field(default_factory=dict)  # For Scrapy's `Request.meta`.
    # Headers that the board handed this visitor. They go to any host of the board, whereas
    # `headers`, which may hold a user's secrets, go only to that of the first request.
    tokens: Mapping[str, str] = field(default_factory=dict, repr=False)
    stays_under: str = ""  # A redirect out of this path means that there is no such board.
    has_fallback: bool = False  # Its download may take only half of `max_run_time`.


class Link(dict[str, Any]):
    """A row made from a link alone. It needs no title, which its posting's page then gives."""


@dataclass(frozen=True, slots=True)
class Sitemap:
    """A board's sitemap. `row` gives a link's row, or None for a link that is no posting's."""

    url: str
    row: Callable[[str], Link | None]


@dataclass(slots=True)
class Page:
    """A listing page as its spider reads it."""

    rows: Sequence[Any]
    total: Any = None  # The board's own count of its postings, if it declares one.
    next: Any = None  # Whatever the walk needs in order to go on, such as a link or a cursor.
    empty: str | None = None  # What on the page says that having no rows is meant.
    stubs: int = 0  # Slots that count toward the total without being postings.
    doubts: Sequence[Reason] = ()  # Proofs that the page should have given and did not.
    other_links: Collection[str] = ()  # Shown among the rows, though no row's own.
    goes_on: str | None = None  # What shows that there is more, which the walk will not read.
    signs: Signs = field(default_factory=Signs)  # The same, as generic spiders find them.
    facets: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # For `Search`.
    sitemap: Sitemap | None = None  # Fills in what the pages miss, if their order shifts.
    fresh: int = field(default=0, init=False)  # Set for the walk: ids that it had not yet met.

    @classmethod
    def counted(cls, rows: Sequence[Any], total: Any, **more: Any) -> Self:
        """A page of a board that always declares its total, so that without it a proof is gone."""
        doubts = [Reason("total_missing", "the reply has none")] if total is None else []
        return cls(rows, total, doubts=doubts, **more)


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is already read. Without an `id` it is known by its link, else by its name."""

    job: Job
    id: str | None = None
    hidden: bool = False  # Counts only if it is a posting that we already know.
    stamp: str | None = None  # Changes when the posting's own page does, as `lastmod` should.
    guess: bool = False  # A link that may turn out, on its own page, to be no posting.
    why_hidden: str = "the page does not show it"  # For the evidence, if it is left out.


Walk: TypeAlias = Generator[Fetch, Page, End | Reason | None]
"""Yields requests and is sent their pages. Returns how it saw the end, or why it could not."""


def at(value: Any, *path: str | int) -> Any:
    """The value at `path` inside JSON, or None if anything on the way is missing."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def each(values: Any, *path: str | int) -> list[Any]:
    """The value at `path` in each member of a list that may be missing."""
    return [at(value, *path) for value in values] if isinstance(values, list) else []


def rows_at(value: Any, *path: str | int) -> list[Any]:
    """The list at `path` inside JSON. A missing list is a failure, never an empty board."""
    rows = at(value, *path)
    if not isinstance(rows, list):
        where = f'at "{".".join(map(str, path))}"' if path else "at its top"
        raise Unreadable("container_missing", f"the reply has no list {where}")
    return rows


def grouped(rows: Iterable[Any], key: str) -> list[list[Any]]:
    """Rows gathered by `key`, for boards that repeat a posting once for each of its places.

    Each group is in an order of its own, so that the board's order changes nothing.
    """
    groups: dict[object, list[Any]] = {}
    for row in rows:
        name = at(row, key)
        groups.setdefault(name if isinstance(name, str | int) else object(), []).append(row)
    return [sorted(group, key=repr) if len(group) > 1 else group for group in groups.values()]
