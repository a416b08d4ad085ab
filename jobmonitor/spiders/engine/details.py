"""Reads the postings of a listing that has been walked.

- Where a row holds the whole posting, it is emitted if it is new or changed.
- Otherwise its own page is fetched, the most urgent first, up to `max_details` in a run.
- On a thin source, only the postings that `texts` chooses are read whole.
- A page that fails gives an item with an `error`, and the posting keeps what was stored.
- A page with no markup gives its text, beside what the row says. It replaces no stored markup.
- A rate limit, or five host failures in a row, defers the remaining pages to the next run.
- A page that says the job is filled or expired is no opening. Nor is a guessed link that leads
  to some other kind of page.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.core.completeness.reasons import CATALOGUE
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings import details
from jobmonitor.core.postings.content import Job, link_hash
from jobmonitor.core.postings.details import GONE
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting, State
from jobmonitor.core.secrets import shortened
from jobmonitor.extract import unmarked
from jobmonitor.extract.notices import Banner, notice_on, state_in
from jobmonitor.items import DetailItem, detail_item
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.engine.rows import BARE_LINK, RowReader
from jobmonitor.spiders.engine.run import ListedRow
from jobmonitor.spiders.engine.texts import FullList, keeps_its_text, thin_job
from jobmonitor.spiders.pages import Row
from jobmonitor.spiders.reply import NoMarkup, Reply, Unmarked

_SAME = ListedPosting(DetailStatus.SAME)
_DEFERRING = ("rate_limited", "host_wait", "time_limit")
_HOST_FAILURES = ("access_refused", "challenge", "timeout", "connection_failed")
_NO_POSTING = ("no_posting", "not_found", "redirected", "robots_denied", "host_not_allowed")
_MOST_FAILURES_IN_A_ROW = 5


class DetailReader:
    def __init__(self, spider: BoardSpider, reader: RowReader) -> None:
        self.spider, self.reader, self.run = spider, reader, reader.run
        self.due: deque[str] = deque()
        self._known = self.run.known  # By the keys of this run, once the listing is read.
        self._failures = 0
        self._gave_posting: dict[str, bool] = {}  # For each page that was fetched.
        self.emitted: set[str] = set()
        is_light = self.run.source.thin and spider.has_light_list
        self.full_list = FullList(reader) if is_light else None
        self._after_full_list: list[str] = []

    def from_rows(self) -> Iterator[Any]:
        """Note what each row tells, and read the postings that need no request."""
        run, rows = self.run, self.run.inventory
        known = run.known
        if run.renames:
            known = {**known, **{new: known[old] for new, old in run.renames.items()}}
        self._known = known
        is_thin, to_fetch = run.source.thin, []
        inline = not (self.reader.has_details or self.full_list)
        for key, listed in rows.items():
            posting = known.get(key)
            same = self.reader.is_stored(posting, listed.digest) and not listed.problem
            same = same and posting is not None and posting.page_state == self._state_of_row(listed)
            if posting and posting.seen_at and isinstance(listed.row, Row):
                same = False  # It is back, and its link may have gone to another job.
            if listed.job is None or (same and (inline or is_thin)):
                run.listed[key] = _SAME
                continue
            thin = thin_job(self.reader, listed) if is_thin else None
            unannounced = not inline and (posting is None or not posting.is_open)
            is_whole = thin is None or keeps_its_text(posting) or run.could_match(key, thin)
            shown = is_whole and unannounced and listed.job.title and not listed.problem
            content = (thin or listed.job).as_content() if shown else None
            run.listed[key] = ListedPosting(DetailStatus.DEFERRED, content, listed.digest)
            if thin and not is_whole:
                yield self._item(key, thin, self._state_of_row(listed))
            elif inline:
                yield self._from_row(key, self.reader.with_text(listed))
            else:
                to_fetch.append(key)
        if self.full_list:  # The first posting's request brings them all.
            self.due += to_fetch[:1]
            self._after_full_list = to_fetch
        elif to_fetch:
            source = run.source
            digests = {key: rows[key].digest for key in sorted(to_fetch, key=self._is_guess)}
            for key in digests.keys() & known.keys():
                if digests[key] == BARE_LINK:  # It is no sign of a change.
                    digests[key] = known[key].row_hash or BARE_LINK
            self.due += details.due(
                digests,
                {} if run.eager else known,
                now=run.started_at,
                refresh=source.detail_refresh,
                limit=source.max_details,
            )

    def request(self, key: str) -> Any:
        """The `Fetch` for the posting's page, or its item if it needs no request."""
        listed = self.run.inventory[key]
        if self.full_list and not self.full_list.has_come:
            return self.full_list.request()
        if self.full_list:
            row = self.full_list.row(key)
            return self._from_row(key, self.reader.read_whole(key, row, listed.digest))
        fetch = self.spider.detail_request(
            self.run.source, listed.row, self.reader.to_fetch(listed)
        )
        return fetch or self._from_row(key, listed)

    def take(self, key: str, reply: Reply | Unreadable) -> Any:
        """What came of a `request`: the posting's item, or None."""
        if self.full_list:
            self.full_list.take(reply)
            self.due += self._after_full_list
            return None
        return self.failed(key, reply) if isinstance(reply, Unreadable) else self.read(key, reply)

    def read(self, key: str, reply: Reply) -> Any:
        """The item for the posting's page, as `failed` gives it if the page holds none."""
        row = self.run.inventory[key].job or Job()
        try:
            reply.check_status()
            job = self._read_detail(key, reply, row)
            if notice := notice_in(reply, job.description):
                job = without_notice(job, notice)
        except Unreadable as error:
            return self.failed(key, why_no_posting(reply, error))
        self._failures = 0
        known, is_bare = self._known.get(key), self.run.inventory[key].digest == BARE_LINK
        if known and known.row_hash and (known.row_hash == BARE_LINK) != is_bare:
            self.run.listed[key] = self.run.listed[key]._replace(is_reworded=True)
        self._gave_posting[key] = bool(job.title or row.title)
        # A vendor's API lists only what is open, whatever its dates say.
        expired = details.by_date(job, self.run.started_at) if reply.was_read_as_html else None
        state = notice.state if notice else expired
        return self._item(key, self.reader.finished(job.over(row)), state)

    def failed(self, key: str, error: Unreadable) -> Any:
        """The failed item, or None if the posting is deferred or its page is no posting."""
        self._failures = self._failures + 1 if error.code in _HOST_FAILURES else 0
        if error.code in _DEFERRING or self._failures >= _MOST_FAILURES_IN_A_ROW:
            self.due.clear()
        if error.code in _DEFERRING:
            return None
        self._gave_posting[key] = False
        known, is_guess = self._known.get(key), self._is_guess(key)
        if isinstance(error, DeadPage) and (error.is_sure or not is_guess):
            self.run.listed[key] = self.run.listed[key]._replace(page_state=error.state)
            if error.is_sure and self._is_dead_on_arrival(key):
                return self._set_aside(key, error.state)
        elif is_guess and error.code in _NO_POSTING:
            if not self._stands_among_postings(key):
                return self._set_aside(key)
            if known is None or known.tried_at is None:  # It is a failure from the next run on.
                self.run.listed[key] = ListedPosting(DetailStatus.NOT_A_POSTING)
                return None
        why = f"{error.code}: {error.detail or CATALOGUE[error.code].what}"
        return DetailItem(self.run.source.name, self.run.id, key, error=why)

    def note_dropped(self, key: str, error: str | None) -> None:
        """A pipeline dropped the posting's item: it is listed, and not wanted."""
        run, listed, known = self.run, self.run.inventory[key], self._known.get(key)
        self.emitted.discard(key)
        if error:  # The pipeline had no posting to judge, so this stays a failure.
            run.note_failed_detail(key, error)
            run.listed[key] = run.listed[key]._replace(detail=DetailStatus.FAILED)
            return
        is_as_before = known and known.is_unwanted and known.row_hash == listed.digest
        is_inline = not self.reader.has_details or self.run.source.thin
        if is_inline and known and (known.is_open or is_as_before):
            # Nothing is stored, so the next run reads the row again and offers it again.
            run.listed[key] = ListedPosting(DetailStatus.DEFERRED, None, listed.digest)
        else:
            content = listed.job.as_content() if listed.job and not listed.problem else None
            run.listed[key] = ListedPosting(DetailStatus.UNWANTED, content, listed.digest)

    def sum_up(self) -> None:
        """Where rows are bare links, the run is partial unless some of them lead to postings."""
        run = self.run
        if self.spider.rows_have_titles or not self.reader.has_details:
            return
        links = run.inventory.keys() & run.listed.keys()
        set_aside = {key for key in links if run.listed[key].detail is DetailStatus.NOT_A_POSTING}
        postings, others = details.sort_links(links, run.known, self._gave_posting, set_aside)
        run.evidence.other_pages = others
        if others:
            run.evidence.rows.postings -= others
            run.evidence.rows.leave_out("its page holds no live posting", count=others)
        if not postings and len(run.inventory) > others:
            run.add_reason("no_posting", next(iter(run.evidence.failed_details.values()), ""))

    def _read_detail(self, key: str, reply: Reply, row: Job) -> Job:
        try:
            return self._markup_or_text(key, reply, row)
        except Unmarked as page:
            known = self._known.get(key)
            if known and known.is_open and known.read_at is not None:
                # What was stored from markup is kept. The link's hash covers the `unmarked` flag.
                content = self.reader.finished(page.job.over(row)).as_content()
                is_posting = known.link_hash == link_hash(content)
            elif reply.explain(page).code == "challenge" or notice_in(reply):
                is_posting = page.is_plainly_a_job
            elif self._is_guess(key):
                digest = self.run.inventory[key].digest
                is_likely = page.is_plainly_a_job or self._stands_among_postings(key)
                is_posting = is_likely and not details.is_settled_aside(known, digest)
            else:
                is_posting = True
            if not is_posting:
                raise
            self.run.evidence.unmarked_details += 1
            return page.job

    def _markup_or_text(self, key: str, reply: Reply, row: Job) -> Job:
        """Raises Unmarked, with the page's own text, where the spider finds no posting in it."""
        listed = self.run.inventory[key]
        try:
            job = self.spider.read_detail(self.run.source, reply, row)
        except Unreadable as error:
            # A generic spider's `container_missing` is a selector of the user's that has failed.
            is_vendors = error.code == "container_missing" and not isinstance(listed.row, Row)
            if not (is_vendors or (isinstance(error, NoMarkup) and row.title)):
                raise
            is_whole_page = reply.closes_html and reply.text.lstrip().startswith("<")
            if not is_whole_page or reply.led_away:
                raise
            if unmarked.is_error_page(reply.html.root, row.title):
                raise
            found = unmarked.beside_row(reply.html.root, reply.url, row)
            if found is None:
                if reply.explain(error).code != "challenge" and not notice_in(reply):
                    self.run.listed[key] = self.run.listed[key]._replace(page_is_blank=True)
                raise
            is_plain = unmarked.reads_like_a_posting(found)
            raise Unmarked(error.detail, found, is_plainly_a_job=is_plain) from None
        if listed.digest == BARE_LINK and not job.title and reply.was_read_as_html:
            heading = unmarked.unmarked_job(reply.html.root, reply.url)
            return replace(job, title=heading.title if heading else None)
        return job

    def _is_guess(self, key: str) -> bool:
        row, known = self.run.inventory[key].row, self._known.get(key)
        return isinstance(row, Row) and row.guess and (not known or known.state == State.REMEMBERED)

    def _stands_among_postings(self, key: str) -> bool:
        """Whether a guessed link is new, and in a folder of the site that holds mostly postings."""
        known = self._known.get(key)
        if known and (known.from_baseline or known.is_set_aside):
            return False
        return details.folder_of(key) in self._folders_of_postings

    @cached_property
    def _folders_of_postings(self) -> set[str]:
        return details.folders_of_postings(self._known.values())

    @cached_property
    def _dead_pages_are_telling(self) -> bool:
        listed = (self._known[key] for key in self.run.inventory if key in self._known)
        return details.are_telling(listed)

    def _is_dead_on_arrival(self, key: str) -> bool:
        known = self._known.get(key)
        return not (known and known.is_open) and self._dead_pages_are_telling

    def _set_aside(self, key: str, page_state: str | None = None) -> None:
        listed = self.run.inventory[key]
        content = listed.job.as_content() if page_state and listed.job else None
        self.run.listed[key] = ListedPosting(
            DetailStatus.NOT_A_POSTING, content, listed.digest, page_state
        )

    def _state_of_row(self, listed: ListedRow) -> str | None:
        if isinstance(listed.row, Row) and listed.job:
            return details.by_date(listed.job, self.run.started_at)
        return None

    def _from_row(self, key: str, listed: ListedRow) -> Any:
        if listed.problem or listed.job is None:
            return DetailItem(self.run.source.name, self.run.id, key, error=listed.problem)
        return self._item(key, listed.job, self._state_of_row(listed))

    def _item(self, key: str, job: Job, page_state: str | None) -> Any:
        self.emitted.add(key)
        is_dead = page_state is not None and self._is_dead_on_arrival(key)
        self.run.listed[key] = self.run.listed[key]._replace(page_state=page_state, is_dead=is_dead)
        return detail_item(self.run.source.name, self.run.id, key, job)


