"""Finding the vendor's board behind an address or a page, and proving it by a trial run.

On an employer's own address, a vendor is known by the signs that its spider declares. `Attempts`
keeps the requests and trial runs of one search, and what went wrong with them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from parsel import Selector

from jobmonitor.config.addresses import split_url
from jobmonitor.config.vendors import Board, Hint, NoBoard, Vendor, Vendors
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import host_of, origin_of
from jobmonitor.discovery import comparing, leads, sitemaps
from jobmonitor.discovery.addresses import is_local, web_address
from jobmonitor.discovery.companies import Company, site_of
from jobmonitor.discovery.findings import (
    Asking,
    NothingFound,
    SearchResult,
    SourceTable,
    stop_if_asked,
    try_board,
)
from jobmonitor.discovery.guessing import Guesser, candidate_for
from jobmonitor.extract.fields import link
from jobmonitor.extract.selectors import base_url
from jobmonitor.spiders import Reply

_REDIRECT = re.compile(r"\(to (https?://\S+?)(, when asked for robots\.txt)?\)\.")


class Attempts:
    def __init__(self, url: str) -> None:
        """`url` is where the search starts."""
        self._url = url
        self.problems: list[str] = []
        self.refusal: NothingFound | None = None

    def fetch(self, url: str) -> Asking[Reply | Unreadable]:
        if not self.may_ask(url):
            return Unreadable("private_address", "we do not follow a page to such an address")
        reply: Reply | Unreadable = yield url
        stop_if_asked(reply.code if isinstance(reply, Unreadable) else None)
        return reply

    def named_sitemaps(self, url: str) -> Asking[list[str]]:
        robots = yield from self.fetch(f"{origin_of(url)}/robots.txt")
        return sitemaps.sitemaps_in(robots.text, url) if isinstance(robots, Reply) else []

    def trial(self, table: SourceTable, *, tell: bool = False) -> Asking[SearchResult | None]:
        if not self.may_ask(table["url"]):
            return None
        found = SearchResult(table | {"url": web_address(table["url"])}, (yield table))
        if found.failure and tell:
            self.problems.append(f"{table['url']}: {found.why_it_failed}")
        stop_if_asked(found.failure)
        return found if found.titles and not found.failure else None

    def may_ask(self, url: str) -> bool:
        """The crawler trusts a source's own address, and this one may be a stranger's choice."""
        if not web_address(url) or urlsplit(url).username is not None:
            return False
        return is_local(self._url) or not is_local(url)

    def note_refusal(self, code: str, message: str) -> None:
        refusal = NothingFound(f"the site refuses us: {message}", refused=code)
        self.refusal = self.refusal or refusal


def moved_to(error: Unreadable, url: str) -> str | None:
    """Where a redirect led that the crawler would not follow, being off the site."""
    found = _REDIRECT.search(error.detail) if error.code == "redirected" else None
    if found and found[2] and found[1].endswith("/robots.txt"):
        path = url.split("/", 3)[3:]
        return web_address(found[1].removesuffix("robots.txt") + "".join(path))
    return found and web_address(found[1])


_HOST = re.compile(r"(?://|\\/\\/)([a-z0-9.-]{4,200})", re.IGNORECASE)
_MOST_HOSTS = 3


def suggested_by_url(url: str, vendors: Vendors) -> list[SourceTable]:
    """`url`'s own host, as a board of each vendor whose addresses look like it."""
    tables = (_on_own_host(vendors[hint.spider], url) for hint in vendors.hints_in(url))
    return [table for table in tables if table]


def suggested_by_page(page: Selector, url: str, vendors: Vendors) -> list[SourceTable]:
    """The boards that may serve this page, by its assets, its markers and its postings' links."""
    assets = " ".join(page.xpath("//script/@src | //link/@href").getall())
    markup = page.get()
    tables: list[SourceTable | None] = []
    hinted = [(vendors[hint.spider], url) for hint in vendors.hints_in(url)]
    hinted += [(vendors[hint.spider], target) for target, hint in _linked(page, url, vendors)]
    for vendor, address in hinted:
        tables += _on_vendors_hosts(vendor, address, markup)
    for vendor in vendors:
        has_assets = any(sign in assets for sign in vendor.asset_signs)
        if has_assets or any(sign in markup for sign in vendor.page_signs):
            linked = (_on_own_host(vendor, address) for each, address in hinted if each is vendor)
            tables.append(_on_own_host(vendor, url) or next(filter(None, linked), None))
    tables += [_on_own_host(vendor, address) for vendor, address in hinted]
    return [table for table in tables if table]


