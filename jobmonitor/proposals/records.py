"""The record round each title of a list: the part of the page that is about that one job.

It is the largest element that holds no other title of the list, and no heading of a section. Round
a lone title that would be the list's own wrapper, so there the record is the smallest element that
has the job's link and facts, or that calls itself a row. Where a page sets a job's parts side by
side with the next job's, the record is the first part, and the others `follow` it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.proposals.columns import has_a_fact
from jobmonitor.proposals.jobwords import (
    CLOSED,
    CLOSED_IN_TITLE,
    OPENINGS,
    POSTING,
    TITLE_LABEL,
    names_a_job,
)
from jobmonitor.proposals.names import BOLD, HEADINGS, INLINE, PAGE, literal, names_of
from jobmonitor.proposals.texts import Title, lead_of

_MOST_TEXTS = 40
_MOST_FOLLOWING = 30  # Elements.
_LONGEST_RECORD = 12_000  # Characters, for a list of one.
_LONGEST_ITEM = 600  # Words. A longer `li` is a tab or a slide, which may hold the list.
_MOST_ADDED = 80  # Characters that a wrapper may add to a card, and still be part of it.
_FIRST_TEXT = "descendant::text()[normalize-space()][1]"
_STRUCK_OUT = f"{_FIRST_TEXT}[ancestor::del | ancestor::s | ancestor::strike]"
_LAST_TEXT = "(.//text()[normalize-space()])[last()]"
ROW_TAGS = ("li", "tr", "article", "details")
_LIST_TAGS = (*PAGE, "main", "nav", "ul", "ol", "dl", "table", "tbody")
_LIST_NAME = re.compile(
    r"list(?!ing\b|.?item)|grid|cards|jobs|openings|positions|vacancies|results|items", re.I
)
_TEXT_NAME = re.compile(r"|md|(?!.*(?:card|item|job)).*(?:content|markdown|prose|text|container).*")

Line = list[HtmlElement]
"""A title's element and those round it, as far out as may be its record."""


class Rows(NamedTuple):
    """A list: for each record, its title."""

    titles: list[Title]
    records: list[HtmlElement]


def lines_from(titles: Sequence[Title]) -> dict[Title, Line]:
    holders: dict[HtmlElement, set[tuple[str, str]]] = defaultdict(set)
    repeated = {text for text, count in Counter(each.text for each in titles).items() if count > 1}
    for title in titles:
        # A row may show its title twice, for small screens and for large ones. Two jobs of one
        # title differ in their links, or in what comes next.
        job = title.text, title.href or (_text_after(title) if title.text in repeated else "")
        for each in lineage(title.element):
            if len(holders[each]) > 1:
                break
            holders[each].add(job)
    lines = {}
    for title in titles:
        line = lines[title] = [title.element]
        for each in title.element.iterancestors():
            is_a_list = each.tag in _LIST_TAGS or line[-1].tag in ("li", "tr")
            if len(holders[each]) > 1 or (is_a_list and not _lists_facts(each, line)):
                break
            if _is_a_section(each, line, title):
                break
            line.append(each)
        # Start at the block, so that titles with more tags round them get records of the same size.
        if len(titles) > 1 and (lead := lead_of(title)) and lead.block in line:
            del line[: line.index(lead.block)]
        elif line[-1].tag in INLINE and text_of(line[-1]) == title.text:
            # With only line breaks between the jobs, each has no more than its bold title.
            line[:] = [each for each in line if each.tag in BOLD][-1:] or line
    return lines


def rows_of(titles: Sequence[Title], lines: dict[Title, Line]) -> Rows:
    if len({(title.text, title.href or lines[title][-1]) for title in titles}) == 1:
        return Rows([titles[0]], [_lone_record(lines[titles[0]])])
    tags = {lines[title][-1].tag for title in titles}
    # A section with one job lets its title climb higher than the others can.
    height = min(len(lines[title]) for title in titles)
    if len(tags) == 1 and tags.pop() in ROW_TAGS:
        height = max(len(lines[title]) for title in titles)
    first: dict[HtmlElement, Title] = {}
    for title in titles:
        first.setdefault(lines[title][:height][-1], title)
    return Rows(list(first.values()), list(first))


def following(record: HtmlElement, title: Title, records: Collection[HtmlElement]) -> Line:
    """The elements after a record, up to the next record or section."""
    ranks = ranks_that_end(title)

    def belongs(each: HtmlElement) -> bool:
        return each not in records and next(each.iter(*ranks), None) is None

    return list(takewhile(belongs, islice(record.itersiblings("*"), _MOST_FOLLOWING)))


