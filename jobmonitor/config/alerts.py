"""`[alerts.*]`, and their translation into `core.alerts.rules`."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import time
from typing import Annotated, Literal, TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, PlainValidator

from jobmonitor.config.conditions import Conditions
from jobmonitor.config.values import OneOrMany, Texts
from jobmonitor.core.alerts.rules import Digest, Routing, Rule
from jobmonitor.core.market_names import is_board_name

Tags: TypeAlias = Mapping[str, Collection[str]]
"""Each source's tags."""


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f'"{name}" is not a time zone; write one like "Europe/Berlin"') from None


def _digest(value: object) -> Digest:
    found = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::00)?(?: +(\S+))?", str(value).strip())
    if not found:
        raise ValueError('write a time of day, such as "08:00" or "08:00 Europe/Berlin"')
    return Digest(time(int(found[1]), int(found[2])), _zone(found[3]) if found[3] else None)


Zone = Annotated[ZoneInfo, PlainValidator(_zone)]
Kinds = Annotated[tuple[Literal["added", "restored", "modified", "deleted"], ...], OneOrMany]


class AlertConfig(Conditions):
    channels: Annotated[Texts, Field(min_length=1)] | None = None
    on: Annotated[Kinds, Field(min_length=1)] = ("added", "restored")
    digest: Annotated[Digest, PlainValidator(_digest)] | None = None
    timezone: Zone | None = None

    def as_rule(
        self, name: str, channels: tuple[str, ...], zone: ZoneInfo | None, tags: Tags | None = None
    ) -> Rule:
        digest = self.digest and Digest(self.digest.at, self.digest.zone or self.timezone or zone)
        rule = self.as_filter(name, tags or {})
        return replace(rule, channels=self.channels or channels, on=self.on, digest=digest)


def build_routing(
    alerts: Mapping[str, AlertConfig],
    health: Mapping[str, bool],
    zone: ZoneInfo | None,
    tags: Tags | None = None,
    *,
    has_market: bool = False,
) -> Routing:
    """`health` has every channel, and whether it takes health alerts."""
    channels = tuple(health)
    rules = tuple(alert.as_rule(name, channels, zone, tags) for name, alert in alerts.items())
    everything = (rule_for_everything(channels, tags or {}, has_market),) if channels else ()
    return Routing(rules or everything, tuple(name for name in health if health[name]))


def rule_for_everything(
    channels: tuple[str, ...], sources: Iterable[str], has_market: bool
) -> Rule:
    """What holds where the user wrote no rule: every job on their own `sources`."""
    alike = frozenset(filter(is_board_name, sources))
    return Rule("everything", channels, without_market=has_market, named_like_market=alike)
