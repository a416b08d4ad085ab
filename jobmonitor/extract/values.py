"""What a field's selector finds in a row or a page, ready for `fields.job_from`."""

import html
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_hidden, is_overlay, lineage, lines_of, markup_of, text_of
from jobmonitor.extract.queries import matches, whole_elements
from jobmonitor.extract.text import GAPS, clean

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
