"""The one check for signs of more postings, which every generic spider makes of every page."""

from collections.abc import Collection, Sequence
from typing import Any

from jobmonitor.core.completeness.signs import Signs
from jobmonitor.extract import controls, more, selectors
from jobmonitor.proposals.html_source import jobs_beside
from jobmonitor.spiders import Reply, Row


def in_headers(reply: Reply) -> Signs:
    return Signs(more.header_controls(reply.headers), *more.header_counts(reply.headers))


def in_html(reply: Reply, rows: Sequence[Row], tried: Collection[object] = ()) -> Signs:
    """`tried` are the controls that a browser presses itself."""
    page, base = reply.html.root, selectors.base_url(reply.html, reply.url)
    headers = in_headers(reply)
    lines, totals = more.page_lines(page)
    read = [row.job for row in rows]
    own = {job.url for job in read if job.url}
    links = controls.other_links(page, base, own)
    return Signs(
        controls=[*controls.controls(page, base, reply.url, tried, own), *lines, *headers.controls],
        totals={**totals, **headers.totals},
        page_counts=headers.page_counts,
        links=links.keys(),
        labels={label for labels in links.values() for label in labels},
        other_jobs=[job.title or "" for job in jobs_beside(reply.html, reply.url, read)],
    )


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
