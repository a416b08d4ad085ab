"""What is remembered about a posting, and what one run saw of it."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from jobmonitor.core.postings.content import Content


class State(StrEnum):
    REMEMBERED = "remembered"
    ACTIVE = "active"
    PENDING_DELETE = "pending_delete"
    DELETED = "deleted"
    RESTORE_PENDING = "restore_pending"


class ChangeKind(StrEnum):
    ADDED = "added"
    MODIFIED = "modified"
    UNCHANGED = "unchanged"
    RESTORED = "restored"
    FETCH_FAILED = "fetch_failed"
    PENDING_DELETE = "pending_delete"
    DELETED = "deleted"
    STILL_ABSENT = "still_absent"


OPEN_STATES = (State.ACTIVE.value, State.PENDING_DELETE.value)
CLOSED_STATES = (State.DELETED.value, State.RESTORE_PENDING.value)
OPENINGS = (ChangeKind.ADDED.value, ChangeKind.RESTORED.value)

# What a list of postings, and one of changes, can be filtered by.
STATES = (*(state.value for state in State), "all")
KINDS = tuple(
    kind.value for kind in ChangeKind if kind not in (ChangeKind.UNCHANGED, ChangeKind.STILL_ABSENT)
)

HIDDEN = "hidden"
FOLLOWED = ("saved", "applied", "interviewing", "offered")
"""The user is told when a posting with one of these marks closes, reopens or changes its pay."""
MARKS = (*FOLLOWED, "rejected", HIDDEN)


class StoredPosting(NamedTuple):
    """A stored posting without its content. A tuple, because a round loads every one.

    `seen_at` and `refreshed_at` are None while they equal the time of the source's last applied
    run, so that a quiet run rewrites no row.
    """

    id: str
    first_seen: float
    pk: int = 0
    version: int | None = None
    state: str = State.REMEMBERED.value
    title: str | None = None
    misses: int = 0
    missed_at: float | None = None
    closed_at: float | None = None
    held: bool = False  # Missed in a collapse.
    from_baseline: bool = False  # First listed in a baseline, and not yet read in full.
    out_of_scope: bool = False  # Not listed since the source's scope changed.
    unread_runs: int = 0  # Runs in which it was listed, and its detail not read.
    reader: str | None = None  # The code and selectors that read the content.
    row_hash: str | None = None
    content_hash: str | None = None
    link_hash: str | None = None  # The stored fields that are not compared.
    read_at: float | None = None  # None while only the listing row is known.
    tried_at: float | None = None
    seen_at: float | None = None
    refreshed_at: float | None = None
    page_state: str | None = None  # "gone" or "expired", if its own page last said so.
    no_news: str | None = (
        None  # A `HeldBack`, for a posting that came into view and is yet to open.
    )
    text_asked: bool | None = None  # It is thin, and a rule or the user wants its text.

    @property
    def is_thin(self) -> bool:
        """Whether it was stored without its text on purpose."""
        return self.read_at is None and self.row_hash is not None and self.content_hash is not None

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def is_closed(self) -> bool:
        return self.state in CLOSED_STATES

    @property
    def is_set_aside(self) -> bool:
        """Whether its page was read, and has never held a posting."""
        return self.state == State.REMEMBERED and self.row_hash is not None and not self.is_unwanted

    @property
    def is_unwanted(self) -> bool:
        """Whether a pipeline dropped it: it was read, and yet it did not open or reopen."""
        return not self.is_open and (self.read_at or 0) > (self.closed_at or 0)


class DetailStatus(Enum):
    READ = auto()  # Its detail was read.
    THIN = auto()  # Its row was read, and its text is not wanted.
    SAME = auto()  # Its row holds the whole posting, and is the row read before.
    DEFERRED = auto()  # Its detail was not asked for.
    FAILED = auto()
    UNWANTED = auto()  # It was read, and a user's pipeline dropped it.
    NOT_A_POSTING = auto()  # Its page holds none: the link was a guess, or the job is dead.


class ListedPosting(NamedTuple):
    """One listed posting. Unless it was READ or THIN, `content` is what its listing row says."""

    detail: DetailStatus
    content: Content | None = None
    row_hash: str | None = None
    page_state: str | None = None
    is_dead: bool = False  # It was read, but is over already, so it is no opening.
    unread: tuple[str, ...] = ()  # The fields that it lacks because the source has lost them.
    is_reworded: bool = False  # Read by another route than last time, which is no edit.
    page_is_blank: bool = False  # Its page came whole and says nothing, so waiting is no use.
