"""One run's rows in the dedupe pipeline: taken in page by page, then settled as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from jobmonitor.core.completeness.evidence import PageEvidence
from jobmonitor.core.identity import views
from jobmonitor.core.identity.inventory import ids_in, is_unstable, read_again, settle, tally
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity, fullness, identify
from jobmonitor.spiders.engine.listing import PageRows
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import ListedRow, SourceRun


class _Taken(NamedTuple):
    page: PageEvidence
    rows: list[ListedRow]
    row_identity: list[RowIdentity]  # One for each row, unless the rows are a vendor's.


class Intake:
    """Holds no reference to its run, so that it is dropped with it."""

    def __init__(self, learned: Mapping[str, Any]) -> None:
        self._learned = learned  # `Habits.identity`, as the last run left it.
        self._pages: list[_Taken] = []
        self._titles: dict[str, str | None] = {}
        self._former_rows: list[RowIdentity] | None = None

    def add(self, page: PageRows, reader: RowReader) -> list[str]:
        """Add the page's rows to the run's inventory. Returns the keys that are new to it."""
        run, added = reader.run, []
        row_identity = self._identify(page, reader) if page.were_read else []
        rows = [listed for listed in page.rows if listed.key]
        for listed in rows:
            if listed.key and listed.key not in run.inventory:
                run.inventory[listed.key] = listed
                added.append(listed.key)
        self._pages.append(_Taken(run.evidence.pages[-1], rows, row_identity))
        if page.former_rows is not None:
            self._former_rows = self._former_rows or []
            self._former_rows += (_clues(each, page.url) for each in page.former_rows)
        page.is_deduped = True
        return added

    def settle(self, reader: RowReader, *, is_window: bool) -> None:
        """Leave the run with one row for each posting, and with what became of known keys."""
        run = reader.run
        if any(taken.row_identity for taken in self._pages) or self._former_rows:
            self._settle_by_links(reader, is_window)
        else:
            self._settle_by_ids(reader)
        if run.evidence.identity:
            run.evidence.identity = run.secrets.redact_all(run.evidence.identity)

    def _identify(self, page: PageRows, reader: RowReader) -> list[RowIdentity]:
        """Give each row its key, and drop hidden rows that are no postings."""
        row_identity = [_clues(listed, page.url) for listed in page.rows]
        found = identify(row_identity, _memory(reader), self._titles)
        rows, kept = [], []
        for listed, row, identity in zip(page.rows, row_identity, found, strict=True):
            if identity is None:
                continue
            listed.key, listed.problem = identity.key, identity.problem or listed.problem
            rows.append(listed)
            if identity.key:
                # A row with a problem has nothing better to go by than the key that it was given.
                kept.append(row._replace(id=identity.key) if identity.problem else row)
                self._titles.setdefault(identity.key, row.job.title)
        page.rows = rows
        return kept

    def _settle_by_ids(self, reader: RowReader) -> None:
        """A vendor's own ids are taken at their word, unless its spider knows better."""
        run = reader.run
        if sum(len(taken.rows) for taken in self._pages) > len(run.inventory):
            run.inventory = _merge((row for taken in self._pages for row in taken.rows), reader)
        new = {key: each.row for key, each in run.inventory.items() if key not in run.known}
        gone = {key: each for key, each in run.known.items() if key not in run.inventory}
        run.renames = reader.spider.renamed(new, gone) if new and gone else {}

    def _settle_by_links(self, reader: RowReader, is_window: bool) -> None:
        run, context = reader.run, _memory(reader)
        first = [taken for taken in self._pages if not taken.page.again]
        second = [taken for taken in self._pages if taken.page.again]
        row_identity = [row for taken in first for row in taken.row_identity]
        rows = [row for taken in first for row in taken.rows]
        found = settle(row_identity, context, [row.key or "" for row in rows])
        context = replace(context, noise=found.noise)
        keys, reasons = [*found.keys], found.reasons(row_identity)
        if not is_window and is_unstable(found, run.known):
            run.add_reason("unstable_links")
        if second:
            again = [row for taken in second for row in taken.row_identity]
            own = settle(again, context).keys
            same = read_again(again, own, dict(zip(found.keys, row_identity, strict=True)))
            keys += (earlier or key for earlier, key in zip(same, own, strict=True))
        run.inventory = _merge(_rekeyed([*first, *second], keys), reader)
        run.renames = {
            new: was for new, was in found.renames.keys.items() if was not in run.inventory
        }
        run.translated = found.renames.translated

        placed = _placed(run, first)
        shifts = self._shifts(reader, context, placed, is_window)
        shifts["stored as one posting until now"] = views.Shift(came=found.split)
        shifts["stored twice until now"] = views.Shift(found.revived, found.doubles)
        came = {key: why for why, shift in shifts.items() for key in shift.came}
        left = {key: why for why, shift in shifts.items() for key in shift.left}
        run.came_into_view, run.left_view = came.keys(), left.keys()
        reasons |= {"came_into_view": tally(came), "left_view": tally(left)}
        run.evidence.identity = {name: value for name, value in reasons.items() if value}

        pages = max((row.page for row in placed), default=1)
        learned = {"noise": sorted(found.noise), "settings": reader.view, "pages": pages}
        page_count = min(pages, run.profile.page_count) if left else run.profile.page_count
        run.profile = replace(run.profile, identity=learned, page_count=page_count)

    def _shifts(
        self,
        reader: RowReader,
        context: IdentityContext,
        placed: Sequence[views.Placed],
        is_window: bool,
    ) -> dict[str, views.Shift]:
        """What came into view or left it, by cause."""
        run, shifts = reader.run, {}
        before = self._learned.get("settings", reader.view)
        if before != reader.view:
            listed = {*run.inventory, *run.renames.values()}
            missing = [key for key, p in run.known.items() if p.is_open and key not in listed]
            # A list that was whole, until its paging changed, has no rows that were never in view.
            is_mended = run.profile.fell_short and run.profile.signs == []
            if views.differ(before, reader.view, views.PAGING_SETTINGS) and not is_mended:
                shift = views.after_paging_edit(placed, missing, self._learned["pages"])
                shifts["the source's paging was edited"] = shift
            if views.differ(before, reader.view, views.ROW_SETTINGS):
                rows = self._former_rows
                former = None if rows is None else ids_in(rows, context)
                shift = views.after_selector_edit(placed, missing, former)
                shifts["`container` or `item` was edited"] = shift
        if is_window:
            shifts["older than the rest of the window"] = views.Shift(
                views.slid_in(placed, run.known)
            )
        return shifts


