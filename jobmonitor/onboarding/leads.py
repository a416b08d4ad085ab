"""Where a company's page points: to a board, a feed, or the page that lists its jobs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from parsel import Selector

from jobmonitor.config.vendors import Board, board_key
from jobmonitor.core.urls import canonical, host_of
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.fields import link
from jobmonitor.extract.selectors import base_url
from jobmonitor.onboarding.addresses import board_of, web_address
from jobmonitor.onboarding.jobwords import ARTICLE, JOB

_EMBEDDED = 1_000  # A board that the page loads outweighs any number of links.
_MOST_BOARDS = 3
_URL = re.compile(r"(?:https?:)?//[^\s\"'<>\\`)]{4,400}")
_WIDGETS = {
    "lever": re.compile(r"leverJobsOptions\s*=\s*\{[^}]{0,300}?accountName\W+([\w.-]+)"),
    "greenhouse": re.compile(r"(?:boardToken|board_token|ghSlug)['\"]?\s*[:=]\s*['\"]([\w-]+)"),
}
_HOSTED = {"teamtailor": "teamtailor-cdn.com", "recruitee": "recruiteecdn.com"}
_LOGIN = re.compile(r"\.bamboohr\.com/(?:login|home|employee)")
_ALL = re.compile(r"\b(?:all|alle|toutes|todas)\b", re.IGNORECASE)
_OPENINGS = re.compile(r"\b(?:open|current|view|see|search|browse|offene)\b|opening|vacanc", re.I)
_JOIN = re.compile(r"join (?:us|our|the)|work (?:with|for|at) ", re.IGNORECASE)


def boards_in(page: Selector, url: str, row_links: Sequence[str] = ()) -> list[Board]:
    """The boards that may be this company's, likeliest first.

    `row_links` are the links of the page's own list. If they lead to many employers, their
    boards are not the page's.
    """
    weights: Counter[Board] = Counter()
    spellings: dict[Board, Board] = {}
    for board, weight in _mentions(page, url):
        weights[spellings.setdefault(board_key(*board), board)] += weight
    in_rows = Counter(board_key(*board) for board in map(board_of, row_links) if board)
    own = _letters(host_of(url))
    alike = [b for b in weights if len(name := _letters(_account(b))) > 2 and name in own]
    boards = [
        board
        for board, _ in weights.most_common()
        if board in alike or not 0 < in_rows[board_key(*board)] * 3 < len(row_links)
    ]
    if len(weights) > _MOST_BOARDS:
        boards = [b for b in boards if b in alike or weights[b] * 2 > weights.total()]
    boards.sort(key=lambda board: (weights[board] < _EMBEDDED, board not in alike))
    assets = " ".join(page.xpath("//script/@src | //link/@href").getall())
    hosted = [Board(spider, host_of(url)) for spider, cdn in _HOSTED.items() if cdn in assets]
    return (boards or [board for board in hosted if ":" not in board.board])[:_MOST_BOARDS]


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
        if element.tag == "iframe" and in_url and not only_to_all:
            merits[target] = 9
        elif in_text and _site(target) == _site(url) and (_ALL.search(text) or not only_to_all):
            merit = 1 + in_url + 2 * bool(_OPENINGS.search(text) or _ALL.search(text))
            merits[target] = max(merit, merits[target])
    return max(merits, key=merits.__getitem__, default=None)


def _mentions(page: Selector, url: str) -> Iterator[tuple[Board, int]]:
    base = base_url(page, url)
    for element in page.root.iter("*"):
        weight = 1 if element.tag == "a" else _EMBEDDED
        for name, value in element.attrib.items():
            if name in ("href", "src", "action"):
                yield from _board(link(value, base), weight)
            elif name.startswith("data-") and len(value) < 400:
                yield from _board(web_address(value), weight)
        if element.tag == "meta" and element.get("http-equiv", "").lower() == "refresh":
            yield from _board(next(iter(_URL.findall(element.get("content", ""))), None), weight)
        if element.tag == "script" and element.text:
            script = element.text.replace("\\/", "/").replace("\\u002F", "/")
            # A script's data may list other employers' jobs, so it counts as links do.
            for mentioned in _URL.findall(script):
                is_call = re.search(r"/embed|api\.|/api/", mentioned)
                yield from _board(web_address(mentioned), _EMBEDDED if is_call else 1)
            for spider, pattern in _WIDGETS.items():
                if spider in script.lower() and (found := pattern.search(script)):
                    yield Board(spider, found[1].strip(".")), _EMBEDDED


def _board(url: str | None, weight: int) -> Iterator[tuple[Board, int]]:
    if url and not _LOGIN.search(url) and (board := board_of(url)):
        yield board, weight


def _account(board: Board) -> str:
    return board.board.removeprefix("eu/").partition(".")[0]


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _site(url: str) -> list[str]:
    """Roughly the registered domain."""
    labels = host_of(url).split(".")
    is_second_level = len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3
    return labels[-3:] if is_second_level else labels[-2:]
