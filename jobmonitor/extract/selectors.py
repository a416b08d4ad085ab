"""Jobs read from a page by a user's selectors."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.content import Job
from jobmonitor.extract.elements import is_hidden, is_overlay, lineage
from jobmonitor.extract.fields import first_text, job_from, link
from jobmonitor.extract.queries import check_selector, select
from jobmonitor.extract.rows import find_rows
from jobmonitor.extract.totals import total_in
from jobmonitor.extract.values import field_values, shown_texts

__all__ = [
    "HtmlRow",
    "base_url",
    "check_selector",
    "read_fields",
    "read_rows",
    "read_total",
    "select",
    "visible",
]

_ADVERT_CLASSES = frozenset(
    {"ad", "ads", "advert", "adverts", "advertisement", "adsbygoogle", "sponsored"}
    | {"ad-banner", "ad-slot", "ad-unit", "is-ad"}
)
_FOLDED_ROWS = 3
_UNFILLED = re.compile(r"\{\{.*\}\}|\$\{.*\}")  # A title that a script was to fill in.


@dataclass(frozen=True, slots=True)
class HtmlRow:
    """`hidden`: the page does not show the row, so it may be a leftover and no posting."""

    job: Job
    id: str | None
    hidden: bool


def base_url(page: Selector, url: str) -> str:
    """What the page's links are relative to."""
    hrefs = (base.get("href") for base in page.root.iter("base"))
    return link(next(filter(None, hrefs), None), url) or url


def visible(nodes: Iterable[Selector]) -> list[Selector]:
    """The nodes that neither they nor an ancestor hide. Text and attribute matches are kept."""
    return [
        node
        for node in nodes
        if not (isinstance(node.root, HtmlElement) and any(map(is_hidden, lineage(node.root))))
    ]


def read_total(page: Selector, query: str) -> int | None:
    """The number of postings the page declares, if every match that names one agrees."""
    totals = {total_in(text) for text in shown_texts(page.root, query)} - {None}
    return totals.pop() if len(totals) == 1 else None


def read_fields(
    node: Selector, fields: Mapping[str, str], base: str, now: float | None = None
) -> Job:
    return job_from(field_values(node.root, fields), base, now)


def read_rows(
    containers: Sequence[Selector],
    item: str,
    fields: Mapping[str, str],
    base: str,
    now: float | None = None,
) -> list[HtmlRow]:
    """The containers' rows, less templates, modals and adverts. A row may have no field at all."""
    # On a site that calls its postings ads, the user's own selector says so.
    advert_classes = _ADVERT_CLASSES - set(re.findall(r"[\w-]+", item.lower()))

    def is_advert(element: HtmlElement) -> bool:
        return not advert_classes.isdisjoint(element.get("class", "").lower().split())

    rows: list[HtmlRow] = []
    for container, elements in find_rows([each.root for each in containers], item, is_advert):
        if any(map(is_overlay, lineage(container))):
            continue
        all_hidden = any(map(is_hidden, lineage(container)))
        for element in elements:
            path = list(lineage(element, container))
            hidden = any(map(is_hidden, path))
            if any(map(is_advert, path)) or (hidden and any(map(is_overlay, path))):
                continue
            values = field_values(element, fields)
            job = job_from(values, base, now)
            if not _is_sponsored(element, job, base):
                unshown = (hidden and not all_hidden) or bool(_UNFILLED.fullmatch(job.title or ""))
                rows.append(HtmlRow(job, first_text(values.get("id")), unshown))
    return _unfolded(rows)


def _unfolded(rows: list[HtmlRow]) -> list[HtmlRow]:
    """Many hidden rows with links of their own are a list folded by "show more" or by tabs."""
    links = {row.job.url for row in rows if row.hidden and _is_real(row.job.url)}
    if len(links) < _FOLDED_ROWS:
        return rows
    return [HtmlRow(row.job, row.id, False) if row.job.url in links else row for row in rows]


def _is_real(url: str | None) -> bool:
    return url is not None and not re.search(r"[{}]|%7B|<%", url)


def _is_sponsored(row: HtmlElement, job: Job, base: str) -> bool:
    return any(
        "sponsored" in anchor.get("rel", "").lower().split()
        and job.url in (None, link(anchor.get("href"), base))
        for anchor in row.iter("a")
    )
