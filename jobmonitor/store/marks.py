"""What the user has marked a posting as."""

from sqlalchemy import delete, insert, select

from jobmonitor.store.database import Store
from jobmonitor.store.schema import marks, postings, sources

MARKS = ("saved", "applied", "interviewing", "offered", "rejected", "hidden")


def set_mark(
    store: Store, source: str, posting_id: str, mark: str | None, note: str | None = None
) -> bool:
    """Replace a posting's mark and note; None clears both. False if there is no such posting."""
    named = select(postings.c.pk).join(sources).where(sources.c.name == source)
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        pk = conn.scalar(named.where(postings.c.id == posting_id))
        if pk is None:
            return False
        conn.execute(delete(marks).where(marks.c.posting_pk == pk))
        if mark is not None:
            row = {"posting_pk": pk, "mark": mark, "note": note, "at": store.clock()}
            conn.execute(insert(marks), row)
        return True
