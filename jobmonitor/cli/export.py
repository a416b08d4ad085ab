"""`export`."""

import csv
import io
import json
import sys
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import click

from jobmonitor.api.queries import ChangeQuery
from jobmonitor.cli import filters
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import counted, say
from jobmonitor.cli.writing import replacing
from jobmonitor.core.cells import inert
from jobmonitor.core.errors import UserError
from jobmonitor.core.money import exponent
from jobmonitor.store.postings import edited_fields

_COLUMNS = {
    "postings": """
        source id title company locations department employment_type workplace salary_min
        salary_max currency salary_period salary_text price state misses posted_at first_seen
        last_seen last_refreshed url description""",
    "changes": "source id title change at run_id silent url fields before after",
}
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}


@click.command("export")
@click.argument("what", type=click.Choice(list(_COLUMNS)), default="postings")
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "jsonl"]),
    help="Default: jsonl for an --output that ends so, otherwise csv.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write. Default: standard output.",
)
@filters.job_filters
@click.option("--search", metavar="TEXT", help="Only postings with all of these words.")
@click.option(
    "--separator",
    type=click.Choice(list(_SEPARATORS)),
    default="comma",
    help="Between CSV cells. With semicolon, decimals have a comma, as Excel expects there.",
)
@pass_app
def export_command(
    app: App,
    /,
    what: str,
    form: str | None,
    output: Path,
    search: str | None,
    separator: str,
    **given: Any,
) -> None:
    """Write postings (the default) or changes as CSV or JSON Lines."""
    if what == "postings":
        found = filters.job_query(app, given | {"text": search}).find()
    else:
        source, since = given.pop("source"), given.pop("since")
        if flags := filters.flags_in(given | {"search": search}):
            raise UserError(
                f"These choose postings: {', '.join(flags)}. Leave them out to export changes."
            )
        found = ChangeQuery(app, {"source": source, "since": since}).find()
    as_lines = form == "jsonl" if form else output.suffix.lower() in (".jsonl", ".ndjson")

    def write(stream: BinaryIO) -> int:
        # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
        text = io.TextIOWrapper(stream, "utf-8" if as_lines else "utf-8-sig", newline="")
        try:
            return _lines(text, found) if as_lines else _table(text, what, found, separator)
        finally:
            text.detach()

    if output == Path("-"):
        write(sys.stdout.buffer)
        return
    with replacing(output, app.config(required=False)) as draft, draft.open("wb") as file:
        count = write(file)
    say(f"Wrote {counted(count, what.removesuffix('s'))} to {output}.", err=True)


def _lines(stream: TextIO, objects: Iterable[dict[str, Any]]) -> int:
    count = 0
    for found in objects:
        stream.write(json.dumps(found) + "\n")
        count += 1
    return count


def _table(stream: TextIO, what: str, objects: Iterable[dict[str, Any]], separator: str) -> int:
    columns, count = _COLUMNS[what].split(), 0
    writer = csv.writer(stream, delimiter=_SEPARATORS[separator])
    writer.writerow(columns)
    # An Excel that expects semicolons also expects decimal commas, and reads 25.5 as a date.
    point = "," if separator == "semicolon" else "."
    for found in objects:
        row = _flat_posting(found) if what == "postings" else _flat_change(found)
        writer.writerow([_cell(row[name], point) for name in columns])
        count += 1
    return count


def _flat_posting(posting: dict[str, Any]) -> dict[str, Any]:
    pay = posting["salary"] or {}
    currency = pay.get("currency") or posting.get("currency")

    def major(minor: int | None) -> Decimal | None:
        return None if minor is None else Decimal(minor) / 10 ** exponent(currency)

    return posting | {
        "locations": "; ".join(posting["locations"]),
        "salary_min": major(pay.get("min_minor")),
        "salary_max": major(pay.get("max_minor")),
        "currency": currency,
        "salary_period": pay.get("period"),
        "salary_text": pay.get("text"),
        "price": major(posting.get("price_minor")),
    }


def _flat_change(change: dict[str, Any]) -> dict[str, Any]:
    names = edited_fields(change)

    def only_those(side: str) -> str | None:
        values = {name: change[side].get(name) for name in names}
        return json.dumps(values, ensure_ascii=False) if values else None

    return change | {
        "silent": json.dumps(change["silent"]),
        "fields": "; ".join(names),
        "before": only_those("before"),
        "after": only_those("after"),
    }


def _cell(value: object, point: str) -> object:
    """The value in a form that fits a cell, and that a spreadsheet will not run as a formula."""
    if isinstance(value, Decimal):
        return f"{value:f}".replace(".", point)
    return inert(value) if isinstance(value, str) else value
