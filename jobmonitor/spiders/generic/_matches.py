"""How often each of a source's selectors matches in a reply, for `jobmonitor check`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from jobmonitor.config.generic import HtmlSource, JsonSource
from jobmonitor.extract import paths
from jobmonitor.extract.documents import parse_fragment
from jobmonitor.extract.queries import matches, whole_elements
from jobmonitor.extract.selectors import find_rows
from jobmonitor.spiders import Reply, Source
from jobmonitor.spiders.generic._browser import as_shown
from jobmonitor.spiders.generic.json import data_in


class Match(NamedTuple):
    """`key` is as the config has it. It was looked for `tried` times, once in each `place`."""

    key: str
    query: str
    place: str
    tried: int
    found: int


def in_listing(source: Source, reply: Reply) -> Iterator[Match]:
    """Raises Unreadable for a reply that is no document."""
    if isinstance(source, JsonSource):
        yield from _in_json(source, data_in(source, reply))
    elif isinstance(source, HtmlSource) and (shown := as_shown(reply)):
        yield from _in_html(source, shown.html.root)


def in_detail(source: Source, reply: Reply) -> Iterator[Match]:
    if isinstance(source, HtmlSource) and source.detail and (shown := as_shown(reply)):
        for name, query in source.detail.selectors().items():
            yield Match(f"detail.{name}", query, "posting page", 1, _has(shown.html.root, query))


def _in_html(source: HtmlSource, page: Any) -> Iterator[Match]:
    boxes = matches(page, source.container)
    rows = [row for _, found in find_rows(boxes, source.item, lambda _: False) for row in found]
    yield Match("container", source.container, "page", 1, bool(boxes))
    yield Match("item", source.item, "page", bool(boxes), bool(rows))
    for name, query in source.fields.selectors().items():
        yield Match(f"fields.{name}", query, "row", len(rows), sum(_has(r, query) for r in rows))
    for key in ("total", "next", "empty"):
        if query := getattr(source, key):
            yield Match(key, query, "page", 1, bool(matches(page, query)))


def _in_json(source: JsonSource, data: Any) -> Iterator[Match]:
    rows = paths.find(data, source.container)
    is_there = isinstance(rows, str if source.item else list)
    yield Match("container", source.container, "page", 1, is_there)
    if source.item and is_there:
        rows = matches(parse_fragment(rows, source.url).root, source.item)
        yield Match("item", source.item, "page", 1, bool(rows))
    rows = rows if is_there else []
    for name, path in source.fields.selectors().items():
        found = sum(
            _has(row, path) if source.item else paths.find(row, path) not in (None, [])
            for row in rows
        )
        yield Match(f"fields.{name}", path, "row", len(rows), found)
    for key in ("total", "next", "empty"):
        if path := getattr(source, key):
            value = paths.find(data, path)
            yield Match(key, path, "page", 1, value is not None if key == "total" else bool(value))


def _has(element: Any, query: str) -> bool:
    return bool(matches(element, whole_elements(query), inside=True))
