"""Finding the URLs and the companies in a user's list."""

import re
from collections import Counter
from typing import NamedTuple

from jobmonitor.config.vendors import BUILT_IN, Vendors
from jobmonitor.core.errors import UserError
from jobmonitor.onboarding.addresses import has_scheme, web_address
from jobmonitor.onboarding.grids import Grid, read_grids

_CAREERS = re.compile(r"career|job|board|\bats\b|karriere|stellen|emploi|empleo|vacan|carri", re.I)
_ADDRESS = re.compile(r"ur[li]|link|site|page|seite|addres|adres|lien|enlace|domain|web", re.I)
_COMPANY = re.compile(
    r"compan|employer|organi[sz]a|\borg\b|firm|business|unternehmen|arbeitgeber|entreprise"
    r"|soci[eé]t[eé]|empresa|azienda|bedrijf|公司|会社|企業",
    re.IGNORECASE,
)
_NAME = re.compile(r"name|\bnom|naam|nazwa|名", re.IGNORECASE)
_OTHER = re.compile(
    r"\b(?:id|no|nr|ats|hq|type|size|city|date|tags?|tier|role|slug|board|title|e?-?mail)\b"
    r"|note|comment|status|location|country|industry|sector|categor|priority|contact|recruiter"
    r"|vendor|platform|descri|token|added|notiz|remar",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    """`url` is as the user wrote it, and may be no URL at all."""

    url: str
    company: str | None = None


class Listing(NamedTuple):
    entries: list[Entry]
    without_url: list[str]  # A description of each row that has text and no address.


def read_list(data: bytes, name: object, vendors: Vendors = BUILT_IN) -> Listing:
    listing = Listing([], [])
    for grid in read_grids(data, name):
        _read_grid(grid, listing, vendors)
    if not listing.entries:
        raise UserError(f"{name} holds no URLs. Give it a column of careers addresses.")
    return listing


def _read_grid(grid: Grid, listing: Listing, vendors: Vendors) -> None:
    width = max(map(len, grid), default=0)
    rows = {n: row + [""] * (width - len(row)) for n, row in enumerate(grid, 1) if any(row)}
    likeness: Counter[int] = Counter()
    for row in rows.values():
        likeness.update(
            {column: _likeness(cell, vendors) for column, cell in enumerate(row) if cell}
        )
    if not (likeness := +likeness):
        return
    start, header = _header(rows, likeness.most_common(1)[0][0])
    rows = {n: row for n, row in rows.items() if n > start and row != header}
    header = header or [""] * width
    columns = _url_columns(list(rows.values()), header, likeness, vendors)
    named = _company_column(list(rows.values()), header, columns)
    for number, row in rows.items():
        company = row[named] or None if named is not None else None
        urls = _urls(row, columns, vendors)
        listing.entries.extend(Entry(url, company) for url in urls)
        if not urls:
            listing.without_url.append(f"row {number} ({next(filter(None, row))[:40]})")


def _likeness(cell: str, vendors: Vendors) -> int:
    """Many companies are called something like "Credo.ai", so a bare domain counts for little."""
    if not (url := web_address(cell)):
        return 0
    return 20 if vendors.knows(url) else 5 if has_scheme(cell) or "/" in cell else 1


def _header(rows: dict[int, list[str]], column: int) -> tuple[int, list[str]]:
    """The number of the last row above the data, and the header if there is one."""
    first = next(number for number, row in rows.items() if web_address(row[column]))
    above = [(number, row) for number, row in rows.items() if number < first][::-1]
    for is_header in (_CAREERS.search, _ADDRESS.search, _COMPANY.search):
        widest = max((sum(map(bool, row)) for _, row in above), default=0)
        for number, row in above:
            if sum(map(bool, row)) == widest and is_header(" ".join(row)) and len(row[column]) < 40:
                return number, row
    return first - 1, next((row for _, row in above[:1] if sum(map(bool, row)) > 1), [])


def _url_columns(
    rows: Grid, header: list[str], likeness: Counter[int], vendors: Vendors
) -> list[int]:
    """The columns of addresses, the likeliest to lead to jobs first."""

    def rank(column: int) -> tuple[bool, bool, int]:
        urls = [url for row in rows if (url := web_address(row[column]))]
        has_boards = any(map(vendors.knows, urls))
        return has_boards, bool(_CAREERS.search(header[column])), likeness[column]

    def holds_addresses(column: int) -> bool:
        cells = [row[column] for row in rows if row[column]]
        if _ADDRESS.search(header[column]) or _CAREERS.search(header[column]):
            return True
        return sum(_likeness(cell, vendors) > 1 for cell in cells) * 2 > len(cells)

    best = likeness.most_common(1)[0][0]
    return sorted((c for c in likeness if c == best or holds_addresses(c)), key=rank, reverse=True)


def _urls(row: list[str], columns: list[int], vendors: Vendors) -> list[str]:
    """Every board in the row; else its best address; else whatever stands in that place."""
    words = [word for cell in row for word in _addresses_in(cell)]
    if boards := [word for word in words if vendors.board_of(web_address(word) or "")]:
        return list(dict.fromkeys(boards))
    cells = [row[column] for column in columns]
    found = next(filter(None, map(_addresses_in, cells)), [])
    return found or list(filter(None, cells[:1]))


def _addresses_in(cell: str) -> list[str]:
    if cell.count("://") > 1 and " " in cell:
        return [word.rstrip(",;") for word in cell.split() if has_scheme(word)]
    return [cell] if web_address(cell) else []


def _company_column(rows: Grid, header: list[str], taken: list[int]) -> int | None:
    free = [c for c, heading in enumerate(header) if c not in taken and not _is_other(heading)]
    for pattern in (_COMPANY, _NAME):
        for column in free:
            if pattern.search(header[column]):
                return column
    for column in free:
        cells = [row[column] for row in rows if row[column]]
        worded = [cell for cell in cells if re.search(r"[^\W\d]", cell) and "@" not in cell]
        if len(set(worded)) * 2 > len(cells):
            return column
    return None


def _is_other(heading: str) -> bool:
    return bool(_OTHER.search(heading.replace("_", " ")))
