"""Proposing an `html` source from a page's repeated rows and its stated total.

Each guess is judged by what the spider's own reader makes of it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import canonical
from jobmonitor.discovery.jobwords import ARTICLE, JOB, POSTING, may_be_title, role_share
from jobmonitor.discovery.proposals.shapes import container_of, names_of, repeated
from jobmonitor.extract.controls import next_selector
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.fields import job_from
from jobmonitor.extract.queries import matches, select
from jobmonitor.extract.selectors import base_url, field_values, read_rows, read_total

_SAMPLE = 12
_MOST_GUESSES = 25
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TITLE_CLASS = re.compile(r"tit+le|titel|titre|name|heading|position|role", re.IGNORECASE)
_NOT_ITS_OWN = re.compile(r"^\w+://[^/]+|https?(?::|%3A).*")  # The host, and a URL to share.
_EXTRAS = {
    "location": re.compile(r"location|\b(?:place|city|office|lieu|ort)\b|standort|ubicaci", re.I),
    "department": re.compile(r"department|\b(?:dept|team)\b|abteilung", re.IGNORECASE),
}


@dataclass(frozen=True, slots=True)
class Proposal:
    keys: dict[str, Any]  # Of an `html` source, less `spider` and `url`.
    jobs: list[Job]
    score: float


def propose(page: Selector, url: str) -> Proposal | None:
    """The likeliest list of jobs on the page, or None if nothing there looks like one."""
    base = base_url(page, url)
    guesses = [_judged(page, item, rows, base) for item, rows in _likely_groups(page.root)]
    best = max(filter(None, guesses), key=lambda guess: guess.score, default=None)
    if best is None:
        return None
    following = next_selector(page, base, url)
    paging = {"next": following, "total": total_selector(page, len(best.jobs), bool(following))}
    keys = best.keys | {key: query for key, query in paging.items() if query}
    return Proposal(keys, best.jobs, best.score)


def _likely_groups(root: HtmlElement) -> list[tuple[str, list[HtmlElement]]]:
    """A quick sifting, since reading rows in full is slow. One class may serve several lists."""
    ranked = []
    for item, elements in repeated(root).items():
        parents = Counter(element.getparent() for element in elements)
        lists = [parent for parent, size in parents.most_common(4) if 1 < size < len(elements)]
        for rows in [elements, *([e for e in elements if e.getparent() is p] for p in lists)]:
            starts = [" ".join(" ".join(row.itertext()).split())[:150] for row in rows[:_SAMPLE]]
            links = [link for row in rows[:_SAMPLE] for link in row.xpath("(.|.//a)/@href")[:1]]
            signs = role_share(starts) + _share(JOB, links) + bool(JOB.search(item))
            if signs:
                ranked.append((signs * min(len(rows), 30) ** 0.5, item, rows))
    groups: dict[tuple[HtmlElement, ...], str] = {}
    for _, item, rows in sorted(ranked, key=lambda each: -each[0]):
        groups.setdefault(tuple(rows), item)
    return [(item, list(rows)) for rows, item in groups.items()][:_MOST_GUESSES]


def _judged(page: Selector, item: str, rows: list[HtmlElement], base: str) -> Proposal | None:
    fields = likely_fields([row for row in rows if not row.xpath("./th[2]")][:_SAMPLE], base)
    if fields is None or (len(rows) == 1 and _is_no_row(rows[0], fields["title"])):
        return None
    if item.endswith("tr") and any(row.xpath("./th[2]") for row in rows):
        item += ":has(td)"
        rows = [row for row in rows if row.find("td") is not None]
    container = container_of(rows, item)
    found = read_rows(select(page, container), item, fields, base)
    read = [row.job for row in found if not row.hidden]
    linked = "url" in fields
    has_other_links = any(len(row.getparent().findall("a")) > 1 for row in rows[:_SAMPLE])
    are_bare_links = item.startswith("a[") or (item.endswith("> a") and has_other_links)
    buttons = _repeated_labels(read) if are_bare_links else set()
    jobs = {
        job.url or job.title: job
        for job in reversed(read)
        if may_be_title(job.title) and job.title not in buttons
        if not linked or _may_be_postings(job.url, base)
    }
    kept = list(jobs.values())[::-1]
    named = bool(POSTING.search(f"{container} {item.partition('[')[0]} {fields['title']}"))
    likeness = _likeness(kept, named, linked)
    strays = sum((job.url or job.title) not in jobs for job in read)
    if not likeness or strays * 2 > len(kept):
        return None
    # Among guesses that read the same jobs: more fields, then a row that says what it is.
    niceties = 0.03 * len(fields) + 0.02 * named + 0.01 * ("." in item) - 0.01 * (item[0] == "a")
    score = (len(kept) - strays - (len(read) - len(kept)) / 10) * (likeness + niceties)
    return Proposal({"container": container, "item": item, "fields": fields}, kept, score)


def _repeated_labels(links: Sequence[Job]) -> set[str]:
    """Such as "Refer a friend", which stands beside every job and has a link like the job's."""
    counts = Counter(job.title or "" for job in links)
    return {text for text, count in counts.items() if count > 2 and not role_share([text])}


def _may_be_postings(url: str | None, base: str) -> bool:
    if url is None or canonical(url) == canonical(base):
        return False
    path = _NOT_ITS_OWN.sub("", url)
    return not ARTICLE.search(path) or bool(POSTING.search(path.rstrip("/").rpartition("/")[0]))


