"""The Scrapyd nodes: deploying to them, handing them work, and asking how they are."""

from typing import TYPE_CHECKING, NamedTuple

from jobmonitor.config.sharing import share
from jobmonitor.fleet.dispatch import Dispatched, dispatch
from jobmonitor.fleet.nodes import Node, Survey, has_nodes, nodes_of, on_each
from jobmonitor.market import turns
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.sources import fleet
from jobmonitor.store.sources.roster import before_round

if TYPE_CHECKING:
    from jobmonitor.fleet.deploy import Deployed


class Deployment(NamedTuple):
    version: str
    spiders: int
    results: "dict[Node, Deployed]"
    variables: list[str]  # What each node's environment needs.


class NodeStatus(NamedTuple):
    url: str
    survey: Survey
    sources_left: int  # Handed to it, and not yet recorded.
    trouble: str | None  # Why its last job ended before it began.


def deploy_everywhere(workspace: Workspace) -> Deployment:
    """Publish the settings in the database, then put the code on every node."""
    from jobmonitor.fleet.deploy import build_egg, deploy

    config = workspace.config()
    nodes, shared, egg = nodes_of(config), share(config), build_egg(config)
    fleet.publish(workspace.store(), *shared)
    version, results = deploy(nodes, egg, workspace.clock())
    variables = ["JOBMONITOR_DATABASE", *shared.variables()]
    return Deployment(version, len(egg.spiders), results, variables)


def dispatch_due(workspace: Workspace) -> Dispatched:
    config, store = workspace.config(), workspace.store()
    before_round(config, store)
    if turns.is_read_here(config):
        turns.prepare(config, store)
    return dispatch(config, store)


def node_statuses(workspace: Workspace) -> list[NodeStatus]:
    """Each configured node, as it answers now."""
    config = workspace.config(required=False)
    if not has_nodes(config):
        return []
    jobs, failing = fleet.open_jobs(workspace.store()), fleet.failing(workspace.store())
    found = []
    for node, survey in on_each(nodes_of(config), Node.survey).items():
        left = sum(job.left for job in jobs if job.node == node.url)
        found.append(NodeStatus(node.url, survey, left, failing.get(node.url)))
    return found
