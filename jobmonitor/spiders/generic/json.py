"""Any JSON API, or the data in a page's script, read by the user's JMESPath expressions."""

from dataclasses import replace
from typing import Any

from jobmonitor.config.generic import JsonSource
from jobmonitor.core.completeness.signs import Signs
from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import parameters, with_parameter
from jobmonitor.extract import fields, paths, selectors
from jobmonitor.extract.documents import parse_fragment
from jobmonitor.extract.scripts import script_value
from jobmonitor.spiders import (
    End,
    Fetch,
    Job,
    OffsetSpider,
    Page,
    Reason,
    Reply,
    Row,
    Source,
    Unreadable,
    Walk,
)
from jobmonitor.spiders.generic import _signs


class JsonSpider(OffsetSpider):
    name = "json"
    proof = (
        "Every reply is whole and has the container, paging ends with no `next` or an empty page, "
        "and the postings add up to `total` if that is set."
    )
    limits = "With no `total`, a reply that leaves postings out may go unnoticed: see `window`."

    def walk(self, source: Source) -> Walk:
        source = _json(source)
        counts = source.page_param or source.offset_param
        end = yield from (super().walk(source) if counts and not source.next else self._led(source))
        is_window = source.window and isinstance(end, End)
        return Reason("window", "the source says so") if is_window else end

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        source = _json(source)
        accept = "text/html" if source.script else f"application/{'xml' if source.xml else 'json'}"
        first = Fetch(source.url, source.body, {"Accept": accept, **source.headers})
        if not (name := source.page_param or source.offset_param):
            return first
        start = source.first_value(name) or 0
        value = int(start) + (number if source.page_param else offset)
        return _with(first, name, type(start)(value))

    def _led(self, source: JsonSource) -> Walk:
        """The walk in which each page says whether another follows."""
        first = self.page_request(source, 0, 0)
        page = yield first
        offset, number, found, total = len(page.rows), 1, page.fresh, page.total
        while page.next is not None:
            if total is not None and found == total:
                return End("the declared total was reached")
            if source.page_param or source.offset_param:
                fetch = self.page_request(source, offset, number)
            elif source.cursor_param:
                fetch = _with(first, source.cursor_param, page.next)
            else:
                fetch = replace(first, url=page.next)
            page = yield replace(fetch, may_be_empty=bool(source.empty))
            offset, number, found = offset + len(page.rows), number + 1, found + page.fresh
            if not page.rows and (page.next is not None or not page.empty):
                raise Unreadable("page_empty", f"page {number}")
            if page.rows and not page.fresh:
                return Reason("page_repeated", f"page {number} held nothing new")
        return End("the last page leads to no other" if source.next else "one reply holds it all")

    def read_page(self, source: Source, reply: Reply) -> Page:
        source = _json(source)
        data = data_in(source, reply)
        found = paths.find(data, source.container)
        says_empty = source.empty and paths.find(data, source.empty)
        if not isinstance(found, str if source.item else list) and not (
            says_empty and found is None
        ):
            kind = "HTML" if source.item else "a list"
            raise Unreadable("container_missing", f'container "{source.container}" is not {kind}')
        rows, doubts = _rows(source, found or [], reply)
        total = paths.find(data, source.total) if source.total else None
        is_first = replace(reply.fetch, again=False, may_be_empty=False) == self.page_request(
            source, 0, 0
        )
        if source.total and is_first and total is None and not says_empty:
            doubts.append(Reason("total_missing", f'nothing was found at "{source.total}"'))
        return Page(
            rows,
            # Some boards count only once, and put 0 on later pages.
            total=None if total == 0 and not is_first else total,
            next=_next(source, data, reply.url),
            empty=f'"{source.empty}" holds' if says_empty else None,
            doubts=doubts,
            signs=_signs_in(source, reply, data, bool(says_empty)),
        )


def data_in(source: JsonSource, reply: Reply) -> Any:
    if source.xml:
        return paths.xml_as_data(reply.xml)
    return script_value(reply.html, source.script) if source.script else reply.json


def _json(source: Source) -> JsonSource:
    assert isinstance(source, JsonSource)
    return source


def _rows(source: JsonSource, found: Any, reply: Reply) -> tuple[list[Row], list[Reason]]:
    """A row that lost its id is not taken in by its link: it would pass for a new posting."""
    chosen = source.fields.selectors()
    if source.item:
        part = parse_fragment(found or "", reply.url)
        read = selectors.read_rows([part], source.item, chosen, reply.url, reply.at)
        return [Row(row.job, row.id, row.hidden, why_hidden=row.doubt) for row in read], []
    rows = [Row(*paths.read_job(each, chosen, reply.url, reply.at)) for each in found]
    if "id" not in chosen:
        return rows, []
    lost = sum(bool(row.job.title) for row in rows if not row.id)
    doubt = Reason("row_unidentified", f'{lost} have nothing at "{chosen["id"]}"')
    return [row if row.id else Row(Job()) for row in rows], [doubt] if lost else []


def _next(source: JsonSource, data: Any, url: str) -> Any:
    value = paths.find(data, source.next) if source.next else None
    if source.page_param or source.offset_param:
        return value or None
    if value is False or value in (None, "", [], {}):
        return None
    if source.cursor_param:
        return value
    if not (link := fields.link(value, url)):
        quoted = shortened(str(value), 60)
        raise Unreadable("bad_format", f'"{source.next}" is not a link: {quoted}')
    return link


def _signs_in(source: JsonSource, reply: Reply, data: Any, says_empty: bool) -> Signs:
    signs = _signs.in_json(reply, data, source.container)
    if source.row_filter:  # The board's counts include the rows that are filtered out.
        signs = replace(signs, totals={})
    return replace(signs, error=None) if says_empty else signs


def _with(fetch: Fetch, name: str, value: Any) -> Fetch:
    """`fetch` with a paging parameter set: in the body of a POST, unless the query has it."""
    if fetch.json is not None and name not in dict(parameters(fetch.url)):
        return replace(fetch, json=_put(fetch.json, name.split("."), value))
    return replace(fetch, url=with_parameter(fetch.url, name, value))


def _put(table: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    table = table if isinstance(table, dict) else {}
    return table | {keys[0]: _put(table.get(keys[0]), keys[1:], value)}
