"""`status`."""

from typing import Any

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.fleet import node_notes
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.outbox import outbox_notes
from jobmonitor.cli.output import ago, say
from jobmonitor.core.display import counted
from jobmonitor.services.status import offline_since, statuses
from jobmonitor.services.workspace import Workspace


@click.command("status")
@options.as_json
@pass_workspace
def status_command(workspace: Workspace, as_json: bool) -> None:
    """Show each source's health, and whatever needs attention."""
    found = statuses(workspace)
    if as_json:
        output.print_json(found)
    else:
        _show_sources(found, workspace.clock())
    for note in [
        *_offline(workspace),
        *_overdue(found),
        *_market(workspace),
        *node_notes(workspace),
        *outbox_notes(workspace),
    ]:
        say(note, err=as_json)


def _show_sources(found: list[dict[str, Any]], now: float) -> None:
    rows = (
        (
            status["source"],
            status["health"],
            status["open"],
            ago(status["last_run"], now),
            ago(status["last_good"], now),
            _next_run(status, now),
        )
        for status in found
    )
    headings = ("Source", "Health", "Open", "Last run", "Last good look", "Next run")
    output.print_table(headings, rows, "No sources yet. Try `jobmonitor add URL`.")
    notes = [note for status in found for note in _notes(status)]
    if notes:
        say()
    for note in notes:
        say(note)


def _offline(workspace: Workspace) -> list[str]:
    since = offline_since(workspace)
    if since is None:
        return []
    return [
        f"Offline: the hosts stopped answering {ago(since, workspace.clock())}. Check this "
        "machine's network; sources catch up by themselves once it is back."
    ]


def _market(workspace: Workspace) -> list[str]:
    if not workspace.config(required=False).market:
        return []
    from jobmonitor.cli.market import summary
    from jobmonitor.services.market import health

    found = health(workspace)
    return [f"{summary(found)} See `jobmonitor market status`.", *found.problems]


def _overdue(found: list[dict[str, Any]]) -> list[str]:
    late = sum(status["overdue"] for status in found)
    advice = "Check that `watch` or cron is running, and keeping up."
    return [f"Overdue: {counted(late, 'source')}. {advice}"] if late else []


def _next_run(status: dict[str, Any], now: float) -> str:
    if not status["configured"]:
        return "not in the config"
    if status["health"] == "paused":
        return ""
    when = ago(status["next_run"], now) if status["next_run"] else "now"
    if status["overdue"]:
        return f"overdue since {when}"
    return "now" if "ago" in when else when


def _notes(status: dict[str, Any]) -> list[str]:
    name = status["source"]
    notes = [f"{name}: {r['message']}" for r in status["reasons"] if r["code"] != "window"]
    if status["held"]:
        notes.append(
            f"{name}: {counted(status['held'], 'posting')} vanished at once, so closing is "
            f"on hold. If the board really shrank, run `jobmonitor accept {name}`."
        )
    return notes
