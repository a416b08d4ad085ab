"""Finding a way to read the jobs at an address, from the steadiest to the most brittle."""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from lxml import etree

from jobmonitor.config.vendors import BUILT_IN, Board, Hint, NoBoard, Vendors
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.reasons import Reason
from jobmonitor.core.urls import canonical, host_of, origin_of
from jobmonitor.extract import jobposting
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.pagers import loads_more
from jobmonitor.onboarding import leads, scripted, signs, sitemaps
from jobmonitor.onboarding.addresses import is_local, web_address
from jobmonitor.onboarding.companies import Company, site_of
from jobmonitor.onboarding.findings import (
    KEPT_OUT,
    Asking,
    Finding,
    NothingFound,
    Steps,
    Table,
    stop_if_asked,
    try_board,
)
from jobmonitor.onboarding.guessing import Guesser
from jobmonitor.onboarding.jobwords import JOB, role_share
from jobmonitor.onboarding.json_proposals import propose_json
from jobmonitor.onboarding.proposals import Proposal, propose
from jobmonitor.spiders import Reply

_HOPS = 2
_REDIRECTS = 3
_REDIRECT = re.compile(r"\(to (https?://\S+?)(, when asked for robots\.txt)?\)\.")
_XML_SPIDERS = {"rss": "feed", "feed": "feed", "RDF": "feed"} | dict.fromkeys(
    ("urlset", "sitemapindex"), "sitemap"
)
_NO_NEWS = ("robots_denied", "empty_unconfirmed")
_NOTHING = "no board, JobPosting markup, feed, sitemap or list of jobs was found"
_CHECK_PAGE_CHARS = 500  # A bot check has little else to say.
_ON_HEALTHY_PAGES = b"challenge-platform/scripts"


