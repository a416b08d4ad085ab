"""The lists on a page that may be its jobs, each as titles with the record round every title.

Titles are short texts that stand in like elements. A title's record is the largest element that
holds no other title of its list. Round a lone title that would be the list's own wrapper, so there
the record is the smallest element that has the job's link and facts, or that calls itself a row.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import link
from jobmonitor.extract.text import clean
from jobmonitor.proposals.columns import is_a_fact
from jobmonitor.proposals.jobwords import (
    CLOSED,
    JOB,
    POSTING,
    is_section_heading,
    may_be_title,
    title_score,
)
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.names import HEADINGS, PAGE, is_chrome, names_of

TITLE_NAME = re.compile(r"tit+le|titel|titre|name|heading|headline|position|role", re.IGNORECASE)

_MOST_LISTS = 10
_MOST_SCORED = 40  # Of a long list's titles.
_LARGEST_TITLE = 12  # Elements.
_LONGEST_RECORD = 12_000  # Characters, for a list of one.
_OUT_OF_SIGHT = re.compile(r"\b(?:hide|hidden|invisible|d-none)\b")
_MOST_ADDED = 80  # Characters that a wrapper may add to a card, and still be part of it.
_ROW_TAGS = ("li", "tr", "article", "details")
_LIST_TAGS = (*PAGE, "main", "ul", "ol", "dl", "table", "tbody")
_LIST_NAME = re.compile(
    r"list(?!ing\b|.?item)|grid|cards|jobs|openings|positions|vacancies|results", re.I
)


class Title(NamedTuple):
    element: HtmlElement
    text: str
    href: str  # Of the link that it is in or holds, or empty.


class Rows(NamedTuple):
    titles: list[Title]
    records: list[HtmlElement]


def lists_in(root: HtmlElement, base: str, known: Known | None) -> list[Rows]:
    """The likeliest first. This is a quick sifting, since reading a list in full is slow."""

    def is_known(title: Title) -> bool:
        return bool(known and (known.titled(title.text) or known.linked(link(title.href, base))))

    def score(title: Title) -> float:
        return 1 if is_known(title) else title_score(title.text)

    ranked: dict[tuple[Title, ...], float] = {}
    for group in _alike(list(titles_in(root, known))):
        if known and not any(map(is_known, group)):
            continue
        promise = _promise(group, [score(title) for title in group[:_MOST_SCORED]])
        if not promise and len(group) <= _MOST_SCORED:
            continue
        ranked[tuple(group)] = promise
        for part in _parts(group, [title for title in group if score(title) >= 0.8]):
            if part and (not known or any(map(is_known, part))):
                ranked[tuple(part)] = _promise(part, [score(each) for each in part[:_MOST_SCORED]])
    best = sorted(filter(ranked.get, ranked), key=lambda titles: -ranked[titles])[:_MOST_LISTS]
    return [_open_rows(Rows(list(titles), _records(titles))) for titles in best]


def common_ancestor(elements: Sequence[HtmlElement]) -> HtmlElement:
    """Of elements in the page's order."""
    around_last = set(lineage(elements[-1]))
    return next(each for each in lineage(elements[0]) if each in around_last)


def folder_of(hrefs: Sequence[str]) -> str:
    """The folders that all these links begin with, such as `/careers/jobs/`."""
    paths = [re.sub(r"^(?:\w+:)?//[^/]+|[?#].*", "", href).rstrip("/") for href in hrefs]
    steps = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    shared = [step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps)]
    folder = "/".join(shared) + "/"
    return folder if re.fullmatch(r"[\w/.-]*\w[\w/.-]*", folder) else ""


