"""Proposing a `json` source: the list that holds the jobs, and the paths to their fields."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from parsel import Selector

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job
from jobmonitor.extract import paths
from jobmonitor.extract.documents import parse_fragment
from jobmonitor.extract.fields import first_text, flatten, link
from jobmonitor.extract.queries import as_xpath, select
from jobmonitor.extract.selectors import base_url
from jobmonitor.proposals.columns import Column, assign, has_a_fact
from jobmonitor.proposals.html_source import propose
from jobmonitor.proposals.jobwords import (
    APPLY,
    CLOSED,
    JOB,
    POSTING,
    may_be_title,
    role_share,
    share,
)
from jobmonitor.proposals.json_lists import Columns, Rows, columns_of, lists_in, markup_in, words_of
from jobmonitor.proposals.judging import Proposal, Surroundings, judged
from jobmonitor.proposals.known import Json, Known
from jobmonitor.proposals.surroundings import name_in

_SAMPLE = 30
_SAMPLE_FOR_KNOWN = 200
_OWN = r"(?:(?:job|posting|position|vacancy|opening|requisition|req|role|opportunity|external) ?)*"
_WRAPPERS = re.compile(rf"{_OWN}|data|node|attributes|fields|source|document|questions|hit|item")
# The names that a key goes by, from the likeliest to the least.
_TITLE_NAMES = (
    rf"{_OWN}(?:tit+(?:le|el|re|ulo|olo)|tytul|intitule|\w*bezeichnung|cargo|puesto|stanowisko)"
    r"(?: rendered| text| value| [a-z]{2})?",
    rf"{_OWN}name|text|position|role|head(?:line|ing)|subject|label|nom[eb]?(?:re)?|na[av][mn]"
    r"|nazwa|overskrift|rubrik|baslik|poste|functie",
)
_ID_NAMES = (
    "id",
    rf"{_OWN}id|uu?id|guid|(?:object|item|post) id",
    rf"{_OWN}(?:number|no|nr|code|key)|ref\w*(?: \w+)?|\w+ (?:seq|sn)",
    rf"{_OWN}slug|\w?id",
)
_LINK_NAME = re.compile(r"url|link|href|path|^job$")
_LINK = re.compile(r"(?:https?:/)?/\S+|[\w./-]+\.(?:html?|php|aspx?)(?:\?\S*)?")
_OTHER_LINK = re.compile(r"apply|compan|employer|logo|image|share|redirect|track")
_OTHER_LISTS = re.compile(
    r"facet|filter|categor|department|location|team|menu|nav|related|similar|recommend|featured"
    r"|blog|article|news|people|employee|testimonial|author|skill|^tags$|attributes|job roles"
)
_FACETS = re.compile(r"facet|filters|aggregations|refinements", re.IGNORECASE)
_COUNT_KEY = re.compile(r"(?:doc |jobs? |openings )?count|num(?:ber of)? jobs")
_PERSONS_KEY = re.compile(r"\b(?:first|last|full) ?name|avatar|\bbio\b|linked ?in|photo|quote")
_ADVERT_KEY = re.compile(r"(?:is )?(?:ad|advert|sponsored)")
_ADVERT_KIND = re.compile(r"ad|advert\w*|promo\w*|banner|teaser|cta", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")
_NO_PAGE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|ico|mp4)(?:\?|$)|\bapi/|token=", re.IGNORECASE)


def propose_json(
    data: Any, url: str, links: Sequence[str] = (), name: str = "", known: Known | None = None
) -> Proposal | None:
    """`links` are those of the page that shows the list, and `name` is what the data is called."""
    guesses = [_judged(f"{name}.{at}", at, rows, url, links, known) for at, rows in lists_in(data)]
    for at, markup in markup_in(data):
        if known or not _OTHER_LISTS.search(words_of(at)[-1]):
            guesses.append(_in_markup(at, markup, url, known))
    return max(filter(None, guesses), key=lambda guess: guess.merit, default=None)


def _in_markup(at: str, markup: str, url: str, known: Known | None) -> Proposal | None:
    """The JSON's paging stands in for any pager in its HTML."""
    try:
        part = parse_fragment(markup, url)
    except Unreadable:
        return None
    if not (rows := propose(part, url, known, pages_itself=False)):
        return None
    container, item = rows.keys["container"], rows.keys["item"]
    inside = {each.root for box in select(part, container) for each in select(box, item)}
    if inside != {each.root for each in select(part, item)}:
        item = f"(({as_xpath(container)})/{as_xpath(item)})"
    return replace(rows, keys={"container": at, "item": item, "fields": rows.keys["fields"]})


def links_in(page: Selector, url: str) -> list[str]:
    base = base_url(page, url)
    return [found for each in page.root.iter("a") if (found := link(each.get("href"), base))]


