"""Deriving an `html` source from where a site's pages show the postings that we know.

Each guess is judged by what the spider's own reader makes of it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.identity.repairs import bare_title
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import canonical, host_of
from jobmonitor.discovery.findings import Asking
from jobmonitor.discovery.jobwords import may_be_title, role_share
from jobmonitor.discovery.proposals.html_source import Proposal, likely_fields, total_selector
from jobmonitor.discovery.proposals.shapes import container_of, is_chrome, names_of
from jobmonitor.discovery.repair.known import FURTHER_FIELDS, Known, RepairTrial, agrees
from jobmonitor.extract.controls import next_selector
from jobmonitor.extract.elements import is_overlay, lineage, text_of
from jobmonitor.extract.fields import job_from, link
from jobmonitor.extract.queries import matches, select
from jobmonitor.extract.selectors import base_url, field_values, read_rows
from jobmonitor.spiders import Reply

_SAMPLE = 8
_MOST_GUESSES = 20
_TALLEST_ROW = 8  # Elements, from a title up to its row.
_LARGEST_ROW = 80  # Elements that are tried as a field.
_LONGEST_TITLE = 300
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_HOOKS = ("data-testid", "data-test", "data-qa", "data-cy", "data-automation-id", "itemprop")
_OWN_TEXT = "./text()[normalize-space()][1]"


def derive_selectors(page: Selector, url: str, known: Known) -> Proposal | None:
    """The selectors that read the most known postings, the rows beside them, and little else."""
    base = base_url(page, url)
    groups = _row_groups(_places_of(known, page.root, base))
    guesses = (_judged(page, item, rows, base, known) for item, rows in groups)
    best = max(filter(None, guesses), key=lambda guess: guess.score, default=None)
    if best is None:
        return None
    following = next_selector(page, base, url)
    paging = {"next": following, "total": total_selector(page, len(best.jobs), bool(following))}
    keys = best.keys | {key: query for key, query in paging.items() if query}
    return Proposal(keys, best.jobs, best.score)


def _places_of(known: Known, root: HtmlElement, base: str) -> dict[HtmlElement, int]:
    """The elements that show a known title or link, each with a number for what it shows."""
    places = {}
    for element in root.iter("*"):
        is_small = next(islice(element.iterdescendants(), 10, None), None) is None
        texts = [element.text, text_of(element) if is_small and len(element) else None]
        found = [known.titled(text) for text in texts if text and len(text) < _LONGEST_TITLE]
        if element.tag == "a":
            found.append(known.linked(link(element.get("href"), base)))
        postings = next(filter(None, found), None)
        if postings and not any(map(_is_no_content, lineage(element))):
            places[element] = id(known.titled(postings[0]["title"]) or postings)
    return places


def _is_no_content(element: HtmlElement) -> bool:
    return element.tag in ("head", "script", "select", "nav") or is_overlay(element)


def _row_groups(places: dict[HtmlElement, int]) -> list[tuple[str, list[HtmlElement]]]:
    """Selectors for the elements that hold one known posting each, with those elements."""
    holds: dict[HtmlElement, set[int]] = defaultdict(set)
    for element, posting in places.items():
        for each in islice(lineage(element), _TALLEST_ROW):
            holds[each].add(posting)
    groups = defaultdict(list)
    for element, postings in holds.items():
        if len(postings) == 1 and element.tag not in ("html", "body"):
            for item in _row_selectors(element):
                groups[item].append(element)

    def postings_in(item: str) -> int:
        return len({posting for row in groups[item] for posting in holds[row]})

    ranked = sorted(groups, key=postings_in, reverse=True)[:_MOST_GUESSES]
    return [(item, groups[item]) for item in ranked]


def _row_selectors(element: HtmlElement) -> Iterator[str]:
    *names, tag = _names(element)
    yield from names[:2]
    parent = element.getparent()
    yield f"{_names(parent)[0]} > {tag}"
    if tag in ("li", "tr", "article", "details", "a"):
        yield tag
    # Where classes are generated anew with each build, a row is known by what it holds.
    if not names and len(children := element.findall("*")) > 1:
        yield f"{tag}:has(> {_names(children[0])[0]})"


def _names(element: HtmlElement) -> list[str]:
    """Selectors that the element matches, from the most telling to its bare tag."""
    hooks = [
        f"[{name}='{value}']"
        for name in _HOOKS
        if _PLAIN.fullmatch(value := element.get(name, "")) and not re.search(r"\d", value)
    ]
    return [*hooks, *names_of(element), element.tag if _PLAIN.fullmatch(element.tag) else "*"]


def _judged(
    page: Selector, item: str, rows: list[HtmlElement], base: str, known: Known
) -> Proposal | None:
    fields = _fields(rows[:_SAMPLE], base, known)
    if fields is None:
        return None
    if rows[0].tag == "tr":
        item += ":has(td)"

    def read(row: HtmlElement) -> Job:
        return job_from(field_values(row, fields), base)

    # A job that opened meanwhile may stand in a section that has no known one.
    folder = _folder_of([read(row).url for row in rows])
    others = [row for row in matches(page.root, item) if not any(map(is_chrome, lineage(row)))]
    wanted = {*rows, *(row for row in others if _is_of_a_kind(read(row), folder))}
    in_order = [row for row in page.root.iter() if row in wanted]
    container = container_of(in_order, item)
    found = read_rows(select(page, container), item, fields, base)
    jobs = [row.job for row in found if not row.hidden]
    titled = [job for job in dict.fromkeys(jobs) if known.titled(job.title)]
    # Another row with a known posting's link is only a part of that posting, such as its place.
    taken = {job.url for job in titled if job.url}
    unknown = [job for job in dict.fromkeys(jobs) if not known.titled(job.title)]
    kept = titled + [j for j in unknown if j.url not in taken and _is_of_a_kind(j, folder)]
    recovered = known.count_among(kept)
    # A row that holds several postings would read only the first of them.
    crowded = sum(_texts_in(row, fields["title"]) > 1 for row in in_order)
    faults = len(jobs) - len(kept) + crowded / 10
    # Among guesses that read the same jobs: more fields, then a row with a name of its own.
    niceties = 0.05 * len(fields) + 0.01 * bool(re.fullmatch(r"\w+\.[\w-]+|\[.*\]", item))
    score = (recovered + (len(kept) - recovered - faults) / 2) * (1 + niceties)
    keys = {"container": container, "item": item, "fields": fields}
    return Proposal(keys, kept, score) if recovered and score > 0 else None


def _texts_in(row: HtmlElement, query: str) -> int:
    """A row may show its title twice, for small screens and for large ones."""
    found = matches(row, query)
    return len({text_of(each) if isinstance(each, HtmlElement) else each for each in found})


def _folder_of(links: list[str | None]) -> list[str] | None:
    """The host and folders that all the links begin with. None for rows with no links."""
    found = [_steps(each)[:-1] or _steps(each) for each in links if each]
    shared = takewhile(lambda steps: len(set(steps)) == 1, zip(*found, strict=False))
    return [steps[0] for steps in shared] if found else None


def _steps(url: str) -> list[str]:
    return canonical(url).partition("?")[0].split("/")[2:]


def _is_of_a_kind(job: Job, folder: list[str] | None) -> bool:
    if not may_be_title(job.title):
        return False
    if job.url is None or folder is None:
        return job.url is None and folder is None
    is_beside_them = folder and _steps(job.url)[: len(folder)] == folder
    return bool(is_beside_them or role_share([job.title or ""]))


def _fields(rows: list[HtmlElement], base: str, known: Known) -> dict[str, str] | None:
    queries = list(dict.fromkeys(query for row in rows[:3] for query in _field_selectors(row)))

    def read(field: str, query: str) -> list[Job]:
        return [job_from(field_values(row, {field: query}), base) for row in rows]

    likely = likely_fields(rows, base) or {}
    titled = {query: known.count_among(read("title", query)) for query in queries}
    title = max(titled, key=lambda query: (titled[query], _texts_in(rows[0], query) == 1))
    if not titled[title]:  # The links are known, and the titles were reworded.
        return likely if "url" in likely else None
    fields = {"title": title}

    def link_merit(query: str) -> tuple[int, int]:
        jobs = read("url", query)
        links = {canonical(job.url) for job in jobs if job.url} - {canonical(base)}
        return known.count_among(jobs), len(links)

    anchors = [query for query in queries if re.match(r"a\b", query)]
    url = max([title, "a::attr(href)", *anchors], key=link_merit)
    if link_merit(url)[1] * 2 > len(rows):
        is_first = read("url", url) == read("url", "a::attr(href)")
        fields["url"] = "a::attr(href)" if is_first else url
    postings = [known.like(job) for job in read("title", title)]
    for field in FURTHER_FIELDS:
        votes = Counter(
            query
            for query in (queries if known.have(field) else ())
            for job, each in zip(read(field, query), postings, strict=True)
            if query != title and agrees(field, job, each)
        )
        if found := [query for query, count in votes.most_common(1) if count * 2 >= len(rows)]:
            fields[field] = found[0]
        elif field in likely:
            fields[field] = likely[field]
    return fields


def _field_selectors(row: HtmlElement) -> list[str]:
    """In order of preference: by name, by tag, by place, and then without inner tags' text."""
    inner = [each for each in islice(row.iterdescendants("*"), _LARGEST_ROW) if text_of(each)]
    named = [name for each in reversed(inner) for name in _names(each)[:-1][:2]]
    tags = [_names(each)[-1] for each in inner]
    placed = [_place(each, row) for each in inner]
    mixed = [each for each in [row, *inner] if len(each) and (each.text or "").strip()]
    own = [_place(each, row) + _OWN_TEXT[1:] for each in mixed]
    return [*named, *tags, *placed, ".", *own]


