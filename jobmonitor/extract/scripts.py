"""Data that a page holds in its scripts. Nothing is run: only literal values are read.

A value is named by its element's `id`, as in `<script id="__NEXT_DATA__" type="application/json">`,
or by what it is assigned to, as in `window.pageData = {...}`, which is named `pageData`. A JSON
element with no `id` is named by its place among those: `json[0]`, `json[1]`. JSON in an
attribute is named after it, and likewise counted: `@data-page[0]`.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from parsel import Selector

from jobmonitor.core.errors import Unreadable
from jobmonitor.extract.documents import parse_json

_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\$]++|\\.|\$(?!\{))*+`)"""
_KEY = r"""\[["']([\w$-]{1,100})["']\]"""
_ASSIGNMENT = re.compile(
    rf"(?<![\w$.])(?P<name>[\w$]++(?:\.[\w$]++|{_KEY})*+)\s*+=\s*+(?=[\[{{]|JSON\.parse\()"
)
_PARSED_STRING = re.compile(
    rf"JSON\.parse\(\s*+(?P<encoded>decodeURIComponent\(\s*+)?(?P<string>{_STRING})\s*+\)",
    re.DOTALL,
)
_GAP = r"(?:\s++|//[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_TOKEN = re.compile(
    rf"""{_GAP} (?:
        (?P<string>{_STRING}) | (?P<key>[\w$]++)(?=\s*+:) | (?P<mark>[\[\]{{}}:,])
        | (?P<number>-?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)
        | (?P<word>true|false|null|undefined|void\ 0|NaN|![01])
    )""",
    re.VERBOSE | re.DOTALL,
)
_WORDS = {"true": "true", "!0": "true", "false": "false", "!1": "false"}  # Any other is null.
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|(.))", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "", "\n": ""}
_GLOBAL = re.compile(r"^(?:window|self|globalThis)\.")


def script_values(page: Selector) -> dict[str, Any]:
    """Every object and list that can be read, by name, in the page's order."""
    values = {}
    for name, text in _latest_texts(page).items():
        with suppress(Unreadable):
            if isinstance(value := _parsed(name, text), dict | list):
                values[name] = value
    return values


def script_value(page: Selector, name: str) -> Any:
    """The value of that name. Raises Unreadable if it is missing, cut short or no literal."""
    texts, plain = _latest_texts(page), _plain_name(name)
    if plain not in texts:
        raise Unreadable("container_missing", f'no script of the page holds "{name}"')
    return _parsed(name, texts[plain])


def value_after(text: str, marker: str) -> Any:
    """The literal that follows `marker`, such as `new Board(`, in any text. Raises Unreadable."""
    _, found, rest = text.partition(marker)
    if not found:
        raise Unreadable("container_missing", f'the page does not hold "{marker}"')
    return _parsed(marker, _literal(rest.lstrip(), 0)[0])


def _parsed(name: str, text: str | None) -> Any:
    if text is None:
        raise Unreadable("bad_format", f'"{name}" is cut short, or is code and not plain data')
    return parse_json(text.encode(errors="ignore"))


def _latest_texts(page: Selector) -> dict[str, str | None]:
    """As in a browser, the last assignment holds, so `jobs = []` gives way to a later list."""
    return dict(_texts(page))


def _texts(page: Selector) -> Iterator[tuple[str, str | None]]:
    """Each name with its value as JSON text, or with None where that is no whole literal."""
    unnamed = 0
    for script in page.root.iter("script"):
        text = script.text or ""
        if "json" not in script.get("type", "").lower():
            yield from _assignments(text)
        elif name := script.get("id"):
            yield name, _uncommented(text)
        elif "ld+json" not in script.get("type").lower():
            yield f"json[{unnamed}]", _uncommented(text)
            unnamed += 1
    counts: Counter[str] = Counter()
    for value in page.root.xpath("""//@*[starts-with(., '{"') or starts-with(., '[{')]"""):
        yield f"@{value.attrname}[{counts[value.attrname]}]", str(value)
        counts[value.attrname] += 1


def _uncommented(text: str) -> str:
    return text.strip().removeprefix("<!--").removesuffix("-->")


def _assignments(code: str) -> Iterator[tuple[str, str | None]]:
    at = 0
    while found := _ASSIGNMENT.search(code, at):
        text, at = _literal(code, found.end())
        yield _plain_name(found["name"]), text


def _plain_name(name: str) -> str:
    """`window["app"].jobs`, `window.app.jobs` and `app.jobs` are one name."""
    return _GLOBAL.sub("", re.sub(_KEY, r".\1", name.removeprefix("#")))


def _literal(code: str, at: int) -> tuple[str | None, int]:
    """The JavaScript object or list at `at` as JSON text, and where reading stopped."""
    if call := _PARSED_STRING.match(code, at):
        text = _unquoted(call["string"])
        return unquote(text) if call["encoded"] else text, call.end()
    pieces: list[str] = []
    depth = 0
    while token := _TOKEN.match(code, at):
        at, piece = token.end(), _as_json(token)
        if piece in ("{", "["):
            depth += 1
        elif piece in ("}", "]"):
            depth -= 1
            if pieces and pieces[-1] == ",":
                pieces.pop()
        pieces.append(piece)
        if depth <= 0:
            return " ".join(pieces), at
    return None, at


def _as_json(token: re.Match[str]) -> str:
    if token["string"]:
        return json.dumps(_unquoted(token["string"]))
    if token["key"]:
        return json.dumps(token["key"])
    if token["word"]:
        return _WORDS.get(token["word"], "null")
    if token["number"]:
        return re.sub(r"(?<!\d)\.", "0.", token["number"]).removesuffix(".")
    return token["mark"]


def _unquoted(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2] or escape[3]
        return chr(int(code, 16)) if code else _ESCAPED.get(escape[4], escape[4])

    if "\\" not in string:
        return string[1:-1]
    # Through UTF-16, which joins the two halves that an emoji is escaped as.
    text = _ESCAPE.sub(character, string[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
