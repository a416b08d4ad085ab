"""The selectors for a record's fields: its title, its link, and whatever else it shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from lxml.html import HtmlElement

from jobmonitor.core.urls import canonical
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import flatten, job_from
from jobmonitor.extract.selectors import field_values
from jobmonitor.extract.text import GAPS, clean
from jobmonitor.proposals.columns import Column, assign, is_a_fact, place_score
from jobmonitor.proposals.jobwords import JOB, role_share, share
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.names import HEADINGS, literal, names_of, path_to, tag_of
from jobmonitor.proposals.records import TITLE_NAME, Rows

_SAMPLE = 10
_LARGEST_ROW = 70  # Elements that are tried as a field.
_ADVERT = 200  # Characters beyond the title, from which a record holds the job's text.
_OWN_TEXT = "/text()[normalize-space()][1]"
_LABEL = re.compile(r"([^\W\d][\w /.-]{1,28}[:：])")
_SEPARATORS = (" · ", " • ", " | ", " – ", " — ", " - ", " / ")
_BADGE = re.compile(
    r"\W*(?:new|neu|nouveau|featured|hot|urgent|apply.*|read more|view.*)?\W*", re.I
)
_SHARING = re.compile(r"[?&]\w+=https?(?::|%3A)|/(?:share|intent)\b", re.IGNORECASE)
_ID_NAME = re.compile(r"\b(?:id|ref\w*|req\w*|number|kennziffer)\b")


def fields_for(rows: Rows, base: str, known: Known | None) -> dict[str, str] | None:
    """None if no one selector reads the titles."""
    stride = max(len(rows.records) // _SAMPLE, 1)
    records = rows.records[::stride][:_SAMPLE]
    elements = {title.element for title in rows.titles}
    titles = [next(each for each in record.iter() if each in elements) for record in records]
    has_extras = any(map(_holds_more_than_a_title, titles)) or bool(
        known
        and any(
            known.has_exactly(each.text) and each.text != text_of(each.element)
            for each in rows.titles
        )
    )
    title = _title_query(records, titles, has_extras=has_extras)
    if title is None:
        return None
    fields = {"title": title}
    if url := _link_query(records, titles, base, known):
        fields["url"] = url
    read = [_texts(record, title) for record in records]
    rest = _rest_of_the_advert(rows.records, titles[0])
    columns = [
        column
        for column in _columns(records, titles, has_siblings=bool(rest))
        if sum(_overlap(*pair) for pair in zip(column.values, read, strict=True)) * 2 < len(read)
    ]
    postings = [known.titled(texts[0]) if known and texts else () for texts in read]
    fields |= assign(columns, known, postings)
    if "url" not in fields and (ids := next(filter(_holds_ids, columns), None)):
        fields["id"] = ids.query
    lengths = sorted(len(record.text_content().strip()) for record in records)
    # A date such as "3 days ago" would change the text each day.
    holds_advert = lengths[len(lengths) // 2] > _ADVERT + len(read[0][0]) and "url" not in fields
    if rest and any(_texts(record, rest) for record in records):
        fields["description"] = rest
    elif holds_advert and "posted_at" not in fields:
        fields["description"] = "."
    return fields


def _texts(record: HtmlElement, query: str) -> list[str]:
    return list(map(str, flatten(field_values(record, {"title": query})["title"])))


def _overlap(texts: Sequence[str], titles: Sequence[str]) -> bool:
    """Whether a cell is the title or holds it. A text may name it in passing."""
    return any(
        titles and titles[0] in text and len(text) < 3 * len(titles[0]) + 60 for text in texts
    )


def _title_query(
    records: Sequence[HtmlElement], titles: Sequence[HtmlElement], *, has_extras: bool
) -> str | None:
    """With `has_extras`, the title is only its element's own text."""
    pairs = list(zip(records, titles, strict=True))
    wanted = [_own_text(title) if has_extras else text_of(title) for title in titles]
    queries: list[str] = []
    for record, title in pairs[:3]:
        inner = next((each for each in title.iter() if _own_text(each)), title)
        by_tag = f".//{tag_of(inner)}" if inner is not record else "."
        own = [by_tag + _OWN_TEXT, path_to(inner, record) + _OWN_TEXT]
        queries += own if has_extras else _queries(title, record)

    def hits(query: str) -> int:
        found = (_texts(record, query)[:1] for record in records)
        return sum(texts == [text] for texts, text in zip(found, wanted, strict=True))

    best = max(dict.fromkeys(queries), key=hits)
    if hits(best) < 0.8 * len(records) or not _texts(records[0], best):
        return None
    labels = {found[1] if (found := _LABEL.match(text or "")) else "" for text in wanted}
    label = labels.pop()
    if not labels and TITLE_NAME.search(label) and (quoted := literal(label)):
        return f"(substring-after({path_to(titles[0], records[0])}, {quoted}))"  # "Job title: Cook"
    return best


