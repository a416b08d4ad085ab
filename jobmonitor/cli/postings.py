"""`jobs` and `changes`."""

from typing import Any

import click

from jobmonitor.api.queries import ChangeQuery
from jobmonitor.cli import filters, options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.core.money import format_salary
from jobmonitor.store.postings import KINDS, edited_fields


@click.command("jobs", cls=filters.SearchCommand)
@click.argument("text", nargs=-1)
@filters.job_filters
@options.limit
@options.as_json
@pass_app
def jobs_command(
    app: App, /, text: tuple[str, ...], limit: int | None, as_json: bool, **given: Any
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
    rows = (
        (
            posting["source"],
            posting["title"],
            "; ".join(posting["locations"]),
            format_salary((posting["facts"] or {}).get("pay") or posting["salary"]),
            posting["state"],
            posting["first_seen"][:10],
            posting["url"],
        )
        for posting in query.find(limit or output.TABLE_ROWS)
    )
    filtered = text or any(value not in (None, ()) for value in given.values())
    empty = "No posting matches." if filtered else "No postings yet. Try `jobmonitor run`."
    headings = ("Source", "Title", "Place", "Pay", "State", "First seen", "Link")
    output.note_if_cut(output.print_table(headings, rows, empty), limit)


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
