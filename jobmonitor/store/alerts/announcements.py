"""What each channel has been told about a posting, so that it hears nothing twice.

An opening is left out on a channel that knows a twin as open. That twin must be news itself, or on
a source that would have shown it closing. A feed, or a source that was removed, never does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from jobmonitor.core.postings.posting import State
from jobmonitor.core.times import DAY
from jobmonitor.matching.routes import Route
from jobmonitor.store.postings.twins import Twin, twins_of
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import announced

_STORED = select(announced).where(announced.c.posting_pk.in_(bindparam("pks", expanding=True)))
_FORGET = delete(announced).where(
    announced.c.posting_pk == bindparam("pk"), announced.c.channel == bindparam("to")
)
_NOTE = insert(announced)
_NEWS_FOR = 30 * DAY
_CHECKED_WITHIN = 7 * DAY


class Told(NamedTuple):
    open: bool
    content_hash: str | None


class Announcements:
    """Those about some postings, and about their twins."""

    def __init__(self, conn: Connection, pks: Collection[int], now: float) -> None:
        self._conn, self._now = conn, now
        self.told_as: dict[int, str] = {}  # The twin that was announced in a posting's place.
        self._twins = twins_of(conn, pks)
        concerned = {*pks, *(twin.pk for twins in self._twins.values() for twin in twins)}
        self._stored = {
            (row.posting_pk, row.channel): Told(row.open, row.content_hash)
            for batch in batches(concerned)
            for row in conn.execute(_STORED, {"pks": batch})
        }
        self._told: dict[int, dict[str, Told]] = defaultdict(dict)
        for (pk, channel), told in self._stored.items():
            self._told[pk][channel] = told

    def open_on(self, pk: int) -> list[str]:
        return [channel for channel, told in self._told[pk].items() if told.open]

    def forget(self, pk: int) -> None:
        self._told[pk].clear()

    def tell(
        self, pk: int, news: Told, routes: Iterable[Route], closed_at: float | None = None
    ) -> list[Route]:
        """Note the routes, and keep those whose channel has not heard the same from a twin.

        `closed_at` is when a posting that reopens had closed.
        """
        since = closed_at or self._now - _NEWS_FOR
        return [found for found in routes if self._tell(pk, news, found, since)]

    def save(self) -> None:
        now = {(pk, to): told for pk, own in self._told.items() for to, told in own.items()}
        if outdated := self._stored.items() - now.items():
            self._conn.execute(_FORGET, [{"pk": pk, "to": to} for (pk, to), _ in outdated])
        if new := now.items() - self._stored.items():
            rows = [{"posting_pk": pk, "channel": to, **told._asdict()} for (pk, to), told in new]
            self._conn.execute(_NOTE, rows)

    def _stands_for_it(self, twin: Twin, since: float) -> bool:
        is_news = (twin.opened_at or 0) >= since
        return is_news or (twin.checked_at or 0) >= max(since, self._now - _CHECKED_WITHIN)

    def _tell(self, pk: int, news: Told, route: Route, since: float) -> bool:
        channel = route.channel
        twins = [twin for twin in self._twins.get(pk, ()) if channel in self._told[twin.pk]]
        heard = {twin: self._told[twin.pk][channel] for twin in twins}
        if not news.open and any(
            told.open and twin.same_source and twin.state == State.ACTIVE
            for twin, told in heard.items()
        ):
            return False  # Only one translation has gone.
        self._told[pk][channel] = news
        if news.open and not route.opening:  # An edit.
            return news not in heard.values()
        for twin, told in heard.items():
            if told.open == news.open and (not news.open or self._stands_for_it(twin, since)):
                self.told_as[pk] = twin.name
                return False
        for twin, told in heard.items():  # This alert overrides what was said of them.
            if told.open:
                self._told[twin.pk][channel] = told._replace(open=False)
            else:
                del self._told[twin.pk][channel]
        return True
