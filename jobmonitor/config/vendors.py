"""The vendors that we know, and reading a spider and a board from a careers, job or API URL.

What is known of a vendor is declared by its spider: see `declarations`. Importing a spider
imports Scrapy, which a command that does not crawl should not pay for. So:

- Our own spiders' declarations are read from `data/vendors.json`, which is generated from them.
- A user's spiders are imported, but only once an address has to be looked up among them.

A user's spiders are tried before ours. `shared_limit` gives the rate limit that some vendors set
across all their boards' hosts.
"""

import json
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib import import_module, resources
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote, unquote

from jobmonitor.config.addresses import LOCALE, Address, Url, expanded, split_url
from jobmonitor.config.declarations import Declarations, declared_by
from jobmonitor.core.secrets import shortened

_LONGEST_BOARD = 300


class Vendor(Declarations):
    name: str

    def __init__(self, declared: Mapping[str, Any]) -> None:
        for key, value in declared.items():
            is_list = isinstance(getattr(Declarations, key, None), tuple)
            setattr(self, key, _as_tuple(value) if is_list else value)
        self._suffixes = tuple(f".{each}" for each in self.domains if not each.startswith("^"))
        self._host_patterns = [re.compile(each) for each in self.domains if each.startswith("^")]

    @cached_property
    def patterns(self) -> list[Address]:
        return [Address(address, self.own_paths) for address in self.addresses]

    @cached_property
    def shape(self) -> re.Pattern[str]:
        """By default, a token for each `{board}` in an address."""
        counts = {pattern.part_count for pattern in self.patterns} or {1}
        usual = "|".join("/".join(["{token}"] * count) for count in counts)
        return re.compile(expanded(self.board_shape or usual))

    @property
    def has_boards(self) -> bool:
        """False where a source gives only a `url`, which the spider takes as it is."""
        return bool(self.addresses) or self.host_is_board

    @property
    def example_url(self) -> str:
        address = self.example or next(iter(self.addresses), "HOST").replace("{board}", "NAME")
        return address if "://" in address else f"https://{address}"

    @property
    def has_tenant_hosts(self) -> bool:
        """Whether each board has a host of its own."""
        return self.example_url.startswith("https://NAME.")

    def page_of(self, board: str) -> str | None:
        """The board's address, where that follows from `example`."""
        if self.host_is_board and "." in board:
            return f"https://{board}"
        for start, example in (*self.regions, ("", self.example_url.partition("://")[2])):
            url = "https://" + example.replace("NAME", quote(board.removeprefix(start)))
            if board.startswith(start) and self.board_in(split_url(url)) == board:
                return url
        return None

    def owns(self, host: str) -> bool:
        if f".{host}".endswith(self._suffixes):
            return True
        return bool(self._host_patterns) and any(each.match(host) for each in self._host_patterns)

    def board_in(self, url: Url) -> str | None:
        for pattern in self.patterns:
            if (parts := pattern.parts_in(url)) is not None:
                return None if "/" in "".join(parts) else self.spelt("/".join(parts))
        return None

    def board_on_own_host(self, url: Url) -> str | None:
        """The board at `url`, given that this vendor serves that host."""
        if self.paths_on_any_host and (board := self.board_in(url)):
            return board
        return self.spelt(url.host) if self.host_is_board and "." in url.host else None

    def spelt(self, board: str) -> str | None:
        """`board` in its one spelling, or None if it has not the shape of one.

        Only its last part keeps its capitals, and only if the shape allows them.
        """
        if self.default_parts:
            board = re.sub(self.default_parts, "", board)
        if "." not in board:
            board += self.board_suffix
        start, slash, last = board.rpartition("/")
        for spelling in (start.lower() + slash + last, board.lower()):
            if len(spelling) < _LONGEST_BOARD and self.shape.fullmatch(spelling):
                return spelling
        return None

    def key(self, board: str) -> str:
        """Equal for two spellings of one board."""
        if self.same_board_without:
            board = re.sub(self.same_board_without, "", board)
        return board if self.case_matters else board.casefold()

    def employer_in(self, board: str) -> str:
        """The part of `board` that stands for the employer. It may be the employer's own host."""
        parts = board.split("/")
        part = parts[min(self.name_part, len(parts) - 1)]
        return part.partition(".")[0] if self.owns(part) else part


