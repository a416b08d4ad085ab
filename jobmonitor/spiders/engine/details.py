"""Reading the postings of a listing that has been walked."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from jobmonitor.core import details
from jobmonitor.core.content import Job
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.posting import Look, Sighting, State
from jobmonitor.core.reasons import CATALOGUE
from jobmonitor.items import DetailItem, detail_item
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import ListedRow
from jobmonitor.spiders.pages import Row
from jobmonitor.spiders.reply import Reply

_SAME = Sighting(Look.SAME)
_COME_BACK_LATER = ("rate_limited", "host_wait", "time_limit")
_HOST_TROUBLE = ("access_refused", "challenge", "timeout", "connection_failed")
_NO_POSTING = ("no_posting", "not_found", "redirected", "robots_denied", "host_not_allowed")
_TROUBLE_IN_A_ROW = 5


class Details:
    def __init__(self, spider: BoardSpider, reader: RowReader) -> None:
        self.spider, self.reader, self.run = spider, reader, reader.run
        self.due: deque[str] = deque()
        self._trouble = 0
        self._gave_posting: dict[str, bool] = {}  # For each page that was fetched.
        self.emitted: set[str] = set()

    def from_rows(self) -> Iterator[Any]:
        """Note what each row tells, and read the postings that need no request."""
        run, rows = self.run, self.run.inventory
        known = run.known
        if run.renames:
            known = {**known, **{new: known[old] for new, old in run.renames.items()}}
        inline = not self.reader.has_details
        for key, listed in rows.items():
            posting = known.get(key)
            same = posting and posting.is_open and posting.row_hash == listed.digest
            if listed.job is None or (inline and same and not (listed.problem or run.eager)):
                run.listed[key] = _SAME
                continue
            unannounced = not inline and (posting is None or posting.state == State.REMEMBERED)
            shown = unannounced and listed.job.title and not listed.problem
            content = listed.job.as_content() if shown else None
            run.listed[key] = Sighting(Look.PUT_OFF, content, listed.digest)
            if inline:
                yield self._from_row(key, listed)
        if not inline:
            source = run.source
            digests = {key: rows[key].digest for key in sorted(rows, key=self._is_guess)}
            self.due += details.due(
                digests,
                {} if run.eager else known,
                now=run.started_at,
                refresh=source.detail_refresh,
                limit=source.max_details,
            )

    def request(self, key: str) -> Any:
        """The `Fetch` for the posting's page, or its item if it has no page."""
        listed = self.run.inventory[key]
        fetch = self.spider.detail_request(
            self.run.source, listed.row, self.reader.to_fetch(listed)
        )
        return fetch or self._from_row(key, listed)

    def read(self, key: str, reply: Reply) -> Any:
        """Raises Unreadable."""
        row = self.run.inventory[key].job or Job()
        reply.check_status()
        job = self.spider.read_detail(self.run.source, reply, row)
        self._trouble = 0
        self._gave_posting[key] = bool(job.title or row.title)
        return self._item(key, self.reader.finished(job.over(row)))

    def failed(self, key: str, error: Unreadable) -> Any:
        """The failed item, or None if the posting is only put off or its link was a bad guess."""
        self._trouble = self._trouble + 1 if error.code in _HOST_TROUBLE else 0
        if error.code in _COME_BACK_LATER or self._trouble >= _TROUBLE_IN_A_ROW:
            self.due.clear()
        if error.code in _COME_BACK_LATER:
            return None
        self._gave_posting[key] = False
        if error.code in _NO_POSTING and self._is_guess(key):
            self.run.listed[key] = Sighting(Look.OTHER, None, self.run.inventory[key].digest)
            return None
        why = f"{error.code}: {error.detail or CATALOGUE[error.code].what}"
        return DetailItem(self.run.source.name, self.run.id, key, error=why)

    def sum_up(self) -> None:
        """Where rows are bare links, the list alone does not show that the board can be read."""
        run = self.run
        if self.spider.rows_have_titles or not self.reader.has_details:
            return
        links = run.inventory.keys() & run.listed.keys()
        set_aside = {key for key in links if run.listed[key].look is Look.OTHER}
        postings, others = details.sort_links(links, run.known, self._gave_posting, set_aside)
        run.evidence.other_pages = others
        if not postings and len(run.inventory) > others:
            run.find("no_posting", next(iter(run.evidence.failed_details.values()), ""))

    def _is_guess(self, key: str) -> bool:
        row, known = self.run.inventory[key].row, self.run.known.get(key)
        return isinstance(row, Row) and row.guess and (not known or known.state == State.REMEMBERED)

    def _from_row(self, key: str, listed: ListedRow) -> Any:
        if listed.problem or listed.job is None:
            return DetailItem(self.run.source.name, self.run.id, key, error=listed.problem)
        return self._item(key, listed.job)

    def _item(self, key: str, job: Job) -> Any:
        self.emitted.add(key)
        return detail_item(self.run.source.name, self.run.id, key, job)
