"""The life of a posting: from what was known and what a run saw, to what changes.

- A new posting is added once its detail is read, or from its row after three runs without one.
  If its page still fails after a day, rules that need its text let it pass.
  One that is listed again after closing is restored in the same way.
- A thin posting is added at once. Getting its text later is no edit.
- Only a complete run can miss a posting. It closes on a second miss, `confirm_gap` after the first.
- If a run lists nothing, or misses more than half and at least ten, the wait is `collapse_hold`.
- A posting that is listed again is open again. It is `restored` only if it had closed.
- What a baseline finds, and what a config edit puts out of scope, is recorded with no alert.
- Any other new posting that gets no alert has the reason in its step's `held_back`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jobmonitor.core.postings.content import Content, content_hash, link_hash, thinness, title_of
from jobmonitor.core.postings.held_back import HeldBack, is_test
from jobmonitor.core.postings.posting import (
    ChangeKind,
    DetailStatus,
    ListedPosting,
    State,
    StoredPosting,
)
from jobmonitor.core.times import DAY

COLLAPSE_AT_LEAST = 10
RUNS_BEFORE_ADDED_FROM_ROW = 3
WAIT_FOR_A_TEXT = DAY
RUNS_THAT_A_TEXT_MAY_BE_DEFERRED = 10  # On a thin source, which tries again soon.

_NAMING_FIELDS = ("title", "url", "company", "locations")


@dataclass(frozen=True, slots=True)
class Context:
    now: float
    previous: float | None  # When the last applied run looked.
    complete: bool
    baseline: bool
    reader: str
    confirm_gap: float
    collapse_hold: float
    new_scope: bool = False
    came_into_view: Mapping[str, str | None] = field(default_factory=dict)
    left_view: Collection[str] = ()
    translated: Collection[str] = ()


class Step(NamedTuple):
    """What a run does to one posting. `content` is set when it must be stored."""

    old: StoredPosting | None
    new: StoredPosting
    change: ChangeKind | None
    content: Content | None = None
    silent: bool = False
    filled: bool = False  # It was added from its row, and its detail has come or is given up on.
    held_back: str | None = None  # Why a posting that is new gets no alert.
    unread: tuple[str, ...] = ()  # As in `ListedPosting`.


def at_rest(
    known: Mapping[str, StoredPosting], seen: Mapping[str, ListedPosting]
) -> dict[str, StoredPosting]:
    """The listed postings that are open, read and stored just as they are. Most postings are."""
    same, active = DetailStatus.SAME, State.ACTIVE.value
    return {
        key: old
        for key, listed_as in seen.items()
        if listed_as.detail is same and (old := known.get(key)) and old.id == key
        if old.state == active and not (old.out_of_scope or old.misses or old.held)
        if old.seen_at is None and old.refreshed_at is None and old.tried_at is None
    }


def advance(
    known: Mapping[str, StoredPosting],
    seen: Mapping[str, ListedPosting],
    context: Context,
    resting: Collection[str] = (),
) -> list[Step]:
    """A step for each listed posting that is not `resting`, then for each one not listed."""
    steps = [_listed(key, known.get(key), seen[key], context) for key in seen if key not in resting]
    unlisted = {key: posting for key, posting in known.items() if key not in seen}
    in_view = [posting for posting in unlisted.values() if posting.id not in context.left_view]
    collapse = context.complete and _is_collapse(known.values(), in_view, bool(seen))
    return steps + [_unlisted(key, old, collapse, context) for key, old in unlisted.items()]


def accept(known: Iterable[StoredPosting], now: float) -> list[Step]:
    """Lift a collapse's hold. A posting that was missed only once still needs its second miss."""
    steps = []
    for old in known:
        if old.state == State.PENDING_DELETE and old.held:
            if old.misses >= 2:
                steps.append(
                    Step(old, _closed(old, now), ChangeKind.DELETED, silent=old.out_of_scope)
                )
            else:
                steps.append(Step(old, old._replace(held=False, missed_at=None), None))
    return steps


def count(steps: Iterable[Step], resting: int = 0) -> dict[str, int]:
    counts = Counter(step.change for step in steps)
    counts[ChangeKind.UNCHANGED] += resting
    return {change.value: counts[change] for change in ChangeKind}


def awaits_a_text(step: Step) -> bool:
    """Whether a listed posting's text was deferred, or has failed and is worth another try soon."""
    old, new = step.old, step.new
    if new.is_set_aside or new.is_unwanted:
        return False
    has_failed_before = old is not None and old.tried_at is not None
    if new.tried_at is not None:
        is_hopeless = new.unread_runs >= RUNS_THAT_A_TEXT_MAY_BE_DEFERRED
        return (new.state == State.REMEMBERED and not is_hopeless) or not has_failed_before
    return new.refreshed_at is not None or (new.read_at is None and not new.is_thin)


