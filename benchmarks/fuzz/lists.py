"""Target for a user's list of companies, as text, JSON or a workbook."""

import csv
import io
import json
from contextlib import suppress

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from benchmarks.fuzz.choices import Choices, stretched
from jobmonitor.core.errors import UserError
from jobmonitor.discovery.addresses import web_address
from jobmonitor.discovery.lists.rows import CompanyList, read_list

HEADINGS = ["Company", "name", "URL", "Careers page", "Website", "Tags", "Notes", "Yritys", ""]
WORDS = [
    *("Acme", "Müller", "Credo.ai", ", Inc.", "GmbH", " ", "", "12", "me@acme.example", "name"),
    *("https://", "acme.example", "/careers", "?a=1", "b=2", ":8080", ":99999", "[::1]", "me:pw@"),
    *("https://jobs.lever.co/", "boards.greenhouse.io/", "https://linkedin.com/company/"),
    *("https://acme.wd1.myworkdayjobs.com/", "https://apply.workable.com/", "embed/job_board?for="),
    *(
        "[Acme](",
        ")",
        '=HYPERLINK("',
        '","',
        '")',
        '="',
        "- ",
        "1. ",
        "# ",
        "${A}",
        "%ff",
        "\ud83d",
    ),
]
SYNTAX = [*',;|\t"\n{}[]:', "sep=;\n", "```", "|---|", "null", "<html", "\\ud800", *WORDS]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def lists(data: bytes) -> None:
    choose = Choices(data)
    width = 1 + choose.below(4)
    rows = [[choose.pick(HEADINGS) for _ in range(width)]] if choose.one_in(2) else []
    for _ in range(1 + choose.below(5)):
        rows.append([choose.text(WORDS, 3) for _ in range(choose.pick([width] * 6 + [1, 5]))])
    if choose.one_in(100):
        read(workbook(rows, choose))
        return
    text = stretched(choose.damaged(written(rows, choose), SYNTAX), data)
    listing = read(text.encode(choose.pick(ENCODINGS), "ignore"))
    if listing and choose.one_in(4) and "\r" not in text and "\0" not in text:
        as_on_windows = text.replace("\n", "\r\n").encode("utf-16", "ignore")
        if not text.startswith("\ufeff"):
            assert read(as_on_windows) == read(text.encode(errors="ignore")), text


def read(file: bytes) -> CompanyList | None:
    """None for a file that is refused with a message."""
    with suppress(UserError):
        listing = read_list(file, "list")
        written = json.dumps(listing, ensure_ascii=False)
        written.encode()  # Half a surrogate pair can be neither printed nor saved.
        for entry in listing.entries:
            assert entry.label, listing
            assert "\0" not in entry.label, listing
            if url := web_address(entry.url):
                assert "${" not in url, listing
        return listing
    return None


def written(rows: list[list[str]], choose: Choices) -> str:
    kind, separator = choose.below(8), choose.pick(",;\t| ")
    if kind < 3:
        return "\n".join(map(separator.join, rows))
    if kind < 5:
        file = io.StringIO()
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
        return file.getvalue()
    if kind == 5:
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    records = [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]
    by_name = {row[0]: choose.pick([row[-1], row[1:], {"url": row[-1]}, None, 1]) for row in rows}
    return json.dumps(choose.pick([records, {"companies": records}, by_name, rows[0], rows]))


def workbook(rows: list[list[str]], choose: Choices) -> bytes:
    book = Workbook()
    sheet = book.active
    for number, row in enumerate(rows, 1):
        if choose.one_in(6):
            sheet = book.create_sheet()
        for column, text in enumerate(row, 1):
            text = ILLEGAL_CHARACTERS_RE.sub("", text).encode(errors="ignore").decode()
            cell = sheet.cell(number, column, text)
            if choose.one_in(6):
                cell.hyperlink, cell.value = text, "Acme"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
