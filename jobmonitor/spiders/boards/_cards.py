"""Lists whose markup is each tenant's own. What the themes share is the links to postings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from jobmonitor.extract.elements import text_of
from jobmonitor.extract.text import clean

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ROWS = ("article", "li", "tr")
_PAGE_PARTS = ("body", "main", "form", "h1", "nav", "select")
_MOST_LEVELS = 8
_BUTTON = re.compile(r"(?:apply|view|see|read|learn|more|details)(?: \w+){0,2}\W*", re.IGNORECASE)
_LABEL = r"label|sr-only|hidden|icon"


@dataclass(frozen=True, slots=True)
class Card:
    """The part of a list that is about one posting."""

    id: str
    links: list[HtmlElement]
    element: HtmlElement

    @property
    def title(self) -> str | None:
        """A heading in or around a link, else a link's own text, unless that is a button's."""
        inside = (each for link in self.links for each in link.iter("*") if _is_title(each))
        around = (link for link in self.links if any(map(_is_title, link.iterancestors())))
        worded = (link for link in self.links if not _BUTTON.fullmatch(text_of(link) or ""))
        beside = filter(_is_title, self.element.iter("*"))
        for elements in (inside, around, worded, beside, self.links):
            if title := next(filter(None, map(text_of, elements)), None):
                return title
        return None

    def values(self, classes: str) -> list[str]:
        """The text, less its label, of each element whose class holds the expression `classes`."""
        return [text for each in _outermost(self.element, classes) if (text := _value(each))]

    def value(self, classes: str) -> str | None:
        return next(iter(self.values(classes)), None)


def cards(links: Iterable[tuple[str | None, HtmlElement]]) -> list[Card]:
    """One card for each posting, from links with the id that each leads to, or None."""
    by_id: dict[str, list[HtmlElement]] = defaultdict(list)
    ids_under: dict[HtmlElement, set[str]] = defaultdict(set)
    for key, link in links:
        if key:
            by_id[key].append(link)
            for parent in link.iterancestors():
                ids_under[parent].add(key)
    found = []
    for key, own in by_id.items():
        # A posting may also be featured beside the list, with less said of it there.
        places = [_card_around(link, ids_under) for link in own]
        element = max(dict.fromkeys(places), key=lambda each: len(each.findall(".//*")))
        inside = [link for link, place in zip(own, places, strict=True) if place is element]
        found.append(Card(key, inside, element))
    return found


def _card_around(link: HtmlElement, ids_under: dict[HtmlElement, set[str]]) -> HtmlElement:
    """The link's row, or else as much around it as holds no other posting and no search form."""
    around, rows = [link], [link] if link.tag in _ROWS else []
    for parent in islice(link.iterancestors(), _MOST_LEVELS):
        is_first_row = parent.tag in _ROWS and not rows
        if len(ids_under[parent]) > 1:
            break
        if not is_first_row and next(parent.iter(*_PAGE_PARTS), None) is not None:
            break
        around.append(parent)
        if parent.tag in _ROWS:
            rows.append(parent)
    return (rows or around)[-1]


def _is_title(element: HtmlElement) -> bool:
    is_styled = re.search(r"job-?title|job-list-name", element.get("class", ""), re.IGNORECASE)
    return element.tag in _HEADINGS or bool(is_styled)


def _outermost(parent: HtmlElement, classes: str) -> Iterator[HtmlElement]:
    for child in parent.iterchildren("*"):
        if re.search(classes, child.get("class", ""), re.IGNORECASE):
            yield child
        else:
            yield from _outermost(child, classes)


def _value(element: HtmlElement) -> str | None:
    text = text_of(element) or ""
    for label in [*element.iterchildren("b", "strong", "dt"), *_outermost(element, _LABEL)]:
        text = text.removeprefix(text_of(label) or "").lstrip(" :|") or text
    return clean(re.sub(r"^[\w ]{1,20}: ", "", text))
