"""Where alerts go."""

from dataclasses import dataclass

from jobmonitor.core.rules import Rule


@dataclass(frozen=True, slots=True)
class Routing:
    """All that recording needs to know about alerts. It holds no secret."""

    rules: tuple[Rule, ...] = ()
    health_channels: tuple[str, ...] = ()
