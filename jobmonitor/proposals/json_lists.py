"""The lists of objects in a JSON document, and the values in their rows, by JMESPath."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from jobmonitor.extract import paths
from jobmonitor.extract.fields import flatten
from jobmonitor.proposals.jobwords import POSTING

Rows = list[dict[str, Any]]
Columns = dict[str, list[Any]]
"""For each path inside a row, its value in each row that was looked at."""

_DEEPEST_LIST = 12
_DEEPEST_FIELD = 5
_MOST_COLUMNS = 400
_NAME_KEY = re.compile(r"(?:field|question|attribute)?_?(?:name|key|label|code)", re.IGNORECASE)


def lists_in(data: Any) -> Iterator[tuple[str, Rows]]:
    """Shallow ones first. Lists that stand in each row of another are taken as one."""
    level: list[tuple[str, list[Any]]] = [("", [data])]
    for _ in range(_DEEPEST_LIST):
        deeper: list[tuple[str, list[Any]]] = []
        for path, values in level:
            is_nested = "[]" in path
            if members := [each for value in values if isinstance(value, list) for each in value]:
                if rows := [each for each in members if isinstance(each, dict)]:
                    yield f"{path}[]" if is_nested else path or "@", rows
                deeper.append((f"{path}[]", members))
            tables = [value for value in values if isinstance(value, dict)]
            if len(tables) == 1 and not is_nested and _is_keyed_list(tables[0]):
                deeper.append((f"values({path or '@'})", [list(tables[0].values())]))
                continue
            if len(tables) == 1 and not is_nested:
                yield from _among_others(path, tables[0])
            deeper += _children(path, tables).items()
        level = deeper


def markup_in(data: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """The texts outside any list that are HTML, by their paths."""
    if isinstance(data, str) and data.count("</") > 1:
        yield path or "@", data
    elif isinstance(data, dict) and path.count(".") < _DEEPEST_FIELD:
        for key, value in data.items():
            yield from markup_in(value, step(path, key))


def columns_of(rows: Sequence[dict[str, Any]]) -> Columns:
    """Shallow ones first. A value is text, a number, a flag, a list of those, or None."""
    columns: Columns = {}
    for at, row in enumerate(rows):
        for path, value in _leaves("", row, _DEEPEST_FIELD):
            if path in columns or len(columns) < _MOST_COLUMNS:
                columns.setdefault(path, [None] * len(rows))[at] = value
    return dict(sorted(columns.items(), key=lambda column: column[0].count(".")))


def holder_of(container: str) -> str:
    """The path to the object that has the list. It may be one among others, in a page's cache."""
    parent, _, key = container.removesuffix("[]").rpartition(".")
    if "[]" not in parent or not key.isidentifier():
        return parent
    # This finds nothing if several objects have such a list: a department's count is no total.
    return f"([{parent} | [?{key} != `null`]] | [?length(@) == `1`] | [0][0])"


def scalars_beside(data: Any, container: str) -> dict[str, Any]:
    """The plain values in the objects on the way to a list, and next to those; nearest first."""
    found = {}
    pending = [("", data, 0)]
    holder = holder_of(container)
    if "[]" in holder:  # The walk below goes into no list.
        pending.append((holder, paths.find(data, holder), 0))
    for path, table, away in pending:
        for key, value in table.items() if isinstance(table, dict) else ():
            inner = step(path, key)
            further = away + (not container.startswith(f"{inner}."))
            if isinstance(value, dict) and further <= 2:
                pending.append((inner, value, further))
            elif not isinstance(value, dict | list):
                found[inner] = value

    def shared_steps(path: str) -> int:
        if path.rpartition(".")[0] == holder:
            return len(container)
        pairs = zip(path.split("."), container.split("."), strict=False)
        return sum(ours == theirs for ours, theirs in pairs)

    return dict(sorted(found.items(), key=lambda item: -shared_steps(item[0])))


def step(path: str, key: str) -> str:
    name = key if re.fullmatch(r"[A-Za-z_]\w*", key, re.ASCII) else json.dumps(key)
    # The config would read `${NAME}` from the environment.
    name = name.replace("$", "\\u0024") if "${" in name else name
    return f"{path}.{name}" if path else name


def words_of(path: str) -> list[str]:
    """A path's steps as lower-case words: `job.postedOn` is ["job", "posted on"]."""
    path = re.sub(r"\[\?\w+=='([^']*)'\]\.\w+", r".\1", path)
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", path).lower()
    return [" ".join(re.findall(r"[a-z0-9]+", part)) for part in spaced.split(".")]


def _children(path: str, tables: Sequence[dict[str, Any]]) -> dict[str, list[Any]]:
    children = defaultdict(list)
    for table in tables:
        for key, value in table.items():
            if value and isinstance(value, dict | list):
                children[step(path, key)].append(value)
    return children


def _among_others(path: str, table: dict[str, Any]) -> Iterator[tuple[str, Rows]]:
    """Rows under their slugs, or each type of row in a GraphQL client's cache."""
    rows = [each for each in table.values() if isinstance(each, dict)]
    kinds = dict.fromkeys(str(row.get("__typename", "")) for row in rows)
    if any(":" in key for key in table):
        for kind in filter(str.isidentifier, kinds):
            of_its_kind = [row for row in rows if row.get("__typename") == kind]
            yield f"values({path or '@'})[?__typename=='{kind}']", of_its_kind
    elif len(rows) == len(table) > 1 and len({frozenset(row) for row in rows}) == 1:
        yield f"values({path or '@'})", rows


def _is_keyed_list(table: dict[str, Any]) -> bool:
    """Rows under their ids, or lists of rows under names such as their departments'."""
    values = list(table.values())
    if values and all(isinstance(each, dict) for each in values):
        return all(re.search(r"\d", key) for key in table)
    if len(values) < 2 or not all(isinstance(each, list) for each in values):
        return False
    if any(map(POSTING.search, table)):  # Such as `jobs` beside `featuredJobs`.
        return False
    rows = [each[0] for each in values if each]
    shapes = {frozenset(row) if isinstance(row, dict) else None for row in rows}
    return len(rows) > 1 and len(shapes) == 1 and None not in shapes


def _leaves(path: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items() if depth else ():
            yield from _leaves(step(path, key), inner, depth - 1)
    elif not isinstance(value, list):
        yield path, value
    elif tables := [each for each in value if isinstance(each, dict)]:
        yield from _named_values(path, tables)
        gathered: dict[str, list[object]] = defaultdict(list)
        for table in tables:
            for inner_path, inner in _leaves(f"{path}[]", table, depth):
                gathered[inner_path] += flatten(inner)
        yield from gathered.items()
    else:
        yield path, flatten(value)


def _named_values(path: str, tables: Sequence[dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Fields that are given as a list of pairs: `{"name": "title", "value": "Baker"}`."""
    for table in tables:
        name = next(filter(_NAME_KEY.fullmatch, table), None)
        value = next((key for key in table if key.lower() == "value"), None)
        if name and value and re.fullmatch(r"[\w -]+", str(table[name])):
            yield f"{path}[?{name}=='{table[name]}'].{value}", flatten(table[value])
