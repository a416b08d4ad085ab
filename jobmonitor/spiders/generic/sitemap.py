"""A sitemap or an index of them, then the schema.org JobPosting on each listed page."""

import re
from collections import deque
from dataclasses import replace
from urllib.parse import urlsplit

from lxml import etree

from jobmonitor.config.generic import SitemapSource
from jobmonitor.core.urls import canonical
from jobmonitor.extract import jobposting, unmarked
from jobmonitor.spiders import BoardSpider, End, Fetch, Job, Page, Reply, Row, Source, Unreadable
from jobmonitor.spiders.generic import _signs
from jobmonitor.spiders.generic._postings import about_page, read_marked_up
from jobmonitor.spiders.pages import Walk
from jobmonitor.spiders.reply import Unmarked
from jobmonitor.spiders.sitemaps import read_sitemap

_JOBS = r"jobs?|positions?|openings?|vacanc(?:y|ies)|vacatures?|stellen\w*|offres?|empleos?"
_SURELY_A_JOB = re.compile(rf"/(?:(?:{_JOBS})/[^/]|careers?/.*\d)", re.IGNORECASE)
_A_LIST = re.compile(rf"(?:/(?:{_JOBS}|careers?|search))?/?|.*/(?:{_JOBS}|careers?)/?", re.I)
_A_SELECTION = re.compile(
    r"/(?:categor\w+|tags?|page|locations?|departments?|teams?|search)/", re.I
)
_A_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|zip|jpe?g|png|gif|svg|webp|mp[34])$", re.IGNORECASE)


class SitemapSpider(BoardSpider):
    name = "sitemap"
    proof = (
        "The sitemap and every sitemap that it names is a whole document, "
        "and at least one listed page gives a posting."
    )
    limits = (
        "A posting is open for as long as the sitemap lists it. "
        "A page with no JobPosting markup gives only its heading and text."
    )
    rows_have_titles = False

    def walk(self, source: Source) -> Walk:
        waiting = deque([source.url or ""])
        met = set(waiting)
        number = 0
        while waiting:
            # Each is a walk of its own: one may well be empty, or repeat another's pages.
            page = yield Fetch(waiting.popleft(), part=f"sitemap {number}" if number else "")
            named = [url for url in dict.fromkeys(page.next or ()) if url not in met]
            met.update(named)
            waiting += named
            number += 1
        return End("every sitemap was read to its end")

    def read_page(self, source: Source, reply: Reply) -> Page:
        assert isinstance(source, SitemapSource)
        is_index, entries, links = read_sitemap(reply)
        if is_index:
            return Page([], next=links)
        rows = (_row(source, entry, link) for entry, link in zip(entries, links, strict=True))
        return Page([row for row in rows if row], signs=_signs.in_headers(reply))

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        parts = urlsplit(reply.url)
        if _A_LIST.fullmatch(parts.path) and not parts.query:
            # A list that is down to one posting is still not that posting's page.
            links = {canonical(e.job.url or "") for e in jobposting.postings(reply.html, reply.url)}
            if links and canonical(reply.url) not in links:
                raise Unreadable("no_posting", "the page is about other postings")
        try:
            return read_marked_up(reply, job)
        except Unreadable as error:
            is_bare = not jobposting.postings(reply.html, reply.url) and error.code != "body_cut"
            found = _read_unmarked(reply) if is_bare else None
            if found is None:
                raise
            is_plain = unmarked.reads_like_a_posting(found)
            raise Unmarked(error.detail, found, is_plainly_a_job=is_plain) from None


def _read_unmarked(reply: Reply) -> Job | None:
    parts = urlsplit(reply.url)
    is_list = _A_LIST.fullmatch(parts.path) and not parts.query
    if is_list or _A_SELECTION.search(parts.path) or reply.led_away:
        return None
    found = unmarked.unmarked_job(reply.html.root, reply.url)
    return found and replace(found, extra={**about_page(reply), unmarked.FLAG: True})


def _row(source: SitemapSource, entry: etree._Element, link: str | None) -> Row | None:
    if link is None:
        return Row(Job())
    path = urlsplit(link).path
    if not re.search(source.pattern, link) if source.pattern else _A_FILE.search(path):
        return None
    guess = not (source.pattern or _SURELY_A_JOB.search(path))
    return Row(Job(url=link), stamp=entry.findtext("{*}lastmod"), guess=guess)
