"""Looks over a spider's shoulder during `check`, so that a real run pays nothing for it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from jobmonitor.spiders import BoardSpider, Job, Page, Reply, Source, Unreadable
from jobmonitor.spiders.generic._matches import Match, in_detail, in_listing


@dataclass
class Probe:
    matches: dict[str, Match] = field(default_factory=dict)
    has_details: bool = False
    read_in_full: set[str | None] = field(default_factory=set)  # By link.

    def wrap(self, spider: type[BoardSpider]) -> type[BoardSpider]:
        probe = self

        class Probed(spider):  # type: ignore[valid-type,misc]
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

    def _add(self, found: Iterator[Match]) -> None:
        with suppress(Unreadable):  # The spider meets the same fault, and reports it.
            for match in found:
                so_far = self.matches.get(match.key, match._replace(tried=0, found=0))
                self.matches[match.key] = match._replace(
                    tried=so_far.tried + match.tried, found=so_far.found + match.found
                )
