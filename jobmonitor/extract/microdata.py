"""JobPosting microdata, turned into the shape of JSON-LD."""

from typing import Any

from lxml import etree
from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.extract.elements import markup_of, text_of
from jobmonitor.extract.jsonld import is_posting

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
