"""What a repaired source keeps of its table: whatever still holds, so that the edit is small.

That includes its `origin`, to which the search for the repair sends its requests too.
"""

from collections.abc import Callable
from typing import Any

from jobmonitor.config.sources import Policy
from jobmonitor.core.urls import host_of
from jobmonitor.discovery.addresses import is_local
from jobmonitor.discovery.findings import Asking, Question, SourceTable
from jobmonitor.discovery.inquiry import Peek
from jobmonitor.discovery.scripted import Held
from jobmonitor.extract import paths, selectors
from jobmonitor.extract.queries import select
from jobmonitor.proposals.json_paging import total_in
from jobmonitor.spiders import Fetch, Reply

_ANYWHERE = (*Policy.model_fields, "company", "country", "tags", "paused", "max_pages")
# Consent, passwords and trust were given for one host, and must not pass to another.
_ON_ITS_HOST = ("permission", "allow_private", "allowed_hosts", "ignore_params", "origin")
_HTML = ("detail", "empty", "next", "page_param", "browser", "ignore_requests", "allow_empty")
_PAGING = ("page_param", "offset_param", "cursor_param", "next")
_REQUEST = ("body", "headers", "empty", "window", "allow_empty", *_PAGING)


def with_the_users_keys(old: SourceTable, new: SourceTable) -> SourceTable:
    is_same_host = "url" in old and "url" in new and host_of(old["url"]) == host_of(new["url"])
    kept = _only(old, (*_ANYWHERE, *(_ON_ITS_HOST if is_same_host else ())))
    if is_same_host and old.get("spider") == new["spider"] == "html":
        kept |= _only(old, _HTML)
    return new | {key: value for key, value in kept.items() if key not in new}


def html_keys(old: SourceTable, derived: SourceTable, reply: Reply) -> SourceTable:
    page, base = reply.html, selectors.base_url(reply.html, reply.url)

    def read(keys: SourceTable) -> object:
        boxes = select(page, keys["container"])
        return selectors.read_rows(boxes, keys["item"], keys["fields"], base)

    if old.get("spider") != "html":
        return derived
    keys = _least_changed(old, derived, read)
    if "total" in old and selectors.read_total(page, old["total"]) is not None:
        keys["total"] = old["total"]
    if "next" in old and select(page, old["next"]):
        keys["next"] = old["next"]
    return keys


def json_table(old: SourceTable, held: Held) -> SourceTable:
    """For a reply to the source's own request, which stays as it is."""
    data, url = held.data, old["url"]

    def read(keys: SourceTable) -> object:
        rows = paths.find(data, keys["container"])
        return isinstance(rows, list) and [paths.read_job(r, keys["fields"], url) for r in rows]

    holds_html = "item" in old or "item" in held.table
    table = held.table if holds_html else _least_changed(old, held.table, read)
    table = table | _only(old, _REQUEST) | {"url": url}
    if "total" in old and paths.find(data, old["total"]) is not None:
        table["total"] = old["total"]
    elif found := total_in(data, table["container"], len(held.proposal.jobs)):
        table["total"] = found[0]
    if "next" in old and paths.find(data, old["next"]) is None:
        del table["next"]
        table.pop("cursor_param", None)
    return table


def _least_changed(
    old: SourceTable, derived: SourceTable, read: Callable[[SourceTable], object]
) -> SourceTable:
    """Each old selector stays that reads the same as the new one, or reads something more."""
    keys = dict(derived)
    for name in ("container", "item"):
        if name in old and read(keys | {name: old[name]}) == read(keys):
            keys[name] = old[name]
    for name, query in old["fields"].items():
        with_old = keys | {"fields": keys["fields"] | {name: query}}
        reads_the_same = read(with_old) == read(keys)
        if reads_the_same == (name in keys["fields"]):
            keys = with_old
    return keys


def _only(table: SourceTable, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: table[key] for key in keys if key in table}


def sent_to(origin: str | None, steps: Asking[None]) -> Asking[None]:
    answer: Any = None
    try:
        while True:
            question = steps.send(answer)
            answer = yield _redirected(origin, question) if origin else question
    except StopIteration:
        return


def on_origin(origin: str | None, table: SourceTable) -> SourceTable:
    """A vendor's board is left to `Discovery`, which has an origin of its own."""
    is_elsewhere = origin and "url" in table and not is_local(table["url"])
    return table | {"origin": origin} if is_elsewhere else table


def _redirected(origin: str, question: Question) -> Question:
    if isinstance(question, str):
        question = Peek(Fetch(question))
    if isinstance(question, Peek):
        keys = on_origin(origin, {**question.keys, "url": question.fetch.url})
        return Peek(question.fetch, keys, question.traffic)
    return on_origin(origin, question) if isinstance(question, dict) else question