def titles_in(root: HtmlElement, known: Known | None = None) -> Iterator[Title]:
    """Every text outside menus and footers that is short enough to be a title."""
    seen = set()
    pending = [root]
    while pending:
        element = pending.pop()
        if not isinstance(element.tag, str):
            continue
        # A known title shows where the list is, even if that is beside the page's main content.
        if is_chrome(element) and not (known and element.tag in ("aside", "div", "section")):
            continue
        pending += reversed(element)
        own = clean(element.text) or next(filter(None, (clean(c.tail) for c in element)), None)
        if not own or not may_be_title(own) or element.tag in (*PAGE, "th", "option"):
            continue
        if _is_in_a_sentence(element):
            continue
        is_small = next(islice(element.iterdescendants(), _LARGEST_TITLE, None), None) is None
        # Beside a link, the text is something else, such as the place.
        whole = text_of(element) if is_small and element.find("a") is None else None
        text = whole if whole and may_be_title(whole) else own
        if known and known.has_exactly(own) and not known.has_exactly(text):
            text = own
        # A heading is the title, whether or not a link or bold type is inside it.
        heading = next((each for each in islice(lineage(element), 4) if each.tag in HEADINGS), None)
        if heading is not None and text_of(heading) == text:
            element = heading
        if element not in seen:
            seen.add(element)
            anchor = next(element.iterancestors("a"), next(element.iter("a"), None))
            yield Title(element, text, "" if anchor is None else anchor.get("href", ""))


def _is_in_a_sentence(element: HtmlElement) -> bool:
    """Bold words in running text. A link there may still be a job's."""
    before = element.getprevious()
    lead_in = (element.getparent().text if before is None else before.tail) or ""
    is_inline = element.tag in ("b", "strong", "em", "i") or (element.text or "")[:1].islower()
    return is_inline and len(lead_in.split()) > 2


def _alike(titles: Sequence[Title]) -> list[list[Title]]:
    """Titles grouped in several ways, from those that share only a name to close relatives."""
    groups: dict[object, list[Title]] = defaultdict(list)
    names: dict[HtmlElement, str] = {}

    def name(element: HtmlElement) -> str:
        if element not in names:
            names[element] = next(iter(names_of(element)), element.tag)
        return names[element]

    for title in titles:
        line = list(lineage(title.element))
        tags = tuple(each.tag for each in line)
        own = name(title.element)
        if own != title.element.tag or own in HEADINGS:
            groups[own].append(title)
        groups[own, tags].append(title)
        groups[tuple(map(name, line[:4]))].append(title)
        # Cells and other unnamed parts of a row differ only in their position.
        for depth, each in enumerate(line[:3]):
            if (parent := each.getparent()) is not None and 1 < len(parent) <= 12:
                groups[tags, depth, parent.index(each)].append(title)
    return list({tuple(group): group for group in groups.values()}.values())


def _parts(group: list[Title], sure: list[Title]) -> Iterator[list[Title]]:
    """Like elements also serve menus and a page's sections. These are the ones near sure jobs."""
    if not sure or len(sure) == len(group):
        return
    elements = [title.element for title in sure]
    box = common_ancestor(elements) if len(sure) > 1 else elements[0].getparent()
    inside = set(box.iter())
    near = [title for title in group if title.element in inside]
    yield near
    if all(title.href for title in sure):
        if folder := folder_of([title.href for title in sure]):
            yield [title for title in group if folder in title.href]
    else:
        yield [title for title in near if not is_section_heading(title.text)]


def _promise(titles: Sequence[Title], scores: Sequence[float]) -> float:
    sample, first = titles[:_MOST_SCORED], titles[0].element
    is_marked = first.tag in HEADINGS or TITLE_NAME.search(first.get("class", ""))
    around = " ".join(each.get("class", "") for each in islice(lineage(first), 4))
    linked = sum(bool(JOB.search(title.href.split("//")[-1].partition("/")[2])) for title in sample)
    signs = 2 * sum(scores) / len(sample) + 0.5 * linked / len(sample)
    signs += 0.3 * bool(POSTING.search(around) and (is_marked or titles[0].href))
    distinct = len({title.text for title in sample}) / len(sample)
    return float((signs * (1.2 if is_marked else 1)) ** 2 * (distinct * len(titles)) ** 0.5)


def _records(titles: Sequence[Title]) -> list[HtmlElement]:
    # A row may show its title twice, for small screens and for large ones.
    holders: dict[HtmlElement, set[tuple[str, str]]] = defaultdict(set)
    for title in titles:
        for each in lineage(title.element):
            if len(holders[each]) < 2:
                holders[each].add((title.text, title.href))
    is_short = len({(title.text, title.href) for title in titles}) <= 2
    lines = []
    for title in titles:
        line = [title.element]
        for each in title.element.iterancestors():
            if len(holders[each]) > 1 or each.tag in _LIST_TAGS or line[-1].tag in ("li", "tr"):
                break
            if is_short and _is_past_the_record(each, line):
                break
            line.append(each)
        lines.append(line)
    if len({(title.text, title.href) for title in titles}) == 1:
        return [_lone_record(max(lines, key=len))]
    # A section with one job lets its title climb higher than the others can.
    height = min(map(len, lines))
    tops = Counter(line[-1].tag for line in lines)
    if len(tops) == 1 and next(iter(tops)) in _ROW_TAGS:
        return list(dict.fromkeys(line[-1] for line in lines))
    while height > 1 and all(_adds_nothing(line[height - 1], line[height - 2]) for line in lines):
        height -= 1
    return list(dict.fromkeys(line[height - 1] for line in lines))


