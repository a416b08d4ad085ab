"""Finding the vendor's board behind an address or a page, and proving it by a trial run."""

from urllib.parse import urlsplit

from jobmonitor.config.vendors import Board, Hint, NoBoard, Vendors
from jobmonitor.core.urls import host_of
from jobmonitor.onboarding import leads, signs
from jobmonitor.onboarding.addresses import is_local
from jobmonitor.onboarding.attempts import Attempts, moved_to
from jobmonitor.onboarding.companies import Company, site_of
from jobmonitor.onboarding.findings import (
    Asking,
    Finding,
    NothingFound,
    Table,
    stop_if_asked,
    try_board,
)
from jobmonitor.onboarding.guessing import Guesser
from jobmonitor.onboarding.proposals import Proposal
from jobmonitor.spiders import Reply

_NO_NEWS = ("robots_denied", "empty_unconfirmed")


class BoardSearch:
    def __init__(self, attempts: Attempts, vendors: Vendors, name: str | None) -> None:
        """`name` is the company's, if the user gave it."""
        self._attempts, self._vendors, self._name = attempts, vendors, name
        self._guesser = Guesser(vendors)
        self._tried: dict[str, Finding | None] = {}  # Boards, by their tables.
        self.last_resort: Finding | None = None  # A board that is empty or closed.

    def on_page(self, reply: Reply, asked: str, rows: Proposal | None) -> Asking[Finding | None]:
        page, url, vendors = reply.html, reply.url, self._vendors
        links = [job.url for job in rows.jobs if job.url] if rows else []
        boards = leads.boards_in(page, url, links, vendors)
        tried = vendors.hints_in(asked)
        for hint in dict.fromkeys([*tried, *vendors.hints_in(url)]):
            if found := (yield from self._board_of_posting(url, hint, boards, hint in tried)):
                return found
        for board in boards:
            if found := (yield from self.board(board._asdict())):
                others = ", ".join(" ".join(other) for other in boards if other != board)
                also = f"the page also points to {others}" if others else None
                return found._replace(message=found.message or also)
        # What follows "#" is never sent, and may be what names the board.
        address = asked if host_of(asked) == host_of(url) and tried else url
        if found := (
            yield from self.first_to_list(signs.suggested_by_page(page, address, vendors))
        ):
            return found
        linked = [] if tried else signs.postings_linked(page, url, vendors)
        return (yield from self.by_posting(url, linked, slice(None)))

    def _board_of_posting(
        self, url: str, hint: Hint, boards: list[Board], was_guessed: bool
    ) -> Asking[Finding | None]:
        """Among the page's boards, else by guessing. The likeliest guess may have been made."""
        for board in boards:
            if hint.posting_id and board.spider == hint.spider:
                found = yield from self.board(board._asdict())
                if found and found.lists(hint.posting_id):
                    return found._replace(message=f"it lists posting {hint.posting_id}")
        return (yield from self.by_posting(url, [hint], slice(int(was_guessed), None)))

    def by_posting(self, url: str, hints: list[Hint], which: slice) -> Asking[Finding | None]:
        """Guess the board from the site's and the company's names. A posting's id proves it."""
        site = None if is_local(url) else site_of(url)
        name = self._name or (site or "").partition(".")[0]
        for spider, posting_id in hints:
            vendor = self._vendors[spider]
            if name and posting_id and not vendor.host_is_board:
                guesses = self._guesser.by_posting(Company(name, site), vendor, posting_id, which)
                if found := (yield from guesses):
                    return found
        return None

    def first_to_list(self, tables: list[Table]) -> Asking[Finding | None]:
        """Signs only suggest a board. A reply in its vendor's format shows that it is one."""
        for table in tables:
            address = table.get("url") or f"https://{table['board']}"
            if repr(table) in self._tried or not self._attempts.may_ask(address):
                continue
            self._tried[repr(table)] = None
            found = Finding(table, (yield table))
            stop_if_asked(found.failure)
            if found.refused:
                self._attempts.note_refusal(found.refused, found.why_it_failed)
            elif found.run["listed"]:
                return found
            elif not found.failure:
                empty = found._replace(message="it has no postings now")
                self.last_resort = self.last_resort or empty
        return None

    def board(self, table: Table) -> Asking[Finding | None]:
        """An empty or closed board may be a leftover, so the search goes on past it."""
        if self._tried.get(repr(table)):
            return self._tried[repr(table)]
        try:
            self._vendors.normal_board(table["spider"], table["board"])
            found = yield from try_board(table)
        except (NothingFound, ValueError) as error:
            self._attempts.problems.append(str(error))
            return None
        if found.run["listed"] or (found.failure and found.failure not in _NO_NEWS):
            self._tried[repr(table)] = found
            return found
        self.last_resort = self.last_resort or found
        return None

    def unnamed_board(self, url: str, error: NoBoard) -> Asking[Finding | None]:
        """Some tenants' robots.txt names their boards. A short link redirects to its board."""
        urls = []
        if error.vendor.robots_names_boards:
            urls = [
                each.rpartition("/")[0] for each in (yield from self._attempts.named_sitemaps(url))
            ]
        elif urlsplit(url).path.strip("/"):
            reply = yield from self._attempts.fetch(url)
            urls = [reply.url if isinstance(reply, Reply) else moved_to(reply, url) or ""]
        boards = {board: each for each in urls if (board := self._vendors.board_of(each))}
        if len(boards) == 1:
            return (yield from self.board(next(iter(boards))._asdict()))
        choice = f"this address names no board; add one of {', '.join(list(boards.values())[:10])}"
        self._attempts.problems.append(choice if boards else str(error))
        return None
