"""Jobs read from a page by a user's selectors: its rows, and each field's value in a row.

Rows are told apart even where unclosed tags put each inside the last.
"""

import copy
import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any
from urllib.parse import urlsplit

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import host_of
from jobmonitor.extract.elements import is_hidden, is_overlay, lineage, lines_of, markup_of, text_of
from jobmonitor.extract.fields import first_text, job_from, link
from jobmonitor.extract.more import total_in
from jobmonitor.extract.queries import matches, whole_elements
from jobmonitor.extract.text import GAPS, clean

FoundRows = list[tuple[HtmlElement, list[HtmlElement]]]
Test = Callable[[HtmlElement], bool]


def find_rows(containers: Sequence[object], item: str, is_advert: Test) -> FoundRows:
    """Each container with its rows. Nested rows are set side by side, in a copy of the page."""
    boxes = [box for box in containers if isinstance(box, HtmlElement)]
    found = _matching(boxes, item)
    rows = {row for _, members in found for row in members}
    if all(rows.isdisjoint(row.iterancestors()) for row in rows):
        return found
    root = boxes[0].getroottree().getroot()
    twins = dict(zip(root.iter(), copy.deepcopy(root).iter(), strict=True))
    found = [(twins[box], [twins[row] for row in members]) for box, members in found]
    rows = {twins[row] for row in rows}
    for box, members in found:
        # Innermost first, so that each row is moved alone.
        outermost = {row: _outer_row(row, rows, box, is_advert) for row in members}
        for row in reversed(members):
            if (outer := outermost[row]) is not None:
                outer.addnext(row)
    return found


def _matching(boxes: list[HtmlElement], item: str) -> FoundRows:
    seen: set[HtmlElement] = set()
    found: FoundRows = []
    for box in boxes:
        rows = [
            row
            for row in matches(box, item)
            if isinstance(row, HtmlElement) and row not in seen and box in row.iterancestors()
        ]
        seen.update(rows)
        found.append((box, rows))
    return found


def _outer_row(
    row: HtmlElement, rows: set[HtmlElement], box: HtmlElement, is_advert: Test
) -> HtmlElement | None:
    """The outermost row that swallowed this one. Adverts and hidden wrappers keep theirs."""
    outer = None
    for ancestor in lineage(row.getparent(), box):
        if ancestor in rows:
            outer = ancestor
        elif is_hidden(ancestor) or is_advert(ancestor):
            break
    return outer


# Pages hide these on purpose: an overlay link, a description that unfolds, a machine's date.
_READ_WHEN_HIDDEN = ("id", "url", "description", "posted_at")


def field_values(top: HtmlElement, fields: Mapping[str, str]) -> dict[str, object]:
    every = {name: _matches(top, name, query) for name, query in fields.items()}
    shown = {name: _without(is_hidden, found, top) for name, found in every.items()}
    # With nothing at all on show, the content is waiting for a script or sits behind a dialog.
    unveiled = _READ_WHEN_HIDDEN if any(shown.values()) else fields
    for name in fields:
        if not shown[name] and name in unveiled:
            shown[name] = _without(is_overlay, every[name], top)
    return {name: _value(name, fields[name], found) for name, found in shown.items()}


def shown_texts(page: HtmlElement, query: str) -> list[str]:
    """The texts of the visible matches, or of the hidden ones if there are no others."""
    found = matches(page, whole_elements(query))
    return _texts(_without(is_hidden, found, page) or found, query)


def _matches(top: HtmlElement, name: str, query: str) -> list[Any]:
    return matches(top, query if name == "url" else whole_elements(query), inside=True)


def _without(test: Callable[[HtmlElement], bool], found: list[Any], top: HtmlElement) -> list[Any]:
    return [match for match in found if not any(map(test, lineage(_owner(match), top)))]


def _value(name: str, query: str, found: list[Any]) -> object:
    if name == "url":
        return [_href(match) for match in found]
    if name == "description":
        return [_markup(match) for match in _outermost(found)]
    if name == "location":
        return [_places(match) for match in found]
    if name == "posted_at":
        found = [_machine_date(match) for match in found]
    return _texts(found, query)


def _places(match: Any) -> list[str]:
    return (isinstance(match, HtmlElement) and lines_of(match)) or _texts([match], "")


def _owner(match: Any) -> HtmlElement | None:
    """The element that a match is, or that holds it."""
    if isinstance(match, HtmlElement):
        return match
    parent = match.getparent() if hasattr(match, "getparent") else None
    return parent.getparent() if parent is not None and getattr(match, "is_tail", False) else parent


def _outermost(found: list[Any]) -> list[Any]:
    elements = {match for match in found if isinstance(match, HtmlElement)}
    return [
        match
        for match in found
        if match not in elements or elements.isdisjoint(match.iterancestors())
    ]


def _texts(found: list[Any], query: str) -> list[str]:
    """One text a match, except that an element's text nodes make one text."""
    if found and all(map(_is_text_node, found)):
        runs = [found] if "//text()" in query else [list(run) for _, run in groupby(found, _owner)]
        found = ["".join(_gap_before(node) + node for node in run) for run in runs]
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


