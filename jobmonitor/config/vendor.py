"""One vendor: its spider's declarations, and what follows from them."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from urllib.parse import quote

from jobmonitor.config.addresses import Address, Url, expanded, split_url
from jobmonitor.config.declarations import Declarations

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
