"""Finding boards from names and addresses, and adding them to the config.

`add` on the command line calls `find`, and writes what it found at the end. A form's entries are
written as they are found, so that a page can show the progress.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.validation import vendors_of
from jobmonitor.config.vendors import Vendors
from jobmonitor.core.errors import Unreadable, UserError
from jobmonitor.discovery.additions import Addition, from_url, mark_known, notices, settle
from jobmonitor.discovery.addresses import has_scheme, web_address
from jobmonitor.discovery.directory import Directory
from jobmonitor.discovery.findings import Candidate
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.market import directories
from jobmonitor.services.boards import tell_database
from jobmonitor.services.config_forms import PRIVATE, editing_config, objection
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.files import read_bytes

_STOPPED = "it was not looked for, because the search was interrupted"

_BATCH = 60  # Between batches, another list or a repair gets its turn.
_WRITE_EVERY = 2.0


def find(
    file: ConfigFile,
    entries: Sequence[CompanyRow],
    *,
    directory: Directory | None = None,
    origin: str | None = None,
    offline: bool = False,
    batch: int | None = None,
    refuse: Callable[[Addition], bool] = lambda addition: False,
    tell: Callable[[str], None] = lambda line: None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    on_found: Callable[[int, Addition], None] = lambda position, addition: None,
) -> Iterator[list[Addition]]:
    """An addition for each entry, in order and `batch` at a time. Nothing is written.

    Any thread may call this. Other crawls of the process wait for a batch to end. No request is
    sent for what `refuse` is true of. `on_progress` is called on the crawl's thread. After
    Ctrl-C, what was found so far is yielded before KeyboardInterrupt is raised.

    Unless `offline`, `on_found` gets each addition and its position once its search has ended.
    """
    vendors = file.vendors()
    additions = [from_url(entry, vendors) for entry in entries]
    mark_known(additions, file)
    names = {each.entry.company or "" for each in additions if each.is_a_name and not each.table}
    in_market = directories.urls_of(file.config(), names, offline=offline)
    for each in additions:
        if (company := each.entry.company) and not each.table:
            listed = directory.urls_of(company) if directory else []
            each.listed_at = listed or in_market.get(company, [])
    if offline:
        for each in additions:
            _take_directorys_word(each, vendors)
        yield additions
        return

    from jobmonitor.discovery.searches import Discovery, worth_a_look

    waiting = set(map(id, worth_a_look([a for a in additions if not refuse(a)], tell)))
    total, done = len(waiting), count(1)
    positions = {id(each): at for at, each in enumerate(additions)}

    def on_done(addition: Addition) -> None:
        waiting.remove(id(addition))
        on_progress(next(done), total)
        on_found(positions[id(addition)], addition)

    on_progress(0, total)
    for at, each in enumerate(additions):
        if id(each) not in waiting:
            on_found(at, each)
    discovery = Discovery(file.config(), origin)
    for start, end in _batches([id(each) in waiting for each in additions], batch):
        try:
            if due := [each for each in additions[start:end] if id(each) in waiting]:
                discovery.look_at(due, on_done)
        except KeyboardInterrupt:
            for each in additions[start:]:
                if id(each) in waiting:
                    each.table, each.message = None, _STOPPED
            yield additions[start:]
            raise
        yield additions[start:end]


def with_choice(addition: Addition, index: int) -> Addition:
    """An ambiguous addition's candidate, as an addition of its own."""
    if not 0 <= index < len(addition.candidates):
        raise UserError(f"{addition.entry.label} has no such candidate. Look for it again.")
    candidate = addition.candidates[index]
    return Addition(addition.entry, candidate.url, dict(candidate.table))


def read_directory(file: ConfigFile, place: str, *, offline: bool = False) -> Directory:
    """`place` is a file's path or a URL."""
    if not has_scheme(place):
        return Directory(read_bytes(Path(place)), place, file.vendors())
    if offline:
        raise UserError("--offline sends no request. Save the directory, and name that file.")
    if not (url := web_address(place)):
        raise UserError("The directory's address is not a web address. Check it.")

    from jobmonitor.discovery.searches import Discovery

    reply = Discovery(file.config(), None).fetch(url)
    if isinstance(reply, Unreadable):
        raise UserError(
            f"Cannot fetch the directory: {reply.detail} Or save it, and name the file."
        )
    return Directory(reply.body, "The page at the directory's address", file.vendors())


def _batches(is_due: list[bool], size: int | None) -> Iterator[tuple[int, int]]:
    """The start and end of each batch with `size` searches. Other entries take no time."""
    due = [at for at, flag in enumerate(is_due) if flag]
    starts = [0, *due[size::size]] if size else [0]
    return zip(starts, [*starts[1:], len(is_due)], strict=True)


def _take_directorys_word(addition: Addition, vendors: Vendors) -> None:
    boards = {url: board for url in addition.listed_at if (board := vendors.board_of(url))}
    if len(boards) == 1:
        addition.table = next(iter(boards.values()))._asdict()
        addition.message = "the directory lists it"
    elif boards:
        addition.result, addition.message = "ambiguous", "the directory has several boards for it"
        addition.candidates = [
            Candidate(board._asdict(), url, None, None, (), "the directory lists it")
            for url, board in boards.items()
        ]


def add(
    workspace: Workspace, entries: Sequence[CompanyRow], origin: str | None
) -> Iterator[list[tuple[int, Addition]]]:
    """What was found since the last time, with its entry's position, once it is in the config.

    The search has a thread of its own, so that no board waits for a slow one to be written.
    """
    path = workspace.config().path
    assert path is not None
    found: deque[tuple[int, Addition]] = deque()
    failures: list[Exception] = []
    batches = find(
        ConfigFile(path),
        entries,
        origin=origin,
        batch=_BATCH,
        refuse=_refuse,
        on_found=lambda position, addition: found.append((position, addition)),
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
                _write(workspace, [addition for _, addition in ready], origin)
                yield ready
    finally:
        given_up.set()
    if failures:
        raise failures[0]


def choose(workspace: Workspace, ambiguous: Addition, index: int, origin: str | None) -> Addition:
    """Add one of its candidates."""
    chosen = with_choice(ambiguous, index)
    _write(workspace, [chosen], origin)
    return chosen


def confirm(workspace: Workspace, proposed: Addition, origin: str | None) -> None:
    was_unsure = proposed.result == "unsure"
    proposed.take()
    if was_unsure:
        _write(workspace, [proposed], origin)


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
        addition.may_pass = False
    return bool(why)