_DOWN = re.compile(r"maintenance|log-?in|sign-?in", re.IGNORECASE)
_SHORTEST_TEXT = 200  # With less beside a banner, it is the banner's own "See our other jobs".


class DeadPage(Unreadable):
    """`is_sure` is False for what a wrong link or a page that is not up yet would also show."""

    def __init__(self, code: str, detail: str, state: str = GONE, *, is_sure: bool) -> None:
        super().__init__(code, detail)
        self.state, self.is_sure = state, is_sure


def notice_in(reply: Reply, description: str | None = None) -> Banner | None:
    return notice_on(reply.html.root, description) if reply.was_read_as_html else None


def without_notice(job: Job, notice: Banner) -> Job:
    """The posting that stands beside the banner. Raises DeadPage if the banner took its place."""
    text = " ".join((job.description or "").split())
    if state_in(job.title or "") or (
        notice.text in text and len(text) - len(notice.text) < _SHORTEST_TEXT
    ):
        raise _said(notice)
    if notice.text not in text:
        return job
    return replace(job, description=(job.description or "").replace(notice.text, "").strip())


def why_no_posting(reply: Reply, error: Unreadable) -> Unreadable:
    """Why a page gave no posting: a DeadPage, if that is the cause."""
    if isinstance(error, DeadPage):
        return error
    if reply.status in (404, 410):
        return DeadPage(error.code, error.detail, is_sure=reply.status == 410)
    if notice := notice_in(reply):
        return _said(notice)
    error = reply.explain(error)
    is_down = error.code == "challenge" or _DOWN.search(urlsplit(reply.url).path)
    if reply.status == 200 and reply.led_away and not is_down:
        return DeadPage(error.code, error.detail, is_sure=False)
    return error


def _said(notice: Banner) -> DeadPage:
    detail = f'the page says "{shortened(notice.text, 120)}"'
    return DeadPage("no_posting", detail, notice.state, is_sure=True)
