"""Finding the stored copies of a job: its twins, and its postings for other places.

`core.identity.entries` decides which postings are copies. Titles narrow the candidates first, so
that little content is read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from jobmonitor.core import titles
from jobmonitor.core.identity.entries import positions_of_copies
from jobmonitor.core.postings.posting import State
from jobmonitor.store.postings.filters import unindexed
from jobmonitor.store.postings.twins import twins_of
from jobmonitor.store.postings.walking import Detail, json_of, rows_of
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import postings, versions

_NOT_CLOSED = unindexed(postings.c.state) != State.DELETED.value
_PLACED = select(*postings.c["pk", "source_id", "title"], versions.c.content["locations"]).join(
    versions, versions.c.id == postings.c.version
)


def copies_of(
    conn: Connection, pks: Collection[int], among: ColumnElement[bool] = _NOT_CLOSED
) -> dict[int, set[int]]:
    """For each posting, itself and its copies. `among` limits those in its own source."""
    copies = {pk: {pk} for pk in pks}
    for namesakes in _with_one_title(conn, pks, among):
        rows = list(rows_of(conn, namesakes, Detail.WHOLE))
        for positions in positions_of_copies([json_of(row) for row in rows]):
            group = {rows[at].pk for at in positions}
            copies.update({pk: group for pk in group if pk in copies})
    for pk, twins in twins_of(conn, pks).items():
        copies[pk] = copies[pk] | {twin.pk for twin in twins}
    return copies


def _with_one_title(
    conn: Connection, pks: Collection[int], among: ColumnElement[bool]
) -> Iterator[list[int]]:
    """Groups within a source whose titles differ only by the names of their places."""
    own = _roles(conn, pks)
    wanted = defaultdict(set)
    for source_id, words in own:
        wanted[source_id].add(words)
    candidates: set[int] = set()
    for source_id, roles in wanted.items():
        with_word = defaultdict(set)
        of_source = select(*postings.c["pk", "title"]).where(postings.c.source_id == source_id)
        for pk, title in conn.execute(of_source.where(among)):
            for word in titles.title_words(title):
                with_word[word].add(pk)
        for words in filter(None, roles):
            candidates |= set.intersection(*(with_word[word] for word in words))
    others = _roles(conn, candidates.difference(pks))
    for role, group in own.items():
        if len(namesakes := group + others.get(role, [])) > 1:
            yield namesakes


def _roles(conn: Connection, pks: Collection[int]) -> dict[tuple[int, frozenset[str]], list[int]]:
    """Postings by their source, and the words of their title that name none of their places."""
    found = defaultdict(list)
    rows: Iterator[Any] = (
        row
        for batch in batches(pks)
        for row in conn.execute(_PLACED.where(postings.c.pk.in_(batch)))
    )
    for pk, source_id, title, places in rows:
        words = frozenset(titles.title_words(title))
        role = words.difference(titles.words(" ".join(places or ())))
        found[source_id, role or words].append(pk)
    return dict(found)