def _link_pattern(
    columns: Columns, links: Sequence[str], url: str, given: str | None
) -> str | None:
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


def _judged(
    where: str, at: str, rows: Rows, url: str, links: Sequence[str], known: Known | None
) -> Proposal | None:
    list_name = next((words for words in reversed(words_of(where)) if words), "")
    if not known and (_OTHER_LISTS.search(list_name) or _FACETS.search(at)):
        return None
    columns = columns_of(rows[: _SAMPLE_FOR_KNOWN if known else _SAMPLE])
    title = _title_path(columns, known)
    if title is None:
        return None
    fields = {"title": title} | _fields_beside(title, columns, rows, url, links, known)
    brief = {name: path for name, path in fields.items() if name != "description"}
    jobs = [job for row in rows if (job := paths.read_job(row, brief, url)[0]).title]
    if len(jobs) < min(len(rows) * 0.9, max(len(rows) - 1, 2)) and not known:
        return None
    keys = " ".join(words for path in columns if "." not in path for words in words_of(path))
    is_main_list = where.count(".") < 4 and where.startswith(".")
    is_named = bool(POSTING.search(f"{where} {title} {urlsplit(url).path * is_main_list}"))
    around = Surroundings(
        is_named=is_named,
        heading=0.5 * (bool(POSTING.search(keys) or JOB.search(url)) and len(fields) > 2),
        invitations=bool(APPLY.search(keys) or (is_named and "id" in fields)),
        people=not is_named and _are_people(columns, keys, fields),
    )
    proposal = judged({"container": at, "fields": fields}, jobs, around, known)
    if proposal and any(_marks_adverts(path, values) for path, values in columns.items()):
        return replace(proposal, flaw="some of its rows are marked as adverts")
    has_history = known and known.is_history
    if proposal and not has_history and any(_marks_closed(*column) for column in columns.items()):
        return replace(proposal, flaw="some of its rows are marked as closed")
    are_counted = any(_COUNT_KEY.fullmatch(" ".join(words_of(path))) for path in columns)
    if proposal and not known and are_counted and "location" not in fields:
        return replace(proposal, flaw="its rows have counts, so they may be groups of jobs")
    return proposal


def _are_people(columns: Columns, keys: str, fields: Mapping[str, str]) -> bool:
    names = _texts(columns.get("name", [])) if fields["title"] != "name" else []
    if names and _are_distinct(names) and all(" " in (name_in(each) or "") for each in names):
        return True
    return bool(_PERSONS_KEY.search(keys)) and "location" not in fields


def _marks_adverts(path: str, values: Sequence[Any]) -> bool:
    if _own_name(path) in ("typename", "type", "kind"):
        kinds = set(_texts(values))
        return len(kinds) > 1 and any(map(_ADVERT_KIND.fullmatch, kinds))
    is_flag = any(each is True for each in values)
    return is_flag and bool(_ADVERT_KEY.fullmatch(_own_name(path)))


def _marks_closed(path: str, values: Sequence[Any]) -> bool:
    name = _own_name(path)
    if re.fullmatch(r"(?:is )?(?:active|open|published)", name):
        return {True, False} <= {each for each in values if isinstance(each, bool)}
    states = _texts(values) if name in ("status", "state") else []
    return any(CLOSED.fullmatch(each) or each.lower() in ("draft", "archived") for each in states)


def _title_path(columns: Columns, known: Known | None) -> str | None:
    # Where neither keys nor words can be read, a title is the first short text that differs.
    plainest = next((path for path, values in columns.items() if _are_own_words(values)), None)

    def merit(path: str) -> tuple[int, float]:
        values = columns[path]
        titles = [text for text in _texts(values) if may_be_title(text) and _WORD.search(text)]
        if 2 * len(titles) <= len(values) or any(
            isinstance(v, list) and len(v) > 1 for v in values
        ):
            return 0, 0
        # Titles in an inner list are that list's rows, even where it has only one.
        if "[]" in path or any(text.startswith(("http", "/")) for text in titles):
            return 0, 0
        name, rank = _own_name(path), 0.0
        if re.fullmatch(_TITLE_NAMES[0], name):
            rank = 1
        elif re.fullmatch(_TITLE_NAMES[1], name):
            rank = 0.6
        elif path == plainest:
            rank = 0.4
        is_slug = all(" " not in text and "-" in text for text in titles)
        weight = (2 * role_share(titles) * (not is_slug) + rank) * len(titles) / len(values)
        weight *= (0.5 + 0.5 * len(set(titles)) / len(titles)) * 0.9 ** path.count(".")
        return known.count_among(Job(title=text) for text in titles) if known else 0, weight

    best = max(columns, key=merit, default=None)
    return best if best and merit(best) > (0, 0.3) else None


