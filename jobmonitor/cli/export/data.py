"""Formats for programs and spreadsheets. Each streams its objects, and returns how many."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from itertools import islice
from typing import Any, BinaryIO

from jobmonitor.cli.export.columns import Shape, as_text
from jobmonitor.core.cells import inert
from jobmonitor.core.times import from_iso
from jobmonitor.store.shapes import Json

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}

_ROW_GROUP = 5_000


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
