"""A good reply with one thing wrong, for each thing in it."""

import json
import re

from lxml import etree, html

ODD_VALUES = (None, 7, "text", [["x"], None], {"name": {}})

_JSON_IN_SCRIPT = re.compile(r"(?:json[\"'][^<>]*>|[\w\]] ?=)\s*(?=[{\[])")


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in list(value.values() if isinstance(value, dict) else value):
            yield from objects_in(part)


def damaged(body):
    """Each damaged copy of `body`, as text. `body` is a JSON value, or HTML or XML as text."""
    if not isinstance(body, str):
        yield from _with_odd_values(body)
        return
    yield from _with_less_markup(body)
    for start in (found.end() for found in _JSON_IN_SCRIPT.finditer(body)):
        try:
            value, end = json.JSONDecoder().raw_decode(body, start)
        except ValueError:
            continue
        yield from (body[:start] + odd + body[end:] for odd in _with_odd_values(value))


def _with_odd_values(document):
    for found in list(objects_in(document)):
        for key, value in list(found.items()):
            for odd in ODD_VALUES:
                found[key] = odd
                text = json.dumps(document)
                found[key] = value
                yield text


def _with_less_markup(text):
    """Without each element in turn, then with it emptied of its attributes and content."""
    is_html = "<html" in text.lower()
    parse, method = (html.document_fromstring, "html") if is_html else (etree.fromstring, "xml")
    for number in range(len(parse(text.encode()).findall(".//*"))):
        for spoil in (lambda each: each.getparent().remove(each), lambda each: each.clear()):
            root = parse(text.encode())
            spoil(root.findall(".//*")[number])
            yield etree.tostring(root, encoding="unicode", method=method)
