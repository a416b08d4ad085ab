"""`runs`."""

from typing import Any

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.core.display import counted
from jobmonitor.services.queries import find_runs
from jobmonitor.services.workspace import Workspace


@click.command("runs")
@click.argument("run_id", required=False)
@options.source
@options.limit
@options.as_json
@pass_workspace
def runs_command(
    workspace: Workspace, run_id: str | None, source: str | None, limit: int | None, as_json: bool
) -> None:
    """List runs, oldest first. With RUN_ID, show that run's evidence in full."""
    most = limit or (None if as_json else output.TABLE_ROWS)
    found = find_runs(workspace, source=source, run_id=run_id, limit=most)
    if as_json:
        output.print_json(found)
    elif run_id is not None:
        for run in found:
            show_run(run)
    else:
        rows = (
            (
                output.minute(run["started_at"]),
                *(run[key] for key in ("source", "run_id", "outcome", "listed")),
                summary(run),
                ", ".join(reason["code"] for reason in run["reasons"]),
            )
            for run in found
        )
        headings = ("When (UTC)", "Source", "Run", "Outcome", "Listed", "Changes", "Reasons")
        output.note_if_cut(output.print_table(headings, rows, "No runs yet."), limit)


def summary(run: dict[str, Any]) -> str:
    quiet = ("unchanged", "still_absent")
    parts = [f"{n} {kind}" for kind, n in run["changes"].items() if n and kind not in quiet]
    if run["baseline"]:
        parts.append("baseline")
    if run["repeats"] > 1:
        parts.append(f"{run['repeats']:,} times until {output.minute(run['last_started_at'])}")
    return ", ".join(parts)


def show_run(run: dict[str, Any]) -> None:
    total = "none" if run["declared_total"] is None else run["declared_total"]
    say(f"Run {run['run_id']} of {run['source']}, {run['started_at']}: {run['outcome']}")
    requests = counted(run["requests"], "request")
    say(f"Listed {run['listed']}; declared total {total}; {requests}")
    if summary(run):
        say(f"Changes: {summary(run)}")
    if run.get("job_id"):
        say(f"Job {run['job_id']} on {run['node']}, code {run['code_version']}")
    for reason in run["reasons"]:
        say(f"{reason['code']}: {reason['message']}")
    if evidence := run.get("evidence"):
        _show_evidence(evidence)


def _show_evidence(evidence: dict[str, Any]) -> None:
    say()
    rows = (
        (
            page["url"],
            *(page.get(key) for key in ("status", "rows", "total", "body_hash")),
            page.get("empty") or ("read again" if page.get("again") else page.get("part")),
        )
        for page in evidence["pages"]
    )
    headings = ("Page", "Status", "Rows", "Total", "Body hash", "Note")
    output.print_table(headings, rows, "No page was asked for.")
    say(f"End: {evidence['end'] or 'not seen'}")
    for key, why in evidence["failed_details"].items():
        say(f"Could not read {key}: {why}")
    for group in evidence.get("rows", {}).get("left_out", ()):
        say(f"Left out: {counted(group['count'], 'row')} ({group['why']})")
        for example in group["examples"]:
            say(f"  {example}")
    _show_identity(evidence.get("identity", {}))
    if evidence["excerpt"]:
        say("The page that failed began:")
        for line in evidence["excerpt"].splitlines():
            say(f"  | {line}")


def _show_identity(identity: dict[str, Any]) -> None:
    if noise := identity.get("noise"):
        say(f"Noise in links: {', '.join(noise)}")
    for name in ("merged", "paired", "replaced", "came_into_view", "left_view"):
        for group in identity.get(name, ()):
            say(f"{name.replace('_', ' ').capitalize()}: {group['count']} ({group['why']})")
            for example in group["examples"]:
                say(f"  {example}")
