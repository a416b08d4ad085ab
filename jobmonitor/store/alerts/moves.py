"""Alerts about boards that went empty. Each waits a while, to name the company's new board."""

from sqlalchemy import select, update

from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.shapes import Json
from jobmonitor.store.database import Store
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


def name_new_board(store: Store, source: str, found: str | None) -> None:
    """Let the source's alerts leave. `found` is a sentence, or None if no board was found."""
    with store.write() as conn:
        for row in conn.execute(_UNGROUPED.where(outbox.c.source == source)).all():
            if awaits_a_search(row.payload["health"]):
                payload = {"health": row.payload["health"] | {"new_board": found}}
                alert = update(outbox).where(outbox.c.id == row.id)
                conn.execute(alert.values(payload=payload, due_at=store.clock()))