def _memory(reader: RowReader) -> IdentityContext:
    run = reader.run
    return IdentityContext(
        run.known, run.reader, reader.ignored, reader.noise, bool(run.profile.page_count)
    )


def _clues(listed: ListedRow, page_url: str) -> RowIdentity:
    """A row that gave no link has its page's in `listed.job`, and none here."""
    job = (
        listed.job
        if listed.job and listed.row.job.url
        else replace(listed.job or listed.row.job, url=None)
    )
    return RowIdentity(listed.key, job, listed.row.hidden, page_url, listed.digest)


def _rekeyed(pages: Iterable[_Taken], keys: Iterable[str]) -> list[ListedRow]:
    """The rows of `pages` under `keys`, which also replace the ids in the pages' evidence."""
    rows, remaining = [], iter(keys)
    for taken in pages:
        taken.page.ids = [next(remaining) for _ in taken.rows]
        for row, key in zip(taken.rows, taken.page.ids, strict=True):
            rows.append(row if row.key == key else replace(row, key=key))
    return rows


def _placed(run: SourceRun, pages: Iterable[_Taken]) -> list[views.Placed]:
    placed: dict[str, views.Placed] = {}
    for number, taken in enumerate(pages, 1):
        for key, row in zip(taken.page.ids, taken.row_identity, strict=True):
            stored = run.known.get(run.renames.get(key, key))
            was_id = stored.id if stored and not stored.is_closed else None
            placed.setdefault(key, views.Placed(key, was_id, number, row.job.posted_at))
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
