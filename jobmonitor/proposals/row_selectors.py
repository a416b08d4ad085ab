"""The `container` and `item` that find a list's records again, with the jobs that open later.

A selector by name comes first. Where none fits, rows that are no jobs are left out by their words,
so that a new row is always read.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from lxml.html import HtmlElement

from jobmonitor.extract.elements import lineage
from jobmonitor.extract.queries import as_xpath, matches
from jobmonitor.proposals.jobwords import (
    JOB,
    is_section_heading,
)
from jobmonitor.proposals.names import (
    HEADINGS,
    PAGE,
    STYLING,
    lasts,
    literal,
    names_of,
    tag_of,
)
from jobmonitor.proposals.records import (
    Rows,
    closed_status,
    common_ancestor,
    folder_of,
    titles_in,
)

_MOST_NAMED = 12  # Rows that a selector leaves out by their words.


def row_selectors(rows: Rows, fields: Collection[str]) -> tuple[str, str]:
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
    # Any other row that may be a job is read with them.
    texts = {each: next(titles_in(each), None) for each in others or ()}
    no_jobs = [each for each, title in texts.items() if title and is_section_heading(title.text)]
    if "url" in fields:  # A row that is built like the jobs' is one, whatever its title.
        no_jobs = [each for each in no_jobs if _tags_in(each) != _tags_in(rows.records[0])]
    item = _without(best[1], no_jobs)
    for status in sorted({status for each in texts if (status := closed_status(each))}):
        item = f"{_as_xpath(item)}[not(.//text()[normalize-space() = '{status}'])]"
    return best[0], item


def _tags_in(element: HtmlElement) -> list[str]:
    return [each.tag for each in element.iter("*")]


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
        if each.tag in ("main", "table"):
            vague.append(each.tag)
    return list(dict.fromkeys([*telling[:5], *vague[:3], "body"]))


def _items(rows: Rows) -> Iterator[str]:
    first, title = rows.records[0], rows.titles[0].element
    tag, parent = tag_of(first), first.getparent()
    plain = [
        name for name in names_of(first) if all(name in names_of(r) for r in rows.records[:20])
    ]
    plain = plain[:2]
    if tag in ("li", "tr", "article", "details", "dt", *HEADINGS):
        plain.append(tag)
    plain += [f"{name} > {tag}" for name in (*names_of(parent)[:1], tag_of(parent))]
    if tag == "tr":
        plain = [f"{name}:has(td)" for name in plain if name.endswith("tr")] + plain
    yield from plain
    if title is not first:
        inner = next((name for name in names_of(title) if "[" not in name), tag_of(title))
        child = "> " if title.getparent() is first else ""
        yield from (f"{name}:has({child}{inner})" for name in [*plain, tag])
    if all(each.href for each in rows.titles) and (
        folder := folder_of([t.href for t in rows.titles])
    ):
        in_folder = f"[contains(@href, '{folder}')]"
        yield (
            f"a[href*='{folder}']"
            if tag == "a"
            else f".//{tag}[.//a{in_folder}][not(.//{tag}//a{in_folder})]"
        )
    if tag in HEADINGS:
        yield from _headings(rows)


def _headings(rows: Rows) -> Iterator[str]:
    """Headings that are jobs, told from the others by the section that they are in."""
    first = rows.records[0]
    for higher in reversed([tag for tag in HEADINGS if tag < first.tag]):
        for section in first.xpath(f"preceding::{higher}[1]"):
            if quoted := literal(section.xpath("normalize-space()")):
                yield f".//{first.tag}[preceding::{higher}[1][normalize-space() = {quoted}]]"


def _without(item: str, others: Collection[HtmlElement]) -> str:
    """`item`, less a few rows that are no jobs. A new job's row is then sure to be read."""
    starts = {each.xpath("substring(normalize-space(), 1, 40)") for each in others}
    if not 0 < len(starts) <= _MOST_NAMED or not all(map(literal, starts)):
        return item
    tests = (
        f"[substring(normalize-space(), 1, 40) != {literal(start)}]" for start in sorted(starts)
    )
    return _as_xpath(item) + "".join(tests)
