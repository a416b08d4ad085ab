"""`market`."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.outbox import report_sending
from jobmonitor.cli.output import say
from jobmonitor.config.market import PRESET, PRESET_CREDIT
from jobmonitor.core.display import counted
from jobmonitor.core.errors import Exit, UserError
from jobmonitor.core.shapes import Json
from jobmonitor.market.costs import MarketCost, cost_of
from jobmonitor.services import floods, market, rounds
from jobmonitor.services.market import MarketHealth
from jobmonitor.services.queries import has_rules
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import terminate_as_interrupt

_LINE_EVERY = 10.0  # Seconds between lines of progress, where there is no terminal.
_COLUMNS = {
    "Boards": "boards",
    "On time": "on_time",
    "Not yet read": "unread",
    "Dead": "dead",
    "Postings": "postings",
    "Requests in a day": "requests",
    "Budget": "budget",
}


@click.group("market")
def market_command() -> None:
    """Watch every board in a directory, and name no company."""


@market_command.command("on")
@click.option(
    "--directory",
    "directories",
    multiple=True,
    metavar="FILE_OR_URL",
    help=f"A list of boards to follow. May be repeated. Default: {PRESET}.",
)
@click.option(
    "--spider",
    "spiders",
    multiple=True,
    metavar="NAME",
    help="Read this vendor. May be repeated. Default: those whose list costs about one request.",
)
@options.origin
@click.option("--yes", "-y", is_flag=True, help="Do not ask, on a terminal.")
@pass_workspace
def on(
    workspace: Workspace,
    directories: tuple[str, ...],
    spiders: tuple[str, ...],
    origin: str | None,
    yes: bool,
) -> None:
    """Say what the market costs, and write [market] into the config."""

    def agree(cost: MarketCost) -> bool:
        _say_cost(cost)
        for warning in _floods(workspace):
            say(warning)
        return yes or not sys.stdin.isatty() or click.confirm("Turn the market on?", default=True)

    keys = {"directories": list(directories), "spiders": list(spiders), "origin": origin}
    if not (path := market.turn_on(workspace, keys, agree)):
        say("Nothing was changed.")
        return
    say(f"The market is on, in {path}.")
    if not directories or PRESET in directories:
        say(f"The preset directory is {PRESET_CREDIT}.")
    say("`jobmonitor watch` and `start` now read it. To read it once: jobmonitor market sweep")
    say("It announces only what a rule in [alerts] matches.")


def _say_cost(cost: MarketCost, *, err: bool = False) -> None:
    for subject, text in cost.lines().items():
        say(f"{subject}: {text}.", err=err)


def _floods(workspace: Workspace) -> list[str]:
    try:
        return floods.warnings(workspace)
    except UserError:  # There is no config yet, or it needs a password that is not at hand.
        return []


@market_command.command("off")
@pass_workspace
def off(workspace: Workspace) -> None:
    """Remove [market], and delete its postings. Marked ones stay, with their history."""
    deleted = market.turn_off(workspace)
    if deleted is None:
        say("The market is off already.")
    else:
        say(f"The market is off. Deleted {counted(deleted, 'posting')}; marked ones are kept.")


@market_command.command("sweep")
@click.option(
    "--all", "everything", is_flag=True, help="Every board, whatever schedule and budget."
)
@click.option("--no-send", is_flag=True, help="Queue alerts, and leave them for `send`.")
@pass_workspace
def sweep_command(workspace: Workspace, everything: bool, no_send: bool) -> None:
    """Read the boards that are due, then send. It can be stopped, and started again."""
    is_finished = sweep(workspace, everything=everything)
    if not is_finished:
        say("Interrupted. What was read is recorded; the same command carries on.", err=True)
        sys.exit(Exit.DEGRADED)
    for warning in floods.warnings(workspace):
        say(warning, err=True)
    finished = rounds.finish(workspace, send=not no_send)
    report_sending(finished.sending)
    if finished.heartbeat_problem:
        say(finished.heartbeat_problem, err=True)
    if not market.health(workspace).vendors:
        sys.exit(Exit.DEGRADED)
    sys.exit(Exit.UNDELIVERED if finished.sending.undelivered else Exit.FINE)


def sweep(
    workspace: Workspace,
    *,
    everything: bool = False,
    seconds: float | None = None,
    on_run: Callable[[Json], None] = lambda run: None,
    err: bool = False,
) -> bool:
    """Sweep, with progress and a summary. Returns False if it was interrupted."""
    tally: Counter[str] = Counter()
    with ExitStack() as stack, terminate_as_interrupt():
        advances = []

        def started(health: MarketHealth) -> None:
            if health.vendors and not health.total("requests") and not health.total("postings"):
                boards = {vendor["spider"]: vendor["boards"] for vendor in health.vendors}
                _say_cost(cost_of(boards, workspace.config()), err=err)
            if due := health.total("due"):
                say(f"Market: {due:,} of {counted(health.total('boards'), 'board')} due.", err=err)
                advances.append(stack.enter_context(_progress(due)))

        def ran(run: Json) -> None:
            tally[run["outcome"]] += 1
            tally["postings"] += run["listed"]
            tally["new"] += 0 if run["baseline"] else run["changes"]["added"]
            for advance in advances:
                advance()
            on_run(run)

        is_finished = market.sweep(
            workspace, everything=everything, on_start=started, on_run=ran, seconds=seconds
        )
    _conclude(workspace, tally, err=err)
    return is_finished


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and elsewhere a line now and then."""
    if sys.stderr.isatty():
        with output.progress_bar("Sweeping", total) as advance:
            yield advance
        return
    done, said_at = 0, time.monotonic()

    def count() -> None:
        nonlocal done, said_at
        done += 1
        if time.monotonic() - said_at > _LINE_EVERY:
            said_at = time.monotonic()
            say(f"Tried {done:,} of {counted(total, 'board')}.", err=True)

    yield count


