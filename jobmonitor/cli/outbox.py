"""`send`, `outbox` and `channels test`."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.core.alerts.messages import STATUSES
from jobmonitor.core.display import counted
from jobmonitor.core.errors import Exit, UserError
from jobmonitor.core.times import iso
from jobmonitor.delivery.sender import SendReport, send_sample
from jobmonitor.services import alerts
from jobmonitor.services.workspace import Workspace, unknown_name

_ids = click.argument("ids", nargs=-1, type=click.IntRange(1, 2**63 - 1))
_channel = click.option("--channel", metavar="NAME", help="Only this channel's alerts.")
flush_digests_option = click.option(
    "--flush-digests", is_flag=True, help="Send digests now, before their time."
)


@click.command("send")
@click.option("--now", is_flag=True, help="Do not wait for back-off. Retry-After still binds.")
@flush_digests_option
@pass_workspace
def send_command(workspace: Workspace, now: bool, flush_digests: bool) -> None:
    """Send the alerts that are due. Exits with 4 if one could not be delivered."""
    report = alerts.send(workspace, now=now, flush_digests=flush_digests)
    report_sending(report)
    if report.undelivered:
        click.get_current_context().exit(Exit.UNDELIVERED)
    if not report.sent:
        say("Nothing is due.", err=True)


def report_sending(report: SendReport) -> None:
    """Say on standard error what went and what did not. Silent if there was nothing to send."""
    if report.sent:
        say(f"Sent {counted(report.sent, 'alert')}.", err=True)
    for channel, error in report.errors.items():
        say(f"Channel {channel}: {error}", err=True)
    if waiting := report.undelivered - report.refused:
        say(
            f"{counted(waiting, 'alert')} not delivered, and kept for a later try. "
            "To try at once, run `jobmonitor send --now`.",
            err=True,
        )
    if report.refused:
        say(_refused(report.refused), err=True)


@click.group("outbox", invoke_without_command=True)
@click.option("--status", type=click.Choice(STATUSES), help="Only alerts with this status.")
@_channel
@options.limit
@options.as_json
@pass_workspace
def outbox_command(
    workspace: Workspace, status: str | None, channel: str | None, limit: int | None, as_json: bool
) -> None:
    """List alerts, oldest first."""
    if command := click.get_current_context().invoked_subcommand:
        if status or channel or limit or as_json:
            raise click.UsageError(f"Put the options after `{command}`.")
        return
    most = limit if as_json else limit or output.TABLE_ROWS
    found = alerts.find(workspace, status=status, channel=channel, limit=most)
    if as_json:
        output.print_json(found)
        return
    headings = ("Id", "Queued (UTC)", "Channel", "Kind", "About", "Status", "Tries", "Note")
    empty = "No alert matches." if status or channel else "No alerts yet."
    rows = (_table_row(alert, workspace.clock()) for alert in found)
    output.note_if_cut(output.print_table(headings, rows, empty), limit)
    for note in outbox_notes(workspace):
        say(note, err=True)


@outbox_command.command("retry")
@_ids
@_channel
@pass_workspace
def retry_command(workspace: Workspace, ids: tuple[int, ...], channel: str | None) -> None:
    """Queue failed alerts again, and end the back-off of pending ones.

    With IDS, only those; a dropped alert can be brought back that way.
    """
    done, problem = alerts.retry(workspace, ids, channel)
    queued = f"Queued {counted(len(done), 'alert')} again. Run `jobmonitor send`."
    if done or not problem:
        say(queued if done else "Nothing to retry.", err=True)
    if problem:
        raise UserError(problem)
    _report_untouched(ids, done)


@outbox_command.command("drop")
@_ids
@_channel
@click.option("--status", type=click.Choice(["pending", "failed"]), help="Only with this status.")
@click.option("--all", "everything", is_flag=True, help="Every pending and failed alert.")
@pass_workspace
def drop_command(
    workspace: Workspace,
    ids: tuple[int, ...],
    channel: str | None,
    status: str | None,
    everything: bool,
) -> None:
    """Give up on pending or failed alerts. They stay listed, as dropped."""
    if not (ids or channel or status or everything):
        raise click.UsageError("Say which alerts: give their ids, --channel, --status or --all.")
    done = alerts.drop(workspace, ids, channel, status)
    say(f"Dropped {counted(len(done), 'alert')}.", err=True)
    _report_untouched(ids, done)


def outbox_notes(workspace: Workspace) -> list[str]:
    """What needs attention in the outbox, a line for each matter."""
    notes = []
    for held in alerts.held_up(workspace):
        since = output.ago(iso(held.state.failing_since), workspace.clock())
        began = f" began failing {since} and" if held.state.failures else ""
        waiting = counted(held.waiting, "alert")
        notes.append(f"Channel {held.channel}{began} has {waiting} waiting: {held.why}")
    if refused := alerts.count_refused(workspace):
        notes.append(_refused(refused))
    return notes


def _refused(number: int) -> str:
    return (
        f"{counted(number, 'alert')} refused for good. See `jobmonitor outbox --status failed`, "
        "then `outbox retry` or `outbox drop`."
    )


def _table_row(alert: dict[str, Any], now: float) -> tuple[object, ...]:
    note = alert["last_error"]
    if alert["due_at"] and alert["due_at"] > (iso(now) or ""):
        due = f"due {output.ago(alert['due_at'], now)}"
        note = f"{due}; {note}" if note else due
    about = ": ".join(filter(None, (alert["source"], alert["title"])))
    start = alert["id"], output.minute(alert["created_at"]), alert["channel"], alert["kind"]
    return *start, about, alert["status"], alert["attempts"], note


def _report_untouched(ids: Collection[int], done: Collection[int]) -> None:
    if rest := sorted(set(ids) - set(done)):
        raise UserError(
            f"Left alone, as unknown, already sent or not of that status: "
            f"{', '.join(map(str, rest))}. See `jobmonitor outbox`."
        )


@click.group("channels")
def channels_command() -> None:
    """Try the channels."""


@channels_command.command("test")
@click.argument("names", nargs=-1)
@pass_workspace
def send_samples(workspace: Workspace, names: tuple[str, ...]) -> None:
    """Send a sample alert to each channel, or to NAMES. Exits with 4 if one fails.

    Nothing is written to the database.
    """
    config = workspace.config()
    if not config.channels:
        raise UserError(f"There are no channels yet; add a [channels.NAME] table to {config.path}.")
    for name in names:
        if name not in config.channels:
            raise unknown_name("channel", name, config.channels)
    chosen = list(dict.fromkeys(names or config.channels))
    failed = False
    with ThreadPoolExecutor(len(chosen)) as pool:
        problems = pool.map(lambda name: send_sample(config, name, workspace.clock), chosen)
        for name, problem in zip(chosen, problems, strict=True):
            say(f"{name}: failed: {problem}" if problem else f"{name}: sample sent")
            failed |= bool(problem)
    if failed:
        click.get_current_context().exit(Exit.UNDELIVERED)
