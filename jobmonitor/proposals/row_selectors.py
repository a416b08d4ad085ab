"""The `container` and `item` that find a list's records again, with the jobs that open later.

A selector by name comes first. Where none fits, rows that are no jobs are left out by the heading
above them, or else by their words, so that a new row is always read.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from lxml.html import HtmlElement

from jobmonitor.extract.elements import lineage
from jobmonitor.extract.queries import as_xpath, matches
from jobmonitor.proposals.cells import ALL_BOLD, BEGINS_BOLD, BEGINS_LINKED
from jobmonitor.proposals.jobwords import (
    CAREERS,
    JOB,
    OPENINGS,
    POSTING,
    is_an_open_application,
    is_section_heading,
    title_score,
)
from jobmonitor.proposals.names import (
    BOLD,
    HEADINGS,
    PAGE,
    STYLING,
    lasts,
    literal,
    names_of,
    tag_of,
)
from jobmonitor.proposals.records import (
    ROW_TAGS,
    Rows,
    closed_test,
    common_ancestor,
    folder_of,
    texts_in,
)
from jobmonitor.proposals.texts import lead_of

_MOST_TESTS = 12  # By which a selector leaves rows out.
_MOST_OTHERS = 200
_SAMPLE = 60
_LEAD_IN = "normalize-space(../preceding::text()[normalize-space()][1])"
OWN_WORDS = "substring(normalize-space(), 1, 40)"


def row_selectors(rows: Rows) -> tuple[str, str]:
    """The container and item that find these records and the fewest others, the plainest first."""
    wanted = set(rows.records)
    root = rows.records[0].getroottree().getroot()
    boxes = {name: matches(root, name) for name in _container_names(rows.records)}
    best, others = ("body", tag_of(rows.records[0])), None
    for item in dict.fromkeys(_items(rows)):
        for container, found in boxes.items():
            matched = {row for box in found for row in matches(box, item) if row is not box}
            if matched == wanted:
                return container, item
            if matched > wanted and (others is None or len(matched - wanted) < len(others)):
                best, others = (container, item), matched - wanted
    if not others or len(others) > _MOST_OTHERS:
        return best
    tests = _tests_against(others, rows)
    return best[0], _as_xpath(best[1]) + "".join(tests) if tests else best[1]


def _tests_against(others: Collection[HtmlElement], rows: Rows) -> list[str]:
    """XPath tests that the jobs pass and the other rows fail. A job's second copy may stay."""
    titles = {title.text for title in rows.titles}
    signs = {each: closed_test(each) or _open_application_test(each, rows) for each in others}
    tests = sorted({f"[not({test})]" for test in signs.values() if test})
    left = [each for each, test in signs.items() if not test]
    left = [
        each for each in left if titles.isdisjoint(texts_in([each])[:3]) or each in _above(rows)
    ]
    sample = [*rows.records[:_SAMPLE], *rows.records[-_SAMPLE:]]
    lowest = max((heading.element.tag for heading in rows.titles[0].above), default="")
    marks = [f"normalize-space(preceding::{tag}[1])" for tag in HEADINGS if tag <= lowest]
    for mark in [*marks, *[_LEAD_IN] * (rows.records[0].tag == "li"), OWN_WORDS]:
        if mark == OWN_WORDS:
            left = [each for each in left if not _may_be_a_job(each, rows)]
        ours = {record.xpath(mark) for record in sample} if left else set()
        theirs = {each: str(each.xpath(mark)) for each in left}
        ours_too = ours if mark == OWN_WORDS else ours | titles | {""}
        left = [each for each, words in theirs.items() if words in ours_too or not literal(words)]
        foreign = {words for each, words in theirs.items() if each not in left}
        only = str(next(iter(ours))) if len(ours) == 1 else ""
        if foreign and _announces_jobs(only) and mark != OWN_WORDS:
            tests.append(f"[{mark} = {literal(only)}]")
        else:
            tests += [f"[{mark} != {literal(words)}]" for words in sorted(foreign)]
    return tests if len(tests) <= _MOST_TESTS else []


def _open_application_test(other: HtmlElement, rows: Rows) -> str | None:
    """For a row with such a title, unless a job has the same words on a button."""
    for text in filter(is_an_open_application, texts_in([other])[:3]):
        test = f".//text()[normalize-space() = {literal(text)}]"
        if literal(text) and other.xpath(test) and not any(r.xpath(test) for r in rows.records):
            return test
    return None


def _may_be_a_job(other: HtmlElement, rows: Rows) -> bool:
    """It links into the jobs' folder, or stands beside them and names a kind of work."""
    folder = _jobs_folder(rows)
    texts = texts_in([other])
    if not texts or is_section_heading(texts[0]):
        return False
    if other.getparent() is rows.records[0].getparent() and title_score(texts[0]) >= 0.4:
        return True
    return bool(folder) and any(folder in each.get("href", "") for each in other.iter("a"))


