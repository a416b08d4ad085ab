import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import Font

from jobmonitor.core.errors import UserError
from jobmonitor.discovery.lists.rows import CompanyRow, read_list

A, B = "https://jobs.lever.co/acme", "boards.greenhouse.io/muller"
ORACLE = "https://x.fa.us2.oraclecloud.com/r?finder=findReqs;siteNumber=CX_1,limit=200"
BOTH = [(A, "Acme"), (B, "Müller")]


def listing_of(data):
    return read_list(data.encode() if isinstance(data, str) else data, "list")


def read(data):
    return [(entry.url, entry.company) for entry in listing_of(data).entries]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " | "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_separators_and_encodings(separator, encoding):
    text = f"name,url\r\nAcme,{A}\r\nMüller,{B}\r\n".replace(",", separator)
    assert read(text.encode(encoding)) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        f"Acme,{A}\nMüller,{B}",
        f"{A},Acme\r{B},Müller\r",
        f"My job boards\nexported 2026-01-05,\n\nCompany,Careers page\n\nAcme,{A}\n,\nMüller,{B}\n",
        f"sep=;\nLink;Notiz;Firma\n{A};gut, sehr gut;Acme\n{B};;Müller",
        f"Yritys,Osoite\nAcme,{A}\nMüller,{B}",
        f"#,Contact name,Company name,URL\n1,Ann,Acme,{A}\n2,Bo,Müller,{B}",
        f"1,Acme,{A}\n2,Müller,{B}",
        f"Company,Website,Jobs\nAcme,https://acme.example,{A}\nMüller,muller.example,{B}",
        f'name,notes,url\n"Acme","two\nlines","{A}"\nMüller,,{B}',
        f"name,url\nAcme,{A}\nname,url\nMüller,{B}",
        f"name,url\n\u200bAcme\u00a0, {A} \nMüller,{B},",
        f"Acme {A}\nMüller - {B}",
        f"# Boards\n- [Acme]({A})\n- [Müller]({B})",
        f"| Company | Board |\n|---|---|\n| Acme | {A} |\n| Müller | {B} |",
    ],
)
def test_layouts(text):
    assert read(text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n\n{B}\n",
        f"url\n{A}\n{B}",
        f"# mine\n{A}  # the best\n#https://jobs.lever.co/old\n{B}",
        f"{A}, {B}",
        f"{A} {B}",
        f"url,notes\n{A},good pay\n{B},ask Bo",
    ],
)
def test_lists_without_companies(text):
    assert read(text) == [(A, None), (B, None)]


def test_a_separator_inside_a_url_does_not_cut_it():
    assert read(ORACLE) == [(ORACLE, None)]
    assert read(f"{A}\n{ORACLE}\n{B}") == [(A, None), (ORACLE, None), (B, None)]


def test_a_separator_inside_a_name_does_not_cut_it():
    assert read(f"{A};Acme, Inc.\n{B};Müller, Söhne") == [(A, "Acme, Inc."), (B, "Müller, Söhne")]


def test_a_company_named_like_a_domain_is_no_url():
    text = "Credo.ai,https://credo.example/jobs\nSync.so,sync.example/jobs"
    assert [company for _, company in read(text)] == ["Credo.ai", "Sync.so"]


def test_the_careers_column_is_preferred_to_the_website():
    text = "Company,Website,Careers\nA,https://a.example,https://a.example/jobs\nB,b.example,"
    assert read(text) == [("https://a.example/jobs", "A"), ("b.example", "B")]


def test_no_row_goes_unmentioned():
    text = f"Mine\nname,url,notes\nHooli,tbd,\nAcme,{A},\nGlobex,,\n,,ask Bo\n"
    assert read(text) == [("tbd", "Hooli"), (A, "Acme"), ("", "Globex")]
    assert listing_of(text).skipped == ["row 1 (Mine)", "row 6 (ask Bo)"]
    assert read(f"Hooli,tbd\nAcme,{A}\nGlobex,tbd")[0] == ("tbd", "Hooli")
    assert read(f"{A}\nnot a url\n{B}") == [(A, None), ("not a url", None), (B, None)]


def test_an_unclosed_quote_swallows_no_rows():
    assert [url for url, _ in read(f'name,url\n"Acme,{A}\nMüller,{B}\n')] == [A, B]


