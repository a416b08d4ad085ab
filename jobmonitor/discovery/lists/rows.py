"""Finding the companies, their URLs and their tags in a user's list.

The header is found first:

- It is the first row with a sure heading, unless that is a title above a wider one. So no company
  or tag further down can take its place, whatever it is called.
- A word such as "Domain" or "Job board" may be a company or a tag. It is a sure heading only above
  addresses, or in a row of headings.
- Below the first row, a header needs two headings, or only narrower rows above it.
- Failing that, it is the row of text above a column that is all addresses.
"""

import re
from itertools import islice
from typing import NamedTuple

from jobmonitor.config.vendors import BUILT_IN, Vendors
from jobmonitor.core.errors import UserError
from jobmonitor.core.secrets import Secrets, shortened
from jobmonitor.core.words import fold
from jobmonitor.discovery.addresses import has_scheme, web_address
from jobmonitor.discovery.companies import is_name, is_profile
from jobmonitor.discovery.lists import grids
from jobmonitor.discovery.lists.grids import Grid, Records, read_grids

_WIDEST_ROW = 1_000
_SAMPLE_ROWS = 2_000  # Enough to tell what each column holds.
_BARE_DOMAIN, _URL, _BOARD = 1, 5, 20  # How surely a cell is an address.

NumberedRows = dict[int, list[str]]  # By their numbers in the file.

_MOST_TITLE_ROWS = 10
_OWN_WORDS = re.compile(r"\b(?:my|our|target|dream|watch|list|business)\b")


class CompanyRow(NamedTuple):
    """`url` is as the user wrote it. It may be a company's name, or empty beside `company`."""

    url: str
    company: str | None = None
    website: str | None = None
    tags: tuple[str, ...] = ()
    example: str | None = None  # The title of one job on the page.

    @property
    def label(self) -> str:
        return self.url or self.company or ""


class CompanyList(NamedTuple):
    """Each row that has text gives entries, or is described under `skipped` or `headers`."""

    entries: list[CompanyRow]
    skipped: list[str]
    headers: list[str]
    unused: list[str]  # What may be companies too: a name's neighbours, or its parts.


class _Columns(NamedTuple):
    urls: list[int]  # The likeliest to lead to jobs first.
    company: int | None
    websites: list[int]
    tags: list[int]


def read_list(data: bytes, name: object, vendors: Vendors = BUILT_IN) -> CompanyList:
    listing = CompanyList([], [], [], [])
    sheets = [rows for grid in read_grids(data, name) if (rows := _filled_rows(grid, name))]
    has_a_table = any(map(_is_a_table, sheets))
    for rows in sheets:
        if has_a_table and not _is_a_table(rows):  # Such as a cover sheet.
            listing.skipped.extend(map(_described, rows.items()))
        else:
            _read_rows(rows, listing, vendors)
    if not listing.entries:
        raise UserError(f"{name} holds no names or URLs. Give it a company on each row.")
    return listing


def _filled_rows(grid: Grid, name: object) -> NumberedRows:
    width = max(map(len, grid), default=0)
    # Every row is padded to the widest, so one run-on line would cost its length for each row.
    if width > _WIDEST_ROW and any(any(row) and len(row) * 2 < width for row in grid):
        number = [len(row) for row in grid].index(width) + 1
        raise UserError(
            f"Row {number} of {name} has over {_WIDEST_ROW:,} cells, far more than other rows."
            " Look for missing line breaks."
        )
    rows = {n: row + [""] * (width - len(row)) for n, row in enumerate(grid, 1) if any(row)}
    if isinstance(grid, Records) and not find_header(rows):
        rows.pop(1, None)
    return rows


def _is_a_table(rows: NumberedRows) -> bool:
    return any(grids.is_heading(c) or web_address(c) for row in rows.values() for c in row)


def _described(numbered: tuple[int, list[str]]) -> str:
    number, row = numbered
    first = Secrets().redact(next(filter(None, row)))  # It may be a link with a password.
    return f"row {number} ({shortened(first, 40)})"


def _read_rows(rows: NumberedRows, listing: CompanyList, vendors: Vendors) -> None:
    start = find_header(rows)
    header = rows[start] if start else [""] * len(next(iter(rows.values())))
    listing.skipped.extend(_described(each) for each in rows.items() if each[0] < start)
    # A table may repeat its header. In a single column, that word is as likely a company.
    repeats = {
        n for n, row in rows.items() if n > start and row == header and sum(map(bool, row)) > 1
    }
    listing.headers.extend(_described((n, header)) for n in sorted({start, *repeats}) if n)
    rows = {n: row for n, row in rows.items() if n > start and n not in repeats}
    columns = _columns(list(rows.values()), header, vendors)
    for number, row in rows.items():
        entries = _entries(row, columns, vendors)
        listing.entries.extend(entries)
        if not entries:
            listing.skipped.append(_described((number, row)))
        elif not start:
            taken = {entries[0].company, entries[0].website, *(entry.url for entry in entries)}
            others = (cell for cell in row if cell not in taken and is_name(cell))
            listing.unused.extend(cell for cell in others if re.search(r"[^\W\d]", cell))
        if entries and is_name(entries[0].label) and sum(map(bool, row)) == 1:
            listing.unused.extend(grids.names_in_a_line(entries[0].label))