def _own_text(element: HtmlElement) -> str | None:
    texts = (clean(text) for text in (element.text, *(child.tail for child in element)))
    return next(filter(None, texts), None)


def _holds_more_than_a_title(title: HtmlElement) -> bool:
    """Such as a place, a date, a teaser or a "New" in a tag of its own, or after a line break."""
    inner = next((each for each in title.iter() if _own_text(each)), title)
    if inner is not title:
        return False
    for child in inner.iterchildren("*"):
        text = clean(child.tail) if child.tag == "br" else text_of(child)
        if not text or is_hidden(child) or text == _own_text(inner):
            continue
        is_block = child.tag in GAPS and child.tag != "br" and child.tag != "span"
        if child.tag == "br" and (place_score(text) or _LABEL.match(text)):
            return True
        is_named = re.search(r"locat|date|meta|badge|tag|dep|type|sub", child.get("class", ""))
        if (
            child.tag == "a"
            or is_block
            or is_named
            or _BADGE.fullmatch(text)
            or is_a_fact(text)
            or len(text) > 80
        ):
            return True
    return False


def _queries(element: HtmlElement, record: HtmlElement) -> list[str]:
    """In order of preference: by name, by tag, and by position."""
    if element is record:
        return ["."]
    tag, names = tag_of(element), names_of(element)[:2]
    by_parent = [f"{name} > {tag}" for name in names_of(element.getparent())[:1] if not names]
    is_telling = tag in (*HEADINGS, "a", "time", "summary", "strong", "b", "dt", "em", "small")
    first = [tag, *names] if tag in HEADINGS else [*names, *[tag] * is_telling]
    return [*first, *by_parent, path_to(element, record)]


def _link_query(
    records: Sequence[HtmlElement],
    titles: Sequence[HtmlElement],
    base: str,
    known: Known | None,
) -> str | None:
    """A link counts only if it is the row's own: no other row has it, and it leaves the page."""
    queries = ["a::attr(href)"]
    for record, title in list(zip(records, titles, strict=True))[:3]:
        if title.xpath("ancestor::a | descendant-or-self::a"):
            queries += _queries(title, record)
        for anchor in islice(record.iterdescendants("a"), 8):
            queries += _queries(anchor, record)
    queries += ["./@data-href", "./@data-url", "./@data-link"]
    queries.append("""(substring-before(substring-after(@onclick[contains(., '/')], "'"), "'"))""")
    here = canonical(base.partition("#")[0])
    of_titles = [job_from(field_values(title, {"url": "."}), base).url for title in titles]

    def merit(query: str) -> tuple[int, int, bool, bool]:
        jobs = [job_from(field_values(record, {"url": query}), base) for record in records]
        links = [job.url or "" for job in jobs]
        own = {url for url in links if url and _leaves(url, here) and not _SHARING.search(url)}
        recovered = known.count_among(jobs) if known else 0
        return recovered, len(own), links == of_titles, share(JOB, links) >= 0.5

    best = max(dict.fromkeys(queries), key=merit)
    return best if 2 * merit(best)[1] > len(records) else None


def _leaves(url: str, here: str) -> bool:
    """An anchor such as `#collapse2` moves with its row. `#/jobs/2` and `#weaver` do not."""
    page, _, anchor = url.partition("#")
    is_steady = anchor.startswith(("/", "!")) or re.fullmatch(r"[\D]+|.*\d{4}.*", anchor)
    return canonical(page) != here or bool(is_steady)


def _rest_of_the_advert(records: Sequence[HtmlElement], title: HtmlElement) -> str | None:
    """Where a record is only a heading, the selector for what follows it, up to the next one."""
    first = records[0]
    if len(text_of(first) or "") > len(text_of(title) or "") + 3 or first.tag in ("li", "tr"):
        return None
    following = first.getnext()
    if following is None or following in records or following.tag == "br":
        return None
    if title.tag not in HEADINGS:
        takes_turns = len(records) > 1 and following.getnext() is records[1]
        return "./following-sibling::*[1]" if takes_turns else None
    ranks = " or ".join(f"self::{tag}" for tag in HEADINGS if tag <= title.tag)
    end = f"following-sibling::*[descendant-or-self::*[{ranks}]][1]"
    return f"(set:leading(following-sibling::*, {end}))"


def _columns(
    records: Sequence[HtmlElement], titles: Sequence[HtmlElement], *, has_siblings: bool
) -> list[Column]:
    names: dict[str, str] = {}
    pairs = list(zip(records, titles, strict=True))
    for record, title in dict.fromkeys([*pairs[:2], pairs[-1]]):
        for query, name in _cells(record, title):
            names.setdefault(query, name)
        siblings = takewhile(lambda each: each not in records, record.itersiblings("*"))
        for number, sibling in enumerate(islice(siblings, 2 * has_siblings), 1):
            for query, name in _cells(sibling, title, f"./following-sibling::*[{number}]"):
                names.setdefault(query, name)
    columns = (
        Column(query, _as_words(name), [_values(record, query) for record in records])
        for query, name in names.items()
    )
    return [column for column in columns if any(column.values)]


