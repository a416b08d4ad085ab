"""Adding boards for a form: a batch at a time, so that another thread can show the progress."""

from collections.abc import Callable, Iterator, Mapping, Sequence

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
_BATCH = 20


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
    workspace: Workspace,
    entries: Sequence[Entry],
    origin: str | None,
    on_progress: Callable[[int, int], None],
) -> Iterator[list[Addition]]:
    """Each batch, once what it found is in the config."""
    path = workspace.config().path
    assert path is not None
    file = ConfigFile(path)
    for batch in finding.find(
        file, entries, origin=origin, batch=_BATCH, refuse=_refuse, on_progress=on_progress
    ):
        _write(workspace, batch, origin)
        yield batch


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
