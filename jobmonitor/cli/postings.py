"""`jobs` and `changes`."""

from typing import Any

import click

from jobmonitor.api.queries import ChangeQuery
from jobmonitor.cli import filters, options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.core.entries import Entry, entries
from jobmonitor.core.glance import glance_at_entry
from jobmonitor.store.postings import KINDS, edited_fields


@click.command("jobs", cls=filters.SearchCommand)
@click.argument("text", nargs=-1)
@filters.job_filters
@click.option("--copies", is_flag=True, help="Give each copy of a job a row of its own.")
@options.limit
@options.as_json
@pass_app
def jobs_command(
    app: App, /, text: tuple[str, ...], copies: bool, limit: int | None, as_json: bool, **given: Any
) -> None:
    """List postings, the latest to be added or edited first.

    TEXT keeps those with all of its words in their title, company, place, workplace, type,
    department or description. End a word with * to match its beginning; -word leaves out
    those that have it. The options from --title on are the keys of an alert rule; repeat one
    to give several values.
    """
    query = filters.job_query(app, given | {"text": " ".join(text)})
    if as_json:
        output.print_json(query.find(limit))
        return
    found = list(query.find(limit or output.TABLE_ROWS))
    rows = map(_row, [Entry([posting]) for posting in found] if copies else entries(found))
    filtered = text or any(value not in (None, ()) for value in given.values())
    empty = "No posting matches." if filtered else "No postings yet. Try `jobmonitor run`."
    headings = ("Source", "Title", "Place", "Pay", "State", "First seen", "Link")
    if output.print_table(headings, rows, empty) < len(found):
        output.say("Copies of one job share a row. --copies shows each with its link.", err=True)
    output.note_if_cut(len(found), limit)


def _row(entry: Entry) -> tuple[str | None, ...]:
    first, seen = entry.first, glance_at_entry(entry)
    sources, states = (
        ", ".join(dict.fromkeys(copy[key] for copy in entry.copies)) for key in ("source", "state")
    )
    first_seen = min(copy["first_seen"] for copy in entry.copies)[:10]
    return sources, entry.title, seen.place, seen.pay, states, first_seen, first["url"]


@click.command("changes")
@options.source
@click.option("--kind", type=click.Choice(KINDS), multiple=True, help="Only these changes.")
@options.since
@options.limit
@options.as_json
@pass_app
def changes_command(
    app: App,
    source: str | None,
    kind: tuple[str, ...],
    since: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """List what runs found about postings, oldest first."""
    query = ChangeQuery(app, {"source": source, "kind": kind, "since": since})
    if as_json:
        output.print_json(query.find(limit))
        return
    rows = (
        (output.minute(c["at"]), c["source"], c["change"], c["title"] or c["id"], _remark(c))
        for c in query.find(limit or output.TABLE_ROWS)
    )
    headings = ("When (UTC)", "Source", "Change", "Posting", "Note")
    empty = "No change matches." if source or kind or since else "No changes yet."
    output.note_if_cut(output.print_table(headings, rows, empty), limit)


def _remark(change: dict[str, Any]) -> str:
    return ", ".join(edited_fields(change)) or ("baseline" if change["silent"] else "")
