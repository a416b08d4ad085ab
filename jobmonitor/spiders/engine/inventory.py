"""Collects a listing's rows, and gives each the key of its posting. `core.identity` decides.

- While the walk goes on, each row gets a provisional key: the board's id, else its canonical
  link, else its title and places. A page with no new key has repeated an earlier one.
- When the walk ends, the rows are matched as a whole against the stored postings. That finds
  links that changed, and postings that an edit to the source brought into view or hid.
- Rows with one key become one posting: the fullest row, with the places of them all.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from jobmonitor.core.completeness.evidence import PageEvidence
from jobmonitor.core.identity import views
from jobmonitor.core.identity.inventory import (
    hides_a_namesake,
    ids_in,
    is_unstable,
    read_again,
    settle,
    tally,
)
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity, fullness, identify
from jobmonitor.core.postings.held_back import HeldBack
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import ListedRow, SourceRun
from jobmonitor.spiders.pages import Row

_LONGEST_REASON = 200


@dataclass(slots=True)
class PageRows:
    url: str
    rows: list[ListedRow]
    were_read: bool  # They came as `Row`, and so may be known by their links.
    former_rows: list[ListedRow] | None = None  # As the selectors before an edit find them.
    stubs: int = 0


class _CollectedPage(NamedTuple):
    page: PageEvidence
    rows: list[ListedRow]
    identities: list[RowIdentity]  # One for each row, unless the rows are a vendor's.


class RowCollector:
    def __init__(self, reader: RowReader) -> None:
        self._reader = reader
        self._learned = reader.run.profile.identity  # As the last run left it.
        self._pages: list[_CollectedPage] = []
        self._titles: dict[str, str | None] = {}
        self._former_rows: list[RowIdentity] | None = None

    def add(self, page: PageRows) -> None:
        """Give the page's rows their keys, and add them to the run's inventory."""
        run = self._reader.run
        run.evidence.rows.listed += len(page.rows) + page.stubs
        if page.stubs:
            run.evidence.rows.leave_out("it is an empty slot in the list", count=page.stubs)
        identities = self._identify(page) if page.were_read else []
        rows = [listed for listed in page.rows if listed.key]
        for listed in page.rows:
            if not listed.key:
                self._leave_out(listed, listed.problem or "it has no id")
            elif listed.key not in run.inventory:
                run.inventory[listed.key] = listed
        self._pages.append(_CollectedPage(run.evidence.pages[-1], rows, identities))
        if page.former_rows is not None:
            self._former_rows = self._former_rows or []
            self._former_rows += (_identity_of(each, page.url) for each in page.former_rows)

    def settle(self, *, is_window: bool) -> None:
        """Leave the run with one row for each posting, and with what became of known keys."""
        run = self._reader.run
        if any(collected.identities for collected in self._pages) or self._former_rows:
            self._settle_by_links(is_window)
        else:
            self._settle_by_ids()
        if run.evidence.identity:
            run.evidence.identity = run.secrets.redact_all(run.evidence.identity)

    def sum_up(self) -> None:
        """Once the listing is read for the last time, count the rows that became postings."""
        run, met = self._reader.run, set()
        for key in (key for collected in self._pages for key in collected.page.ids):
            if key in met:
                run.evidence.rows.leave_out("it lists a posting again")
            met.add(key)
        run.evidence.rows.postings = len(run.inventory)

    def _leave_out(self, listed: ListedRow, why: str) -> None:
        run, job = self._reader.run, listed.job
        has_a_link = job and not (isinstance(listed.row, Row) and not listed.row.job.url)
        name = (job.url if has_a_link else job.title) if job else None
        name = run.secrets.redact(name) if isinstance(name, str) else None
        run.evidence.rows.leave_out(run.secrets.redact(why)[:_LONGEST_REASON], name)

    def _identify(self, page: PageRows) -> list[RowIdentity]:
        """Give each row its key, and drop hidden rows that are no postings."""
        identities = [_identity_of(listed, page.url) for listed in page.rows]
        found = identify(identities, _context_of(self._reader), self._titles)
        rows, kept = [], []
        for listed, row, identity in zip(page.rows, identities, found, strict=True):
            if identity is None:
                self._leave_out(listed, listed.row.why_hidden)
                continue
            listed.key, listed.problem = identity.key, identity.problem or listed.problem
            rows.append(listed)
            if identity.key:
                # A row with a problem has nothing better to go by than the key that it was given.
                kept.append(row._replace(id=identity.key) if identity.problem else row)
                self._titles.setdefault(identity.key, row.job.title)
        page.rows = rows
        return kept

    def _settle_by_ids(self) -> None:
        """A vendor's own ids are collected at their word, unless its spider knows better."""
        run = self._reader.run
        rows = [row for collected in self._pages for row in collected.rows]
        if len(rows) > len(run.inventory):
            run.inventory = _merge(rows, self._reader)
        new = {key: each.row for key, each in run.inventory.items() if key not in run.known}
        gone = {key: each for key, each in run.known.items() if key not in run.inventory}
        run.renames = self._reader.spider.renamed(new, gone) if new and gone else {}

    def _settle_by_links(self, is_window: bool) -> None:
        run, context = self._reader.run, _context_of(self._reader)
        first = [each for each in self._pages if not (each.page.again or each.page.repeat)]
        second = [each for each in self._pages if each.page.again or each.page.repeat]
        identities = [row for collected in first for row in collected.identities]
        rows = [row for collected in first for row in collected.rows]
        found = settle(identities, context, [row.key or "" for row in rows])
        context = replace(context, noise=found.noise)
        keys, reasons = [*found.keys], found.reasons(identities)
        if not is_window and is_unstable(found, run.known):
            run.add_reason("unstable_links")
        if hides_a_namesake(identities, found, run.known):
            run.add_reason("row_unidentified", "several have one title and no place")
        if second:
            again = [row for collected in second for row in collected.identities]
            own = settle(again, context).keys
            same = read_again(again, own, dict(zip(found.keys, identities, strict=True)))
            keys += (earlier or key for earlier, key in zip(same, own, strict=True))
        run.inventory = _merge(_rekeyed([*first, *second], keys), self._reader)
        run.renames = {
            new: was for new, was in found.renames.keys.items() if was not in run.inventory
        }
        run.identity_context = context
        run.identities = dict(zip(reversed(found.keys), reversed(identities), strict=True))

        placed = _placed(run, first)
        shifts = self._shifts(context, placed)
        came = {key: why for why, shift in shifts.items() for key in shift.came}
        left = {key: why for why, shift in shifts.items() for key in shift.left}
        run.came_into_view = dict.fromkeys(came, HeldBack.CAME_INTO_VIEW)
        run.left_view = left.keys()
        reasons |= {"came_into_view": tally(came), "left_view": tally(left)}
        run.evidence.identity = {name: value for name, value in reasons.items() if value}

        pages = max((row.page for row in placed), default=1)
        learned = {"noise": sorted(found.noise), "settings": self._reader.view, "pages": pages}
        page_count = min(pages, run.profile.page_count) if left else run.profile.page_count
        run.profile = replace(run.profile, identity=learned, page_count=page_count)

    def _shifts(
        self, context: IdentityContext, placed: Sequence[views.Placed]
    ) -> dict[str, views.Shift]:
        """What came into view or left it, by cause."""
        run = self._reader.run
        listed = {*run.inventory, *run.renames.values()}
        missing = [key for key, p in run.known.items() if p.is_open and key not in listed]
        shifts = {
            "stored as one posting until now": views.after_rereading(placed, run.known, run.reader),
            "stored twice until now": views.stored_twice(listed, missing, context.noise),
        }
        before = self._learned.get("settings", self._reader.view)
        if before != self._reader.view:
            # A list that was whole, until its paging changed, has no rows that were never in view.
            is_mended = run.profile.fell_short and run.profile.signs == []
            if views.differ(before, self._reader.view, views.PAGING_SETTINGS) and not is_mended:
                shift = views.after_paging_edit(placed, missing, self._learned["pages"])
                shifts["the source's paging was edited"] = shift
            if views.differ(before, self._reader.view, views.ROW_SETTINGS):
                rows = self._former_rows
                former = None if rows is None else ids_in(rows, context)
                shift = views.after_selector_edit(placed, missing, former)
                shifts["`container` or `item` was edited"] = shift
        return shifts