class Search:
    def __init__(
        self,
        url: str,
        vendors: Vendors = BUILT_IN,
        name: str | None = None,
        in_json: scripted.Propose = propose_json,
    ) -> None:
        """`name` is the company's, if the user gave it."""
        self._url, self._name, self._in_json = url, name, in_json
        self._with_scripts: list[str] = []  # Pages on which a browser may see more than we do.
        self._vendors = vendors
        self._guesser = Guesser(vendors)
        self._seen: set[str] = set()
        self._tried: dict[str, Finding | None] = {}  # Boards, by their tables.
        self._problems: list[str] = []
        self._refusal: NothingFound | None = None
        self._last_resort: Finding | None = None
        self._sitemaps: dict[str, Finding | None] = {}

    def steps(self) -> Steps:
        found = (yield from self._from(self._url, _HOPS)) or self._last_resort
        for url in reversed(self._with_scripts[:1] + self._with_scripts[1:][-1:]):
            if not (found or self._refusal):
                found = yield from self._in_browser(url)
        if found:
            return found
        raise self._refusal or NothingFound(
            next(iter(self._problems), None)
            or f"{_NOTHING}. If a script draws the list, try the address of one posting, or an "
            "`html` source with `browser = true`"
        )

    def _from(self, url: str, hops: int) -> Asking[Finding | None]:
        if canonical(url) in self._seen:
            return None
        self._seen.add(canonical(url))
        try:
            if board := self._vendors.recognise(url):
                return (yield from self._board(board._asdict()))
        except NoBoard as error:
            return (yield from self._unnamed_board(url, error))
        # The address alone may be enough, even where the employer's own site refuses us.
        hints = self._vendors.hints_in(url)
        if found := (
            (yield from self._by_posting(url, hints, slice(1)))
            or (yield from self._first_to_list(signs.suggested_by_url(url, self._vendors)))
        ):
            return found
        reply = yield from self._fetch(url)
        if isinstance(reply, Unreadable):
            if found := (yield from self._by_posting(url, hints, slice(1, None))):
                return found
            if (moved := moved_to(reply, url)) and len(self._seen) <= _HOPS + _REDIRECTS:
                return (yield from self._from(moved, hops))
            return self._unread(reply, hops)
        asked, url = url, reply.url
        self._seen.add(canonical(url))
        if (spider := _xml_spider(reply)) == "sitemap":
            return (yield from self._sitemap(reply))
        if spider:
            return (yield from self._trial({"spider": spider, "url": url}, tell=True))
        if _is_json(reply):
            held = scripted.held_in(reply, self._in_json)
            return (yield from scripted.try_held(held)) if held else None
        try:
            self._note_bot_check(reply)
            return (yield from self._on_page(reply, asked, hops))
        except Unreadable as error:
            return self._unread(error, hops)

    def _unread(self, error: Unreadable, hops: int) -> Finding | None:
        """A dead link that we chose to follow is not what the user needs to hear of."""
        if error.code in KEPT_OUT:
            self._note_refusal(error.code, error.detail)
        elif hops == _HOPS:
            self._problems.append(f"the page could not be read: {error.detail}")
        return None

    def _note_refusal(self, code: str, message: str) -> None:
        refusal = NothingFound(f"the site refuses us: {message}", refused=code)
        self._refusal = self._refusal or refusal

    def _note_bot_check(self, reply: Reply) -> None:
        """One may come with status 200. It is only reported if nothing is found."""
        if len(text_of(reply.html.root) or "") < _CHECK_PAGE_CHARS:
            own = replace(reply, body=reply.body.replace(_ON_HEALTHY_PAGES, b""))
            if own.explain(Unreadable("container_missing")).code == "challenge":
                self._note_refusal("challenge", Reason("challenge", reply.url).message)

    def _on_page(self, reply: Reply, asked: str, hops: int) -> Asking[Finding | None]:
        page, url = reply.html, reply.url
        rows = propose(page, url)
        if found := (yield from self._pages_board(reply, asked, rows)):
            return found
        marked = {each.job.title for each in jobposting.postings(page, url)}
        shown = {job.title for job in rows.jobs} if rows else set()
        # A better way to read the jobs must not read fewer than this page shows.
        held = scripted.held_in(reply, self._in_json)
        least = max(len(marked), len(shown), len(held.proposal.jobs) if held else 0)
        if page.xpath("//script[not(contains(@type, 'json'))]"):
            self._with_scripts.append(url)
        onward = leads.onward_link(page, url, only_to_all=least > 0) if hops else None
        found = (yield from self._from(onward, hops - 1)) if onward else None
        if found and (found.run["listed"] >= least or "next" in found.table):
            return found
        markup = {"spider": "jsonld", "url": url}
        shows_more = marked < shown or bool(rows and "next" in rows.keys)
        if len(marked) > 1 and not shows_more and (found := (yield from self._trial(markup))):
            return found
        for feed, is_named in leads.feeds_in(page, url):
            found = yield from self._trial({"spider": "feed", "url": feed})
            if found and (is_named or role_share(found.titles) >= 0.5):
                return found
        found = yield from self._sites_sitemap(url)
        if found and found.run["listed"] >= least:
            return found
        if held and len(held.proposal.jobs) == least:
            found = yield from scripted.try_held(held)
            if found and not (rows and _reads_less(found.table, rows.keys)):
                return found
        if rows and shows_more and (found := (yield from self._rows(reply, rows))):
            return found
        found = (yield from self._trial(markup, tell=True)) if marked else None
        note = "if this is one posting's page, add the page that lists them all instead"
        return found and found._replace(message=note if len(marked) == 1 else None)

    def _pages_board(
        self, reply: Reply, asked: str, rows: Proposal | None
    ) -> Asking[Finding | None]:
        page, url, vendors = reply.html, reply.url, self._vendors
        links = [job.url for job in rows.jobs if job.url] if rows else []
        boards = leads.boards_in(page, url, links, vendors)
        tried = vendors.hints_in(asked)
        for hint in dict.fromkeys([*tried, *vendors.hints_in(url)]):
            if found := (yield from self._board_of_posting(url, hint, boards, hint in tried)):
                return found
        for board in boards:
            if found := (yield from self._board(board._asdict())):
                others = ", ".join(" ".join(other) for other in boards if other != board)
                also = f"the page also points to {others}" if others else None
                return found._replace(message=found.message or also)
        # What follows "#" is never sent, and may be what names the board.
        address = asked if host_of(asked) == host_of(url) and tried else url
        if found := (
            yield from self._first_to_list(signs.suggested_by_page(page, address, vendors))
        ):
            return found
        linked = [] if tried else signs.postings_linked(page, url, vendors)
        return (yield from self._by_posting(url, linked, slice(None)))

    def _board_of_posting(
        self, url: str, hint: Hint, boards: list[Board], was_guessed: bool
    ) -> Asking[Finding | None]:
        """Among the page's boards, else by guessing. The likeliest guess may have been made."""
        for board in boards:
            if hint.posting_id and board.spider == hint.spider:
                found = yield from self._board(board._asdict())
                if found and found.lists(hint.posting_id):
                    return found._replace(message=f"it lists posting {hint.posting_id}")
        return (yield from self._by_posting(url, [hint], slice(int(was_guessed), None)))

    def _by_posting(self, url: str, hints: list[Hint], which: slice) -> Asking[Finding | None]:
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

    def _first_to_list(self, tables: list[Table]) -> Asking[Finding | None]:
        """Signs only suggest a board. A reply in its vendor's format shows that it is one."""
        for table in tables:
            address = table.get("url") or f"https://{table['board']}"
            if repr(table) in self._tried or not self._may_ask(address):
                continue
            self._tried[repr(table)] = None
            found = Finding(table, (yield table))
            stop_if_asked(found.failure)
            if found.refused:
                self._note_refusal(found.refused, found.why_it_failed)
            elif found.run["listed"]:
                return found
            elif not found.failure:
                empty = found._replace(message="it has no postings now")
                self._last_resort = self._last_resort or empty
        return None

    def _board(self, table: Table) -> Asking[Finding | None]:
        """An empty or closed board may be a leftover, so the search goes on past it."""
        if self._tried.get(repr(table)):
            return self._tried[repr(table)]
        try:
            self._vendors.normal_board(table["spider"], table["board"])
            found = yield from try_board(table)
        except (NothingFound, ValueError) as error:
            self._problems.append(str(error))
            return None
        if found.run["listed"] or (found.failure and found.failure not in _NO_NEWS):
            self._tried[repr(table)] = found
            return found
        self._last_resort = self._last_resort or found
        return None

    def _unnamed_board(self, url: str, error: NoBoard) -> Asking[Finding | None]:
        """Some tenants' robots.txt names their boards. A short link redirects to its board."""
        urls = []
        if error.vendor.robots_names_boards:
            urls = [each.rpartition("/")[0] for each in (yield from self._named_sitemaps(url))]
        elif urlsplit(url).path.strip("/"):
            reply = yield from self._fetch(url)
            urls = [reply.url if isinstance(reply, Reply) else moved_to(reply, url) or ""]
        boards = {board: each for each in urls if (board := self._vendors.board_of(each))}
        if len(boards) == 1:
            return (yield from self._board(next(iter(boards))._asdict()))
        choice = f"this address names no board; add one of {', '.join(list(boards.values())[:10])}"
        self._problems.append(choice if boards else str(error))
        return None

    def _named_sitemaps(self, url: str) -> Asking[list[str]]:
        robots = yield from self._fetch(f"{origin_of(url)}/robots.txt")
        return sitemaps.sitemaps_in(robots.text, url) if isinstance(robots, Reply) else []

    def _sites_sitemap(self, url: str) -> Asking[Finding | None]:
        if (origin := origin_of(url)) not in self._sitemaps:
            self._sitemaps[origin] = None
            for each in ((yield from self._named_sitemaps(url)) or [f"{origin}/sitemap.xml"])[:2]:
                reply = yield from self._fetch(each)
                if isinstance(reply, Reply) and (found := (yield from self._sitemap(reply))):
                    self._sitemaps[origin] = found
                    break
        return self._sitemaps[origin]

    def _sitemap(self, reply: Reply) -> Asking[Finding | None]:
        if part := sitemaps.job_part(reply):
            narrower = yield from self._fetch(part)
            reply = narrower if isinstance(narrower, Reply) else reply
        table = {"spider": "sitemap", "url": reply.url}
        if pattern := sitemaps.job_pattern(reply):
            table["pattern"] = pattern
        return (yield from self._trial(table))

    def _rows(self, reply: Reply, rows: Proposal) -> Asking[Finding | None]:
        table = {"spider": "html", "url": reply.url, **rows.keys}
        links = [job.url for job in rows.jobs]
        if all(link and host_of(link) == host_of(reply.url) for link in links):
            posting = yield from self._fetch(links[0] or "")
            with suppress(Unreadable):
                if isinstance(posting, Reply) and jobposting.postings(posting.html, posting.url):
                    table["detail"] = True
        found = yield from self._trial(table, tell=True)
        note = "these selectors are a guess: compare the postings with the page"
        if "next" not in table and loads_more(reply.html):
            note += ", which seems to load more with a script"
        return found and found._replace(message=note)

    def _in_browser(self, url: str) -> Asking[Finding | None]:
        """The request behind the list if there is one, and else the rows that were drawn."""
        shown = yield from scripted.in_browser(url, self._in_json)
        for call in shown.traffic.calls:
            board = self._vendors.board_of(call.url)
            if board and (found := (yield from self._board(board._asdict()))):
                return found
        if shown.held and (found := (yield from scripted.try_held(shown.held))):
            return found
        if isinstance(shown.page, Unreadable):
            self._problems.append(
                f"{_NOTHING}, and the browser could not look: {shown.page.detail}"
            )
            return None
        rows = propose(shown.page.html, shown.page.url)
        if found := (yield from self._pages_board(shown.page, url, rows)):
            return found
        if rows:
            note = "it needs the browser, and these selectors are a guess: compare with the page"
            found = yield from self._trial(shown.as_source(url, rows), tell=True)
            return found and found._replace(message=note)
        for address, error in shown.traffic.failures.items():
            if error.code in KEPT_OUT and JOB.search(urlsplit(address).path):
                self._note_refusal(error.code, error.detail)
        return None

    def _trial(self, table: Table, *, tell: bool = False) -> Asking[Finding | None]:
        if not self._may_ask(table["url"]):
            return None
        found = Finding(table | {"url": web_address(table["url"])}, (yield table))
        if found.failure and tell:
            self._problems.append(f"{table['url']}: {found.why_it_failed}")
        stop_if_asked(found.failure)
        return found if found.titles and not found.failure else None

    def _fetch(self, url: str) -> Asking[Reply | Unreadable]:
        if not self._may_ask(url):
            return Unreadable("private_address", "we do not follow a page to such an address")
        reply: Reply | Unreadable = yield url
        stop_if_asked(reply.code if isinstance(reply, Unreadable) else None)
        return reply

    def _may_ask(self, url: str) -> bool:
        """The crawler trusts a source's own address, and this one may be a stranger's choice."""
        if not web_address(url) or urlsplit(url).username is not None:
            return False
        return is_local(self._url) or not is_local(url)


def moved_to(error: Unreadable, url: str) -> str | None:
    """Where a redirect led that the crawler would not follow, being off the site."""
    found = _REDIRECT.search(error.detail) if error.code == "redirected" else None
    if found and found[2] and found[1].endswith("/robots.txt"):
        path = url.split("/", 3)[3:]
        return web_address(found[1].removesuffix("robots.txt") + "".join(path))
    return found and web_address(found[1])


def _xml_spider(reply: Reply) -> str | None:
    with suppress(Unreadable):
        return _XML_SPIDERS.get(etree.QName(reply.xml).localname)
    return None


def _is_json(reply: Reply) -> bool:
    with suppress(Unreadable):
        return isinstance(reply.json, dict | list)
    return False


def _reads_less(in_script: Table, rows: Table) -> bool:
    """Whether the page's rows have links or further pages that the data in its script lacks."""
    lacks_links = "url" in rows["fields"] and "url" not in in_script["fields"]
    is_paged = not in_script.keys().isdisjoint(("next", "page_param", "offset_param"))
    return lacks_links or ("next" in rows and not is_paged)
