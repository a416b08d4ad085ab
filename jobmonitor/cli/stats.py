"""`stats`."""

from collections.abc import Sequence
from typing import Any

import click

from jobmonitor.cli import filters, options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.core.alerts.rules import UNSTATED
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, span
from jobmonitor.services.stats import KEYS, SPLITS, stats
from jobmonitor.services.workspace import Workspace

_MOST_NAMED = 3
_HEADINGS = ("Open", "Opened", "Closed", "Median days open", "Median yearly pay", "Not seen")


@click.command("stats")
@click.option("--by", type=click.Choice(KEYS), default="company", show_default=True)
@click.option("--split", type=click.Choice(SPLITS), help="Divide each row by this as well.")
@click.option("--currency", metavar="CODE", help="Of pay. Default: each row's commonest.")
@filters.job_filters
@options.as_json
@pass_workspace
def stats_command(
    workspace: Workspace,
    /,
    by: str,
    split: str | None,
    currency: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Count open postings, openings and closings, with median time to close and yearly pay.

    --since and --as-of bound the time that is counted. What a board already listed when watching
    began is open, but is no opening.
    """
    filters.job_query(workspace, given)  # Points out terms that name no known place.
    rows = stats(workspace, given, by, split=split, currency=currency)
    if as_json:
        output.print_json(rows)
        return
    keys = [by, split] if split else [by]
    cells = ([*(row[key] or UNSTATED for key in keys), *_cells(row)] for row in rows)
    output.print_table([*map(str.capitalize, keys), *_HEADINGS], cells, "Nothing to count.")
    if any(row["unseen"] for row in rows):
        output.say(
            "While a board is not seen whole, its openings and closings are counted late or not "
            "at all. `jobmonitor export runs` says when.",
            err=True,
        )


def _cells(row: Json) -> list[object]:
    pay = (
        row["with_pay"] and f"{row['median_pay']:,} {row['pay_currency']} (of {row['with_pay']:,})"
    )
    counts = [f"{row[name]:,}" for name in ("open", "opened", "closed")]
    return [*counts, row["median_days_open"], pay or None, _unseen(row["unseen"])]


def _unseen(gaps: Sequence[Json]) -> str:
    longest = sorted(gaps, key=lambda gap: -gap["days"])[:_MOST_NAMED]
    named = ", ".join(
        f"{gap['source']} ({span(gap['days'] * DAY) if gap['days'] else 'briefly'})"
        for gap in longest
    )
    return f"{named} and {len(gaps) - len(longest):,} more" if len(gaps) > len(longest) else named
