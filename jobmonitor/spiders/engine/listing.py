"""Walking a listing: each page is written down when it is asked for, and verified when read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from xxhash import xxh3_64_hexdigest

from jobmonitor.core import limits
from jobmonitor.core.content import Job, fingerprint
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.evidence import End, PageEvidence
from jobmonitor.core.identity import find_renames, url_key
from jobmonitor.core.posting import Posting, State
from jobmonitor.core.reasons import Reason
from jobmonitor.spiders.engine.inventory import Inventory
from jobmonitor.spiders.engine.run import Run
from jobmonitor.spiders.pages import Fetch, Page
from jobmonitor.spiders.reply import Reply

if TYPE_CHECKING:
    from jobmonitor.spiders.base import BoardSpider

_LARGEST_TOTAL = 10**9


class Listing:
    def __init__(self, spider: "BoardSpider", run: Run) -> None:
        self.spider, self.run, self.evidence = spider, run, run.evidence
        self.inventory = Inventory(spider, run)
        self._walk = spider.walk(run.source)
        self._again = False
        self._shifted = False
        self._goes_on: str | None = None
        self._other_links: set[str | None] = set()
        self._asked: set[str] = set()
        self._met: dict[tuple[str, bool], set[str]] = defaultdict(set)

    def first(self) -> Fetch | None:
        return self._step(None)

    def after(self, page: Page) -> Fetch | None:
        """The next page to ask for, or None when the walk is over."""
        return self._step(page)

    def instead(self, error: Unreadable) -> Fetch:
        """Let the spider fall back on another address, if the very first one failed."""
        if len(self.evidence.pages) > 1 or self.inventory.entries:
            raise error
        fetch = self._step(error)
        if fetch is None:
            raise error
        del self.evidence.pages[0]
        # Another address may word a posting differently, which is no change on the board.
        self.run.reader = fingerprint([self.run.reader, "fallback"])
        return fetch

    def verify(self, reply: Reply) -> Page:
        """Read the page last asked for. Raises Unreadable unless it is verified."""
        written = self.evidence.pages[-1]
        written.status, written.body_hash = reply.status, xxh3_64_hexdigest(reply.body)
        reply.check_status()
        if reply.redirected and _is_front_page(reply.url) and not _is_front_page(reply.fetch.url):
            raise Unreadable("redirected", f"to the front page, {reply.url}")
        page = self.spider.read_page(self.run.source, reply)
        self._check_whole(reply)
        page.total = self._total(page)
        blank = self.evidence.blank_rows
        keys, problems = self.inventory.add(page.rows, reply.url)
        blank = self.evidence.blank_rows - blank
        written.ids, written.rows, written.stubs = keys, len(keys), page.stubs
        written.total = page.total
        written.empty = None if keys else self._says_empty(page)
        rows = len(keys) + blank if self.inventory.read_rows else len(page.rows)
        # A table's heading row is all that is left of a board that says it is empty.
        if 2 * len(problems) > rows and not (written.empty and blank == rows):
            raise Unreadable("rows_invalid", f"{len(problems)} of {rows}; in one, {problems[0]}")
        self._note_progress(reply.fetch, page, keys)
        for doubt in page.doubts:
            self.run.find(doubt.code, doubt.detail)
        self._goes_on = page.goes_on
        ignored = self.inventory.ignored
        self._other_links.update(url_key(link, reply.url, ignored) for link in page.other_links)
        written.verified = True
        return page

    def _step(self, sent: Page | Unreadable | None) -> Fetch | None:
        if any(finding.code == "page_repeated" for finding in self.evidence.findings):
            return self._ended(None)
        try:
            if isinstance(sent, Unreadable):
                fetch = self._walk.throw(sent)
            else:
                fetch = next(self._walk) if sent is None else self._walk.send(sent)
        except StopIteration as stop:
            return None if isinstance(sent, Unreadable) else self._ended(stop.value)
        return self._admit(replace(fetch, again=True) if self._again else fetch)

    def _admit(self, fetch: Fetch) -> Fetch | None:
        pages, most = self.evidence.pages, self.run.source.max_pages
        address = fetch.url.partition("#")[0]
        request = repr((address, fetch.json, fetch.step, fetch.part, fetch.again))
        if request in self._asked:
            return self._ended(Reason("page_repeated", f"{fetch.url[:200]} came round again"))
        if most and sum(page.verified and page.again == fetch.again for page in pages) >= most:
            return self._ended(Reason("window", f"max_pages is {most}"))
        if len(pages) >= limits.PAGES:
            raise Unreadable("limit_exceeded", f"it has more than {limits.PAGES:,} pages")
        self._asked.add(request)
        shown = self.run.secrets.redact(fetch.url[: limits.URL_CHARS])
        pages.append(PageEvidence(shown, fetch.part, fetch.again))
        return fetch

    def _ended(self, result: End | Reason | None) -> Fetch | None:
        self._walk.close()
        self._match_renames()
        if isinstance(result, Reason):
            self.run.find(result.code, result.detail)
        elif isinstance(result, End) and self.spider.proof:
            if self._needs_second_reading(result):
                self.evidence.blank_rows = 0
                self._again, self._walk = True, self.spider.walk(self.run.source)
                return self._step(None)
            self.evidence.end = result
        if self.evidence.nameless_rows:
            self.run.find("row_unidentified", f"{self.evidence.nameless_rows} of them")
        elif self.evidence.blank_rows > self.run.habits.blank_rows and self._misses_some():
            self.run.find("row_unidentified", "more rows than usual have no title or link")
        if self._goes_on or self._other_links:
            self.evidence.suspicion = self._suspicion()
        return None

    def _suspicion(self) -> Reason | None:
        unlisted = list(self._unlisted())
        missed = [p.id for p in unlisted if p.state == State.ACTIVE and not p.retired]
        if missed and self._goes_on:
            return Reason("paging_unread", self._goes_on)
        # Some sites keep the links of postings that have closed, so there a link says nothing.
        if any(posting.is_closed and posting.id in self._other_links for posting in unlisted):
            return None
        linked = sum(key in self._other_links for key in missed)
        return Reason("still_linked", f"{linked} of them") if linked else None

    def _needs_second_reading(self, end: End) -> bool:
        """With no total to count against, only a second reading shows that pages held still."""
        pages = self.evidence.pages
        if self.evidence.findings or end.total is not None:
            return False
        if any(page.again or page.total is not None for page in pages):
            return False
        return sum(bool(page.rows) for page in pages) > 1 and (self._shifted or self._misses_some())

    def _misses_some(self) -> bool:
        return any(posting.is_open for posting in self._unlisted())

    def _unlisted(self) -> Iterator[Posting]:
        entries, renamed = self.inventory.entries, set(self.run.renames.values())
        return (p for key, p in self.run.known.items() if key not in entries and key not in renamed)

    def _match_renames(self) -> None:
        if self.inventory.read_rows:
            jobs = {key: entry.job or Job() for key, entry in self.inventory.entries.items()}
            ignored, reader = self.inventory.ignored, self.run.reader
            found = find_renames(self.run.known, jobs, ignore=ignored, reader=reader)
            self.run.renames = found.keys
            if names := found.unstable_parameters:
                self.run.find("unstable_links", "in the parameter " + ", ".join(names))

    def _check_whole(self, reply: Reply) -> None:
        if reply.was_read_as_html:
            if reply.closes_html:
                self.evidence.closes_html = True
            elif self.evidence.closes_html or self.run.habits.closes_html:
                raise Unreadable("body_cut", "this site's pages end in </html>, and this does not")

    def _total(self, page: Page) -> int | None:
        total = page.total
        if isinstance(total, str) and total.isascii() and total.isdigit() and len(total) < 10:
            total = int(total)
        if total is None or (type(total) is int and 0 <= total <= _LARGEST_TOTAL):
            return total
        self.run.find("total_missing", f"it is {repr(total)[:40]}")
        return None

    def _says_empty(self, page: Page) -> str | None:
        if page.total == 0 and self.spider.zero_confirms_empty:
            return "the declared total is 0"
        return page.empty or (None if page.rows or page.stubs else self.spider.empty_reply or None)

    def _note_progress(self, fetch: Fetch, page: Page, keys: list[str]) -> None:
        walk = (fetch.part, fetch.again)
        is_first = walk not in self._met
        met = self._met[walk]
        page.fresh = len(set(keys) - met)
        if not is_first:
            previous = self.evidence.pages[-2].ids
            self._shifted |= bool(previous and previous[-1] in keys and previous[-1] != keys[-1])
        met.update(keys)
        if is_first or fetch.may_be_empty or page.fresh or page.stubs:
            return
        number = sum((other.part, other.again) == walk for other in self.evidence.pages)
        if not keys:
            raise Unreadable("page_empty", f"page {number}")
        self.run.find("page_repeated", f"page {number} held nothing new")


def _is_front_page(url: str) -> bool:
    parts = urlsplit(url)
    return parts.path in ("", "/") and not parts.query
