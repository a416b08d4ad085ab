"""Where a company's page points: to a board, a feed, or the page that lists its jobs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lxml import etree
from parsel import Selector

from jobmonitor.config.vendors import BUILT_IN, Board, Vendors
from jobmonitor.core.urls import canonical, host_of
from jobmonitor.discovery.addresses import web_address
from jobmonitor.discovery.companies import site_of
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.fields import link
from jobmonitor.extract.selectors import base_url
from jobmonitor.proposals.jobwords import ARTICLE, JOB, POSTING
from jobmonitor.proposals.names import is_outside_content

_EMBEDDED = 1_000  # A board that the page loads outweighs any number of links.
_MOST_BOARDS = 12
_URL = re.compile(r"(?:https?:)?//[^\s\"'<>\\`)]{4,400}")
_ALL = re.compile(r"\b(?:all|alle|toutes|todas|tutte|(?:our|unsere|nos|onze) \d+)\b", re.IGNORECASE)
_OPENINGS = re.compile(r"\b(?:open|current|view|see|search|browse|offene)\b|opening|vacanc", re.I)
_JOIN = re.compile(r"join (?:us|our|the)|work (?:with|for|at) ", re.IGNORECASE)


def boards_in(
    page: Selector, url: str, row_links: Sequence[str] = (), vendors: Vendors = BUILT_IN
) -> list[Board]:
    """The boards that may be this company's, likeliest first.

    `row_links` are the links of the page's own list. If they lead to many employers, their
    boards are not the page's.
    """
    weights: Counter[Board] = Counter()
    spellings: dict[Board, Board] = {}
    for board, weight in _mentions(page, url, vendors):
        weights[spellings.setdefault(vendors.board_key(*board), board)] += weight
    in_rows = Counter(
        vendors.board_key(*board) for board in map(vendors.board_of, row_links) if board
    )
    alike = [board for board in weights if _is_named_like(board, host_of(url), vendors)]
    boards = [
        board
        for board, _ in weights.most_common()
        if board in alike or not 0 < in_rows[vendors.board_key(*board)] * 3 < len(row_links)
    ]
    if len(weights) > _MOST_BOARDS:
        boards = [b for b in boards if b in alike or weights[b] * 2 > weights.total()]
    boards.sort(key=lambda board: (weights[board] < _EMBEDDED, board not in alike))
    return boards[:_MOST_BOARDS]


def likely_own(
    boards: Sequence[Board], page: Selector, url: str, name: str | None, vendors: Vendors
) -> list[Board]:
    """The boards that the page loads, and those named like its site or company.

    Those of several employers, such as `acme` and `acme-labs`, are none of them likelier.
    """
    loaded = {board for board, weight in _mentions(page, url, vendors) if weight == _EMBEDDED}
    names = f"{host_of(url)} {name or ''}"
    named = [employer_of(b, vendors) for b in boards if _is_named_like(b, names, vendors)]
    alike = [board for board in boards if employer_of(board, vendors).startswith(tuple(named))]
    likely = []
    for group in ([board for board in boards if board in loaded], alike):
        if len({employer_of(board, vendors) for board in group}) == 1:
            likely += group
    return likely


def feeds_in(page: Selector, url: str) -> list[tuple[str, bool]]:
    """The page's feeds, each with whether its name says that it is about jobs."""
    base = base_url(page, url)
    feeds: dict[str, bool] = {}
    for element in page.root.iter("link", "a"):
        target = link(element.get("href"), base) or ""
        path = target.split("/", 3)[-1]
        label = f"{element.get('title', '')} {text_of(element) or ''} {path}"
        typed = re.search(r"(?:rss|atom)\+xml", element.get("type", ""))
        named = re.search(r"(?:^|[./])(?:rss|atom|feed)(?:\.xml)?/?(?:\?|$)", path, re.IGNORECASE)
        if target and (typed or named) and "comment" not in label.lower():
            feeds.setdefault(target, bool(JOB.search(label)))
    return sorted(feeds.items(), key=lambda feed: not feed[1])[:2]