def test_a_workbook_with_a_cover_links_and_a_hidden_sheet():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Boards")
    for row in (["Targets"], [], ["Company", "Careers"], ["Acme", "open"]):
        sheet.append(row)
    sheet["B4"].hyperlink = A
    sheet.append(["Müller", f'=HYPERLINK("{B}","open")'])
    sheet["Z900000"].font = Font(bold=True)
    hidden = book.create_sheet("Old")
    hidden.append(["https://jobs.lever.co/old"])
    hidden.sheet_state = "hidden"
    assert read(saved(book)) == BOTH


def test_a_workbook_whose_company_names_are_the_links():
    book = Workbook()
    book.active.append(["Company"])
    for url, company in BOTH:
        book.active.append([company])
        book.active.cell(book.active.max_row, 1).hyperlink = url
    assert read(saved(book)) == BOTH


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "holds no names or URLs"),
        (b"name\n", "holds no names or URLs"),
        (b'[{"name": "Acme"', "as JSON"),
        (b"<!DOCTYPE html><html>", "is a web page"),
        (b"PK\x03\x04cut", "Save it as CSV or xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as CSV or xlsx"),
    ],
)
def test_what_is_no_list_is_refused(data, problem):
    with pytest.raises(UserError, match=problem):
        read(data)


NAMES = ["LinkedUp", "Career Camp", "Credo.ai", "Acme, Inc.", "Namesake"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(NAMES),
        "Company name\r\n" + "\r\n".join(NAMES),
        "# Mine\n" + "".join(f"{n}. {name}\n" for n, name in enumerate(NAMES, 1)),
        ", ".join(NAMES),
        "\n".join(["```text", *NAMES, "```"]),
        "Companies, 2026\n\nNo,Firma,Notes\n" + "".join(f'1,"{name}",good\n' for name in NAMES),
        "".join(f"{name};Leeds\n" for name in NAMES),
        "Company\tWebsite\n" + "".join(f"{name}\t\n" for name in NAMES),
        json.dumps(NAMES),
        json.dumps({"companies": [{"id": 1, "name": name} for name in NAMES]}),
    ],
)
def test_a_list_of_names_loses_none(text):
    assert read(text) == [("", name) for name in NAMES]


def test_names_above_the_first_url_are_kept():
    assert [url for url, _ in read(f"Jobly\nWebco\n{A}\nHooli")] == ["Jobly", "Webco", A, "Hooli"]


def test_tags_and_the_website():
    text = 'Company,Website,Careers,Tags,Tier\nA,a.example,b.example/a,"ai, eu",1\nB,,,,\n'
    assert listing_of(text).entries == [
        CompanyRow("b.example/a", "A", "a.example", ("ai", "eu", "1")),
        CompanyRow("", "B"),
    ]


def test_a_page_on_a_social_network_is_no_website():
    entries = listing_of("Company,Website\nAcme,https://www.linkedin.com/company/acme").entries
    assert entries == [CompanyRow("", "Acme")]


@pytest.mark.parametrize("key", ["yritys", "title", "\ud83d", "x\0"])
@pytest.mark.parametrize("values", [["Acme", "Globex"], [A, B]])
def test_json_keys_that_we_do_not_know_are_no_companies(key, values):
    listing = listing_of(json.dumps([{key: value} for value in values]))
    assert ([entry.label for entry in listing.entries], listing.skipped) == (values, [])


def test_a_json_key_is_reported_as_text_that_can_be_printed():
    listing = listing_of(json.dumps([{"yri\ud83dtys\0": "Acme", "osoite": A}]))
    assert listing.headers == ["row 1 (yritys)"]


def test_a_run_on_line_among_short_rows_is_refused():
    run_on = f"Acme,{A}," * 600
    with pytest.raises(UserError, match="Row 2 of list has over 1,000 cells"):
        read(f"name,url\n{run_on}\nMüller,{B}")


def test_a_wide_table_is_read():
    blanks = "," * 1_200
    assert read(f"name,url{blanks}\nAcme,{A}{blanks}\n\nMüller,{B}{blanks}") == BOTH


