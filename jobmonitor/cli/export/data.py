"""Exports for programs and spreadsheets: JSON lines, and flat rows with typed columns.

A new column goes at the end. Each writer streams its objects, and returns how many it wrote.
"""

import csv
import io
import json
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from decimal import Decimal
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from jobmonitor.core.display import inert
from jobmonitor.core.money import exponent, yearly
from jobmonitor.core.postings.content import edited_fields
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import from_iso

_POSTINGS = """
    source id title company locations:list department employment_type workplace salary_min:amount
    salary_max:amount currency salary_period salary_text price:amount state misses:count
    posted_at:time first_seen:time last_seen:time last_refreshed:time url description
    opened_at:time closed_at:time baseline:flag watched:flag countries:list cities:list regions:list
    remote:flag level years:count sponsorship employment yearly_min:amount yearly_max:amount
    yearly_currency mark note marked_at:time requisition language roles:list talent_pool:flag
    deadline"""
_CHANGES = "source id title change at:time run_id silent:flag url fields:list before after"
_RUNS = """
    source run_id started_at:time finished_at:time outcome discovery_complete:flag baseline:flag
    reasons:list listed:count declared_total:count open:count requests:count added:count
    modified:count restored:count deleted:count repeats:count last_started_at:time"""

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}

_ROW_GROUP = 5_000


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


def write_lines(stream: BinaryIO, objects: Iterable[Json]) -> int:
    count = 0
    for found in objects:
        stream.write(json.dumps(found).encode() + b"\n")
        count += 1
    return count


def write_csv(stream: BinaryIO, shape: Shape, objects: Iterable[Json], separator: str) -> int:
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    # An Excel that expects semicolons also expects decimal commas, and reads 25.5 as a date.
    point = "," if separator == "semicolon" else "."
    writer, count = csv.writer(text, delimiter=SEPARATORS[separator]), 0
    try:
        writer.writerow(shape.columns)
        for row in map(shape.flat, objects):
            writer.writerow([_cell(row.get(name), point) for name in shape.columns])
            count += 1
    finally:
        text.detach()
    return count


def write_parquet(stream: BinaryIO, shape: Shape, objects: Iterable[Json]) -> int:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    types = {
        "text": pa.string(),
        "list": pa.list_(pa.string()),
        "count": pa.int64(),
        "amount": pa.float64(),
        "flag": pa.bool_(),
        "time": pa.timestamp("ms", "UTC"),
    }
    schema = pa.schema({name: types[kind] for name, kind in shape.columns.items()})
    rows, count = map(shape.flat, objects), 0
    with ParquetWriter(stream, schema) as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            columns = {
                name: [_typed(row.get(name), kind) for row in group]
                for name, kind in shape.columns.items()
            }
            writer.write_table(pa.table(columns, schema))
            count += len(group)
    return count


def _cell(value: object, point: str) -> str:
    """The value in a form that fits a cell, and that a spreadsheet will not run as a formula."""
    if value is None:
        return ""
    if isinstance(value, Decimal):
        return f"{value:f}".replace(".", point)
    return inert(as_text(value))


def _typed(value: Any, kind: str) -> object:
    if value is None or kind not in ("amount", "time"):
        return value
    if kind == "amount":
        return float(value)
    try:
        return datetime.fromtimestamp(from_iso(value), UTC)
    except (ValueError, OverflowError, OSError):  # An imported `posted_at` may be any text.
        return None
