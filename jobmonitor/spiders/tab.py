"""What a spider and the browser say to each other. Nothing here needs the browser installed."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from jobmonitor.core.errors import Unreadable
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
class Call:
    """A request of a page's script that a `json` source could make too, and the JSON that came."""

    url: str
    body: dict[str, Any] | None
    headers: Mapping[str, str] = field(repr=False)
    data: Any = field(repr=False)


@dataclass(slots=True)
class Traffic:
    """What a page asked for while it was shown."""

    calls: list[Call] = field(default_factory=list)
    kept_out: set[str] = field(default_factory=set)  # Hosts that are not in `allowed_hosts`.
    failures: dict[str, Unreadable] = field(default_factory=dict)  # Of scripts' calls, by URL.


@dataclass(frozen=True, slots=True)
class Visit:
    read: Callable[[Tab], Awaitable[Any]]
    ignored: Sequence[str] = ()  # Patterns of requests that are not made, and not missed.
    traffic: Traffic | None = None  # If given it is filled in, and no failure spoils the page.
