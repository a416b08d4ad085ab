"""`export`."""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO

import click

from jobmonitor.cli import filters
from jobmonitor.cli.export import data, tables
from jobmonitor.cli.export.data import SHAPES
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import replacing, say
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.services.queries import ChangeQuery, find_runs
from jobmonitor.services.workspace import Workspace

_SUFFIXES = {
    "csv": (".csv",),
    "jsonl": (".jsonl", ".ndjson"),
    "parquet": (".parquet",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
}
_FOR_READING = ("markdown", "html")
_STANDARD_OUTPUT = Path("-")


@click.command("export")
@click.argument("what", type=click.Choice(list(SHAPES)), default="postings")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_SUFFIXES)),
    help="Default: by the ending of --output, otherwise csv.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write. Default: standard output.",
)
@filters.job_filters
@click.option(
    "--separator",
    type=click.Choice(list(data.SEPARATORS)),
    default="comma",
    help="Between CSV cells. With semicolon, decimals have a comma, as Excel expects there.",
)
@click.option("--heading", metavar="TEXT", help="Of the HTML page.")
@pass_workspace
def export_command(
    workspace: Workspace,
    /,
    what: str,
    form: str | None,
    output: Path,
    separator: str,
    heading: str | None,
    **given: Any,
) -> None:
    """Write postings (the default), changes or runs as data, or as a table to publish."""
    form = form or _form_of(output)
    if form == "parquet":
        _check_parquet(output)
    by_date = what == "postings" and form in _FOR_READING and not given["order"]
    if by_date:
        given["order"] = "opened"  # Within a day.
    found = _find(workspace, what, given)

    def write(stream: BinaryIO) -> int:
        if form == "jsonl":
            return data.write_lines(stream, found)
        if form == "csv":
            return data.write_csv(stream, SHAPES[what], found, separator)
        if form == "parquet":
            return data.write_parquet(stream, SHAPES[what], found)
        listed = list(found)
        table = tables.table_of(what, listed, with_marks=bool(given["mark"]), by_date=by_date)
        if form == "markdown":
            stream.write(tables.markdown(table).encode())
        else:
            title = heading or ("Jobs" if what == "postings" else what.capitalize())
            stream.write(tables.page(table, title, workspace.clock()).encode())
        return len(listed)

    if output == _STANDARD_OUTPUT:
        write(sys.stdout.buffer)
        return
    with replacing(output, workspace.config(required=False)) as draft, draft.open("wb") as file:
        count = write(file)
    say(f"Wrote {counted(count, what.removesuffix('s'))} to {output}.", err=True)


def _form_of(output: Path) -> str:
    ending = output.suffix.lower()
    return next((form for form, endings in _SUFFIXES.items() if ending in endings), "csv")


def _check_parquet(output: Path) -> None:
    if not find_spec("pyarrow"):
        raise UserError("Parquet needs pyarrow. Install jobmonitor with its `parquet` extra.")
    if output == _STANDARD_OUTPUT and sys.stdout.isatty():
        raise UserError("Parquet is not text. Name a file: --output jobs.parquet")


def _find(workspace: Workspace, what: str, given: dict[str, Any]) -> Iterable[Json]:
    if what == "postings":
        # As words of the search box, these need no second look at each posting.
        return filters.job_query(
            workspace, given | {"text": given["search"], "search": None}
        ).find()
    source, since = given["source"], given["since"]
    if flags := filters.flags_in(given | {"source": None, "since": None}):
        raise UserError(
            f"These choose postings: {', '.join(flags)}. Leave them out to export {what}."
        )
    if what == "runs":
        return find_runs(workspace, source=source, run_id=None, limit=None, since=since)
    return ChangeQuery(workspace, {"source": source, "since": since}).find()
