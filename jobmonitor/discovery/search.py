"""Finding a way to read the jobs at an address, from the steadiest to the most brittle."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from lxml import etree

from jobmonitor.config.vendors import BUILT_IN, NoBoard, Vendors
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import canonical, host_of, origin_of
from jobmonitor.discovery import board_search, leads
from jobmonitor.discovery.board_search import Attempts, BoardSearch, moved_to
from jobmonitor.discovery.findings import KEPT_OUT, Asking, NothingFound, SearchResult, Steps, Table
from jobmonitor.discovery.jobwords import JOB, role_share
from jobmonitor.discovery.proposals import scripted, sitemaps
from jobmonitor.discovery.proposals.html_source import Proposal, propose
from jobmonitor.discovery.proposals.json_source import propose_json
from jobmonitor.extract import jobposting
from jobmonitor.extract.controls import loads_more
from jobmonitor.extract.elements import text_of
from jobmonitor.spiders import Reply

_HOPS = 2
_REDIRECTS = 3
_XML_SPIDERS = {"rss": "feed", "feed": "feed", "RDF": "feed"} | dict.fromkeys(
    ("urlset", "sitemapindex"), "sitemap"
)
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
        self._url, self._vendors, self._in_json = url, vendors, in_json
        self._attempts = Attempts(url)
        self._boards = BoardSearch(self._attempts, vendors, name)
        self._with_scripts: list[str] = []  # Pages on which a browser may see more than we do.
        self._seen: set[str] = set()
        self._sitemaps: dict[str, SearchResult | None] = {}

    def steps(self) -> Steps:
        found = (yield from self._from(self._url, _HOPS)) or self._boards.last_resort
        for url in reversed(self._with_scripts[:1] + self._with_scripts[1:][-1:]):
            if not (found or self._attempts.refusal):
                found = yield from self._in_browser(url)
        if found:
            return found
        raise self._attempts.refusal or NothingFound(
            next(iter(self._attempts.problems), None)
            or f"{_NOTHING}. If a script draws the list, try the address of one posting, or an "
            "`html` source with `browser = true`"
        )

    def _from(self, url: str, hops: int) -> Asking[SearchResult | None]:
        if canonical(url) in self._seen:
            return None
        self._seen.add(canonical(url))
        try:
            if board := self._vendors.recognise(url):
                return (yield from self._boards.board(board._asdict()))
        except NoBoard as error:
            return (yield from self._boards.unnamed_board(url, error))
        # The address alone may be enough, even where the employer's own site refuses us.
        hints = self._vendors.hints_in(url)
        if found := (
            (yield from self._boards.by_posting(url, hints, slice(1)))
            or (
                yield from self._boards.first_to_list(
                    board_search.suggested_by_url(url, self._vendors)
                )
            )
        ):
            return found
        reply = yield from self._attempts.fetch(url)
        if isinstance(reply, Unreadable):
            if found := (yield from self._boards.by_posting(url, hints, slice(1, None))):
                return found
            if (moved := moved_to(reply, url)) and len(self._seen) <= _HOPS + _REDIRECTS:
                return (yield from self._from(moved, hops))
            return self._unread(reply, hops)
        asked, url = url, reply.url
        self._seen.add(canonical(url))
        if (spider := _xml_spider(reply)) == "sitemap":
            return (yield from self._sitemap(reply))
        if spider:
            return (yield from self._attempts.trial({"spider": spider, "url": url}, tell=True))
        if _is_json(reply):
            held = scripted.held_in(reply, self._in_json)
            return (yield from scripted.try_held(held)) if held else None
        try:
            self._note_bot_check(reply)
            return (yield from self._on_page(reply, asked, hops))
        except Unreadable as error:
            return self._unread(error, hops)

    def _unread(self, error: Unreadable, hops: int) -> SearchResult | None:
        """A dead link that we chose to follow is not what the user needs to hear of."""
        if error.code in KEPT_OUT:
            self._attempts.note_refusal(error.code, error.detail)
        elif hops == _HOPS:
            self._attempts.problems.append(f"the page could not be read: {error.detail}")
        return None

    def _note_bot_check(self, reply: Reply) -> None:
        """One may come with status 200. It is only reported if nothing is found."""
        if len(text_of(reply.html.root) or "") < _CHECK_PAGE_CHARS:
            own = replace(reply, body=reply.body.replace(_ON_HEALTHY_PAGES, b""))
            if own.explain(Unreadable("container_missing")).code == "challenge":
                self._attempts.note_refusal("challenge", Reason("challenge", reply.url).message)

    def _on_page(self, reply: Reply, asked: str, hops: int) -> Asking[SearchResult | None]:
        page, url = reply.html, reply.url
        rows = propose(page, url)
        if found := (yield from self._boards.on_page(reply, asked, rows)):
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
        if (
            len(marked) > 1
            and not shows_more
            and (found := (yield from self._attempts.trial(markup)))
        ):
            return found
        for feed, is_named in leads.feeds_in(page, url):
            found = yield from self._attempts.trial({"spider": "feed", "url": feed})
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
        found = (yield from self._attempts.trial(markup, tell=True)) if marked else None
        note = "if this is one posting's page, add the page that lists them all instead"
        return found and found._replace(message=note if len(marked) == 1 else None)

    def _sites_sitemap(self, url: str) -> Asking[SearchResult | None]:
        if (origin := origin_of(url)) not in self._sitemaps:
            self._sitemaps[origin] = None
            for each in (
                (yield from self._attempts.named_sitemaps(url)) or [f"{origin}/sitemap.xml"]
            )[:2]:
                reply = yield from self._attempts.fetch(each)
                if isinstance(reply, Reply) and (found := (yield from self._sitemap(reply))):
                    self._sitemaps[origin] = found
                    break
        return self._sitemaps[origin]

    def _sitemap(self, reply: Reply) -> Asking[SearchResult | None]:
        if part := sitemaps.job_part(reply):
            narrower = yield from self._attempts.fetch(part)
            reply = narrower if isinstance(narrower, Reply) else reply
        table = {"spider": "sitemap", "url": reply.url}
        if pattern := sitemaps.job_pattern(reply):
            table["pattern"] = pattern
        return (yield from self._attempts.trial(table))

    def _rows(self, reply: Reply, rows: Proposal) -> Asking[SearchResult | None]:
        table = {"spider": "html", "url": reply.url, **rows.keys}
        links = [job.url for job in rows.jobs]
        if all(link and host_of(link) == host_of(reply.url) for link in links):
            posting = yield from self._attempts.fetch(links[0] or "")
            with suppress(Unreadable):
                if isinstance(posting, Reply) and jobposting.postings(posting.html, posting.url):
                    table["detail"] = True
        found = yield from self._attempts.trial(table, tell=True)
        note = "these selectors are a guess: compare the postings with the page"
        if "next" not in table and loads_more(reply.html):
            note += ", which seems to load more with a script"
        return found and found._replace(message=note)

    def _in_browser(self, url: str) -> Asking[SearchResult | None]:
        """The request behind the list if there is one, and else the rows that were drawn."""
        shown = yield from scripted.in_browser(url, self._in_json)
        for call in shown.traffic.calls:
            board = self._vendors.board_of(call.url)
            if board and (found := (yield from self._boards.board(board._asdict()))):
                return found
        if shown.held and (found := (yield from scripted.try_held(shown.held))):
            return found
        if isinstance(shown.page, Unreadable):
            self._attempts.problems.append(
                f"{_NOTHING}, and the browser could not look: {shown.page.detail}"
            )
            return None
        rows = propose(shown.page.html, shown.page.url)
        if found := (yield from self._boards.on_page(shown.page, url, rows)):
            return found
        if rows:
            note = "it needs the browser, and these selectors are a guess: compare with the page"
            found = yield from self._attempts.trial(shown.as_source(url, rows), tell=True)
            return found and found._replace(message=note)
        for address, error in shown.traffic.failures.items():
            if error.code in KEPT_OUT and JOB.search(urlsplit(address).path):
                self._attempts.note_refusal(error.code, error.detail)
        return None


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
