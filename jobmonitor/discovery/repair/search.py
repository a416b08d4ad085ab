"""Looking for a broken source's postings: on its own page, on the careers page, and by name."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from jobmonitor.config import Source
from jobmonitor.config.vendors import Vendors
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import canonical, host_of, origin_of
from jobmonitor.discovery import leads, scripted
from jobmonitor.discovery.addresses import is_local, web_address
from jobmonitor.discovery.board_search import moved_to
from jobmonitor.discovery.companies import Company
from jobmonitor.discovery.findings import Asking, NothingFound, SourceTable, stop_if_asked
from jobmonitor.discovery.guessing import Guesser
from jobmonitor.discovery.inquiry import Peek
from jobmonitor.discovery.repair import keeping
from jobmonitor.discovery.repair.known import RepairTrial, description_selector, try_whole
from jobmonitor.discovery.search import PageSearch
from jobmonitor.proposals.html_source import propose
from jobmonitor.proposals.known import Known
from jobmonitor.spiders import Fetch, Reply
from jobmonitor.spiders.generic.json import JsonSpider
from jobmonitor.spiders.tab import Traffic

# The board may be as it was, and only down.
_PASSING = ("http_error", "timeout", "robots_unreadable", "body_cut", "cannot_run")
_HOPS = 2
_MOST_BY_NAME = 4
_NO_ACCIDENT = 3  # Titles. Another company may well be hiring a designer too.


class RepairSearch:
    """Afterwards, `current` is the source as it stands, and `tried` has the other ways."""

    def __init__(self, source: Source, table: SourceTable, known: Known, vendors: Vendors) -> None:
        self._source, self._known, self._vendors = source, known, vendors
        self._table = table | {"spider": source.spider}
        self._seen: set[str] = set()
        self._tables: list[SourceTable] = []
        self.current: RepairTrial
        self.tried: list[RepairTrial] = []

    @property
    def best(self) -> RepairTrial | None:
        """Of equals, the first: it is the smallest change."""
        return max(self.tried, key=lambda trial: trial.merit, default=None)

    @property
    def may_be_down(self) -> bool:
        return self.current.found.failure in _PASSING

    def steps(self, careers_page: str | None) -> Asking[None]:
        self.current = yield from try_whole(self._table, self._known)
        is_sound = self.current.is_convincing and not self.current.faults
        if not careers_page and (is_sound or self.may_be_down):
            return
        for url in [careers_page] if careers_page else dict.fromkeys(self._places_to_look()):
            yield from self._on_page(url, _HOPS)
            if not (self.best and self.best.is_convincing and not self.best.faults):
                yield from self._as_add_would(url)
            if self.best and self.best.is_convincing:
                return
        if not careers_page:
            yield from self._by_name()

    def _places_to_look(self) -> Iterator[str]:
        """The source's page, where its board redirects to, and its postings' site."""
        source, run = self._source, self.current.found.run
        urls = [source.url] if source.url and not self.current.found.refused else []
        for reason in run["reasons"] if source.board else ():
            urls.append(moved_to(Unreadable(reason["code"], reason["message"]), "") or "")
        links = [each["url"] for each in self._known.postings if each["url"]]
        folders = Counter(map(_list_above, links))
        urls += [folder for folder, _ in folders.most_common(1)]
        urls += [f"{origin_of(url)}/" for url in urls if web_address(url)]
        for url in urls:
            is_old_vendors = source.board and self._vendors[source.spider].owns(host_of(url))
            if url and self._may_ask(url) and not is_old_vendors:
                yield url

    def _may_ask(self, url: str) -> bool:
        """The crawler trusts a source's own address, and this one may be a stranger's choice."""
        source = self._source
        is_private = source.allow_private or is_local(source.origin or source.url or "https://x.y")
        return bool(web_address(url)) and (is_private or not is_local(url))

    def _on_page(self, url: str, hops: int) -> Asking[None]:
        """Derive selectors and paths from the page, or else from the one that it leads on to."""
        is_own = url == self._source.url
        if canonical(url) in self._seen or not self._known or self._vendors.knows(url):
            return
        self._seen.add(canonical(url))
        reply = yield self._own_request() if is_own else url
        if isinstance(reply, Unreadable):
            stop_if_asked(reply.code)
            onward = moved_to(reply, url)
        else:
            onward = yield from self._read(reply, url, is_own)
        is_found = self.best and self.best.is_convincing
        if onward and hops and not is_found and (is_local(url) or self._may_ask(onward)):
            yield from self._on_page(onward, hops - 1)

    def _own_request(self) -> Peek:
        table, fetch = self._table, Fetch(self._table["url"])
        if self._source.spider == "json":
            fetch = JsonSpider().page_request(self._source, 0, 0)
        keys = keeping.with_the_users_keys(table, {"spider": "", "url": table["url"]})
        return Peek(fetch, keys, Traffic() if table.get("browser") else None)

    def _read(self, reply: Reply, url: str, is_own: bool) -> Asking[str | None]:
        """Returns the link that is likeliest to lead from this page to the jobs."""
        onward, in_browser = None, bool(self._table.get("browser"))
        with suppress(Unreadable):
            if rows := propose(
                reply.html, reply.url, self._known, in_browser=is_own and in_browser
            ):
                keys = keeping.html_keys(self._table, rows.keys, reply)
                yield from self._try_html({"spider": "html", "url": url, **keys})
            onward = leads.onward_link(reply.html, reply.url)
        if held := scripted.held_in(reply, self._known):
            if is_own and self._source.spider == "json":
                table = keeping.json_table(self._table, held)
                yield from self._try(table)
                held = held._replace(table=table)
            if not (self.best and self.best.is_convincing and not self.best.faults):
                yield from self._try_held(held._replace(table=held.table | {"url": url}))
        return onward

    def _try_html(self, table: SourceTable) -> Asking[None]:
        """A redesign of the list is often one of the postings' own pages too."""
        trial = yield from self._try(table)
        if not (trial and trial.details_failed):
            return
        self.tried.remove(trial)
        found = yield from description_selector(trial)
        for detail in [True, *([{"description": found}] if found else []), False]:
            note = None if detail else "The postings' own pages are no longer read: set `detail`."
            trial = yield from self._try(table | {"detail": detail}, note)
            if trial and not trial.details_failed:
                return

    def _try_held(self, held: scripted.Held) -> Asking[None]:
        table = keeping.with_the_users_keys(self._table, held.table)
        if found := (yield from scripted.try_held(held._replace(table=table))):
            yield from self._try(found.table)

    def _as_add_would(self, url: str) -> Asking[None]:
        with suppress(NothingFound):
            found = yield from PageSearch(url, self._vendors, known=self._known or None).steps()
            if found.table["spider"] == "html":
                yield from self._on_page(found.table["url"], 0)
            yield from self._try(found.table)

    def _by_name(self) -> Asking[None]:
        """Boards under the old one's name at other vendors. Only their postings can tell."""
        source = self._source
        if not source.board or not self._known:
            return
        name = self._vendors[source.spider].employer_in(source.board)
        try:
            tables = [(yield from Guesser(self._vendors).by_name(Company(name))).table]
        except NothingFound as nothing:
            tables = [candidate.table for candidate in nothing.candidates if candidate.postings]
        for table in tables[:_MOST_BY_NAME]:
            trial = yield from self._try(table, "It was found by its name.")
            if trial and trial.recovered < max(_NO_ACCIDENT, len(self._known) / 2):
                self.tried.remove(trial)

    def _try(self, table: SourceTable, note: str | None = None) -> Asking[RepairTrial | None]:
        """None for a source that was tried already."""
        table = keeping.with_the_users_keys(self._table, table)
        is_own_board = (table["spider"], table.get("board", "")) == (
            self._source.spider,
            self._source.board,
        )
        if table in self._tables or is_own_board:
            return None
        self._tables.append(table)
        self.tried.append((yield from try_whole(table, self._known, note)))
        return self.tried[-1]


def _list_above(link: str) -> str:
    """`/careers` for both `/careers?job=12` and `/careers/12`."""
    page, mark, _ = link.partition("#")[0].partition("?")
    return page if mark or page.count("/") < 4 else page.rstrip("/").rpartition("/")[0]
