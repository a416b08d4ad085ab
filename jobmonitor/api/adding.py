"""Adding boards for a form: as they are found, so that a page can show the progress."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from jobmonitor.api import finding
from jobmonitor.api.boards import tell_database
from jobmonitor.api.entries import editing_config
from jobmonitor.api.form_limits import PRIVATE, objection
from jobmonitor.api.workspace import Workspace
from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.validation import vendors_of
from jobmonitor.core.errors import UserError
from jobmonitor.onboarding.additions import Addition, notices, settle
from jobmonitor.onboarding.addresses import web_address
from jobmonitor.onboarding.lists import Entry, Listing, read_list

MOST_ENTRIES = 5_000
_BATCH = 60  # Between batches, another list or a repair gets its turn.
_WRITE_EVERY = 2.0


def read_entries(workspace: Workspace, lists: Mapping[str, bytes], tags: Sequence[str]) -> Listing:
    """`lists` has what was pasted or uploaded, each under the name to call it by."""
    found, vendors = Listing([], []), vendors_of(workspace.config())
    for name, data in lists.items():
        listing = read_list(data, name, vendors)
        for entry in listing.entries:
            found.entries.append(entry._replace(tags=tuple(dict.fromkeys([*entry.tags, *tags]))))
        found.skipped.extend(listing.skipped)
    if len(found.entries) > MOST_ENTRIES:
        raise UserError(
            f"That is {len(found.entries):,} companies, and this form takes {MOST_ENTRIES:,}. "
            "Split the list, or use `jobmonitor add --file`."
        )
    return found


def add(
    workspace: Workspace, entries: Sequence[Entry], origin: str | None
) -> Iterator[list[Addition]]:
    """What was found since the last time, once it is in the config.

    The search has a thread of its own, so that no board waits for a slow one to be written.
    """
    path = workspace.config().path
    assert path is not None
    found: deque[Addition] = deque()
    failures: list[Exception] = []
    batches = finding.find(
        ConfigFile(path),
        entries,
        origin=origin,
        batch=_BATCH,
        refuse=_refuse,
        on_found=found.append,
    )
    given_up = threading.Event()

    def search() -> None:
        try:
            for _ in batches:
                if given_up.is_set():
                    return
        except Exception as error:
            failures.append(error)

    searching = threading.Thread(target=search, name="searching", daemon=True)
    searching.start()
    try:
        while searching.is_alive() or found:
            searching.join(_WRITE_EVERY)
            if ready := [found.popleft() for _ in range(len(found))]:
                _write(workspace, ready, origin)
                yield ready
    finally:
        given_up.set()
    if failures:
        raise failures[0]


def choose(workspace: Workspace, ambiguous: Addition, index: int, origin: str | None) -> Addition:
    """Add one of its candidates."""
    chosen = finding.chosen(ambiguous, index)
    _write(workspace, [chosen], origin)
    return chosen


def notices_for(workspace: Workspace, additions: list[Addition]) -> list[str]:
    return notices(additions, vendors_of(workspace.config()))


def _write(workspace: Workspace, additions: list[Addition], origin: str | None) -> None:
    allowed = [each for each in additions if not _refuse(each)]  # A search may lead elsewhere.
    with editing_config(workspace) as file:
        settle(allowed, file, origin)
    tell_database(workspace)


def _refuse(addition: Addition) -> bool:
    """Whether a form may not add this. If so, the addition says why."""
    if addition.result == "exists":
        return False
    # `settle` makes the company's name plain text.
    table = {key: value for key, value in (addition.table or {}).items() if key != "company"}
    address = addition.address or web_address(addition.entry.company or "")  # A name may be one.
    codes = [reason["code"] for reason in addition.run.get("reasons", ())]
    why = PRIVATE if "private_address" in codes else objection(table, address, before={})
    if why:
        addition.table, addition.run, addition.candidates = None, {}, []
        addition.result, addition.message = "unrecognised", f"{why}; `jobmonitor add` does"
    return bool(why)
