"""CSS selectors for what repeats on a page, in names likely to outlast a redesign."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from jobmonitor.discovery.jobwords import JOB
from jobmonitor.extract.elements import is_overlay, lineage
from jobmonitor.extract.queries import matches

_ROW_TAGS = ("a", "article", "details", "div", "dt", "h2", "h3", "h4", "li", "p", "section", "tr")
_PAGE = ("html", "body")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{1,60}")
_FLEETING = re.compile(
    r"\d{3}|\d[a-z]+\d|^(?:css|sc|jsx|svelte|ng|is|has)-"
    r"|^(?:odd|even|first|last|active|current|selected|featured|new|open|show|hidden)$",
    re.IGNORECASE,
)
_STYLING = re.compile(
    r"(?:[mp][trblxyse]?|bg|text|font|col|gap|border|rounded|shadow|flex|grid|items|justify"
    r"|divide|space|overflow|max|min|d)(?:-|$)|[wh]-(?:\d|full)|block$|relative$|clearfix$"
)
_CHROME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|breadcrumbs?|cookies?)(?:\s|$)|nav.?menu",
    re.IGNORECASE,
)


def names_of(element: HtmlElement) -> list[str]:
    """`tag.class` for its lasting classes: those about jobs first, those about looks last."""
    if not _NAME.fullmatch(f"{element.tag}_"):
        return []
    classes = [name for name in element.get("class", "").split() if _lasts(name)]
    classes.sort(key=lambda name: (not JOB.search(name), bool(_STYLING.match(name))))
    return [f"{element.tag}.{name}" for name in classes]


def repeated(root: HtmlElement) -> dict[str, list[HtmlElement]]:
    """Each selector that might be the rows', with its elements outside menus and footers."""
    groups: dict[str, list[HtmlElement]] = defaultdict(list)
    pending = [root]
    while pending:
        element = pending.pop()
        if not isinstance(element.tag, str) or is_chrome(element):
            continue
        if element.tag in _ROW_TAGS:
            for selector in _row_selectors(element):
                groups[selector].append(element)
        pending += reversed(element)
    return groups


def is_chrome(element: HtmlElement) -> bool:
    if element.tag in (*_PAGE, "main"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return (
        element.tag in ("head", "nav", "select", "svg")
        or (element.tag in ("footer", "aside") and not _within_a_row(element))
        or element.get("role") in ("navigation", "contentinfo", "menu")
        or is_overlay(element)
        or (bool(_CHROME.search(names)) and not element.xpath(".//h1|.//main"))
    )


def container_of(rows: Sequence[HtmlElement], item: str) -> str:
    """The nearest well-named ancestor in which `item` finds these rows, and the fewest others."""
    shared = set(rows[-1].iterancestors())
    ancestors = [e for e in rows[0].iterancestors() if e in shared and e.tag not in _PAGE]
    root = rows[0].getroottree().getroot()
    fitting: dict[str, tuple[int, bool]] = {}
    for ancestor in ancestors[:6]:
        for name, is_vague in _container_names(ancestor):
            found = {row for box in matches(root, name) for row in matches(box, item)}
            if found.issuperset(rows) and ancestor not in found:
                fitting.setdefault(name, (len(found), is_vague))
    return min(fitting, key=fitting.__getitem__, default="body")


def _container_names(element: HtmlElement) -> Iterator[tuple[str, bool]]:
    """Each with whether an unrelated page is likely to have it too."""
    if _lasts(element.get("id", "")):
        yield f"#{element.get('id')}", False
    for name in names_of(element)[:2]:
        yield name, bool(_STYLING.match(name.partition(".")[2]))
    if element.tag in ("main", "table"):
        yield element.tag, True


def _row_selectors(element: HtmlElement) -> Iterator[str]:
    names = names_of(element)
    yield from names[:2]
    if not names and (parent := element.getparent()) is not None:
        if _NAME.fullmatch(f"{parent.tag}_"):
            yield f"{next(iter(names_of(parent)), parent.tag)} > {element.tag}"
        if element.tag in ("li", "tr", "article", "details"):
            yield element.tag
    if element.tag == "a" and (folder := _job_folder(element.get("href", ""))):
        yield f"a[href*='{folder}']"


def _job_folder(href: str) -> str | None:
    try:
        folder, _, last = urlsplit(href).path.rstrip("/").rpartition("/")
    except ValueError:
        return None
    is_safe = last and re.fullmatch(r"[A-Za-z/_-]+", folder)
    return f"{folder}/" if is_safe and JOB.search(folder) else None


def _lasts(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _FLEETING.search(name)


def _within_a_row(element: HtmlElement) -> bool:
    return any(each.tag in ("article", "li") for each in lineage(element))
