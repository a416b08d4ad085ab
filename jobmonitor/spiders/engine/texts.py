"""Which postings of a thin source are read whole, and where their texts come from.

- A posting is read whole if a rule could match it, if its text was asked for, or if it has been
  whole before. Any other is stored thin.
- A text is read again only when its row changes.
- It comes from the row, from the posting's own page, or, where the vendor has a light list, from
  the full one. That is one request for all the texts, and proves nothing about what is listed.
"""

from dataclasses import replace
from typing import Any

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import ONLY_A_ROW, THIN, WITHOUT_TEXT, Job
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import ListedRow
from jobmonitor.spiders.pages import Fetch, Row
from jobmonitor.spiders.reply import Reply


def thin_job(reader: RowReader, listed: ListedRow) -> Job | None:
    """The row as a thin posting. None if it is too little for one."""
    job, is_guess = listed.job, isinstance(listed.row, Row) and listed.row.guess
    if job is None or not job.title or listed.problem or is_guess:
        return None
    lacks = ONLY_A_ROW if reader.has_details else WITHOUT_TEXT
    return replace(job, description=None, extra=job.extra | {THIN: lacks})


def keeps_its_text(known: StoredPosting | None) -> bool:
    """Whatever the rules say."""
    if known is None:
        return False
    return bool(known.text_asked) or (known.read_at is not None and not known.is_unwanted)


class FullList:
    """The list with texts, of a board whose light list has been read."""

    def __init__(self, reader: RowReader) -> None:
        self._reader = reader
        self._source = reader.source.model_copy(update={"thin": False})
        self._rows: dict[str | None, Any] = {}
        self._error: Unreadable | None = None
        self.has_come = False

    def request(self) -> Fetch:
        return next(self._reader.spider.walk(self._source))

    def take(self, reply: Reply | Unreadable) -> None:
        self.has_come = True
        if isinstance(reply, Unreadable):
            self._error = reply
            return
        try:
            reply.check_status()
            rows = self._reader.spider.read_page(self._source, reply).rows
            self._rows = {self._reader.id_of(row): row for row in rows}
        except Unreadable as error:
            self._error = reply.explain(error)

    def row(self, key: str) -> Any:
        """Raises Unreadable if the list could not be read, or lacks the posting."""
        if self._error:
            raise Unreadable(self._error.code, self._error.detail)
        if key not in self._rows:
            raise Unreadable("no_posting", "the list with texts does not have it")
        return self._rows[key]
