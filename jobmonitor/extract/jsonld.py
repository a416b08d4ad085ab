"""The JSON-LD blocks of a page, read one by one and forgiving the usual slips."""

import html
import json
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import Any

from parsel import Selector

from jobmonitor.extract.fields import flatten

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(
    r"(?:[\s;,\ufeff]++|<!--|-->|<!\[CDATA\[|\]\]>|/\*.*?\*/|//[^\n{\[]*+(?:\[CDATA\[)?)*+",
    re.DOTALL,
)
_STRING_OR_SLIP = re.compile(
    r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.DOTALL
)
_ESCAPE = re.compile(r"""(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\(['&$%<>_.!()-])|\\""")
_REFERRING = (
    "hiringOrganization",
    "jobLocation",
    "baseSalary",
    "identifier",
    "applicantLocationRequirements",
)


def read_blocks(page: Selector) -> tuple[list[Any], int]:
    """The blocks' values, and how many blocks that mention JobPosting could not be read."""
    values: list[Any] = []
    broken = 0
    for script in page.root.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            text = script.text or ""
            found = _read(text)
            values += found or ()
            broken += found is None and "JobPosting" in text
    return values, broken


def posting_nodes(values: list[Any]) -> list[Mapping[str, Any]]:
    """Every JobPosting, however it is wrapped, with its `@id` references filled in."""
    nodes = list(_nodes(values))
    by_id: dict[str, dict[str, Any]] = {}
    for node in nodes:
        if isinstance(node.get("@id"), str):
            by_id.setdefault(node["@id"], {}).update(node)
        item = node.get("item")
        if isinstance(item, dict) and not item.get("url") and is_posting(item.get("@type")):
            item["url"] = node.get("url")  # A ListItem may hold its posting's link.
    return [
        node | {key: _resolved(node[key], by_id) for key in _REFERRING if key in node}
        for node in nodes
        if is_posting(node.get("@type")) and node.keys() - {"@type", "@id", "@context"}
    ]


def list_sizes(values: list[Any]) -> list[tuple[object, int]]:
    """For each ItemList of postings, the size that it declares and the number that it holds."""
    return [
        (node["numberOfItems"], held)
        for node in _nodes(values)
        if "numberOfItems" in node and (held := len(posting_nodes([node.get("itemListElement")])))
    ]


def is_posting(types: object) -> bool:
    return any(
        isinstance(name, str) and re.split("[/:#]", name.strip("/ "))[-1].lower() == "jobposting"
        for name in flatten(types)
    )


def _nodes(values: list[Any]) -> Iterator[dict[str, Any]]:
    pending = values[::-1]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            yield value
            pending += reversed(value.values())
        elif isinstance(value, list):
            pending += reversed(value)


def _resolved(value: object, by_id: Mapping[str, dict[str, Any]]) -> list[object]:
    return [
        ChainMap(member, by_id[key])
        if isinstance(member, dict) and isinstance(key := member.get("@id"), str)
        else member
        for member in flatten(value)
    ]


def _read(text: str) -> list[Any] | None:
    for repair in (str, _repaired, html.unescape):
        try:
            return _values(repair(text))
        except (ValueError, RecursionError):
            continue
    return None


def _values(text: str) -> list[Any]:
    """The JSON values in `text`, which may stand among comments and semicolons."""
    values: list[Any] = []
    at = 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
        value, at = _DECODER.raw_decode(text, gap.end())
        values.append(value)
    return values


def _repaired(text: str) -> str:
    """Without trailing commas and comments, and with escapes that JSON allows."""

    def escape(match: re.Match[str]) -> str:
        return match[1] or match[2] or "\\\\"

    start = gap.end() if (gap := _BETWEEN_VALUES.match(text)) else 0
    return _STRING_OR_SLIP.sub(lambda match: _ESCAPE.sub(escape, match[1] or ""), text[start:])
