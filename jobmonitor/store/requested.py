"""Alerts that the user asks for: a rule's open matches, and digests before their time."""

from itertools import islice
from math import inf

from sqlalchemy import update

from jobmonitor.core.messages import Status
from jobmonitor.core.posting import OPEN_STATES
from jobmonitor.core.rules import Rule
from jobmonitor.store.database import Store
from jobmonitor.store.filters import PostingFilter
from jobmonitor.store.queueing import queue_open
from jobmonitor.store.schema import outbox
from jobmonitor.store.walking import Detail, json_of, walk

_AT_ONCE = 500


def queue_matches(store: Store, rule: Rule, *, again: bool, limit: int | None) -> tuple[int, int]:
    """Queue the latest first. Returns how many open postings match, and how many were queued."""
    wanted, matching, queued = PostingFilter(rules=(rule,), order="opened"), 0, 0
    with store.read() as reading:
        rows = (row for _, row in walk(store, reading, wanted, Detail.WHOLE))
        open_rows = (row for row in rows if row.state in OPEN_STATES)
        while found := {row.pk: json_of(row) for row in islice(open_rows, _AT_ONCE)}:
            matching += len(found)
            if room := (limit or inf) - queued:
                with store.write(durable=True) as conn:
                    store.take_turn(conn)
                    now = store.clock()
                    queued += queue_open(conn, rule.channels, found, now, again=again, most=room)
    return matching, queued


def flush_digests(store: Store) -> None:
    """Make every waiting digest due now."""
    now = store.clock()
    waiting = update(outbox).where(
        outbox.c.status == Status.PENDING.value, outbox.c.digest_at > now
    )
    with store.write(durable=True) as conn:
        conn.execute(waiting.values(digest_at=now, due_at=now))