def _lone_record(line: Sequence[HtmlElement]) -> HtmlElement:
    """`line` runs from the title upwards."""

    def holds(element: HtmlElement) -> tuple[bool, int, bool]:
        texts = [text.strip() for text in islice(element.itertext(), _MOST_SCORED) if text.strip()]
        has_link = bool(element.xpath("descendant-or-self::a[@href]"))
        return has_link, sum(map(is_a_fact, texts)), len(texts) > 1

    for at, (inner, outer) in enumerate(pairwise(line), 1):
        added = len(text_of(outer) or "") - len(text_of(inner) or "")
        is_a_row = outer.tag in ("a", *_ROW_TAGS) or _calls_itself_a_row(outer)
        if holds(inner)[2] and added > _MOST_ADDED and not is_a_row:
            line = line[:at]
            break
    rows = [each for each in line if each.tag in _ROW_TAGS or _calls_itself_a_row(each)]
    everything = holds(line[-1])
    if rows and (rows[-1].tag in _ROW_TAGS or holds(rows[-1]) == everything):
        return next(each for each in rows if holds(each) == holds(rows[-1]))
    return next(each for each in line if holds(each) == everything)


def _calls_itself_a_row(element: HtmlElement) -> bool:
    names = " ".join(names_of(element))
    return bool(POSTING.search(names)) and not _LIST_NAME.search(names)


def closed_status(record: HtmlElement) -> str | None:
    """The word by which a row says that its job is no longer open."""
    texts = (text.strip() for text in islice(record.itertext(), _MOST_SCORED))
    return next(filter(CLOSED.fullmatch, texts), None)


def _open_rows(rows: Rows) -> Rows:
    """Less closed jobs, odd rows that name no job, and a site builder's hidden sample row."""
    names = Counter(name for record in rows.records for name in names_of(record))
    usual = {name for name, count in names.items() if count >= 0.8 * len(rows.records)}
    unnamed = {title.element for title in rows.titles[:_MOST_SCORED] if not title_score(title.text)}

    def is_odd(record: HtmlElement) -> bool:
        is_unusual = bool(usual) and usual.isdisjoint(names_of(record))
        return is_unusual and not unnamed.isdisjoint(record.iter())

    def is_template(record: HtmlElement) -> bool:
        classes = " ".join(each.get("class", "") for each in islice(lineage(record), 3))
        return bool(_OUT_OF_SIGHT.search(classes)) and set(record.xpath(".//a/@href")) == {"#"}

    real = [
        record
        for record in rows.records
        if not (is_template(record) or is_odd(record) or closed_status(record))
    ]
    if len(real) in (0, len(rows.records)):
        return rows
    inside = {each for record in real for each in record.iter()}
    return Rows([title for title in rows.titles if title.element in inside], real)


def _is_past_the_record(element: HtmlElement, line: Sequence[HtmlElement]) -> bool:
    title = line[0]
    if element.tag in ("a", "li", "tr"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    if line[-1].tag in _ROW_TAGS or (_LIST_NAME.search(names) and not re.search("__|item", names)):
        return True
    rank = title.tag if title.tag in HEADINGS else "h4"
    others = (each for each in element.iter(*HEADINGS) if each not in line and each is not title)
    if any(each.tag <= rank and not is_hidden(each) for each in others):
        return True
    return len(element.text_content()) > _LONGEST_RECORD


def _adds_nothing(outer: HtmlElement, inner: HtmlElement) -> bool:
    """Whether `outer` is a mere wrapper, unless its name says that it is the row."""
    if outer.tag in ("a", *_ROW_TAGS) or _calls_itself_a_row(outer):
        return False
    return len(outer) == 1 and text_of(outer) == text_of(inner)
