"""The schema.org JobPostings on one page, as JSON-LD or microdata."""

from dataclasses import replace

from parsel import Selector

from jobmonitor.config.generic import JsonLdSource
from jobmonitor.extract import jobposting, selectors
from jobmonitor.extract.queries import select
from jobmonitor.spiders import BoardSpider, End, Fetch, Page, Reason, Reply, Row, Source, Unreadable
from jobmonitor.spiders.generic import _signs
from jobmonitor.spiders.generic._postings import check_markup_is_whole
from jobmonitor.spiders.pages import Walk


class JsonLdSpider(BoardSpider):
    name = "jsonld"
    proof = (
        "The page is whole, every JobPosting block on it can be read, "
        "and the postings add up to an ItemList's `numberOfItems` if there is one."
    )
    limits = (
        "One page only: with a `rel=next` link it is a window. "
        "A posting that has no markup is not seen."
    )

    def walk(self, source: Source) -> Walk:
        page = yield Fetch(source.url or "")
        if page.next:
            return Reason("window", "the page links to a next one")
        return End("one page holds the whole board")

    def read_page(self, source: Source, reply: Reply) -> Page:
        assert isinstance(source, JsonLdSource)
        page = reply.html
        check_markup_is_whole(reply)
        rows = [_row(each) for each in jobposting.postings(page, reply.url)]
        broken = jobposting.broken_blocks(page)
        unread = f"{broken} of the page's JobPosting blocks cannot be read"
        if broken and not rows:
            raise Unreadable("bad_format", unread)
        return Page(
            rows,
            total=jobposting.declared_total(page),
            next=_has_next(page),
            empty=None if rows else _why_empty(source, reply),
            doubts=[Reason("row_unidentified", unread)] if broken else [],
            signs=_signs.in_html(reply, rows),
        )


def _row(found: jobposting.Found) -> Row:
    job = found.job if found.own_url else replace(found.job, url=None)
    return Row(job, found.identifier, stamp=job.extra.get("valid_through"))


def _has_next(page: Selector) -> bool:
    return bool(page.css("a[rel~=next][href], link[rel~=next][href]"))


def _why_empty(source: JsonLdSource, reply: Reply) -> str | None:
    """With no container to look for, any page at all would otherwise pass for an empty board."""
    if source.empty and selectors.visible(select(reply.html, source.empty)):
        return f'the page shows "{source.empty}"'
    error = Unreadable("empty_unconfirmed", "the page has no JobPosting markup")
    if source.allow_empty and not source.empty and reply.explain(error) is error:
        return None
    raise error
