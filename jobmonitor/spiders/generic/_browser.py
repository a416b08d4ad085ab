"""`html` with `browser = true`.

The browser goes through the whole list in one visit. Each batch of rows that it met is then handed
over as a page of its own, so that it is counted and judged like any other paged board.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from jobmonitor.config.generic import HtmlSource
from jobmonitor.core import limits
from jobmonitor.core.urls import canonical
from jobmonitor.spiders import End, Fetch, Job, Page, Reason, Reply, Row, Unreadable, Walk
from jobmonitor.spiders.tab import SEEN, VISIT, Tab, Visit

ReadPage = Callable[[Reply], Page]

_PLACEHOLDER = re.compile(r"(?:loading|please wait|chargement|cargando|wird geladen)?\W*", re.I)


@dataclass(slots=True)
class Batch:
    """The rows that one step brought. Only the first keeps its `view`, the page as it was shown."""

    page: Page | Unreadable
    view: Reply | None = field(default=None, repr=False)


def walk(source: HtmlSource, read: ReadPage) -> Walk:
    visit = Visit(partial(_read_list, source, read), source.ignore_requests)
    page = yield Fetch(source.url, meta={VISIT: visit})
    later, end = page.next
    for step, batch in enumerate(later, 1):
        yield Fetch(source.url, step=step, may_be_empty=True, meta={SEEN: batch})
    assert isinstance(end, End | Reason)
    return end


def page_in(reply: Reply) -> Page:
    page: Page | Unreadable = reply.meta[SEEN].page
    if isinstance(page, Unreadable):
        raise page
    return page


def as_shown(reply: Reply) -> Reply | None:
    """`reply` as the browser showed it, if one was used. None for a later batch."""
    seen = reply.meta.get(SEEN, reply)
    return seen.view if isinstance(seen, Batch) else seen


def posting_request(source: HtmlSource, url: str, read: Callable[[Reply], Job]) -> Fetch:
    async def visit(tab: Tab) -> Reply:
        view = await tab.settled(partial(_attempt, read))
        return replace(view, fetch=Fetch(url), redirected=True)  # It may have gone anywhere.

    return Fetch(url, meta={VISIT: Visit(visit, source.ignore_requests)})


async def _read_list(source: HtmlSource, read: ReadPage, tab: Tab) -> Batch:
    view = await tab.settled(partial(_state, source, read), source.empty)
    try:
        page = _own(source, read(view))
    except Unreadable as error:
        return Batch(_blamed(tab, error), view)
    if not any(row.job.title for row in page.rows):
        if tab.suspect:
            raise Unreadable("browser_failed", tab.suspect)
        if tab.foreign_scripts and not (page.empty or page.total == 0):
            return Batch(_blamed(tab, Unreadable("empty_unconfirmed", "no row appeared")), view)
        return Batch(replace(page, next=([], End("the page shows no rows"))), view)
    later: list[Batch] = []
    end = await _read_on(source, read, tab, page, later)
    return Batch(replace(page, next=(later, end)), view)


async def _read_on(
    source: HtmlSource, read: ReadPage, tab: Tab, page: Page, later: list[Batch]
) -> End | Reason:
    """Press `next`, or scroll, for as long as that brings rows."""
    met = shown = _marks(source, page)
    stumbled = False
    for _ in range(limits.PAGES):
        if len(later) + 1 == source.max_pages:
            return Reason("window", f"max_pages is {source.max_pages}")
        visible, errors = await tab.count(source.item), tab.script_errors
        pressed = bool(source.next) and await tab.press(source.next or "")
        if not pressed:
            await tab.scroll(source.item)
        view = await tab.settled(partial(_state, source, read), source.empty)
        page, before = _own(source, read(view)), shown
        shown = _marks(source, page)
        if not pressed and before - shown:
            return Reason("end_not_seen", "rows leave the page as it is scrolled")
        if shown - met:
            fresh = [row for row in page.rows if _mark(source, row) not in met]
            later.append(Batch(replace(page, rows=fresh)))
            met, stumbled = met | shown, tab.script_errors > errors
        elif not pressed:
            if stumbled and page.total is None:
                return Reason("end_not_seen", "a script failed while the last rows were loading")
            return End("the page offers nothing more")
        elif await tab.count(source.item) <= visible:  # Otherwise it unfolded rows already read.
            if page.total is not None:
                return End("asking for more brought nothing")
            return Reason("end_not_seen", tab.suspect or f'"{source.next}" brought no more rows')
    raise Unreadable("limit_exceeded", f"it has more than {limits.PAGES:,} pages")


def _state(source: HtmlSource, read: ReadPage, view: Reply) -> object:
    """What must hold still. None for a page that is not there yet, or is still a skeleton."""
    try:
        page = read(view)
    except Unreadable:
        return None
    has_rows = any(row.job.title for row in page.rows)
    is_ready = not _is_skeleton(source, page) if has_rows else page.empty or page.total == 0
    return (_marks(source, page), len(page.rows), page.total) if is_ready else None


def _is_skeleton(source: HtmlSource, page: Page) -> bool:
    """Rows with no link or id that say "Loading", or that are all alike where links are due."""
    bare = [row.job.title for row in page.rows if not (row.id or row.job.url or row.hidden)]
    if any(title and _PLACEHOLDER.fullmatch(title) for title in bare):
        return True
    all_alike = len(bare) == len(page.rows) and len(set(bare) - {None}) == 1
    return all_alike and bool(source.fields.url or source.fields.id)


def _attempt(read: Callable[[Reply], Job], view: Reply) -> Job | None:
    try:
        return read(view)
    except Unreadable:
        return None


def _own(source: HtmlSource, page: Page) -> Page:
    """Without the doubt that only a reader with no browser has about a button."""
    if _is_skeleton(source, page):
        raise Unreadable("browser_failed", "its rows stayed placeholders, with no link")
    return replace(page, doubts=[each for each in page.doubts if each.code != "end_not_seen"])


def _blamed(tab: Tab, error: Unreadable) -> Unreadable:
    if tab.suspect:
        return Unreadable("browser_failed", f"{error.detail}; {tab.suspect}")
    if hosts := ", ".join(tab.foreign_scripts[:5]):
        left_out = f"scripts from {hosts} were left out, not being in `allowed_hosts`"
        return Unreadable(error.code, f"{error.detail}; {left_out}")
    return error


def _marks(source: HtmlSource, page: Page) -> set[object]:
    return {_mark(source, row) for row in page.rows if row.id or row.job.title or row.job.url}


def _mark(source: HtmlSource, row: Row) -> object:
    job = row.job
    link = canonical(job.url or "", source.ignore_params)
    return row.id, link, job.title, job.locations, row.hidden
