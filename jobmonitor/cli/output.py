"""Tables for people, JSON for programs, and files that a user named.

Text from a board is never markup or an escape. A file is written whole or not at all, and never
over the project's own.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import click

from jobmonitor.config import Config
from jobmonitor.core import display
from jobmonitor.core.errors import UserError
from jobmonitor.core.times import from_iso, span
from jobmonitor.system import saving

TABLE_ROWS = 50

_COLOURS = {"good": "green", "warn": "yellow", "bad": "red", "info": "cyan"}


def plain(value: object) -> str:
    """One line that cannot steer a terminal."""
    return "" if value is None else display.one_line(str(value))


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(plain(text), err=err)


def coloured(word: str) -> str:
    return click.style(word, fg=_COLOURS.get(display.tone(word)))


def ago(moment: str | None, now: float) -> str:
    if moment is None:
        return "never"
    return display.ago(round(now - from_iso(moment)), span)


def minute(moment: str | None) -> str:
    return (moment or "")[:16].replace("T", " ")


def print_json(objects: Iterable[Mapping[str, Any]]) -> None:
    """One array, an object a line, written as it is read."""
    opening = "[\n"
    for found in objects:
        sys.stdout.write(opening + json.dumps(found))
        opening = ",\n"
    sys.stdout.write("[]\n" if opening == "[\n" else "\n]\n")
    sys.stdout.flush()


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], empty: str) -> int:
    """Print a table, or `empty` if it has no rows. Returns how many it has."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(
            *(Text(cell, _COLOURS.get(display.tone(cell), "")) for cell in map(plain, row))
        )
    if not table.row_count:
        say(empty)
        return 0
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
    return table.row_count


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """For a terminal. Yields the function that moves it on by one."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


def note_if_cut(shown: int, limit: int | None) -> None:
    if limit is None and shown == TABLE_ROWS:
        say(
            f"These are the latest {TABLE_ROWS}. Use --limit for more, or --json for all.", err=True
        )


def replacing(file: Path, config: Config) -> AbstractContextManager[Path]:
    """A path to write to, which becomes `file` if nothing goes wrong."""
    own = [config.path, *(config.database + end for end in ("", "-wal", "-shm"))]
    if file.resolve() in [Path(path).resolve() for path in own if path]:
        raise UserError(f"{file} is jobmonitor's own config or database. Name another file.")
    return saving.replacing(file)
