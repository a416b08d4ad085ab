"""Decides which posting each listed row is, and keeps each posting once.

A posting is the board's own id, else its canonical URL, however many pages list it and however
its link is spelt. The spider waits for each page to come through here, because only the distinct
postings tell it whether to go on, and which details to fetch.
"""

from dataclasses import replace

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from jobmonitor.core.content import Job
from jobmonitor.core.identity import Clues, Identity, Memory, fullness, identify
from jobmonitor.core.renames import find_renames
from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.spiders.engine import events
from jobmonitor.spiders.engine.listing import PageRows
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import ListedRow, Run
from jobmonitor.spiders.engine.traversal import Traversal
from jobmonitor.spiders.pages import Row


class DedupePipeline(RunPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._page_lost, events.page_lost)
        crawler.signals.connect(self._recognise_renamed, events.listing_read)

    def inventory(self, traversal: Traversal, item: ItemAdapter) -> None:
        """Leave in the item the ids of the postings that no earlier page listed."""
        listing = traversal.listing
        if listing.in_hand is None:  # An unchanged page, whose ids are those that were stored.
            return
        traversal.run.evidence.ids_lost += len(set(listing.in_hand.labels) - set(item["ids"]))
        item["ids"] = _take_in(listing.in_hand, listing.reader)

    def _page_lost(self, traversal: Traversal) -> None:
        """The run will be partial, but the page's new postings are still worth announcing."""
        assert traversal.listing.in_hand is not None
        _take_in(traversal.listing.in_hand, traversal.listing.reader)

    def _recognise_renamed(self, run: Run, reader: RowReader) -> None:
        """Pair newly listed keys with known postings that have only changed their link or id."""
        if not any(isinstance(listed.row, Row) for listed in run.inventory.values()):
            # A vendor's own ids are taken at their word, unless its spider knows better.
            new = {key: each.row for key, each in run.inventory.items() if key not in run.known}
            gone = {key: each for key, each in run.known.items() if key not in run.inventory}
            run.renames = reader.spider.renamed(new, gone) if new and gone else {}
            return
        jobs = {key: listed.job or Job() for key, listed in run.inventory.items()}
        found = find_renames(run.known, jobs, ignore=reader.ignored, reader=run.reader)
        run.renames = found.keys
        if names := found.unstable_parameters:
            run.find("unstable_links", "in the parameter " + ", ".join(names))


def _take_in(page: PageRows, reader: RowReader) -> list[str]:
    """Add the page's rows to the run's inventory. Returns the keys that are new to it."""
    inventory, added = reader.run.inventory, []
    if page.were_read:
        _identify(page, reader)
    for listed in page.rows:
        if listed.key is None:
            continue
        earlier = inventory.get(listed.key)
        if earlier is None:
            inventory[listed.key] = listed
            added.append(listed.key)
        elif earlier.digest != listed.digest:
            inventory[listed.key] = _merged(earlier, listed, reader)
    page.is_deduped = True
    return added


def _identify(page: PageRows, reader: RowReader) -> None:
    """Give each row its key, and drop hidden rows that are no postings."""
    run = reader.run
    clues = [Clues(listed.key, listed.row.job, listed.row.hidden) for listed in page.rows]
    memory = Memory(run.known, run.inventory, reader.ignored, bool(run.habits.page_count))
    found: list[Identity | None] = identify(clues, page.url, memory)
    page.rows = [
        replace(listed, key=identity.key, problem=identity.problem or listed.problem)
        for listed, identity in zip(page.rows, found, strict=True)
        if identity is not None
    ]


def _merged(first: ListedRow, second: ListedRow, reader: RowReader) -> ListedRow:
    """One posting from two differing rows: the fuller one, with the places of both."""
    both = [each if each.job else reader.read(each.key, each.row) for each in (first, second)]
    readable = [(each, each.job) for each in both if each.job and not each.problem]
    if not readable:
        return both[0]
    best, job = max(readable, key=lambda pair: fullness(pair[1]))
    places = sorted({place for _, other in readable for place in other.locations})
    return reader.listed(best.key, best.row, replace(job, locations=tuple(places)))
