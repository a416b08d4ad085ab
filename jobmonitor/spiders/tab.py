"""What a spider and the browser say to each other. Nothing here needs the browser installed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from jobmonitor.spiders.reply import Reply

VISIT = "jobmonitor_visit"
"""The key of `Fetch.meta` that asks for the browser, with a `Visit`."""
SEEN = "jobmonitor_seen"
"""The key of `Reply.meta` that holds what the visit returned. A `Fetch` that has it is not sent."""


class Tab(Protocol):
    """An open page. Its methods take selectors, and raise Unreadable once a request has failed."""

    @property
    def suspect(self) -> str | None:
        """Something that went wrong, and may or may not have kept postings off the page."""

    @property
    def script_errors(self) -> int:
        """How many exceptions the page's scripts have left uncaught."""

    @property
    def foreign_scripts(self) -> list[str]:
        """The hosts whose scripts were left out."""

    async def settled(self, read: Callable[[Reply], Any], veiled: str | None = None) -> Reply:
        """The page once what `read` gives holds still and is not None, or once time is up.

        Matches of `veiled` that a visitor cannot see are marked hidden.
        """

    async def count(self, query: str) -> int:
        """How many matches a visitor can see."""

    async def press(self, query: str) -> bool:
        """Click the first match that a visitor could. False if there is none."""

    async def scroll(self, query: str) -> None:
        """Go down to the last match, and to the end of the page."""


@dataclass(frozen=True, slots=True)
class Visit:
    read: Callable[[Tab], Awaitable[Any]]
    ignored: Sequence[str] = ()  # Patterns of requests that are not made, and not missed.
