"""Finding the selector by which a listing goes on, for `add` to propose."""

import re

from parsel import Selector

from jobmonitor.core.urls import canonical, host_of
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import link
from jobmonitor.extract.queries import matches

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
_MORE = re.compile(r"(?:load|show|view|see) more(?: \w+)?|mehr (?:laden|anzeigen)|voir plus", re.I)


def next_selector(page: Selector, base: str, url: str) -> str | None:
    for query in _NEXT:
        targets = {link(element.get("href"), base) for element in matches(page.root, query)}
        target = targets.pop() if len(targets) == 1 else None
        if target and host_of(target) == host_of(url) and _is_later_page(target, url):
            return query
    return None


def loads_more(page: Selector) -> bool:
    """Whether a button seems to fetch rows that the page does not hold."""
    return len(_more_labels(page)) == 1


def _more_labels(page: Selector) -> list[str]:
    return [
        label
        for each in page.root.iter("button", "a")
        if _MORE.fullmatch(label := text_of(each) or "")
        and each.get("disabled") is None
        and not any(map(is_hidden, lineage(each)))
    ]


def _is_later_page(target: str, url: str) -> bool:
    path, here = (canonical(each).partition("?")[0] for each in (target, url))
    return canonical(target) != canonical(url) and (
        path == here or bool(re.search(r"\d|page", canonical(target).split("/", 3)[-1]))
    )
