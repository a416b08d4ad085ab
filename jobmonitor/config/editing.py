"""Changing the config file and leaving the rest of it as its author wrote it.

A part that reads an unset `${NAME}` is left unchecked: nobody should need the mail password at
hand to add a board.
"""

import copy
import os
import re
import threading
import tomllib
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from jobmonitor.config import Config
from jobmonitor.config.loading import no_config, parse_toml
from jobmonitor.config.passwords import with_saved
from jobmonitor.config.validation import VARIABLE, build_config, spider_modules_in
from jobmonitor.config.vendors import Vendors, vendors_with
from jobmonitor.core.errors import UserError
from jobmonitor.system.files import TextFile, decode_file, read_bytes
from jobmonitor.system.saving import replace_file, turn_to_write

_SECTIONS = ("defaults", "sources", "channels", "alerts")


def config_without_unset(
    tables: Mapping[str, Any], path: Path, env: Mapping[str, str] = os.environ
) -> Config:
    """The validated config, less each part that reads a `${NAME}` which is not set."""
    kept, env = {}, with_saved(env, path)
    for key, value in tables.items():
        if key in _SECTIONS and isinstance(value, dict):
            kept[key] = {name: entry for name, entry in value.items() if not _is_unset(entry, env)}
        elif not _is_unset(value, env):
            kept[key] = value
    if any(kept.get(key) != tables.get(key) for key in ("sources", "channels")):
        kept.pop("alerts", None)  # They may name what was left out.
    return build_config(kept, path, env)


def _is_unset(value: object, env: Mapping[str, str]) -> bool:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return any(_is_unset(part, env) for part in parts)
    names = VARIABLE.findall(value) if isinstance(value, str) else ()
    return any(name not in env for name in names)


Tables = MutableMapping[str, Any]
TableEdit = Callable[[Tables, str], object]
"""Alters the entry of that name in a section, be it a plain dict or tomlkit's."""

_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_HEADER = re.compile(rf"^[ \t]*\[\[?[ \t]*({_KEY})(?:[ \t]*\.[ \t]*({_KEY}))?.*\]", re.MULTILINE)
_threads_turn = threading.Lock()  # For the dashboard's threads, where no lock file can be made.


