import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from importlib import import_module

import pytest
from click.testing import CliRunner

import jobmonitor.spiders
from jobmonitor.cli import cli
from jobmonitor.spiders.loader import Loader
from jobmonitor.testing.fixtures import first_for, load_fixtures
from jobmonitor.testing.server import Answer
from tests.spiders import tables
from tests.spiders.vendor import ROOT

GUIDE = (ROOT / "docs/adding-a-spider.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _forget_the_users_modules(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "spiders"]:
        del sys.modules[name]


def files_in(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.read_bytes() for path in found if path.is_file()}


def shell(command, folder):
    program, *words = shlex.split(command)
    words = words if program == "python" else ["-m", program, *words]
    ours = ("PYTEST_", "SCRAPY_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def test_the_guide_works_word_for_word(tmp_path, server):
    """The made-up vendor is a mock, so the source alone gets two more lines."""
    folder = tmp_path / "fixtures/hirely"

    def hirely(asked):
        reply = first_for(asked, load_fixtures(folder).normal)
        return reply.answer(folder) if reply else Answer(status=404)

    server.fallback = hirely
    steps = GUIDE[: GUIDE.index("## The spider API")]
    blocks = re.findall(r"(?:(Replace|Write|Add to) `(\S+)`:\n\n)?```(\w+)\n(.*?)```", steps, re.S)
    shown = []
    for verb, name, language, text in blocks:
        if language == "sh":
            shown += [shell(command, tmp_path) for command in text.splitlines()]
            continue
        path = tmp_path / name
        assert path.is_file() == (verb != "Write")
        if verb == "Add to":
            text = f'{path.read_text()}\n{text}origin = "{server.origin}"\ndelay = "0s"\n'
        path.write_text(text)
    assert sum("10 passed" in output for output in shown) == 2
    assert re.search(r"Baker.*Lyon", shown[-1])
    assert re.search(r"Miller.*Metz", shown[-1])
    assert "10 passed" in shell("python -m pytest -p no:twisted", tmp_path)


def test_the_guide_names_the_whole_api_and_nothing_that_is_not_there():
    assert [
        name for name in jobmonitor.spiders.__all__ if not re.search(rf"`[^`\n]*\b{name}\b", GUIDE)
    ] == []
    table = GUIDE[GUIDE.index("| Module of `jobmonitor.extract`") :].split("\n\n")[0]
    for module, functions in re.findall(r"^\| `(\w+)` \| (.*) \|$", table, re.MULTILINE):
        names = set(re.findall(r"`(\w+)\(", functions))
        assert names <= vars(import_module(f"jobmonitor.extract.{module}")).keys()


def test_vendors_json_is_current():
    written = tables.VENDORS_JSON.read_text(encoding="utf-8")
    assert written == tables.vendors_json(), "run `python -m tests.spiders.tables`"


def test_the_docs_tables_are_current():
    page = tables.PAGE.read_text(encoding="utf-8")
    assert page == tables.current(page), "run `python -m tests.spiders.tables`"


def test_scrapy_crawl_works_after_new_spider(tmp_path, server):
    shell("jobmonitor new-spider own", tmp_path)
    server.routes["/boards/demo/jobs"] = {"total": 1, "jobs": [{"id": 1, "title": "Baker"}]}
    shell(f"scrapy crawl own -a board=demo -a origin={server.origin} -a delay=0s", tmp_path)
    assert "Baker" in shell("jobmonitor jobs", tmp_path)


def test_new_spider_keeps_a_scrapy_cfg_that_is_there(project):
    (project.folder / "scrapy.cfg").write_text("# Mine.")
    project.cli("new-spider", "own")
    assert (project.folder / "scrapy.cfg").read_text() == "# Mine."


def test_expected_json_is_written_only_from_a_good_run(project):
    project.cli("new-spider", "own")
    path = project.folder / "fixtures/own/expected.json"
    by_hand = json.loads(path.read_text("utf-8"))
    path.unlink()
    assert "3 postings" in project.cli("spiders", "--write-expected", "own").stdout
    assert json.loads(path.read_text("utf-8")) == by_hand
    path.with_name("page-2.json").write_text('{"total": 3, "jobs": []}')
    assert "Nothing was written" in project.cli("spiders", "--write-expected", "own", code=2).stderr
    assert json.loads(path.read_text("utf-8")) == by_hand
    assert '"own"' in project.cli("spiders", "--write-expected", "owm", code=2).stderr


def test_spiders_needs_no_config_and_no_secrets(project, monkeypatch):
    project.configure(channels={"hook": {"type": "webhook", "url": "${NOT_SET_ANYWHERE}"}})
    assert re.search(r"^workday\n  Proof   Postings and", project.cli("spiders").stdout, re.M)
    project.path.unlink()
    assert "There is no config" in project.cli("spiders", code=2).stderr
    monkeypatch.chdir(project.folder)
    listed = json.loads(CliRunner().invoke(cli, ["spiders", "--json"]).stdout)
    assert [spider["name"] for spider in listed] == Loader().list()


def test_spiders_says_what_each_needs_and_how_it_was_tested(project):
    project.configure()
    shown = re.search(r"^smartrecruiters\n(?: .*\n)+", project.cli("spiders").stdout, re.M)[0]
    assert "Needs   The owner's `permission`." in shown
    assert "Tested  On recorded replies, never live." in shown
    listed = {spider["name"]: spider for spider in project.json("spiders")}
    assert (listed["lever"]["needs_permission"], listed["lever"]["window"]) == (False, False)
    assert (listed["lever"]["tested_on"], listed["html"]["tested_on"]) == ("recordings", None)


@pytest.mark.parametrize(
    ("before", "modules"),
    [
        ("# Mine.\n\n[defaults]  # Slow.\ndelay = '9s'\n", ["spiders"]),
        ("spider_modules = ['string']  # Slow.\n", ["string", "spiders"]),
        ("spider_modules = 'string'  # Slow.\n", ["string", "spiders"]),
    ],
)
def test_new_spider_names_its_module_once_and_keeps_the_rest(project, before, modules):
    project.path.write_text(before)
    assert "spider_modules" in project.cli("new-spider", "one").stdout
    assert "spider_modules" not in project.cli("new-spider", "offset").stdout
    after = project.path.read_text()
    assert tomllib.loads(after) == tomllib.loads(before) | {"spider_modules": modules}
    assert "# Slow." in after
    own = [spider["module"] for spider in project.json("spiders") if not spider["built_in"]]
    assert own == ["spiders.offset", "spiders.one"]


def test_new_spider_says_what_to_add_to_a_config_that_it_cannot_edit(project):
    project.path.write_text("[sources\n")
    assert 'add "spiders" to `spider_modules`' in project.cli("new-spider", "one").stderr
    assert project.path.read_text() == "[sources\n"
    assert (project.folder / "spiders/one.py").is_file()


@pytest.mark.parametrize(
    ("name", "there", "complaint"),
    [
        ("one", "tests/test_one.py", "tests/test_one.py"),
        ("one", "fixtures/one/expected.json", "expected.json"),
        ("one", "spiders.py", "spiders.py"),
        ("one", "tests", "Cannot write"),
        ("lever", None, 'already a spider "lever"'),
        ("../one", None, "cannot name a spider"),
        ("my-board", None, "cannot name a spider"),
        ("class", None, "cannot name a spider"),
    ],
)
def test_new_spider_refuses_and_writes_nothing(project, name, there, complaint):
    if there:
        (project.folder / there).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / there).write_text("mine")
    before = files_in(project.folder)
    assert complaint in project.cli("new-spider", name, code=2).stderr
    assert files_in(project.folder) == before