def _conclude(workspace: Workspace, tally: Counter[str], *, err: bool) -> None:
    health = market.health(workspace)
    read, missed = tally["complete"] + tally["partial"], tally["degraded"] + tally["skipped"]
    if read or missed:
        line = f"Read {counted(read, 'board')} with {counted(tally['postings'], 'posting')}"
        say(f"{line}, {tally['new']:,} of them new. Could not read {missed:,}.", err=err)
    elif health.vendors and not health.total("due"):
        say("No board of the market was due.", err=err)
    for vendor in (each for each in health.vendors if each["due"]):
        left = f"{vendor['spider']}: {counted(vendor['due'], 'board')} left"
        if vendor["wait_until"]:
            say(f"{left}; it rests until {output.minute(vendor['wait_until'])} UTC.", err=err)
        elif 2 * vendor["requests"] >= vendor["budget"]:
            say(f"{left}; they wait for its daily budget.", err=err)
    for line in health.problems:
        say(line, err=True)
    if read and not has_rules(workspace):
        say("With no rule, the market announces nothing. Add an [alerts.NAME] table.", err=err)


@market_command.command("refresh")
@click.option("--accept", is_flag=True, help="Take a directory even if it has shrunk sharply.")
@pass_workspace
def refresh(workspace: Workspace, accept: bool) -> None:
    """Fetch the directories now, and not when their week is over."""
    market.refresh(workspace, accept=accept)
    health = market.health(workspace)
    _print_directories(health)
    sys.exit(Exit.DEGRADED if any(each.error for each in health.directories) else Exit.FINE)


@market_command.command("status")
@options.as_json
@pass_workspace
def status(workspace: Workspace, as_json: bool) -> None:
    """For each vendor: its boards, how many were read on time, its requests and any wait."""
    health = market.health(workspace)
    if as_json:
        output.print_json(health.vendors)
    elif not market.is_on(workspace):
        say("The market is off. `jobmonitor market on` says what it costs.")
    else:
        rows = (
            [v["spider"], *(f"{v[key]:,}" for key in _COLUMNS.values()), _wait(v)]
            for v in health.vendors
        )
        empty = "No board is known yet. Run `jobmonitor market sweep`."
        if output.print_table(["Vendor", *_COLUMNS, "Waits until"], rows, empty):
            say(summary(health))
        _print_directories(health)


def _wait(vendor: Json) -> str:
    return f"{output.minute(vendor['wait_until'])} UTC" if vendor["wait_until"] else ""


def summary(health: MarketHealth) -> str:
    living = counted(health.living, "living board")
    return f"Market: {health.percent_on_time}% of {living} were read on time."


def _print_directories(health: MarketHealth) -> None:
    for each in health.directories:
        if each.good_at:
            say(f"Directory {each.name}: {counted(each.size, 'board')}.")
    for line in health.problems:
        say(line)
