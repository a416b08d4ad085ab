"""`add`: sources from companies' names, URLs and lists."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.config import find_config
from jobmonitor.config.editing import ConfigFile, as_toml, editing
from jobmonitor.config.vendors import Vendors
from jobmonitor.core.display import counted
from jobmonitor.core.errors import Exit, UserError
from jobmonitor.discovery.additions import Addition, notices, settle
from jobmonitor.discovery.addresses import web_address
from jobmonitor.discovery.findings import Candidate
from jobmonitor.discovery.lists.rows import CompanyRow, read_list
from jobmonitor.services import adding
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.files import read_bytes

_SHOWN_POSTINGS = 3
_SHOWN_ROWS = 10


@click.command("add")
@click.argument("companies", metavar="[NAME_OR_URL]...", nargs=-1)
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(path_type=Path, allow_dash=True),
    help="A list of names or URLs, or a CSV, TSV, JSON or xlsx file. - reads standard input.",
)
@click.option(
    "--directory",
    metavar="FILE_OR_URL",
    help="A table of companies' names and careers URLs, in which names are looked up first.",
)
@click.option(
    "--example", metavar="TITLE", help="One job's title on the page, to find its list by."
)
@click.option("--yes", is_flag=True, help="Add a page's rows even where they may not be the jobs.")
@click.option("--offline", is_flag=True, help="Go by the URL alone, and send no request.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@options.origin
@options.as_json
@pass_workspace
def add_command(
    workspace: Workspace,
    companies: tuple[str, ...],
    files: tuple[Path, ...],
    directory: str | None,
    example: str | None,
    yes: bool,
    offline: bool,
    dry_run: bool,
    origin: str | None,
    as_json: bool,
) -> None:
    """Add a source for each company's name, or careers, job or API URL.

    A name is tried at the vendors, and a board is added if it shows that it is that company's.
    On a company's own page it compares every way to read the jobs with what the page shows.
    What it is unsure of or cannot recognise it lists; the rest is still added.
    """
    if not companies and not files:
        raise UserError("Give a careers URL or a company's name, or a list of them with --file.")
    is_one_page = len(companies) == 1 and not files and web_address(companies[0])
    if example is not None and (offline or not is_one_page or not example.strip()):
        raise UserError(
            "--example takes the title of a job on one page. Give that page's address alone, "
            "and leave out --offline."
        )
    path = find_config(workspace.config_path)
    file = ConfigFile(path)
    file.config()  # A fault in it is told now, and not after the search.
    listed = (entry for each in files for entry in _read(each, file.vendors()))
    entries = [*(CompanyRow(each, example=example) for each in companies), *listed]
    table = adding.read_directory(file, directory, offline=offline) if directory else None
    additions: list[Addition] = []
    interrupted = False
    try:
        with _progress_bar() as show:
            for batch in adding.find(
                file,
                entries,
                directory=table,
                origin=origin,
                offline=offline,
                tell=lambda line: say(line, err=True),
                on_progress=show,
            ):
                additions += batch
    except KeyboardInterrupt:  # What took minutes to find is still added.
        interrupted = True
    for each in additions if yes else ():
        each.take()
    if dry_run or not any(each.table and each.result != "unsure" for each in additions):
        settle(additions, file, origin)
    else:
        # Read again: looking takes time, and someone may have edited the file meanwhile.
        with editing(path, create=True) as file:
            settle(additions, file, origin)
    for each in additions:
        _describe(each, dry_run, err=as_json)
    _list_the_rest(additions, err=as_json)
    _sum_up(additions, file, dry_run, err=as_json)
    if as_json:
        output.print_json(each.as_json() for each in additions)
    if interrupted:
        raise KeyboardInterrupt
    if not any(each.result in ("added", "exists") for each in additions):
        sys.exit(Exit.BAD_INPUT)


def _read(file: Path, vendors: Vendors) -> list[CompanyRow]:
    is_piped = str(file) == "-"
    name = "Standard input" if is_piped else file
    listing = read_list(sys.stdin.buffer.read() if is_piped else read_bytes(file), name, vendors)
    if rows := listing.skipped:
        more = ", ..." if len(rows) > _SHOWN_ROWS else ""
        listed = ", ".join(rows[:_SHOWN_ROWS]) + more
        say(f"{name} has {counted(len(rows), 'row')} not taken as a company: {listed}", err=True)
    if listing.headers:
        say(f"The header of {name} is {listing.headers[0]}.", err=True)
    if cells := listing.unused:
        listed = ", ".join(cells[:_SHOWN_ROWS]) + (", ..." if len(cells) > _SHOWN_ROWS else "")
        say(
            f"Each row of {name} was taken for one company, so these were not looked up: {listed}. "
            "If those are companies too, put each on a line of its own.",
            err=True,
        )
    return listing.entries


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """On a terminal. A log gets a line for each tenth of a long list."""
    if not sys.stderr.isatty():

        def note(done: int, total: int) -> None:
            if total >= 20 and done and done * 10 // total > (done - 1) * 10 // total:
                say(f"Looked at {done:,} of {total:,}", err=True)

        yield note
        return

    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("")

    def show(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if total and not done:
            bar.start()

    try:
        yield show
    finally:
        bar.stop()


def _describe(each: Addition, dry_run: bool, *, err: bool) -> None:
    if each.table is None or each.name is None:
        return
    what = f"{each.table.get('spider', 'board')} {each.table.get('board') or each.table['url']}"
    verb = "Already there as" if each.result == "exists" else "Would add" if dry_run else "Added"
    say(f"{verb} {each.name}: {what}" + (f" ({each.message})" if each.message else ""), err=err)
    if each.result == "exists":
        return
    if "fields" in each.table:
        for line in as_toml(each.name, each.table).splitlines():
            say(f"    {line}", err=err)
    _show_rows(each, _SHOWN_POSTINGS, err=err)


def _show_rows(each: Addition, most: int, *, err: bool) -> None:
    shown = each.preview[:most]
    for posting in shown:
        parts = (posting["title"], "; ".join(posting["locations"] or ()), posting["url"])
        say("  - " + " | ".join(filter(None, parts)), err=err)
    total = max(each.run.get("declared_total") or 0, each.run.get("listed") or 0)
    if shown and total > len(shown):
        exact = each.run["discovery_complete"] or each.run["declared_total"]
        more = total - len(shown)
        say(f"  and {'' if exact else 'at least '}{more:,} more", err=err)


def _list_the_rest(additions: list[Addition], *, err: bool) -> None:
    for each in additions:
        label, company = each.entry.label, each.entry.company
        who = f"{label} ({company})" if company and company != label else label
        if each.result == "unrecognised":
            say(
                f"{'Refused' if each.refused else 'Not recognised'}: {who}: {each.message}", err=err
            )
        elif each.result == "unsure":
            say(f"Unsure: {who}: {each.message}.", err=err)
            _show_rows(each, _SHOWN_ROWS, err=err)
            if each.preview:
                advice = 'If these are the jobs, add it with --yes. If not, try --example "TITLE".'
            else:
                advice = "To be told of its next job, add it with --yes."
            say(f"  {advice}", err=err)
        elif each.result == "ambiguous":
            say(f"Not sure: {who}: {each.message}. Add the right one by its URL:", err=err)
            for candidate in each.candidates:
                say(f"  {candidate.url}: {_about(candidate)}", err=err)


def _about(candidate: Candidate) -> str:
    if not (candidate.postings and candidate.titles):
        return candidate.evidence
    postings = counted(candidate.postings, "posting")
    return f"{candidate.evidence}; {postings}, such as {candidate.titles[0]}"


def _sum_up(additions: list[Addition], file: ConfigFile, dry_run: bool, *, err: bool) -> None:
    added = [each for each in additions if each.result == "added"]
    for notice in notices(additions, file.vendors()):
        say(notice, err=err)
    if refusing := [each.name or "" for each in added if each.refused]:
        say(
            f"No postings can be read from a board that refuses us: {', '.join(refusing)}.", err=err
        )
    results = Counter(each.result for each in additions)
    rest = f"{results['exists']:,} already there, {results['unrecognised']:,} not recognised"
    if results["ambiguous"]:
        rest += f", {results['ambiguous']:,} for you to choose"
    if results["unsure"]:
        rest += f", {results['unsure']:,} unsure"
    sources = counted(len(added), "source")
    if dry_run:
        say(f"Would add {sources}; {rest}. Nothing was written.", err=err)
    elif added:
        where = f"a new config, {file.path}" if file.is_new else file.path
        say(f"Added {sources} to {where}; {rest}.", err=err)
        say("Next: `jobmonitor run`. A source's first run alerts nothing.", err=err)
    else:
        say(f"Nothing was added; {rest}.", err=err)