def _listed(
    key: str, old: StoredPosting | None, listed_as: ListedPosting, context: Context
) -> Step:
    if old is None:
        new = StoredPosting(key, first_seen=context.now)
    elif old.seen_at is None and old.id == key and not (old.out_of_scope or old.misses):
        new = old
    else:
        new = old._replace(
            id=key, misses=0, missed_at=None, held=False, out_of_scope=False, seen_at=None
        )
    if listed_as.detail is DetailStatus.SAME:
        if new.state != State.ACTIVE or new.refreshed_at is not None:
            new = new._replace(state=State.ACTIVE, refreshed_at=None)
        return Step(old, new, ChangeKind.UNCHANGED)
    is_read = listed_as.detail in (DetailStatus.READ, DetailStatus.THIN)
    was_read = is_read or listed_as.detail is DetailStatus.UNWANTED
    if was_read and new.is_unwanted and listed_as.row_hash != new.row_hash:
        new = new._replace(from_baseline=False)  # If an edit makes it wanted, that is news.
    if not new.is_open and context.baseline:
        new = new._replace(from_baseline=True)
    elif not new.is_open and key in context.came_into_view:
        new = new._replace(from_baseline=True, no_news=context.came_into_view[key])
    if key in context.translated:
        new = new._replace(reader=None)  # Its next reading is then stored without an alert.
    if (listed_as.page_state or is_read) and new.page_state != listed_as.page_state:
        new = new._replace(page_state=listed_as.page_state)
    if listed_as.is_dead and not new.from_baseline:
        listed_as = listed_as._replace(detail=DetailStatus.NOT_A_POSTING)
    elif is_read:
        step = _read(old, new, listed_as, context)
        return step._replace(unread=listed_as.unread) if listed_as.unread else step
    if listed_as.detail is DetailStatus.UNWANTED:
        new = new._replace(row_hash=listed_as.row_hash, read_at=context.now, tried_at=None)
    step = _unread(old, new, listed_as, context)
    return step if step.new.is_open else _unopened(step, listed_as)


def _unopened(step: Step, listed_as: ListedPosting) -> Step:
    """A listed posting that does not open is still stored with what names it, and with why."""
    old, new, content = step.old, step.new, listed_as.content
    if listed_as.detail is DetailStatus.UNWANTED:
        content = content and {name: content[name] for name in _NAMING_FIELDS}
        if not (old and old.is_unwanted):
            step = step._replace(held_back=HeldBack.PIPELINE)
    elif listed_as.detail is DetailStatus.NOT_A_POSTING and listed_as.page_state:
        is_first_time = old is None or old.row_hash is None or old.state == State.DELETED
        if not new.from_baseline and (is_first_time or (old and not old.page_state)):
            step = step._replace(held_back=HeldBack.DEAD_PAGE)
    if new.state == State.REMEMBERED and content and (new.version is None or step.held_back):
        step = step._replace(new=new._replace(title=title_of(content)), content=content)
    return step


def _opened(step: Step) -> Step:
    """An opening, with the reason if it is new and yet no news."""
    held_back = step.new.no_news if step.silent else None
    if not step.silent and step.content and is_test(step.content):
        held_back = HeldBack.TEST_POSTING
    if step.new.no_news is not None:
        step = step._replace(new=step.new._replace(no_news=None))
    return step._replace(silent=True, held_back=held_back) if held_back else step


def _read(
    old: StoredPosting | None, was: StoredPosting, listed_as: ListedPosting, context: Context
) -> Step:
    assert listed_as.content is not None
    is_thin = listed_as.detail is DetailStatus.THIN
    new = was._replace(
        **_content_fields(listed_as.content, context),
        row_hash=listed_as.row_hash,
        read_at=None if is_thin else context.now,
        tried_at=None,
        from_baseline=False,
        text_asked=None,
    )
    differs = new.content_hash != was.content_hash
    content = listed_as.content if differs or new.link_hash != was.link_hash else None
    silent = context.baseline or was.from_baseline
    if was.state == State.REMEMBERED:
        return _opened(Step(old, new, ChangeKind.ADDED, content, silent))
    if was.is_closed:
        return _opened(Step(old, new, ChangeKind.RESTORED, content, silent))
    if differs and was.read_at is None and not (is_thin and was.is_thin):
        return Step(old, new, ChangeKind.UNCHANGED, content, silent, filled=True)
    if not differs or was.reader != context.reader or listed_as.is_reworded:
        return Step(old, new, ChangeKind.UNCHANGED, content)
    return Step(old, new, ChangeKind.MODIFIED, content, silent)


