"""Telling a watchdog that the monitor is working."""

from jobmonitor.config import Config
from jobmonitor.store import Store
from jobmonitor.store.sources.health import why_blind

TIMEOUT = 10.0


def beat_if_working(config: Config, store: Store) -> str | None:
    """`beat`, unless no new job would be announced: then the silence raises the watchdog."""
    if config.top.heartbeat and (why := why_blind(config, store)):
        return f"The heartbeat is held back, because {why}. See `jobmonitor status`."
    return beat(config)


def beat(config: Config) -> str | None:
    """Call the `heartbeat` URL, if there is one. Returns what went wrong."""
    if not config.top.heartbeat:
        return None
    from jobmonitor.delivery.http import Endpoint
    from jobmonitor.delivery.transport import Attempt

    endpoint = Endpoint(config.top.heartbeat.get_secret_value(), TIMEOUT)

    def call() -> None:
        if not (reply := endpoint.call()).ok:
            raise reply.as_error(endpoint.host, 0)

    error = Attempt(call, 2 * TIMEOUT).result().error
    return None if error is None else config.secrets.redact(f"The heartbeat failed: {error}")