def _place(element: HtmlElement, row: HtmlElement) -> str:
    steps: list[str] = []
    for each in lineage(element, row):
        tag = _names(each)[-1]
        steps.insert(0, f"{tag}[{len(list(each.itersiblings(tag, preceding=True))) + 1}]")
    return "/".join([".", *steps])


_ENDS = 60  # Characters at each end of a text, by which it is known.
_MOST_BOXES = 2_000


def description_selector(trial: RepairTrial) -> Asking[str | None]:
    """The smallest element with a name of its own that holds a known posting's description."""
    texts = {each["id"]: bare_title(each["description"]) for each in trial.known.postings}
    for posting in trial.found.postings:
        text = texts.get(trial.carried.same.get(posting["id"]))
        if text and host_of(posting["url"]) == host_of(trial.found.table["url"]):
            reply = yield posting["url"]
            return _holder_of(text, reply) if isinstance(reply, Reply) else None
    return None


def _holder_of(text: str, reply: Reply) -> str | None:
    try:
        root = reply.html.root
    except Unreadable:
        return None
    for element in reversed(list(root.iter("main", "article", "section", "div"))[:_MOST_BOXES]):
        shown = bare_title(text_of(element))
        if text[:_ENDS] in shown and text[-_ENDS:] in shown:
            names = [*names_of(element), *({element.tag} & {"main", "article"})]
            if own := [name for name in names if len(matches(root, name)) == 1]:
                return own[0]
    return None
