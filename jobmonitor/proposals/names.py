"""Selectors for a page's elements, in names that are likely to outlast a redesign."""

import re

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_overlay, lineage
from jobmonitor.proposals.jobwords import JOB

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PAGE = ("html", "body")

_SHORTEST_PAGE = 200  # Characters.
_HOOKS = ("data-testid", "data-test", "data-qa", "data-cy", "data-automation-id", "itemprop")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{1,60}")
_FLEETING = re.compile(
    r"\d{3}|\d[a-z]+\d|^(?:css|sc|jsx|svelte|ng|is|has)-"
    r"|^(?:odd|even|first|last|active|current|selected|featured|new|open|show|hidden)$"
    r"|(?-i:^(?=[a-zA-Z]{5,7}$)[a-z]*[A-Z]+[a-z]{0,2}[A-Z])",
    re.IGNORECASE,
)
STYLING = re.compile(
    r"(?:[mp][trblxyse]?|bg|text|font|col|gap|border|rounded|shadow|flex|grid|items|justify"
    r"|divide|space|overflow|max|min|d)(?:-|$)|[wh]-(?:\d|full)|block$|relative$|clearfix$"
)
_CHROME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|breadcrumbs?|cookies?)(?:\s|$)|nav.?menu",
    re.IGNORECASE,
)


def names_of(element: HtmlElement) -> list[str]:
    """Its hooks and lasting classes: those about jobs first, those about looks last."""
    hooks = [
        f"[{name}='{value}']"
        for name in _HOOKS
        if (value := element.get(name)) and lasts(value) and not re.search(r"\d", value)
    ]
    classes = [name for name in element.get("class", "").split() if lasts(name)]
    if "sc-" in element.get("class", ""):  # Beside its `sc-` class, a library generates another.
        classes = [name for name in classes if not re.fullmatch(r"[a-z][A-Za-z]{4,6}", name)]
    classes.sort(key=lambda name: (not JOB.search(name), bool(STYLING.match(name))))
    return hooks + [f"{tag_of(element)}.{name}" for name in classes]


def tag_of(element: HtmlElement) -> str:
    return element.tag if re.fullmatch(r"[a-z][\w-]*", element.tag, re.ASCII) else "*"


def lasts(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _FLEETING.search(name)


def path_to(element: HtmlElement, top: HtmlElement) -> str:
    """An XPath by position, for an element that has no name."""
    steps: list[str] = []
    for each in lineage(element, top):
        before = sum(1 for _ in each.itersiblings(tag_of(each), preceding=True))
        steps.insert(0, f"{tag_of(each)}[{before + 1}]")
    return "/".join([".", *steps])


def literal(text: str) -> str | None:
    """`text` as an XPath string. The config would read `${NAME}` from the environment."""
    if "${" in text or ("'" in text and '"' in text):
        return None
    return f'"{text}"' if "'" in text else f"'{text}'"


def is_chrome(element: HtmlElement) -> bool:
    """Whether it is a menu, a footer or the like, and no part of the page's own content."""
    if element.tag in (*PAGE, "main"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    is_beside = element.tag in ("footer", "aside")
    return (
        element.tag in ("head", "nav", "select", "svg", "script", "style", "noscript", "label")
        or (is_beside and not any(each.tag in ("article", "li") for each in lineage(element)))
        or element.get("role") in ("navigation", "contentinfo", "menu")
        or is_overlay(element)
        or (bool(_CHROME.search(names)) and not _holds_the_page(element))
    )


def _holds_the_page(element: HtmlElement) -> bool:
    """A wrapper may be named after what stands above it, as `below-navbar` is."""
    if element.xpath(".//h1|.//main"):
        return True
    length = "string-length(normalize-space())"
    own = element.xpath(length)
    if own < _SHORTEST_PAGE:
        return False
    return bool(2 * sum(each.xpath(length) for each in element.iter("a")) < own) and not re.search(
        "footer|cookie", element.get("class", "") + element.get("id", ""), re.IGNORECASE
    )
