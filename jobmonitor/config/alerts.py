"""`[alerts.*]`, and their translation into `core.rules`."""

import re
from collections.abc import Mapping
from datetime import time
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, PlainValidator

from jobmonitor.config.values import Duration, OneOrMany, Table, Texts
from jobmonitor.core.content import Workplace
from jobmonitor.core.routing import Routing
from jobmonitor.core.rules import TEXT_KEYS, Digest, Pay, Rule

_TERM_KEYS = [f"{no}{key}" for key in (*TEXT_KEYS, "location") for no in ("", "not_")]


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


def _pay(value: object) -> Pay:
    from jobmonitor.extract.salary import parse_salary, salary_from

    if isinstance(value, dict) and value.keys() <= {"amount", "currency", "period"}:
        pay = salary_from(value.get("amount"), None, value.get("currency"), value.get("period"))
    else:
        pay = parse_salary(value)
    if pay is None or not pay.min_minor or pay.currency is None:
        raise ValueError('write an amount with its currency, such as "90000 EUR" or "50 USD/hour"')
    return Pay(pay.min_minor, pay.currency, pay.period or "year")


Zone = Annotated[ZoneInfo, PlainValidator(_zone)]
Kinds = Annotated[tuple[Literal["added", "restored", "modified", "deleted"], ...], OneOrMany]


class Alert(Table):
    channels: Annotated[Texts, Field(min_length=1)] | None = None
    on: Annotated[Kinds, Field(min_length=1)] = ("added", "restored")
    sources: Texts = ()
    title: Texts = ()
    not_title: Texts = ()
    company: Texts = ()
    not_company: Texts = ()
    department: Texts = ()
    not_department: Texts = ()
    description: Texts = ()
    not_description: Texts = ()
    location: Texts = ()
    not_location: Texts = ()
    workplace: Annotated[tuple[Workplace, ...], OneOrMany] = ()
    min_salary: Annotated[Pay, PlainValidator(_pay)] | None = None
    max_age: Duration | None = None
    digest: Annotated[Digest, PlainValidator(_digest)] | None = None
    timezone: Zone | None = None

    def as_rule(self, name: str, channels: tuple[str, ...], zone: ZoneInfo | None) -> Rule:
        digest = self.digest and Digest(self.digest.at, self.digest.zone or self.timezone or zone)
        return Rule(
            name=name,
            channels=self.channels or channels,
            on=self.on,
            terms={key: terms for key in _TERM_KEYS if (terms := getattr(self, key))},
            sources=self.sources,
            workplace=self.workplace,
            min_salary=self.min_salary,
            max_age=self.max_age,
            digest=digest,
        )


def build_routing(
    alerts: Mapping[str, Alert], health: Mapping[str, bool], zone: ZoneInfo | None
) -> Routing:
    """`health` has every channel, and whether it takes health alerts."""
    channels = tuple(health)
    rules = tuple(alert.as_rule(name, channels, zone) for name, alert in alerts.items())
    everything = (Rule("everything", channels),) if channels else ()
    return Routing(rules or everything, tuple(name for name in health if health[name]))
