"""The base of every spider."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any, ClassVar

from scrapy import Request, Spider
from scrapy.http import Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from jobmonitor import settings as ours
from jobmonitor.config import Source
from jobmonitor.core.content import Job
from jobmonitor.spiders.engine.run import RUN, Run
from jobmonitor.spiders.engine.traversal import Traversal
from jobmonitor.spiders.pages import Fetch, Page, Row, Walk, at
from jobmonitor.spiders.reply import Reply


class BoardSpider(Spider):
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
    robots_may_move: ClassVar[bool] = False
    """Whether the vendor redirects robots.txt to the company's own domain."""

    def __init__(self, name: str | None = None, **arguments: Any) -> None:
        super().__init__(name)
        self.arguments = arguments
        self.traversals: dict[str, Traversal] = {}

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
        """Hosts that belong to the board, beside that of its first request."""
        return ()

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        """Keep our components in place, whatever a spider or `-s` sets beside them."""
        super().update_settings(settings)
        always = ("ITEM_PIPELINES", "EXTENSIONS", "DOWNLOAD_HANDLERS")
        for needed in ({name: getattr(ours, name) for name in always}, ours.BOARD_COMPONENTS):
            for name, components in needed.items():
                settings.set(name, settings.getdict(name) | components, priority="cmdline")
        for name in ("EXTENSIONS", "DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES"):
            # Scrapy imports whatever is set to None, and those imports are a tenth of a run.
            for path in [path for path, order in settings[name].items() if order is None]:
                if settings[f"{name}_BASE"].pop(path, None) is not None:
                    del settings[name][path]
            # `scrapy crawl` merges the defaults in again, which would bring those back.
            settings.set(f"{name}_BASE", settings.getdict(f"{name}_BASE"), priority="cmdline")

    async def start(self) -> AsyncIterator[Any]:
        """Nothing: the completeness extension starts each source once it holds its lease."""
        return
        yield

    def parse(self, response: Response, **_: Any) -> Iterator[Any]:
        if traversal := self.traversals.get(response.meta.get(RUN, "")):
            yield from traversal.advance(response.meta, response)

    def failed(self, failure: Failure) -> Iterator[Any]:
        meta = failure.request.meta  # type: ignore[attr-defined]
        if (traversal := self.traversals.get(meta.get(RUN, ""))) and failure.value is not None:
            yield from traversal.advance(meta, failure.value)

    def run_of(self, request: Request) -> Run | None:
        traversal = self.traversals.get(request.meta.get(RUN, ""))
        return traversal.run if traversal else None
