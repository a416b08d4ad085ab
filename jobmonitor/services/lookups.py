"""The dashboard's look-ups of companies, which outlive a restart.

- Every row of a list is stored first, and then gets one result: added, already there, a choice
  or a question for the user, or not found.
- A row that failed for a cause that may pass, such as a vendor's outage, is tried again after each
  of `_WAITS`.
- A board is in the config before its row says so. A row that was cut off between the two is
  looked up again, and found to be there already.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from jobmonitor.config.validation import vendors_of
from jobmonitor.core.errors import UserError
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import HOUR, MINUTE
from jobmonitor.discovery.additions import Addition
from jobmonitor.discovery.addresses import web_address
from jobmonitor.discovery.findings import Candidate
from jobmonitor.discovery.lists.rows import CompanyRow, read_list
from jobmonitor.services import adding, boards
from jobmonitor.services.workspace import UnknownName, Workspace
from jobmonitor.store import lookups
from jobmonitor.store.lookups import ListSummary, LookupRow
from jobmonitor.store.sources.roster import owner_of

MOST_ENTRIES = 5_000

_WAITS = (20, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 24 * HOUR)
_POSTINGS_KEPT = 10
_OF_A_RUN = ("listed", "declared_total", "discovery_complete", "reasons")
_OF_A_POSTING = ("title", "locations", "url")


class LookupEntry(NamedTuple):
    position: int
    addition: Addition
    is_done: bool  # Whether it has a result, even one that a later try may change.
    due_at: float | None  # When it is next looked up.


class CompanyLookup(NamedTuple):
    id: int
    rows: list[LookupEntry]
    skipped: list[str]  # As in a `CompanyList`, and so are the next two.
    headers: list[str]
    unused: list[str]


def begin(workspace: Workspace, lists: Mapping[str, bytes], tags: Sequence[str]) -> int:
    """Store what was pasted or uploaded, each under the name to call it by. Returns its id."""
    vendors = vendors_of(workspace.config())
    read = [read_list(data, name, vendors) for name, data in lists.items()]
    entries = [entry for each in read for entry in each.entries]
    if len(entries) > MOST_ENTRIES:
        raise UserError(
            f"That is {len(entries):,} companies, and this form takes {MOST_ENTRIES:,}. "
            "Split the list, or use `jobmonitor add --file`."
        )
    notes = {
        name: [note for each in read for note in getattr(each, name)]
        for name in ("skipped", "headers", "unused")
    }
    tagged = (entry._replace(tags=tuple(dict.fromkeys([*entry.tags, *tags]))) for entry in entries)
    rows = [_as_json(Addition(entry)) for entry in tagged]
    return lookups.create(workspace.store(), _owner(workspace), notes, rows)


def begin_with_unused(workspace: Workspace, number: int) -> int:
    """A list's unused cells are companies too, and become a list of their own. Returns its id."""
    notes, _ = _stored(workspace, number)
    if not notes["unused"]:
        return number
    names = json.dumps(list(dict.fromkeys(notes["unused"])))
    begun = begin(workspace, {"The other cells": names.encode()}, ())
    lookups.put_notes(workspace.store(), number, notes | {"unused": []})
    return begun


def find(workspace: Workspace, number: int) -> CompanyLookup:
    notes, rows = _stored(workspace, number)
    shown = [
        LookupEntry(row.position, _from_json(row.addition), row.result is not None, row.due_at)
        for row in rows
    ]
    return CompanyLookup(number, shown, **notes)


def summaries(workspace: Workspace) -> list[ListSummary]:
    """Of each list, the latest first."""
    return lookups.summaries(workspace.store(), _owner(workspace))


def unfinished(workspace: Workspace) -> list[ListSummary]:
    """The lists that have companies which are not watched, until the user dismisses them."""
    return [
        each
        for each in summaries(workspace)
        if not each.is_dismissed and each.results.keys() - {"added", "exists"}
    ]


def look_up_due(workspace: Workspace, origin: str | None) -> float | None:
    """Look up the rows whose time has come. Returns when the next one is due. It crawls."""
    store, owner = workspace.store(), _owner(workspace)
    due = [row for row in lookups.waiting(store, owner) if (row.due_at or 0) <= workspace.clock()]
    if due:
        entries = [_from_json(row.addition).entry for row in due]
        for batch in adding.add(workspace, entries, origin):
            now = workspace.clock()
            lookups.put(store, [_after_a_try(due[at], addition, now) for at, addition in batch])
    return min((row.due_at or 0 for row in lookups.waiting(store, owner)), default=None)


