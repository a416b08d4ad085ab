"""A source's scope and address without its secrets: a new key opens the same board."""

import re
from typing import Any

from jobmonitor.config.model import Config
from jobmonitor.config.sources import Source
from jobmonitor.config.validation import VARIABLE
from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.urls import canonical, host_of, origin_of

_ORIGIN = re.compile(r"https?://[^/?#]*", re.IGNORECASE)
_ANY_VARIABLE = "${}"


def scope_of(source: Source, config: Config) -> str:
    """`source.scope` with each `${NAME}` left unfilled, except in the host and in `board`."""
    written = config.written.get("sources", {}).get(source.name, {})
    unfilled = {
        key: _unnamed(written[key])
        for key in source.scope_keys
        if key in written and VARIABLE.search(repr(written[key]))
    }
    # `scrapy crawl -a url=...` may have replaced the address that was written.
    is_as_written = source.url == config.top.sources.get(source.name, {}).get("url")
    if source.url and is_as_written and VARIABLE.search(written["url"]):
        unfilled["url"] = _unfilled_url(written["url"], source.url)
    return source.model_copy(update=unfilled).scope if unfilled else source.scope


def address_of(source: Source, config: Config) -> str:
    """`SITE/PAGE`, each a fingerprint. A vendor's board is a site of its own, with no page."""
    if source.board or not source.url:
        vendors, board = BUILT_IN, source.board or ""  # The user's own spiders are slow to import.
        key = vendors.board_key(source.spider, board) if source.spider in vendors else None
        return f"{fingerprint(key or [source.spider, board])}/"
    written = config.written.get("sources", {}).get(source.name, {}).get("url", "")
    url = _unfilled_url(written, source.url) if VARIABLE.search(written) else source.url
    site = host_of(source.url).removeprefix("www.")
    return f"{fingerprint(site)}/{fingerprint(canonical(url, source.ignore_params))}"


def _unfilled_url(written: str, url: str) -> str:
    origin = _ORIGIN.match(written)
    rest = written[origin.end() :] if origin else f"/{written}"
    # In a path the variable's name is kept, as it may be all that tells two boards apart.
    path, mark, query = rest.partition("?")
    return f"{origin_of(url)}{path}{mark}{_unnamed(query)}"


def _unnamed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unnamed(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_unnamed(part) for part in value]
    return VARIABLE.sub(_ANY_VARIABLE, value) if isinstance(value, str) else value
