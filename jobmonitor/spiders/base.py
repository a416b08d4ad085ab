"""The base of every spider."""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Protocol

from scrapy import Spider
from scrapy.http import Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from jobmonitor.config import Source
from jobmonitor.config.declarations import Declarations
from jobmonitor.core.postings.content import Job
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.spiders import components
from jobmonitor.spiders.pages import Fetch, Page, Row, Walk, at
from jobmonitor.spiders.reply import Reply

RUN = "jobmonitor_run"
"""The key of `Request.meta` that holds the run's id."""


class Advancing(Protocol):
    """What a spider needs of a run in progress, which is an `engine.traversal.Traversal`."""

    def advance(self, meta: Mapping[str, Any], result: Any) -> Iterator[Any]: ...


class BoardSpider(Declarations, Spider):
    """Reads one kind of board. One instance serves many sources, so it keeps no state of theirs.

    A spider says what to ask for and how to read it. Whether that proved anything is not its call.
    """

    proof: ClassVar[str] = ""
    """How the end of the board is known. Without one, no run is complete."""
    limits: ClassVar[str] = ""
    """What this spider cannot see, for `jobmonitor spiders`."""
    version: ClassVar[int] = 1
    """Raise it when fields are read differently: postings are then rewritten with no alert."""
    id_key: ClassVar[str] = "id"
    empty_reply: ClassVar[str] = ""
    """Set where the vendor is known to answer an empty board with a well-formed, empty list."""
    zero_confirms_empty: ClassVar[bool] = True
    rows_have_titles: ClassVar[bool] = True
    robots_behind_login: ClassVar[bool] = False
    """Whether a robots.txt that leads off the board's hosts is none, but the vendor's own page."""
    keeps_cookies: ClassVar[bool] = False
    """Whether the board's cookies are sent back to it, until the run ends."""
    text_keys: ClassVar[tuple[str, ...]] = ()
    """The keys of a row that hold its text. A thin source reads a row without them first."""
    has_light_list: ClassVar[bool] = False
    """Whether its one request asks for a list without texts when the source is `thin`."""

    def __init__(self, name: str | None = None, **arguments: Any) -> None:
        super().__init__(name)
        self.arguments = arguments
        self.traversals: dict[str, Advancing] = {}  # By run id.

    def walk(self, source: Source) -> Walk:
        """The listing's requests. The bases in `paging` write this for you."""
        raise NotImplementedError(f"{type(self).__name__} needs a `walk` method")

    def read_page(self, source: Source, reply: Reply) -> Page:
        raise NotImplementedError(f"{type(self).__name__} needs a `read_page` method")

    def row_id(self, row: Any) -> object:
        return at(row, self.id_key)

    def read_row(self, source: Source, row: Any) -> Job:
        """Must depend on nothing but its arguments: a row that has not changed is not read."""
        if isinstance(row, Row):
            return row.job
        raise NotImplementedError(f"{type(self).__name__} needs a `read_row` method")

    def row_stamp(self, row: Any) -> object:
        """Anything else in a row that changes when the posting's own page does."""
        return row.stamp if isinstance(row, Row) else None

    def renamed(self, new: Mapping[str, Any], gone: Mapping[str, StoredPosting]) -> dict[str, str]:
        """For boards whose ids can change: the id in `gone` that each id in `new` used to have.

        `new` has the rows whose ids are not known, and `gone` the postings that are not listed.
        """
        return {}

    def has_details(self, source: Source) -> bool:
        """False where a row holds the whole posting."""
        return type(self).read_detail is not BoardSpider.read_detail

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch | None:
        """None for a posting that has no page of its own."""
        return Fetch(job.url) if job.url else None

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        """The posting's own page. Fields left empty are taken from `job`, its row."""
        raise NotImplementedError

    def hosts(self, source: Source) -> Iterable[str]:
        """Hosts that belong to the board, beside that of its first request. `*.` is any labels."""
        return ()

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        components.install(settings)
        if settings.getdict("FEEDS"):
            from jobmonitor.spiders.feeds import set_up_csv_feeds

            set_up_csv_feeds(settings)

    async def start(self) -> AsyncIterator[Any]:
        """Nothing: the rounds extension starts each source once it holds its lease."""
        return
        yield

    def parse(self, response: Response, **_: Any) -> Iterator[Any]:
        if traversal := self.traversals.get(response.meta.get(RUN, "")):
            yield from traversal.advance(response.meta, response)

    def failed(self, failure: Failure) -> Iterator[Any]:
        meta = failure.request.meta  # type: ignore[attr-defined]
        if (traversal := self.traversals.get(meta.get(RUN, ""))) and failure.value is not None:
            yield from traversal.advance(meta, failure.value)
