"""`check`: crawling one source to show what is read. It writes nothing and creates no database.

A `Probe` wraps the spider to record what each selector matched, so a real run pays nothing for it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scrapy.http import Response

from jobmonitor.core.shapes import Json
from jobmonitor.runtime import crawls
from jobmonitor.services.workspace import Workspace
from jobmonitor.spiders import BoardSpider, Job, Page, Reply, Source, Unreadable
from jobmonitor.spiders.base import RUN
from jobmonitor.spiders.engine.requests import to_reply
from jobmonitor.spiders.engine.traversal import Traversal
from jobmonitor.spiders.generic._matches import Match, in_detail, in_listing
from jobmonitor.store.sources.schedule import stored_waits


class Exchange(NamedTuple):
    reply: Reply
    is_detail: bool


@dataclass
class Probe:
    records: bool = False  # Whether to keep the `exchanges`, and the `tokens` that the board gave.
    exchanges: list[Exchange] = field(default_factory=list)
    tokens: dict[str, None] = field(default_factory=dict, repr=False)
    spider: type[BoardSpider] | None = None
    matches: dict[str, Match] = field(default_factory=dict)
    has_details: bool = False
    read_in_full: set[str | None] = field(default_factory=set)  # By link.

    def wrap(self, spider: type[BoardSpider]) -> type[BoardSpider]:
        probe, self.spider = self, spider

        class Probed(spider):  # type: ignore[valid-type,misc]
            def parse(self, response: Response, **more: Any) -> Iterator[Any]:
                if probe.records and (traversal := self.traversals.get(response.meta.get(RUN))):
                    probe._record(traversal, response)
                return spider.parse(self, response, **more)

            def has_details(self, source: Source) -> bool:
                # Of the spider itself: this class has a `read_detail` even where that has none.
                probe.has_details = spider.has_details(spider(), source)
                return probe.has_details

            def read_page(self, source: Source, reply: Reply) -> Page:
                if not reply.fetch.again:
                    probe._add(in_listing(source, reply))
                return spider.read_page(self, source, reply)

            def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
                probe._add(in_detail(source, reply))
                found = spider.read_detail(self, source, reply, job)
                probe.read_in_full |= {job.url, found.url}
                return found

        return Probed

    def _record(self, traversal: Traversal, response: Response) -> None:
        if asked := traversal.asked_for(response.meta):
            fetch, key = asked
            reply = to_reply(traversal.run, fetch, response)
            self.exchanges.append(Exchange(reply, is_detail=key is not None))
            self.tokens |= dict.fromkeys(traversal.run.secrets.placeholders)

    def _add(self, found: Iterator[Match]) -> None:
        with suppress(Unreadable):  # The spider meets the same fault, and reports it.
            for match in found:
                so_far = self.matches.get(match.key, match._replace(tried=0, found=0))
                self.matches[match.key] = match._replace(
                    tried=so_far.tried + match.tried, found=so_far.found + match.found
                )


def check(
    workspace: Workspace, source: Source, most_details: int, *, record: bool = False
) -> tuple[Json, Probe]:
    """The run with its postings and evidence, and a record of what each selector matched."""
    config, probe = workspace.config(), Probe(records=record)
    limited = source.model_copy(update={"max_details": most_details})
    waits = stored_waits(config.database, workspace.clock)
    (run,) = crawls.check(config, [limited], waits, probe.wrap)
    return run, probe
