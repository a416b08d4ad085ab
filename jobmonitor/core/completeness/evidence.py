"""What a traversal saw. Spiders add to it; only `verdict` draws conclusions."""

from dataclasses import dataclass, field
from typing import Any

from jobmonitor.core.completeness.reasons import Reason

BLANK, ACCEPTED = "blank", "accepted"
_MOST_EXAMPLES, _LONGEST_EXAMPLE = 20, 300


@dataclass(slots=True)
class PageEvidence:
    """One listing page, written down when it is asked for and verified only once it is read.

    `part` names the walk that the page belongs to, where a board takes several. Walks that are
    `again` must agree with the unnamed one. `repeat` numbers the further walks of a list whose
    order shifts, which are joined to the first.
    """

    url: str
    part: str = ""
    again: bool = False
    status: int | None = None
    body_hash: str | None = None
    rows: int = 0
    stubs: int = 0  # Slots that the board counts in its total, though they are not postings.
    total: int | None = None
    empty: str | None = None  # What says that an empty page is meant to be empty.
    ids: list[str] = field(default_factory=list)
    verified: bool = False
    repeat: int = 0

    @property
    def walk(self) -> tuple[str, bool, int]:
        return self.part, self.again, self.repeat

    def as_json(self) -> dict[str, Any]:
        always = {name: getattr(self, name) for name in ("url", "status", "rows", "body_hash")}
        optional = {name: getattr(self, name) for name in ("part", "again", "stubs", "empty")}
        total = {} if self.total is None else {"total": self.total}
        return always | total | {name: value for name, value in optional.items() if value}


@dataclass(frozen=True, slots=True)
class End:
    """How a walk knows that it reached the end.

    `total` is the board's total where the pages' own totals each cover only a part. `short_by` is
    how far under its total this vendor may end, once a second walk has given the same ids.
    """

    how: str
    total: int | None = None
    short_by: int = 0


@dataclass(slots=True)
class RowCount:
    """Each row that the pages listed is a posting, or is left out for a reason."""

    listed: int = 0
    postings: int = 0
    left_out: list[dict[str, Any]] = field(default_factory=list)  # `why`, `count` and `examples`.

    def leave_out(self, why: str, name: str | None = None, count: int = 1) -> None:
        """`name` is the row's link, or else its title."""
        group = next((group for group in self.left_out if group["why"] == why), None)
        if group is None:
            self.left_out.append(group := {"why": why, "count": 0, "examples": []})
        group["count"] += count
        if name and len(group["examples"]) < _MOST_EXAMPLES:
            group["examples"].append(name[:_LONGEST_EXAMPLE])

    def as_json(self) -> dict[str, Any]:
        left_out = [group | {"examples": [*group["examples"]]} for group in self.left_out]
        return {"listed": self.listed, "postings": self.postings, "left_out": left_out}


@dataclass(slots=True)
class Evidence:
    pages: list[PageEvidence] = field(default_factory=list)
    end: End | None = None
    findings: list[Reason] = field(default_factory=list)
    suspicion: Reason | None = None  # A sign that postings which are missing have not closed.
    signs: list[str] = field(default_factory=list)  # What shows that the list goes on.
    unread_job: str | None = None  # The title of a job that a page shows, and no row has.
    copies: dict[str, Any] = field(default_factory=dict)  # Each page's `stale_pages.PageAge`.
    excerpt: str | None = None  # The start of the body that failed.
    failed_details: dict[str, str] = field(default_factory=dict)
    unmarked_details: int = 0  # Postings' pages that were read by their text, for want of markup.
    items_emitted: int = 0
    items_staged: int = 0  # Those that reached the diff pipeline, or were dropped as unwanted.
    ids_emitted: set[str] = field(default_factory=set)  # Of the rows in inventory items.
    ids_staged: set[str] = field(default_factory=set)
    details_staged: set[str] = field(default_factory=set)  # Ids of the postings.
    closes_html: bool = False
    blank_rows: int = 0  # Matched by a selector, with no field at all: a table's heading, say.
    nameless_rows: int = 0  # A vendor's rows that have no id.
    rows: RowCount = field(default_factory=RowCount)
    other_pages: int = 0  # Listed links that turned out to be no postings.
    identity: dict[str, Any] = field(default_factory=dict)  # Why rows were merged or paired.

    def as_json(self) -> dict[str, Any]:
        identity = {"identity": self.identity} if self.identity else {}
        repeated = sum(bool(page.repeat) for page in self.pages)  # Too many to keep.
        return {
            "pages": [page.as_json() for page in self.pages if not page.repeat],
            **({"repeated_pages": repeated} if repeated else {}),
            "end": self.end.how if self.end else None,
            **({"signs_of_more": self.signs} if self.signs else {}),
            "rows": self.rows.as_json(),
            "excerpt": self.excerpt,
            "failed_details": dict(list(self.failed_details.items())[:20]),
            **({"unmarked_details": self.unmarked_details} if self.unmarked_details else {}),
            **identity,
        }


@dataclass(frozen=True, slots=True)
class BoardProfile:
    """How the board looked on its last good runs. `jobmonitor accept` forgets it."""

    page_count: int = 0
    page_size: int = 0
    hold_since: float | None = None  # When closings were put on hold, for a sign of more pages.
    hold_reason: str | None = None  # Its code. Another reason starts the wait afresh.
    hold_page_size: int | None = None  # The last page's rows at that time.
    fell_short: bool = False  # A run since the last complete one was partial.
    signs: list[str] | None = None  # Of more pages, on the last complete run.
    first_signs: list[str] | None = None  # Seen on every run, while the page kept its size.
    unread_job: str | None = None  # As in the last complete run's evidence.
    is_narrowed: bool = False  # The user chose to leave some of the page's jobs out.
    idle_signs: list[str] = field(default_factory=list)  # Signs that led to no more pages.
    copies: dict[str, Any] = field(default_factory=dict)  # As in the last evidence.
    closes_html: bool = False
    blank_rows: int = 0
    last_page: dict[str, Any] | None = None  # Stands in for the page when the board answers 304.
    identity: dict[str, Any] = field(default_factory=dict)  # Noise in links, and what was in view.
    first_look: float | None = None  # Postings dated after this are news, even in a baseline,
    seen_whole: float | None = None  # until a run sees the board whole. See `core.baseline`.
    repaired: str | None = None  # The source's `repaired`, as the last run knew it.
    runs_to_carry_over: int = 0  # How many more may find postings from before that repair.
    # By field: in how many readings it was `filled`, of those `read`; how many in a row are
    # `lacking` it; and its `state`, which is None, BLANK or ACCEPTED. See `core.review.content`.
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)
    emptied: dict[str, Any] | None = None  # `since` when it lists nothing, and how many it `had`.

    def accepted(self) -> "BoardProfile":
        """What is left once the user takes the board as it now is.

        The last repair must not seem new, nor the signs and blank fields that were waved away.
        """
        blank = {
            n: record | {"state": ACCEPTED} for n, record in self.fields.items() if record["state"]
        }
        is_narrowed = self.is_narrowed or self.unread_job is not None
        return BoardProfile(
            repaired=self.repaired, first_signs=[], fields=blank, is_narrowed=is_narrowed
        )