_ADVERT_CLASSES = frozenset(
    {"ad", "ads", "advert", "adverts", "advertisement", "adsbygoogle", "sponsored"}
    | {"ad-banner", "ad-slot", "ad-unit", "is-ad"}
)
_FOLDED_ROWS = 3
_UNFILLED = re.compile(r"\{\{.*\}\}|\$\{.*\}")  # A title that a script was to fill in.
_UNSHOWN, _TEMPLATE = "the page does not show it", "it is a template that no script has filled in"
_IN_A_DIALOG = "it is in a dialog"
_ADVERT, _SPONSORED = "it is marked as an advert", "it is sponsored, and leads to another site"


@dataclass(frozen=True, slots=True)
class HtmlRow:
    """A row with a `doubt` counts only if it is a posting that we already know."""

    job: Job
    id: str | None
    doubt: str = ""

    @property
    def hidden(self) -> bool:
        return bool(self.doubt)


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
    totals = {total_in(text) for text in shown_texts(page.root, query)} - {None}
    return totals.pop() if len(totals) == 1 else None


def read_fields(
    node: Selector, fields: Mapping[str, str], base: str, now: float | None = None
) -> Job:
    return job_from(field_values(node.root, fields), base, now)


def read_rows(
    containers: Sequence[Selector],
    item: str,
    fields: Mapping[str, str],
    base: str,
    now: float | None = None,
    total: int | None = None,
) -> list[HtmlRow]:
    """The containers' rows, less those in a `template` element. A row may have no field at all.

    A row that is hidden, or marked as an advert, is a posting if it looks like the other rows.
    `total` is the number of postings that the page declares.
    """
    # On a site that calls its postings ads, the user's own selector says so.
    advert_classes = _ADVERT_CLASSES - set(re.findall(r"[\w-]+", item.lower()))

    def is_advert(element: HtmlElement) -> bool:
        return not advert_classes.isdisjoint(element.get("class", "").lower().split())

    rows: list[HtmlRow] = []
    for container, elements in find_rows([each.root for each in containers], item, is_advert):
        if any(map(is_overlay, lineage(container))):
            continue
        all_hidden = any(map(is_hidden, lineage(container)))
        for element in elements:
            path = list(lineage(element, container))
            hidden = any(map(is_hidden, path))
            if any(each.tag == "template" for each in path):
                continue
            values = field_values(element, fields)
            job = job_from(values, base, now)
            classes = {name for each in path for name in each.get("class", "").lower().split()}
            if _UNFILLED.fullmatch(job.title or "") or (
                hidden and job.url and not _is_real(job.url)
            ):
                doubt = _TEMPLATE
            elif hidden and any(map(is_overlay, path)):
                doubt = _IN_A_DIALOG
            elif classes & advert_classes - {"sponsored"}:
                doubt = _ADVERT
            elif classes & advert_classes or _is_sponsored(element, job, base):
                doubt = _SPONSORED
            else:
                doubt = _UNSHOWN if hidden and not all_hidden else ""
            rows.append(HtmlRow(job, first_text(values.get("id")), doubt))
    return _without_idle_doubts(rows, base, total) if any(row.doubt for row in rows) else rows


def _without_idle_doubts(rows: list[HtmlRow], base: str, total: int | None) -> list[HtmlRow]:
    plain = [row for row in rows if not row.doubt and row.job.title]
    folders = {_folder(row.job.url) for row in plain}
    links = Counter(row.job.url for row in plain)
    hosts = {host_of(row.job.url) for row in plain if row.job.url}
    # Many hidden rows with links of their own are a list folded by "show more" or by tabs.
    is_folded = len({row.job.url for row in rows if row.doubt == _UNSHOWN} - {None}) >= _FOLDED_ROWS

    def looks_like_the_rest(row: HtmlRow) -> bool:
        url = row.job.url
        if row.doubt in (_TEMPLATE, _IN_A_DIALOG) or not row.job.title:
            return False
        if url and len(plain) > 1 and links[url] == 1:  # A second view of a row, as "Apply now".
            return False
        if url is None:  # "No jobs match your search" has no place.
            return row.doubt != _ADVERT and None in folders and bool(row.job.locations or row.id)
        if row.doubt == _SPONSORED:  # Where each row leads to a site of its own, so may this one.
            return host_of(url) in {*hosts, host_of(base)} or len(hosts) not in (1, 2)
        if row.doubt == _UNSHOWN and (not plain or any(_is_as_deep(url, each) for each in plain)):
            return True
        return _folder(url) in folders

    likely = [row.doubt != "" and looks_like_the_rest(row) for row in rows]
    if total is not None and len(plain) >= total:  # The page's own count leaves them out.
        likely = [False] * len(rows)
    return [
        HtmlRow(row.job, row.id)
        if is_likely or (is_folded and row.doubt == _UNSHOWN and row.job.url)
        else row
        for row, is_likely in zip(rows, likely, strict=True)
    ]


def _folder(url: str | None) -> tuple[str, str] | None:
    """The host, and the first folder of the path."""
    if url is None:
        return None
    return host_of(url), "".join(urlsplit(url).path.strip("/").split("/")[:-1][:1])


def _is_as_deep(url: str, row: HtmlRow) -> bool:
    """As `/leeds/cook` is beside `/york/nurse`."""
    return row.job.url is not None and url.count("/") == row.job.url.count("/")


def _is_real(url: str | None) -> bool:
    return url is not None and not re.search(r"[{}]|%7B|<%", url)


def _is_sponsored(row: HtmlElement, job: Job, base: str) -> bool:
    return any(
        "sponsored" in anchor.get("rel", "").lower().split()
        and job.url in (None, link(anchor.get("href"), base))
        for anchor in row.iter("a")
    )
