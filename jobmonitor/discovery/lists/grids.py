"""A user's list, CSV, TSV, JSON or workbook as rows of text, and what its headings mean."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable
from functools import partial
from itertools import islice, takewhile
from typing import Any

from jobmonitor.core.companies import with_legal_forms
from jobmonitor.core.display import without_colours
from jobmonitor.core.errors import UserError
from jobmonitor.core.words import fold
from jobmonitor.discovery.addresses import INVISIBLE, has_scheme, web_address
from jobmonitor.discovery.companies import word_set
from jobmonitor.extract.text import clean
from jobmonitor.system.files import decode_file

CAREERS = re.compile(r"career|job|board|\bats\b|karriere|stellen|emploi|empleo|vacan|carri", re.I)
ADDRESS = re.compile(r"ur[li]|link|site|page|seite|addres|adres|lien|enlace|domain|web", re.I)
WEBSITE = re.compile(r"web|site|sitio|domain|home|(?:company|employer).?url", re.IGNORECASE)
COMPANY = re.compile(
    r"compan|employer|organi[sz]a|\borg\b|firm|business|unternehmen|arbeitgeber|entreprise"
    r"|soci[eé]t[eé]|empresa|azienda|bedrijf|公司|会社|企業",
    re.IGNORECASE,
)
NAME = re.compile(r"name|\bnom|naam|nazwa|名", re.IGNORECASE)

_TAGS = re.compile(r"\b(?:tags?|labels?|prio|priori\w+|tier|etiquetas?)\b")
_OTHER = re.compile(
    r"\b(?:id|no|nr|ats|hq|type|size|city|date|role|slug|board|title|e?-?mail)\b"
    r"|note|comment|status|location|country|industry|sector|categor|contact|recruiter"
    r"|vendor|platform|descri|token|added|notiz|remar"
)
_HEADING_WORDS = re.compile(
    r"compan(?:y|ies)(?:name)?|employers?|organi[sz]ations?|orgs?|firms?|firma|firmen(?:name)?"
    r"|business(?:es)?|unternehmen|arbeitgeber|entreprises?|societes?|empresas?|aziend[ae]"
    r"|bedrij(?:f|ven)(?:snaam)?|(?:公司|会社|企業)?名称?|公司|会社|企業|names?|nom|nombre|nome"
    r"|naam|nazwa|urls?|links?|websites?|domains?|careers?|jobs?|boards?"
)
_FILLERS = word_set("my our target dream list of de la l da do page site legal to watch")


def is_heading(cell: str) -> bool:
    """True of "Company name" and "Careers URL", and not of "Career Karma" or "Namely"."""
    words = [word for word in re.findall(r"[^\W_]+", fold(cell[:60])) if word not in _FILLERS]
    return bool(words) and all(map(_HEADING_WORDS.fullmatch, words))


def is_for_tags(heading: str) -> bool:
    return bool(_TAGS.search(fold(heading).replace("_", " ")))


def is_for_something_else(heading: str) -> bool:
    """Than the company or its address."""
    return is_for_tags(heading) or bool(_OTHER.search(fold(heading).replace("_", " ")))


Grid = list[list[str]]

_SEPARATORS = "\t,;|"
_SAMPLE_ROWS = 200
_HEADER_WITHIN = 11  # Rows.
_MOST_KEYS = 100
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:["{]|\]\s*$))')
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_LARGEST_WORKBOOK = 200_000_000
_LINK = re.compile(r'=\s*HYPERLINK\(\s*"([^"]+)"(?:\s*[,;]\s*"([^"]*)")?', re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"(?:[-*] +|\d+[.)] +)?\[([^\[\]]*)\]\((\S+)\)")
_NO_DATA = re.compile(r"""\s*(?:#\s|#\S*://|"?sep=."?$|```|[-|:=+ ]+$)""")
_BULLET = re.compile(r"^(?:[-*•] +|\d+[.)] +)")


class Records(Grid):
    """A grid whose first row holds JSON's keys, and so is never a company."""


def read_grids(data: bytes, name: object) -> list[Grid]:
    """A grid for each sheet. Blank rows are kept, so that rows have their numbers."""
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data, name)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise _not_a_list(name)
    text = without_colours(decode_file(data, name).text)
    if text.count("\0") * 100 > len(text):
        raise _not_a_list(name)
    if _JSON.match(text):
        return [_from_json(text, name)]
    if _WEB_PAGE.match(text):
        raise UserError(f"{name} is a web page. Give the list itself, as CSV, JSON or xlsx.")
    lines = ["" if _NO_DATA.match(line) else line for line in text.split("\n")]
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    try:
        if len(sample) == 1 and (names := names_in_a_line(sample[0])):
            return [[[name] for name in names]]
        if len(sample) > 1 and (names := _typed_names(lines)):
            return [[[name] for name in names]]
        if separator := _by_header(sample) or _by_urls(sample) or _by_names(sample):
            return [[_row(cells) for cells in _split(lines, separator)]]
    except csv.Error as error:
        raise UserError(f"Cannot read {name}: {error}. Look for an unclosed quote.") from None
    return [[_words(line) for line in lines]]


