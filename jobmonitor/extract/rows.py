"""Which elements are a listing's rows, even where unclosed tags put each inside the last."""

import copy
from collections.abc import Callable, Sequence

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_hidden, lineage
from jobmonitor.extract.queries import matches

Rows = list[tuple[HtmlElement, list[HtmlElement]]]
Test = Callable[[HtmlElement], bool]


def find_rows(containers: Sequence[object], item: str, is_advert: Test) -> Rows:
    """Each container with its rows. Nested rows are set side by side, in a copy of the page."""
    boxes = [box for box in containers if isinstance(box, HtmlElement)]
    found = _matching(boxes, item)
    rows = {row for _, members in found for row in members}
    if all(rows.isdisjoint(row.iterancestors()) for row in rows):
        return found
    root = boxes[0].getroottree().getroot()
    twins = dict(zip(root.iter(), copy.deepcopy(root).iter(), strict=True))
    found = [(twins[box], [twins[row] for row in members]) for box, members in found]
    rows = {twins[row] for row in rows}
    for box, members in found:
        # Innermost first, so that each row is moved alone.
        outermost = {row: _outer_row(row, rows, box, is_advert) for row in members}
        for row in reversed(members):
            if (outer := outermost[row]) is not None:
                outer.addnext(row)
    return found


def _matching(boxes: list[HtmlElement], item: str) -> Rows:
    seen: set[HtmlElement] = set()
    found: Rows = []
    for box in boxes:
        rows = [
            row
            for row in matches(box, item)
            if isinstance(row, HtmlElement) and row not in seen and box in row.iterancestors()
        ]
        seen.update(rows)
        found.append((box, rows))
    return found


def _outer_row(
    row: HtmlElement, rows: set[HtmlElement], box: HtmlElement, is_advert: Test
) -> HtmlElement | None:
    """The outermost row that swallowed this one. Adverts and hidden wrappers keep theirs."""
    outer = None
    for ancestor in lineage(row.getparent(), box):
        if ancestor in rows:
            outer = ancestor
        elif is_hidden(ancestor) or is_advert(ancestor):
            break
    return outer
