"""What Scrapyd nodes share: which job has which sources, and the settings.

- A source is handed to one job until that job records it.
- A job that is taken for dead is withdrawn. It loses its sources and their leases, so it can
  neither start nor commit any more.
- Nodes have no config file, and read the published settings in its place.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import delete, func, insert, or_, select, update

from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.shapes import Json
from jobmonitor.store import leases
from jobmonitor.store.database import Store
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import failing_nodes, handed, jobs, shared_settings, source_settings

OFFERED, QUEUED, RUNNING = "offered", "queued", "running"


class ScrapydJob(NamedTuple):
    id: str
    node: str
    state: str
    left: int  # Sources that it has not recorded.
    lapsed: bool  # Whoever held it has died or fallen silent.


class Crashes(NamedTuple):
    """How many crawls in a row ended without recording a source, and when the last did."""

    times: int = 0
    at: float = 0


class Withdrawn(NamedTuple):
    began: bool
    left: dict[str, int]  # The sources it had not recorded, each with its crashes in a row.
    error: str | None


def open_jobs(store: Store) -> list[ScrapydJob]:
    left = select(func.count()).where(handed.c.job_id == jobs.c.id).scalar_subquery()
    with store.read() as conn:
        now = store.lease_time(conn)
        return [
            ScrapydJob(
                r.id, r.node, r.state, r.left, leases.is_free(r.lease_holder, r.lease_until, now)
            )
            for r in conn.execute(select(jobs, left.label("left")))
        ]


def handed_out(store: Store) -> tuple[set[str], dict[str, Crashes]]:
    """The sources that jobs have, and those that jobs left unrecorded."""
    with store.read() as conn:
        rows = conn.execute(select(handed)).all()
    crashed = {row.source: Crashes(row.crashes, row.crashed_at) for row in rows if row.crashes}
    return {row.source for row in rows if row.job_id}, crashed


def offer(store: Store, job_id: str, node: str, names: Collection[str]) -> int:
    """Make a job of the sources that no other job has. Returns how many those are."""
    with store.write() as conn:
        for batch in batches(sorted(names)):  # In one order, or two dispatchers would deadlock.
            rows = [{"source": name, "job_id": job_id} for name in batch]
            claim = store.upsert(handed).on_conflict_do_update(
                index_elements=["source"], set_={"job_id": job_id}, where=handed.c.job_id.is_(None)
            )
            conn.execute(claim, rows)
        taken = conn.scalar(select(func.count()).where(handed.c.job_id == job_id)) or 0
        if taken:
            lease = _lease(store.lease_time(conn))
            conn.execute(insert(jobs).values(id=job_id, node=node, state=OFFERED, **lease))
        return taken


def mark_queued(store: Store, job_id: str) -> None:
    with store.write() as conn:
        offered = jobs.c.id == job_id, jobs.c.state == OFFERED
        conn.execute(update(jobs).where(*offered).values(state=QUEUED))


def hold(store: Store, job_id: str) -> bool:
    """Say that the job runs in this process. False if it was withdrawn."""
    with store.write() as conn:
        running = update(jobs).values(state=RUNNING, **_lease(store.lease_time(conn)))
        node = conn.scalar(running.where(jobs.c.id == job_id).returning(jobs.c.node))
        conn.execute(delete(failing_nodes).where(failing_nodes.c.node == node))
        return node is not None


def has(store: Store, job_id: str, name: str) -> bool:
    with store.read() as conn:
        return bool(conn.scalar(select(handed.c.job_id).where(handed.c.source == name)) == job_id)


def hand_back(store: Store, names: Collection[str], job_id: str | None) -> None:
    """These were recorded, or need not be."""
    with store.write() as conn:
        for batch in batches(names):
            conn.execute(
                delete(handed).where(handed.c.job_id == job_id, handed.c.source.in_(batch))
            )


def handed_to(store: Store, job_id: str) -> set[str]:
    with store.read() as conn:
        return set(conn.scalars(select(handed.c.source).where(handed.c.job_id == job_id)))


def keep_only(store: Store, job_id: str, names: Collection[str]) -> None:
    hand_back(store, handed_to(store, job_id).difference(names), job_id)


def note_error(store: Store, job_id: str, error: str) -> None:
    with store.write() as conn:
        conn.execute(update(jobs).where(jobs.c.id == job_id).values(error=error))


def withdraw(store: Store, job_id: str) -> Withdrawn:
    its = handed.c.job_id == job_id
    with store.write() as conn:
        job = conn.execute(delete(jobs).where(jobs.c.id == job_id).returning(jobs)).first()
        if job is None:
            return Withdrawn(began=True, left={}, error=None)
        began = job.state == RUNNING
        if began:
            leases.revoke(conn, job.lease_holder, select(handed.c.source).where(its))
        blame = {"crashes": handed.c.crashes + 1, "crashed_at": store.clock()} if began else {}
        freed = update(handed).where(its).values(job_id=None, **blame).returning(handed)
        return Withdrawn(began, {row.source: row.crashes for row in conn.execute(freed)}, job.error)


def note_failing(store: Store, node: str, error: str) -> None:
    statement = store.upsert(failing_nodes).values(node=node, error=error)
    with store.write() as conn:
        conn.execute(
            statement.on_conflict_do_update(index_elements=["node"], set_={"error": error})
        )


def failing(store: Store) -> dict[str, str]:
    """The nodes whose last job ended before it began, and why."""
    with store.read() as conn:
        return {row.node: row.error for row in conn.execute(select(failing_nodes))}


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


def _lease(now: float) -> dict[str, object]:
    return {"lease_holder": leases.this_process(), "lease_until": now + leases.LEASE_SECONDS}