def postings_linked(page: Selector, url: str, vendors: Vendors) -> list[Hint]:
    """For each vendor, the first of its postings that the page links to on its own site."""
    return [hint for _, hint in _linked(page, url, vendors) if hint.posting_id]


def _linked(page: Selector, url: str, vendors: Vendors) -> list[tuple[str, Hint]]:
    base, site = base_url(page, url), site_of(url)
    first: dict[str, tuple[str, Hint]] = {}
    for href in page.xpath("//a/@href").getall():
        if (target := link(href, base)) and site_of(target) == site:
            for hint in vendors.hints_in(target):
                first.setdefault(hint.spider, (target, hint))
    return list(first.values())


def _on_own_host(vendor: Vendor, url: str) -> SourceTable | None:
    if not vendor.has_boards:
        return {"spider": vendor.name, "url": url}
    board = vendor.board_on_own_host(split_url(url))
    return {"spider": vendor.name, "board": board} if board else None


def _on_vendors_hosts(vendor: Vendor, url: str, markup: str) -> list[SourceTable]:
    """Where the URL names a site, and the page names the vendor's host that has it."""
    site = re.search(vendor.site_sign, url) if vendor.site_sign else None
    if not site:
        return []
    hosts = dict.fromkeys(host.lower() for host in _HOST.findall(markup))
    theirs = [host for host in hosts if vendor.owns(host)][:_MOST_HOSTS]
    boards = (vendor.spelt(f"{host}/{site[1]}") for host in [*theirs, split_url(url).host])
    return [{"spider": vendor.name, "board": board} for board in boards if board]


_NO_NEWS = ("robots_denied", "empty_unconfirmed")


