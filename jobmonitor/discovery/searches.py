"""Carrying out many searches at once, through the crawler and with its manners.

`Routes` says what is tried for each addition: the directory, then its address, then its name.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

from jobmonitor.config import Config
from jobmonitor.config.validation import vendors_of
from jobmonitor.config.vendors import Vendors
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import host_of
from jobmonitor.discovery.additions import Addition, key_of, with_origin
from jobmonitor.discovery.addresses import is_local, web_address
from jobmonitor.discovery.board_search import moved_to
from jobmonitor.discovery.companies import Company, is_name, is_profile, site_of
from jobmonitor.discovery.findings import (
    MAY_PASS,
    Asking,
    NothingFound,
    Question,
    SearchResult,
    SourceTable,
    Steps,
    T,
    try_board,
)
from jobmonitor.discovery.guessing import Guesser, Weighed, choose, weigh
from jobmonitor.discovery.inquiry import Inquiry, Peek
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.discovery.ownership import OwnershipSigns, Sign
from jobmonitor.discovery.search import PageSearch
from jobmonitor.proposals.known import Example
from jobmonitor.spiders import Reply
from jobmonitor.store.sources import schedule

MOST_TRIALS = 20
"""Of the boards on one host. Trying a longer list of them would take as long as a run."""

_AT_ONCE = 32
_NO_ACTION = re.compile(r"No action is needed[^.]*\.")

_LISTED = "the directory lists it"


class Routes:
    def __init__(self, vendors: Vendors, *, has_origin: bool) -> None:
        self._vendors, self._has_origin = vendors, has_origin
        self._guesser = Guesser(vendors)

    def steps(self, addition: Addition) -> Steps:
        if addition.table:
            return (yield from try_board(addition.table))
        company = self._company(addition)
        listed = yield from self._in_directory(addition, company)
        if any(evidence.sign >= Sign.NAME for _, evidence in listed):
            return choose(listed, self._vendors, NothingFound(""))
        if addition.address:
            return (yield from self._by_address(addition.address, addition.entry, company))
        assert company is not None
        try:
            return (yield from self._guesser.by_name(company))
        except NothingFound as nothing:
            if nothing.candidates:
                raise
            if website := web_address(company.name):  # As "Credo.ai" is.
                with suppress(NothingFound):
                    return (yield from PageSearch(website, self._vendors, company.name).steps())
            return choose(listed, self._vendors, nothing)

    def _company(self, addition: Addition) -> Company | None:
        """What boards may be guessed from. A bare domain, such as "credo.ai", is a name too."""
        entry = addition.entry
        # The name of a site on the user's own network is not for the vendors to hear.
        if addition.address and is_local(addition.address) and not self._has_origin:
            return None
        urls = filter(None, (web_address(entry.website or ""), addition.address))
        own = [
            url
            for url in urls
            if not (self._vendors.knows(url) or is_local(url) or is_profile(url))
        ]
        name = entry.company or (entry.url if own and is_name(entry.url) else None)
        return Company(name, site_of(own[0]) if own else None) if name else None

    def _by_address(self, url: str, entry: CompanyRow, company: Company | None) -> Steps:
        """The page, else the company's name. A board under that name beats a doubtful page."""
        example = Example(entry.example) if entry.example else None
        may_guess = company and not (example or self._vendors.knows(url))
        try:
            found = yield from PageSearch(url, self._vendors, entry.company, example).steps()
        except NothingFound as on_page:
            if not (company and may_guess) or on_page.candidates:
                raise
            try:
                return (yield from self._guesser.by_name(company))
            except NothingFound as by_name:
                raise (by_name if by_name.candidates else on_page) from None
        if found.doubt and company and may_guess:
            with suppress(NothingFound):
                return (yield from self._guesser.by_name(company))
        return found

    def _in_directory(self, addition: Addition, company: Company | None) -> Asking[list[Weighed]]:
        """The user chose the directory, so its word is enough, unless the board says otherwise."""
        found: dict[object, SearchResult] = {}
        for url in addition.listed_at:
            with suppress(NothingFound):
                each = yield from PageSearch(url, self._vendors, addition.entry.company).steps()
                found.setdefault(key_of(each.table, self._vendors), each)
        return [(each, self._weigh(company, each)) for each in found.values()]

    def _weigh(self, company: Company | None, found: SearchResult) -> OwnershipSigns:
        if not found.run["listed"] and not found.failure:  # Perhaps the company has moved on.
            return OwnershipSigns(Sign.NONE, f"{_LISTED}, but it has no postings")
        evidence = weigh(company, found, self._vendors) if company else None
        if evidence and evidence.sign is Sign.LINKS:
            return evidence
        if evidence and evidence.sign is Sign.ANOTHER:
            return evidence._replace(why=f"{_LISTED}, but {evidence.why}")
        return OwnershipSigns(Sign.NAME, found.message or _LISTED)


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

    async def _guess(self, table: SourceTable) -> Any:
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


def _glance(table: SourceTable) -> SourceTable:
    """Limits that keep a trial short. A sitemap has no titles, and may be an index of others."""
    is_sitemap = table["spider"] == "sitemap"
    return {"max_pages": 5, "max_details": 5} if is_sitemap else {"max_pages": 1, "max_details": 0}
