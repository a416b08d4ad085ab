"""`run`."""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.outbox import report_sending
from jobmonitor.cli.output import counted, say
from jobmonitor.cli.runs import summary
from jobmonitor.config import Config, Source
from jobmonitor.core.errors import UserError
from jobmonitor.core.exits import Exit
from jobmonitor.delivery.heartbeat import beat
from jobmonitor.delivery.sender import send_due
from jobmonitor.scheduling.status import due_sources
from jobmonitor.signals import terminate_as_interrupt
from jobmonitor.store import Store
from jobmonitor.store.health import source_states
from jobmonitor.store.openings import openings_of

Json = dict[str, Any]

_MOST_SHOWN = 20


@click.command("run")
@click.argument("names", metavar="[SOURCE]...", nargs=-1, shell_complete=options.complete_source)
@click.option("--due", is_flag=True, help="Keep to intervals and back-off, as under cron.")
@click.option("--no-send", is_flag=True, help="Queue alerts, and leave them for `send`.")
@click.option("--verbose", "-v", is_flag=True, help="Log each request to standard error.")
@options.as_json
@pass_app
def run_command(
    app: App, names: tuple[str, ...], due: bool, no_send: bool, verbose: bool, as_json: bool
) -> None:
    """Crawl the sources, all that are not paused by default, then send what is due."""
    config = app.config()
    sources = _chosen(config, names)
    store = app.store()
    if due:
        sources = due_sources(sources, source_states(store), app.clock())
    if verbose:
        logging.basicConfig(level=logging.DEBUG, format="%(asctime)s %(name)s: %(message)s")
    runs, interrupted = _crawl(config, store, sources, as_json) if sources else ([], False)
    if as_json:
        output.print_json(runs)
    _conclude(store, runs, err=as_json)
    code = Exit.DEGRADED if any(run["outcome"] == "degraded" for run in runs) else Exit.FINE
    if interrupted:
        say("Interrupted. Finished sources are recorded; `jobmonitor send` sends.", err=True)
        sys.exit(Exit.DEGRADED)
    if not no_send:
        sent = send_due(config, store)
        report_sending(sent)
        code = code or (Exit.UNDELIVERED if sent.undelivered else Exit.FINE)
    if problem := beat(config):
        say(problem, err=True)
    sys.exit(code)


def _chosen(config: Config, names: Sequence[str]) -> list[Source]:
    if names:
        return [config.source(name) for name in dict.fromkeys(names)]
    if not config.sources:
        raise UserError(f"{config.path} has no sources yet. Add one with `jobmonitor add URL`.")
    return [source for source in config.sources.values() if not source.paused]


def _crawl(
    config: Config, store: Store, sources: Sequence[Source], err: bool
) -> tuple[list[Json], bool]:
    from jobmonitor.crawling.crawls import crawl

    with _progress(len(sources), err) as on_report, terminate_as_interrupt():
        session = crawl(config, store, sources, on_report=on_report)
    return session.reports, session.stopping


@contextmanager
def _progress(total: int, err: bool) -> Iterator[Callable[[Json], None]]:
    """A bar on a terminal, and elsewhere a line for each source as it ends."""
    if not sys.stderr.isatty():
        yield lambda run: say(run_line(run), err=err)
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("Crawling", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda _: bar.advance(task)


def run_line(run: Json) -> str:
    facts = [f"{run['listed']:,} listed"] if run["outcome"] in ("complete", "partial") else []
    facts += [summary(run), *(reason["code"] for reason in run["reasons"])]
    return f"{run['source']}: {run['outcome']} ({', '.join(filter(None, facts))})"


def _conclude(store: Store, runs: list[Json], *, err: bool) -> None:
    if not runs:
        say("No source was due.", err=err)
        return
    outcomes = Counter(run["outcome"] for run in runs)
    tally = ", ".join(f"{number:,} {outcome}" for outcome, number in outcomes.most_common())
    say(f"Crawled {counted(len(runs), 'source')}: {tally}.", err=err)
    if first := [run for run in runs if run["baseline"]]:
        postings = counted(sum(run["listed"] for run in first), "posting")
        say(f"Baseline: {postings} recorded without alerts; new ones alert from now on.", err=err)
    for line in [*_news(store, runs), *_trouble(runs)]:
        say(line, err=err)


def _news(store: Store, runs: list[Json]) -> list[str]:
    fresh = [run for run in runs if not run["baseline"]]
    fresh = [run for run in fresh if run["changes"]["added"] or run["changes"]["restored"]]
    total, shown = openings_of(store, [run["run_id"] for run in fresh], _MOST_SHOWN)
    if not total:
        looked = any(
            run["outcome"] in ("complete", "partial") and not run["baseline"] for run in runs
        )
        return ["Nothing new."] * looked
    lines = [f"New: {counted(total, 'posting')}"]
    for source, content in shown:
        place = "; ".join(content.get("locations") or ())
        parts = (content.get("title"), content.get("company") or source, place, content.get("url"))
        lines.append("  " + " · ".join(filter(None, parts)))
    return lines + ["  and more: see `jobmonitor changes`"] * (total > len(shown))


def _trouble(runs: list[Json]) -> list[str]:
    notes = [
        f"  {run['source']} ({run['outcome']}): {reason['message']}"
        for run in runs
        for reason in run["reasons"]
        if reason["code"] != "window"
    ]
    more = ["  and more: see `jobmonitor status`"] * (len(notes) > _MOST_SHOWN)
    return ["Not read in full:", *notes[:_MOST_SHOWN], *more] if notes else []
