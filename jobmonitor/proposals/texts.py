"""The texts of a page that may be a job's title, each with its link and the headings above it."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_for_screen_readers, is_hidden, lineage, text_of
from jobmonitor.extract.text import GAPS, clean
from jobmonitor.proposals.columns import (
    has_a_fact,
    is_a_fact,
    names_a_field,
    names_a_place,
    place_score,
)
from jobmonitor.proposals.jobwords import GENDERS, TITLE_LABEL, may_be_title, names_a_job
from jobmonitor.proposals.names import (
    BOLD,
    HEADINGS,
    INLINE,
    PAGE,
    is_beside,
    is_chrome,
    names_of,
)

LABEL = re.compile(r"([^\W\d][\w /.'’-]{1,28}[:：])(?!//)")

_LARGEST_TITLE = 12  # Elements.
_BADGE = re.compile(
    r"\W*(?:new|neu|nouveau|nieuw|nuev[oa]|nu?ov[oa]|ny|featured|top|premium|hot|urgente?"
    r"|dringend|spoed|急[聘招募]?|[热熱]招?|新着?|[a-z]+_[a-z_]+)?\W*",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(
    r"\b(?:colou?r|red|blue|green|orange|accent|highlight|text-primary|gradient|bold)\b|rich-text"
)
_LONGEST_HEADING = 120


class Heading(NamedTuple):
    element: HtmlElement
    text: str


class Title(NamedTuple):
    element: HtmlElement
    text: str
    href: str  # Of the link that it is in or holds, or empty.
    above: tuple[Heading, ...]  # Those of the sections that it is in, the nearest last.
    is_beside: bool  # It is in a sidebar or a menu.
    is_labelled: bool  # The text before it is "Position:" or the like.

    @property
    def heading(self) -> str:
        return self.above[-1].text if self.above else ""


def titles_in(root: HtmlElement) -> Iterator[Title]:
    """Every text outside the site's navigation and footer that is short enough to be a title."""
    seen = set()
    above: tuple[Heading, ...] = ()
    is_labelled = False
    pending = [(root, False)]
    while pending:
        element, beside = pending.pop()
        if not isinstance(element.tag, str) or is_chrome(element):
            continue
        beside = beside or is_beside(element)
        pending += [(child, beside) for child in reversed(element)]
        if element.tag in HEADINGS and (words := text_of(element)):
            higher = (each for each in above if each.element.tag < element.tag)
            above = (*higher, Heading(element, words[:_LONGEST_HEADING]))
        follows_a_label = is_labelled
        if own := own_text(element) or _text_in_pieces(element):
            is_labelled = bool(TITLE_LABEL.fullmatch(own))
        if not (own and (text := _title_text(element, own))):
            continue
        # A heading is the title, whether or not a link or bold type is inside it.
        heading = next((each for each in islice(lineage(element), 4) if each.tag in HEADINGS), None)
        if heading is not None and text_of(heading) == text_of(element):
            element = heading
        if element not in seen:
            seen.add(element)
            anchor = next(element.iterancestors("a"), next(element.iter("a"), None))
            href = "" if anchor is None else anchor.get("href", "")
            sections = above[:-1] if above and above[-1].element is heading else above
            yield Title(element, text, href, sections, beside, follows_a_label)


def own_text(element: HtmlElement) -> str | None:
    """Its first text that is in no inner tag."""
    texts = (clean(text) for text in (element.text, *(child.tail for child in element)))
    return next((text for text in texts if text), None)


class Lead(NamedTuple):
    """How a title begins its block. Hand-edited pages nest type styles in another way each time."""

    block: HtmlElement
    style: str  # "heading", "link", "bold", or a cell's position in its row.
    is_typed: bool = False  # Only its type style marks it, and the next job's may be another.

    @property
    def likeness(self) -> tuple[str, ...]:
        """What other titles of its list share with it, whatever their styles and ranks."""
        own = self.block.tag if self.style != "heading" else ""
        return self.style, own, *(each.tag for each in self.block.iterancestors())


