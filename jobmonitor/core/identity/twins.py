"""Twins: one job in one place, listed more than once, by several sources or in several languages.

A channel hears of only one of them, so a wrong pairing loses an alert. Where the evidence leaves
doubt, postings stay apart. This finds the candidates, and `matcher` decides.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from jobmonitor.core import links, titles
from jobmonitor.core.identity.matcher import TwinTraits, is_listed_twice, is_one_job
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.urls import canonical, host_of, is_web_url, parameters

# Labels in front of a host that lead to the same postings.
_FRONT = re.compile(r"^https?://(?:(?:www|m|boards|job-boards)\.(?=[^/]+\.))?")
_REFERRER = re.compile(r"ref(?:err?er)?|source|src|via|from|origin|campaign|channel", re.IGNORECASE)
MOST_COMPARED = 50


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


def traits_of(posting: Mapping[str, Any]) -> TwinTraits:
    """`posting` is a posting's JSON."""
    url, stated = posting.get("url") or "", posting.get("canonical_url")
    return TwinTraits(
        Traits("").saying(posting, posting.get("facts")),
        source=posting["source"],
        anchor=url.partition("#")[2],
        page=page_of(url),
        job=job_of(url, posting.get("requisition"), stated),
        stated_page=page_of(stated),
        language=links.language_in(url) or (posting.get("language") or "")[:2].lower(),
        company=titles.plain(posting.get("company")),
    )


def twin_pairs(found: Sequence[TwinTraits], *, whole: bool) -> Iterator[tuple[int, int]]:
    """The positions of each two twins, perhaps more than once.

    `whole` says that `found` holds every posting that shares a link with one of them.
    """
    for group in _sharing(found, range(len(found)), lambda each: each.page):
        # A link that a source gives to several postings is a page, not a job.
        sources = Counter(found[at].source for at in group)
        is_own = max(sources.values()) == 1 and (whole or links.ends_in_id(found[group[0]].page))
        if len(sources) > 1:
            for one, other in _pairs(found, group):
                is_one_source = found[one].source == found[other].source
                if not is_one_source and is_listed_twice(
                    found[one], found[other], is_own_link=is_own
                ):
                    yield one, other
    for group in _sharing(found, range(len(found)), lambda each: each.job):
        # Some sites put one number, or one canonical link, on all their pages.
        versions = {
            (found[at].source, found[at].language, found[at].traits.bare_title) for at in group
        }
        is_own = len(versions) == len({version[:2] for version in versions})
        for one, other in _pairs(found, group):
            if is_one_job(found[one], found[other], is_own_number=is_own):
                yield one, other


def _pairs(found: Sequence[TwinTraits], group: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Every two of a small group. In a large one, a few of those that read alike."""
    if len(group) <= MOST_COMPARED:
        yield from combinations(group, 2)
        return
    for alike in _sharing(found, group, lambda each: (each.traits.bare_title, each.traits.places)):
        for start in range(min(len(alike), MOST_COMPARED)):
            yield from ((alike[start], other) for other in alike[start + 1 :])


def _sharing(
    found: Sequence[TwinTraits], among: Iterable[int], key: Callable[[TwinTraits], Hashable]
) -> list[list[int]]:
    groups = defaultdict(list)
    for at in among:
        groups[key(found[at])].append(at)
    return [group for value, group in groups.items() if value and len(group) > 1]
