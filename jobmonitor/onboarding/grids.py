"""A user's file as rows of text, whether it is a list, CSV, TSV or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from jobmonitor.core.errors import UserError
from jobmonitor.extract.text import clean
from jobmonitor.files import decode_file
from jobmonitor.onboarding.addresses import INVISIBLE, has_scheme, web_address

Grid = list[list[str]]

_SEPARATORS = "\t,;|"
_SAMPLE_ROWS = 200
_LARGEST_WORKBOOK = 200_000_000
_LINK = re.compile(r'=\s*HYPERLINK\(\s*"([^"]+)"(?:\s*[,;]\s*"([^"]*)")?', re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"(?:[-*] +|\d+[.)] +)?\[([^\[\]]*)\]\((\S+)\)")
_NO_DATA = re.compile(r"""\s*(?:#\s|#\S*://|"?sep=."?$|[-|:=+ ]+$)""")
_BULLET = re.compile(r"^(?:[-*•] +|\d+[.)] +)")


def read_grids(data: bytes, name: object) -> list[Grid]:
    """A grid for each sheet. Blank rows are kept, so that rows have their numbers."""
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data, name)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise _not_a_list(name)
    text = decode_file(data, name).text
    if text.count("\0") * 100 > len(text):
        raise _not_a_list(name)
    lines = ["" if _NO_DATA.match(line) else line for line in text.split("\n")]
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    try:
        fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
        separator = max(fits, key=fits.__getitem__)
        if fits[separator] and fits[separator] >= _whole_urls(map(_words, sample)):
            return [[_row(cells) for cells in _split(lines, separator)]]
    except csv.Error as error:
        raise UserError(f"Cannot read {name}: {error}. Look for an unclosed quote.") from None
    return [[_words(line) for line in lines]]


def _split(lines: list[str], separator: str) -> Grid:
    """A quote that is never closed is text: it must not swallow the rows below."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        return list(read((f"{line.rstrip(' ')}\n" for line in lines), strict=True))
    except csv.Error:
        return [next(read([ln.replace('"', "") if ln.count('"') % 2 else ln]), []) for ln in lines]


def _fit(sample: list[str], separator: str) -> float:
    # A separator on only a few lines is part of their URLs.
    if sum(separator in line for line in sample) * 2 < sum("/" in line for line in sample):
        return 0
    rows = (_row(cells) for cells in _split(sample, separator))
    return _whole_urls(row for row in rows if len(row) > 1 and not _is_cut_url(row))


def _is_cut_url(row: list[str]) -> bool:
    return bool(re.search(r"\?.*=", row[0]) and re.fullmatch(r"\w+=\S*", row[1]))


def _whole_urls(rows: Iterable[list[str]]) -> float:
    """How many rows hold a URL. One that may run on into the next cell counts half."""
    urls = ([cell for cell in row if web_address(cell)] for row in rows)
    return sum(0.5 if re.search("[,;| ]", "".join(found)) else 1 for found in urls if found)


def _words(line: str) -> list[str]:
    """A line with no separator: URLs, perhaps with a name before or after them."""
    line = _BULLET.sub("", _tidy(line)).partition(" #")[0]
    if line.startswith('"') and line.endswith('"'):
        line = line[1:-1].replace('""', '"')
    if _MARKDOWN_LINK.match(line) or _LINK.match(line):
        return _row([line])
    words = line.split()
    urls = [word for word in words if has_scheme(word) or ("/" in word and web_address(word))]
    if not urls:
        return ["", line]
    return [" ".join(word for word in words if word not in urls).strip(" :-–—"), *urls]


def _row(cells: list[str]) -> list[str]:
    """A link's label stays in its cell, and its target goes after the row's last."""
    row, targets = [], []
    for cell in map(_tidy, cells):
        if link := _LINK.match(cell):
            cell = link[2] or ""
            targets.append(link[1])
        elif link := _MARKDOWN_LINK.match(cell):
            cell = link[1]
            targets.append(link[2])
        row.append(cell)
    return row + targets


def _tidy(cell: str) -> str:
    text = clean(INVISIBLE.sub("", cell)) or ""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _sheets(data: bytes, name: object) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _LARGEST_WORKBOOK:
                raise ValueError
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(io.BytesIO(data), data_only=True)
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            return [
                _sheet(sheet, written)
                for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True)
                if sheet.sheet_state == "visible"
            ]
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise _not_a_list(name) from None


def _sheet(values: Any, formulas: Any) -> Grid:
    """`values` has each cell's result and hyperlink; `formulas` has what was typed into it."""
    # Formatting alone can stretch a sheet to a million rows. Without its stated size, a read-only
    # sheet gives only the cells that the file holds.
    formulas.reset_dimensions()
    filled = {
        (cell.row, cell.column): str(cell.value)
        for cells in formulas.iter_rows()
        for cell in cells
        if cell.value is not None
    }
    width = max((column for _, column in filled), default=0)
    rows: dict[int, list[str]] = {}
    for (row, column), typed in filled.items():
        cell = values.cell(row, column)
        cells = rows.setdefault(row, [""] * width * 2)
        cells[column - 1] = _tidy("" if cell.value is None else str(cell.value))
        link = _LINK.match(typed)
        target = link[1] if link else cell.hyperlink and cell.hyperlink.target
        if link and not cells[column - 1]:
            cells[column - 1] = link[2] or ""
        if target and not has_scheme(cells[column - 1]):
            cells[width + column - 1] = target
    return [rows.get(number, []) for number in range(1, max(rows, default=0) + 1)]


def _not_a_list(name: object) -> UserError:
    return UserError(f"{name} is not a list we can read. Save it as CSV or xlsx, with no password.")
