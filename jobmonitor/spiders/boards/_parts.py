"""What several vendors' postings have in common."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from html import escape
from typing import Any
from urllib.parse import quote

from lxml import etree

from jobmonitor.core.money import format_salary
from jobmonitor.core.postings.content import SalaryInNamedCurrency
from jobmonitor.core.secrets import shortened
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import Salary, Unreadable, at


def segment(value: object) -> str:
    """`value` as one segment of a URL's path."""
    return quote(clean(value) or "", safe="")


def posting_at(value: Any, *path: str | int, needs: str) -> dict[str, Any]:
    """The posting in a detail's JSON. One that lacks its text must not replace the stored one."""
    posting = at(value, *path)
    if not isinstance(posting, dict) or needs not in posting:
        where = ".".join(map(str, (*path, needs)))
        raise Unreadable("container_missing", f'the reply has no "{where}"')
    return posting


def noted(row: Any, notes: dict[str, Any]) -> Any:
    """A JSON row with what its walk knows of it, since `read_row` is given nothing else."""
    return row | notes if isinstance(row, dict) else row


def children(root: etree._Element, parent: str, child: str) -> list[etree._Element]:
    """An XML list. Only a root with nothing at all in it is an empty one."""
    if root.tag != parent:
        raise Unreadable(
            "container_missing", f"the root is <{shortened(root.tag, 80)}>, not <{parent}>"
        )
    rows = root.findall(child)
    if not rows and (root.find("*") is not None or clean(root.text)):
        raise Unreadable("container_missing", f"<{parent}> holds no <{child}>")
    return rows


def sections(parts: Iterable[tuple[object, object]]) -> str | None:
    """A description from headings, which are plain text, and the HTML under each."""
    texts = ((clean(heading), html_to_text(markup)) for heading, markup in parts)
    return "\n\n".join(piece for part in texts if part[1] for piece in part if piece) or None


def html_or_plain(markup: object, plain: object) -> object:
    return markup or (escape(plain) if isinstance(plain, str) else None)


def widest(ranges: Iterable[Salary | None], text: object = None) -> Salary | None:
    """One range over a posting's several. Those in unlike currencies or periods stay as text."""
    pays = [pay for pay in ranges if pay]
    if len(pays) < 2:
        return replace(pays[0], text=clean(text)) if pays and text else next(iter(pays), None)
    if len({(pay.currency, pay.period) for pay in pays}) > 1:
        said = sorted({words for pay in pays if (words := format_salary(asdict(pay)))})
        return Salary(text=clean(text) or "; ".join(said)[:1_000])
    least = min((pay.min_minor for pay in pays if pay.min_minor), default=None)
    most = max((pay.max_minor for pay in pays if pay.max_minor), default=None)
    most = most if most and most >= (least or 0) else None
    kind = SalaryInNamedCurrency if pays[0].currency == "USD" and clean(text) else Salary
    return kind(least, most, pays[0].currency, pays[0].period, clean(text))