def _as_tuple(value: Any) -> tuple[Any, ...]:
    """A spider may write one text in place of a list, and JSON has no tuples."""
    if isinstance(value, str):
        return (value,)
    return tuple(tuple(each) if isinstance(each, list) else each for each in value)


_DECLARED = json.loads((resources.files("jobmonitor.config") / "data/vendors.json").read_bytes())
VENDORS = {each["name"]: Vendor(each) for each in _DECLARED}
"""The built-in vendors, by their spiders' names."""

_PAGE_PATH = re.compile(f"/{LOCALE}|/job/", re.IGNORECASE)
_SCHEME_AND_HOST = re.compile(r"^(?:\w+://)?[^/?#]*")


class Board(NamedTuple):
    spider: str
    board: str


class Hint(NamedTuple):
    """A vendor that an employer's URL suggests, and the id of the posting that the URL names."""

    spider: str
    posting_id: str | None


class NoBoard(ValueError):
    """A vendor's URL that does not say whose board it is."""

    def __init__(self, vendor: Vendor) -> None:
        super().__init__(
            f"this {vendor.name} address names no board; open the company's list of jobs and copy "
            f"that address, which looks like {vendor.example_url}"
        )
        self.vendor = vendor


class Vendors:
    """The vendors that a config knows: those of its own spiders first, then the built-in ones.

    A module of its own that cannot be imported stops nothing else: `with_problems` names it.
    """

    def __init__(self, modules: Iterable[str] = (), folder: Path | None = None) -> None:
        self._modules, self._folder = list(modules), folder
        self._problems: list[str] = []
        self._likely_at = lru_cache(maxsize=256)(self._find_likely)  # A list asks again and again.

    def __iter__(self) -> Iterator[Vendor]:
        return iter(self._all)

    def __contains__(self, spider: str) -> bool:
        return spider in VENDORS or spider in self._own

    def __getitem__(self, spider: str) -> Vendor:
        # A spider that replaces a built-in one is still given its boards in the built-in spelling.
        return VENDORS.get(spider) or self._own[spider]

    @cached_property
    def _all(self) -> list[Vendor]:
        return [*self._own.values(), *VENDORS.values()]

    @cached_property
    def _own(self) -> dict[str, Vendor]:
        if self._modules and self._folder and str(self._folder) not in sys.path:
            sys.path.append(str(self._folder))
        return {vendor.name: vendor for name in self._modules for vendor in self._import(name)}

    def _import(self, name: str) -> list[Vendor]:
        """The spiders with addresses in a module, and in the modules beneath it."""
        try:
            module = import_module(name)
            vendors = [
                Vendor(declared_by(each))
                for each in vars(module).values()
                if isinstance(each, type) and issubclass(each, Declarations)
                if each.__module__ == name and getattr(each, "name", None)
            ]
            found = [vendor for vendor in vendors if vendor.patterns and vendor.shape]
        except Exception as error:  # The user's code may raise anything.
            cause = f"{type(error).__name__}: {error}"
            self._problems.append(f'mend the spider module "{name}" ({cause})')
            return []
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            found += self._import(f"{name}.{child.name}")
        return found

    def recognise(self, url: str) -> Board | None:
        """The board that `url` names, or None for a URL that is no vendor's.

        Raises NoBoard, a ValueError that says what to do, for a vendor's URL that names none.
        """
        address = split_url(url)
        likely = self._likely_at(address.host)
        for vendor in likely:
            if board := vendor.board_in(address):
                return Board(vendor.name, board)
        if owner := next((vendor for vendor in likely if vendor.domains), None):
            raise NoBoard(owner)
        return None

    def _find_likely(self, host: str) -> list[Vendor]:
        """The vendors whose boards may be at `host`."""

        def is_likely(vendor: Vendor) -> bool:
            if vendor.domains:
                return vendor.owns(host)
            # Addresses that fit any host do not show the vendor.
            return not (vendor.host_is_board and vendor.paths_on_any_host)

        return list(filter(is_likely, self._all))

    def board_of(self, url: str) -> Board | None:
        try:
            return self.recognise(url)
        except NoBoard:
            return None

    def knows(self, url: str) -> bool:
        """Whether `url` is a vendor's, with or without a board."""
        try:
            return self.recognise(url) is not None
        except NoBoard:
            return True

    def hints_in(self, url: str) -> list[Hint]:
        """What the vendors' `url_signs` make of a URL on an employer's own host."""
        after_host = _SCHEME_AND_HOST.sub("", url.strip())
        return [
            Hint(vendor.name, next(filter(None, found.groups()), None))
            for vendor in self._all
            for sign in vendor.url_signs
            if (found := re.search(sign, after_host, re.IGNORECASE))
        ]

    def normal_board(self, spider: str, board: str) -> str:
        """`board` in the spelling that `recognise` gives. Raises ValueError if it cannot be one."""
        vendor, written = self[spider], board.strip()
        is_url = "://" in written
        try:
            found = self.recognise(written)
        except NoBoard:
            if is_url or "/" not in written.strip("/"):
                raise
            found = None  # Perhaps `host/tenant/site`, which is no URL of the vendor's.
        if found and found.spider != spider:
            raise ValueError(f'that is a {found.spider} board; set spider = "{found.spider}"')
        hides_slash = "%2f" in written.lower()
        plain = None if is_url or hides_slash else vendor.spelt(unquote(written).strip("/"))
        is_under_a_host = plain and "/" in plain and vendor.board_shape.startswith("{host}")
        if plain and is_under_a_host and not _PAGE_PATH.search(written):
            return plain  # It looks like a URL, but its parts are not where a URL has them.
        result = found.board if found else plain or _on_own_host(vendor, split_url(written), is_url)
        if result:
            return result
        raise ValueError(
            f"{shortened(written, 80)!r} cannot be a {spider} board; give its address, "
            f"which looks like {vendor.example_url}"
        )

    def board_key(self, spider: str, board: str) -> Board:
        """Equal for two spellings of one board."""
        return Board(spider, self[spider].key(board))

    def with_problems(self, message: str) -> str:
        """`message`, about a URL that is not known, with what may be the cause."""
        return "; ".join([message, *self._problems])


