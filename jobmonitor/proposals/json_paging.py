"""Proposing how a `json` source counts its postings and turns its pages."""

import re
from collections.abc import Iterator
from typing import Any

from jobmonitor.core.completeness.walks import as_total
from jobmonitor.core.urls import parameters
from jobmonitor.proposals.json_lists import holder_of, scalars_beside, words_of

Table = dict[str, Any]

_THINGS = r"(?:jobs?|results?|hits|items|records|positions|postings|elements|entries|number|count)"
_TOTALS = (
    rf"(?:hydra )?total ?(?:{_THINGS} ?)*|{_THINGS} total|(?:nb|num) (?:{_THINGS}|found)|max count",
    rf"(?:odata |{_THINGS} )?count|hit ?count|hits|found(?: posts)?"
    r"|tot(?:al)? (?:cnt|size)"
    r"|(?:anzahl|gesamt|antall?|aantal|toplam|totale|nombre|liczba)"
    r"(?: (?!pag|sid|seit|stron|sayfa|p[er]{2}\b|pro\b)\w+)?",
)
_NEXT_LINK = re.compile(r"(?:odata |hydra )?next(?: page)?(?: url| link)?")
_NEXT_CURSOR = re.compile(r"(?:next|end)(?: page)? (?:cursor|token)|cursor")
_OFFSET = re.compile(r".*\b(?:offset|skip|start|from)(?: row| index)?|startrow")
_PAGE = re.compile(
    r"(?:current )?page(?: ?(?:number|num|no|index))?|p|pg|paged|pagina|seite|sayfa|strona|sid[ae]"
)
_NO_COUNT = re.compile(
    r"status|code|time|took|\bid\b|version|limit|size|\bper\b|max|year|date|ttl|\bms\b|radius"
)
_SHORTEST_PAGE = 5
_CURSOR = re.compile(r"cursor|after|page token")


def total_in(data: Any, container: str, rows: int) -> tuple[str, int] | None:
    """The path to the declared number of postings, and that number."""
    values = scalars_beside(data, container)
    for name in _TOTALS:
        for path, value in values.items():
            total = as_total(value)
            # Elasticsearch gives it as `total.value`.
            key = words_of(path.removesuffix(".value"))[-1]
            if total is not None and total >= rows and re.fullmatch(name, key):
                return path, total
    return None


def unexplained_count(data: Any, container: str, rows: int) -> str | None:
    """The path to a number beside the list that may be its total, under a name we cannot read."""
    if rows < _SHORTEST_PAGE:
        return None
    for path, value in scalars_beside(data, container).items():
        is_next_to_it = path.rpartition(".")[0] == holder_of(container)
        is_larger = rows < (as_total(value) or 0) < 1_000_000
        if is_next_to_it and is_larger and not _NO_COUNT.search(words_of(path)[-1]):
            return path
    return None


def ways_to_page(table: Table, data: Any, *, guess: bool) -> Iterator[Table]:
    """`table` with each kind of paging that its request or its reply shows. Each needs a trial.

    With `guess`, the usual parameters follow, for a list that is known to go on.
    """
    sent = dict(parameters(table["url"])) | scalars_beside(table.get("body"), "")
    numbers = {name: int(value) for name, value in sent.items() if str(value) in ("0", "1")}
    for path, value in scalars_beside(data, table["container"]).items():
        name = words_of(path.removesuffix(".href"))[-1]  # As JSON:API and HAL give a link.
        if _NEXT_LINK.fullmatch(name) and str(value).startswith(("http", "/", "?")):
            yield table | {"next": path}
        elif _NEXT_CURSOR.fullmatch(name) and value:
            named = next((each for each in sent if _CURSOR.fullmatch(words_of(each)[-1])), None)
            yield table | {"next": path, "cursor_param": named or "cursor"}
    for name in numbers:
        if _OFFSET.fullmatch(words_of(name)[-1]):
            yield table | {"offset_param": name}
        elif _PAGE.fullmatch(words_of(name)[-1]):
            yield table | {"page_param": name}
    if guess and "body" not in table:
        if "page" not in sent:
            first = f"{table['url']}{'&' if '?' in table['url'] else '?'}page=1"
            yield table | {"url": first, "page_param": "page"}
        for name in ("offset", "start", "from"):
            if name not in sent:
                yield table | {"offset_param": name}
