"""`demo`."""

import threading
from email.message import EmailMessage
from typing import Any

import click

from jobmonitor.cli import output
from jobmonitor.cli.output import coloured, plain, say
from jobmonitor.cli.serve import token_option
from jobmonitor.core.money import format_salary
from jobmonitor.demo.story import Day, Story, story
from jobmonitor.services.queries import JobQuery


@click.command("demo")
@click.option("--serve", is_flag=True, help="Then open the dashboard, with more boards to try.")
@click.option("--port", type=click.IntRange(0, 65_535), default=8765, help="For --serve.")
@token_option
def demo_command(serve: bool, port: int, token: str | None) -> None:
    """Watch a bundled board through ten days, good and bad. Needs no network and no config."""
    if serve:
        from jobmonitor.web.server import check_token

        check_token("127.0.0.1", token)
    say("The boards and the mail server run on loopback; the spiders and the database are real.")
    with story() as told:
        for number, day in enumerate(told.days(), start=1):
            _show(number, day)
        say()
        say("What the database holds now:")
        rows = (
            (*(job[key] for key in ("company", "title", "state")), _pay(job))
            for job in JobQuery(told.workspace, {}).find()
        )
        output.print_table(("Company", "Title", "State", "Pay"), rows, "Nothing.")
        say()
        say("To watch boards of your own: jobmonitor start, or in a clone, python tasks.py start.")
        if serve:
            _serve(told, port, token)


def _serve(told: Story, port: int, token: str | None) -> None:
    """As `start` would, on a config and a database that are thrown away afterwards."""
    from jobmonitor.cli.watch import Log
    from jobmonitor.config.loading import Reloader
    from jobmonitor.demo import companies, showroom
    from jobmonitor.services.rounds import watch
    from jobmonitor.web import server
    from jobmonitor.web.site import Editing

    say(f"For the dashboard: reading {showroom.DAYS} days of more boards, and a small market.")
    showroom.furnish(told)
    further = tuple(company.name for company in companies.FURTHER)
    say(f"You can add {', '.join(further)} there. Nothing is kept when the demo stops.")
    assert told.config.path is not None
    log, stop = Log(Reloader(told.config.path), told.clock), threading.Event()
    watcher = threading.Thread(target=watch, args=(told.workspace, log, stop), daemon=True)
    watcher.start()
    try:
        editing = Editing(told.server.origin, watching=True, examples=further)
        server.serve(told.workspace, port=port, token=token, editing=editing)
    finally:
        stop.set()
        watcher.join()


def _show(number: int, day: Day) -> None:
    run = day.run
    click.secho(f"\nDay {number}. {day.event}", bold=True)
    click.echo(f"  Run: {coloured(run['outcome'])}, {run['open']} open")
    for reason in run["reasons"]:
        say(f"  {reason['message']}")
    if run["baseline"]:
        say(f"  Baseline: {len(day.changes)} postings recorded.")
    for change in () if run["baseline"] else day.changes:
        click.echo(f"  {coloured(change['change'])}: {plain(_described(change))}")
    for message in day.mail:
        _show_mail(message, in_full=bool(run["changes"]["added"]))
    if not day.mail:
        say("  No mail.")


def _described(change: dict[str, Any]) -> str:
    if change["change"] != "modified":
        return str(change["title"])
    return f"{change['title']} ({_pay(change['before'])} → {_pay(change['after'])})"


def _pay(content: dict[str, Any]) -> str:
    return format_salary(content["salary"]) or ""


def _show_mail(message: EmailMessage, *, in_full: bool) -> None:
    say(f"  Mail to {message['To']}: {message['Subject']}")
    body = message.get_body(("plain",))
    for line in body.get_content().strip().splitlines() if body and in_full else ():
        say(f"    | {line}")
