"""Finding the closed posting that a new one repeats. `core.identity.matcher` decides."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from jobmonitor.core.identity.matcher import is_repost
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import ChangeKind, State, StoredPosting
from jobmonitor.core.times import DAY
from jobmonitor.core.titles import bare_title
from jobmonitor.matching.reading import Reading
from jobmonitor.store.database import Store
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import facts, postings, versions

REPOST_WITHIN = 90 * DAY

_GONE = (State.PENDING_DELETE, State.DELETED)
_MOST_UNLIKE_TITLES = 50  # Of the latest postings to leave. A repost may have another title.
_OPEN_TEXTS = 20  # Enough to show that a board gives all its postings one text.

_CLOSED = (
    select(*postings.c["pk", "id", "first_seen", "repost_since"], versions.c.content)
    .add_columns(facts.c.body)
    .join_from(postings, versions, versions.c.id == postings.c.version)
    .outerjoin(facts, facts.c.version == postings.c.version)
    .where(postings.c.pk.in_(bindparam("pks", expanding=True)))
    .order_by(postings.c.pk)
)
_UPDATE = update(postings).where(postings.c.pk == bindparam("posting"))


def find_reposts(
    store: Store,
    steps: Sequence[Step],
    readings: Mapping[str, Reading],
    now: float,
    *,
    is_window: bool,
) -> dict[str, dict[str, Any]]:
    """By id, the columns that link each new posting to a recently closed one that it repeats.

    A window, such as a feed, closes nothing, so there it is enough that the earlier one has left.
    """
    added = {
        step.new.id: Traits(step.new.id).saying(step.content, readings[step.new.id].facts)
        for step in steps
        if step.change is ChangeKind.ADDED and step.content and not step.silent
        if step.content.get("description")
    }
    left = [
        step.new
        for step in (steps if added else ())
        if step.new.state in _GONE or (is_window and step.new.is_open and step.new.seen_at)
        if now - (step.new.closed_at or step.new.missed_at or step.new.seen_at or now)
        <= REPOST_WITHIN
    ]
    if not left:
        return {}
    left.sort(key=lambda posting: posting.seen_at or 0, reverse=True)
    new_titles = {traits.bare_title for traits in added.values()}
    namesakes = [posting for posting in left if bare_title(posting.title) in new_titles]
    by_text = defaultdict(list)
    for batch in batches(sorted({p.pk for p in (*namesakes, *left[:_MOST_UNLIKE_TITLES])})):
        with store.read() as conn:
            rows = conn.execute(_CLOSED, {"pks": batch}).all()
        for row in rows:
            closed = Traits(row.id).saying(row.content, row.body)
            by_text[closed.text].append((closed, row))
    repeating = [traits for traits in added.values() if traits.text in by_text]
    other_texts = _common_texts(store, left, added.values()) if repeating else set()
    ids = {posting.pk: posting.id for posting in left}  # This run may give one another id.
    reposts = {}
    for new in repeating:
        earlier = [each for each in by_text[new.text] if is_repost(new, each[0], other_texts)]
        same_title = [each for each in earlier if each[0].bare_title == new.bare_title]
        if same_title or len({closed.bare_title for closed, _ in earlier}) == 1:
            _, row = (same_title or earlier)[-1]
            reposts[new.key] = {
                "repost_of": ids[row.pk],
                "repost_since": row.repost_since or row.first_seen,
            }
    return reposts


def _common_texts(store: Store, left: Sequence[StoredPosting], added: Iterable[Traits]) -> set[str]:
    """The texts that several new postings have, and those of the source's latest open ones."""
    own = select(postings.c.source_id).where(postings.c.pk == left[0].pk).scalar_subquery()
    query = (
        select(versions.c.content)
        .join_from(postings, versions, versions.c.id == postings.c.version)
        .where(postings.c.source_id == own, postings.c.state == State.ACTIVE.value)
        .where(postings.c.pk.not_in([posting.pk for posting in left[:_MOST_UNLIKE_TITLES]]))
        .order_by(postings.c.version.desc())
    )
    with store.read() as conn:
        contents = conn.scalars(query.limit(_OPEN_TEXTS)).all()
    texts = {Traits("").saying(content).text for content in contents}
    return texts | {text for text, count in Counter(t.text for t in added).items() if count > 1}


def mark_reposts(
    conn: Connection, reposts: Mapping[str, dict[str, Any]], written: Sequence[Step]
) -> None:
    if rows := [{"posting": s.new.pk, **reposts[s.new.id]} for s in written if s.new.id in reposts]:
        conn.execute(_UPDATE, rows)
