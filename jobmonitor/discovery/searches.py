"""Carrying out many searches at once, through the crawler and with its manners."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, cast

from jobmonitor.config import Config
from jobmonitor.config.validation import vendors_of
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import host_of
from jobmonitor.discovery.additions import Addition, with_origin
from jobmonitor.discovery.addresses import is_local
from jobmonitor.discovery.board_search import moved_to
from jobmonitor.discovery.findings import (
    MAY_PASS,
    Asking,
    NothingFound,
    Question,
    SearchResult,
    T,
    Table,
)
from jobmonitor.discovery.inquiry import Inquiry, Peek
from jobmonitor.discovery.routes import Routes
from jobmonitor.spiders import Reply
from jobmonitor.store.sources import schedule

MOST_TRIALS = 20
"""Of the boards on one host. Trying a longer list of them would take as long as a run."""

_AT_ONCE = 32
_NO_ACTION = re.compile(r"No action is needed[^.]*\.")


class Discovery:
    def __init__(self, config: Config, origin: str | None) -> None:
        self._origin, self._vendors = origin, vendors_of(config)
        self._inquiry = Inquiry(config, schedule.stored_waits(config.database, time.time))
        self._routes = Routes(self._vendors, has_origin=bool(origin))

    def look_at(self, additions: Sequence[Addition], on_done: Callable[[Addition], None]) -> None:
        """Fill in each with what was found. `on_done` is called on the crawl's thread."""
        waiting = iter(additions)

        async def work() -> None:
            for addition in waiting:
                await self._search(addition)
                on_done(addition)

        self._inquiry.do([work] * _AT_ONCE)

    def fetch(self, url: str) -> Reply | Unreadable:
        """A file that the user named, also where it has moved to another host."""
        replies = []

        async def work() -> None:
            replies.append(reply := await self._inquiry.fetch(url))
            moved = moved_to(reply, url) if isinstance(reply, Unreadable) else None
            if moved and (is_local(url) or not is_local(moved)):
                replies.append(await self._inquiry.fetch(moved))

        self._inquiry.do([work])
        return replies[-1]

    def carry_out(self, steps: Asking[None]) -> None:
        """Answer one search's questions until it ends. Raises its NothingFound."""
        self._inquiry.do([lambda: self._follow(steps)])

    async def _follow(self, steps: Asking[T], failures: list[str] | None = None) -> T:
        """`failures` gets the code of each page or board that could not be read."""
        answer = None
        while True:
            try:
                question = steps.send(answer)
            except StopIteration as end:
                return cast(T, end.value)
            answer = await self._answer(question)
            if failures is not None and (code := _failure_in(answer)):
                failures.append(code)

    async def _search(self, addition: Addition) -> None:
        failures: list[str] = []
        try:
            found = await self._follow(self._routes.steps(addition), failures)
            addition.table, addition.run = found.table, found.run
            addition.message = found.doubt or found.message
            if found.doubt:
                addition.result = "unsure"
            addition.refused = found.refused
        except NothingFound as error:
            addition.table, addition.message = None, str(error)
            addition.refused, addition.candidates = error.refused, error.candidates
            addition.result = "ambiguous" if error.candidates else "unrecognised"
            may_pass = error.may_pass or not set(MAY_PASS).isdisjoint(failures)
            addition.may_pass = may_pass and not error.candidates
            # The advice to wait is for a source, which is crawled again. This did not become one.
            addition.message = _NO_ACTION.sub("Try again later.", str(error))

    async def _answer(self, question: Question) -> Any:
        if isinstance(question, str):
            origin = self._origin if self._vendors.knows(question) else None
            return await self._inquiry.fetch(question, origin)
        if isinstance(question, Peek):
            return await self._inquiry.peek(question)
        if isinstance(question, list):
            return await asyncio.gather(*map(self._guess, question))
        return await self._inquiry.check(_glance(question) | with_origin(question, self._origin))

    async def _guess(self, table: Table) -> Any:
        # Some vendors give their company and text only on a posting's own page.
        table = with_origin(table, self._origin) | {"max_pages": 1, "max_details": 2}
        # Gates pace hosts. An origin stands in for many vendors, and some vendors have many hosts.
        if self._origin:
            return await self._inquiry.check_in_turn(table | {"delay": "0s"})
        if self._vendors[table["spider"]].has_tenant_hosts:
            return await self._inquiry.check_in_turn(table)
        return await self._inquiry.check(table)


def worth_a_look(additions: Sequence[Addition], tell: Callable[[str], None]) -> list[Addition]:
    fresh = [a for a in additions if (a.address or a.is_a_name) and a.result != "exists"]
    boards = Counter(host_of(each.address or "") for each in fresh if each.table)
    crowded = {host for host, count in boards.items() if count > MOST_TRIALS}
    tried = [a for a in fresh if not (a.table and host_of(a.address or "") in crowded)]
    if untried := len(fresh) - len(tried):
        tell(f"Taking {untried:,} boards by their address; the first run will try them.")
    if tried:
        only = tried[0].address or tried[0].entry.label
        tell(f"Looking at {only if len(tried) == 1 else f'{len(tried):,} companies'}")
    return tried


def _failure_in(answer: Any) -> str | None:
    if isinstance(answer, Unreadable):
        return answer.code
    return SearchResult({}, answer).failure if isinstance(answer, dict) else None


def _glance(table: Table) -> Table:
    """Limits that keep a trial short. A sitemap has no titles, and may be an index of others."""
    is_sitemap = table["spider"] == "sitemap"
    return {"max_pages": 5, "max_details": 5} if is_sitemap else {"max_pages": 1, "max_details": 0}
