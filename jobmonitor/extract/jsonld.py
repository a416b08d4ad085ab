"""A page's structured data: JSON-LD blocks, read one by one and forgivingly, and microdata."""

import html
import json
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree
from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.extract.elements import markup_of, text_of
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


_DEEPEST_ITEM = 4  # JobPosting, Place, PostalAddress, Country.
_MOST_VALUES = 200
_PROPERTY_NAMES = """
    address addressCountry addressLocality addressRegion applicantLocationRequirements baseSalary
    currency datePosted department description employmentType employmentUnit hiringOrganization
    identifier inLanguage jobLocation jobLocationType maxValue minValue name price priceCurrency
    salaryCurrency sameAs streetAddress title unitText url validThrough value
"""
_PROPERTIES = frozenset(_PROPERTY_NAMES.split())
_TYPED = etree.XPath("descendant-or-self::*[@itemtype][not(ancestor::template)]")


def posting_items(page: Selector) -> list[dict[str, Any]]:
    typed: Any = _TYPED(page.root)
    return [_item(scope, 1) for scope in typed if is_posting(scope.get("itemtype").split())]


def _item(scope: HtmlElement, depth: int) -> dict[str, Any]:
    item: dict[str, list[object]] = {}
    pending = list(scope.iterchildren("*", reversed=True))
    while pending:
        element = pending.pop()
        nested = "itemscope" in element.attrib or "itemtype" in element.attrib
        names = {name.rpartition("/")[2] for name in element.get("itemprop", "").split()}
        for name in names & _PROPERTIES:
            values = item.setdefault(name, [])
            if len(values) < _MOST_VALUES:
                inner = _item(element, depth + 1) if nested and depth < _DEEPEST_ITEM else None
                values.append(inner or _value(element, name))
        if not nested:
            pending += element.iterchildren("*", reversed=True)
    return item


def _value(element: HtmlElement, name: str) -> str | None:
    attributes = ["content", "datetime"]
    if name in ("url", "sameAs") or element.tag == "link":
        attributes.append("href")
    if element.tag in ("data", "meter"):
        attributes.append("value")
    for attribute in attributes:
        if value := element.get(attribute):
            return str(value)
    return markup_of(element) if name == "description" else text_of(element)
