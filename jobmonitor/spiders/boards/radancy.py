"""A Radancy (TalentBrew) site: the call behind its search, its search pages, or else its sitemap.

Most sites' robots.txt refuses the call, and some the pages too. A posting is known by the
`data-job-id` of its link, which also ends the link's path.
"""

import re
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from parsel import Selector

from jobmonitor.core.completeness.walks import as_total
from jobmonitor.extract import fields
from jobmonitor.extract.documents import parse_html
from jobmonitor.spiders import (
    BoardSpider,
    Fetch,
    Job,
    Link,
    Page,
    Reply,
    Sitemap,
    Source,
    Unreadable,
    Walk,
    at,
    by_offset,
    by_routes,
    by_sitemap,
)
from jobmonitor.spiders.boards._cards import cards
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import described, whole_page
from jobmonitor.spiders.paging import up_to

_CAP = 10_000
_CALL = "/results?RecordsPerPage=100&SearchResultsModuleName=Search%20Results&CurrentPage="
_PAGES = "?p="
_JOB_PATH = re.compile(
    r"/(?P<word>(?!category/|location/|employment/)[^/]+)/[^/]+/(?!\d+/)[^/]+/\d+/(?P<id>\d+)/?$"
)


class RadancySpider(BoardSpider):
    name = "radancy"
    proof = (
        "The postings add up to a total that every page declares alike. Where robots.txt refuses "
        "the search, the sitemap is whole and has not just 500 or 10,000 entries."
    )
    limits = (
        "A site with over 10,000 postings is partial. Where robots.txt refuses the search call, "
        "as most do, pages hold about 15 postings; those and the sitemap were tested on mocks "
        "alone."
    )

    tested_on = "recordings"
    requests_per_run = "1 for each 100, or for each page, and details"
    example = "jobs.EMPLOYER.com/search-jobs"
    public_board = "https://www.att.jobs/search-jobs"
    board_forms = "The employer's own host, or `HOST/LANGUAGE`"
    addresses = (r"^({host})/([a-z]{2}(?:-[a-z]{2})?)/(?:$|search-jobs/|(?:[^/]+/){3}\d+/\d+/)",)
    host_is_board = True
    paths_on_any_host = True
    board_shape = "{host}(?:/[a-z]{2}(?:-[a-z]{2})?)?"
    name_part = 0
    asset_signs = ("tbcdn.talentbrew.com", "cdn.radancy.eu")
    page_signs = ("data-search-results-module-name",)
    url_signs = (r"/search-jobs\b", r"^(?:/[a-z-]{2,5})?(?:/[^/?#]+){3}/\d+/(\d{7,})")

    def walk(self, source: Source) -> Walk:
        calls, pages = (by_offset(partial(_search, source, route)) for route in (_CALL, _PAGES))
        # A site with several languages may have a sitemap for each.
        places = dict.fromkeys([source.board or "", (source.board or "").partition("/")[0]])
        sitemaps = (by_sitemap(_sitemap(place), self.row_id) for place in places)
        return by_routes(up_to(_CAP, calls), up_to(_CAP, pages), *sitemaps)

    def read_page(self, source: Source, reply: Reply) -> Page:
        page = _results_in(reply) if _CALL in reply.fetch.url else whole_page(reply)
        if not (results := page.css("#search-results")):
            raise Unreadable("container_missing", "the reply has no search results")
        links = (results.css("#search-results-list") or results).css("a[data-job-id]")
        rows = [
            {
                "id": card.id,
                "url": fields.link(card.links[0].get("href"), reply.url),
                "title": card.title,
                "places": card.values("location(?!-?type)|address"),
                "category": card.value("categor"),
                "type": card.value(r"job-type\b"),
            }
            for card in cards((link.attrib["data-job-id"], link.root) for link in links)
        ]
        # `data-total-results` also counts articles, so it can only be too high.
        totals = results[0].attrib
        total = totals.get("data-total-job-results", totals.get("data-total-results"))
        return Page.counted(rows, as_total(total), sitemap=_sitemap(source.board or ""))

    def read_row(self, source: Source, row: Any) -> Job:
        if isinstance(row, Link):
            return Job(url=row["url"])
        places = fields.locations([place.split(";") for place in row["places"]])
        return Job(
            title=row["title"],
            url=row["url"],
            locations=places,
            department=row["category"],
            employment_type=fields.employment_type(row["type"]),
            workplace=fields.workplace_of(places),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup = described(reply, ".ats-description")
        is_code = re.search(r"\d|^[^a-z]*$", markup.employment_type or "")
        kind = job.employment_type or (None if is_code else markup.employment_type)
        number = reply.html.css("meta[name=job-ats-req-id]::attr(content)").get()
        return replace(markup, employment_type=kind, extra=markup.extra | extra(requisition=number))


def _search(source: Source, route: str, offset: int, number: int) -> Fetch:
    return Fetch(f"https://{source.board}/search-jobs{route}{number + 1}")


def _sitemap(site: str) -> Sitemap:
    return Sitemap(f"https://{site}/sitemap.xml", _linked)


def _linked(link: str) -> Link | None:
    """The word `job` may be translated. Pages that list a category end in a small number."""
    found = _JOB_PATH.search(urlsplit(link).path)
    is_job = found and (found["word"] == "job" or len(found["id"]) > 3)
    return Link(id=found["id"], url=link) if found and is_job else None


def _results_in(reply: Reply) -> Selector:
    markup = at(reply.json, "results")
    if not isinstance(markup, str) or not markup.strip():
        raise Unreadable("container_missing", 'the reply has no "results"')
    return parse_html(markup.encode(errors="ignore"), "text/html; charset=utf-8", reply.url)
