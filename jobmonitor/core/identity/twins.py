"""Twins: one job in one place, listed more than once, by several sources or in several languages.

A channel hears of only one of them, so a wrong pairing loses an alert. Where the evidence leaves
doubt, postings stay apart.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from jobmonitor.core import links, titles
from jobmonitor.core.urls import canonical, host_of, is_web_url, parameters

# Labels in front of a host that lead to the same postings.
_FRONT = re.compile(r"^https?://(?:(?:www|m|boards|job-boards)\.(?=[^/]+\.))?")
_REFERRER = re.compile(r"ref(?:err?er)?|source|src|via|from|origin|campaign|channel", re.IGNORECASE)
MOST_COMPARED = 50


class Traits(NamedTuple):
    """What shows whether two postings are one job."""

    source: str
    link: str  # Canonical.
    anchor: str
    page: str  # See `page_of`.
    job: str  # See `job_of`.
    stated_page: str  # The page that it names as its canonical one.
    language: str
    title: str
    company: str
    places: frozenset[str]
    cities: frozenset[str]
    description: int | None


def page_of(url: str | None) -> str:
    """A link without what only says where the visitor came from, or which language they read."""
    if not url or not is_web_url(url):
        return url or ""
    link = canonical(url)
    if "?" in link:
        last = links.last_segment(link)
        named = parameters(link)
        has_id = links.has_digit(last) or any(name.lower().endswith("id") for name, _ in named)
        needless = [
            name
            for name, value in named
            if value == last
            or links.is_language(f"?{name}", value)
            # In `/job?ref=101`, the reference is the job's own.
            or (_REFERRER.fullmatch(name) and (has_id or not links.has_digit(value)))
        ]
        link = canonical(link, set(needless))
    return _FRONT.sub("https://", link)


def job_of(url: str | None, requisition: str | None, canonical_url: str | None) -> str:
    """The employer's number for the job on this host, or else the page that it calls canonical."""
    page = page_of(canonical_url or url)
    if requisition and page:
        return f"{host_of(page)} {requisition}"
    return page if canonical_url else ""


def traits_of(posting: Mapping[str, Any]) -> Traits:
    """`posting` is a posting's JSON."""
    url, stated = posting.get("url") or "", posting.get("canonical_url")
    description = posting.get("description")
    return Traits(
        source=posting["source"],
        link=canonical(url),
        anchor=url.partition("#")[2],
        page=page_of(url),
        job=job_of(url, posting.get("requisition"), stated),
        stated_page=page_of(stated),
        language=links.language_in(url) or (posting.get("language") or "")[:2].lower(),
        title=titles.plain(posting.get("title")),
        company=titles.plain(posting.get("company")),
        places=frozenset(map(titles.plain, posting.get("locations") or ())),
        cities=frozenset((posting.get("facts") or {}).get("cities") or ()),
        description=hash(description) if description else None,
    )


def twin_pairs(found: Sequence[Traits], *, whole: bool) -> Iterator[tuple[int, int]]:
    """The positions of each two twins, perhaps more than once.

    `whole` says that `found` holds every posting that shares a link with one of them.
    """
    for group in _sharing(found, range(len(found)), lambda each: each.page):
        # A link that a source gives to several postings is a page, not a job.
        sources = Counter(found[at].source for at in group)
        is_own = max(sources.values()) == 1 and (whole or links.ends_in_id(found[group[0]].page))
        if len(sources) > 1:
            for one, other in _pairs(found, group):
                if _listed_twice(found[one], found[other], is_own_link=is_own):
                    yield one, other
    for group in _sharing(found, range(len(found)), lambda each: each.job):
        # Some sites put one number, or one canonical link, on all their pages.
        versions = {(found[at].source, found[at].language, found[at].title) for at in group}
        is_own = len(versions) == len({version[:2] for version in versions})
        for one, other in _pairs(found, group):
            if _one_job(found[one], found[other], is_own_number=is_own):
                yield one, other


def _listed_twice(one: Traits, other: Traits, *, is_own_link: bool) -> bool:
    """For two postings that link to one page."""
    if one.source == other.source:
        return False
    if (
        one.anchor
        and other.anchor
        and one.anchor != other.anchor
        and not links.ends_in_id(one.page)
    ):
        return False  # `/roles#weaver` and `/roles#dyer`.
    if not is_own_link:
        return titles.same(one.title, other.title) and _places_agree(one, other)
    if links.ends_in_id(one.page):
        return titles.alike(one.title, other.title) or one.language != other.language
    return titles.same(one.title, other.title) and _places_agree(one, other)


def _one_job(one: Traits, other: Traits, *, is_own_number: bool) -> bool:
    """For two postings with one number or one canonical link."""
    same_source = one.source == other.source
    same_page = bool(one.stated_page) and one.stated_page == other.stated_page
    same_company = bool(one.company) and one.company == other.company
    if one.language and other.language and one.language != other.language and is_own_number:
        if same_page:
            return not (one.cities and other.cities) or one.cities == other.cities
        return (same_source or same_company) and _places_agree(one, other)
    same_text = one.description is not None and one.description == other.description
    # In one source, a job that is posted anew keeps its number, and is news.
    is_tied = (same_page and same_text) if same_source else (same_company or same_text)
    return is_tied and titles.same(one.title, other.title) and _places_agree(one, other)


def _places_agree(one: Traits, other: Traits) -> bool:
    if not one.places or not other.places or one.places == other.places:
        return True
    return bool(one.cities) and one.cities == other.cities


def _pairs(found: Sequence[Traits], group: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Every two of a small group. In a large one, a few of those that read alike."""
    if len(group) <= MOST_COMPARED:
        yield from combinations(group, 2)
        return
    for alike in _sharing(found, group, lambda each: (each.title, each.places)):
        for start in range(min(len(alike), MOST_COMPARED)):
            yield from ((alike[start], other) for other in alike[start + 1 :])


def _sharing(
    found: Sequence[Traits], among: Iterable[int], key: Callable[[Traits], Hashable]
) -> list[list[int]]:
    groups = defaultdict(list)
    for at in among:
        groups[key(found[at])].append(at)
    return [group for value, group in groups.items() if value and len(group) > 1]
