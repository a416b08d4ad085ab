"""Selectors for a page's elements, in names that are likely to outlast a redesign."""

import re

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_overlay, lineage
from jobmonitor.proposals.jobwords import JOB

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PAGE = ("html", "body")
BOLD = ("strong", "b")
INLINE = (*BOLD, "em", "i", "u", "font", "a", "span")

_SHORTEST_PAGE = 200  # Characters.
_HOOKS = ("data-testid", "data-test", "data-qa", "data-cy", "data-automation-id", "itemprop")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{1,60}")
_FLEETING = re.compile(
    r"\d{3}|_\d+$|\d[a-z]+\d|^(?:css|sc|jsx|svelte|ng|is|has)-"
    r"|(?:odd|even)$|^(?:first|last|active|current|selected|featured|new|open|show|hidden)$"
    r"|(?-i:^(?=[a-zA-Z]{5,7}$)[a-z]*[A-Z]+[a-z]{0,2}[A-Z])",
    re.IGNORECASE,
)
STYLING = re.compile(
    r"(?:[mp][trblxyse]?|bg|text|font|col|gap|border|rounded|shadow|flex|grid|items|justify"
    r"|divide|space|overflow|max|min|d)(?:-|$)|[wh]-(?:\d|full)|block$|relative$|clearfix$"
)
_FOOT = re.compile(r"(?:^|[\s_-])(?<!pre.)(?:footer|breadcrumbs?|cookies?)(?:\s|$)", re.IGNORECASE)
_MENU = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|portlet|widget-area|filters|facets)(?:\s|$)|nav.?menu",
    re.I,
)
_NO_CONTENT = ("head", "select", "svg", "script", "style", "noscript")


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


def path_to(element: HtmlElement, top: HtmlElement, *, from_end: bool = False) -> str:
    """An XPath by position, for an element that has no name."""
    steps: list[str] = []
    for each in lineage(element, top):
        before = sum(1 for _ in each.itersiblings(tag_of(each), preceding=True))
        after = sum(1 for _ in each.itersiblings(tag_of(each))) if from_end and before else None
        place = before + 1 if after is None else f"last() - {after}".removesuffix(" - 0")
        steps.insert(0, f"{tag_of(each)}[{place}]")
    return "/".join([".", *steps])


def literal(text: str) -> str | None:
    """`text` as an XPath string. The config would read `${NAME}` from the environment."""
    if "${" in text or ("'" in text and '"' in text):
        return None
    return f'"{text}"' if "'" in text else f"'{text}'"


def is_chrome(element: HtmlElement) -> bool:
    """Whether it is the site's navigation, its footer or the like, where no job is listed."""
    if element.tag in (*PAGE, "main"):
        return False
    if element.tag in _NO_CONTENT or is_overlay(element):
        return True
    if element.tag == "nav":
        return next(element.iterancestors("main"), None) is None
    if element.tag == "label" and element.xpath("ancestor::form | .//input"):  # A filter's.
        return True
    if element.tag == "footer" or _FOOT.search(_names(element)):
        is_a_cards = any(each.tag in ("article", "li") for each in lineage(element))
        return not (is_a_cards or element.xpath(".//h1|.//main"))
    return element.get("role") in ("navigation", "contentinfo", "menu")


def is_beside(element: HtmlElement) -> bool:
    """Whether it is a sidebar or a menu. Jobs there are as often a few of a longer list."""
    if element.tag == "header" and len(element.findall(".//a")) > 2:
        return not element.xpath("ancestor::*[self::main or self::article or self::li] | .//h1")
    if element.tag in ("aside", "nav"):
        return not any(each.tag in ("article", "li") for each in lineage(element))
    is_named_so = element.tag not in (*PAGE, "main") and _MENU.search(_names(element))
    return bool(is_named_so) and not _holds_the_page(element)


def is_outside_content(element: HtmlElement) -> bool:
    return any(is_chrome(each) or is_beside(each) for each in lineage(element))


def _names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}"


def _holds_the_page(element: HtmlElement) -> bool:
    """A wrapper may be named after what stands above it, as `below-navbar` is."""
    if element.xpath(".//h1|.//main"):
        return True
    length = "string-length(normalize-space())"
    own = element.xpath(length)
    if own < _SHORTEST_PAGE:
        return False
    return bool(2 * sum(each.xpath(length) for each in element.iter("a")) < own)
