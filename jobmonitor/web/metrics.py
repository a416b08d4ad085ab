"""`/metrics`, in Prometheus's text format. Every one is a gauge."""

from collections.abc import Iterable, Iterator

from flask import Blueprint, Response

from jobmonitor.core.times import from_iso
from jobmonitor.services.status import channel_statuses, statuses
from jobmonitor.web.site import site

routes = Blueprint("metrics", __name__)

_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
_OF_A_SOURCE = {
    "open_postings": ("open", "Postings that are open."),
    "held_postings": ("held", "Postings that vanished in a collapse and wait to be closed."),
    "overdue": ("overdue", "1 when the source is a whole interval past its next run."),
    "last_run_timestamp_seconds": ("last_run", "When the source last ran."),
    "last_complete_timestamp_seconds": ("last_complete", "When a run of it was last complete."),
    "last_good_timestamp_seconds": ("last_good", "When a new job would last have been found."),
}


@routes.get("/metrics")
def metrics() -> Response:
    lines = [*_of_sources(), *_of_channels()]
    return Response("".join(lines), content_type="text/plain; version=0.0.4; charset=utf-8")


def _of_sources() -> Iterator[str]:
    found = [status for status in statuses(site().workspace) if status["watched"]]
    healths = (({"source": s["source"], "health": s["health"]}, 1) for s in found)
    yield from _gauge("source_health", "1, under the source's present health.", healths)
    for name, (key, meaning) in _OF_A_SOURCE.items():
        values = (
            ({"source": s["source"]}, from_iso(s[key]) if isinstance(s[key], str) else s[key])
            for s in found
            if s[key] is not None
        )
        yield from _gauge(f"source_{name}", meaning, values)


def _of_channels() -> Iterator[str]:
    channels = channel_statuses(site().workspace).items()
    counts = (
        ({"channel": name, "status": status}, count)
        for name, channel in channels
        for status, count in channel.unsent.items()
    )
    yield from _gauge("unsent_alerts", "Alerts that wait, are being sent or have failed.", counts)
    failures = (({"channel": name}, channel.state.failures) for name, channel in channels)
    yield from _gauge("channel_failures", "Sending passes in a row that failed.", failures)
    healths = (
        ({"channel": name, "health": channel.health}, 1)
        for name, channel in channels
        if channel.health
    )
    yield from _gauge("channel_health", "1, under the channel's present health.", healths)


def _gauge(
    name: str, meaning: str, samples: Iterable[tuple[dict[str, str], float]]
) -> Iterator[str]:
    yield f"# HELP jobmonitor_{name} {meaning}\n# TYPE jobmonitor_{name} gauge\n"
    for labels, value in samples:
        pairs = ",".join(f'{key}="{text.translate(_ESCAPES)}"' for key, text in labels.items())
        yield f"jobmonitor_{name}{{{pairs}}} {int(value)}\n"
