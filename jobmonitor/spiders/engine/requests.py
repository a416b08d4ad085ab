"""Between a spider's `Fetch` and `Reply`, and Scrapy's request and response."""

from collections.abc import Callable
from typing import Any

import orjson
from scrapy import Request
from scrapy.http import Response

from jobmonitor.core import limits
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import host_of, is_web_url
from jobmonitor.spiders.base import RUN
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.pages import Fetch
from jobmonitor.spiders.reply import Reply

REQUEST_NUMBER = "jobmonitor_request"
REDIRECTS = "jobmonitor_redirects"
STAYS_UNDER = "jobmonitor_stays_under"
ASSET = (
    "jobmonitor_asset"  # A browser page's script or style sheet, which does not wait for `delay`.
)


def to_request(
    run: SourceRun, fetch: Fetch, meta: dict[str, Any], **more: Callable[..., Any]
) -> Request:
    """Raises Unreadable for an address that cannot be asked."""
    if not isinstance(fetch.url, str) or not is_web_url(fetch.url):
        raise Unreadable(
            "host_not_allowed", f"{shortened(str(fetch.url), 80)} is not a web address"
        )
    if len(fetch.url) > limits.URL_CHARS:
        raise Unreadable("limit_exceeded", f"a link is over {limits.URL_CHARS:,} characters long")
    url = run.site.real(fetch.url)
    headers = {"Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
    if fetch.json is not None:
        headers |= {"Accept": "application/json", "Content-Type": "application/json"}
    if run.site.is_home(url):
        if password := run.site.authorization():
            headers["Authorization"] = password
        headers |= fetch.headers
    if fetch.tokens and not run.site.is_downgraded(url):
        if not all(value.isascii() and value.isprintable() for value in fetch.tokens.values()):
            raise Unreadable("bad_format", "the board's token cannot be sent as a header")
        run.hide(value.removeprefix("Bearer ") for value in fetch.tokens.values())
        headers |= fetch.tokens
    own = {
        RUN: run.id,
        STAYS_UNDER: fetch.stays_under,
        "download_slot": host_of(url),
        # The handler applies the source's `timeout`, which measures silence.
        "download_timeout": run.source.max_run_time * (0.5 if fetch.has_fallback else 1),
        "download_fail_on_dataloss": True,
        "handle_httpstatus_all": True,
        **({"proxy": None} if run.site.is_private else {}),
    }
    try:
        return Request(
            url,
            method="GET" if fetch.json is None else "POST",
            body=None if fetch.json is None else orjson.dumps(fetch.json),
            headers=headers,
            meta={**fetch.meta, **own, **meta},
            dont_filter=True,  # A second reading asks for the same pages.
            callback=more.get("callback"),
            errback=more.get("errback"),
        )
    except ValueError:
        raise Unreadable(
            "host_not_allowed", f"{shortened(fetch.url, 80)} is not a web address"
        ) from None


def briefly(run: SourceRun) -> dict[str, float]:
    """`meta` for a file that is no list or posting. An endless one must not use up the run."""
    return {"download_timeout": min(4 * run.source.timeout, run.source.max_run_time)}


def to_reply(run: SourceRun, fetch: Fetch, response: Response) -> Reply:
    headers = {
        name.decode("latin-1").lower(): values[-1].decode("latin-1")
        for name, values in response.headers.items()
        if values
    }
    redirected = bool(response.meta.get(REDIRECTS))
    url = run.site.shown(response.url if redirected else run.site.real(fetch.url))
    return Reply(
        fetch,
        url,
        response.status,
        response.body,
        headers,
        redirected,
        response.meta,
        run.started_at,
    )
