"""`run`."""

import logging
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.outbox import flush_digests_option, report_sending
from jobmonitor.cli.output import say
from jobmonitor.cli.runs import summary
from jobmonitor.core.alerts.glance import glance_at_entry
from jobmonitor.core.display import counted
from jobmonitor.core.errors import Exit
from jobmonitor.core.identity.entries import entries
from jobmonitor.core.shapes import Json
from jobmonitor.services import alerts, rounds
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import terminate_as_interrupt

_MOST_SHOWN = 20
_MOST_GROUPED = 500
_MARKET_SECONDS = 300.0


@click.command("run")
@click.argument("names", metavar="[SOURCE]...", nargs=-1, shell_complete=options.complete_source)
@click.option(
    "--due",
    is_flag=True,
    help="Keep to intervals and back-off, as under cron. Reads the market too.",
)
@click.option("--no-send", is_flag=True, help="Queue alerts, and leave them for `send`.")
@flush_digests_option
@click.option("--existing", is_flag=True, help="Exit with 2 if the database is missing.")
@click.option("--verbose", "-v", is_flag=True, help="Log each request to standard error.")
@options.as_json
@pass_workspace
def run_command(
    workspace: Workspace,
    names: tuple[str, ...],
    due: bool,
    no_send: bool,
    flush_digests: bool,
    existing: bool,
    verbose: bool,
    as_json: bool,
) -> None:
    """Crawl the sources, all that are not paused by default, then send what is due."""
    if no_send and flush_digests:
        raise click.UsageError("--flush-digests sends, and --no-send does not. Leave one out.")
    if existing:
        rounds.require_database(workspace)
    sources = rounds.choose(workspace, names, due=due)
    if verbose:
        logging.basicConfig(level=logging.DEBUG, format="%(asctime)s %(name)s: %(message)s")
    with _progress(len(sources), as_json) as on_run, terminate_as_interrupt():
        runs, interrupted = rounds.crawl(workspace, sources, on_run)
    _conclude(workspace, runs, err=as_json)
    swept: list[Json] = []
    if due and not names and not interrupted and workspace.config().market:
        if not no_send:  # The user's own alerts do not wait for the market.
            report_sending(alerts.send(workspace, flush_digests=False))
        interrupted = not _sweep_market(workspace, swept.append, err=as_json)
    if as_json:
        output.print_json([*runs, *swept])
    if interrupted:
        say("Interrupted. Finished sources are recorded; `jobmonitor send` sends.", err=True)
        sys.exit(Exit.DEGRADED)
    finished = rounds.finish(workspace, send=not no_send, flush_digests=flush_digests)
    report_sending(finished.sending)
    if finished.heartbeat_problem:
        say(finished.heartbeat_problem, err=True)
    if any(run["outcome"] == "degraded" for run in runs):
        sys.exit(Exit.DEGRADED)
    sys.exit(Exit.UNDELIVERED if finished.sending.undelivered else Exit.FINE)


@contextmanager
def _progress(total: int, err: bool) -> Iterator[Callable[[Json], None]]:
    """A bar on a terminal, and elsewhere a line for each source as it ends."""
    if not total or not sys.stderr.isatty():
        yield lambda run: say(run_line(run), err=err)
        return
    with output.progress_bar("Crawling", total) as advance:
        yield lambda _: advance()


def _sweep_market(workspace: Workspace, on_run: Callable[[Json], None], *, err: bool) -> bool:
    """For a few minutes, since cron starts the next round. Returns False if it was interrupted."""
    from jobmonitor.cli.market import sweep
    from jobmonitor.market.turns import NOT_ON_ACTIONS, is_on_actions

    if is_on_actions():
        say(NOT_ON_ACTIONS, err=True)
        return True
    return sweep(workspace, seconds=_MARKET_SECONDS, on_run=on_run, err=err)


def run_line(run: Json) -> str:
    facts = [f"{run['listed']:,} listed"] if run["outcome"] in ("complete", "partial") else []
    facts += [summary(run), *(reason["code"] for reason in run["reasons"])]
    return f"{run['source']}: {run['outcome']} ({', '.join(filter(None, facts))})"


def _conclude(workspace: Workspace, runs: list[Json], *, err: bool) -> None:
    if not runs:
        if workspace.config().sources:
            say("No source was due.", err=err)
        else:
            say("You list no sources. `run --due` and `market sweep` read the market.", err=err)
        return
    outcomes = Counter(run["outcome"] for run in runs)
    tally = ", ".join(f"{number:,} {outcome}" for outcome, number in outcomes.most_common())
    say(f"Crawled {counted(len(runs), 'source')}: {tally}.", err=err)
    if first := [run for run in runs if run["baseline"]]:
        postings = counted(sum(run["listed"] for run in first), "posting")
        say(f"Baseline: {postings} recorded; only new ones alert.", err=err)
        for line in _open_matches(workspace):
            say(line, err=err)
    for line in [*_news(workspace, runs), *_trouble(runs)]:
        say(line, err=err)


def _open_matches(workspace: Workspace) -> Iterator[str]:
    for rule, count in rounds.open_matches(workspace):
        name = shlex.quote(rule.name)
        found = f"{'over ' if count.more else ''}{counted(count.postings, 'open posting')}"
        if not count.postings:
            advice = f"see how it is understood with `jobmonitor rules test --rule {name}`"
        elif rule.channels:
            advice = f"run `jobmonitor rules send {name}` or see `jobs --rule {name}`"
        else:
            advice = f"list them with `jobmonitor jobs --rule {name}`"
        yield f"Rule {rule.name} matches {found}: {advice}."


def _news(workspace: Workspace, runs: list[Json]) -> list[str]:
    found = rounds.openings(workspace, runs, _MOST_GROUPED)
    if not found.matching:
        if found.others:
            return [f"Nothing new matches your rules ({counted(found.others, 'other posting')})."]
        looked = any(
            run["outcome"] in ("complete", "partial") and not run["baseline"] for run in runs
        )
        return ["Nothing new."] if looked else []
    lines = [f"New: {counted(found.matching, 'posting')}"]
    if found.others:
        lines[0] += f" (and {found.others:,} that your rules leave out)"
    shown = entries(found.first_matches)[:_MOST_SHOWN]
    for entry in shown:
        first, seen = entry.first, glance_at_entry(entry)
        parts = (entry.title, first["company"] or first["source"], *seen, first["url"])
        lines.append("  " + " · ".join(filter(None, parts)))
    if found.matching > sum(len(entry.copies) for entry in shown):
        lines.append("  and more: see `jobmonitor changes`")
    return lines


def _trouble(runs: list[Json]) -> list[str]:
    notes = [
        f"  {run['source']} ({run['outcome']}): {reason['message']}"
        for run in runs
        for reason in run["reasons"]
        if reason["code"] != "window"
    ]
    if len(notes) > _MOST_SHOWN:
        notes[_MOST_SHOWN:] = ["  and more: see `jobmonitor status`"]
    return ["Not read in full:", *notes] if notes else []
