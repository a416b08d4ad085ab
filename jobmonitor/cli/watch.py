"""`watch`."""

import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from jobmonitor.cli.fleet import handed_lines, no_taker, node_troubles
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.cli.run import run_line
from jobmonitor.config.loading import Reloader
from jobmonitor.core.display import counted
from jobmonitor.core.errors import DatabaseGone, Exit
from jobmonitor.core.times import Clock, iso
from jobmonitor.fleet.dispatch import Dispatched
from jobmonitor.fleet.nodes import has_nodes
from jobmonitor.install.log import send_output_to
from jobmonitor.install.service import adopt
from jobmonitor.market.turns import NOT_ON_ACTIONS, is_read_here
from jobmonitor.services.rounds import new_watcher
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import TERMINATE
from jobmonitor.watch.watcher import TICK

_FILE = click.Path(path_type=Path)


@click.command("watch")
@click.option("--log", type=_FILE, help="Write to this file, which is rotated.")
@click.option("--environment", type=_FILE, help="Take variables from this JSON object.")
@pass_workspace
def watch_command(workspace: Workspace, log: Path | None, environment: Path | None) -> None:
    """Keep crawling what is due, and sending, until Ctrl-C or SIGTERM.

    Edits to the config are picked up. With nodes in [scrapyd], they do the crawling.
    """
    if log:
        send_output_to(log)
    if environment:
        adopt(environment)
    for number in (signal.SIGINT, TERMINATE):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _watch(workspace)


def _watch(workspace: Workspace) -> None:
    config = workspace.config()
    assert config.path is not None
    reloader = Reloader(config.path)
    log = Log(reloader, workspace.clock)
    watcher = new_watcher(workspace, reloader, log)
    sources = counted(sum(not source.paused for source in config.sources.values()), "source")
    with suppress(KeyboardInterrupt):
        where = " on Scrapyd" if has_nodes(config) else ""
        market = " and the market" if is_read_here(config) else ""
        log.tell(f"Watching {sources}{market}{where}. Ctrl-C stops.")
        if config.market and not market:
            log.tell(NOT_ON_ACTIONS)
        try:
            while True:
                watcher.tick()
                time.sleep(TICK)
        except DatabaseGone:
            watcher.stop()
            raise
    stopped = False
    with suppress(KeyboardInterrupt):  # A second Ctrl-C does not wait.
        stopped = watcher.stop()
    log.tell("Stopped.")
    if not stopped:
        os._exit(Exit.FINE)  # Python would wait for the stuck thread. Its transaction rolls back.


class Log:
    """A line for each event, with its time. A trouble that lasts is told once."""

    def __init__(self, reloader: Reloader, clock: Clock) -> None:
        self._reloader, self._clock = reloader, clock
        self._troubles: dict[str, str] = {}
        self._tenths_on_time: int | None = None
        self._turn = threading.RLock()

    def tell(self, text: str, *, err: bool = True) -> None:
        with self._turn, suppress(OSError):  # A log that nobody reads must not stop the alerts.
            for line in self._reloader.good[0].secrets.redact(text).splitlines():
                say(f"{iso(self._clock())} {line}", err=err)

    def trouble(self, subject: str, text: str | None) -> None:
        with self._turn:
            known = {line for told in self._troubles.values() for line in told.splitlines()}
            self._troubles[subject] = text or ""
            for line in (text or "").splitlines():
                if line not in known:
                    self.tell(line)
            if known and not any(self._troubles.values()):
                self.tell("All is working again.")

    def ran(self, run: dict[str, Any]) -> None:
        why = [reason["message"] for reason in run["reasons"] if reason["code"] != "window"]
        self.tell(" ".join([run_line(run), *why]).replace("\n", " "), err=False)

    def swept(self, on_time: int, boards: int) -> None:
        """A line each time that the share moves by a tenth, and none for each board."""
        tenths = 10 * on_time // max(boards, 1)
        if tenths != self._tenths_on_time:
            self._tenths_on_time = tenths
            self.tell(f"Market: {on_time:,} of {counted(boards, 'board')} read on time.", err=False)

    def sent(self, channel: str, alerts: int) -> None:
        if alerts:
            self.tell(f"Sent {counted(alerts, 'alert')} to {channel}.", err=False)

    def dispatched(self, report: Dispatched) -> None:
        self.tell("\n".join(report.lost))
        stuck = [no_taker(report)] if report.stranded or not report.live else []
        self.trouble("nodes", "\n".join([*node_troubles(report), *stuck]))
        self.tell("\n".join(handed_lines(report)), err=False)
