"""JSON objects as flat rows with typed columns. A new column goes at the end."""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from jobmonitor.core.money import exponent, yearly
from jobmonitor.store.postings import edited_fields
from jobmonitor.store.shapes import Json


class Shape(NamedTuple):
    columns: dict[str, str]  # Each one's type: text, list, count, amount, flag or time.
    flat: Callable[[Json], Json]


def _columns(written: str) -> dict[str, str]:
    parts = (column.partition(":") for column in written.split())
    return {name: kind or "text" for name, _, kind in parts}


def _major(minor: int | None, currency: str | None) -> Decimal | None:
    return None if minor is None else Decimal(minor) / 10 ** exponent(currency)


def _flat_posting(posting: Json) -> Json:
    pay, facts = posting["salary"] or {}, posting["facts"] or {}
    currency = pay.get("currency") or posting.get("currency")
    row = facts | posting
    if year := yearly(facts.get("pay")):
        row["yearly_min"] = _major(year.min_minor, year.currency)
        row["yearly_max"] = _major(year.max_minor, year.currency)
        row["yearly_currency"] = year.currency
    return row | {
        "salary_min": _major(pay.get("min_minor"), currency),
        "salary_max": _major(pay.get("max_minor"), currency),
        "currency": currency,
        "salary_period": pay.get("period"),
        "salary_text": pay.get("text"),
        "price": _major(posting.get("price_minor"), currency),
    }


def _flat_change(change: Json) -> Json:
    names = edited_fields(change)

    def only_those(side: str) -> str | None:
        values = {name: change[side].get(name) for name in names}
        return json.dumps(values, ensure_ascii=False) if values else None

    return change | {"fields": names, "before": only_those("before"), "after": only_those("after")}


def _flat_run(run: Json) -> Json:
    reasons = [reason["code"] for reason in run["reasons"]]
    return {**run, **run["changes"], "reasons": reasons}


_POSTINGS = """
    source id title company locations:list department employment_type workplace salary_min:amount
    salary_max:amount currency salary_period salary_text price:amount state misses:count
    posted_at:time first_seen:time last_seen:time last_refreshed:time url description
    opened_at:time closed_at:time baseline:flag watched:flag countries:list cities:list regions:list
    remote:flag level years:count sponsorship employment yearly_min:amount yearly_max:amount
    yearly_currency mark note marked_at:time requisition language"""
_CHANGES = "source id title change at:time run_id silent:flag url fields:list before after"
_RUNS = """
    source run_id started_at:time finished_at:time outcome discovery_complete:flag baseline:flag
    reasons:list listed:count declared_total:count open:count requests:count added:count
    modified:count restored:count deleted:count"""

SHAPES = {
    "postings": Shape(_columns(_POSTINGS), _flat_posting),
    "changes": Shape(_columns(_CHANGES), _flat_change),
    "runs": Shape(_columns(_RUNS), _flat_run),
}


def as_text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
