"""Alerts about boards that went empty. Each waits a while, to name the company's new board."""

from sqlalchemy import Connection, select, update

from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.shapes import Json
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings.filters import id_of_source
from jobmonitor.store.schema import outbox

_UNGROUPED = select(*outbox.c["id", "source", "payload"]).where(
    outbox.c.status == AlertStatus.PENDING.value,
    outbox.c.kind == "source_broken",
    outbox.c.message_id.is_(None),
)


def awaits_a_search(health: Json) -> bool:
    is_emptied = any(reason["code"] == "board_emptied" for reason in health["reasons"])
    return is_emptied and "new_board" not in health


def sources_to_search_for(store: Store) -> set[str]:
    with store.read() as conn:
        return {r.source for r in conn.execute(_UNGROUPED) if awaits_a_search(r.payload["health"])}


def new_board(store: Store, source: str) -> str | None:
    """What the last search for the source's board found, in a sentence."""
    with store.read() as conn:
        found: str | None = key_values.get_in(conn, _key(conn, source))
    return found


def _key(conn: Connection, source: str) -> str:
    return f"new board of source {conn.scalar(select(id_of_source(source)))}"


def name_new_board(store: Store, source: str, found: str | None) -> None:
    """Let the source's alerts leave. `found` is a sentence, or None if no board was found."""
    with store.write() as conn:
        key_values.put_in(store, conn, _key(conn, source), found)
        for row in conn.execute(_UNGROUPED.where(outbox.c.source == source)).all():
            if awaits_a_search(row.payload["health"]):
                payload = {"health": row.payload["health"] | {"new_board": found}}
                alert = update(outbox).where(outbox.c.id == row.id)
                conn.execute(alert.values(payload=payload, due_at=store.clock()))
