"""The postings that some runs found new, for the end of `jobmonitor run`."""

from collections.abc import Iterator, Sequence

from sqlalchemy import and_, select

from jobmonitor.matching.reading import Reading
from jobmonitor.store.checking import reading_of
from jobmonitor.store.database import Store
from jobmonitor.store.filters import OPENINGS
from jobmonitor.store.history import batches
from jobmonitor.store.schema import NEWS, changes, runs
from jobmonitor.store.shapes import Json
from jobmonitor.store.walking import Detail, by_key, json_of

_AT_ONCE = 500


def openings_of(store: Store, run_ids: Sequence[str]) -> Iterator[tuple[Json, Reading]]:
    of_run = and_(
        changes.c.source_id == runs.c.source_id,
        changes.c.change.in_(OPENINGS),
        changes.c.at == runs.c.started_at,
        changes.c.run_id == runs.c.run_id,
    )
    query = select(changes.c.posting_pk).select_from(runs.join(changes, of_run)).where(NEWS)
    with store.read() as conn:
        pks = {
            pk
            for batch in batches(run_ids)
            for pk in conn.scalars(query.where(runs.c.run_id.in_(batch)))
        }
        for batch in batches(sorted(pks), _AT_ONCE):
            rows = conn.execute(by_key(Detail.WHOLE), {"pks": batch})
            for row in sorted(rows, key=lambda row: row.pk):
                yield json_of(row), reading_of(row)
