"""A sorted table of text that stays compressed in memory, and is opened a block at a time."""

import json
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate

_ROWS_A_BLOCK = 96


def pack(rows: Mapping[str, str]) -> bytes:
    """A line of JSON with each block's first key and size, then the blocks."""
    keys = sorted(rows)
    runs = [keys[at : at + _ROWS_A_BLOCK] for at in range(0, len(keys), _ROWS_A_BLOCK)]
    blocks = [
        zlib.compress("".join(f"\n{key}\t{rows[key]}" for key in run).encode(), 9, -zlib.MAX_WBITS)
        for run in runs
    ]
    index = [[run[0] for run in runs], [len(block) for block in blocks]]
    return b"".join([json.dumps(index, ensure_ascii=False).encode(), b"\n", *blocks])


class PackedTable:
    def __init__(self, packed: bytes) -> None:
        end = packed.index(b"\n")
        self._packed = packed
        self._first_keys, sizes = json.loads(packed[:end])
        self._starts = list(accumulate(sizes, initial=end + 1))
        self._block = lru_cache(maxsize=512)(self._unpack)

    def get(self, key: str) -> str:
        """The key's value, or "" if it has none."""
        rest = self._block(self._block_of(key)).partition(f"\n{key}\t")[2]
        return rest.partition("\n")[0]

    def has_prefix(self, prefix: str) -> bool:
        number = self._block_of(prefix)
        if f"\n{prefix}" in self._block(number):
            return True
        return any(key.startswith(prefix) for key in self._first_keys[number + 1 : number + 2])

    def with_prefix(self, prefix: str) -> Iterator[tuple[str, str]]:
        for number in range(self._block_of(prefix), self._block_of(f"{prefix}\uffff") + 1):
            for line in self._unpack(number).split("\n")[1:]:
                if line.startswith(prefix):
                    key, _, value = line.partition("\t")
                    yield key, value

    def _block_of(self, key: str) -> int:
        return max(bisect_right(self._first_keys, key) - 1, 0)

    def _unpack(self, number: int) -> str:
        block = self._packed[self._starts[number] : self._starts[number + 1]]
        return zlib.decompress(block, -zlib.MAX_WBITS).decode()
