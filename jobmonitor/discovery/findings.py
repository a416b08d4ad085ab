"""What searches for a company's jobs ask, and how they end.

A search does no I/O. It yields a URL or a Peek and is sent its Reply or Unreadable; or a source's
table, and is sent that source's trial run; or a list of guessed tables, and is sent their runs.
"""

from collections.abc import Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

if TYPE_CHECKING:
    from jobmonitor.discovery.inquiry import Peek

T = TypeVar("T")
SourceTable = dict[str, Any]
Question: TypeAlias = "str | Peek | SourceTable | list[SourceTable]"
Asking = Generator[Question, Any, T]

NO_SUCH_BOARD = ("not_found", "redirected")
MAY_PASS = (
    *("http_error", "timeout", "connection_failed", "body_cut", "empty_body", "time_limit"),
    *("robots_unreadable", "rate_limited", "host_wait", "interrupted"),
)
KEPT_OUT = ("robots_denied", "challenge", "access_refused")


class Candidate(NamedTuple):
    """A board that may be the company's, with what a person needs to tell."""

    table: SourceTable
    url: str | None  # The board's page, or else one of its postings.
    company: str | None  # What the board calls its employer.
    postings: int | None  # None if it was not tried.
    titles: tuple[str, ...]
    evidence: str

    @property
    def spider(self) -> str:
        return str(self.table["spider"])

    @property
    def board(self) -> str | None:
        return self.table.get("board")

    def as_json(self) -> dict[str, Any]:
        keys = ("spider", "board", "url", "company", "postings", "titles", "evidence")
        return {key: getattr(self, key) for key in keys}


class SearchResult(NamedTuple):
    table: SourceTable
    run: Mapping[str, Any]
    message: str | None = None
    doubt: str | None = None  # Why the user should look at it before it is added.

    @property
    def postings(self) -> list[dict[str, Any]]:
        return list(self.run["postings"])

    @property
    def titles(self) -> list[str]:
        return [posting["title"] or "" for posting in self.postings]

    @property
    def failure(self) -> str | None:
        failed = self.run["outcome"] in ("degraded", "skipped")
        return str(self.run["reasons"][0]["code"]) if failed else None

    @property
    def why_it_failed(self) -> str:
        return str(self.run["reasons"][0]["message"])

    @property
    def refused(self) -> str | None:
        return self.failure if self.failure in KEPT_OUT else None

    def lists(self, posting_id: str) -> bool:
        return any(str(each["id"]).lower() == posting_id.lower() for each in self.postings)


Steps = Asking[SearchResult]


class NothingFound(Exception):
    """The message says why, and what to try. `refused` is the code of a site's refusal."""

    def __init__(
        self,
        message: str,
        *,
        refused: str | None = None,
        candidates: Sequence[Candidate] = (),
        may_pass: bool = False,
    ) -> None:
        super().__init__(message)
        self.refused, self.candidates = refused, list(candidates)
        self.may_pass = may_pass  # A later try may find what this one could not ask for.


def stop_if_asked(code: str | None) -> None:
    if code in ("rate_limited", "host_wait"):
        raise NothingFound("the site asked us to slow down; try again later")


def try_board(table: SourceTable) -> Steps:
    """A board that cannot be read just now is still a board, unless its vendor denies it."""
    found = SearchResult(table, (yield table))
    if not found.failure:
        return found._replace(message=None if found.run["listed"] else "it has no postings now")
    if found.failure in NO_SUCH_BOARD:
        board = f'{table["spider"]} has no board "{table["board"]}"'
        advice = "To add it all the same, use `jobmonitor add --offline`."
        raise NothingFound(f"{board}: {found.why_it_failed} {advice}")
    state = "it refuses us" if found.refused else "not read yet"
    return found._replace(message=f"{state}: {found.why_it_failed}")
