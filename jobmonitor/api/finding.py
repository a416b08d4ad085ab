"""Finding boards from names and addresses. `additions.settle` then adds what was found."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.vendors import Vendors
from jobmonitor.core.errors import Unreadable, UserError
from jobmonitor.files import read_bytes
from jobmonitor.onboarding.additions import Addition, from_url, mark_known
from jobmonitor.onboarding.addresses import has_scheme, web_address
from jobmonitor.onboarding.directory import Directory
from jobmonitor.onboarding.findings import Candidate
from jobmonitor.onboarding.lists import Entry

_STOPPED = "it was not looked for, because the search was interrupted"


def find(
    file: ConfigFile,
    entries: Sequence[Entry],
    *,
    directory: Directory | None = None,
    origin: str | None = None,
    offline: bool = False,
    batch: int | None = None,
    refuse: Callable[[Addition], bool] = lambda addition: False,
    tell: Callable[[str], None] = lambda line: None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    on_found: Callable[[Addition], None] = lambda addition: None,
) -> Iterator[list[Addition]]:
    """An addition for each entry, in order and `batch` at a time. Nothing is written.

    Any thread may call this. Other crawls of the process wait for a batch to end. No request is
    sent for what `refuse` is true of. `on_progress` is called on the crawl's thread. After
    Ctrl-C, what was found so far is yielded before KeyboardInterrupt is raised.

    Unless `offline`, `on_found` gets each addition as soon as its own search has ended.
    """
    vendors = file.vendors()
    additions = [from_url(entry, vendors) for entry in entries]
    mark_known(additions, file)
    for each in additions:
        if directory and each.entry.company and not each.table:
            each.listed_at = directory.urls_of(each.entry.company)
    if offline:
        for each in additions:
            _take_directorys_word(each, vendors)
        yield additions
        return

    from jobmonitor.onboarding.discovery import Discovery, worth_a_look

    waiting = set(map(id, worth_a_look([a for a in additions if not refuse(a)], tell)))
    total, done = len(waiting), count(1)

    def on_done(addition: Addition) -> None:
        waiting.remove(id(addition))
        on_progress(next(done), total)
        on_found(addition)

    on_progress(0, total)
    for each in additions:
        if id(each) not in waiting:
            on_found(each)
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


def chosen(addition: Addition, index: int) -> Addition:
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

    from jobmonitor.onboarding.discovery import Discovery

    reply = Discovery(file.config(), None).fetch(url)
    if isinstance(reply, Unreadable):
        raise UserError(
            f"Cannot fetch the directory: {reply.detail} Or save it, and name the file."
        )
    return Directory(reply.body, "The page at the directory's address", file.vendors())


def _batches(is_due: list[bool], size: int | None) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch with `size` searches. Other entries take no time."""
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
