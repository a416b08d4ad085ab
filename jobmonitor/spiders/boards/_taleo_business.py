"""Taleo Business Edition's search pages. A posting is known by the `rid` in its link."""

import re
from dataclasses import replace
from typing import Any

from parsel import Selector

from jobmonitor.extract import fields
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.text import join_html
from jobmonitor.spiders import (
    End,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Source,
    Unreadable,
    Walk,
)
from jobmonitor.spiders.boards._cards import Card, cards
from jobmonitor.spiders.boards._markup import labelled, text_in, whole_page

_PAGE_SIZE = 10
_LABELS = "column_labels"
_PLACE = r"location|city|lieu|standort|ubicaci"
_DEPARTMENT = r"department|category|function"
_KIND = r"(?:employment|job|position) (?:type|status)|duration|schedule"


def walk(source: Source) -> Walk:
    labels: dict[str, list[str]] = {_LABELS: []}  # The first page fills them in.
    first = page = yield Fetch(_address(source, "searchResults"), meta=labels)
    offset = len(page.rows)
    if offset >= _PAGE_SIZE and first.total is None and not first.next:
        return Reason("total_missing", "a full page has no total and no link to a next one")
    while page.fresh and (page.next if first.total is None else offset < first.total):
        following = page.next or f"{_address(source, 'searchResults')}&rowFrom={offset}"
        # With no total, a full last page may still have a link.
        page = yield Fetch(following, may_be_empty=first.total is None, step=1, meta=labels)
        if page.rows and not page.fresh:
            return Reason("page_repeated", f"the rows from {offset} held nothing new")
        offset += len(page.rows)
    return End("the last page was reached")


def read_page(source: Source, reply: Reply) -> Page:
    page = _later_page(reply) if reply.fetch.step else whole_page(reply)
    links = page.css("a.viewJobLink")
    total = re.sub(r"[^0-9]", "", text_in(page.css(".oracletaleocwsv2-panel-number")[:1]))[:9]
    is_past_end = reply.fetch.step and page.css("[class*=oracletaleocwsv2]")
    if not links and ("viewRequisition" in reply.text or not (total or is_past_end)):
        raise Unreadable("container_missing", "the page has no list of jobs")
    labels = reply.fetch.meta[_LABELS]
    labels[:] = labels or _labels(page)
    found = cards(
        (link.xpath("@href").re_first(r"[?&]rid=(\d+)") or "?", link.root) for link in links
    )
    rows = [_row(card, labels) for card in found]
    following = page.css("a.jscroll-next, .jscroll-next a").xpath("@href").get()
    return Page(rows, int(total) if total else None, next=fields.link(following, reply.url))


def read_row(source: Source, row: Any) -> Job:
    url = f"{_address(source, 'viewRequisition')}&rid={row['jobId']}"
    stated = _stated(row["values"])
    if not any(label for label, _ in row["values"]):
        stated = Job(
            locations=fields.locations(_likeliest_place([text for _, text in row["values"]]))
        )
    return replace(stated, title=row["title"], url=url)


def read_detail(reply: Reply, row: Job) -> Job:
    """A page with no markup has its text in a named element, or in the column beside its facts."""
    page = reply.html
    facts = page.css(".oracletaleocwsv2-job-description")
    values = [
        (text_in(value.xpath("preceding-sibling::*[1]")), text_in(value))
        for value in facts.css("strong")
    ]
    beside = facts[:1].xpath(
        "ancestor-or-self::div[following-sibling::div][1]/following-sibling::div"
    )
    text = page.css("[name=cwsJobDescription]") or beside.xpath("self::*[contains(@class, 'col-')]")
    return replace(row.over(_stated(values)), description=join_html(*text.getall()))


def _labels(page: Selector) -> list[str]:
    """Each tenant chooses its cards' columns. The menu that sorts them names them, title first."""
    options = page.xpath(
        "//option[contains(@value, 'sortColumn=')] | //a[contains(@href, 'sortColumn=')]"
    )
    named = {each.re_first(r"sortColumn=(\d+)"): text_in(each) for each in reversed(options)}
    return [named.get(str(number), "") for number in range(1, len(named) + 1)]


def _row(card: Card, labels: list[str]) -> dict[str, Any]:
    headings = (each for link in card.links for each in link.iterancestors("h2", "h3", "h4", "h5"))
    heading = next(headings, card.links[0])
    columns = [text_of(each) or "" for each in heading.itersiblings("div", "span", "p")]
    values = list(zip([*labels, *[""] * len(columns)], columns, strict=False))
    return {"jobId": card.id if card.id.isdigit() else None, "title": card.title, "values": values}


def _stated(values: list[tuple[str, str]]) -> Job:
    return Job(
        locations=fields.locations(labelled(values, _PLACE)),
        department=labelled(values, _DEPARTMENT),
        employment_type=fields.employment_type(labelled(values, _KIND)),
    )


def _likeliest_place(columns: list[str]) -> str | None:
    """A department may be named like a town, so a place with its region comes first."""
    from jobmonitor.facts.places import read_place_text  # It loads the gazetteer.

    places = [text for text in columns if (at := read_place_text(text)).countries or at.remote]
    return max(places, key=lambda text: bool(re.search(", | - ", text)), default=None)


def _later_page(reply: Reply) -> Selector:
    """It is added to the first as the visitor scrolls, so it may be bare rows."""
    text = reply.text.lower()
    if "<html" in text:
        return whole_page(reply)
    if text.count("<div") != text.count("</div"):
        raise Unreadable("body_cut", "the rows end inside an element")
    return parse_html(reply.body, reply.headers.get("content-type"), reply.url)


def _address(source: Source, page: str) -> str:
    host, instance, site, organisation = (source.board or "").split("/")
    return f"https://{host}/{instance}/ats/careers/v2/{page}?org={organisation}&cws={site}"
