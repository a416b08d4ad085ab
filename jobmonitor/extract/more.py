"""What a page, a JSON reply or its headers show of more postings, with no setting to go by.

That includes the total in a line such as "Showing 1-10 of 1,234 jobs".
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from lxml.html import HtmlElement

from jobmonitor.core.secrets import shortened
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.text import clean

_LONGEST_TEXT = 300
_NUMBER = r"(?>\d{1,3}(?:[,.'’ ]\d{3})+(?!\d)|\d+)"
_OF_OR_SLASH = r"(?:\b(?:of|von|sur|de|di|van|av|af|z)\b|/)"
_PAGING = re.compile(
    rf"\b(?:page|seite|página|pagina) \d+(?: ?{_OF_OR_SLASH} ?\d+)?|\d+ pages\b"
    rf"|\d+(?: \w+)? (?:per|a|par|pro|por) (?:page|seite|página)"
    rf"|{_NUMBER} ?(?:[-–—]|to|bis|à) ?{_NUMBER}",
    re.IGNORECASE,
)
_INEXACT = re.compile(
    r"^\d+ ?/ ?\d+$|\d ?\+|\d[km]\b|\d[.,]\d\d?(?!\d)|[~>]"
    r"|\b(?:about|around|approx\w*\.?|over|more than|at least|up to|top|latest|first|last|plus de"
    r"|über|mehr als|más de) \d",
    re.IGNORECASE,
)
_OUT_OF = re.compile(rf"{_OF_OR_SLASH} ?({_NUMBER})", re.IGNORECASE)
_NONE = re.compile(
    r"\bno (?:\w+ ){0,2}(?:jobs|results|positions|openings|roles|vacancies)\b", re.IGNORECASE
)


def total_in(text: str) -> int | None:
    """None when the line gives an estimate, counts pages, or has several candidates."""
    if len(text) > _LONGEST_TEXT or _INEXACT.search(text):
        return None
    if not re.search(r"\d", text):
        return 0 if _NONE.search(text) else None
    rest = _PAGING.sub(" ", text)
    numbers = _OUT_OF.findall(rest) or re.findall(rf"(?<![A-Za-z\d]){_NUMBER}", rest)
    totals = {int(re.sub(r"\D", "", number)) for number in numbers}
    return totals.pop() if len(totals) == 1 else None


_LINK_TO_NEXT = re.compile(r"""<[^<>]++>[^<>]*?\brel\s*=\s*["']?(?:\w+ )*next\b""", re.I)
_NEXT_HEADER = re.compile(r"x-(?:pagination-)?(?:next-(?:page|cursor)|has-more)")
_TOTAL_HEADER = re.compile(r"x-(?:wp-|pagination-)?total(?:-?count)?")
_PAGES_HEADER = re.compile(r"x-(?:wp-|pagination-)?(?:total-?pages|page-count)")

# JSON keys are compared in lower case, with letters only.
_MORE_KEY = re.compile(
    r"has(?:more|next)\w*|more(?:results|items|available)?|(?:is)?truncated"
    r"|(?:odata)?next(?:token|(?:page|cursor|url|link|offset)\w*)?|continuationtoken"
)
_LAST_KEY = re.compile(r"(?:is)?last(?:page)?")
_THINGS = r"(?:count|results?|hits?|items|records|elements|entries|size|jobs?|positions|postings)"
_TOTAL_KEY = re.compile(
    rf"total{_THINGS}?(?:count|found)?|{_THINGS}(?:count|total)|(?:odata)?count|numfound|nbhits"
)
_PAGES_KEY = re.compile(r"(?:total|(?:max)?num|nb|numberof)?pages|(?:total)?pagecount|lastpage")
_ABOUT_THE_LIST = re.compile(r"meta\w*|pag(?:e|ing|ination|er)(?:info)?|info|summary|total")
_DEEPEST = 8
_ERROR_KEY = re.compile(r"err(?:or)?s?(?:message|msg|code|description)?|exception|fault")
_NO_ERROR = re.compile(r"0+|200|ok|none|null|false|success", re.I)
_ONLY_THE_END = re.compile(
    r"\bno (?:\w+ )?(?:more|results?|jobs?|records|items|postings|positions|matches)\b"
    r"|out of (?:range|bounds)|invalid page|page (?:\w+ )?(?:not found|does not exist|exceeds)",
    re.I,
)

_POSTINGS = (
    r"(?:open |current |available |offene |matching )?(?:jobs?|job openings|positions|openings"
    r"|roles|vacanc\w+|results|opportunities|stellen\w*|ergebnisse\w?|treffer|offres|postes"
    r"|résultats|ofertas|resultados|empleos|vacatures|resultaten|offerte|risultati|vagas|ofert)"
)
_OF = r"(?:of|out of|von|sur|de|di|van|av|af|z)"
_COUNT_LINE = re.compile(
    rf"(?:\w+ ){{0,3}}(?:\d+ ?(?:[-–—]|to|bis|à) ?\d+ {_OF} \d[\d,. ]*(?:{_POSTINGS})?"
    rf"|(?:showing|displaying|zeige|vis[ae]r|mostrando|toont) \d+ {_OF} \d[\d,. ]*"
    rf"|(?:\d+ {_OF} )?\d[\d,. ]*{_POSTINGS}(?: found| available| gefunden)?)\.?",
    re.I,
)
_PAGE_LINE = re.compile(
    rf"(?:page|seite|p[aá]gina|sida|side|strona) (\d+)(?: {_OF} | ?/ ?)(\d+)", re.IGNORECASE
)
_COUNT_FIRST = re.compile(r"[全共총] ?(\d+) ?[件条條个건].*|(\d+) ?件中.*")
_LONGEST_LINE = 70
_ROW_TAGS = ("a", "li", "tr", "article", "label", "option", "footer", "script", "style")


