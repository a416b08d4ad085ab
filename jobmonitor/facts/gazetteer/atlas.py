"""The cities, states and countries of the data files, which load on first use.

`scripts/make_gazetteer.py` writes the files, and describes them. The table of names stays
compressed in memory, and is opened a block at a time.
"""

import gzip
import json
import struct
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import Any, NamedTuple

from jobmonitor.facts.gazetteer.areas import KM_A_DEGREE, Area, keys_around, km_between
from jobmonitor.system.files import read_table

_ROWS_A_BLOCK = 96
_SEVERAL_TOWNS = 4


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


CITY = struct.Struct("<IhhHBB")
"""GeoNames id, latitude, longitude, the row of its state, size, and the bytes in its name."""
STEPS_A_DEGREE = 100
SIZE_STEPS = 20
"""A city's size is the logarithm of its population, times this."""


class Metro(NamedTuple):
    """A metropolitan area, drawn as a circle."""

    name: str
    country: str
    latitude: float
    longitude: float
    km: int
    other_names: Sequence[str] = ()


METROS = {slug: Metro(**table) for slug, table in read_table(__package__, "metros").items()}
ALIASES = read_table(__package__, "aliases")


def read_data(name: str) -> bytes:
    """Works from a zipped egg too."""
    return (files("jobmonitor.facts.gazetteer") / "data" / name).read_bytes()


class _Cities:
    """Rows of `CITY` from south to north, and their names."""

    def __init__(self) -> None:
        self._data = gzip.decompress(read_data("cities.bin"))
        self.count = int.from_bytes(self._data[:4], "little")
        end = 4 + self.count * CITY.size
        lengths = self._data[3 + CITY.size : end : CITY.size]
        self._name_starts = array("I", accumulate(lengths, initial=end))

    def row(self, number: int) -> tuple[int, ...]:
        return CITY.unpack_from(self._data, 4 + number * CITY.size)

    def name(self, number: int) -> str:
        return self._data[self._name_starts[number] : self._name_starts[number + 1]].decode()


_cities = cache(_Cities)


@cache
def _countries() -> Any:
    return json.loads(gzip.decompress(read_data("countries.bin")))


@cache
def _states() -> list[str]:
    return gzip.decompress(read_data("states.bin")).decode().split("\n")


def country_name(code: str) -> str:
    """The English name for an ISO 3166-1 alpha-2 code. An unknown code is given back."""
    return str(_countries().get(code.upper(), [code])[0])


@cache
def country(code: str) -> Area:
    name, continent, population = _countries()[code]
    key = f"country:{code}"
    keys = frozenset([key, *keys_around(code, continent)])
    return Area(key, "country", name, keys, code, population=population)


@lru_cache(maxsize=2048)
def state(number: int) -> Area:
    """A state or county. For cities that lie in none, a row stands for the country itself."""
    code, name, parent_row, population, city_id = _states()[number].split("\t")
    if not name:
        return country(code)
    parent = state(int(parent_row)) if parent_row else country(code[:2])
    key = f"state:{code}"
    # Some are a city, as Greater London is: whatever lies in them lies in that city.
    keys = parent.keys | ({key, f"city:{city_id}"} if city_id else {key})
    return Area(key, "state", name, keys, code[:2], parent, population=int(population))


@cache
def metro(slug: str) -> Area:
    name, code, latitude, longitude, _, _ = METROS[slug]
    nearby = _rows_near(latitude, longitude, 30)
    around = city(max(nearby, key=lambda number: _cities().row(number)[4]))
    parent = around.state or country(code)
    key = f"metro:{slug}"
    return Area(key, "metro", name, parent.keys | {key}, code, parent, latitude, longitude)


@lru_cache(maxsize=4096)
def city(number: int) -> Area:
    geoname, north, east, state_row, size, _ = _cities().row(number)
    latitude, longitude = north / STEPS_A_DEGREE, east / STEPS_A_DEGREE
    parent, key = state(state_row), f"city:{geoname}"
    metros = [
        f"metro:{slug}"
        for slug, each in METROS.items()
        if each.country == parent.country
        and abs(latitude - each.latitude) * KM_A_DEGREE <= each.km
        and km_between(latitude, longitude, each.latitude, each.longitude) <= each.km
    ]
    keys, population = parent.keys | {key, *metros}, round(10 ** (size / SIZE_STEPS))
    listed_name = _cities().name(number)
    name = ALIASES["english_names"].get(listed_name, listed_name)
    return Area(key, "city", name, keys, parent.country, parent, latitude, longitude, population)


@lru_cache(maxsize=64)
def cities_near(centre: Area, km: float) -> frozenset[str]:
    """The keys of the cities within `km` of a city. An area with no position has none."""
    if centre.latitude is None or centre.longitude is None:
        return frozenset()
    rows = _rows_near(centre.latitude, centre.longitude, km)
    return frozenset(f"city:{_cities().row(number)[0]}" for number in rows)


@lru_cache(maxsize=64)
def areas_covering(centre: Area, km: float) -> frozenset[str]:
    """Fewer keys than `cities_near`, of which each place in one of those cities still has one.

    A county or state stands in for its towns where it has several of them.
    """
    if centre.latitude is None or centre.longitude is None:
        return frozenset()
    towns: dict[Area, list[str]] = defaultdict(list)
    for number in _rows_near(centre.latitude, centre.longitude, km):
        geoname, _, _, state_row, _, _ = _cities().row(number)
        towns[state(state_row)].append(f"city:{geoname}")
    keys = _cities_that_are_states() & cities_near(centre, km)
    for around, its_towns in towns.items():
        stands_in = around.kind == "state" and len(its_towns) >= _SEVERAL_TOWNS
        keys |= {around.key} if stands_in else set(its_towns)
    return keys


@cache
def _cities_that_are_states() -> frozenset[str]:
    """A place may have one of these keys without lying in the city's own county."""
    ids = (line.rpartition("\t")[2] for line in _states())
    return frozenset(f"city:{city_id}" for city_id in ids if city_id)


def _rows_near(latitude: float, longitude: float, km: float) -> list[int]:
    cities, reach = _cities(), km / KM_A_DEGREE + 1 / STEPS_A_DEGREE
    first, end = (
        bisect_left(range(cities.count), edge * STEPS_A_DEGREE, key=lambda n: cities.row(n)[1])
        for edge in (latitude - reach, latitude + reach)
    )
    near = []
    for number in range(first, end):
        north, east = cities.row(number)[1:3]
        if km_between(latitude, longitude, north / STEPS_A_DEGREE, east / STEPS_A_DEGREE) <= km:
            near.append(number)
    return near


def area_with_key(key: str) -> Area | None:
    """The country or the city that has this key."""
    kind, _, code = key.partition(":")
    if kind == "country":
        return country(code) if code in _countries() else None
    number = _city_rows().get(code) if kind == "city" else None
    return None if number is None else city(number)


@cache
def _city_rows() -> dict[str, int]:
    return {str(_cities().row(number)[0]): number for number in range(_cities().count)}