def choose(
    workspace: Workspace, number: int, position: int, candidate: int, origin: str | None
) -> bool:
    """Add one of a row's candidates. False if that row's board was chosen already."""
    row = _row(workspace, number, position)
    if row.result != "ambiguous":
        return False
    chosen = adding.choose(workspace, _from_json(row.addition), candidate, origin)
    lookups.put(workspace.store(), [_after_a_try(row, chosen, workspace.clock())])
    return True


def confirm(workspace: Workspace, number: int, position: int, origin: str | None) -> None:
    """The rows that were read from a company's own page are its jobs."""
    row = _row(workspace, number, position)
    addition = _from_json(row.addition)
    if addition.awaits_an_answer:
        adding.confirm(workspace, addition, origin)
        lookups.put(workspace.store(), [_after_a_try(row, addition, workspace.clock())])


def reject(workspace: Workspace, number: int, position: int, example: str) -> None:
    """They are not its jobs. With an `example` of one that is, the page is read again."""
    row = _row(workspace, number, position)
    addition = _from_json(row.addition)
    if not addition.awaits_an_answer:
        return
    if addition.name and addition.name in workspace.config().sources:
        boards.remove(workspace, [addition.name])
    anew = Addition(addition.entry._replace(example=example or None), addition.address)
    if example:
        after = LookupRow(number, position, None, _as_json(anew), due_at=0)
    else:
        anew.message = "you said that the rows we found are not its jobs"
        after = _after_a_try(row, anew, workspace.clock())
    lookups.put(workspace.store(), [after])


def try_again(
    workspace: Workspace, number: int, position: int, url: str, example: str = ""
) -> None:
    """Look up a row that is not watched once more, by its page's `url` or one job's title."""
    row = _row(workspace, number, position)
    if row.result in (None, "added", "exists"):
        return
    entry = _from_json(row.addition).entry
    if url:
        if not web_address(url):
            raise UserError("Give the careers page as a web address, such as example.org/careers.")
        entry = entry._replace(url=url)
    if example and not web_address(entry.url):
        raise UserError("Give the address of the page that shows this job too.")
    entry = entry._replace(example=example or None)
    anew = LookupRow(number, position, None, _as_json(Addition(entry)), due_at=0)
    lookups.put(workspace.store(), [anew])


def dismiss(workspace: Workspace, number: int) -> None:
    _stored(workspace, number)
    lookups.dismiss(workspace.store(), number)


def _after_a_try(row: LookupRow, addition: Addition, now: float) -> LookupRow:
    is_repeated = addition.may_pass and row.tries < len(_WAITS)
    return row._replace(
        result=addition.result,
        addition=_as_json(addition),
        tries=row.tries + 1,
        due_at=now + _WAITS[row.tries] if is_repeated else None,
    )


def _owner(workspace: Workspace) -> str:
    return owner_of(workspace.config(required=False)) or ""


def _stored(workspace: Workspace, number: int) -> tuple[Json, list[LookupRow]]:
    found = lookups.find(workspace.store(), _owner(workspace), number)
    if found is None:
        raise UnknownName("There is no such list. Add companies to start a new one.")
    return found


def _row(workspace: Workspace, number: int, position: int) -> LookupRow:
    rows = _stored(workspace, number)[1]
    if not 0 <= position < len(rows):
        raise UserError("`row` must be a row of the list.")
    return rows[position]


def _as_json(addition: Addition) -> Json:
    """With the first rows of its trial, and without the password of any address."""
    values = {field.name: getattr(addition, field.name) for field in fields(addition)}
    run = {key: addition.run[key] for key in _OF_A_RUN if key in addition.run}
    if run:
        first = addition.run.get("postings", ())[:_POSTINGS_KEPT]
        run["postings"] = [{key: posting[key] for key in _OF_A_POSTING} for posting in first]
    values |= {
        "entry": addition.entry._asdict(),
        "run": run,
        "candidates": [candidate._asdict() for candidate in addition.candidates],
    }
    return dict(Secrets().redact_all(values))


def _from_json(stored: Json) -> Addition:
    entry = CompanyRow(**stored["entry"] | {"tags": tuple(stored["entry"]["tags"])})
    candidates = [Candidate(**each) for each in stored["candidates"]]
    values: Json = {**stored, "entry": entry, "candidates": candidates}
    return Addition(**values)
