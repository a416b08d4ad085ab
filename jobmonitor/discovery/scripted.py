"""Making a `json` source of a list that a script draws, so that watching it needs no browser."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import host_of, origin_of, without_parameters
from jobmonitor.discovery.addresses import is_local, web_address
from jobmonitor.discovery.companies import site_of
from jobmonitor.discovery.findings import Asking, SearchResult, SourceTable, stop_if_asked
from jobmonitor.discovery.inquiry import Peek
from jobmonitor.extract import more, paths
from jobmonitor.extract.fields import first_text
from jobmonitor.extract.scripts import script_values
from jobmonitor.proposals.json_paging import total_in, unexplained_count, ways_to_page
from jobmonitor.proposals.json_source import links_in, propose_json
from jobmonitor.proposals.judging import Proposal
from jobmonitor.proposals.known import Known
from jobmonitor.spiders import Fetch, Reply
from jobmonitor.spiders.tab import Call, Traffic

_VISITS = 3
_MOST_HOSTS = 8
_TRACKER = re.compile(
    r"analytics|tagmanager|doubleclick|googlesyndication|googleadservices|facebook|licdn|linkedin"
    r"|hotjar|segment\.|sentry|clarity\.|cookie|consent|onetrust|intercom|hs-scripts|newrelic"
    r"|nr-data|datadog|mixpanel|amplitude|tiktok|twitter|youtube|bing\.com|adobedtm|captcha"
)
_CREDENTIAL = re.compile(r"token|key|auth|secret|session|[cx]srf|signature|trace|-id$")
_GUESS = "these paths are a guess: compare the postings with the page"


class Held(NamedTuple):
    """A list of jobs in JSON. `table` is the source that reads its first page."""

    table: SourceTable
    data: Any
    proposal: Proposal


def held_in(reply: Reply, known: Known | None = None) -> Held | None:
    """The likeliest list in a reply that is JSON or XML, or in the data of one that is a page."""
    table, url = {"spider": "json", "url": reply.url}, reply.url
    with suppress(Unreadable):
        return _best(_held(table, reply.json, propose_json(reply.json, url, known=known)))
    with suppress(Unreadable):
        if is_plain_xml(reply):
            data = paths.xml_as_data(reply.xml)
            return _best(_held(table | {"xml": True}, data, propose_json(data, url, known=known)))
    with suppress(Unreadable):
        links = links_in(reply.html, url)
        return _best(
            each
            for name, data in script_values(reply.html).items()
            for proposal in [propose_json(data, url, links, name, known)]
            for each in _held(table | {"script": name}, data, proposal)
        )
    return None


def is_plain_xml(reply: Reply) -> bool:
    kind = reply.headers.get("content-type", "").lower()
    says_xml = "xml" in kind or reply.body.lstrip().startswith(b"<?xml")
    return says_xml and b"<html" not in reply.body[:2_000].lower()


def try_held(held: Held) -> Asking[SearchResult | None]:
    """The source with its total and paging. Paging is taken only once a trial has shown it."""
    table, first_page = held.table, {job.title for job in held.proposal.jobs}
    rows = len(held.proposal.jobs)
    path, total = total_in(held.data, table["container"], rows) or (None, 0)
    counted = table | {"total": path} if path else table
    note = _GUESS if "url" in table["fields"] else f"{_GUESS}, and set `fields.url` for their links"
    pages = max(more.json_counts(held.data, table["container"])[1].values(), default=1)
    goes_on = total > rows or (not path and (pages > 1 or held.proposal.goes_on))
    number = None if path else unexplained_count(held.data, table["container"], rows)
    doubt = held.proposal.doubt
    for paged in ways_to_page(counted, held.data, guess=goes_on or bool(number)):
        found = SearchResult(paged, (yield paged | {"max_pages": 2}), note, doubt)
        stop_if_asked(found.failure)
        went_on = found.run["listed"] > rows or (found.run["discovery_complete"] and not number)
        if went_on and not found.failure and first_page.intersection(found.titles):
            return found
    if goes_on or more.json_controls(held.data):
        counted = table | {"window": True}
        whole = f"{total:,}" if total > rows else "its"
        note = (
            f"it reads {rows:,} of {whole} postings and sees no closings, since no way to "
            "the next page was found; set its paging keys, and take out `window`"
        )
    elif number and not doubt:
        doubt = f'the reply has "{number}", which may count more jobs than it lists'
    found = SearchResult(counted, (yield counted), note, doubt)
    stop_if_asked(found.failure)
    return found if found.titles and not found.failure else None


class Shown(NamedTuple):
    """A page in the browser. `hosts` are the others that it was allowed to ask."""

    page: Reply | Unreadable
    hosts: list[str]
    traffic: Traffic
    held: Held | None

    def as_source(self, url: str, rows: Proposal) -> SourceTable:
        """For a list that only the browser can read. What failed just now, it did without."""
        failed = [re.escape(each.partition("?")[0]) for each in self.traffic.failures]
        extra = {"allowed_hosts": self.hosts, "ignore_requests": list(dict.fromkeys(failed))}
        keys = {key: value for key, value in extra.items() if value}
        return {"spider": "html", "url": url, "browser": True, **rows.keys, **keys}


def in_browser(url: str, known: Known | None = None) -> Asking[Shown]:
    """Show the page, with more of the hosts that it asks for each time, until it fetches jobs."""
    hosts = [] if is_local(url) else [f"*.{site_of(url)}"]
    for visit in range(1, _VISITS + 1):
        traffic = Traffic()
        page = yield Peek(Fetch(url), {"allowed_hosts": hosts}, traffic)
        stop_if_asked(page.code if isinstance(page, Unreadable) else None)
        links = links_in(page.html, page.url) if isinstance(page, Reply) else []
        held = _best(each for call in traffic.calls for each in _called(call, url, links, known))
        further = [
            host
            for host in sorted(traffic.kept_out)
            if not _TRACKER.search(host) and is_local(f"http://{host}") == is_local(url)
        ]
        if held or not further or visit == _VISITS:
            break
        hosts = [*hosts, *further[:_MOST_HOSTS]]
    return Shown(page, hosts, traffic, held)


def _called(call: Call, page: str, links: Sequence[str], known: Known | None) -> Iterator[Held]:
    """The visit's cookies and tokens are left out: they would not last, and are not ours."""
    if not (url := web_address(without_parameters(call.url, {"_"}))):
        return
    table: SourceTable = {"spider": "json", "url": url}
    if call.body is not None:
        table["body"] = _for_toml(call.body)
    headers = {
        name: value
        for name, value in call.headers.items()
        if name.startswith("x-") and not _CREDENTIAL.search(name)
    }
    if headers:
        table["headers"] = headers
    if "${" in repr(table):  # The config would read `${NAME}` from the environment.
        return
    name = url.partition("?")[0].split("/", 3)[-1]
    if proposal := propose_json(call.data, page, links, name, known):
        if "item" not in proposal.keys:
            _link_to_the_page(proposal, call, page)
        yield from _held(table, call.data, proposal)


def _link_to_the_page(proposal: Proposal, call: Call, page: str) -> None:
    fields = proposal.keys["fields"]
    if "url" not in fields and "id" in fields and "'" not in page:
        fields["url"] = f"'{page}'"  # Better for a reader than the API's address.
    elif host_of(call.url) != host_of(page) and "url" in fields:
        fields["url"] = _on_the_pages_host(fields["url"], call.data, proposal, page)


def _on_the_pages_host(path: str, data: Any, proposal: Proposal, page: str) -> str:
    """A relative link is the page's, and the spider would take it for the API's."""
    row = next(iter(paths.find(data, proposal.keys["container"])))
    is_relative = (first_text(paths.find(row, path)) or "").startswith("/")
    return f"join('', ['{origin_of(page)}', {path}])" if is_relative else path


def _for_toml(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _for_toml(part) for key, part in value.items() if part is not None}
    if isinstance(value, list):
        return [_for_toml(part) for part in value if part is not None]
    return value


def _held(table: SourceTable, data: Any, proposal: Proposal | None) -> list[Held]:
    return [Held(table | proposal.keys, data, proposal)] if proposal else []


def _best(found: Iterable[Held]) -> Held | None:
    return max(found, key=lambda held: held.proposal.merit, default=None)
