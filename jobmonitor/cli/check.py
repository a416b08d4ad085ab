"""`check`."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.core.display import counted
from jobmonitor.core.errors import Exit
from jobmonitor.core.money import format_salary
from jobmonitor.core.postings.content import JOB_FIELDS
from jobmonitor.core.shapes import Json
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import terminate_as_interrupt

if TYPE_CHECKING:
    from jobmonitor.services.probe import Probe

SAMPLE = 5
_MOST_SHOWN = 20
_MOST_FAULTS = 5
_EXCERPT_LINES = 8
_MAY_BE_ABSENT = {"next": "fine on a board of one page", "empty": "fine while there are postings"}


@click.command("check")
@click.argument("name", metavar="SOURCE", shell_complete=options.complete_source)
@click.option(
    "--details",
    metavar="N",
    type=click.IntRange(1, 10**9),
    help=f"Read so many postings' own pages. Default: {SAMPLE}; with --json, `max_details`.",
)
@click.option(
    "--record",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="Save the board's replies there as conformance fixtures, without secrets.",
)
@options.as_json
@pass_workspace
def check_command(
    workspace: Workspace, name: str, details: int | None, record: Path | None, as_json: bool
) -> None:
    """Crawl SOURCE and show what was read, and what was not. Stores nothing."""
    from jobmonitor.services.probe import check
    from jobmonitor.testing.recording import refuse_unless_recordable

    source = workspace.config().source(name)
    most = details or (source.max_details if as_json else min(SAMPLE, source.max_details))
    if record:
        refuse_unless_recordable(source, record)
    if sys.stderr.isatty():
        say(f"Reading {name}...", err=True)
    with terminate_as_interrupt():
        run, probe = check(workspace, source, most, record=bool(record))
    if as_json:
        output.print_json([run])
    else:
        _show_postings(run["postings"], probe)
        _show_fields(run, probe)
        _show_selectors(probe)
        if run["evidence"]:
            _show_faults(run["evidence"])
        _show_verdict(run)
    if record:
        _record(workspace, run, probe, record, err=as_json)
    elif not as_json:
        say("Nothing was written.")
    sys.exit(Exit.DEGRADED if run["outcome"] == "degraded" else Exit.FINE)


def _show_postings(postings: list[Json], probe: "Probe") -> None:
    first = sorted(postings, key=lambda each: each["url"] not in probe.read_in_full)[:_MOST_SHOWN]
    rows = (
        (_start(each["title"], 70), _start(_value(each, "locations"), 40), each["url"])
        for each in first
    )
    output.print_table(("Title", "Locations", "Link"), rows, "No postings were read.")
    if len(postings) > len(first):
        say(f"and {len(postings) - len(first):,} more; --json has them all.")


def _show_fields(run: Json, probe: "Probe") -> None:
    if not (postings := run["postings"]):
        return
    sample = [each for each in postings if each["url"] in probe.read_in_full]
    groups = {"Filled": postings}
    if 0 < len(sample) < len(postings):
        groups["In the sample"] = sample
    rows = []
    for name in JOB_FIELDS:
        counts = [f"{sum(bool(p[name]) for p in g):,} of {len(g):,}" for g in groups.values()]
        example = next((_value(each, name) for each in sample + postings if each[name]), "")
        rows.append((name, *counts, _start(example, 60)))
    say()
    output.print_table(("Field", *groups, "Example"), rows, "")
    unread = run["listed"] - len(sample) - run["changes"]["fetch_failed"]
    if probe.has_details and unread > 0:
        say(
            f"Postings' own pages were read as a sample, {len(sample):,} of {run['listed']:,}. "
            "Use --details N for more."
        )


def _show_selectors(probe: "Probe") -> None:
    rows = []
    for match in probe.matches.values():
        note = "" if match.found or not match.tried else "never matched"
        if note and match.key in _MAY_BE_ABSENT:
            note = f"no match: {_MAY_BE_ABSENT[match.key]}"
        count = f"{match.found:,} of {counted(match.tried, match.place)}"
        rows.append((match.key, match.query, count if match.tried else "not reached", note))
    if rows:
        say()
        output.print_table(("Key", "Selector", "Matched in", ""), rows, "")


def _show_faults(evidence: Json) -> None:
    if failed := list(evidence["failed_details"].items())[:_MOST_FAULTS]:
        say()
    for key, why in failed:
        say(f"Could not read {key}: {why}")
    if evidence["excerpt"]:
        say()
        say(f"The page that failed, {evidence['pages'][-1]['url']}, began:")
        lines = [line for line in evidence["excerpt"].splitlines() if line.strip()]
        for line in lines[:_EXCERPT_LINES]:
            say(f"  | {_start(line, 200)}")


def _show_verdict(run: Json) -> None:
    facts = [f"{run['listed']:,} listed"]
    if run["declared_total"] is not None:
        facts.append(f"the board declares {run['declared_total']:,}")
    if failed := run["changes"]["fetch_failed"]:
        facts.append(f"{failed:,} could not be read")
    facts.append(counted(run["requests"], "request"))
    say()
    click.echo(f"{run['source']}: {output.coloured(run['outcome'])} ({', '.join(facts)})")
    for reason in run["reasons"]:
        say(f"  {reason['code']}: {reason['message']}")
    if run["discovery_complete"]:
        say(f"  The end was seen: {run['evidence']['end']}.")


def _record(workspace: Workspace, run: Json, probe: "Probe", folder: Path, *, err: bool) -> None:
    from jobmonitor.testing.recording import write_recording

    config = workspace.config()
    test = write_recording(config, config.source(run["source"]), run, probe, folder)
    if test is None:
        say("No reply came from the board, so nothing was recorded.", err=err)
        return
    say(f"Recorded the replies in {folder}. Replay them with `python -m pytest {test}`.", err=err)
    say("Secrets and tokens were taken out. Look the files over before you share them.", err=err)


def _value(posting: Mapping[str, Any], name: str) -> str:
    if name == "salary":
        return format_salary(posting[name]) or ""
    return "; ".join(posting[name]) if name == "locations" else str(posting[name])


def _start(text: str | None, length: int) -> str:
    line = " ".join((text or "").split())
    return line if len(line) <= length else f"{line[: length - 3]}..."