def _jobs_folder(rows: Rows) -> str:
    """Of `/lyon/jobs/` only `/jobs/`, as the next job may be another branch's."""
    folder = folder_of([each.href for each in rows.titles])
    last = folder.rstrip("/").rpartition("/")[2]
    return f"/{last}/" if f"/{last}/" in folder and POSTING.search(last) else folder


def _above(rows: Rows) -> set[HtmlElement]:
    return set(rows.records[0].iterancestors())


def _announces_jobs(heading: str) -> bool:
    """A number in it is likely to be a count, which will change."""
    is_lasting = literal(heading) and len(heading) < 80 and not re.search(r"\d", heading)
    return bool(is_lasting and (OPENINGS.search(heading) or CAREERS.search(heading)))


def _as_xpath(item: str) -> str:
    return f"./{as_xpath(item).removeprefix('./')}"


def _container_names(records: Sequence[HtmlElement]) -> list[str]:
    """The nearest first, but a name that an unrelated page is likely to have too comes later."""
    telling: list[str] = []
    vague: list[str] = []
    box = common_ancestor(records) if len(records) > 1 else records[0].getparent()
    for each in islice(lineage(box), 7):
        if each.tag in PAGE:
            break
        # Round a lone job, an id may be that job's own.
        is_shared = len(records) > 1 or JOB.search(each.get("id", "")) or len(each) > 2
        if lasts(each.get("id", "")) and is_shared:
            telling.append(f"#{each.get('id')}")
        for name in names_of(each)[:2]:
            (vague if STYLING.match(name.partition(".")[2]) else telling).append(name)
        if each.tag in ("main", "table", "aside") or "-" in each.tag:
            vague.append(each.tag)
    return list(dict.fromkeys([*telling[:5], *vague[:3], "body"]))


def _items(rows: Rows) -> Iterator[str]:
    first, title = rows.records[0], rows.titles[0].element
    tag, parent = tag_of(first), first.getparent()
    if tag in BOLD and not names_of(first):
        yield ".//*[self::strong or self::b][normalize-space()][not(contains(., ':'))]"
    shared = (
        name for name in names_of(first) if all(name in names_of(r) for r in rows.records[:20])
    )
    plain = list(islice(shared, 2))
    if tag == "tr" and len(rows.records) == 1:  # Rows often take turns between two classes.
        plain = [name for name in plain if JOB.search(name)]
    if tag in ("li", "tr", "article", "details", "dt", *HEADINGS) or "-" in tag:
        plain.append(tag)
    plain += [f"{name} > {tag}" for name in (*names_of(parent)[:1], tag_of(parent))]
    if tag == "tr":
        plain = [f"{name}:has(td)" for name in plain if name.endswith("tr")] + plain
    lead = lead_of(rows.titles[0])
    tests = [f"{ALL_BOLD}[normalize-space()]"]
    if lead and lead.block is first:
        tests.append(BEGINS_LINKED if lead.style == "link" else BEGINS_BOLD)
    for test in tests:
        if tag in ("p", "div") and all(
            each.xpath(f"self::{tag}{test}") for each in rows.records[:_SAMPLE]
        ):
            yield f".//p{test}" if tag == "p" else f".//div[not(div)]{test}"
            if tag == "p":
                return
    if lead and lead.block.tag == "p" and tag == "a":
        yield f".//p{BEGINS_LINKED}//a"
    if lead and lead.is_typed and tag in ("tr", "dt", "details"):
        yield from plain
        return
    # One row does not show that a class such as `col` is the rows' alone.
    if title is first or len(rows.records) > 1 or JOB.search(plain[0]) or tag in ROW_TAGS:
        yield from plain
    if title is not first:
        inner = next((name for name in names_of(title) if "[" not in name), tag_of(title))
        child = "> " if title.getparent() is first else ""
        yield from (f"{name}:has({child}{inner})" for name in [*plain, tag])
    ranks = sorted({each.element.tag for each in rows.titles})
    if len(ranks) > 1 and set(ranks) <= set(HEADINGS):
        heading = f"*[{' or '.join(f'self::{rank}' for rank in ranks)}]"
        if title is first:
            yield f".//{heading}"
        else:
            yield from (f"{_as_xpath(name)}[.//{heading}]" for name in plain)
    if folder := _jobs_folder(rows):
        in_folder = f"[contains(@href, '{folder}')]"
        yield (
            f"a[href*='{folder}']"
            if tag == "a"
            else f".//{tag}[.//a{in_folder}][not(.//{tag}//a{in_folder})]"
        )
    # With no names to go by, the tags round it and in it.
    down = "/".join(tag_of(each) for each in reversed([*lineage(title, first)]))
    around = [tag_of(each) for each in islice(lineage(first), 4) if each.tag not in PAGE]
    inside = f"[{down}]" if down else ""
    if first.xpath(".//a"):
        yield f".//{tag}{inside}[.//a][not(.//{tag}{inside}[.//a])]"
    yield f".//{'/'.join(reversed(around))}{inside}"
    yield f".//{tag}{inside}[count(ancestor::*) = {len([*first.iterancestors()])}]"