class BoardSearch:
    def __init__(self, attempts: Attempts, vendors: Vendors, name: str | None) -> None:
        """`name` is the company's, if the user gave it."""
        self._attempts, self._vendors, self._name = attempts, vendors, name
        self._guesser = Guesser(vendors)
        self._tried: dict[str, SearchResult | None] = {}  # Boards, by their tables.
        self.last_resort: SearchResult | None = None  # A board that is empty or closed.

    def on_page(
        self, reply: Reply, asked: str, shown: Sequence[Job]
    ) -> Asking[SearchResult | None]:
        """`shown` are the jobs that the page itself lists."""
        page, url, vendors = reply.html, reply.url, self._vendors
        links = [job.url for job in shown if job.url]
        boards = leads.boards_in(page, url, links, vendors)
        tried = vendors.hints_in(asked)
        for hint in dict.fromkeys([*tried, *vendors.hints_in(url)]):
            if found := (yield from self._board_of_posting(url, hint, boards, hint in tried)):
                return found
        likely = leads.likely_own(boards, page, url, self._name, vendors)
        if found := (yield from self._the_pages_own(boards, likely, shown)):
            return found
        # What follows "#" is never sent, and may be what names the board.
        address = asked if host_of(asked) == host_of(url) and tried else url
        if found := (yield from self.first_to_list(suggested_by_page(page, address, vendors))):
            return found
        linked = [] if tried else postings_linked(page, url, vendors)
        return (yield from self.by_posting(url, linked, slice(None)))

    def _the_pages_own(
        self, boards: Sequence[Board], likely: Sequence[Board], shown: Sequence[Job]
    ) -> Asking[SearchResult | None]:
        """A page also points to sister companies' boards. Its own has the jobs that it shows."""
        vendors = self._vendors
        in_rows = [vendors.board_of(job.url or "") for job in shown]
        linked = Counter(vendors.board_key(*board) for board in in_rows if board)
        is_a_list = len(shown) > 1  # One row may be a general application beside the board.
        live: dict[str, SearchResult] = {}
        for board in boards:
            if not (found := (yield from self.board(board._asdict()))):
                continue
            listed = comparing.share_listed(comparing.jobs_in(found), shown) if shown else 0
            is_shown = 2 * linked[vendors.board_key(*board)] > len(shown) or listed > 0.5
            is_enough = not is_a_list or comparing.reads_the_page(found, shown)
            if is_shown or (is_enough and board in likely):
                others = ", ".join(" ".join(other) for other in boards if other != board)
                also = f"the page also points to {others}" if others else None
                return found._replace(message=found.message or also)
            if not is_a_list:
                live.setdefault(leads.employer_of(board, vendors), found)
        if len(live) > 1:
            choices = [
                candidate_for(each, "the page points to it", vendors) for each in live.values()
            ]
            raise NothingFound("the page points to several companies' boards", candidates=choices)
        return next(iter(live.values()), None)

    def _board_of_posting(
        self, url: str, hint: Hint, boards: list[Board], was_guessed: bool
    ) -> Asking[SearchResult | None]:
        """Among the page's boards, else by guessing. The likeliest guess may have been made."""
        for board in boards:
            if hint.posting_id and board.spider == hint.spider:
                found = yield from self.board(board._asdict())
                if found and found.lists(hint.posting_id):
                    return found._replace(message=f"it lists posting {hint.posting_id}")
        return (yield from self.by_posting(url, [hint], slice(int(was_guessed), None)))

    def by_posting(self, url: str, hints: list[Hint], which: slice) -> Asking[SearchResult | None]:
        """Guess the board from the site's and the company's names. A posting's id proves it."""
        site = None if is_local(url) else site_of(url)
        name = self._name or (site or "").partition(".")[0]
        for spider, posting_id in hints:
            vendor = self._vendors[spider]
            if name and posting_id and not vendor.host_is_board:
                guesses = self._guesser.by_posting(Company(name, site), vendor, posting_id, which)
                if found := (yield from guesses):
                    return found
        return None

    def first_to_list(self, tables: list[SourceTable]) -> Asking[SearchResult | None]:
        """Signs only suggest a board. A reply in its vendor's format shows that it is one."""
        for table in tables:
            address = table.get("url") or f"https://{table['board']}"
            if repr(table) in self._tried or not self._attempts.may_ask(address):
                continue
            self._tried[repr(table)] = None
            found = SearchResult(table, (yield table))
            stop_if_asked(found.failure)
            if found.refused:
                self._attempts.note_refusal(found.refused, found.why_it_failed)
            elif found.run["listed"]:
                return found
            elif not found.failure:
                empty = found._replace(message="it has no postings now")
                self.last_resort = self.last_resort or empty
        return None

    def board(self, table: SourceTable) -> Asking[SearchResult | None]:
        """An empty or closed board may be a leftover, so the search goes on past it."""
        if self._tried.get(repr(table)):
            return self._tried[repr(table)]
        try:
            self._vendors.normal_board(table["spider"], table["board"])
            found = yield from try_board(table)
        except (NothingFound, ValueError) as error:
            self._attempts.problems.append(str(error))
            return None
        if found.run["listed"] or (found.failure and found.failure not in _NO_NEWS):
            self._tried[repr(table)] = found
            return found
        self.last_resort = self.last_resort or found
        return None

    def unnamed_board(self, url: str, error: NoBoard) -> Asking[SearchResult | None]:
        """Some tenants' robots.txt names their boards. A short link redirects to its board."""
        urls = []
        if error.vendor.robots_names_boards:
            urls = [
                each.rpartition("/")[0] for each in (yield from self._attempts.named_sitemaps(url))
            ]
        elif urlsplit(url).path.strip("/"):
            reply = yield from self._attempts.fetch(url)
            urls = [reply.url if isinstance(reply, Reply) else moved_to(reply, url) or ""]
        boards = {board: each for each in urls if (board := self._vendors.board_of(each))}
        if len(boards) == 1:
            return (yield from self.board(next(iter(boards))._asdict()))
        choice = f"this address names no board; add one of {', '.join(list(boards.values())[:10])}"
        self._attempts.problems.append(choice if boards else str(error))
        return None