def _on_own_host(vendor: Vendor, url: Url, has_scheme: bool) -> str | None:
    return vendor.board_on_own_host(url if has_scheme else Url(url.host, "", ""))


BUILT_IN = Vendors()


@cache
def vendors_with(modules: tuple[str, ...], config_path: Path | None) -> Vendors:
    """The vendors of a config with these `spider_modules`."""
    return Vendors(modules, config_path.parent if config_path else None)


_LIMITING = [vendor for vendor in VENDORS.values() if vendor.shared_pace]


class Declaring(Protocol):
    """A spider, or a `Vendor`."""

    @property
    def name(self) -> str: ...
    @property
    def shared_pace(self) -> float: ...
    @property
    def pace_counted_over(self) -> int: ...
    @property
    def pace_for_each(self) -> str: ...


class SharedLimit(NamedTuple):
    name: str  # Of its gate and its stored wait. It has a space, so it is no host's.
    gap: float  # Seconds between requests,
    counted_over: int  # on average over so many of them.


def shared_limit(spider: Declaring, host: str) -> SharedLimit | None:
    """The limit on `spider` at a board's `host`. A generic spider meets it on a vendor's domain."""
    vendor = spider if spider.shared_pace else next((v for v in _LIMITING if v.owns(host)), None)
    part = vendor and re.search(vendor.pace_for_each, host)
    if not (vendor and part):
        return None
    name = f"vendor {vendor.name} {part[0]}".strip()
    return SharedLimit(name, 1 / vendor.shared_pace, vendor.pace_counted_over)
