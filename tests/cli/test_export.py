import csv
import io
import json

import pytest

from jobmonitor.core.postings.content import Salary
from tests.kit.project import job


def table(data, delimiter=","):
    assert data.startswith(b"\xef\xbb\xbfsource")
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=delimiter))


def test_csv_holds_a_row_a_posting_with_pay_in_major_units(project):
    fields = {"title": 'Chef, "后端"', "locations": ("Montréal", "Oslo"), "description": "a\nb"}
    board = {
        "1": job("1", salary=Salary(2550, 12_000_000, "USD", "hour"), **fields),
        "2": job("2", salary=Salary(6_000_000, None, "JPY")),
    }
    project.observe("acme", board)
    data = project.cli("export", "--format", "csv").stdout_bytes
    yen, dollars = table(data)
    assert data.endswith(b"\r\n")
    assert [dollars[name] for name in fields] == ['Chef, "后端"', "Montréal; Oslo", "a\nb"]
    assert (dollars["salary_min"], dollars["salary_max"]) == ("25.5", "120000")
    assert (yen["salary_min"], yen["salary_max"], yen["currency"]) == ("6000000", "", "JPY")
    european = project.cli("export", "--separator", "semicolon").stdout_bytes
    assert table(european, ";")[1]["salary_min"] == "25,5"


@pytest.mark.parametrize(
    "text", ["=SUM(1)", "+1", "-2+3", "@cmd", "\t=1", "\r=1", " =1", "\n=1", "\x1b=1", "＝1"]
)
def test_no_cell_runs_as_a_formula(project, text):
    project.observe("acme", {text: job("1", title=text, company=text, locations=(text,))})
    (posting,) = table(project.cli("export").stdout_bytes)
    (change,) = table(project.cli("export", "changes").stdout_bytes)
    cells = [posting[name] for name in ("id", "title", "company", "locations")] + [change["title"]]
    assert [cell[0] + cell[-1] for cell in cells] == ["'" + text[-1]] * 5


def test_a_cell_is_no_longer_than_excel_holds(project):
    project.observe("acme", {"1": job("1", description="🙂" * 20_000)})
    cell = table(project.cli("export").stdout_bytes)[0]["description"]
    assert cell.endswith("🙂…")
    assert 30_000 < len(cell.encode("utf-16-le")) / 2 <= 32_767


def test_json_lines_are_the_objects_that_json_prints(project):
    project.observe("acme", {"1": job("1", title="=Baker\u2028"), "2": job("2")})
    for what, command in (("postings", "jobs"), ("changes", "changes")):
        file = project.folder / f"{what}.jsonl"
        assert f"Wrote 2 {what}" in project.cli("export", what, "--output", file).stderr
        assert list(map(json.loads, file.read_text().splitlines())) == project.json(command)


def test_a_change_shows_only_the_fields_that_differ(project, clock):
    project.observe("acme", {"1": job("1", title="Baker", company="Acme")})
    clock.advance("2d")
    project.observe("acme", {"1": job("1", title="Brewer", company="Acme")})
    (row,) = table(project.cli("export", "changes", "--since", "1d").stdout_bytes)
    assert (row["change"], row["fields"], row["silent"]) == ("modified", "title", "false")
    assert (row["before"], row["after"]) == ('{"title": "Baker"}', '{"title": "Brewer"}')


def test_filters_choose_the_postings(project):
    project.observe("acme", {"1": job("1", title="Baker"), "2": job("2")})
    project.observe("globex", {"3": job("3", title="Baker")})
    chosen = project.cli("export", "--source", "acme", "--search", "baker").stdout_bytes
    assert [row["id"] for row in table(chosen)] == ["1"]
    assert table(project.cli("export", "--state", "deleted").stdout_bytes) == []
    assert "Leave them out" in project.cli("export", "changes", "--search", "x", code=2).output


def test_a_bad_output_is_refused_and_nothing_is_lost(project):
    project.observe("acme", {"1": job("1")})
    for own in (project.database, project.path):
        assert "own config or database" in project.cli("export", "-o", own, code=2).output
    missing = project.folder / "no" / "jobs.csv"
    assert "Check that its folder exists" in project.cli("export", "-o", missing, code=2).output
    assert project.states() == {"1": "active"}


def test_an_export_that_fails_leaves_the_earlier_file(project):
    project.observe("acme", {"1": job("1")})
    file = project.folder / "jobs.csv"
    file.write_text("earlier")
    with project.store.write() as conn:
        conn.exec_driver_sql("ALTER TABLE versions RENAME TO lost")
    assert "damaged" in project.cli("export", "-o", file, code=2).output
    assert file.read_text() == "earlier"
    assert not list(project.folder.glob(".*.part"))
