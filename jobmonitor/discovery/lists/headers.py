"""Which row of a list is its header.

- It is the first row with a sure heading, unless that is a title above a wider one. So no company
  or tag further down can take its place, whatever it is called.
- A word such as "Domain" or "Job board" may be a company or a tag. It is a sure heading only above
  addresses, or in a row of headings.
- Below the first row, a header needs two headings, or only narrower rows above it.
- Failing that, it is the row of text above a column that is all addresses.
"""

import re
from itertools import islice

from jobmonitor.core.words import fold
from jobmonitor.discovery.addresses import has_scheme, web_address
from jobmonitor.discovery.lists import grids

Rows = dict[int, list[str]]  # By their numbers in the file.

_MOST_TITLE_ROWS = 10
_OWN_WORDS = re.compile(r"\b(?:my|our|target|dream|watch|list|business)\b")


def find_header(rows: Rows) -> int:
    """Its number, or 0."""
    return _known_header(rows) or _foreign_header(rows)


def _known_header(rows: Rows) -> int:
    best, widest_above = 0, 0
    for number, row in islice(rows.items(), _MOST_TITLE_ROWS + 1):
        if any(map(web_address, row)):
            break
        is_under_titles = _width(row) > widest_above or widest_above == 1
        is_header = (is_under_titles or _headings_in(row) > 1) and _has_sure_heading(rows, number)
        if is_header and (not best or _is_title_of(rows[best], row)):
            best = number
        widest_above = max(widest_above, _width(row))
    return best


def _is_title_of(earlier: list[str], row: list[str]) -> bool:
    if _headings_in(earlier) > 1:
        return False
    if _width(row) == _width(earlier) == 1:  # "My companies", then "Company".
        return not _is_plain("".join(earlier)) and _is_plain("".join(row))
    return _width(row) > _width(earlier) and (_width(earlier) == 1 or _headings_in(row) > 1)


def _has_sure_heading(rows: Rows, number: int) -> bool:
    row = rows[number]
    for column, cell in enumerate(row):
        if not grids.is_heading(cell):
            continue
        if grids.COMPANY.search(cell) or grids.NAME.search(cell):
            is_first = not any(row[:column])
            if _is_plain(cell) or (is_first and number == min(rows)) or _has_other_heading(row):
                return True
        elif _has_other_heading(row) or _is_above_addresses(rows, number, column):
            return True
    return False


def _is_above_addresses(rows: Rows, number: int, column: int) -> bool:
    """One address among several names is not enough, in a list that has only that column."""
    below = [row[column] for n, row in rows.items() if n > number and row[column]]
    if _width(rows[number]) > 1:
        return any(map(web_address, below))
    return bool(below) and (bool(web_address(below[0])) or any(map(has_scheme, below)))


def _is_plain(heading: str) -> bool:
    """ "Company" is, and "dream company" or "companies" may be a tag or a title."""
    return not _OWN_WORDS.search(fold(heading)) and not fold(heading).endswith("ies")


def _has_other_heading(row: list[str]) -> bool:
    """Such as "Tags" or "Notes"."""
    return any(
        grids.is_for_something_else(c) and not grids.is_heading(c) for c in row if len(c) < 20
    )


def _headings_in(row: list[str]) -> int:
    return sum(grids.is_heading(cell) or grids.is_for_something_else(cell) for cell in row)


def _width(row: list[str]) -> int:
    return sum(map(bool, row))


def _foreign_header(rows: Rows) -> int:
    """One in words that we do not know: it has text above a column that is all addresses."""
    numbers = list(rows)
    first = next((at for at, n in enumerate(numbers) if any(map(web_address, rows[n]))), 0)
    if not 0 < first <= _MOST_TITLE_ROWS + 1:
        return 0
    header, below = rows[numbers[first - 1]], [rows[number] for number in numbers[first:]]
    if sum(map(bool, header)) < 2 or any(all(rows[n]) for n in numbers[: first - 1]):
        return 0
    for column, heading in enumerate(header):
        if heading and web_address(below[0][column]):
            is_worded = grids.ADDRESS.search(heading) or grids.CAREERS.search(heading)
            if is_worded or all(web_address(row[column]) for row in below if row[column]):
                return numbers[first - 1]
    return 0
