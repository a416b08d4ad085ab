"""Proposing a `json` source: the list that holds the jobs, its fields, its total and its paging.

Each guess is judged by what the spider's own reader makes of it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from parsel import Selector

from jobmonitor.core.completeness.walks import as_total
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import parameters
from jobmonitor.discovery.jobwords import ARTICLE, JOB, POSTING, may_be_title, role_share
from jobmonitor.discovery.proposals.html_source import Proposal
from jobmonitor.discovery.proposals.json_lists import (
    Columns,
    Rows,
    columns_of,
    lists_in,
    scalars_beside,
    words_of,
)
from jobmonitor.extract import paths
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.fields import first_text, link, workplace
from jobmonitor.extract.selectors import base_url

_SAMPLE = 30
_OWN = r"(?:(?:job|posting|position|vacancy|opening|requisition|req|role|opportunity|external) ?)*"
# For each field, the names that its key goes by, from the likeliest to the least.
_NAMES = {
    "title": (rf"{_OWN}tit(?:le|el|re|ulo)", rf"{_OWN}name|text|position|role|headline"),
    "id": ("id", rf"{_OWN}id", rf"uu?id|guid|{_OWN}(?:number|code|key|slug)|ref\w*|item id"),
    "url": (rf"{_OWN}(?:absolute |canonical |hosted |details? )?(?:url|link|href|path)", ".*"),
    "location": (
        rf"{_OWN}(?:primary |full |display )?locations?(?: (?:name|text|names))?",
        r"offices?|city|cities|place|standort|ort|lieu",
        r".*\blocations?\b.*|.*\bcity",
    ),
    "department": (r"departments?(?: name)?|teams?", rf"{_OWN}(?:category|categories|function)"),
    "employment_type": (r"(?:employment|job|contract|schedule|job schedule) ?type|commitment",),
    "workplace": (r"work ?(?:place|location|model|mode)(?: type| option)?|(?:is )?remote",),
    "description": (rf"{_OWN}description(?: html)?", "content|body"),
    "posted_at": (
        r".*\b(?:post(?:ed|ing)?|publish(?:ed)?|publication)\b.*",
        r"(?:date )?created(?: at| on| date)?|date",
    ),
}
_LABELS = re.compile(r"(?:name|label|title|text|value|display name|short name|formatted \w+)?")
_WRAPPERS = re.compile(rf"{_OWN}|data|node|attributes|fields|source|document|questions|hit|item")
_OTHER_LISTS = re.compile(
    r"facet|filter|categor|department|location|team|menu|nav|related|similar|recommend|featured"
    r"|blog|article|news|people|employee|testimonial|author"
)
_NO_PAGE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|ico|mp4)(?:\?|$)|\bapi/|token=", re.IGNORECASE)


def propose_json(data: Any, url: str, links: Sequence[str] = (), name: str = "") -> Proposal | None:
    """`links` are those of the page that shows the list, and `name` is what the data is called."""
    guesses = (_judged(f"{name}.{at}", at, rows, url, links) for at, rows in lists_in(data))
    return max(filter(None, guesses), key=lambda guess: guess.score, default=None)


def links_in(page: Selector, url: str) -> list[str]:
    base = base_url(page, url)
    return [found for each in page.root.iter("a") if (found := link(each.get("href"), base))]


def fields_in(rows: Rows, url: str, links: Sequence[str]) -> dict[str, str]:
    """The fields that a row's keys name. Rows with no link get one in the pattern of `links`."""
    columns = columns_of(rows[:_SAMPLE])
    fields = {}
    for field, names in _NAMES.items():
        if path := _column_for(field, names, columns, rows):
            fields[field] = path
    if built := link_pattern(columns, links, url, fields.get("url")):
        fields["url"] = built
    return fields


def link_pattern(columns: Columns, links: Sequence[str], url: str, given: str | None) -> str | None:
    """An expression that builds the `links` from a value of each row, unless `given` has them."""
    if given and not set(links).isdisjoint(link(first_text(v), url) for v in columns[given]):
        return None
    around = _surroundings(links)
    patterns: Counter[tuple[str, str, str]] = Counter()
    for path, values in columns.items():
        if _are_distinct(values) and not any(isinstance(each, list) for each in values):
            patterns.update((path, *ends) for v in values for ends in around.get(str(v), ()))
    for (path, start, end), count in patterns.most_common(1):
        if count > 1 or (JOB.search(start) and len(columns[path]) == 1):
            parts = [f"'{start}'", f"to_string({path})", *([f"'{end}'"] if end else [])]
            return f"join('', [{', '.join(parts)}])"
    return None


