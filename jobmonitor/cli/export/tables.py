"""Tables for people, in Markdown or as a page. What a board wrote stays text in both."""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from jobmonitor.cli.export.data import SHAPES, as_text
from jobmonitor.cli.output import plain
from jobmonitor.core.alerts.glance import glance, glance_at_entry
from jobmonitor.core.display import counted
from jobmonitor.core.identity.entries import Entry, entries
from jobmonitor.core.postings.posting import State
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.core.urls import is_web_url

_ALWAYS_SHOWN = ("Company", "Role", "Place")
# Every Markdown reads a character reference as text. Braces would start a tag on GitHub Pages.
_MARKUP = re.compile(r"[\\`*_~|\[\]<>{$@]|&(?=#?\w+;)|:(?=//|[\w+-]+:)|(?<=www)\.", re.IGNORECASE)
_SAFE_IN_LINK = "/:?#@!$&+,;=%[]"


class CellPart(NamedTuple):
    words: str
    url: str | None = None


Cell: TypeAlias = list[CellPart]


class JobTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    noun: str  # What a row is.


def table_of(
    what: str, objects: Sequence[Json], *, with_marks: bool, by_date: bool = False
) -> JobTable:
    """Marks and notes are private, so they are left out unless the list was chosen by them.

    `by_date` puts the postings in the order of the "Posted" column, the latest first.
    """
    if what != "postings":
        columns, flat = SHAPES[what]
        cells = [[_cell(as_text(row[name])) for name in columns] for row in map(flat, objects)]
        return JobTable(list(columns), cells, what.removesuffix("s"))
    jobs = sorted(entries(objects), key=_posted, reverse=True) if by_date else entries(objects)
    rows = [_row(entry, with_marks) for entry in jobs]
    used = (heading for heading in (rows[0] if rows else ()) if any(row[heading] for row in rows))
    headings = list(dict.fromkeys([*_ALWAYS_SHOWN, *used]))
    return JobTable(headings, [[row[heading] for heading in headings] for row in rows], "job")


def markdown(table: JobTable) -> str:
    lines = [table.headings, ["---"] * len(table.headings)]
    lines += [["; ".join(map(_markdown, cell)) for cell in row] for row in table.rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def page(table: JobTable, title: str, now: float) -> str:
    from jinja2 import Environment, StrictUndefined

    source = (files("jobmonitor.cli.export") / "templates" / "table.html").read_text("utf-8")
    jinja = Environment(
        autoescape=True, trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    count, day = counted(len(table.rows), table.noun), (iso(now) or "")[:10]
    return jinja.from_string(source).render(table=table, title=title, count=count, day=day)


def _row(entry: Entry, with_marks: bool) -> dict[str, Cell]:
    first, copies, seen = entry.first, entry.copies, glance_at_entry(entry)
    closings = [copy["closed_at"] for copy in copies]
    is_missing = {copy["state"] for copy in copies} - {State.DELETED} == {State.PENDING_DELETE}
    marked = copies if with_marks else ()
    return {
        "Company": _cell(first["company"] or first["source"]),
        "Role": _cell(entry.title, first["url"]),
        "Place": _cell(seen.place) if len(copies) == 1 else _linked_places(entry),
        "Level": _cell(seen.level),
        "Pay": _cell(seen.pay),
        "Visa": _cell(seen.sponsorship),
        "Posted": _cell(_posted(entry)),
        "Status": _cell("Missing from its board" if is_missing else ""),
        "Closed": _cell(max(closings)[:10] if all(closings) else ""),
        "Mark": _each_once(copy["mark"] for copy in marked),
        "Note": _each_once(copy["note"] for copy in marked),
    }


def _each_once(values: Iterable[str | None]) -> Cell:
    return [text for value in dict.fromkeys(values) for text in _cell(value)]


def _posted(entry: Entry) -> str:
    return str(min(copy["posted_at"] or copy["first_seen"] for copy in entry.copies)[:10])


def _linked_places(entry: Entry) -> Cell:
    links: dict[str, str | None] = {}
    for copy in entry.copies:
        gone = " (missing)" if copy["state"] == State.PENDING_DELETE else ""
        links.setdefault(glance(copy).place + gone, copy["url"])
    return [text for place, url in links.items() for text in _cell(place, url)]


def _cell(words: str | None, url: str | None = None) -> Cell:
    words = " ".join(plain(words).split())
    link = quote(url, safe=_SAFE_IN_LINK) if url and is_web_url(url) else None
    return [CellPart(words, link)] if words else []


def _markdown(text: CellPart) -> str:
    words = _MARKUP.sub(lambda found: f"&#{ord(found[0])};", text.words)
    return f"[{words}]({text.url})" if text.url else words
