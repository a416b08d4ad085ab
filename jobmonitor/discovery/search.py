"""Finding a way to read the jobs at an address. `comparing` has the rules for choosing one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from lxml import etree

from jobmonitor.config.generic import AUTO
from jobmonitor.config.vendors import BUILT_IN, NoBoard, Vendors
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import canonical, host_of, origin_of, with_parameter
from jobmonitor.discovery import board_search, comparing, leads, scripted, sitemaps
from jobmonitor.discovery.board_search import Attempts, BoardSearch, moved_to
from jobmonitor.discovery.findings import (
    KEPT_OUT,
    Asking,
    NothingFound,
    SearchResult,
    SourceTable,
    Steps,
)
from jobmonitor.extract import jobposting, unmarked
from jobmonitor.extract.elements import text_of
from jobmonitor.proposals.html_source import no_openings_selector, propose
from jobmonitor.proposals.jobwords import JOB, is_a_careers_address, names_a_job, role_share
from jobmonitor.proposals.judging import Proposal
from jobmonitor.proposals.known import Example, Known
from jobmonitor.spiders import Reply

_HOPS = 2
_REDIRECTS = 3
_FEATURED = 10  # As many jobs as a page shows to lead to its full list.
_PAGE_PARAMETERS = ("page", "paged", "p")
_XML_SPIDERS = {"rss": "feed", "feed": "feed", "RDF": "feed"} | dict.fromkeys(
    ("urlset", "sitemapindex"), "sitemap"
)
_FIRST_PAGE_ONLY = "only the list's first page can be read"
_NOTHING = "no board, JobPosting markup, feed, sitemap or list of jobs was found"
_CHECK_PAGE_CHARS = 500  # A bot check has little else to say.
_ON_HEALTHY_PAGES = b"challenge-platform/scripts"


class PageSearch:
    def __init__(
        self,
        url: str,
        vendors: Vendors = BUILT_IN,
        name: str | None = None,
        known: Known | None = None,
    ) -> None:
        """`name` is the company's, if the user gave it. The list must hold some of `known`."""
        self._url, self._vendors, self._known = url, vendors, known
        self._attempts = Attempts(url)
        self._boards = BoardSearch(self._attempts, vendors, name)
        self._with_scripts: list[str] = []  # Pages on which a browser may see more than we do.
        self._unsure: list[SearchResult] = []  # What to show the user if nothing better is found.
        self._seen: set[str] = set()
        self._sitemaps: dict[str, SearchResult | None] = {}

    def steps(self) -> Steps:
        found = (yield from self._from(self._url, _HOPS)) or self._boards.last_resort
        for url in reversed(self._with_scripts[:1] + self._with_scripts[1:][-1:]):
            if not (found or self._attempts.refusal):
                found = yield from self._in_browser(url)
        if found := found or max(self._unsure, key=lambda each: each.run["listed"], default=None):
            return found
        if isinstance(self._known, Example) and not self._attempts.problems:
            self._attempts.problems.append(
                f'no list on the page has the title "{self._known.title}". Copy one from the page, '
                "and give the address at which you see it"
            )
        raise self._attempts.refusal or NothingFound(
            next(iter(self._attempts.problems), None)
            or f"{_NOTHING}. If the page shows jobs, give one's title as an example. If a script "
            "draws them, try the address of one posting, or an `html` source with `browser = true`"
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
        if _is_json(reply) or scripted.is_plain_xml(reply):
            held = scripted.held_in(reply, self._known)
            return self._if_sure((yield from scripted.try_held(held))) if held else None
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
        rows = propose(page, url, self._known)
        held = scripted.held_in(reply, self._known)
        marked = [each.job for each in jobposting.postings(page, url)]
        if self._known and not self._known.count_among(marked):
            marked = []
        if rows and _is_one_postings_page(marked, rows) and not self._known:
            rows = None
        shown = rows.jobs if rows and rows.are_jobs else []
        if found := (yield from self._boards.on_page(reply, asked, shown)):
            return found
        if held and held.proposal.are_jobs and not shown:
            shown = held.proposal.jobs
        if len(marked) > max(len(shown), 1):
            shown = marked
        if page.xpath("//script[not(contains(@type, 'json'))]"):
            self._with_scripts.append(url)
        if hops and (onward := leads.onward_link(page, url, only_to_all=bool(shown))):
            found = yield from self._from(onward, hops - 1)
            if found and comparing.reads_the_page(found, shown):
                return found
        only_featured = hops and 0 < len(shown) <= _FEATURED and leads.links_to_all_jobs(page, url)
        for way in self._ways_in(reply, rows, held, marked, shown):
            found = yield from way
            if found and only_featured and "next" not in found.table:
                found = found._replace(doubt="the page links to more jobs, which could not be read")
            if found := self._if_sure(found):
                return found
        says_none = None if shown else no_openings_selector(page)
        if found := (yield from self._beside_the_page(reply, shown, bool(says_none))):
            return found
        if len(marked) == 1 and not shown:
            return self._if_sure((yield from self._one_posting(reply, marked[0])))
        if says_none and not self._known:
            yield from self._empty_today(url, says_none)
        return None

    def _if_sure(self, found: SearchResult | None) -> SearchResult | None:
        if found and found.doubt:
            self._unsure.append(found)
            return None
        return found

    def _ways_in(
        self,
        reply: Reply,
        rows: Proposal | None,
        held: scripted.Held | None,
        marked: Sequence[Job],
        shown: Sequence[Job],
    ) -> list[Asking[SearchResult | None]]:
        """The trials of the ways to read this very page, the best first. None is begun yet."""
        is_paged = bool(rows and rows.are_jobs and "next" in rows.keys)
        ways = []
        if len(marked) > 1 and comparing.covers(marked, shown) and not is_paged:
            is_cut = bool(rows and rows.are_jobs and rows.goes_on and len(marked) <= len(rows.jobs))
            trial = self._marked(reply.url, _FIRST_PAGE_ONLY if is_cut else None)
            ways.append(
                ((not is_cut, not is_cut, *comparing.richness(marked, has_text=True)), trial)
            )
        if held and comparing.covers(held.proposal.jobs, shown):
            jobs, has_text = held.proposal.jobs, "description" in held.table["fields"]
            merit = (not held.proposal.doubt, not is_paged or len(jobs) > len(shown))
            trial = self._held(held, rows)
            ways.append(((*merit, *comparing.richness(jobs, has_text=has_text)), trial))
        if rows:
            richness = comparing.richness(rows.jobs, has_text="description" in rows.keys["fields"])
            ways.append(((not rows.doubt, True, *richness), self._rows(reply, rows)))
        return [trial for _, trial in sorted(ways, key=lambda way: way[0], reverse=True)]

    def _marked(self, url: str, doubt: str | None) -> Asking[SearchResult | None]:
        found = yield from self._attempts.trial({"spider": "jsonld", "url": url})
        return found and found._replace(doubt=doubt)

    def _held(self, held: scripted.Held, rows: Proposal | None) -> Asking[SearchResult | None]:
        """The data in a page's script may be only the part of the list that the page shows."""
        found = yield from scripted.try_held(held)
        goes_on = rows and rows.are_jobs and ("next" in rows.keys or rows.goes_on)
        if not (found and rows and goes_on) or found.run["listed"] > len(rows.jobs):
            return found
        is_paged = not found.table.keys().isdisjoint(
            ("next", "page_param", "offset_param", "total", "window")
        )
        return found if is_paged else found._replace(doubt=_FIRST_PAGE_ONLY)

    def _beside_the_page(
        self, reply: Reply, shown: Sequence[Job], says_none: bool
    ) -> Asking[SearchResult | None]:
        """The site's sitemap or the page's feed, for a page that cannot be read whole itself."""
        found = None if says_none else (yield from self._sites_sitemap(reply.url))
        if found and comparing.reads_the_page(found, shown) and self._may_hold_the_known(found):
            return found
        for feed, is_named in leads.feeds_in(reply.html, reply.url):
            found = yield from self._attempts.trial({"spider": "feed", "url": feed})
            if not (found and self._may_hold_the_known(found)):
                continue
            is_the_list = (
                bool(shown) and comparing.share_listed(comparing.jobs_in(found), shown) > 0.5
            )
            if is_the_list or role_share(found.titles) >= (0.2 if is_named else 0.5):
                return found
            if is_named:
                self._unsure.append(found._replace(doubt="this feed's entries may not be jobs"))
        return None

    def _may_hold_the_known(self, found: SearchResult) -> bool:
        if not self._known or len(found.postings) < found.run["listed"]:
            return True
        return self._known.count_among(comparing.jobs_in(found)) > 0

    def _one_posting(self, reply: Reply, job: Job) -> Asking[SearchResult | None]:
        url, shown = reply.url, text_of(reply.html.root) or ""
        found = yield from self._attempts.trial({"spider": "jsonld", "url": url}, tell=True)
        note = "if this is one posting's page, add the page that lists them all instead"
        is_listed = is_a_careers_address(url) and names_a_job(job.title) and str(job.title) in shown
        doubt = (
            None
            if self._known or is_listed
            else "this looks like one job's own page, and not a list"
        )
        return found and found._replace(message=note, doubt=doubt)

    def _empty_today(self, url: str, notice: str) -> Asking[None]:
        """With no row to go by, the source looks for its rows anew on each run."""
        table = {"spider": "html", "url": url, "container": "body", "item": AUTO, "empty": notice}
        doubt = "the page says that it has no jobs today, so there is nothing to check"
        found = SearchResult(table, (yield table), "its rows are looked for on each run", doubt)
        if not found.failure:
            self._unsure = [found]  # Any doubtful rows beside such a notice are no jobs.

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
                if isinstance(posting, Reply) and posting.body != reply.body:
                    table |= _keys_for_details(rows, posting)
        note = "these selectors are a guess: compare the postings with the page"
        if rows.are_jobs and (found := (yield from self._by_page_number(table, rows))):
            return found._replace(message=note)
        found = yield from self._attempts.trial(table, tell=True)
        return found and found._replace(message=note, doubt=rows.doubt)

    def _by_page_number(self, table: SourceTable, rows: Proposal) -> Asking[SearchResult | None]:
        """A site whose pager is a button may still send a later page to one who asks by number."""
        first_page = {job.title for job in rows.jobs}
        for name in _PAGE_PARAMETERS if rows.button else ():
            first = with_parameter(table["url"], name, 1)
            paged = table | {"url": first, "next": rows.button, "page_param": name}
            found = yield from self._attempts.trial(paged | {"max_pages": 2})
            if not (found and found.run["listed"] > len(rows.jobs)):
                continue
            # A page that ignores the number repeats its jobs, with links such as `?page=2#cook`.
            is_repeated = len(found.titles) > len(rows.jobs) and first_page.issuperset(found.titles)
            if found.titles[0] in first_page and not is_repeated:
                return found._replace(table=paged)
        return None

    def _in_browser(self, url: str) -> Asking[SearchResult | None]:
        """The request behind the list if there is one, and else the rows that were drawn."""
        shown = yield from scripted.in_browser(url, self._known)
        for call in shown.traffic.calls:
            board = self._vendors.board_of(call.url)
            if board and (found := (yield from self._boards.board(board._asdict()))):
                return found
        if shown.held and (found := self._if_sure((yield from scripted.try_held(shown.held)))):
            return found
        if isinstance(shown.page, Unreadable):
            self._attempts.problems.append(
                f"{_NOTHING}, and the browser could not look: {shown.page.detail}"
            )
            return None
        rows = propose(shown.page.html, shown.page.url, self._known, in_browser=True)
        jobs = rows.jobs if rows and rows.are_jobs else []
        if found := (yield from self._boards.on_page(shown.page, url, jobs)):
            return found
        if rows:
            note = "it needs the browser, and these selectors are a guess: compare with the page"
            found = yield from self._attempts.trial(shown.as_source(url, rows), tell=True)
            return self._if_sure(found and found._replace(message=note, doubt=rows.doubt))
        for address, error in shown.traffic.failures.items():
            if error.code in KEPT_OUT and JOB.search(urlsplit(address).path):
                self._attempts.note_refusal(error.code, error.detail)
        return None


def _keys_for_details(rows: Proposal, own: Reply) -> SourceTable:
    """`own` is the first row's page. It is worth reading if it has markup, or more text."""
    if "html" not in own.headers.get("content-type", "html"):
        return {}
    if jobposting.postings(own.html, own.url):
        return {"detail": True}
    row = rows.jobs[0]
    found = unmarked.beside_row(own.html.root, own.url, replace(row, description=None))
    if not found or len(found.description or "") <= 2 * len(row.description or ""):
        return {}
    fields = {name: each for name, each in rows.keys["fields"].items() if name != "description"}
    return {"detail": True, "fields": fields}


def _is_one_postings_page(marked: Sequence[Job], rows: Proposal) -> bool:
    """Its rows are then the posting itself, or a box of similar jobs."""
    if len(marked) != 1 or not names_a_job(marked[0].title):
        return False
    return not comparing.covers(rows.jobs, marked) or not rows.jobs[0].url


def _xml_spider(reply: Reply) -> str | None:
    with suppress(Unreadable):
        return _XML_SPIDERS.get(etree.QName(reply.xml).localname)
    return None


def _is_json(reply: Reply) -> bool:
    with suppress(Unreadable):
        return isinstance(reply.json, dict | list)
    return False
