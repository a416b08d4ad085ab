"""Telling a watchdog that the monitor is alive."""

from jobmonitor.config import Config

TIMEOUT = 10.0


def beat(config: Config) -> str | None:
    """Call the `heartbeat` URL, if there is one. Returns what went wrong."""
    if not config.top.heartbeat:
        return None
    from jobmonitor.delivery.attempts import Attempt
    from jobmonitor.delivery.http import Endpoint

    endpoint = Endpoint(config.top.heartbeat.get_secret_value(), TIMEOUT)

    def call() -> None:
        if not (reply := endpoint.call()).ok:
            raise reply.as_error(endpoint.host, 0)

    error = Attempt(call, 2 * TIMEOUT).result().error
    return None if error is None else config.secrets.redact(f"The heartbeat failed: {error}")
