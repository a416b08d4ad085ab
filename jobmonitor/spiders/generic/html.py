"""Any listing page, read by the user's selectors."""

import re
from dataclasses import replace
from functools import partial

from parsel import Selector

from jobmonitor.config.generic import AUTO, HtmlSource
from jobmonitor.core.urls import canonical, parameters, with_parameter
from jobmonitor.extract import fields, selectors
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.queries import select
from jobmonitor.proposals.html_source import likeliest_rows
from jobmonitor.spiders import Fetch, Job, LinkSpider, Page, Reason, Reply, Row, Source, Unreadable
from jobmonitor.spiders.generic import _browser, _signs
from jobmonitor.spiders.generic._postings import (
    check_markup_is_whole,
    read_marked_up,
    read_selected,
)
from jobmonitor.spiders.pages import Walk
from jobmonitor.spiders.tab import VISIT

_PROBE = "jobmonitor-end"
_BODY_END = re.compile(r"</(?:body|html)", re.IGNORECASE)
_DISABLED = (
    "ancestor-or-self::*[position() < 3]"
    "[@disabled or @aria-disabled='true' or contains(concat(' ', @class, ' '), ' disabled ')]"
)


class HtmlSpider(LinkSpider):
    name = "html"
    proof = (
        "Every page has the container and is whole, the last has no `next` link, "
        "and the postings add up to `total` if that is set."
    )
    limits = "With no `total`, a well-formed page that leaves postings out may go unnoticed."

    def list_request(self, source: Source) -> Fetch:
        return Fetch(_html(source).url)

    def walk(self, source: Source) -> Walk:
        if _html(source).browser:
            return _browser.walk(_html(source), partial(self._read_list, source))
        return super().walk(source)

    def read_page(self, source: Source, reply: Reply) -> Page:
        if not _html(source).browser:
            return self._read_list(source, reply)
        if VISIT in reply.meta:  # A browser mends a cut page, so the body that came is checked.
            reply.html  # noqa: B018
            _check_container_ends(reply, _html(source).container)
        return _browser.page_in(reply)

    def _read_list(self, source: Source, reply: Reply) -> Page:
        source, page = _html(source), reply.html
        base = selectors.base_url(page, reply.url)
        containers = select(page, source.container)
        says_empty = source.empty and selectors.visible(select(page, source.empty))
        if not containers and not says_empty:
            raise Unreadable("container_missing", f'nothing matches container "{source.container}"')
        _check_container_ends(reply, source.container)
        if source.item == AUTO:
            return _found_anew(reply, source.empty if says_empty else None)
        chosen = source.fields.selectors()
        total = selectors.read_total(page, source.total) if source.total else None
        found = selectors.read_rows(containers, source.item, chosen, base, reply.at, total)
        following, doubts = _next_link(page, source.next, base)
        if source.page_param:
            following, doubts = _next_by_number(page, source, reply.fetch.url), []
        if source.total and total is None and reply.fetch.url == source.url and not says_empty:
            doubts.append(Reason("total_missing", f'no number was found in "{source.total}"'))
        rows = [Row(row.job, row.id, row.hidden, why_hidden=row.doubt) for row in found]
        is_pressed = source.browser or source.page_param
        pressed = select(page, source.next) if source.next and is_pressed else []
        signs = _signs.in_html(reply, rows, {node.root for node in pressed})
        return Page(
            rows,
            total=total,
            next=following,
            empty=f'the page shows "{source.empty}"' if says_empty else None,
            doubts=doubts,
            signs=replace(signs, links=(), labels=()) if source.total else signs,
        )

    def has_details(self, source: Source) -> bool:
        return _html(source).detail is not None

    def detail_request(self, source: Source, row: Row, job: Job) -> Fetch | None:
        own = row.job.url
        on_the_list = own and canonical(own.partition("#")[0]) == canonical(_html(source).url)
        if not own or on_the_list:
            return None
        if _html(source).browser:
            read = partial(self._read_posting, source, job=job)
            return _browser.posting_request(_html(source), own, read)
        return Fetch(own)

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        if VISIT in reply.meta:
            check_markup_is_whole(reply)
            reply = _browser.as_shown(reply) or reply
        return self._read_posting(source, reply, job)

    def _read_posting(self, source: Source, reply: Reply, job: Job) -> Job:
        detail = _html(source).detail
        if detail and (chosen := detail.selectors()):
            return read_selected(reply, chosen, job)
        return read_marked_up(reply, job)


def _html(source: Source) -> HtmlSource:
    assert isinstance(source, HtmlSource)
    return source


def _found_anew(reply: Reply, notice: str | None) -> Page:
    """Rows that were guessed prove nothing absent, so such a page is only a window."""
    found = likeliest_rows(reply.html, reply.url)
    if not found or (notice and not found.are_jobs):
        return Page([], empty=notice and f'the page shows "{notice}"')
    doubt = Reason("window", "its rows are guessed on each run, until `repair` sets selectors")
    return Page([Row(job) for job in found.jobs], doubts=[doubt])


def _check_container_ends(reply: Reply, container: str) -> None:
    """A page with no closing tags is whole only if its list was closed before the page stopped."""
    if _BODY_END.search(text := reply.text):
        return
    probed = f"{text}\"'><{_PROBE}></{_PROBE}>".encode()
    page = parse_html(probed, "text/html; charset=utf-8", reply.url)
    for box in select(page, container):
        if getattr(box.root, "tag", "body") not in ("html", "body") and box.xpath(f".//{_PROBE}"):
            raise Unreadable("body_cut", "the page stops in the middle of the list")


def _next_by_number(page: Selector, source: HtmlSource, url: str) -> str | None:
    buttons = selectors.visible(select(page, source.next or ""))
    if not source.page_param or all(each.xpath(_DISABLED) for each in buttons):
        return None
    number = int(dict(parameters(url))[source.page_param])
    return with_parameter(url, source.page_param, number + 1)


def _next_link(page: Selector, query: str | None, base: str) -> tuple[str | None, list[Reason]]:
    """The next page, or a doubt where a control promises one and gives no address for it."""
    doubts = []
    for node in selectors.visible(select(page, query)) if query else ():
        if isinstance(node.root, str):
            href: str | None = node.root
        elif node.xpath(_DISABLED):
            continue
        else:
            href = node.xpath("(descendant-or-self::*[@href])[1]/@href").get()
        if link := fields.link(href, base):
            return link, []
        if (href or "#").strip() != "#" or getattr(node.root, "tag", "") == "button":
            doubts = [Reason("end_not_seen", f'"{query}" needs a browser: try `browser = true`')]
    return None, doubts
