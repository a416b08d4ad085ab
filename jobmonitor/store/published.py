"""The settings that nodes read in place of a config file."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, insert, or_, select

from jobmonitor.core.content import fingerprint
from jobmonitor.store.database import Store
from jobmonitor.store.schema import handed, shared_settings, source_settings
from jobmonitor.store.shapes import Json


def publish(store: Store, common: Json, sources: Mapping[str, Json]) -> None:
    """Replace the settings, unless they are already these."""
    digest = fingerprint([common, sources])
    with store.read() as conn:
        if conn.scalar(select(shared_settings.c.digest)) == digest:
            return
    with store.write() as conn:
        store.take_turn(conn)
        conn.execute(delete(shared_settings))
        conn.execute(delete(source_settings))
        conn.execute(insert(shared_settings), {"digest": digest, "body": common})
        if rows := [{"name": n, "spider": s["spider"], "body": s} for n, s in sources.items()]:
            conn.execute(insert(source_settings), rows)


def read(
    store: Store, spider: str, names: Collection[str] = (), job_id: str | None = None
) -> tuple[Json, dict[str, Json]] | None:
    """The common settings, with a job's sources, or else with `spider`'s and those named."""
    columns = source_settings.c
    query = select(columns.name, columns.body)
    if job_id:
        query = query.join(handed, handed.c.source == columns.name).where(handed.c.job_id == job_id)
    else:
        query = query.where(or_(columns.spider == spider, columns.name.in_(names)))
    with store.read() as conn:
        common = conn.scalar(select(shared_settings.c.body))
        return common and (common, {row.name: row.body for row in conn.execute(query)})
