"""`mark`."""

import click

from jobmonitor.api import marking
from jobmonitor.cli import options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import say
from jobmonitor.store.marks import FOLLOWED, HIDDEN


@click.command("mark")
@click.argument("posting")
@click.argument("mark", metavar="MARK", type=click.Choice(marking.CHOICES, case_sensitive=False))
@click.option("--note", metavar="TEXT", help='Replaces its note; "" removes it.')
@options.as_json
@pass_app
def mark_command(app: App, posting: str, mark: str, note: str | None, as_json: bool) -> None:
    """Mark POSTING, a link or SOURCE:ID. `jobs --mark MARK` lists what you marked.

    MARK is saved, applied, interviewing, offered, rejected or hidden; none clears it and its
    note. With the first four, you are told when the posting closes or its pay changes. A hidden
    posting and its reposts leave the lists, and alert no more.
    """
    marked = marking.mark(app, marking.keys_named(app, posting), mark, note)
    if as_json:
        output.print_json(marked)
        return
    for each in marked:
        what = f'"{each["title"] or each["id"]}" ({each["source"]}:{each["id"]})'
        say(f"Cleared the mark of {what}." if mark == marking.NONE else f"Marked {what} {mark}.")
    if mark == HIDDEN:
        say("It and its reposts will alert no more.")
    elif mark in FOLLOWED and marked[0]["closed_at"]:
        say(f"It closed on {marked[0]['closed_at'][:10]}.")
