"""`init`, `add`, `remove`, `pause` and `resume`: the commands that edit the config."""

import sys
from collections import Counter
from pathlib import Path

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import counted, say
from jobmonitor.config import find_config
from jobmonitor.config.editing import ConfigFile, as_toml, editing
from jobmonitor.config.loading import named_or_here
from jobmonitor.config.vendors import Vendors
from jobmonitor.core.errors import UserError
from jobmonitor.core.exits import Exit
from jobmonitor.core.urls import canonical, is_web_url, origin_of
from jobmonitor.files import read_bytes
from jobmonitor.onboarding import removal
from jobmonitor.onboarding.additions import Addition, from_url, mark_known, notices, settle
from jobmonitor.onboarding.lists import Entry, read_list

_SHOWN_POSTINGS = 3
_SHOWN_ROWS = 10

_sources = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=options.complete_source
)


@click.command("init")
@pass_app
def init_command(app: App) -> None:
    """Write a short config to start from. One that is there is never overwritten."""
    with editing(named_or_here(app.config_path), create=True) as file:
        if not file.is_new:
            raise UserError(
                f"{file.path} is there already. Add to it with `jobmonitor add URL`, "
                "or name another file with --config."
            )
    say(f"Wrote {file.path}.")
    say("Next: `jobmonitor add URL`, then `jobmonitor run`. For alerts, fill in a channel.")


def _origin(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    if value is not None and not (is_web_url(value) and canonical(value) == origin_of(value)):
        raise click.BadParameter("give a scheme, host and port, such as http://127.0.0.1:8000")
    return value and origin_of(value)


@click.command("add")
@click.argument("urls", metavar="[URL]...", nargs=-1)
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(path_type=Path, allow_dash=True),
    help="A list of URLs, or a CSV, TSV or xlsx file. - reads standard input.",
)
@click.option("--offline", is_flag=True, help="Go by the URL alone, and send no request.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@click.option(
    "--origin",
    metavar="URL",
    callback=_origin,
    help="Send the vendor boards' requests to this scheme, host and port.",
)
@options.as_json
@pass_app
def add_command(
    app: App,
    urls: tuple[str, ...],
    files: tuple[Path, ...],
    offline: bool,
    dry_run: bool,
    origin: str | None,
    as_json: bool,
) -> None:
    """Add a source for each careers, job or API URL.

    On a company's own page it looks for a board, JobPosting markup, a feed or a sitemap, and
    otherwise proposes selectors. What it cannot recognise it lists; the rest is still added.
    """
    if not urls and not files:
        raise UserError("Give a careers URL, or a list of them with --file.")
    path = find_config(app.config_path)
    file = ConfigFile(path)
    config, vendors = file.config(), file.vendors()
    entries = [*map(Entry, urls), *(entry for each in files for entry in _read(each, vendors))]
    additions = [from_url(entry, vendors) for entry in entries]
    if not offline:
        from jobmonitor.onboarding.discovery import look_at

        mark_known(additions, file)
        look_at(additions, config, origin, lambda line: say(line, err=True))
    if dry_run or not any(each.table for each in additions):
        settle(additions, file, origin)
    else:
        # Read again: looking takes time, and someone may have edited the file meanwhile.
        with editing(path, create=True) as file:
            settle(additions, file, origin)
    for each in additions:
        _describe(each, dry_run, err=as_json)
    _sum_up(additions, file, dry_run, err=as_json)
    if as_json:
        output.print_json(each.as_json() for each in additions)
    if all(each.result == "unrecognised" for each in additions):
        sys.exit(Exit.BAD_INPUT)


def _read(file: Path, vendors: Vendors) -> list[Entry]:
    if str(file) == "-":
        listing = read_list(sys.stdin.buffer.read(), "Standard input", vendors)
    else:
        listing = read_list(read_bytes(file), file, vendors)
    if rows := listing.without_url:
        more = ", ..." if len(rows) > _SHOWN_ROWS else ""
        listed = ", ".join(rows[:_SHOWN_ROWS]) + more
        say(f"{file} has {counted(len(rows), 'row')} with no URL: {listed}", err=True)
    return listing.entries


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
    postings = each.run.get("postings", [])
    for posting in postings[:_SHOWN_POSTINGS]:
        parts = (posting["title"], "; ".join(posting["locations"] or ()), posting["url"])
        say("  - " + " | ".join(filter(None, parts)), err=err)
    total = max(each.run.get("declared_total") or 0, each.run.get("listed") or 0)
    if postings and total > _SHOWN_POSTINGS:
        exact = each.run["discovery_complete"] or each.run["declared_total"]
        more = total - len(postings[:_SHOWN_POSTINGS])
        say(f"  and {'' if exact else 'at least '}{more:,} more", err=err)


def _sum_up(additions: list[Addition], file: ConfigFile, dry_run: bool, *, err: bool) -> None:
    for each in additions:
        if each.result == "unrecognised":
            company = f" ({each.entry.company})" if each.entry.company else ""
            say(f"Not recognised: {each.entry.url}{company}: {each.message}", err=err)
    added = [each.table for each in additions if each.table and each.result == "added"]
    for notice in notices(additions, file.vendors()):
        say(notice, err=err)
    results = Counter(each.result for each in additions)
    rest = f"{results['exists']:,} already there, {results['unrecognised']:,} not recognised"
    sources = counted(len(added), "source")
    if dry_run:
        say(f"Would add {sources}; {rest}. Nothing was written.", err=err)
    elif added:
        where = f"a new config, {file.path}" if file.is_new else file.path
        say(f"Added {sources} to {where}; {rest}.", err=err)
        say("Next: `jobmonitor run`. A source's first run alerts nothing.", err=err)
    else:
        say(f"Nothing was added; {rest}.", err=err)


@click.command("remove")
@_sources
@pass_app
def remove_command(app: App, sources: tuple[str, ...]) -> None:
    """Take each SOURCE, a name or a URL, out of the config. Its history stays in the database."""
    with editing(find_config(app.config_path)) as file:
        names = removal.find_sources(file, sources)
        rules = removal.remove(file, names)
    also = "".join(f", and from [alerts.{rule}]" for rule in rules)
    say(f"Removed {', '.join(names)} from {file.path}{also}. The database keeps what was seen.")


@click.command("pause")
@_sources
@pass_app
def pause_command(app: App, sources: tuple[str, ...]) -> None:
    """Stop crawling each SOURCE, a name or a URL, until `resume`."""
    _set_paused(app, sources, True)


@click.command("resume")
@_sources
@pass_app
def resume_command(app: App, sources: tuple[str, ...]) -> None:
    """Crawl each paused SOURCE again."""
    _set_paused(app, sources, False)


def _set_paused(app: App, sources: tuple[str, ...], paused: bool) -> None:
    with editing(find_config(app.config_path)) as file:
        names = removal.find_sources(file, sources)
        changed = removal.set_paused(file, names, paused)
    done, needless = ("Paused", "was paused already") if paused else ("Resumed", "was not paused")
    for name in names:
        say(f"{done} {name}." if name in changed else f"{name} {needless}.")
