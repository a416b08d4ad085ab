"""`jobs`, `why`, `changes` and `mark`."""

from typing import Any

import click

from jobmonitor.cli import filters, options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.core.alerts.glance import glance_at_entry
from jobmonitor.core.identity.entries import Entry, entries
from jobmonitor.core.postings.content import edited_fields
from jobmonitor.core.postings.posting import FOLLOWED, HIDDEN, KINDS
from jobmonitor.services import marking, why
from jobmonitor.services.queries import ChangeQuery
from jobmonitor.services.workspace import Workspace


@click.command("jobs", cls=filters.SearchCommand)
@click.argument("text", nargs=-1)
@filters.job_filters
@click.option("--copies", is_flag=True, help="Give each copy of a job a row of its own.")
@options.limit
@options.as_json
@pass_workspace
def jobs_command(
    workspace: Workspace,
    /,
    text: tuple[str, ...],
    copies: bool,
    limit: int | None,
    as_json: bool,
    **given: Any,
) -> None:
    """List postings, the latest to be added or edited first.

    TEXT keeps those with all of its words in their title, company, place, workplace, type,
    department or description. End a word with * to match its beginning; -word leaves out
    those that have it. The options from --title on are the keys of an alert rule; repeat one
    to give several values.
    """
    query = filters.job_query(workspace, given | {"text": " ".join(text)})
    if unjudged := query.unjudged():
        say(unjudged.message, err=True)
    if as_json:
        output.print_json(query.find(limit))
        return
    found = list(query.find(limit or output.TABLE_ROWS))
    if given["held_back"]:
        _show_held_back(found, limit)
        return
    rows = map(_row, [Entry([posting]) for posting in found] if copies else entries(found))
    filtered = text or any(value not in (None, ()) for value in given.values())
    empty = "No posting matches." if filtered else "No postings yet. Try `jobmonitor run`."
    headings = ("Source", "Title", "Place", "Pay", "State", "First seen", "Link")
    if output.print_table(headings, rows, empty) < len(found):
        output.say("Copies of one job share a row. --copies shows each with its link.", err=True)
    output.note_if_cut(len(found), limit)


def _show_held_back(found: list[dict[str, Any]], limit: int | None) -> None:
    rows = ((p["source"], p["title"], p["held_back"]["message"], p["url"]) for p in found)
    shown = output.print_table(("Source", "Title", "Why", "Link"), rows, "Nothing is held back.")
    output.note_if_cut(shown, limit)


def _row(entry: Entry) -> tuple[str | None, ...]:
    first, seen = entry.first, glance_at_entry(entry)
    sources, states = (
        ", ".join(dict.fromkeys(copy[key] for copy in entry.copies)) for key in ("source", "state")
    )
    first_seen = min(copy["first_seen"] for copy in entry.copies)[:10]
    return sources, entry.title, seen.place, seen.pay, states, first_seen, first["url"]


@click.command("why")
@click.argument("posting")
@options.as_json
@pass_workspace
def why_command(workspace: Workspace, posting: str, as_json: bool) -> None:
    """Say what became of POSTING, any job's link or SOURCE:ID: whether it was sent, or why not."""
    fates = why.fates_of(workspace, posting)
    if as_json:
        output.print_json(fates)
        return
    for fate in fates:
        if fate["id"] is not None:
            say(f"{fate['title'] or fate['url'] or 'A posting'} ({fate['source']}:{fate['id']})")
        say(f"{why.STAGES[fate['stage']]}. {fate['message']}")


@click.command("changes")
@options.source
@click.option("--kind", type=click.Choice(KINDS), multiple=True, help="Only these changes.")
@options.since
@options.limit
@options.as_json
@pass_workspace
def changes_command(
    workspace: Workspace,
    source: str | None,
    kind: tuple[str, ...],
    since: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """List what runs found about postings, oldest first."""
    query = ChangeQuery(workspace, {"source": source, "kind": kind, "since": since})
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


@click.command("mark")
@click.argument("posting")
@click.argument(
    "mark",
    metavar="[MARK]",
    type=click.Choice(marking.CHOICES, case_sensitive=False),
    required=False,
)
@click.option("--note", metavar="TEXT", help='Replaces its note; "" removes it.')
@options.as_json
@pass_workspace
def mark_command(
    workspace: Workspace, posting: str, mark: str | None, note: str | None, as_json: bool
) -> None:
    """Mark POSTING, a link or SOURCE:ID. `jobs --mark MARK` lists what you marked.

    MARK is saved, applied, interviewing, offered, rejected or hidden; none clears it and its
    note. With the first four, you are told when the posting closes or its pay changes. A hidden
    posting and its reposts leave the lists, and alert no more. A job's copies share its mark.
    With --note alone, the mark stays.
    """
    if mark is None and note is None:
        raise click.UsageError(f"Give a MARK ({', '.join(marking.CHOICES)}), or a --note.")
    marked = marking.mark(workspace, posting, mark, note)
    if as_json:
        output.print_json(marked)
        return
    for each in marked:
        what = f'"{each["title"] or each["id"]}" ({each["source"]}:{each["id"]})'
        if mark is None:
            say(f"{'Saved' if note else 'Removed'} the note on {what}.")
        elif mark == marking.NONE:
            say(f"Cleared the mark of {what}.")
        else:
            say(f"Marked {what} {mark}.")
    if mark == HIDDEN:
        say("It and its reposts will alert no more.")
    elif mark in FOLLOWED and marked[0]["closed_at"]:
        say(f"It closed on {marked[0]['closed_at'][:10]}.")
