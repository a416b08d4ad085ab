"""Scrapyd's HTTP API."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from jobmonitor.config import Config
from jobmonitor.core.errors import UserError
from jobmonitor.core.secrets import Secrets, shortened
from jobmonitor.core.urls import is_loopback, origin_of

PROJECT = "jobmonitor"
QUICK = 5.0
SLOW = 90.0  # Scrapyd starts a process to list an egg's spiders.

T = TypeVar("T")


class NodeError(Exception):
    """What went wrong on a node, free of secrets."""


@dataclass(frozen=True, slots=True)
class Survey:
    """A node's jobs by id, or the `error` that makes it unusable."""

    pending: frozenset[str] = frozenset()
    running: frozenset[str] = frozenset()
    finished: frozenset[str] = frozenset()
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Node:
    url: str  # Without its password, so it can be shown and stored.
    login: tuple[str, str] | None = field(default=None, repr=False)

    def call(
        self, name: str, *, post: bool = False, egg: bytes | None = None, **fields: str
    ) -> dict[str, Any]:
        """Raises NodeError unless the node answers `ok`."""
        import requests

        fields["project"] = PROJECT
        try:
            with requests.Session() as session:
                session.trust_env = not is_loopback(urlsplit(self.url).hostname or "")
                response = session.request(
                    "POST" if post else "GET",
                    f"{self.url}/{name}.json",
                    params=None if post else fields,
                    data=fields if post else None,
                    files={"egg": ("project.egg", egg)} if egg else None,
                    auth=self.login and (_as_utf8(self.login[0]), _as_utf8(self.login[1])),
                    timeout=(QUICK, QUICK if name == "listjobs" else SLOW),
                    allow_redirects=False,
                    verify=os.environ.get("SSL_CERT_FILE") or True,  # requests does not read it.
                )
        except OSError as error:  # requests' errors are among these.
            raise NodeError(_trouble(error)) from None
        if response.status_code in (401, 403):
            raise NodeError("it refused the login; check `username` and `password` in [scrapyd]")
        try:
            answer = dict(response.json())
            status = answer["status"]
        except (ValueError, TypeError, KeyError):
            raise NodeError(
                f"it answered {response.status_code}, and not as Scrapyd does"
            ) from None
        if status != "ok":
            raise NodeError(self._explained(str(answer.get("message", ""))))
        return answer

    def survey(self) -> Survey:
        try:
            answer = self.call("listjobs")
        except NodeError as error:
            return Survey(error=str(error))
        states = ("pending", "running", "finished")
        pending, running, finished = (
            frozenset(job["id"] for job in answer.get(state, ())) for state in states
        )
        return Survey(pending, running, finished)

    def _explained(self, message: str) -> str:
        last = shortened(message.strip().rpartition("\n")[2], 300)  # Of a traceback, its cause.
        if last.endswith("not found") and last.startswith(("project '", "spider '")):
            last += "; run `jobmonitor deploy`"
        return Secrets({self.login[1]: "***"} if self.login else {}).redact(last)


def has_nodes(config: Config) -> bool:
    return bool(config.top.scrapyd and config.top.scrapyd.nodes)


def nodes_of(config: Config) -> list[Node]:
    table = config.top.scrapyd
    if not (table and table.nodes):
        raise UserError(
            f'{config.path} names no nodes. Add [scrapyd] with nodes = ["http://127.0.0.1:6800"].'
        )
    password = table.password.get_secret_value() if table.password else ""
    shared = (table.username, password) if table.username else None
    nodes = {}
    for address in table.nodes:
        parts = urlsplit(address)
        own = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        url = origin_of(address) + parts.path.rstrip("/")
        nodes[url] = Node(url, own or shared)
    return list(nodes.values())


def on_each(nodes: Sequence[Node], work: Callable[[Node], T]) -> dict[Node, T]:
    """All at once, so that a silent node costs one timeout and no more."""
    with ThreadPoolExecutor(32) as pool:
        return dict(zip(nodes, pool.map(work, nodes), strict=True))


def _as_utf8(text: str) -> str:
    """Scrapyd expects UTF-8, and requests sends Latin-1."""
    return text.encode().decode("latin-1")


def _trouble(error: BaseException) -> str:
    from jobmonitor.delivery.transport import network_trouble

    while error.__context__:  # The outer ones only quote the URL.
        error = error.__context__
    return network_trouble(error)
