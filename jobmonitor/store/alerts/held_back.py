"""The postings that were new and wanted, and yet not announced, each with its reason."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, func, select, update

from jobmonitor.store.schema import HELD_BACK, postings

_SET = update(postings).where(postings.c.pk == bindparam("posting"))


def note(conn: Connection, reasons: Mapping[int, dict[str, str]], now: float | None) -> None:
    """`reasons` are by the postings' keys. With no time, they are counted in no digest."""
    if reasons:
        rows = [
            {"posting": pk, "held_back": why, "held_back_at": now} for pk, why in reasons.items()
        ]
        conn.execute(_SET, rows)


def clear(conn: Connection, pks: Collection[int]) -> None:
    """These have been announced after all."""
    if pks:
        conn.execute(_SET, [{"posting": pk, "held_back": None, "held_back_at": None} for pk in pks])


def count_in(conn: Connection, since: float) -> int:
    held = select(func.count()).select_from(postings).where(HELD_BACK)
    return conn.scalar(held.where(postings.c.held_back_at > since)) or 0
