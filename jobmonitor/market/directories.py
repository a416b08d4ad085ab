"""Following the market's directories, which are untrusted input.

- One at a URL is fetched weekly, and after a failure every few hours. A file is read when it has
  changed.
- Only boards on a vendor's own domains are taken from it, and requests are made from their names.
- The last good copy stays if the new one cannot be fetched or read, is too large, was cut short,
  or has lost over a third of its boards.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from jobmonitor.config import Config
from jobmonitor.config.market import POSSIBLE_SPIDERS, PRESET, board_key, preset_url
from jobmonitor.config.vendors import BUILT_IN, VENDORS, Board
from jobmonitor.core import limits
from jobmonitor.core.companies import name_key
from jobmonitor.core.display import counted, one_line
from jobmonitor.core.errors import Unreadable, UserError
from jobmonitor.core.market_names import board_name
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.times import DAY, HOUR
from jobmonitor.core.urls import origin_of
from jobmonitor.discovery.addresses import has_scheme, web_address
from jobmonitor.store import Store
from jobmonitor.store.market import directories
from jobmonitor.store.market.boards import ListedBoard, urls_by_company
from jobmonitor.store.market.directories import DirectoryState
from jobmonitor.store.sources.roster import follow_config
from jobmonitor.system.files import read_bytes

FETCH_EVERY = 7 * DAY
RETRY_AFTER = 6 * HOUR
FIRST_RETRY_AFTER = 300.0  # Seconds. With no copy at all, there is no market meanwhile.

_HARMLESS_LOSS = 4  # Losing so many boards is no sharp shrinkage, however short the list.
_LONGEST_COMPANY = 100
_LONGEST_URL = 500
_LONGEST_MANIFEST = 1_000_000


class DirectoryCopy(NamedTuple):
    boards: list[ListedBoard]
    digest: str
    ends_in_newline: bool


def follow(config: Config, store: Store, *, now: bool = False, accept: bool = False) -> bool:
    """Refresh the directories that are due, or with `now` all. True if any has changed.

    `accept` takes a copy however much it has shrunk.
    """
    stored, changed = directories.states(store), False
    wanted = list(wanted_states(config, stored))
    for place, state in wanted:
        if now or _is_due(place, state, store.clock()):
            changed |= _refresh(config, store, place, state, accept=accept)
    # A directory that left the config stays until those that replace it have a copy.
    keys, stored = {state.key for _, state in wanted}, directories.states(store)
    if stored.keys() - keys and all(key in stored and stored[key].good_at for key in keys):
        directories.keep_only(store, keys)
        changed = True
    if changed:
        follow_config(config, store, adopt=False)
    return changed


def needs_a_download(config: Config, store: Store) -> bool:
    wanted = wanted_states(config, directories.states(store))
    return any(_is_url(place) and _is_due(place, state, store.clock()) for place, state in wanted)


def _is_url(place: str) -> bool:
    return place == PRESET or has_scheme(place)


def wanted_states(
    config: Config, stored: dict[str, DirectoryState]
) -> Iterator[tuple[str, DirectoryState]]:
    """Each directory in the config, with what is stored of it."""
    for place in dict.fromkeys(config.market.directories if config.market else ()):
        shown = config.secrets.redact(place)
        name = shown.partition("?")[0] if has_scheme(place) else shown
        key = fingerprint(shown)
        yield place, stored.get(key, DirectoryState(key, name))


def urls_of(config: Config, companies: Collection[str], *, offline: bool) -> dict[str, list[str]]:
    """The boards that the directories list for each company, on any vendor.

    Before the market's first sweep, they are read for the occasion.
    """
    from jobmonitor.discovery.directory import MOST_FOR_A_NAME

    keys = {company: name_key(company) for company in companies}
    found = urls_by_company(config.database, set(keys.values())) if keys else {}
    if found is None:
        found = defaultdict(list)
        for place in config.market.directories if config.market else ():
            if offline and _is_url(place):
                continue
            with suppress(UserError):  # The name is then looked for as it would be with none.
                copy = read(config, place)
                for board in copy.boards if copy else ():
                    found[board.company_key or ""].append(board.url)
    return {company: found.get(key, [])[:MOST_FOR_A_NAME] for company, key in keys.items() if key}


def problems_of(config: Config, store: Store) -> list[str]:
    """A line for each directory whose last try failed."""
    return [
        f"The directory {state.name} fails. {state.error}"
        + (" Its last good copy is in use." if state.good_at else "")
        for _, state in wanted_states(config, directories.states(store))
        if state.error
    ]


def _is_due(place: str, state: DirectoryState, now: float) -> bool:
    if state.tried_at is None or state.tried_at > now:
        return True
    if not _is_url(place):
        return True  # Reading a file costs little, and an unchanged one is not parsed.
    if not state.error:
        return now - state.tried_at >= FETCH_EVERY
    return now - state.tried_at >= (RETRY_AFTER if state.good_at else FIRST_RETRY_AFTER)


def _refresh(
    config: Config, store: Store, place: str, was: DirectoryState, *, accept: bool
) -> bool:
    try:
        copy = read(config, place, unless=was.digest)
        if copy and not accept:
            _refuse_if_shrunken(copy, was)
    except UserError as error:
        why = config.secrets.redact(one_line(str(error)))
        directories.save(
            store, config.routing, was._replace(tried_at=store.clock(), error=why), None
        )
        return False
    state = was._replace(tried_at=store.clock(), good_at=store.clock(), error=None)
    if copy:
        state = state._replace(
            size=len(copy.boards), digest=copy.digest, ends_in_newline=copy.ends_in_newline
        )
    directories.save(store, config.routing, state, copy.boards if copy else None)
    return copy is not None


def _refuse_if_shrunken(copy: DirectoryCopy, was: DirectoryState) -> None:
    lost = was.size - len(copy.boards)
    advice = "If that is right, run `jobmonitor market refresh --accept`."
    sizes = f"It has {counted(len(copy.boards), 'board')}, and had {was.size:,}"
    if lost > _HARMLESS_LOSS and 3 * lost > was.size:
        raise UserError(f"{sizes}. {advice}")
    if lost > 1 and was.ends_in_newline and not copy.ends_in_newline:
        raise UserError(f"{sizes}, and its last line seems cut short. {advice}")


def read(config: Config, place: str, unless: str | None = None) -> DirectoryCopy | None:
    """None if it still has the digest `unless`. Raises UserError."""
    if place == PRESET:
        place = preset_url(config.market)
    data = _download(config, place, unless) if has_scheme(place) else _read_file(config, place)
    if data is None or (digest := hashlib.sha256(data).hexdigest()) == unless:
        return None
    return DirectoryCopy(_boards_in(data), digest, data.rstrip(b"\0").endswith(b"\n"))


def _read_file(config: Config, place: str) -> bytes:
    path = (config.path.parent if config.path else Path()) / Path(place).expanduser()
    if path.is_file():
        _refuse_if_large(path.stat().st_size)
    elif path.exists():
        raise UserError(f"{path} is not a file. Name the list itself.")
    return read_bytes(path)


def _download(config: Config, url: str, unless: str | None) -> bytes | None:
    """The file at `url`, or the one that a manifest there names. None if that is unchanged."""
    data = _fetch(config, url)
    if not (entry := _manifest_entry(data)):
        return data
    if unless and entry.get("sha256") == unless:
        return None
    link = urljoin(url, entry["csv"])
    if config.market and origin_of(url) == config.market.origin:
        link = origin_of(url) + urlsplit(link).path
    if not web_address(link) or origin_of(link) != origin_of(url):
        raise UserError("Its manifest names a file on another host, which is not fetched.")
    data = _fetch(config, link)
    if entry.get("sha256") and entry["sha256"] != hashlib.sha256(data).hexdigest():
        raise UserError("The file does not have the checksum that its manifest gives.")
    return data


def _manifest_entry(data: bytes) -> dict[str, Any] | None:
    if len(data) <= _LONGEST_MANIFEST:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            entry: dict[str, Any] = json.loads(data)["companies"]
            if isinstance(entry["csv"], str):
                urlsplit(entry["csv"])  # Raises ValueError for what is no address.
                return entry
    return None


def _fetch(config: Config, url: str) -> bytes:
    from jobmonitor.discovery.searches import Discovery  # It imports Scrapy.

    if not (address := web_address(url)):
        raise UserError("Its address is not a web address. Check it.")
    reply = Discovery(config, None).fetch(address)
    if isinstance(reply, Unreadable):
        raise UserError(f"It could not be fetched: {reply.detail.partition('. ')[0]}.")
    _refuse_if_large(len(reply.body))
    return reply.body


def _refuse_if_large(size: int) -> None:
    if size > limits.DIRECTORY_BYTES:
        raise UserError(f"It is larger than {limits.DIRECTORY_BYTES // 2**20} MB. Split it.")


def _boards_in(data: bytes) -> list[ListedBoard]:
    from jobmonitor.discovery.lists.rows import read_list

    found: dict[str, ListedBoard] = {}
    for row in read_list(data, "It").entries:
        url = (web_address(row.url) or "")[:_LONGEST_URL]
        board = None if "@" in url else BUILT_IN.board_of(url)
        if board is None or not _is_at_its_vendor(board):
            continue
        name = board_name(*board)
        key = board_key(name)
        if first := found.get(key):
            found[key] = first._replace(mentions=first.mentions + 1)
        else:
            company = one_line(row.company or "").strip()[:_LONGEST_COMPANY] or None
            found[key] = ListedBoard(name, company, company and name_key(company), url, 1)
    if not found:
        raise UserError("It lists no board of a vendor that we read. Give it a column of URLs.")
    if len(found) > limits.DIRECTORY_BOARDS:
        raise UserError(f"It lists more than {limits.DIRECTORY_BOARDS:,} boards.")
    return list(found.values())


def _is_at_its_vendor(board: Board) -> bool:
    """Some vendors' boards are named by a host, which could be anybody's."""
    if board.spider not in POSSIBLE_SPIDERS:
        return False
    vendor, first = VENDORS[board.spider], board.board.partition("/")[0]
    may_be_a_host = vendor.host_is_board or "{host}" in vendor.board_shape
    return not (may_be_a_host and "." in first) or vendor.owns(first)