def ranks_that_end(title: Title) -> list[str]:
    """The headings that begin something other than this title's job."""
    tag = title.element.tag
    return [each for each in HEADINGS if tag not in HEADINGS or each <= tag]


def texts_in(elements: Sequence[HtmlElement]) -> list[str]:
    """The first few, each as it stands between two tags, less bullets and arrows."""
    texts = (" ".join(text.split()) for each in elements for text in each.itertext())
    return list(islice((text for text in texts if re.search(r"\w|★", text)), _MOST_TEXTS))


def text_before(element: HtmlElement) -> tuple[str, HtmlElement | None]:
    """The nearest text before it, and the element that this begins or follows.

    XPath's `preceding::text()` would go through the whole page for each row.
    """
    for each in lineage(element):
        for before in each.itersiblings(preceding=True):
            if words := (before.tail or "").split():
                return " ".join(words), before
            if isinstance(before.tag, str) and (found := before.xpath(_LAST_TEXT)):
                return " ".join(found[0].split()), found[0].getparent()
        if (parent := each.getparent()) is not None and (words := (parent.text or "").split()):
            return " ".join(words), parent
    return "", None


def closed_test(record: HtmlElement) -> str | None:
    """If the row shows that its job is no longer open, an XPath test for that sign."""
    if record.xpath(_STRUCK_OUT):
        return _STRUCK_OUT
    texts = texts_in([record])
    if texts and (mark := CLOSED_IN_TITLE.search(texts[0])):
        return f"{_FIRST_TEXT}[contains(., {literal(mark[0])})]"
    # Below a heading, the notice may stand in place of the job's text.
    notice = record.getnext() if record.tag in HEADINGS else None
    if notice is not None and notice.tag == "p" and CLOSED.fullmatch(text_of(notice) or ""):
        quoted = literal(notice.xpath("normalize-space()"))
        return quoted and f"following-sibling::*[1][normalize-space() = {quoted}]"
    for text in filter(CLOSED.fullmatch, texts):
        found = (node for node in record.xpath(".//text()") if node.strip() == text)
        if any(_is_shown(node.getparent(), record) for node in found) and literal(text):
            return f".//text()[normalize-space() = {literal(text)}]"
    return None


def _is_shown(element: HtmlElement, record: HtmlElement) -> bool:
    return not any(map(is_hidden, lineage(element, record)))


def common_ancestor(elements: Sequence[HtmlElement]) -> HtmlElement:
    """Of elements in the page's order."""
    around_last = set(lineage(elements[-1]))
    return next(each for each in lineage(elements[0]) if each in around_last)


def folder_of(hrefs: Sequence[str]) -> str:
    """The folders that all these links begin with, such as `/careers/jobs/`."""
    paths = [re.sub(r"^(?:\w+:)?//[^/]+|[?#].*", "", href).rstrip("/") for href in hrefs]
    steps = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    same = (step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps))
    # A year, an id or a title's words will differ for the next job.
    shared = takewhile(lambda step: not step.isdigit() and step.count("-") < 3, same)
    folder = "/".join(shared) + "/"
    return folder if re.fullmatch(r"[\w/.-]*\w[\w/.-]*", folder) else ""


def _text_after(title: Title) -> str:
    def texts() -> Iterator[str]:
        for each in islice(lineage(title.element), 4):
            yield from texts_in(list(islice(each.itersiblings("*"), 3)))

    return next((text for text in texts() if text != title.text), "")


def _lists_facts(box: HtmlElement, line: Line) -> bool:
    """A table or list that has "Position" beside the title is about that one job."""
    if box.tag in (*PAGE, "main") or line[-1].tag in ("table", "ul", "dl"):
        return False
    row = next((each for each in line if each.tag in ("tr", "li")), line[-1].getprevious())
    texts = texts_in([row]) if row is not None and isinstance(row.tag, str) else []
    return 0 < len(texts) <= 2 and bool(TITLE_LABEL.fullmatch(texts[0]))


def _is_a_section(element: HtmlElement, line: Line, title: Title) -> bool:
    """Whether it has a heading above the title, where a smaller element makes a whole record."""
    if not title.above or element.tag in ("a", "li", "tr"):
        return False
    heading = title.above[-1].element
    if element not in islice(heading.iterancestors(), 6) or line[-1] in lineage(heading):
        return False
    return heading.tag <= "h2" or len(texts_in(line[-1:])) > 1 or bool(title.href)