def _unread(
    old: StoredPosting | None, new: StoredPosting, listed_as: ListedPosting, context: Context
) -> Step:
    failed = listed_as.detail is DetailStatus.FAILED
    change = ChangeKind.FETCH_FAILED if failed else None
    if failed:
        new = new._replace(tried_at=context.now)
    elif listed_as.detail is DetailStatus.NOT_A_POSTING:
        # The first time, the page may only have been down. After a second look with no posting,
        # it leaves the baseline, so that a posting which appears there later is announced.
        from_baseline = new.from_baseline and not new.is_set_aside
        new = new._replace(
            tried_at=context.now, row_hash=listed_as.row_hash, from_baseline=from_baseline
        )
        if new.state == State.REMEMBERED:
            new = new._replace(read_at=None)  # It is no longer a posting that was dropped.
    if new.is_set_aside or (new.is_unwanted and not new.is_closed):
        return Step(old, new, change, silent=new.from_baseline)
    if new.state == State.REMEMBERED:
        new = new._replace(unread_runs=new.unread_runs + 1)
        waited = new.unread_runs >= RUNS_BEFORE_ADDED_FROM_ROW or listed_as.page_is_blank
        if thinness(listed_as.content) and not failed:
            waited = new.unread_runs >= RUNS_THAT_A_TEXT_MAY_BE_DEFERRED
        # A baseline's postings need not wait for their turn to be shown.
        if listed_as.content and (waited or (context.baseline and not failed)):
            new = new._replace(**_content_fields(listed_as.content, context))
            return _opened(Step(old, new, ChangeKind.ADDED, listed_as.content, new.from_baseline))
        return Step(old, new, change, silent=new.from_baseline)
    if new.refreshed_at is None:
        new = new._replace(refreshed_at=context.previous)
    if new.is_closed:
        return _back_but_unread(old, new, listed_as, context)
    step = Step(old, new._replace(state=State.ACTIVE), change or ChangeKind.UNCHANGED)
    if failed and old and _has_just_waited_too_long(old, context.now):
        return step._replace(filled=True, silent=old.from_baseline)
    return step


def _has_just_waited_too_long(old: StoredPosting, now: float) -> bool:
    """For a posting that was added from its row, and whose page has failed ever since."""
    limit = old.first_seen + WAIT_FOR_A_TEXT
    return old.read_at is None and not old.is_thin and (old.tried_at or 0) < limit <= now


def _back_but_unread(
    old: StoredPosting | None, was: StoredPosting, listed_as: ListedPosting, context: Context
) -> Step:
    """A closed posting that is listed again. Unless its page says that it is over, it reopens."""
    failed = listed_as.detail is DetailStatus.FAILED
    runs_before = was.unread_runs if was.state == State.RESTORE_PENDING else 0
    new = was._replace(state=State.RESTORE_PENDING, unread_runs=runs_before + failed)
    row = listed_as.content
    if not (failed and row) or new.unread_runs < RUNS_BEFORE_ADDED_FROM_ROW:
        return Step(old, new, ChangeKind.FETCH_FAILED if failed else None)
    if title_of(row) == was.title:
        new, row = new._replace(state=State.ACTIVE, closed_at=None), None
    else:  # What is stored may be another job's.
        new = new._replace(**_content_fields(row, context), read_at=None, row_hash=None)
    return _opened(Step(old, new, ChangeKind.RESTORED, row, new.from_baseline))


def _content_fields(content: Content, context: Context) -> dict[str, Any]:
    """Those of a posting that is open with this content."""
    return {
        "state": State.ACTIVE,
        "title": title_of(content),
        "reader": context.reader,
        "content_hash": content_hash(content),
        "link_hash": link_hash(content),
        "refreshed_at": None,
        "closed_at": None,
    }


def _is_collapse(
    known: Iterable[StoredPosting], unlisted: list[StoredPosting], any_listed: bool
) -> bool:
    if not any_listed:
        return True
    missed = sum(p.state == State.ACTIVE and not p.out_of_scope for p in unlisted)
    if missed < COLLAPSE_AT_LEAST:
        return False
    return 2 * missed > sum(p.is_open and not p.out_of_scope for p in known)


def _unlisted(key: str, old: StoredPosting, collapse: bool, context: Context) -> Step:
    new = old if old.id == key else old._replace(id=key)
    if new.seen_at is None:
        new = new._replace(seen_at=context.previous)
    if new.refreshed_at is None and new.state != State.REMEMBERED:
        new = new._replace(refreshed_at=context.previous)
    if context.new_scope or old.id in context.left_view:
        new = new._replace(out_of_scope=True, held=False)
    if not context.complete or old.state == State.REMEMBERED:
        return Step(old, new, None)
    if old.is_closed:
        if old.state != State.DELETED:
            new = new._replace(state=State.DELETED, from_baseline=False)
        return Step(old, new, ChangeKind.STILL_ABSENT)
    new = new._replace(misses=new.misses + 1)
    silent = context.baseline or new.out_of_scope
    if old.state == State.ACTIVE:
        held = collapse and not new.out_of_scope
        new = new._replace(state=State.PENDING_DELETE, missed_at=context.now, held=held)
        return Step(old, new, ChangeKind.PENDING_DELETE, silent=silent)
    wait = context.collapse_hold if new.held else context.confirm_gap
    if new.missed_at is not None and context.now - new.missed_at < wait:
        return Step(old, new, ChangeKind.STILL_ABSENT)
    return Step(old, _closed(new, context.now), ChangeKind.DELETED, silent=silent)


def _closed(posting: StoredPosting, now: float) -> StoredPosting:
    return posting._replace(state=State.DELETED, closed_at=now, held=False, from_baseline=False)