def _context_of(reader: RowReader) -> IdentityContext:
    run = reader.run
    return IdentityContext(
        run.known, run.reader, reader.ignored, reader.noise, bool(run.profile.page_count)
    )


def _identity_of(listed: ListedRow, page_url: str) -> RowIdentity:
    """A row that gave no link has its page's in `listed.job`, and none here."""
    job = (
        listed.job
        if listed.job and listed.row.job.url
        else replace(listed.job or listed.row.job, url=None)
    )
    return RowIdentity(listed.key, job, listed.row.hidden, page_url, listed.digest)


def _rekeyed(pages: Iterable[_CollectedPage], keys: Iterable[str]) -> list[ListedRow]:
    """The rows of `pages` under `keys`, which also replace the ids in the pages' evidence."""
    rows, remaining = [], iter(keys)
    for collected in pages:
        collected.page.ids = [next(remaining) for _ in collected.rows]
        for row, key in zip(collected.rows, collected.page.ids, strict=True):
            rows.append(row if row.key == key else replace(row, key=key))
    return rows


def _placed(run: SourceRun, pages: Iterable[_CollectedPage]) -> list[views.Placed]:
    placed: dict[str, views.Placed] = {}
    for number, collected in enumerate(pages, 1):
        for key in collected.page.ids:
            stored = run.known.get(run.renames.get(key, key))
            was_id = stored.id if stored and not stored.is_closed else None
            placed.setdefault(key, views.Placed(key, was_id, number))
    return list(placed.values())


def _merge(rows: Iterable[ListedRow], reader: RowReader) -> dict[str, ListedRow]:
    """One row for each key."""
    groups: dict[str, dict[str, ListedRow]] = defaultdict(dict)
    for row in rows:
        groups[row.key or ""].setdefault(row.digest, row)
    return {key: _merged([*group.values()], reader) for key, group in groups.items()}


def _merged(rows: Sequence[ListedRow], reader: RowReader) -> ListedRow:
    """One posting from its differing rows: the fullest, with the places of them all."""
    if len(rows) == 1:
        return rows[0]
    read = [each if each.job else reader.read(each.key, each.row) for each in rows]
    readable = [(each, each.job) for each in read if each.job and not each.problem]
    if not readable:
        return read[0]
    best, job = max(readable, key=lambda pair: fullness(pair[1]))
    places = sorted({place for _, other in readable for place in other.locations})
    return reader.listed(best.key, best.row, replace(job, locations=tuple(places)))