def _columns(rows: Grid, header: list[str], vendors: Vendors) -> _Columns:
    samples = [
        list(islice(filter(None, (row[column] for row in rows)), _SAMPLE_ROWS))
        for column in range(len(header))
    ]
    likeness = [[_likeness(cell, vendors) for cell in cells] for cells in samples]

    def rank(column: int) -> tuple[bool, bool, int]:
        has_boards = _BOARD in likeness[column]
        return has_boards, bool(grids.CAREERS.search(header[column])), sum(likeness[column])

    urls = [c for c, heading in enumerate(header) if _holds_addresses(heading, likeness[c])]
    # Names such as "Credo.ai", beside a column of true URLs.
    if not any(header) and len(urls) > 1 and max(likeness[urls[0]]) == _BARE_DOMAIN:
        del urls[0]
    return _Columns(
        sorted(urls, key=rank, reverse=True),
        _company_column(samples, header, urls),
        [c for c in urls if grids.WEBSITE.search(header[c]) or not header[c]],
        [c for c, heading in enumerate(header) if grids.is_for_tags(heading)],
    )


def _likeness(cell: str, vendors: Vendors) -> int:
    """Many companies are called something like "Credo.ai", so a bare domain counts for little."""
    if not (url := web_address(cell)):
        return 0
    if vendors.knows(url):
        return _BOARD
    return _URL if has_scheme(cell) or "/" in cell else _BARE_DOMAIN


def _holds_addresses(heading: str, likeness: list[int]) -> bool:
    if not any(likeness) or grids.is_for_tags(heading):
        return False
    if grids.ADDRESS.search(heading) or grids.CAREERS.search(heading):
        return True
    if grids.COMPANY.search(heading) or grids.NAME.search(heading):
        return max(likeness) > _BARE_DOMAIN
    are_most = sum(map(bool, likeness)) * 2 > len(likeness)
    return are_most or (max(likeness) > _BARE_DOMAIN and not heading)


def _company_column(samples: Grid, header: list[str], taken: list[int]) -> int | None:
    free = [
        column
        for column, heading in enumerate(header)
        if column not in taken and not grids.is_for_something_else(heading) and samples[column]
    ]
    for pattern in (grids.COMPANY, grids.NAME):
        # "Company name" before "Company logo".
        for column in sorted(free, key=lambda column: not grids.is_heading(header[column])):
            if pattern.search(header[column]):
                return column
        if any(pattern.search(header[c]) and not grids.ADDRESS.search(header[c]) for c in taken):
            return None  # The companies are among their URLs.
    for column in free:
        cells = samples[column]
        worded = [cell for cell in cells if re.search(r"[^\W\d]", cell) and "@" not in cell]
        if len(set(worded)) * 2 > len(cells) or (not taken and len(worded) * 2 > len(cells)):
            return column
    return None


def _entries(row: list[str], columns: _Columns, vendors: Vendors) -> list[CompanyRow]:
    company = row[columns.company] or None if columns.company is not None else None
    words = (word.strip() for c in columns.tags for word in re.split("[,;|]", row[c]))
    tags = tuple(dict.fromkeys(filter(None, words)))
    website = next((row[c] for c in columns.websites if _is_website(row[c], vendors)), None)
    urls = _urls(row, columns.urls, vendors, has_company=bool(company))
    if company and not urls:
        urls = [""]
    return [CompanyRow(url, company, None if website == url else website, tags) for url in urls]


def _is_website(cell: str, vendors: Vendors) -> bool:
    url = web_address(cell)
    return url is not None and not vendors.knows(url) and not is_profile(url)


def _urls(row: list[str], columns: list[int], vendors: Vendors, *, has_company: bool) -> list[str]:
    """Every board in the row; else its best address; else whatever stands in that place."""
    words = [word for cell in row for word in _addresses_in(cell)]
    if boards := [word for word in words if vendors.board_of(web_address(word) or "")]:
        return list(dict.fromkeys(boards))
    cells = [row[column] for column in columns]
    if has_company:  # Then its name is a better lead than its page on a social network.
        cells = [cell for cell in cells if not is_profile(web_address(cell) or "")]
    found = next(filter(None, map(_addresses_in, cells)), [])
    return found or list(filter(None, cells[:1]))


def _addresses_in(cell: str) -> list[str]:
    if cell.count("://") > 1 and " " in cell:
        return [word.rstrip(",;") for word in cell.split() if has_scheme(word)]
    return [cell] if web_address(cell) else []


def find_header(rows: NumberedRows) -> int:
    """Its number, or 0."""
    return _known_header(rows) or _foreign_header(rows)


def _known_header(rows: NumberedRows) -> int:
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


def _has_sure_heading(rows: NumberedRows, number: int) -> bool:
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


def _is_above_addresses(rows: NumberedRows, number: int, column: int) -> bool:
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


def _foreign_header(rows: NumberedRows) -> int:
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
