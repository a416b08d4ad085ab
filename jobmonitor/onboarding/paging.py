"""Proposing how a listing goes on: a list read only to its first page would lose postings."""

import re

from parsel import Selector

from jobmonitor.core.urls import canonical, host_of
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.fields import link
from jobmonitor.extract.queries import matches
from jobmonitor.extract.selectors import read_total
from jobmonitor.onboarding.shapes import names_of

_NEXT_WORDS = ("Next", "next", "Older", "Weiter", "Nächste", "Suivant", "Siguiente", "Volgende")
_PAGER = "[class*=pagina] ", "[class*=pager] "
_NEXT = (
    "a[rel~=next]",
    "link[rel~=next]",
    "a.next",
    ".next > a",
    "a[class*='-next'], a[class*='_next'], a[class*='next-']",
    "a[aria-label^=Next], a[title^=Next]",
    *(
        f"//a[starts-with(normalize-space(), '{word}')][string-length(normalize-space()) < 16]"
        for word in _NEXT_WORDS
    ),
    *(f"//a[normalize-space() = '{arrow}']" for arrow in "›>→»"),
    *(
        f"{pager}{current} + {then}"
        for pager in _PAGER
        for current in (".active", ".current", "[aria-current]")
        for then in ("a", "li > a")
    ),
)
_COUNT_CLASS = re.compile(r"count(?!r)|total|results?-(?:info|summary)", re.IGNORECASE)
_MORE = re.compile(r"(?:load|show|view|see) more(?: \w+)?|mehr (?:laden|anzeigen)|voir plus", re.I)


def next_selector(page: Selector, base: str, url: str) -> str | None:
    for query in _NEXT:
        targets = {link(element.get("href"), base) for element in matches(page.root, query)}
        target = targets.pop() if len(targets) == 1 else None
        if target and host_of(target) == host_of(url) and _is_later_page(target, url):
            return query
    return None


def total_selector(page: Selector, rows: int, goes_on: bool) -> str | None:
    names = (name for element in page.root.iter("*") for name in names_of(element))
    for name in list(dict.fromkeys(filter(_COUNT_CLASS.search, names)))[:10]:
        total = read_total(page, name)
        if total is not None and (total > rows if goes_on else total >= rows):
            return name
    return None


def loads_more(page: Selector) -> bool:
    """Whether a button seems to fetch rows that the page does not hold."""
    labels = [text_of(each) or "" for each in page.root.iter("button", "a")]
    return sum(bool(_MORE.fullmatch(label)) for label in labels) == 1


def _is_later_page(target: str, url: str) -> bool:
    path, here = (canonical(each).partition("?")[0] for each in (target, url))
    return canonical(target) != canonical(url) and (
        path == here or bool(re.search(r"\d|page", canonical(target).split("/", 3)[-1]))
    )