TRICKY = ["Domain", "dream company", "Job board", "Careers", "Name", "Target", "Link", "Business"]
CELLS = st.sampled_from([*TRICKY, "Acme", "Acme, Inc.", "Müller & Söhne", "Credo.ai", "top", "3M"])


@settings(max_examples=300)
@given(
    st.lists(st.tuples(CELLS, CELLS | st.just("")), min_size=1, max_size=12),
    st.sampled_from([[], [["Job hunt 2026"]], [["My companies"], []], [["Dream companies", ""]]]),
    st.sampled_from([("Company", "Tags"), ("Name", "Priority"), ("Firma", "Tags")]),
    st.sampled_from([",", ";", "\t", "xlsx"]),
)
def test_under_a_header_every_row_is_one_company_whatever_it_says(rows, titles, header, saved_as):
    grid = [*titles, header, *rows]
    if saved_as == "xlsx":
        book = Workbook()
        for row in grid:
            book.active.append(row)
        data = saved(book)
    else:
        file = io.StringIO()
        csv.writer(file, delimiter=saved_as).writerows(grid)
        data = file.getvalue()
    listing = listing_of(data)
    assert [entry.label for entry in listing.entries] == [name for name, _ in rows]
    assert [entry.tags[:1] for entry in listing.entries] == [
        tuple(filter(None, tag.split(",")[:1])) for _, tag in rows
    ]
    assert (len(listing.headers), len(listing.skipped)) == (1, len(titles[:1]))


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS | st.just(""), min_size=3, max_size=3), max_size=8))
def test_with_no_header_every_row_still_gets_exactly_one_result(rows):
    rows = [row for row in rows if any(row)] + [["Hooli", "Leeds", "1"]]
    listing = listing_of("\n".join("\t".join(row) for row in rows))
    assert len(listing.entries) + len(listing.skipped) + len(listing.headers) == len(rows)


@pytest.mark.parametrize("name", ["Domain", "Job board", "Careers", "dream company"])
def test_a_company_that_is_called_like_a_heading_is_no_header(name):
    assert read(f"Acme\nGlobex\n{name}\nHooli") == [
        ("", n) for n in ("Acme", "Globex", name, "Hooli")
    ]
    assert [company for _, company in read(f"Acme,{name}\nGlobex,fintech")] == ["Acme", "Globex"]


@pytest.mark.parametrize(
    "text",
    [
        "Acme, Globex, Initech\nHooli, Umbrella, Inc.",
        "Acme,Globex,Initech\nHooli,Umbrella, Inc.",
        "Acme; Globex\nInitech, Hooli\n\nUmbrella, Inc.",
        "\x1b[1;32mAcme\x1b[0m\nGlobex\n\x1b[31mInitech\x1b[m\nHooli\nUmbrella, Inc.",
    ],
)
def test_several_names_on_each_of_several_lines_are_all_taken(text):
    names = ["Acme", "Globex", "Initech", "Hooli", "Umbrella, Inc."]
    assert read(text) == [("", name) for name in names]


def test_what_stands_beside_the_names_of_a_table_with_no_header_is_reported():
    listing = listing_of("Acme, Berlin\nGlobex, Paris")
    assert ([e.label for e in listing.entries], listing.unused) == (
        ["Acme", "Globex"],
        ["Berlin", "Paris"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Acme, Domain, Globex",
        "Acme, Domain, Globex\nHooli, Initech",
        f"Acme, Globex\n{A}\nHooli, Initech",
        "Domain\nAcme\ncredo.ai",
        "Acme, credo.ai, Globex\nHooli, gong.io",
    ],
)
def test_no_pasted_name_goes_unmentioned(text):
    listing = listing_of(text)
    mentioned = {*listing.unused, *(cell for entry in listing.entries for cell in entry[:2])}
    assert mentioned >= set(text.replace("\n", ", ").split(", "))


@pytest.mark.parametrize("top", ["", "Company\n", "https://jobs.lever.co/wayne\n"])
@pytest.mark.parametrize("line", ["Hooli, Initech", "Hooli; Initech", "- Hooli,Initech"])
def test_a_line_of_two_names_among_single_ones_is_asked_about(top, line):
    listing = read_list(f"{top}Acme, Inc.\nGlobex\n{line}\nUmbrella\nStark".encode(), "list")
    assert listing.unused == ["Hooli", "Initech"]
