"""Putting the egg on a node, and making sure that it works there."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from jobmonitor.scheduling.egg import SHADOWED, Egg
from jobmonitor.scheduling.nodes import Node, NodeError, on_each


class Deployed(NamedTuple):
    error: str | None = None
    shadowed: bool = False
    outranked_by: str | None = None  # A version that Scrapyd takes for newer, and so runs instead.


def deploy(nodes: Sequence[Node], egg: Egg, now: float) -> tuple[str, dict[Node, Deployed]]:
    """The version, and how each node fared. Versions are times, as scrapyd-deploy's are."""
    known = [version for versions in on_each(nodes, _versions).values() for version in versions]
    version = str(max([int(now), *(int(each) + 1 for each in known if each.isdecimal())]))
    return version, on_each(nodes, lambda node: _deploy_to(node, egg, version))


def _versions(node: Node) -> list[str]:
    try:
        return list(node.call("listversions")["versions"])
    except NodeError:
        return []


def _deploy_to(node: Node, egg: Egg, version: str) -> Deployed:
    try:
        node.call("addversion", post=True, egg=egg.data, version=version)
        listed = node.call("listspiders", _version=version)["spiders"]
        if missing := sorted(set(egg.spiders) - set(listed)):
            hint = "; an installed copy of jobmonitor shadows the egg" * (SHADOWED in listed)
            raise NodeError(f"it does not list the spiders {', '.join(missing)}{hint}")
    except NodeError as error:
        with suppress(NodeError):  # Scrapyd keeps a broken egg as the newest, and runs it.
            node.call("delversion", post=True, version=version)
        return Deployed(str(error))
    newest = [version, *_versions(node)][-1]
    return Deployed(None, SHADOWED in listed, None if newest == version else newest)
