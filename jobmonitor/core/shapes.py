"""The forms in which stored data reaches the commands and the dashboard."""

from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]


class ResultPage(NamedTuple):
    items: list[Json]
    cursor: int | None  # Where the next page starts.
    more: bool


class RunPoint(NamedTuple):
    """As much of a run as a chart needs."""

    at: float
    outcome: str
    open: int
    reasons: list[dict[str, str]]