def _lone_record(line: Line) -> HtmlElement:
    def holds(element: HtmlElement) -> tuple[bool, int, bool]:
        texts = texts_in([element])
        has_link = bool(element.xpath("descendant-or-self::a[@href]"))
        return has_link, len(set(filter(has_a_fact, texts))), len(set(texts)) > 1

    if line[-1].tag == "li" and len(line[-1].text_content().split()) < _LONGEST_ITEM:
        return line[-1]
    for at, (inner, outer) in enumerate(pairwise(line), 1):
        added = len(text_of(outer) or "") - len(text_of(inner) or "")
        is_a_row = outer.tag in ("a", *ROW_TAGS) or _calls_itself_a_row(outer)
        is_whole = holds(inner)[2] and (holds(inner)[0] or len(text_of(inner) or "") > 200)
        if outer.tag in ("tbody", "table", "ul", "dl"):  # One that lists the job's facts.
            continue
        if _is_past_the_record(outer, line[:at]) or (
            is_whole and added > _MOST_ADDED and not is_a_row
        ):
            line = line[:at]
            break
    if line[-1].tag in ("table", "ul", "dl"):
        return line[-1]
    rows = [each for each in line if each.tag in ROW_TAGS or _calls_itself_a_row(each)]
    everything = holds(line[-1])
    if rows and (rows[-1].tag in ROW_TAGS or holds(rows[-1]) == everything):
        return next(each for each in rows if holds(each) == holds(rows[-1]))
    record = next(each for each in line if holds(each) == everything)
    wrappers = [each for each in line if text_of(each) == text_of(record)]
    if (block := next(filter(_begins_a_row, reversed(wrappers)), None)) is not None:
        return block
    # It may be the page's text, in which the next job will stand beside this one.
    head = line[max(line.index(record) - 1, 0)]
    is_plain = record.tag == "div" and _TEXT_NAME.fullmatch(record.get("class", ""))
    is_first = texts_in([head]) == texts_in([record])[:1]
    is_bold = head.xpath("self::div[not(@class)]//*[self::b or self::strong]")
    is_a_title = head.tag in (*HEADINGS, "button") or is_bold
    is_a_line = head.tag in BOLD and head.xpath("following-sibling::br[2]")
    return head if is_plain and ((is_first and is_a_title) or is_a_line) else record


def _begins_a_row(element: HtmlElement) -> bool:
    """Whether the job may go on beside it, as after a term, a bold line or a builder's block."""
    after = next(element.itersiblings("*"), None)
    if after is None or element.find("br") is not None:
        return False
    is_a_block = names_of(element) and names_of(element)[:1] == names_of(after)[:1]
    return bool(
        is_a_block or element.tag == "dt" or (element.tag == "p" and not element.xpath("a"))
    )


def _calls_itself_a_row(element: HtmlElement) -> bool:
    names = " ".join(names_of(element))
    return bool(POSTING.search(names)) and not _LIST_NAME.search(names)


def _is_past_the_record(element: HtmlElement, line: Line) -> bool:
    if element.tag in ("a", "li", "tr"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    is_a_list = _LIST_NAME.search(names) and not re.search(r"__|item\b", names)
    if line[-1].tag in ROW_TAGS or (is_a_list and len(texts_in(line[-1:])) > 1):
        return True
    if _announces_jobs_before(element, line[-1]):
        return len(texts_in(line[-1:])) > 1 or line[-1].tag in HEADINGS
    if _is_a_line_in(element, line[-1]):
        return True
    rank = line[0].tag if line[0].tag in HEADINGS else "h3"
    others = (each for each in element.iter(*HEADINGS) if line[-1] not in lineage(each))
    if any(each.tag <= rank and not _is_of_this_job(each, line[0]) for each in others):
        return True
    return len(element.text_content()) > _LONGEST_RECORD


def _announces_jobs_before(element: HtmlElement, inner: HtmlElement) -> bool:
    """Words such as "We are looking for:" begin a list, and not one job."""
    start = texts_in([inner])[:1]
    before = takewhile(lambda text: [text] != start, texts_in([element]))
    return any(OPENINGS.search(text) and len(text) < 40 for text in before)


def _is_a_line_in(element: HtmlElement, inner: HtmlElement) -> bool:
    """A link with a line break after it, and nothing else: the next job will be the next line."""
    is_alone = texts_in([element]) == texts_in([inner])
    return inner.tag == "a" and is_alone and getattr(inner.getnext(), "tag", "") == "br"


def _is_of_this_job(heading: HtmlElement, title: HtmlElement) -> bool:
    text = text_of(heading)
    is_a_link = heading.xpath("ancestor::a")  # To the employer's page, say.
    return bool(is_a_link) or is_hidden(heading) or (text == text_of(title) and names_a_job(text))