def lead_of(title: Title) -> Lead | None:
    """None unless it is a heading, begins a cell, or begins a line as a link or in bold type."""
    if title.element.tag in HEADINGS:
        return Lead(title.element, "heading")
    line = list(islice(lineage(title.element), 7))
    inline = list(takewhile(lambda each: each.tag in INLINE, line[:-1]))
    block = line[len(inline)]
    if block.tag == "p" and block.getparent().tag == "td" and len(block.getparent()) < 4:
        block = block.getparent()
    is_a_line = block.tag == "div" and not block.get("class")  # As some editors write paragraphs.
    if block.tag not in ("p", "li", "dt", "summary", "td") and not is_a_line:
        return None
    first = next((text for each in block.itertext() if (text := clean(each))), None)
    if not (first and title.text.startswith(first)):
        return None
    is_a_link = bool(title.href) and any(each.tag == "a" for each in inline)
    is_typed = not (is_a_link or names_of(title.element))
    if block.tag == "td":
        return Lead(block, str(len(list(block.itersiblings("td", preceding=True))) + 1), is_typed)
    if is_a_link:
        return None if is_a_line else Lead(block, "link")
    is_bold = block.tag in ("dt", "summary") or any(each.tag in BOLD for each in inline)
    return Lead(block, "bold", is_typed) if is_bold else None


def mark_of(title: Title) -> HtmlElement | None:
    """The link or bold type that sets it apart in its line, whatever other styles it is in."""
    inline = list(takewhile(lambda each: each.tag in INLINE, islice(lineage(title.element), 6)))
    marks = [each for each in inline if each.tag == "a"] or [e for e in inline if e.tag in BOLD]
    return marks[-1] if marks and text_of(marks[-1]) == title.text else None


def holds_more_than_a_title(element: HtmlElement) -> bool:
    """Such as a place, a date, a teaser or a "New" in a tag of its own, or after a line break."""
    own = own_text(element) or ""
    for child in element.iterchildren("*"):
        text = clean(child.tail) if child.tag == "br" else text_of(child)
        if not text or text == own or is_hidden(child) or is_for_screen_readers(child):
            continue
        if has_a_fact(text) or LABEL.match(text) or len(text) > 80 or is_a_fact(own):
            return True
        label, _, value = text.partition(" ")  # As in "Standort Geesthacht".
        if child.tag == "br" and names_a_field(label) and place_score(value):
            return True
        if GENDERS.search(text) and len(text) < 20:
            continue
        if child.tag == "br" and GENDERS.search(own):  # Such a mark ends a title.
            return True
        if getattr(child.getprevious(), "tag", "") == "br" and names_a_job(own):
            return True
        if _BADGE.fullmatch(text) or not may_be_title(text):
            return True
        is_set_apart = child.tag != "br" and bool([*child.iter("a", "small", "time", "i", *GAPS)])
        # A tag with a class may only colour a word of the title, which the rest then lacks.
        is_named = child.get("class") and not _EMPHASIS.search(child.get("class"))
        if is_set_apart or (is_named and (names_a_job(own) or not names_a_job(text))):
            return True
    return False


def _text_in_pieces(heading: HtmlElement) -> str | None:
    """An editor may cut a heading into several like tags, each with a few of its words."""
    inner = islice(heading.iterdescendants("*"), _LARGEST_TITLE) if heading.tag in HEADINGS else ()
    pieces = {each: text for each in inner if (text := own_text(each))}
    kinds = {(each.tag, each.get("class")) for each in pieces}
    if len(pieces) < 2 or len(kinds) > 1 or next(heading.iterdescendants(*GAPS), None) is not None:
        return None
    are_words = all(
        may_be_title(t) and not (has_a_fact(t) or _BADGE.fullmatch(t)) for t in pieces.values()
    )
    return text_of(heading) if are_words else None


def _title_text(element: HtmlElement, own: str) -> str | None:
    if element.tag in (*PAGE, "option") or not may_be_title(own):
        return None
    if is_for_screen_readers(element) or _is_in_a_sentence(element):
        return None
    is_small = next(islice(element.iterdescendants(), _LARGEST_TITLE, None), None) is None
    if not len(element) or not is_small or holds_more_than_a_title(element):
        return own
    whole = text_of(element) or ""
    is_a_place = names_a_place(whole.partition(":")[0]) and ":" in whole
    return None if is_a_place else whole if may_be_title(whole) else own


def _is_in_a_sentence(element: HtmlElement) -> bool:
    """Bold words in running text, or after a label. A link there may still be a job's."""
    before = element.getprevious()
    lead_in = (element.getparent().text if before is None else before.tail) or ""
    is_inline = element.tag in ("b", "strong", "em", "i") or (element.text or "")[:1].islower()
    return is_inline and len(lead_in.split()) > 2
