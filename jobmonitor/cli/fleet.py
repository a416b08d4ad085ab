"""`deploy` and `dispatch`, and what `status` says of nodes."""

import click

from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.fleet.dispatch import Dispatched
from jobmonitor.services import fleet
from jobmonitor.services.workspace import Workspace


@click.command("deploy")
@pass_workspace
def deploy_command(workspace: Workspace) -> None:
    """Put the code on every node in [scrapyd], and check that each lists the spiders."""
    version, spiders, results, variables = fleet.deploy_everywhere(workspace)
    for node, result in results.items():
        if result.error:
            say(f"{node.url}: failed: {result.error}", err=True)
        else:
            say(f"{node.url}: version {version} lists {counted(spiders, 'spider')}.")
        if result.shadowed:
            say(
                f"Warning: on {node.url} an installed copy of jobmonitor shadows the egg, so that "
                "copy is what runs. Run `pip uninstall jobmonitor` there; its dependencies stay.",
                err=True,
            )
        if result.outranked_by:
            say(
                f"Warning: {node.url} takes version {result.outranked_by} for the newest, and runs "
                "that one. Remove it with Scrapyd's delversion.json.",
                err=True,
            )
    say(f"Each node's environment needs {', '.join(variables)}.")
    if failed := sum(bool(result.error) for result in results.values()):
        raise UserError(
            f"The deploy failed on {failed} of {counted(len(results), 'node')}; what was there "
            "before stays. Mend the cause above and deploy again."
        )


@click.command("dispatch")
@pass_workspace
def dispatch_command(workspace: Workspace) -> None:
    """Hand what is due to the live Scrapyd nodes, once. It does not wait, and does not send."""
    report = fleet.dispatch_due(workspace)
    for line in [*report.lost, *node_troubles(report)]:
        say(line, err=True)
    for line in handed_lines(report):
        say(line)
    if not (report.jobs or report.waiting or report.stranded):
        say("No source is due.")
    if report.out:
        say(f"Still with earlier jobs: {counted(report.out, 'source')}.")
    if report.waiting:
        say(f"Held back by a busy host or after crashes: {counted(report.waiting, 'source')}.")
    if report.stranded or not report.live:
        raise UserError(no_taker(report))


def handed_lines(report: Dispatched) -> list[str]:
    return [
        f"{job.node}: {counted(job.sources, f'{job.spider} source')} in job {job.job_id}"
        for job in report.jobs
    ]


def node_troubles(report: Dispatched) -> list[str]:
    return [
        *(f"{url} is passed over: {why}." for url, why in report.passed_over.items()),
        *(f"{url} is failing: {why}" for url, why in report.failing.items()),
    ]


def no_taker(report: Dispatched) -> str:
    what = "No node took what is due" if report.live else "No node is up"
    return f"{what}. Start or mend one; the sources stay due."


def node_notes(workspace: Workspace) -> list[str]:
    """A line for each configured node, as it answers now."""
    notes = []
    for url, seen, left, trouble in fleet.node_statuses(workspace):
        state = f"up, {counted(len(seen.running), 'job')} running, {len(seen.pending)} queued"
        state = f"down ({seen.error})" if seen.error else state
        note = f"Node {url}: {state}, {counted(left, 'source')} in hand"
        notes.append(f"{note}; {trouble}" if trouble else note)
    return notes
