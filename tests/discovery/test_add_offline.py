import re
from collections import Counter

import pytest

from tests.shared import SHARED, needs_shared

ACME = "https://jobs.lever.co/acme"


def add(project, *args, **options):
    return project.json("add", "--offline", *args, **options)


def test_init_writes_a_config_that_loads_and_never_overwrites(project):
    assert "is there already" in project.cli("init", code=2).stderr
    project.path.unlink()
    project.cli("init")
    assert project.config.sources == {}


def test_the_starters_examples_are_valid(project, monkeypatch):
    project.path.unlink()
    project.cli("init")
    project.path.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", project.path.read_text()))
    monkeypatch.setenv("SMTP_PASSWORD", "secret")
    monkeypatch.setenv("TELEGRAM_URL", "json://127.0.0.1:9")
    assert set(project.config.channels) == {"mail", "phone"}


def test_one_result_for_each_url_in_order(project):
    urls = [
        "jobs.lever.co/acme/123?lever-source=x",
        "https://example.org/careers",
        "https://boards.greenhouse.io/acme",
        "https://job-boards.greenhouse.io/ACME/jobs/1",
        "https://apply.workable.com/j/AB12",
        "nonsense",
    ]
    rows = add(project, *urls)
    assert [row["url"] for row in rows] == urls
    assert [(row["name"], row["spider"], row["board"], row["result"]) for row in rows] == [
        ("acme", "lever", "acme", "added"),
        (None, None, None, "unrecognised"),
        ("acme-greenhouse", "greenhouse", "acme", "added"),
        ("acme-greenhouse", "greenhouse", "ACME", "exists"),
        (None, None, None, "unrecognised"),
        (None, None, None, "unrecognised"),
    ]
    assert "names no board" in rows[4]["message"]
    assert list(project.config.sources) == ["acme", "acme-greenhouse"]


@pytest.mark.parametrize(
    ("table", "url"),
    [
        ({"url": ACME}, "api.lever.co/v0/postings/acme"),
        ({"spider": "personio", "board": "acme"}, "acme.jobs.personio.com/job/1"),
        ({"spider": "jsonld", "url": "https://www.a.example/jobs/"}, "a.example/jobs?utm_source=x"),
    ],
)
def test_a_board_is_not_added_twice(project, table, url):
    project.configure(sources={"mine": table})
    before = project.path.read_bytes()
    assert [(row["name"], row["result"]) for row in add(project, url)] == [("mine", "exists")]
    assert project.path.read_bytes() == before


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("jobs.eu.lever.co/All.Health", "all-health"),
        ("apply.workable.com/-our-home", "our-home"),
        ("acme.wd5.myworkdayjobs.com/en-US/External", "acme"),
        ("acme.na.teamtailor.com", "acme"),
        ("jobs.ashbyhq.com/日本", "ashby"),
    ],
)
def test_names_are_easy_to_type(project, url, name):
    assert add(project, url)[0]["name"] == name


def test_a_missing_config_is_created_unless_nothing_is_added(project):
    project.path.unlink()
    assert add(project, "--dry-run", ACME)[0]["result"] == "added"
    assert add(project, "nonsense", code=2)[0]["result"] == "unrecognised"
    assert not project.path.exists()
    add(project, ACME)
    assert project.config.sources["acme"].board == "acme"


def test_a_lists_text_stays_text(project, sources, monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    text = f'company,url\n"A ""b"" \\ ${{TOKEN}}\x1b[2J",{ACME}\n\x1b[2J,tbd\x1b[2J\n'
    result = project.cli("add", "--offline", "--file", "-", input=text, color=True)
    assert "\x1b" not in result.output
    assert project.config.sources["acme"].company == 'A "b" \\ $ {TOKEN}'


def test_a_password_in_a_url_is_not_repeated(project):
    result = project.cli("add", "--offline", "--json", "https://me:hunter2@a.example", code=2)
    assert "holds a login" in result.output
    assert "hunter2" not in result.output


def test_smartrecruiters_comes_with_its_warning(project):
    said = project.cli("add", "--offline", "careers.smartrecruiters.com/Acme").stdout
    assert "`permission`" in said
    assert "total of 0 confirms nothing" in said


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        ([], "Give a careers URL"),
        (["--file", "no.csv"], "Cannot read"),
        (["--origin", "x"], "port"),
    ],
)
def test_bad_usage(project, args, problem):
    assert problem in project.cli("add", *args, code=2).stderr


@needs_shared
def test_the_real_company_lists(project):
    files = [word for path in SHARED.glob("pages/companies/*.csv") for word in ("--file", path)]
    rows = add(project, *files)
    assert len(rows) == 1300
    for row in rows:
        if row["result"] == "unrecognised":
            assert re.search(r"\.com/(\w\w|\w\w-\w\w|wday)$", row["url"])
            assert "names no board" in row["message"]
    configured = project.config.sources
    assert len(configured) == Counter(row["result"] for row in rows)["added"] > 1000
    assert configured["3y-health"].company == "3Y Health"


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_script(project, shell):
    assert f"_JOBMONITOR_COMPLETE={shell}_complete" in project.cli("completion", shell).stdout


def test_source_names_are_completed(project):
    add(project, ACME, "jobs.lever.co/globex")
    env = {
        "_JOBMONITOR_COMPLETE": "bash_complete",
        "COMP_WORDS": "jobmonitor pause gl",
        "COMP_CWORD": "2",
    }
    assert project.spawn(env=env).stdout == "plain,globex\n"