def _values(record: HtmlElement, query: str) -> list[str]:
    """As the spider reads a place: a line break parts two of them."""
    lines = list(map(str, flatten(field_values(record, {"location": query})["location"])))
    return [" ".join(lines)] if sum(map(len, lines)) > _ADVERT else lines


def _cells(record: HtmlElement, title: HtmlElement, start: str = "") -> Iterator[tuple[str, str]]:
    """Queries for each part of a record, each with what the page calls that part."""
    headings = record.xpath("self::tr/ancestor::table[1]//tr[th[2]][1]/*")
    around_title = set(lineage(title))
    before = (
        0  # Characters of prose so far. A place that stands deep in an advert is not the job's.
    )
    for element in islice(record.iter("*"), _LARGEST_ROW):
        text = text_of(element)
        if not text or any(
            _is_a_control(e) for e in lineage(element, record) if e not in around_title
        ):
            continue
        before += len(text) if element.tag in ("p", "li") and element is not record else 0
        path = (start or ".") + path_to(element, record)[1:]
        name = _name_of(element, record, headings)
        parts = [child for child in element.iterchildren("*") if text_of(child)]
        label = _LABEL.match(text)
        if label and len(text) < 120 and (quoted := literal(label[1])) and label[1] != text:
            holder = f"{start or '.'}/descendant-or-self::{tag_of(element)}"
            holder += f"[starts-with(normalize-space(), {quoted})][last()]"
            yield f"(substring-after(normalize-space({holder}), {quoted}))", label[1]
            continue
        is_one_fact = (
            len(parts) < 2 or element.tag in ("ul", "td") or element.find("br") is not None
        )
        if before > 4 * _ADVERT and len(text) < _ADVERT and not names_of(element):
            continue
        if (is_one_fact or len(text) > _ADVERT) and element not in around_title:
            yield from ((query, name) for query in ([path] if start else _queries(element, record)))
        if len(element) and _own_text(element):
            yield path + _OWN_TEXT, name
            yield path + _OWN_TEXT.replace("[1]", "[last()]"), name
        separator = next((each for each in _SEPARATORS if each in text), None)
        if separator and len(text) < 120 and len(parts) < 2:
            yield from ((query, "") for query in _pieces(path, separator, text.count(separator)))


def _is_a_control(element: HtmlElement) -> bool:
    is_for_sharing = re.search(r"share|social|sr-only", element.get("class", ""), re.IGNORECASE)
    return bool(is_for_sharing) or element.tag in (
        "script",
        "style",
        "svg",
        "button",
        "form",
        "dt",
        "th",
    )


def _pieces(path: str, separator: str, count: int) -> Iterator[str]:
    """Queries for each piece of a line such as "Berlin · Sales · Full-time"."""
    rest = f"concat(normalize-space({path}), '{separator}')"
    for _ in range(min(count + 1, 4)):
        yield f"(substring-before({rest}, '{separator}'))"
        rest = f"substring-after({rest}, '{separator}')"


def _name_of(element: HtmlElement, record: HtmlElement, headings: Sequence[HtmlElement]) -> str:
    """Its classes, its icon's, the label before it, and its column's heading in a table."""
    before = element.getprevious()
    icons = [each for each in (before, *element[:1]) if each is not None and not text_of(each)]
    icons = [each for each in icons if isinstance(each.tag, str)]
    keys = (
        "class",
        "itemprop",
        "data-label",
        "data-testid",
        "title",
        "aria-label",
        "alt",
        "name",
        "data-icon",
    )
    words = [each.get(key, "") for each in (element, *icons) for key in keys]
    if before is not None and isinstance(before.tag, str):
        label = text_of(before) or ""
        words += [label] if before.tag == "dt" or label.endswith(":") else []
    cell = [*lineage(element, record)][-1:]
    if headings and cell and (number := record.index(cell[0])) < len(headings):
        words.append(text_of(headings[number]) or "")
    return " ".join(words)


def _as_words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).lower()
    # These classes lay a page out, and say nothing of what a cell holds.
    return re.sub(
        r"\b(?:place|justify|items|flex|text|align) (?:items|content|end|start)\b", "", spaced
    )


def _holds_ids(column: Column) -> bool:
    ids = {texts[0] for texts in column.values if texts and re.search(r"\d{3}", texts[0])}
    is_short = all(len(each) < 40 for each in ids) and not role_share(list(ids))
    return len(ids) == len(column.values) and is_short and bool(_ID_NAME.search(column.name))
