"""Typed columns for analysts, and tables that can be published as they are."""

import io
from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt
from parsel import Selector

from tests.cli.test_export import table
from tests.kit.project import job

HOSTILE = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    "a | b \\| c \\",
    "[win](javascript:alert(1)) ![x](https://evil.example/x.png) <https://evil.example>",
    "**bold** _it_ `code` ~~gone~~ $x$ &amp; &#60; R&D",
    "{{ site.secret }} {% raw %} @everyone :tada: www.evil.example",
    "one\n\n# two\r| three",
]


def shown(project, form, *filters):
    text = project.cli("export", "--format", form, *filters).stdout
    return Selector(
        MarkdownIt().enable(["table", "strikethrough"]).render(text) if form == "markdown" else text
    )


def cells(page):
    return [[cell.xpath("string()").get() for cell in row.css("th, td")] for row in page.css("tr")]


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_board_text_stays_text(project, form):
    link = 'https://jobs.example/a b)(<i>"|'
    board = {
        text: job("", title=text, company=text, locations=(text,), url=link) for text in HOSTILE
    }
    project.observe("acme", board | {"x": job("x", url="javascript:alert(1)")})
    page = shown(project, form)
    rows = [row[:3] for row in cells(page)]
    for text in HOSTILE:
        assert [" ".join(text.split())] * 3 in rows
    assert {element.root.tag for element in page.css("td *")} <= {"a", "bdi"}
    assert set(page.css("::attr(href)").getall()) == {
        "https://jobs.example/a%20b%29%28%3Ci%3E%22%7C"
    }
    assert not page.css("script, link, [src]")


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_a_rules_matches_are_a_table_with_a_row_a_job(project, form):
    project.configure(alerts={"interns": {"level": "intern"}})
    text = "Pay range: $21.00 - $26.00 per hour. We do not offer visa sponsorship."
    board = {
        key: job(key, title="Dyeing Intern", company="Mill", locations=(place,), description=text)
        for key, place in (("1", "Tulsa, OK"), ("2", "Boise, ID"))
    }
    project.observe("acme", board | {"3": job("3")})
    project.cli("mark", "acme:1", "saved", "--note", "private")
    page = shown(project, form, "--rule", "interns")
    assert dict(zip(*cells(page), strict=True)) == {
        "Company": "Mill",
        "Role": "Dyeing Intern",
        "Place": "Boise, ID; Tulsa, OK",
        "Level": "Intern",
        "Pay": "21–26 USD an hour",
        "Visa": "No visa sponsorship",
        "Posted": "2026-03-02",
    }
    assert page.xpath("//a[. = 'Tulsa, OK']/@href").get() == "https://jobs.example/1"
    assert cells(shown(project, form, "--mark", "saved"))[1][-2:] == ["saved", "private"]
    assert cells(shown(project, form, "--title", "nothing")) == [["Company", "Role", "Place"]]


@pytest.fixture
def history(project):
    text = "Pay range: $20.00 - $25.00 per hour."
    kept = {"1": job("1", title="Senior Dyer", locations=("Tulsa, OK",), description=text)}
    project.observe("acme", kept | {"2": job("2", posted_at="soon")})
    for reasons in (["http_error"], [], []):
        project.clock.advance("1d")
        project.observe("acme", kept, reasons)
    return project


def test_csv_ends_with_facts_dates_and_yearly_pay(history):
    closed, kept = table(history.cli("export", "--state", "all").stdout_bytes)
    assert list(kept)[21:24] == ["description", "opened_at", "closed_at"]
    names = [
        "baseline",
        "countries",
        "level",
        "yearly_min",
        "yearly_max",
        "yearly_currency",
        "salary_min",
    ]
    assert [kept[name] for name in names] == ["true", "US", "senior", "41600", "52000", "USD", ""]
    assert closed["closed_at"] == "2026-03-05T09:00:00Z"


def test_runs_say_when_a_source_could_be_seen(history):
    runs = table(history.cli("export", "runs", "--since", "2026-03-03").stdout_bytes)
    assert [(run["discovery_complete"], run["reasons"], run["deleted"]) for run in runs] == [
        ("false", "http_error", "0"),
        ("true", "", "0"),
        ("true", "", "1"),
    ]
    assert "--level" in history.cli("export", "runs", "--level", "senior", code=2).stderr


def test_parquet_has_typed_columns(history):
    parquet = pytest.importorskip("pyarrow.parquet")

    def read(*words):
        data = history.cli("export", *words, "--format", "parquet").stdout_bytes
        return parquet.read_table(io.BytesIO(data))

    closed, kept = read("--state", "all").to_pylist()
    assert (kept["countries"], kept["baseline"], kept["yearly_max"]) == (["US"], True, 52_000.0)
    assert (closed["closed_at"], closed["posted_at"]) == (datetime(2026, 3, 5, 9, tzinfo=UTC), None)
    assert read("--title", "nothing").schema == read().schema
    assert read("runs")["listed"].to_pylist() == [2, 1, 1, 1]
    file = history.folder / "changes.parquet"
    history.cli("export", "changes", "-o", file)
    assert parquet.read_table(file)["change"].to_pylist()[-1] == "deleted"
