"""Changing the config file and leaving the rest of it as its author wrote it."""

import copy
import re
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
from jobmonitor.config.unset import config_without_unset
from jobmonitor.config.validation import spider_modules_in
from jobmonitor.config.vendors import Vendors, vendors_with
from jobmonitor.core.errors import UserError
from jobmonitor.files import TextFile, decode_file, read_bytes
from jobmonitor.saving import replace_file, turn_to_write

Tables = MutableMapping[str, Any]
Change = Callable[[Tables, str], object]
"""Alters the entry of that name in a section, be it a plain dict or tomlkit's."""

_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_HEADER = re.compile(rf"^[ \t]*\[\[?[ \t]*({_KEY})(?:[ \t]*\.[ \t]*({_KEY}))?.*\]", re.MULTILINE)


class ConfigFile:
    """The file's text and its tables, kept in step. A missing file starts as the starter."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_new = not path.exists()
        if self.is_new:
            starter = files(__package__) / "templates" / "starter.toml"
            self._saved = TextFile(starter.read_text(encoding="utf-8"))
        else:
            self._saved = decode_file(read_bytes(path), path)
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
        if not sources:
            return
        wanted = self.tables | {"sources": self.section("sources") | dict(sources)}
        gap = "\n" if self.text and not self.text.endswith("\n") else ""
        appended = self.text + gap + "".join(f"\n{as_toml(*each)}" for each in sources.items())
        if not self._adopt(appended, wanted):
            self._rewrite(lambda document: document["sources"].update(sources), wanted)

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

    def change(self, section: str, names: list[str], change: Change) -> None:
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
            replace_file(self.path, self._saved._replace(text=self.text).encode())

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
    with turn_to_write(path):
        file = ConfigFile(path)
        if file.is_new and not create:
            raise no_config(path)
        yield file
        file.save()


def as_toml(name: str, source: Mapping[str, Any]) -> str:
    lines = [f"[sources.{tomlkit.key(name).as_string()}]", *_pairs(source)]
    return "".join(f"{line}\n" for line in lines)


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield f"{key} = {{ {', '.join(_pairs(value))} }}"
        else:
            yield f"{key} = {tomlkit.item(value).as_string()}"


def _filled(tables: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in tables.items() if value != {}}


def _changed_in_place(text: str, section: str, names: set[str], change: Change) -> str:
    pieces, done = [], 0
    for name, start, end in _entries(text, section):
        if name in names:
            lines = text[start:end].splitlines(keepends=True)
            while not lines[-1].strip() or lines[-1].lstrip().startswith("#"):
                lines.pop()
            own = "".join(lines)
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
