"""The one check for signs of more postings, which every generic spider makes of every page."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from lxml.html import HtmlElement

from jobmonitor.core.completeness.signs import Signs
from jobmonitor.core.postings.content import Job
from jobmonitor.extract import controls, more, selectors
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.proposals.html_source import jobs_beside
from jobmonitor.spiders import Reply, Row

_HEADINGS = ("h2", "h3", "h4", "h5", "h6", "dt", "summary")


def in_headers(reply: Reply) -> Signs:
    return Signs(more.header_controls(reply.headers), *more.header_counts(reply.headers))


def in_html(reply: Reply, rows: Sequence[Row], tried: Collection[object] = ()) -> Signs:
    """`tried` are the controls that a browser presses itself."""
    page, base = reply.html.root, selectors.base_url(reply.html, reply.url)
    headers = in_headers(reply)
    lines, totals = more.page_lines(page)
    read = [row.job for row in rows]
    own_links = {job.url for job in read}
    links = controls.other_links(page, base, own_links)
    labels = {label for labels in links.values() for label in labels}
    if len(own_links) == 1:  # Where rows have no link of their own, a missed one shows its title.
        labels |= _other_headings(page, read)
    leading_on = controls.controls(page, base, reply.url, tried, own_links - {None})
    return Signs(
        controls=[*leading_on, *lines, *headers.controls],
        totals={**totals, **headers.totals},
        page_counts=headers.page_counts,
        links=links.keys(),
        labels=labels,
        other_jobs=[job.title or "" for job in jobs_beside(reply.html, reply.url, read)],
    )


def _other_headings(page: HtmlElement, read: Sequence[Job]) -> set[str]:
    shown = (each for each in page.iter(*_HEADINGS) if not any(map(is_hidden, lineage(each))))
    headings = Counter((text_of(each) or "").casefold() for each in shown)
    return set(headings - Counter((job.title or "").casefold() for job in read)) - {""}


def in_json(reply: Reply, data: Any, container: str) -> Signs:
    headers = in_headers(reply)
    totals, page_counts = more.json_counts(data, container)
    error = more.json_error(data)
    return Signs(
        controls=[
            *more.json_controls(data),
            *headers.controls,
            *(["the reply reports an error"] if error else []),
        ],
        totals={**totals, **headers.totals},
        page_counts={**page_counts, **headers.page_counts},
        error=error,
    )
