"""The selectors for a record's fields: its title, its link, and whatever else it shows.

Each part of a record gives several selectors: by its name, its label, its icon and its position.
Each is read from a sample of the rows, and `columns` chooses among them by what they hold.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from jobmonitor.core.titles import words
from jobmonitor.core.urls import canonical
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import flatten, job_from
from jobmonitor.extract.queries import as_xpath, matches
from jobmonitor.extract.selectors import field_values
from jobmonitor.extract.text import GAPS, clean
from jobmonitor.proposals.columns import (
    Column,
    assign,
    names_a_field,
    place_score,
)
from jobmonitor.proposals.jobwords import JOB, POSTING, names_a_job, role_share, share
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.lists import TITLE_NAME
from jobmonitor.proposals.names import BOLD, HEADINGS, literal, names_of, path_to, tag_of
from jobmonitor.proposals.pieces import (
    BEFORE_ITS_PLACE,
    LONGEST_LINE,
    matched,
    pieces_of,
    place_among_tags,
    place_in_titles,
    stated_place_query,
)
from jobmonitor.proposals.records import Rows, following, ranks_that_end
from jobmonitor.proposals.texts import (
    LABEL,
    Lead,
    Title,
    holds_more_than_a_title,
    lead_of,
    own_text,
)

ALL_BOLD = "[normalize-space() = normalize-space(.//strong | .//b)][not(contains(., ':'))]"
"""In XPath, holds for a paragraph that stands in for a heading."""

BEGINS_BOLD = "[descendant::text()[normalize-space()][1][ancestor::strong | ancestor::b]]"
BEGINS_LINKED = "[descendant::text()[normalize-space()][1][ancestor::a]]"

_SAMPLE = 10
_LARGEST_ROW = 70  # Elements that are tried as a field.
_ADVERT = 200  # Characters, from which a part is a text and no fact.
_SHORTEST_TEXT = 30
_TEXT = "text()[normalize-space()]"
_LINK_AND_BADGE = "[a][*[not(self::a)][normalize-space()]]"
_FILE = re.compile(r" ?[(\[](?:PDF|pdf|\d[\d.,]* ?[KkM]i?[Bo]\b)")
_SHARING = re.compile(r"[?&]\w+=https?(?::|%3A)|/(?:share|intent)\b", re.IGNORECASE)
_FOR_ANY_JOB = re.compile(r"/(?:[ck]onta[ck]t[\w-]*|apply|bewerb\w+|entry)(?:\.\w+)?/?(?:#.*)?$")
_ID_NAME = re.compile(r"\b(?:id|ref\w*|req\w*|number|kennziffer)\b")
_NAMING = ("class", "itemprop", "data-label", "data-testid", "title", "aria-label", "alt", "name")
_OPENERS = ("data-bs-target", "data-target", "aria-controls", "href")
_ICON_FONT = re.compile(r"material-(?:icon|symbol)")
_DIALOG = "(.//* | following-sibling::*[1])[self::dialog or contains(@class, 'modal')][*]"


class _Cell(NamedTuple):
    query: str
    name: str  # What the page calls it.
    is_labelled: bool = False


def fields_for(rows: Rows, base: str, known: Known | None) -> dict[str, str] | None:
    """None if no one selector reads the titles."""
    stride = max(len(rows.records) // _SAMPLE, 1)
    records, titles = rows.records[::stride][:_SAMPLE], rows.titles[::stride][:_SAMPLE]
    title = _title_query(records, titles, rows)
    if title is None:
        return None
    fields = {"title": title}
    rest = _rest_query(rows)
    if url := _link_query(records, titles, rest, base, known):
        fields["url"] = url
    read = [_texts(record, title) for record in records]
    columns = [
        column
        for column in _columns(records, titles, rest)
        if sum(_overlap(*pair) for pair in zip(column.values, read, strict=True)) * 2 < len(read)
    ]
    postings = [known.titled(texts[0]) if known and texts else () for texts in read]
    fields |= assign(columns, known, postings)
    if "location" not in fields and (not known or known.have("location") or not known.is_history):
        fields |= _place_from_titles(Column(title, "", read), rows, known)
    if not url and (ids := next(filter(_holds_ids, columns), None)):
        fields["id"] = ids.query
    if text := _text_query(records, rest, fields):
        fields["description"] = text
    return fields


def _place_from_titles(titles: Column, rows: Rows, known: Known | None) -> dict[str, str]:
    """Titles lose their places only where each ends in a dash and a place, and none is known so."""
    if not (places := place_in_titles(titles)):
        return {}
    fields = {"location": places.query}
    pairs = zip(titles.values, places.values, strict=True)
    are_last = all(t and p and re.split(" [-–—|] ", t[0])[-1] == p[0] for t, p in pairs)
    is_known_whole = known and any(known.has_exactly(each.text) for each in rows.titles)
    if are_last and len(titles.values) > 1 and not is_known_whole:
        fields["title"] = matched(as_xpath(titles.query), BEFORE_ITS_PLACE)
    return fields


def _text_query(
    records: Sequence[HtmlElement], rest: str | None, fields: dict[str, str]
) -> str | None:
    """All of a record, where that is the job's advert and no one part of it holds more."""

    def length(query: str) -> int:
        found = (field_values(record, {"description": query}) for record in records)
        lengths = sorted(len(job_from(values, "").description or "") for values in found)
        return lengths[len(lengths) // 2]

    # A date such as "3 days ago" would change the text each day.
    whole = None if "posted_at" in fields else f"(. | {rest})" if rest else "."
    facts = sum(length(fields[name]) for name in fields.keys() - {"url", "description"})
    least = facts + (2 * _ADVERT if "url" in fields else _SHORTEST_TEXT)
    best = length(fields["description"]) if "description" in fields else 0
    lengths = {query: length(query) for query in (rest, whole) if query}
    if rest and lengths[rest] + facts + _SHORTEST_TEXT > max(lengths.values()):
        whole = rest  # The record itself has only the title and facts.
    return whole if whole and lengths[whole] > max(least, best) else None


def _texts(record: HtmlElement, query: str) -> list[str]:
    return list(map(str, flatten(field_values(record, {"title": query})["title"])))


def _overlap(texts: Sequence[str], titles: Sequence[str]) -> bool:
    """Whether a cell is the title or holds it. A text may name it in passing."""
    return any(
        titles and titles[0] in text and len(text) < 3 * len(titles[0]) + 60 for text in texts
    )


def _title_query(records: Sequence[HtmlElement], titles: Sequence[Title], rows: Rows) -> str | None:
    """Where any title has more in its element, such as a badge, only its own text is read."""
    inner = [_innermost(title.element) for title in titles]
    has_extras = any(
        holds_more_than_a_title(_innermost(title.element)) or title.text != text_of(title.element)
        for title in rows.titles[: 10 * _SAMPLE]
    )
    wanted = [own_text(each) for each in inner] if has_extras else [each.text for each in titles]
    queries: list[str] = []
    for record, title, element in list(zip(records, titles, inner, strict=True))[:3]:
        if has_extras:
            paths = [f".//{tag_of(element)}"] * (element is not record) + [path_to(element, record)]
            queries += [f"{path}/{_TEXT}[1]" for path in paths]
        else:
            queries += _queries(title.element, record)
    rank = tag_of(titles[-1].element)
    if rank in HEADINGS and records[0].xpath(f"../*//{rank}{_LINK_AND_BADGE}"):
        queries.insert(0, f"{rank} > a")
    if records[0].tag in BOLD:
        queries.insert(0, ".")
    elif lead := lead_of(titles[0]):
        whatever_its_style = _lead_queries(lead, records[0])
        if (lead.is_typed or records[0].tag == "p") and not has_extras:
            queries.insert(0, whatever_its_style[0])
        queries += whatever_its_style

    def hits(query: str) -> int:
        found = (_texts(record, query)[:1] for record in records)
        return sum(texts == [text] for texts, text in zip(found, wanted, strict=True))

    best = max(dict.fromkeys(queries), key=hits)
    if hits(best) < 0.8 * len(records) or not _texts(records[0], best):
        return None
    labels = {found[1] if (found := LABEL.match(text or "")) else "" for text in wanted}
    label, path = labels.pop(), path_to(titles[0].element, records[0])
    is_for_titles = (TITLE_NAME.search(label) or POSTING.match(label)) and not names_a_job(label)
    if not labels and is_for_titles and (quoted := literal(label)):
        return f"(substring-after({path}, {quoted}))"  # "Job title: Cook"
    if all(re.match(r"\d\d?[.)] ", text or "") for text in wanted):
        return matched(path, r"^(?:\d+[.)] )?(.+)")  # Its number changes when another job goes.
    if any(_FILE.search(text or "") for text in wanted):
        return matched(path, f"^(.+?)(?:{_FILE.pattern}|$)")  # "Cook (PDF, 80 KB)"
    return best


def _lead_queries(lead: Lead, record: HtmlElement) -> list[str]:
    """Selectors that read a title in any type style or heading rank, the best first."""
    if lead.style.isdigit():
        cell = path_to(lead.block, record)
        first_text = f"({cell}//{_TEXT})[1]"
        return [first_text, cell] if len(lead.block) else [cell, first_text]
    if lead.style == "heading":
        return [", ".join(HEADINGS[1:5])]
    if lead.style == "link":
        return ["a", f"(.//a//{_TEXT})[1]"]
    return ["strong, b", f"(.//{_TEXT})[1]"]


def _innermost(title: HtmlElement) -> HtmlElement:
    return next((each for each in title.iter("*") if own_text(each)), title)


def _queries(element: HtmlElement, record: HtmlElement) -> list[str]:
    """In order of preference: by name, by tag, and by position from the start and from the end."""
    if element is record:
        return ["."]
    tag, names = tag_of(element), names_of(element)[:2]
    by_parent = [f"{name} > {tag}" for name in names_of(element.getparent())[:1] if not names]
    is_telling = tag in (*HEADINGS, "a", "time", "summary", "strong", "b", "dt", "em", "small")
    first = [tag, *names] if tag in HEADINGS else [*names, *[tag] * is_telling]
    return [*first, *by_parent, *_paths(element, record)]


def _paths(element: HtmlElement, record: HtmlElement) -> list[str]:
    """Some rows may have a part that others lack, which shifts those after it."""
    return list(dict.fromkeys([path_to(element, record), path_to(element, record, from_end=True)]))


def _link_query(
    records: Sequence[HtmlElement],
    titles: Sequence[Title],
    rest: str | None,
    base: str,
    known: Known | None,
) -> str | None:
    """A link counts only if it is the row's own: no other row has it, and it leaves the page."""
    queries = ["a::attr(href)"]
    for record, title in list(zip(records, titles, strict=True))[:3]:
        if record.xpath("ancestor::a[@href]"):
            queries.append("./ancestor::a[1]/@href")
        elif title.href:
            queries += _queries(title.element, record)
        for anchor in islice(record.iterdescendants("a"), 8):
            queries += _queries(anchor, record)
    if rest:
        queries += [f"({rest}/descendant-or-self::a)[{end}]" for end in ("1", "last()")]
    queries += [f".//@data-{name}" for name in ("href", "url", "link")]
    queries.append(
        """(substring-before(substring-after(.//@onclick[contains(., '/')], "'"), "'"))"""
    )
    here = canonical(base.partition("#")[0])
    of_titles = [job_from({"url": title.href}, base).url for title in titles]

    def merit(query: str) -> tuple[int, int, bool, bool, bool]:
        jobs = [job_from(field_values(record, {"url": query}), base) for record in records]
        links = [job.url or "" for job in jobs]
        own = {url for url in links if url and _is_a_jobs_own(url, here)}
        recovered = known.count_among(jobs) if known else 0
        is_named = not set(words(titles[0].text)).isdisjoint(words(links[0]))
        return recovered, len(own), links == of_titles, is_named, share(JOB, links) >= 0.5

    best = max(dict.fromkeys(queries), key=merit)
    return best if 2 * merit(best)[1] > len({title.text for title in titles}) else None


def _is_a_jobs_own(url: str, here: str) -> bool:
    """An anchor such as `#collapse2` moves with its row. `#/jobs/2` and `#weaver` do not."""
    page, _, anchor = url.partition("#")
    is_steady = anchor.startswith(("/", "!")) or re.fullmatch(r"[\D]+|.*\d{4}.*", anchor)
    if _SHARING.search(url) or _FOR_ANY_JOB.search(url):
        return False
    return canonical(page) != here or bool(is_steady)


def _rest_query(rows: Rows) -> str | None:
    """Where a job's other parts follow its record, the selector for them."""
    first, title, records = rows.records[0], rows.titles[0], set(rows.records)
    pairs = list(zip(rows.records, rows.titles, strict=True))[:_SAMPLE]
    after = [following(record, its_title, records) for record, its_title in pairs]
    has_more = [any(map(text_of, parts)) for parts in after]
    if len(pairs) > 1:
        is_spread = sum(has_more[:-1]) > 0.6 * len(has_more[:-1])
    else:
        is_bare = len(text_of(first) or "") <= len(title.text) + 3
        is_button = len(after[0]) == 1 and bool(after[0][0].xpath("descendant-or-self::a"))
        is_second_row = bool(first.xpath("self::tr/following-sibling::tr[1]/td[@colspan]"))
        is_spread = has_more[0] and (
            is_bare or is_second_row or (is_button and not first.xpath(".//a"))
        )
    if not is_spread or first.tag in ("li", "a"):
        return None
    ranks = " or ".join(f"self::{tag}" for tag in ranks_that_end(title))
    end = f"descendant-or-self::*[{ranks}]"
    if title.element.tag not in HEADINGS:
        tests = (test for test in _tests_for(first, title.element) if first.xpath(test))
        between = [part for parts in after[:-1] or [after[0][:1]] for part in parts]
        test = next((t for t in tests if not any(part.xpath(t) for part in between)), None)
        if test is None:
            return "./following-sibling::*[1]"
        end = f"{test} or {end}"
    return f"(set:leading(following-sibling::*, following-sibling::*[{end}][1]))"


def _tests_for(record: HtmlElement, title: HtmlElement) -> Iterator[str]:
    """XPath tests that may tell a record from the parts that follow it."""
    tag = tag_of(record)
    if any(each.tag in BOLD for each in (title, *lineage(title, record))):
        yield f"self::{tag}{ALL_BOLD}"
        yield f"self::{tag}{BEGINS_BOLD}"
    yield f"self::{tag}"
    for element, axis in ((record, "self"), (title, "descendant")):
        for name in names_of(element)[:2]:
            if "[" not in name:
                yield f"{axis}::*[contains(@class, '{name.partition('.')[2]}')]"
    yield f"descendant::{tag_of(title)}"


def _columns(
    records: Sequence[HtmlElement], titles: Sequence[Title], rest: str | None
) -> list[Column]:
    found: dict[str, _Cell] = {}
    pairs = list(zip(records, titles, strict=True))
    scope = f"(. | {rest})" if rest else "."
    for record, title in dict.fromkeys([*pairs[:2], pairs[-1]]):
        cells = list(_cells(record, title.element, ".", scope))
        for number, part in enumerate(matches(record, rest)[:4] if rest else (), 1):
            cells += _cells(part, title.element, f"./following-sibling::*[{number}]", scope)
        for cell in (*cells, *_cells_outside(record, title)):
            found.setdefault(cell.query, cell)
    texts = f"{scope}//{_TEXT}"
    if records[0].tag in BOLD:  # What follows it is in no tag of the job's own.
        texts = f"(following::{_TEXT}[1] | following::{_TEXT}[2])"
    lines = [[" ".join(text.split()) for text in matches(each, texts)] for each in records]
    if stated := stated_place_query(lines, texts):
        found[stated] = _Cell(stated, "location", is_labelled=True)
    columns = [
        Column(query, _as_words(name), [_values(each, query) for each in records], False, labelled)
        for query, name, labelled in found.values()
    ]
    columns = [column for column in columns if any(column.values) and not _is_one_dialog(column)]
    for query in filter(None, [place_among_tags(column) for column in columns]):
        columns.append(Column(query, "", [_values(each, query) for each in records], is_piece=True))
    return columns + [piece for column in columns for piece in pieces_of(column)]


def _is_one_dialog(column: Column) -> bool:
    """Every row opens the same one, such as the form to apply with."""
    first, *others = column.values
    return "id(" in column.query and bool(others) and all(each == first for each in others)


def _values(record: HtmlElement, query: str) -> list[str]:
    """As the spider reads a place: a line break parts two of them."""
    lines = list(map(str, flatten(field_values(record, {"location": query})["location"])))
    return [" ".join(lines)] if sum(map(len, lines)) > _ADVERT else lines


def _cells(part: HtmlElement, title: HtmlElement, start: str, scope: str) -> Iterator[_Cell]:
    """For one part of a record, which `start` selects. `scope` selects all of them."""
    headings = part.xpath("self::tr/ancestor::table[1]/descendant::tr[*[2]][1]/*")
    around_title = set(lineage(title))
    prose = 0  # Characters so far. A bare place that stands deep in an advert is not the job's.
    for element in islice(part.iter("*"), _LARGEST_ROW):
        if _ICON_FONT.search(element.get("class", "")):  # Its text is the icon's name.
            yield from _labelled(element, scope, is_shown=False)
            continue
        if any(_is_a_control(e) for e in lineage(element, part) if e not in around_title):
            continue
        if not (text := text_of(element)):
            yield from _after_icon(element, scope)
            continue
        is_shown = not any(map(is_hidden, lineage(element, part)))
        if text != text_of(title) or ":" in text:  # A title in a `dt` is no label.
            yield from _labelled(element, scope, is_shown=is_shown)
        if element.tag in ("dt", "th") or (not is_shown and len(text) < _ADVERT / 2):
            continue
        prose += len(text) if element.tag in ("p", "li") and element is not part else 0
        if prose > 4 * _ADVERT and len(text) < _ADVERT and not names_of(element):
            continue
        paths = [start + path[1:] for path in _paths(element, part)]
        name = _name_of(element, part, headings)
        children = [child for child in element.iterchildren("*") if text_of(child)]
        are_places = len(children) < 8 and all(place_score(text_of(e) or "") for e in children)
        is_one_fact = len(children) < 2 or are_places or names_a_field(_as_words(name))
        is_whole = is_one_fact or element.tag in ("ul", "td") or len(text) > _ADVERT / 2
        if is_whole and element not in around_title:
            yield from (
                _Cell(q, name) for q in (_queries(element, part) if start == "." else paths)
            )
        if 1 < len(children) < 8 and len(text) < _ADVERT and element not in around_title:
            yield _Cell(f"{paths[0]}/*", "")
        if len(element) and own_text(element):
            yield from (_Cell(f"{paths[0]}/{_TEXT}[{n}]", name) for n in ("1", "2", "last()"))


def _cells_outside(record: HtmlElement, title: Title) -> Iterator[_Cell]:
    """The words after a link, the dialog that a card opens, and the headings of a row's group."""
    if clean(record.tail):
        yield _Cell("./following-sibling::node()[1][self::text()]", "")
    if record.tag in BOLD or (record.tag == "a" and record.xpath("following-sibling::br")):
        yield _Cell(f"./following::{_TEXT}[1]", "")
    if record.xpath(_DIALOG):
        yield _Cell(f"(string({_DIALOG}))", "")
    for name in _OPENERS:
        target = f"id(translate(descendant-or-self::*/@{name}, '#', ''))"
        if any(record not in lineage(each) for each in record.xpath(target)):
            yield _Cell(f"(string({target}))", "")
    if record.tag == "tr":
        yield _Cell("./preceding-sibling::tr[count(*) = 1][1]", "group")
    for heading in reversed(title.above[-2:]):
        if heading.element.tag != "h1" and record not in lineage(heading.element):
            yield _Cell(f"./preceding::{heading.element.tag}[1]", "group")
    if record.tag == "li":
        yield _Cell("../preceding-sibling::*[1]", "group")
    for height, box in enumerate(islice(record.iterancestors(), 3), 1):
        first = box[0]
        if first not in lineage(record) and first.tag in {*GAPS, "span"} - {record.tag, "h1"}:
            yield _Cell(f"./ancestor::*[{height}]/*[1]", "group")


def _labelled(element: HtmlElement, scope: str, *, is_shown: bool) -> Iterator[_Cell]:
    """The value after a label such as "Location:", wherever in a row the label stands."""
    for text in filter(None, map(clean, (element.text, *(child.tail for child in element)))):
        found = LABEL.search(text[:LONGEST_LINE])
        is_a_name = len(text) < 25 and (element.tag in ("dt", "th") or _is_a_fields_name(text))
        label = found[1] if found else text if is_a_name and text == text_of(element) else ""
        if not label or not (quoted := literal(label)):
            continue
        node = f"({scope}//text()[contains(translate(., '\xa0', ' '), {quoted})])[1]"
        if not text.endswith(label):
            yield _Cell(f"(substring-after(normalize-space({node}), {quoted}))", label, True)
            continue
        # In a panel that is folded away, the spider reads a string but no element.
        is_folded = any(map(is_hidden, lineage(element)))
        if is_shown and not is_folded and not clean(element.tail) and text == text_of(element):
            term = next(element.iterancestors("dt", "th"), None)
            holder = ".." if term is None else f"ancestor::{term.tag}[1]"
            yield _Cell(f"{node}/{holder}/following-sibling::*[1]", label)
        after = f"{node}/following::text()[normalize-space(translate(., ':\xa0', ''))][1]"
        yield _Cell(f"(string({after}))", label, True)


def _is_a_fields_name(text: str) -> bool:
    """Such as "Work location", and not "Location Leeds"."""
    *before, last = text.split()
    return names_a_field(last) and not any(map(place_score, before))


def _after_icon(icon: HtmlElement, scope: str) -> Iterator[_Cell]:
    for key, value in icon.items():
        name = value[-100:].rpartition("/")[2]  # Of a file, without its folders.
        for word in re.findall(r"[A-Za-z][\w-]+", name) if key != "d" else ():
            if names_a_field(_as_words(word)):
                holder = f"({scope}//*[@*[contains(., '{word}')]][not(normalize-space())])[1]"
                yield _Cell(f"{holder}/following::{_TEXT}[1]", word)


def _is_a_control(element: HtmlElement) -> bool:
    if element.get("href", "").startswith("mailto:"):
        return True
    is_for_sharing = re.search(r"share|social", element.get("class", ""))
    is_in_a_picture = element.getparent().tag == "svg" and element.tag != "use"
    return bool(is_for_sharing or is_in_a_picture) or element.tag in ("script", "style", "form")


def _name_of(element: HtmlElement, record: HtmlElement, headings: Sequence[HtmlElement]) -> str:
    """Its classes, its icon's, and its column's heading in a table."""
    icons = [each for each in (element.getprevious(), *element[:1]) if each is not None]
    icons = [each for each in icons if isinstance(each.tag, str) and not text_of(each)]
    wrappers = takewhile(lambda each: len(each) == 1, lineage(element.getparent(), record))
    named = (element, *icons, *islice(wrappers, 2 * (element is not record)))
    found = [each.get(key, "") for each in named for key in _NAMING]
    if any(
        text_of(each) == text_of(element)
        for each in element.xpath("parent::a | descendant-or-self::a[1]")
    ):
        found.append("link")
    if element.text_content().lstrip().startswith("📍"):
        found.append("pin")
    cell = [*lineage(element, record)][-1:]
    if headings and cell and (number := record.index(cell[0])) < len(headings):
        found.append(text_of(headings[number]) or "")
    return " ".join(found)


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
