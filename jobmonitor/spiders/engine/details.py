"""Reading the postings of a listing that has been walked."""

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from jobmonitor.core import details
from jobmonitor.core.content import Job, job_values
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.posting import Look, Sighting, State
from jobmonitor.core.reasons import CATALOGUE
from jobmonitor.items import DetailItem
from jobmonitor.spiders.engine.inventory import Entry, Inventory
from jobmonitor.spiders.pages import Fetch, Row
from jobmonitor.spiders.reply import Reply

if TYPE_CHECKING:
    from jobmonitor.spiders.base import BoardSpider

_SAME = Sighting(Look.SAME)
_COME_BACK_LATER = ("rate_limited", "host_wait", "time_limit")
_HOST_TROUBLE = ("access_refused", "challenge", "timeout", "connection_failed")
_NO_POSTING = ("no_posting", "not_found", "redirected", "robots_denied", "host_not_allowed")
_TROUBLE_IN_A_ROW = 5


class Details:
    def __init__(self, spider: "BoardSpider", inventory: Inventory) -> None:
        self.spider, self.inventory, self.run = spider, inventory, inventory.run
        self.due: deque[str] = deque()
        self._trouble = 0
        self._were_read: dict[str, bool] = {}

    def from_rows(self) -> Iterator[DetailItem]:
        """Note what each row tells, and read the postings that need no request."""
        run, entries = self.run, self.inventory.entries
        known = run.known
        if run.renames:
            known = {**known, **{new: known[old] for new, old in run.renames.items()}}
        inline = not self.inventory.has_details
        for key, entry in entries.items():
            posting = known.get(key)
            same = posting and posting.is_open and posting.row_hash == entry.digest
            if entry.job is None or (inline and same and not (entry.problem or run.eager)):
                run.listed[key] = _SAME
                continue
            unannounced = not inline and (posting is None or posting.state == State.REMEMBERED)
            shown = unannounced and entry.job.title and not entry.problem
            content = entry.job.as_content() if shown else None
            run.listed[key] = Sighting(Look.PUT_OFF, content, entry.digest)
            if inline:
                yield self._from_row(key, entry)
        if not inline:
            source = run.source
            digests = {key: entries[key].digest for key in sorted(entries, key=self._is_guess)}
            self.due += details.due(
                digests,
                {} if run.eager else known,
                now=run.started_at,
                refresh=source.detail_refresh,
                limit=source.max_details,
            )

    def request(self, key: str) -> Fetch | DetailItem:
        entry = self.inventory.entries[key]
        fetch = self.spider.detail_request(self.run.source, entry.row, entry.job or Job())
        return fetch or self._from_row(key, entry)

    def read(self, key: str, reply: Reply) -> DetailItem:
        """Raises Unreadable."""
        row = self.inventory.entries[key].job or Job()
        reply.check_status()
        job = self.spider.read_detail(self.run.source, reply, row)
        self._trouble = 0
        self._were_read[key] = bool(job.title or row.title)
        return self._item(key, self.inventory.finished(job.over(row)))

    def failed(self, key: str, error: Unreadable) -> DetailItem | None:
        """None where the posting is only put off, with the rest, because the host needs a rest."""
        self._trouble = self._trouble + 1 if error.code in _HOST_TROUBLE else 0
        if error.code in _COME_BACK_LATER or self._trouble >= _TROUBLE_IN_A_ROW:
            self.due.clear()
        if error.code in _COME_BACK_LATER:
            return None
        self._were_read[key] = False
        if error.code in _NO_POSTING and self._is_guess(key):
            self.run.listed[key] = Sighting(Look.OTHER, None, self.inventory.entries[key].digest)
            return None
        why = f"{error.code}: {error.detail or CATALOGUE[error.code].what}"
        return DetailItem(self.run.source.name, self.run.id, key, error=why)

    def sum_up(self) -> None:
        """Where rows are bare links, the list alone does not show that the board can be read."""
        run = self.run
        if self.spider.rows_have_titles or not self.inventory.has_details:
            return
        any_readable = False
        for key in self.inventory.entries.keys() & run.listed.keys():
            known = run.known.get(key)
            was_readable = bool(known and known.is_open and known.tried_at is None)
            if self._were_read.get(key, was_readable):
                any_readable = True
            elif run.listed[key].look is Look.OTHER or (known and known.is_set_aside):
                run.evidence.other_pages += 1
        if not any_readable and len(self.inventory.entries) > run.evidence.other_pages:
            run.find("no_posting", next(iter(run.evidence.failed_details.values()), ""))

    def _is_guess(self, key: str) -> bool:
        row, known = self.inventory.entries[key].row, self.run.known.get(key)
        return isinstance(row, Row) and row.guess and (not known or known.state == State.REMEMBERED)

    def _from_row(self, key: str, entry: Entry) -> DetailItem:
        if entry.problem or entry.job is None:
            return DetailItem(self.run.source.name, self.run.id, key, error=entry.problem)
        return self._item(key, entry.job)

    def _item(self, key: str, job: Job) -> DetailItem:
        return DetailItem(self.run.source.name, self.run.id, key, *job_values(job))