def onward_link(page: Selector, url: str, *, only_to_all: bool = False) -> str | None:
    """The frame or link most likely to lead to the list of jobs.

    A page that shows jobs itself is left `only_to_all`: by a link such as "View all jobs".
    """
    base = base_url(page, url)
    merits: Counter[str] = Counter()
    for element in page.root.iter("a", "iframe"):
        target = link(element.get("href") or element.get("src"), base)
        if not target or canonical(target) == canonical(url) or ARTICLE.search(target):
            continue
        text = text_of(element) or ""
        in_url = bool(JOB.search(target.replace(f"//{host_of(url)}", "")))
        in_text = len(text) < 40 and bool(JOB.search(text) or _JOIN.search(text))
        is_own_site = site_of(target) == site_of(url)
        if element.tag == "iframe" and in_url and not only_to_all:
            merits[target] = 9
        elif in_text and (_ALL.search(text) or (is_own_site and not only_to_all)):
            merit = 1 + in_url + 2 * bool(_OPENINGS.search(text) or _ALL.search(text))
            merits[target] = max(merit * is_own_site, merits[target])
    return max(merits, key=merits.__getitem__, default=None)


def links_to_all_jobs(page: Selector, url: str) -> bool:
    """Whether the page's own content has a link such as "View all jobs", to any site."""
    base = base_url(page, url)
    for anchor in page.root.iter("a"):
        text, target = text_of(anchor) or "", link(anchor.get("href"), base)
        says_so = len(text) < 40 and _ALL.search(text) and POSTING.search(text)
        is_elsewhere = target and canonical(target) != canonical(url)
        if says_so and is_elsewhere and not is_outside_content(anchor):
            return True
    return False


def _mentions(page: Selector, url: str, vendors: Vendors) -> Iterator[tuple[Board, int]]:
    """Each board that the page names, with the weight of that mention."""
    for address, weight in _addresses(page, url):
        board = vendors.board_of(address) if address else None
        if address and board and not any(s in address for s in vendors[board.spider].false_signs):
            yield board, weight
    signs = [(vendor.name, *sign) for vendor in vendors for sign in vendor.script_signs]
    for script in filter(None, map(_script_in, page.root.iter("script"))):
        lowered = script.lower()
        for spider, word, pattern in signs:
            if word in lowered and (found := re.search(pattern, script)):
                yield Board(spider, found[1].strip(".")), _EMBEDDED


def _addresses(page: Selector, url: str) -> Iterator[tuple[str | None, int]]:
    base = base_url(page, url)
    for element in page.root.iter("*"):
        weight = 1 if element.tag == "a" else _EMBEDDED
        for name, value in element.attrib.items():
            if name in ("href", "src", "action"):
                yield link(value, base), weight
            elif name.startswith("data-") and len(value) < 400:
                yield web_address(value), weight
        if element.tag == "meta" and element.get("http-equiv", "").lower() == "refresh":
            yield next(iter(_URL.findall(element.get("content", ""))), None), weight
        if element.tag == "script":
            # A script's data may list other employers' jobs, so it counts as links do.
            for mentioned in _URL.findall(_script_in(element)):
                is_call = re.search(r"/embed|api\.|/api/", mentioned)
                yield web_address(mentioned), _EMBEDDED if is_call else 1


def _script_in(element: etree._Element) -> str:
    return (element.text or "").replace("\\/", "/").replace("\\u002F", "/")


def employer_of(board: Board, vendors: Vendors) -> str:
    return _letters(vendors[board.spider].employer_in(board.board).partition(".")[0])


def _is_named_like(board: Board, names: str, vendors: Vendors) -> bool:
    employer = employer_of(board, vendors)
    return len(employer) > 2 and employer in _letters(names)


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())