def _by_header(sample: list[str]) -> str | None:
    """The separator that sets a known heading apart, in a row above the first URL."""
    for line in takewhile(lambda line: "://" not in line, sample[:_HEADER_WITHIN]):
        splits = {separator: _row(_split([line], separator)[0]) for separator in _SEPARATORS}
        headed = [s for s, row in splits.items() if len(row) > 1 and any(map(is_heading, row))]
        if usual := [s for s in headed if sum(s in other for other in sample) > 1]:
            return max(usual, key=lambda separator: len(splits[separator]))
    return None


def _by_urls(sample: list[str]) -> str | None:
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] and fits[best] >= _whole_urls(map(_words, sample)) else None


def _by_names(sample: list[str]) -> str | None:
    """One that most lines have, other than as in "Acme, Inc."."""
    if any(map(has_scheme, sample)) or any(map(is_heading, sample[:1])):
        return None
    for separator in _SEPARATORS:
        rows = (with_legal_forms(row) for row in _split(sample, separator))
        if sum(len(row) > 1 for row in rows) * 2 > len(sample):
            return separator
    return None


def names_in_a_line(line: str) -> list[str]:
    """Those of "Acme, Globex, Initech". Empty unless it holds several."""
    names = _cells_of_line(line)
    is_a_row = "://" in line or any(map(web_address, names[1:2])) or _is_row_of_headings(names)
    return names if len(names) > 1 and not is_a_row else []


def _typed_names(lines: list[str]) -> list[str]:
    """The names of lines that each hold several. Empty if the lines may be a table's rows.

    A spreadsheet saves rows of one length, and puts no space after a comma.
    """
    every = [_cells_of_line(line) for line in lines if line.strip()]
    named = [line for line in lines if line.strip() and not _is_one_address(line)]
    if not named or any(mark in line for line in named for mark in "/\t|"):
        return []
    rows = [_cells_of_line(line) for line in named]
    is_typed = any(re.search(r"[,;] ", line) for line in named) or len(set(map(len, rows))) > 1
    has_several = sum(len(row) > 1 for row in rows) * 2 >= len(rows) or max(map(len, rows)) > 2
    if not (is_typed and has_several) or any(map(_is_row_of_headings, rows[:_HEADER_WITHIN])):
        return []
    if _are_remarks([cell for row in rows for cell in row[1:] if cell]):
        return []
    return [_BULLET.sub("", cell) for row in every for cell in row if cell]


def _is_one_address(line: str) -> bool:
    return has_scheme(line) and not re.search(r"[\s,;]", line.strip())


def _is_row_of_headings(cells: list[str]) -> bool:
    """ "Company, Tags" is. "Acme, Domain, Globex" is not."""
    headings = [cell for cell in cells if is_heading(cell)]
    if len(cells) < 2 or not headings:
        return False
    is_named = any(COMPANY.search(cell) or NAME.search(cell) for cell in headings)
    return is_named or len(headings) + sum(map(is_for_something_else, cells)) > 1


def _cells_of_line(line: str) -> list[str]:
    rows = (with_legal_forms(_row(_split([line], separator)[0])) for separator in ",;")
    return max(rows, key=len)


def _are_remarks(cells: list[str]) -> bool:
    """Whether what follows each line's first name is mostly places, sites, figures or repeats."""
    from jobmonitor.facts.places import find_area

    sample = cells[:_SAMPLE_ROWS]
    names = {
        cell
        for cell in sample
        if re.search(r"[^\W\d]", cell) and not web_address(cell) and not find_area(cell)
    }
    return len(names) * 2 <= len(sample)


def _from_json(text: str, name: object) -> Grid:
    """An array of names or of objects, or an object from names to URLs."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"Cannot read {name} as JSON: {error}. Mend it, or use CSV.") from None
    if isinstance(found, dict):
        tables = [v for v in found.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        found = tables[0] if len(tables) == 1 else [_named(*pair) for pair in found.items()]
    records = [each if isinstance(each, dict) else {"name": each} for each in found]
    keys = list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]
    rows = ([_json_cell(record.get(key)) for key in keys] for record in records)
    return Records([list(map(_tidy, keys)), *rows])


def _named(name: str, value: object) -> dict[str, object]:
    return {"name": name} | (value if isinstance(value, dict) else {"url": value})


def _json_cell(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return _tidy(", ".join(str(part) for part in parts if isinstance(part, str | int)))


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
    text = clean(INVISIBLE.sub("", without_colours(cell))) or ""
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