class ConfigFile:
    """The file's text and its tables, kept in step. A missing file starts as the starter."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read = self._on_disk()
        self.is_new = self._read is None
        if self._read is None:
            starter = files(__package__) / "templates" / "starter.toml"
            self._saved = TextFile(starter.read_text(encoding="utf-8"))
        else:
            self._saved = decode_file(self._read, path)
        self.text = self._saved.text
        self.tables = parse_toml(self.text, path)

    def section(self, name: str) -> dict[str, Any]:
        found = self.tables.get(name)
        return found if isinstance(found, dict) else {}

    def config(self) -> Config:
        return config_without_unset(self.tables, self.path)

    def vendors(self) -> Vendors:
        return vendors_with(spider_modules_in(self.tables), self.path)

    def add_sources(self, sources: Mapping[str, Mapping[str, Any]]) -> None:
        self.add("sources", sources)

    def add(self, section: str, entries: Mapping[str, Mapping[str, Any]]) -> None:
        if not entries:
            return
        wanted = self.tables | {section: self.section(section) | dict(entries)}
        gap = "\n" if self.text and not self.text.endswith("\n") else ""
        tables = "".join(f"\n{as_toml(name, table, section)}" for name, table in entries.items())
        if not self._adopt(self.text + gap + tables, wanted):
            self._rewrite(lambda document: document[section].update(entries), wanted)

    def set_keys(self, section: str, name: str, keys: Mapping[str, Any]) -> None:
        """Change some keys of an entry, or add the entry. None takes a key out."""
        if name in self.section(section):
            self.set_keys_of(section, {name: keys})
        else:
            self.add(section, {name: {k: value for k, value in keys.items() if value is not None}})

    def set_keys_of(self, section: str, keys: Mapping[str, Mapping[str, Any]]) -> None:
        """The same for several entries that are there, by name."""

        def set_each(entries: Tables, name: str) -> None:
            for key, value in keys[name].items():
                old = entries[name].get(key)
                if value is None:
                    entries[name].pop(key, None)
                elif isinstance(old, list) and isinstance(value, list):
                    _edit_list(old, value)
                elif old != value:
                    entries[name][key] = value

        if keys:
            self.change(section, list(keys), set_each)

    def set_table(self, name: str, table: Mapping[str, Any] | None) -> None:
        """Make a top-level table such as `[market]` say this. None takes it out."""
        wanted = {key: value for key, value in self.tables.items() if key != name}
        if table is not None:
            wanted[name] = dict(table)
        if name not in self.tables and table is not None:
            gap = "\n" if self.text and not self.text.endswith("\n") else ""
            lines = "".join(f"{line}\n" for line in (f"[{name}]", *_pairs(table)))
            if self._adopt(f"{self.text}{gap}\n{lines}", wanted):
                return

        def change(document: Tables) -> None:
            if table is None:
                document.pop(name, None)
                return
            for key in document[name].keys() - table.keys():
                del document[name][key]
            for key, value in table.items():
                if document[name].get(key) != value:
                    document[name][key] = value

        if not self._adopt(_table_changed_in_place(self.text, name, change), wanted):
            self._rewrite(change, wanted)

    def add_spider_module(self, module: str) -> bool:
        """False if it is there already."""
        named = self.tables.get("spider_modules", [])
        modules = named if isinstance(named, list) else [named]
        if module in modules:
            return False
        entry = {"spider_modules": [*modules, module]}
        heading = re.match(r"(?:#.*\n)+\n", self.text)
        at = heading.end() if heading else 0
        added = self.text[:at] + tomlkit.dumps(entry) + self.text[at:]
        if not self._adopt(added, self.tables | entry):
            self._rewrite(lambda document: document.update(entry), self.tables | entry)
        return True

    def change(self, section: str, names: list[str], change: TableEdit) -> None:
        """Each entry's own lines are edited alone where it has any.

        tomlkit counts the comments above a header to the table before it, and would drop them
        with that table. It also takes seconds over a few thousand tables.
        """

        def change_all(document: Tables) -> None:
            for name in names:
                change(document[section], name)

        wanted = copy.deepcopy(self.tables)
        change_all(wanted)
        with suppress(TOMLKitError, KeyError):
            if self._adopt(_changed_in_place(self.text, section, set(names), change), wanted):
                return
        self._rewrite(change_all, wanted)

    def save(self) -> None:
        if self.is_new or self.text != self._saved.text:
            self.config()
            if self._on_disk() != self._read:  # An editor takes no lock.
                raise UserError(f"{self.path} was edited just now. Nothing was changed; try again.")
            data = self._saved._replace(text=self.text).encode()
            replace_file(self.path, data)
            self._read = data

    def _on_disk(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None

    def _rewrite(self, change: Callable[[Any], object], wanted: dict[str, Any]) -> None:
        with suppress(TOMLKitError):
            document = tomlkit.parse(self.text)
            change(document)
            if self._adopt(document.as_string(), wanted):
                return
        raise UserError(
            f"Cannot edit {self.path} safely as it is laid out. Nothing was changed. "
            "Give each source a [sources.NAME] table, or edit it by hand."
        )

    def _adopt(self, text: str, wanted: dict[str, Any]) -> bool:
        """Take `text` if it says exactly what is wanted."""
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return False
        if _filled(tables) != _filled(wanted):
            return False
        self.text, self.tables = text, tables
        return True


@contextmanager
def editing(path: Path, *, create: bool = False) -> Iterator[ConfigFile]:
    """The file, validated and saved when the block ends without an error."""
    with _threads_turn, turn_to_write(path):
        file = ConfigFile(path)
        if file.is_new and not create:
            raise no_config(path)
        yield file
        file.save()


def as_toml(name: str, table: Mapping[str, Any], section: str = "sources") -> str:
    lines = [f"[{section}.{tomlkit.key(name).as_string()}]", *_pairs(table)]
    return "".join(f"{line}\n" for line in lines)


def inline(value: Any) -> Any:
    """`value` for tomlkit, which would give a table a header of its own."""
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    if not isinstance(value, dict):
        return value
    return tomlkit.value(f"{{ {', '.join(_pairs(value))} }}")


def _edit_list(items: list[Any], wanted: list[Any]) -> None:
    """Item by item, so that the comments between them stay."""
    for at in reversed(range(len(items))):
        if items[at] not in wanted:
            del items[at]
    for at, value in enumerate(wanted):
        if at < len(items) and items[at] == value:
            continue
        later = next((i for i in range(at, len(items)) if items[i] == value), None)
        if later is not None:
            del items[later]
        items.insert(at, value)
    while len(items) > len(wanted):  # Repeats.
        del items[-1]


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        yield f"{tomlkit.key(key).as_string()} = {tomlkit.item(inline(value)).as_string()}"


def _filled(tables: dict[str, Any]) -> dict[str, Any]:
    """An empty section says nothing. An empty `[market]` turns the market on."""
    return {key: value for key, value in tables.items() if value != {} or key == "market"}


def _own_lines(text: str) -> str:
    """A table's text without the comments at its end, which belong to what follows."""
    lines = text.splitlines(keepends=True)
    while not lines[-1].strip() or lines[-1].lstrip().startswith("#"):
        lines.pop()
    return "".join(lines)


def _table_changed_in_place(text: str, name: str, change: Callable[[Tables], None]) -> str:
    headers = list(_HEADER.finditer(text))
    ends = [*(header.start() for header in headers), len(text)][1:]
    for header, end in zip(headers, ends, strict=True):
        if header.groups() == (name, None):
            before, own = text[: header.start()], _own_lines(text[header.start() : end])
            document = tomlkit.parse(own if own.endswith("\n") else own + "\n")
            change(document)
            if name not in document and before.endswith("\n\n"):
                before = before[:-1]
            return before + document.as_string() + text[header.start() + len(own) :]
    return text


def _changed_in_place(text: str, section: str, names: set[str], change: TableEdit) -> str:
    pieces, done = [], 0
    for name, start, end in _entries(text, section):
        if name in names:
            own = _own_lines(text[start:end])
            document: Any = tomlkit.parse(own if own.endswith("\n") else own + "\n")
            change(document[section], name)
            edited = document.as_string() if name in document.get(section, ()) else ""
            before = text[done:start]
            if not edited and (before == "\n" or before.endswith("\n\n")):
                before = before[:-1]
            pieces += [before, edited]
            done = start + len(own)
    return "".join([*pieces, text[done:]])


def _entries(text: str, section: str) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each `[section.name]`, with the subtables that follow it."""
    current, start = None, 0
    for header in _HEADER.finditer(text):
        outer, inner = (key and key.strip("\"'") for key in header.groups())
        name = inner if outer == section else None
        if name != current:
            if current:
                yield current, start, header.start()
            current, start = name, header.start()
    if current:
        yield current, start, len(text)