def header_controls(headers: Mapping[str, str]) -> list[str]:
    found = ["the Link header"] if _LINK_TO_NEXT.search(headers.get("link", "")) else []
    found += [
        f"the header {name}"
        for name, value in headers.items()
        if _NEXT_HEADER.fullmatch(name) and value.strip().lower() not in ("", "0", "false", "null")
    ]
    return [f"{name} names a next page" for name in found]


def header_counts(headers: Mapping[str, str]) -> tuple[dict[str, int], dict[str, int]]:
    """The numbers of postings, and of pages, that the headers state."""

    def named(pattern: re.Pattern[str]) -> dict[str, int]:
        found = {name: _count(value) for name, value in headers.items() if pattern.fullmatch(name)}
        return {f"the header {name}": count for name, count in found.items()}

    return named(_TOTAL_HEADER), named(_PAGES_HEADER)


def json_controls(data: Any) -> list[str]:
    """Keys outside the rows, such as `has_more`, that say that they are not all."""
    found = [path for path, key, value in _entries(data) if _promises_more(key, value)]
    return [f'the reply has "{path}"' for path in found]


def json_counts(data: Any, container: str) -> tuple[dict[str, int], dict[str, int]]:
    """The numbers of postings, and of pages, stated on the way to the rows or in `meta`."""
    entries = list(_entries(data, within={_key(name) for name in re.findall(r"\w+", container)}))

    def named(pattern: re.Pattern[str]) -> dict[str, int]:
        return {
            f'"{path}"': _count(value) for path, key, value in entries if pattern.fullmatch(key)
        }

    return named(_TOTAL_KEY), named(_PAGES_KEY)


def json_error(data: Any) -> str | None:
    """What the reply says went wrong. "No more results" is how some boards end their lists."""
    if not isinstance(data, dict):
        return None
    faults = [(name, value) for name, value in data.items() if _is_fault(_key(name), value)]
    words = " ".join(value for value in data.values() if isinstance(value, str))
    if not faults or _ONLY_THE_END.search(f"{faults} {words}"):
        return None
    name, value = faults[0]
    return f'"{name}": {shortened(clean(str(value)) or "", 80)}'


def page_lines(page: HtmlElement) -> tuple[list[str], dict[str, int]]:
    """Signs and totals in lines such as "Page 1 of 3" and "Showing 1-10 of 25 jobs"."""
    controls: list[str] = []
    totals: list[int] = []
    for line in _lines_with_numbers(page):
        if (place := _PAGE_LINE.fullmatch(line)) and int(place[1]) < int(place[2]):
            controls = ["the page says that it is not the last"]
        elif _COUNT_LINE.fullmatch(line):
            totals.append(total_in(line) or 0)
        elif count := _COUNT_FIRST.fullmatch(line):
            totals.append(int(count[1] or count[2]))
    return controls, {"a line of the page": max(totals)} if totals else {}


def _lines_with_numbers(page: HtmlElement) -> Iterator[str]:
    """Short texts outside rows, links and filters, whose numbers are about something else."""
    numbered = [
        each for each in page.iter("*") if len(each) < 6 and re.search(r"\d", each.text or "")
    ]
    parents = dict.fromkeys(each.getparent() for each in numbered if not len(each))
    around = [each for each in parents if each is not None and len(each) < 6]
    for element in dict.fromkeys([*numbered, *around]):
        is_in_a_row = next(element.iterancestors(*_ROW_TAGS), None) is not None
        if is_in_a_row or any(len(child) for child in element):
            continue
        line = "" if element.tag in _ROW_TAGS else text_of(element) or ""
        if 0 < len(line) <= _LONGEST_LINE and not any(map(is_hidden, lineage(element))):
            yield line


def _entries(
    data: Any, within: Collection[str] | None = None, path: tuple[str, ...] = ()
) -> Iterator[tuple[str, str, Any]]:
    """The path, plain key and value of what stands outside any list."""
    if not isinstance(data, dict) or len(path) >= _DEEPEST:
        return
    for name, value in data.items():
        key = _key(name)
        # Some boards key their data by ids, which would give one sign a new name on each run.
        here = (*path, shortened(name, 40) if not re.search(r"\d", name) else "*")
        yield ".".join(here), key, value
        if within is None or key in within or _ABOUT_THE_LIST.fullmatch(key):
            yield from _entries(value, within, here)


def _promises_more(key: str, value: Any) -> bool:
    if _LAST_KEY.fullmatch(key):
        return value is False
    if not _MORE_KEY.fullmatch(key):
        return False
    if isinstance(value, dict):
        return any(value.values())
    if isinstance(value, str):  # A page's data also holds the labels of its buttons.
        is_label = " " in value or (value.istitle() and value.isalpha())
        return not is_label and value.lower() not in ("", "0", "-1", "false", "null", "none")
    return bool(value) and value != -1


def _is_fault(key: str, value: Any) -> bool:
    if key in ("success", "ok"):
        return value is False
    if key in ("status", "statuscode", "code"):
        return bool(re.fullmatch(r"err\w*|fail\w*|timeout|429|5\d\d", str(value), re.I))
    parts = value.values() if isinstance(value, dict) else [value]
    stated = (part and not _NO_ERROR.fullmatch(str(part)) for part in parts)
    return bool(_ERROR_KEY.fullmatch(key)) and any(stated)


def _key(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _count(value: Any) -> int:
    if isinstance(value, dict):  # As Elasticsearch gives it.
        value = value.get("value")
    return int(value) if re.fullmatch(r"[0-9]{1,9}", str(value)) else 0
