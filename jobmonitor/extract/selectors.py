"""Jobs read from a page by a user's selectors."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.content import Job
from jobmonitor.extract.elements import is_hidden, is_overlay, lineage, markup_of, text_of
from jobmonitor.extract.fields import first_text, job_from, link
from jobmonitor.extract.queries import check_selector, matches, select
from jobmonitor.extract.rows import find_rows
from jobmonitor.extract.text import GAPS, clean
from jobmonitor.extract.totals import total_in

__all__ = [
    "HtmlRow",
    "base_url",
    "check_selector",
    "read_fields",
    "read_rows",
    "read_total",
    "select",
    "visible",
]

_ADVERT_CLASSES = frozenset(
    {"ad", "ads", "advert", "adverts", "advertisement", "adsbygoogle", "sponsored"}
    | {"ad-banner", "ad-slot", "ad-unit", "is-ad"}
)
_FOLDED_ROWS = 3
# Pages hide these on purpose: an overlay link, a description that unfolds, a machine's date.
_READ_WHEN_HIDDEN = ("id", "url", "description", "posted_at")


@dataclass(frozen=True, slots=True)
class HtmlRow:
    """`hidden`: the page does not show the row, so it may be a leftover and no posting."""

    job: Job
    id: str | None
    hidden: bool


def base_url(page: Selector, url: str) -> str:
    """What the page's links are relative to."""
    hrefs = (base.get("href") for base in page.root.iter("base"))
    return link(next(filter(None, hrefs), None), url) or url


def visible(nodes: Iterable[Selector]) -> list[Selector]:
    """The nodes that neither they nor an ancestor hide. Text and attribute matches are kept."""
    return [
        node
        for node in nodes
        if not (isinstance(node.root, HtmlElement) and any(map(is_hidden, lineage(node.root))))
    ]


def read_total(page: Selector, query: str) -> int | None:
    """The number of postings the page declares, if every match that names one agrees."""
    found = matches(page.root, query)
    shown = [match for match in found if not _is_hidden_within(match, None)]
    totals = {total_in(text) for text in _texts(shown or found)} - {None}
    return totals.pop() if len(totals) == 1 else None


def read_fields(node: Selector, fields: Mapping[str, str], base: str) -> Job:
    return job_from(_values(node.root, fields), base)


def read_rows(
    containers: Sequence[Selector], item: str, fields: Mapping[str, str], base: str
) -> list[HtmlRow]:
    """The containers' rows, less templates, modals and adverts. A row may have no field at all."""
    # On a site that calls its postings ads, the user's own selector says so.
    advert_classes = _ADVERT_CLASSES - set(re.findall(r"[\w-]+", item.lower()))
    rows: list[HtmlRow] = []
    for container, elements in find_rows([each.root for each in containers], item):
        if any(map(is_overlay, lineage(container))):
            continue
        all_hidden = any(map(is_hidden, lineage(container)))
        for element in elements:
            path = list(lineage(element, container))
            hidden = any(map(is_hidden, path))
            if hidden and any(map(is_overlay, path)):
                continue
            values = _values(element, fields)
            job = job_from(values, base)
            classes = " ".join(each.get("class", "") for each in path).lower().split()
            if advert_classes.isdisjoint(classes) and not _is_sponsored(element, job, base):
                rows.append(HtmlRow(job, first_text(values.get("id")), hidden and not all_hidden))
    return _unfolded(rows)


def _unfolded(rows: list[HtmlRow]) -> list[HtmlRow]:
    """Many hidden rows with links of their own are a list folded by "show more" or by tabs."""
    links = {row.job.url for row in rows if row.hidden and _is_real(row.job.url)}
    if len(links) < _FOLDED_ROWS:
        return rows
    return [HtmlRow(row.job, row.id, False) if row.job.url in links else row for row in rows]


def _is_real(url: str | None) -> bool:
    return url is not None and not re.search(r"[{}]|%7B|<%", url)


def _is_sponsored(row: HtmlElement, job: Job, base: str) -> bool:
    return any(
        "sponsored" in anchor.get("rel", "").lower().split()
        and job.url in (None, link(anchor.get("href"), base))
        for anchor in row.iter("a")
    )


def _values(top: HtmlElement, fields: Mapping[str, str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, query in fields.items():
        every = matches(top, query, inside=top.getparent() is not None)
        found = [match for match in every if not _is_hidden_within(match, top)]
        if not found and name in _READ_WHEN_HIDDEN:
            found = every
        if name == "url":
            values[name] = [_href(match) for match in found]
        elif name == "description":
            values[name] = [_markup(match) for match in _outermost(found)]
        elif name == "posted_at":
            values[name] = _texts([_machine_date(match) for match in found])
        else:
            values[name] = _texts(found, join=name != "location")
    return values


def _owner(match: Any) -> HtmlElement | None:
    """The element that a match is, or that holds it."""
    if isinstance(match, HtmlElement):
        return match
    parent = match.getparent() if hasattr(match, "getparent") else None
    return parent.getparent() if parent is not None and getattr(match, "is_tail", False) else parent


def _is_hidden_within(match: Any, top: HtmlElement | None) -> bool:
    path = lineage(_owner(match), top)
    return any(map(is_hidden, path))


def _outermost(found: list[Any]) -> list[Any]:
    elements = {match for match in found if isinstance(match, HtmlElement)}
    return [
        match
        for match in found
        if match not in elements or elements.isdisjoint(match.iterancestors())
    ]


def _texts(found: list[Any], *, join: bool = True) -> list[str]:
    """One text a match. With `join`, the text nodes that `::text` finds make one text."""
    if join and found and all(_is_text_node(match) for match in found):
        found = ["".join(_gap_before(match) + match for match in found)]
    texts = (
        text_of(match) or clean(match.get("content") or match.get("value"))
        if isinstance(match, HtmlElement)
        else clean(match)
        for match in found
    )
    return [text for text in texts if text]


def _is_text_node(match: Any) -> bool:
    return bool(getattr(match, "is_text", False) or getattr(match, "is_tail", False))


def _gap_before(text_node: Any) -> str:
    return " " if text_node.getparent().tag in GAPS else ""


def _href(match: Any) -> object:
    if not isinstance(match, HtmlElement):
        return str(match) if isinstance(match, str) else None
    anchors = (each for each in match.iter("a", "link", "area") if each.get("href") is not None)
    anchor = next(anchors, next(match.iterancestors("a"), None))
    if anchor is not None:
        return anchor.get("href")
    text = match.get("content") or text_of(match) or ""
    return text if text.startswith(("http://", "https://", "/")) else None


def _markup(match: Any) -> object:
    if isinstance(match, HtmlElement):
        return match.get("content") or markup_of(match)
    return html.escape(match) if _is_text_node(match) else match


def _machine_date(match: Any) -> object:
    if isinstance(match, HtmlElement):
        return next(filter(None, (time.get("datetime") for time in match.iter("time"))), match)
    return match