def _are_own_words(values: Sequence[Any]) -> bool:
    texts = {each for each in values if isinstance(each, str) and re.match(r"[^\W\d_]{3}", each)}
    words = [text for text in texts if len(text) < 80 and not (text.islower() or has_a_fact(text))]
    return len(words) >= 0.7 * len(values)


def _fields_beside(
    title: str, columns: Columns, rows: Rows, url: str, links: Sequence[str], known: Known | None
) -> dict[str, str]:
    postings = [known.titled(first_text(each)) if known else () for each in columns[title]]
    fields = {}
    if path := _id_path(columns, rows, postings):
        fields["id"] = path
    given = _link_path(columns, title, url, known)
    former = [each.get("url") or "" for each in known.postings] if known and not given else []
    if path := _link_pattern(columns, links, url, given) or given:
        fields["url"] = path
    elif (path := _link_pattern(columns, former, url, None)) and known:
        jobs = [paths.read_job(row, {"title": title, "url": path}, url)[0] for row in rows]
        right = sum(each in known.titled(j.title) for j in jobs for each in known.linked(j.url))
        if 2 * right > known.count_among(jobs):
            fields["url"] = path
    others = [
        Column(path, " ".join(words_of(path)), [_texts(flatten(value)) for value in values])
        for path, values in columns.items()
        if path not in (title, given, fields.get("id")) and _texts(values)
    ]
    fields |= assign(others, known, postings)
    if whole := _with_its_country(fields.get("location"), columns):
        fields["location"] = whole
    remote = (path for path in columns if re.fullmatch(r"(?:is )?remote", _own_name(path)))
    if "workplace" not in fields and (path := next(remote, None)):
        fields["workplace"] = path
    return fields


def _with_its_country(place: str | None, columns: Columns) -> str | None:
    """A town's name alone may be that of several towns."""
    if place is None or "[" in place or not re.search(r"city|town|state", place, re.IGNORECASE):
        return None
    parts = [place]
    for name in (r"(?:state|province|region)\b(?! id)", r"country\b(?! id)"):
        for path, values in columns.items():
            is_beside = path.rpartition(".")[0] == place.rpartition(".")[0] and path not in parts
            are_texts = all(isinstance(each, str | None) for each in (*values, *columns[place]))
            adds_words = values != columns[place] and share(_WORD, _texts(values)) > 0.8
            if is_beside and are_texts and adds_words and re.match(name, words_of(path)[-1]):
                parts.append(path)
                break
    return f"join(', ', [{', '.join(parts)}] | [?@])" if len(parts) > 1 else None


def _id_path(columns: Columns, rows: Rows, postings: Sequence[Sequence[Json]]) -> str | None:
    """The ids that the known postings had, or else the likeliest name. No two rows share one."""

    def had(path: str) -> bool:
        pairs = zip(columns[path], postings, strict=True)
        same = sum(first_text(value) == each.get("id") for value, found in pairs for each in found)
        return any(postings) and 2 * same > sum(map(bool, postings))

    named = (path for name in _ID_NAMES for path in columns if re.fullmatch(name, _own_name(path)))
    for path in chain(filter(had, columns), named):
        if _are_distinct([paths.find(row, path) for row in rows]) and not _are_links(
            columns[path], 1
        ):
            return path
    return None


def _link_path(columns: Columns, title: str, url: str, known: Known | None) -> str | None:
    def merit(path: str) -> tuple[int, bool, bool, bool]:
        jobs = [Job(url=link(text, url)) for text in _texts(columns[path])]
        name = " ".join(words_of(path))
        is_own = not _OTHER_LINK.search(name)
        is_named = bool(_LINK_NAME.search(name))
        in_jobs_folder = share(JOB, _texts(columns[path])) > 0.5
        return known.count_among(jobs) if known else 0, is_own, is_named, in_jobs_folder

    # A job with several places may have a row for each.
    jobs = len(set(_texts(columns[title])))
    found = [path for path in columns if _are_links(columns[path], jobs)]
    found = [path for path in found if not re.search(r"compan|employer|logo|image", path, re.I)]
    return max(found, key=merit, default=None)


def _own_name(path: str) -> str:
    """`title`, `job.title` and `attributes.title` are all called "title"."""
    steps = words_of(path)
    while len(steps) > 1 and _WRAPPERS.fullmatch(steps[0]):
        del steps[0]
    return " ".join(steps)


def _texts(values: Sequence[Any]) -> list[str]:
    return [text for each in values if not isinstance(each, bool) and (text := first_text(each))]


def _are_distinct(values: Sequence[Any]) -> bool:
    return len(set(_texts(values))) == len(values)


def _are_links(values: Sequence[Any], least: int) -> bool:
    texts = [each for each in _texts(values) if _LINK.fullmatch(each)]
    return len(set(texts)) * 10 >= least * 9 and not any(map(_NO_PAGE.search, texts))
