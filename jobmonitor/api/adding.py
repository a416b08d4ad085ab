"""Adding boards for a form: a batch at a time, so that another thread can show the progress."""

import re
import socket
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.api.boards import tell_database
from jobmonitor.api.entries import as_list, as_text, editing_config
from jobmonitor.api.workspace import Workspace
from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.validation import VARIABLE, vendors_of
from jobmonitor.core.addresses import is_local_name
from jobmonitor.core.errors import UserError
from jobmonitor.onboarding.additions import Addition, from_url, mark_known, notices, settle
from jobmonitor.onboarding.lists import Entry, Listing, read_list

MOST_ENTRIES = 5_000
_BATCH = 10
_PRIVATE = (
    "this is a private address, which the dashboard does not add. "
    "If the board is on your own network, use `jobmonitor add`"
)
_FORBIDDEN_KEYS = ("origin", "allow_private")


def read_entries(workspace: Workspace, lists: Mapping[str, bytes]) -> Listing:
    """`lists` has what was pasted or uploaded, each under the name to call it by."""
    found, vendors = Listing([], []), vendors_of(workspace.config())
    for name, data in lists.items():
        listing = read_list(data, name, vendors)
        found.entries.extend(listing.entries)
        found.skipped.extend(listing.skipped)
    if len(found.entries) > MOST_ENTRIES:
        raise UserError(
            f"That is {len(found.entries):,} companies, and this form takes {MOST_ENTRIES:,}. "
            "Split the list, or use `jobmonitor add --file`."
        )
    return found


def add(
    workspace: Workspace, entries: Sequence[Entry], tags: Sequence[str], origin: str | None
) -> Iterator[list[Addition]]:
    """Each batch, once what it found is in the config."""
    from jobmonitor.onboarding.discovery import look_at

    config = workspace.config()
    assert config.path is not None
    additions = [from_url(entry, vendors_of(config)) for entry in entries]
    mark_known(additions, ConfigFile(config.path))
    for batch in _batches(additions):
        look_at([each for each in batch if not _refuse(each)], config, origin, lambda _: None)
        allowed = [each for each in batch if not _refuse(each)]  # It may have led elsewhere.
        for each in allowed:
            if tags and each.table and each.result != "exists":
                each.table = each.table | {"tags": as_text(list(tags))}
        with editing_config(workspace) as file:
            settle(allowed, file, origin)
        tell_database(workspace)
        yield batch


def notices_for(workspace: Workspace, additions: list[Addition]) -> list[str]:
    return notices(additions, vendors_of(workspace.config()))


def _batches(additions: list[Addition]) -> Iterator[list[Addition]]:
    """Boards known by their address go first and together: a long list of them is not tried."""
    known = [each for each in additions if each.table]
    rest = [each for each in additions if not each.table]
    if known:
        yield known
    for start in range(0, len(rest), _BATCH):
        yield rest[start : start + _BATCH]


def _refuse(addition: Addition) -> bool:
    """Whether a form may not add this. If so, the addition says why."""
    table = addition.table or {}
    if addition.result == "exists":
        return False
    codes = [reason["code"] for reason in addition.run.get("reasons", ())]
    if "private_address" in codes or any(map(is_local_name, _hosts(addition.address, table))):
        why = _PRIVATE
    elif any(key in table for key in _FORBIDDEN_KEYS) or _reads_a_variable(table):
        why = "it needs settings that the dashboard does not write; use `jobmonitor add`"
    else:
        return False
    addition.table, addition.run, addition.message = None, {}, why
    addition.result = "unrecognised"
    return True


def _hosts(address: str | None, table: Mapping[str, Any]) -> list[str]:
    urls = [address, table.get("url"), *(f"//{h}" for h in as_list(table.get("allowed_hosts")))]
    start = str(table.get("board", "")).partition("/")[0]
    if re.fullmatch(r"[\w-]+(\.[\w-]+)+(:\d+)?|localhost:\d+", start):  # A board that is a host.
        urls.append(f"//{start}")
    return [_usual_spelling(urlsplit(url).hostname or "") for url in urls if url]


def _usual_spelling(host: str) -> str:
    """127.1 and 0x7f.1 are both 127.0.0.1."""
    host = host.removesuffix(".")
    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except (OSError, ValueError):
        return host


def _reads_a_variable(table: Mapping[str, Any]) -> bool:
    """`settle` takes care of the company's name."""
    return bool(VARIABLE.search(repr({k: v for k, v in table.items() if k != "company"})))
