"""Asking for the texts of thin postings.

- To ask is to flag the posting and make its board due. The board's next run reads the text.
- When the rules change, the newest thin postings that one could match are asked for.
- A text that comes this way raises no alert, as a new rule raises none for what is already open.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import select, update

from jobmonitor.core.alerts.rules import Rule, fingerprint_of
from jobmonitor.core.market.boards import Priority
from jobmonitor.core.postings.posting import OPEN_STATES
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings import search
from jobmonitor.store.postings.filters import PostingFilter, Thin
from jobmonitor.store.postings.walking import Detail, walk
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import market_boards, postings, sources

MOST_FOR_A_RULE = 20_000

_ASKED_FOR_RULES = "texts"  # The fingerprints of the rules whose texts have been asked for.


def ask(store: Store, pks: Collection[int], *, urgent: bool = False) -> None:
    """Postings that are whole or closed are left alone. If `urgent`, their boards go first."""
    is_thin = postings.c.read_at.is_(None), postings.c.row_hash.is_not(None)
    thin = select(*postings.c["pk", "source_id"])
    thin = thin.where(*is_thin, postings.c.state.in_(OPEN_STATES))
    # One whose text has failed since it was asked for waits for its board's usual turn.
    thin = thin.where(postings.c.text_asked.is_(None) | postings.c.tried_at.is_(None))
    with store.read() as conn:
        found = [
            row
            for batch in batches(pks)
            for row in conn.execute(thin.where(postings.c.pk.in_(batch)))
        ]
    now = store.clock()
    for batch in batches(found):
        boards = sources.c.id.in_({row.source_id for row in batch})
        flagged = postings.c.pk.in_([row.pk for row in batch])
        with store.write() as conn:
            conn.execute(
                update(sources).where(boards, sources.c.next_run > now).values(next_run=now)
            )
            in_market = market_boards.c.name.in_(select(sources.c.name).where(boards))
            put_off = update(market_boards).where(in_market, market_boards.c.due_at > now)
            conn.execute(put_off.values(due_at=now))
            if urgent:
                alive = update(market_boards).where(market_boards.c.priority != Priority.DEAD)
                conn.execute(alive.where(in_market).values(priority=Priority.MATCHED))
            conn.execute(update(postings).where(flagged).values(text_asked=True))


def thin_postings(store: Store, wanted: PostingFilter, which: Thin, most: int) -> list[int]:
    """The newest thin postings that could pass the filter, or that it cannot judge."""
    with store.read() as conn:
        if not search.has_thin_postings(store, conn):
            return []
        found = walk(store, conn, replace(wanted, thin=which), Detail.KEY, limit=most)
        return [row.pk for _, row in found]


def follow_rules(store: Store, rules: Sequence[Rule]) -> None:
    """Ask for the texts that new or edited rules need."""
    by_fingerprint = {fingerprint_of([rule]): rule for rule in rules}
    done = set(key_values.get(store, _ASKED_FOR_RULES) or ())
    if by_fingerprint.keys() == done:
        return
    for key in by_fingerprint.keys() - done:
        wanted = PostingFilter(rules=(by_fingerprint[key],))
        ask(store, thin_postings(store, wanted, Thin.COULD_MATCH, MOST_FOR_A_RULE))
    with store.write() as conn:
        key_values.put_in(store, conn, _ASKED_FOR_RULES, sorted(by_fingerprint))
