"""A posting's content together with what we make of it."""

from dataclasses import dataclass
from typing import Any

from jobmonitor.core.content import Content
from jobmonitor.facts import derive


@dataclass(slots=True)
class Reading:
    content: Content
    facts: dict[str, Any]
    places: Any = None

    def places_json(self) -> Any:
        return self.places


def read(content: Content) -> Reading:
    return Reading(content, derive(content))


def restore(content: Content, facts: dict[str, Any] | None, places: Any) -> Reading:
    """A stored reading. One whose facts are being derived again is read afresh."""
    return Reading(content, facts, places) if facts else read(content)
