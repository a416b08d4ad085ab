"""A Softgarden site's feed, `/jobs.feed.json`, or on a classic site the cards of its front page.

A posting is known by its number: `identifier.value` in the feed, `job_id_NUMBER` on a card.
The widget has the same cards. Most sites' robots.txt refuses it, so it is the last resort.
"""

import re
from typing import Any
from urllib.parse import urlsplit

from parsel import Selector

from jobmonitor.extract import fields
from jobmonitor.extract.jobposting import job_from_jsonld
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Source,
    Unreadable,
    Walk,
    at,
    each,
    is_not_there,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._markup import labelled, marked_up, text_in, whole_page
from jobmonitor.spiders.boards._parts import segment
from jobmonitor.spiders.paging import is_not_offered
from jobmonitor.spiders.sitemaps import LookedUp

_ALL_IDS = re.compile(r"complete_job_id_list\s*=\s*(?:\w+\s*=\s*)?\[([^\[\]]*)\]")


class SoftgardenSpider(BoardSpider):
    name = "softgarden"
    proof = (
        "The feed's postings add up to its declared number. On a classic site, the cards have "
        "the very ids that the front page's script lists."
    )
    limits = (
        "What an unknown site's feed answers is not known, so an empty one needs `allow_empty`."
    )
    version = 2
    zero_confirms_empty = False

    requests_per_run = "1; on a classic site 2, and details"
    example = "NAME.career.softgarden.de"
    board_forms = "`NAME`, `NAME.softgarden.io`, or the employer's own host"
    domains = ("career.softgarden.de", "softgarden.io")
    addresses = (r"^(?:www\.)?({tenant}\.(?:career\.softgarden\.de|softgarden\.io))/",)
    host_is_board = True
    board_shape = "{host}"
    board_suffix = ".career.softgarden.de"
    page_signs = ("complete_job_id_list", "/jobs.feed.json")

    def walk(self, source: Source) -> Walk:
        site = f"https://{source.board}"
        try:
            yield Fetch(f"{site}/jobs.feed.json")
        except Unreadable as error:
            may_be_classic = error.code == "not_found" or (
                site.endswith(".softgarden.io") and is_not_there(error)
            )
            if _is_new(site) or not may_be_classic:
                raise
            return (yield from _classic(site))
        return End("the feed holds the whole board")

    def read_page(self, source: Source, reply: Reply) -> Page:
        if reply.fetch.url.endswith(".json"):
            rows = each(rows_at(reply.json, "dataFeedElement"), "item")
            return Page.counted(rows, at(reply.json, "numberOfItems"))
        return _cards(reply)

    def row_id(self, row: Any) -> object:
        return at(row, "identifier", "value")

    def read_row(self, source: Source, row: Any) -> Job:
        if "widget" not in row:
            return job_from_jsonld(row, f"https://{source.board}/")
        values = row["widget"]
        return Job(
            title=row["title"] or None,
            url=row["url"] or f"https://{source.board}/job/{segment(self.row_id(row))}",
            locations=fields.locations(labelled(values, "location|city")),
            department=labelled(values, "category"),
        )

    def has_details(self, source: Source) -> bool:
        return not _is_new(source.board or "")

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch | None:
        if "widget" not in row:
            return None
        return Fetch(f"https://{source.board}/job/{segment(self.row_id(row))}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        if not (markup := marked_up(reply)):
            raise Unreadable("container_missing", "the page has no description")
        return markup


def _is_new(site: str) -> bool:
    """On any other host, only the feed's absence shows a classic site."""
    return site.endswith(".career.softgarden.de")


def _classic(site: str) -> Walk:
    front, language, failure = Page([]), "en", None
    try:
        front, language = yield from look_up(Fetch(f"{site}/"), lambda r: (_cards(r), _language(r)))
    except Unreadable as error:
        if error.code != "not_found":
            raise
        failure = error
    page = front
    if front.next == _ids_of(front):
        yield LookedUp(f"{site}/", step=1, page=front)
    else:
        try:
            page = yield Fetch(f"{site}/{language}/widgets/jobs")
        except Unreadable as error:
            if not (is_not_offered(error) and front.rows):
                raise (failure if failure and is_not_offered(error) else error) from None
            yield LookedUp(f"{site}/", step=1, page=front)
    ids = page.next if front.next is None else front.next
    if ids is None:
        return Reason("total_missing", "the site has no list of ids to compare with")
    if differing := ids ^ _ids_of(page):
        return Reason("total_mismatch", f"its two lists differ by {len(differing)}")
    return End("the site's two lists agree")


def _cards(reply: Reply) -> Page:
    """Its `next` is the ids that the page's script lists, if it has one."""
    rows = [_row(match, reply.url) for match in whole_page(reply).css(".matchElement")]
    ids = _ids(reply)
    return Page(rows, next=ids, empty="the site's list of ids is empty" if ids == set() else None)


def _ids_of(page: Page) -> set[str]:
    return {row["identifier"]["value"] for row in page.rows}


def _language(reply: Reply) -> str:
    """The front page leads to the site's own language."""
    stated = whole_page(reply).xpath("/html/@lang").re_first("^[a-z]{2}") or "en"
    in_path = re.match("/([a-z]{2})/", urlsplit(reply.url).path)
    return in_path[1] if in_path else stated


def _ids(reply: Reply) -> set[str] | None:
    lists = _ALL_IDS.findall(reply.text)
    return set(re.findall(r"\d+", " ".join(lists))) if lists else None


def _row(match: Selector, base: str) -> dict[str, Any]:
    """Each tenant chooses its columns, which only their classes name."""
    title = match.css(".matchValue.title")
    return {
        "identifier": {"value": match.xpath("@id").re_first(r"^job_id_(\w+)")},
        "title": text_in(title.css("a")[:1] or title),
        "url": fields.link(title.xpath("descendant-or-self::a/@href").get(), base),
        "widget": [(cell.attrib["class"], text_in(cell)) for cell in match.css(".matchValue")],
    }
