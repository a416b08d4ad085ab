"""What a visitor would see of an HTML element, as far as the markup alone can tell."""

import html
import re
from collections.abc import Callable, Iterator

from lxml.html import HtmlElement

from jobmonitor.extract.text import GAPS, clean

_NEVER_TEXT = frozenset({"script", "style", "noscript", "svg", "iframe"})
_HIDING_ATTRIBUTES = frozenset({"class", "style", "hidden", "role", "aria-hidden", "aria-modal"})
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_MODAL_CLASS = re.compile(r"(?<!\S)(?:modal(?:-dialog|-content|-body)?|popup)(?!\S)", re.I)
_SPOKEN_CLASS = re.compile(r"sr-only|visually-?hidden|screen-reader-text")


def is_overlay(element: HtmlElement) -> bool:
    """A template or a modal: not part of the page's own content."""
    if element.tag in ("template", "dialog"):
        return True
    return element.tag not in ("html", "body") and (
        element.get("role") in ("dialog", "alertdialog")
        or element.get("aria-modal") == "true"
        or bool(_MODAL_CLASS.search(element.get("class", "")))
    )


def is_hidden(element: HtmlElement) -> bool:
    """A hidden body does not count: it is waiting for a script to show it."""
    if _HIDING_ATTRIBUTES.isdisjoint(element.keys()):  # As most are, so it is asked first.
        return element.tag in ("template", "dialog")
    return element.tag not in ("html", "body") and (
        is_overlay(element)
        or element.get("hidden") is not None
        or element.get("aria-hidden", "").lower() == "true"
        or bool(_HIDING_STYLE.search(element.get("style", "")))
        or "w-condition-invisible" in element.get("class", "")  # Webflow's.
    )


def is_for_screen_readers(element: HtmlElement) -> bool:
    return bool(_SPOKEN_CLASS.search(element.get("class", "")))


def lineage(element: HtmlElement | None, top: HtmlElement | None = None) -> Iterator[HtmlElement]:
    """The element and its ancestors, stopping short of `top`."""
    while element is not None and element is not top:
        yield element
        element = element.getparent()


def text_of(element: HtmlElement) -> str | None:
    """The whole text on one line, less hidden parts and labels meant for screen readers."""
    if not len(element):
        return clean(element.text)
    for skip in (_is_unseen, is_hidden):
        pieces = _pieces(element, skip)
        if text := clean("".join(" " if is_tag else piece for piece, is_tag in pieces)):
            return text
    return None


def lines_of(element: HtmlElement) -> list[str]:
    """The texts that `<br>` or `<li>` set apart, as in a list of places."""
    lines = [""]
    for piece, is_tag in _pieces(element, _is_unseen):
        if is_tag and piece in ("br", "li") and not lines[-1].rstrip().endswith(","):
            lines.append("")
        lines[-1] += " " if is_tag else piece
    return [text for line in lines if (text := clean(line))]


def markup_of(element: HtmlElement) -> str:
    """The element as HTML, reduced to its visible text and the tags that lay it out."""
    pieces = _pieces(element, is_hidden)
    inner = "".join(f"<{piece}>" if is_tag else html.escape(piece) for piece, is_tag in pieces)
    return f"<div>{inner}</div>"


def _is_unseen(element: HtmlElement) -> bool:
    return is_hidden(element) or is_for_screen_readers(element)


def _pieces(top: HtmlElement, skip: Callable[[HtmlElement], bool]) -> Iterator[tuple[str, bool]]:
    """Texts and layout tags in order, with True for a tag. Pages nest too deep to recurse."""
    pending: list[HtmlElement | tuple[str, bool]] = [top]
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            yield node
            continue
        tag = node.tag
        if node is not top:
            pending.append((node.tail or "", False))
            if not isinstance(tag, str) or tag in _NEVER_TEXT or skip(node):
                continue
            if tag in GAPS:
                yield tag, True
                pending.append((f"/{tag}", True))
        yield node.text or "", False
        pending += reversed(node)
