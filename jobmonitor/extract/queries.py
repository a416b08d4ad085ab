"""A user's selector, CSS or XPath, compiled once."""

import re
from functools import lru_cache
from typing import Any

from lxml import etree, html
from lxml.html import HtmlElement
from parsel import Selector, SelectorList, css2xpath

# None of these can begin a CSS selector.
_XPATH_STARTS = ("/", "./", "..", "(", "@")
_LITERAL = "'[^']*'|\"[^\"]*\""
_OPERATORS = ("and", "or", "div", "mod")
_NAMESPACES = {"re": "http://exslt.org/regular-expressions", "set": "http://exslt.org/sets"}


def select(node: Selector, query: str) -> SelectorList[Selector]:
    """CSS, or XPath when it starts with `/` or `./`."""
    return node.xpath(as_xpath(query))


def check_selector(query: str) -> None:
    """Raise ValueError, saying what is wrong, unless `query` can be run."""
    sample = html.fromstring("<div><a href='/'>a</a></div>")
    try:
        matches(sample, query)
        _check_functions(sample, as_xpath(query))
    except (SyntaxError, RuntimeError, etree.XPathError, ValueError) as error:
        kind = "XPath" if _is_xpath(query) else "CSS (XPath must start with / or ./)"
        raise ValueError(f"{query!r} is not valid {kind}: {error}") from None


def whole_elements(query: str) -> str:
    """CSS without `::text`, which would lose the words that sit in inner tags."""
    if "::text" not in query or _is_xpath(query):
        return query
    return re.sub(r"\s*::text\s*(?=,|$)", "", query) or "."


def matches(element: HtmlElement, query: str, *, inside: bool = False) -> list[Any]:
    """Elements, and strings that know their element. `inside` keeps a `//` query to `element`."""
    result = _compiled(query, inside)(element)
    return result if isinstance(result, list) else [result]


@lru_cache(maxsize=1024)
def _compiled(query: str, inside: bool) -> etree.XPath:
    path = as_xpath(query)
    if inside and path.startswith("//"):
        path = (
            f".{path}"
            if path.startswith(("//@", "//text()"))
            else f"descendant-or-self::{path[2:]}"
        )
    return etree.XPath(path, namespaces=_NAMESPACES)


def _check_functions(sample: HtmlElement, path: str) -> None:
    """An unknown function, such as XPath 2's `ends-with`, fails only once a page reaches it."""
    for name in re.findall(r"((?:\w+:)?[A-Za-z][\w-]*)\s*\(", re.sub(_LITERAL, "''", path)):
        try:
            sample.xpath(f"{name}()", namespaces=_NAMESPACES)
        except etree.XPathError as error:
            if "Unregistered function" in str(error) and name not in _OPERATORS:
                raise ValueError(f"XPath 1.0 has no function {name}()") from None
        except (TypeError, ValueError):
            continue  # One of parsel's functions, which wants its arguments.


def as_xpath(query: str) -> str:
    return query.strip() if _is_xpath(query) else css2xpath(query)


def _is_xpath(query: str) -> bool:
    return query.lstrip().startswith(_XPATH_STARTS) or query.strip() == "."
