"""Whole JSON, XML and HTML documents, or a refusal that says why."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape, unescape
from html.entities import html5
from typing import Any, cast

from lxml import etree, html
from parsel import Selector
from pydantic_core import from_json
from w3lib.encoding import html_to_unicode

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.limits import (
    JSON_DEPTH,
    JSON_VALUES,
    MARKUP_DEPTH,
    MARKUP_TAGS,
    TAG_ATTRIBUTES,
)
from jobmonitor.core.secrets import shortened
from jobmonitor.extract.text import clean

_SMALL_MARKUP = 100_000

_SURROGATE_ESCAPE = re.compile(
    r"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE
)
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_CONTROL_ESCAPES = {code: f"\\u{code:04x}" for code in range(32)}
_HTML_START = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_TITLE = re.compile(r"<title[^<>]*>([^<]+)", re.IGNORECASE)
_PAGE_END = re.compile(r"</(?:html|body)(?:\s[^<>]*+)?>", re.IGNORECASE)
_XML_CONTROLS = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_XML_PROLOG = re.compile(r"(?:\s++|<\?.*?\?>|<!--.*?-->)*+(?=(<!DOCTYPE)?)", re.DOTALL)
_XML_STRAY = re.compile(
    r"""<!\[CDATA\[.*?(?:\]\]>|\Z) | <!--.*?(?:-->|\Z)  # Matched only to be passed over.
    | &(?!(?:amp|lt|gt|quot|apos);) (?:\#[0-9]{1,10}; | \#[xX][0-9a-fA-F]{1,10}; | \w{1,40};)?
    | <(?=[\s\d=$€£])""",
    re.VERBOSE | re.DOTALL,
)
# On Windows, libxml2 cannot run a path as long as our limit, so we go down in stages.
_STAGE = 250
_STAGE_DOWN = etree.XPath("/".join("*" * _STAGE))


def decode(body: bytes, content_type: str | None) -> str:
    """The text that a browser would see, less NULs, which parsers and databases refuse."""
    return html_to_unicode(content_type, body)[1].replace("\0", "")


def parse_json(body: bytes, content_type: str | None = None) -> Any:
    """Raises Unreadable. Another encoding, control characters and lone surrogates are forgiven."""
    if len(body) > JSON_VALUES and sum(map(body.count, (b",", b"[", b"{"))) > JSON_VALUES:
        raise _over(f"the JSON holds more than {JSON_VALUES:,} values")
    with suppress(ValueError):
        return from_json(body)
    text = _text(body, content_type)
    try:
        return from_json(_JSON_STRING.sub(_mended_json_string, text))
    except ValueError as error:
        if "recursion limit" in str(error):  # JSON_DEPTH is this parser's own limit.
            raise _nested("JSON", JSON_DEPTH) from None
        raise _not("JSON", text, str(error)) from None


def parse_xml(body: bytes, *, forgiving: bool = False) -> etree._Element:
    """The root of a whole, well-formed document that declares no entities. Raises Unreadable.

    `forgiving` reads a bare `&` or `<` and HTML's entities as text. Every tag must still close.
    """
    text = _text(body, None)
    if forgiving:
        text = _XML_STRAY.sub(_mended_xml_text, text)
    text = _XML_CONTROLS.sub("", text).lstrip()
    prolog = _XML_PROLOG.match(text)
    if prolog and prolog[1] and "<!ENTITY" in text:
        raise _over("the XML declares entities, which are never expanded")
    if _HTML_START.match(text, prolog.end() if prolog else 0):
        raise _not("XML", text, "")
    _check_tag_count("XML", text)
    data = text.encode()
    options: dict[str, Any] = {"encoding": "utf-8", "huge_tree": True, "resolve_entities": False}
    try:
        _check_attributes(data, etree.XMLParser, options)
        root = etree.fromstring(data, etree.XMLParser(no_network=True, **options))
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise _nested("XML", MARKUP_DEPTH) from None
        raise _not("XML", text, error.msg) from None
    if _is_too_deep(root):
        raise _nested("XML", MARKUP_DEPTH)
    return root


def parse_html(body: bytes, content_type: str | None, url: str) -> Selector:
    """The whole page, read as HTML whatever it claims to be. Raises Unreadable."""
    text = _text(body, content_type)
    _check_tag_count("page", text)
    # Browsers read on past these end tags, where libxml2 closes everything that is open.
    data = _PAGE_END.sub("", text).encode()
    options: dict[str, Any] = {"encoding": "utf-8", "huge_tree": True}
    _check_attributes(data, etree.HTMLParser, options)
    root = etree.fromstring(data, html.HTMLParser(**options), base_url=url)
    if root is None:
        raise Unreadable("empty_body", "the page has no content")
    root.extend(list(root.itersiblings("*")))
    # libxml2 gives up well beyond our limit, so a tree it cut short is always caught here.
    if _is_too_deep(root):
        raise _nested("page", MARKUP_DEPTH)
    return Selector(root=root, type="html")


def parse_fragment(markup: str, url: str) -> Selector:
    """Part of a page, such as a JSON reply may hold. Raises Unreadable."""
    body = f"<html><body>{markup}</body></html>".encode(errors="ignore")
    return parse_html(body, "text/html; charset=utf-8", url)


def _is_too_deep(root: etree._Element) -> bool:
    level: list[Any] = [root]
    for _ in range(MARKUP_DEPTH // _STAGE):
        level = [below for element in level for below in cast(list[Any], _STAGE_DOWN(element))]
    return bool(level)


class _AttributeLimit:
    """A parser target that builds nothing: a tree takes quadratic time in a tag's attributes."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(attributes) > TAG_ATTRIBUTES:
            raise _over(f"a tag has more than {TAG_ATTRIBUTES:,} attributes")

    def close(self) -> None:
        """The parser requires it."""


def _check_attributes(data: bytes, parser: Callable[..., Any], options: dict[str, Any]) -> None:
    if len(data) > _SMALL_MARKUP:
        etree.fromstring(data, parser(target=_AttributeLimit(), **options))


def _text(body: bytes, content_type: str | None) -> str:
    text = decode(body, content_type)
    if not text or text.isspace():
        raise Unreadable("empty_body", "the response has no content")
    return text


def _mended_json_string(string: re.Match[str]) -> str:
    return _SURROGATE_ESCAPE.sub(r"\1", string[0]).translate(_CONTROL_ESCAPES)


def _mended_xml_text(stray: re.Match[str]) -> str:
    text = stray[0]
    if text.startswith("<!"):
        return text
    if text.startswith("&#") or text[1:] in html5:
        text = unescape(text).replace("\ufffd", "")  # A number that is no character is dropped.
    return escape(text)


def _check_tag_count(kind: str, text: str) -> None:
    if len(text) > MARKUP_TAGS and text.count("<") > MARKUP_TAGS:
        raise _over(f"the {kind} holds more than {MARKUP_TAGS:,} tags")


def _not(kind: str, text: str, error: str) -> Unreadable:
    start = shortened(text, 4_000).lstrip()
    if start.startswith("<") and _HTML_START.search(start):
        title = _TITLE.search(start)
        titled = f' titled "{shortened(name, 120)}"' if title and (name := clean(title[1])) else ""
        return Unreadable("bad_format", f"an HTML page{titled} came where {kind} was due")
    if start.startswith("<" if kind == "XML" else ("{", "[")):
        return Unreadable("bad_format", f"the {kind} is cut short or malformed: {clean(error)}")
    quoted = shortened(clean(start) or "", 60)
    return Unreadable("bad_format", f'the response is not {kind}: it starts "{quoted}"')


def _nested(kind: str, limit: int) -> Unreadable:
    return _over(f"the {kind} is nested more than {limit:,} levels deep")


def _over(detail: str) -> Unreadable:
    return Unreadable("limit_exceeded", detail)