def _surroundings(links: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    """For each path segment or parameter's value in the links, what stands before and after it."""
    around: dict[str, list[tuple[str, str]]] = {}
    for each in dict.fromkeys(links):
        if not re.search(r"['\\]|\$\{", each):  # These would end a literal, or name a variable.
            for part in re.finditer(r"(?<=[^/][/=#])[^/?&=#]+", each):
                around.setdefault(part[0], []).append((each[: part.start()], each[part.end() :]))
    return around


def _judged(where: str, at: str, rows: Rows, url: str, links: Sequence[str]) -> Proposal | None:
    list_name = next((words for words in reversed(words_of(where)) if words), "")
    if _OTHER_LISTS.search(list_name):
        return None
    fields = fields_in(rows, url, links)
    if "title" not in fields:
        return None
    jobs = [job for row in rows if (job := paths.read_job(row, fields, url)[0]).title]
    is_named = bool(POSTING.search(f"{where} {fields['title']}"))
    likeness = _likeness(jobs, fields, is_named) if len(jobs) * 10 >= len(rows) * 9 else 0
    score = len(jobs) * (likeness + 0.03 * len(fields))
    return Proposal({"container": at, "fields": fields}, jobs, score) if likeness else None


def _likeness(jobs: Sequence[Job], fields: dict[str, str], is_named: bool) -> float:
    """Zero unless the signs agree that these are postings: a page's data has many other lists."""
    roles = role_share([job.title or "" for job in jobs])
    addresses = ["/" + job.url.split("/", 3)[-1] for job in jobs if job.url]
    if sum(bool(ARTICLE.search(each)) for each in addresses) * 2 > len(jobs):
        return 0
    has_job_links = sum(bool(JOB.search(each)) for each in addresses) * 2 > len(jobs)
    has_facts = not fields.keys().isdisjoint(("location", "employment_type", "workplace"))
    signs = (roles >= 0.2) + (roles >= 0.5) + has_job_links + has_facts + is_named
    is_sure = signs >= 3 or (signs == 2 and has_facts and is_named)
    return (0.2 + roles + 0.3 * signs) if is_sure else 0


def _column_for(field: str, names: Sequence[str], columns: Columns, rows: Rows) -> str | None:
    for name in names:
        for path, values in columns.items():
            if not (_is_called(path, name, field) and _SUITS.get(field, _are_words)(values)):
                continue
            if field != "id" or _are_distinct([paths.find(row, path) for row in rows]):
                return path
    return None


def _is_called(path: str, name: str, field: str) -> bool:
    """`location`, `location.name` and `job.location` are all the location."""
    steps = words_of(path)
    while len(steps) > 1 and _WRAPPERS.fullmatch(steps[0]):
        del steps[0]
    if field in ("title", "id", "url"):
        return len(steps) == 1 and bool(re.fullmatch(name, steps[0]))
    is_label = len(steps) == 1 or _LABELS.fullmatch(steps[-1]) or steps[-1].startswith("city")
    return bool(is_label and re.fullmatch(name, steps[0]))


def _texts(values: Sequence[Any]) -> list[str]:
    return [text for each in values if not isinstance(each, bool) and (text := first_text(each))]


def _are_words(values: Sequence[Any]) -> bool:
    return sum(bool(re.search(r"[^\W\d_]{2}", each)) for each in _texts(values)) * 2 > len(values)


def _are_titles(values: Sequence[Any]) -> bool:
    return _are_words(values) and all(map(may_be_title, _texts(values)))


def _are_distinct(values: Sequence[Any]) -> bool:
    return len(set(_texts(values))) == len(values)


def _are_links(values: Sequence[Any]) -> bool:
    texts = [each for each in _texts(values) if re.fullmatch(r"(?:https?:/)?/\S+", each)]
    return len(set(texts)) * 10 >= len(values) * 9 and not any(map(_NO_PAGE.search, texts))


_SUITS: dict[str, Callable[[Sequence[Any]], bool]] = {
    "title": _are_titles,
    "id": _are_distinct,
    "url": _are_links,
    "workplace": lambda values: any(each is True or workplace(each) for each in values),
    "posted_at": lambda values: any(parse_date(each) for each in _texts(values)),
}


Table = dict[str, Any]

_THINGS = r"(?:jobs?|results?|hits|items|records|positions|postings|elements|entries|number|count)"
_TOTALS = (
    rf"total ?(?:{_THINGS} ?)*|{_THINGS} total|(?:nb|num) (?:{_THINGS}|found)|max count",
    rf"(?:odata |{_THINGS} )?count|hits|found",
)
_NEXT_LINK = re.compile(r"(?:odata )?next(?: page)?(?: url| link)?")
_NEXT_CURSOR = re.compile(r"(?:next|end)(?: page)? (?:cursor|token)|cursor")
_OFFSET = re.compile(r".*\b(?:offset|skip|start|from)(?: row| index)?|startrow")
_PAGE = re.compile(r"(?:current )?page(?: ?(?:number|num|no|index))?|p|pg|paged")
_CURSOR = re.compile(r"cursor|after|page token")


def total_in(data: Any, container: str, rows: int) -> tuple[str, int] | None:
    """The path to the declared number of postings, and that number."""
    values = scalars_beside(data, container)
    for name in _TOTALS:
        for path, value in values.items():
            total = as_total(value)
            if total is not None and total >= rows and re.fullmatch(name, words_of(path)[-1]):
                return path, total
    return None


def ways_to_page(table: Table, data: Any, *, guess: bool) -> Iterator[Table]:
    """`table` with each kind of paging that its request or its reply shows. Each needs a trial.

    With `guess`, the usual parameters follow, for a list that is known to go on.
    """
    sent = dict(parameters(table["url"])) | scalars_beside(table.get("body"), "")
    numbers = {name: int(value) for name, value in sent.items() if str(value) in ("0", "1")}
    for path, value in scalars_beside(data, table["container"]).items():
        name = words_of(path)[-1]
        if _NEXT_LINK.fullmatch(name) and str(value).startswith(("http", "/", "?")):
            yield table | {"next": path}
        elif _NEXT_CURSOR.fullmatch(name) and value:
            named = next((each for each in sent if _CURSOR.fullmatch(words_of(each)[-1])), None)
            yield table | {"next": path, "cursor_param": named or "cursor"}
    for name in numbers:
        if _OFFSET.fullmatch(words_of(name)[-1]):
            yield table | {"offset_param": name}
        elif _PAGE.fullmatch(words_of(name)[-1]):
            yield table | {"page_param": name}
    if guess and "body" not in table:
        if "page" not in sent:
            first = f"{table['url']}{'&' if '?' in table['url'] else '?'}page=1"
            yield table | {"url": first, "page_param": "page"}
        for name in ("offset", "start", "from"):
            if name not in sent:
                yield table | {"offset_param": name}