def _is_no_row(alone: HtmlElement, title: str) -> bool:
    """One posting's own page, or a box around the whole list."""
    return bool(alone.xpath(".//h1")) or len(matches(alone, title)) > 1


def _likeness(jobs: Sequence[Job], named: bool, linked: bool) -> float:
    """Zero unless the signs agree that these are postings: a careers page has other lists."""
    roles = role_share([job.title or "" for job in jobs])
    paths = [_NOT_ITS_OWN.sub("", job.url or "") for job in jobs]
    links = _share(JOB, paths)
    is_label = len(jobs) > 1 and not roles and len({job.title for job in jobs}) == 1
    if not jobs or is_label:
        return 0
    if not linked:
        sure = named and roles >= 0.5
    elif len(jobs) == 1:
        sure = bool(roles and (links or named))
    else:
        sure = roles >= 0.5 or (roles >= 0.2 and (links >= 0.5 or named))
        sure = sure or (links >= 0.8 and (named or _share(re.compile(r"\d{3}"), paths) >= 0.8))
    return (0.2 + roles + links) ** 2 if sure else 0


def likely_fields(rows: list[HtmlElement], base: str) -> dict[str, str] | None:
    if not rows:
        return None

    def read(name: str, query: str) -> list[str]:
        jobs = (job_from(field_values(row, {name: query}), base) for row in rows)
        return [value for job in jobs if (value := getattr(job, name))]

    def title_merit(query: str) -> float:
        titles = [title for title in read("title", query) if may_be_title(title)]
        distinct = min(len(set(titles)) * 2, len(titles)) / len(rows)
        # A heading is the title, unless it is the employer's name over one that says it is.
        is_marked = query in _HEADINGS or _TITLE_CLASS.search(query)
        has_roles = role_share(titles) >= 0.2
        return round(distinct * (1 + bool(is_marked) + has_roles), 1)

    def link_merit(query: str) -> tuple[int, bool]:
        links = read("url", query)
        return len(set(links)), _share(JOB, links) >= 0.5

    title = max(dict.fromkeys(_title_selectors(rows)), key=title_merit)
    if not title_merit(title):
        return None
    fields = {"title": title}
    anchors = [name for a in rows[0].iter("a") for name in names_of(a)[:1]]
    link = max([title, "a", *anchors[:5]], key=link_merit)
    if link_merit(link)[0] * 2 > len(rows):
        fields["url"] = (
            "a::attr(href)" if read("url", link) == read("url", "a::attr(href)") else link
        )
    for name, pattern in _EXTRAS.items():
        if query := _extra(rows, pattern):
            fields[name] = query
    return fields


def _title_selectors(rows: list[HtmlElement]) -> Iterator[str]:
    """In order of preference."""
    inner = [e for row in rows[:3] for e in list(row.iter("*"))[:60] if text_of(e)]
    for element in inner:
        if element.tag in _HEADINGS:
            yield element.tag
    inner = [e for e in inner if next(e.iterdescendants(*_HEADINGS), None) is None]
    for element in reversed(inner):
        for name in filter(_TITLE_CLASS.search, names_of(element)):
            yield from [f"{name} > a"] * (element.find("a") is not None) + [name]
    anchors = [element for element in inner if element.tag == "a"]
    for anchor in anchors:
        if len([child for child in anchor if text_of(child)]) > 1:
            yield from ("a strong", "a > :first-child")
    yield "a"
    yield from (name for anchor in anchors for name in names_of(anchor)[:1])
    yield from ("summary", "strong", "td")
    yield from (name for element in reversed(inner) for name in names_of(element)[:1])


def _extra(rows: list[HtmlElement], pattern: re.Pattern[str]) -> str | None:
    """A part of most rows, known by its class or by its column's heading."""
    headings = rows[0].xpath("self::tr/ancestor::table[1]//tr[th[2]][1]/*")
    names = [name for e in list(rows[0].iter("*"))[:0:-1] for name in names_of(e)]
    queries = [name for name in names if pattern.search(name.replace("_", "-"))]
    for number, heading in enumerate(headings, 1):
        if pattern.search(text_of(heading) or ""):
            queries.append(f"td:nth-child({number})")
    for query in queries:
        parts = [matches(row, query) for row in rows]
        if sum(len(found) == 1 and _is_one_fact(found[0]) for found in parts) * 2 > len(rows):
            return query
    return None


def _is_one_fact(element: HtmlElement) -> bool:
    boxes = [child for child in element if child.tag == "div" and text_of(child)]
    return len(boxes) < 2 and 0 < len(text_of(element) or "") < 100


def _share(pattern: re.Pattern[str], texts: Sequence[str]) -> float:
    return sum(bool(pattern.search(text)) for text in texts) / max(len(texts), 1)


_COUNT_CLASS = re.compile(r"count(?!r)|total|results?-(?:info|summary)", re.IGNORECASE)


def total_selector(page: Selector, rows: int, goes_on: bool) -> str | None:
    names = (name for element in page.root.iter("*") for name in names_of(element))
    for name in list(dict.fromkeys(filter(_COUNT_CLASS.search, names)))[:10]:
        total = read_total(page, name)
        if total is not None and (total > rows if goes_on else total >= rows):
            return name
    return None
