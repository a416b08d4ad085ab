import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from jobmonitor.config.editing import editing

WRITTEN = """\
# Müller's monitor
[defaults]
interval   = '1h'  # enough

[sources."a.b"]  # the first
spider = "html"
url = "https://a.example/jobs"
container = "ul"
item = "li"

[sources."a.b".fields]
title = "h3"

# About globex.
[sources.globex]
url = "https://jobs.lever.co/globex"

# About the hook.
[channels.hook]
type = "webhook"
url = "${UNSET_HOOK}"

[alerts.some]
channels = ["hook"]
"""
NEW = "jobs.lever.co/acme"
GLOBEX = '"https://jobs.lever.co/globex"'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_edit_is_undone_to_the_byte(project, encoding, newline):
    before = WRITTEN.replace("\n", newline).encode(encoding)
    project.path.write_bytes(before)
    project.cli("add", "--offline", NEW)
    added = '\n[sources.acme]\nspider = "lever"\nboard = "acme"\ncompany = "Acme"\n'
    assert project.path.read_bytes() == (WRITTEN + added).replace("\n", newline).encode(encoding)
    project.cli("pause", "globex", "a.b")
    assert project.path.read_bytes().decode(encoding).count(f"paused = true{newline}") == 2
    project.cli("resume", "globex", "a.b")
    project.cli("remove", NEW)
    assert project.path.read_bytes() == before


def test_removing_a_source_keeps_its_neighbours_comments(project, sources):
    project.path.write_text(WRITTEN, encoding="utf-8")
    project.cli("remove", "a.b")
    assert list(sources()) == ["globex"]
    assert "# About globex.\n[sources.globex]" in project.path.read_text("utf-8")
    project.cli("remove", "globex")
    assert sources() == {}
    assert "# About the hook.\n[channels.hook]" in project.path.read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        f"sources = {{ globex = {{ url = {GLOBEX} }} }}",
        f"[sources]\nglobex = {{ url = {GLOBEX} }}",
        f"[sources]\nglobex.url = {GLOBEX}\nglobex.company = 'G'",
        f"sources.globex.url = {GLOBEX}\n",
        f"[ sources . 'globex' ]\nurl = {GLOBEX}",
        f"[sources.globex]\nurl = {GLOBEX}\n[defaults]\n[sources.globex.options]\na = 1",
        f"[sources.globex]\nurl = {GLOBEX}\npermission = '''\n[sources.acme]\n# yes'''",
    ],
)
def test_any_layout_can_be_edited(project, sources, text):
    project.path.write_text(f"# mine\n{text}")
    project.cli("add", "--offline", NEW)
    project.cli("pause", "globex")
    assert {name: s.paused for name, s in project.config.sources.items()} == {
        "globex": True,
        "acme": False,
    }
    project.cli("resume", "globex")
    assert "paused" not in sources()["globex"]
    project.cli("remove", "globex")
    assert list(sources()) == ["acme"]
    assert project.path.read_text().startswith("# mine\n")


def test_a_removed_source_leaves_the_rules_but_never_empties_one(project):
    project.cli("add", "--offline", NEW, "jobs.lever.co/globex")
    with project.path.open("a") as file:
        file.write('[alerts.two]\nsources = ["acme", "globex"]  # both\n')
    project.cli("remove", "acme")
    assert 'sources = ["globex"]  # both' in project.path.read_text()
    assert 'The rule "two" needs' in project.cli("remove", "globex", code=2).stderr
    assert list(project.config.sources) == ["globex"]


def test_a_mistyped_name_changes_nothing(project, sources):
    project.cli("add", "--offline", NEW, "jobs.lever.co/globex")
    assert 'did you mean "acme"' in project.cli("remove", "globex", "acne", code=2).stderr
    assert list(sources()) == ["acme", "globex"]


def test_a_faulty_config_is_not_added_to_but_the_fault_can_be_removed(project, sources):
    project.configure(sources={"bad": {"spider": "lever", "bord": "x"}})
    assert "sources.bad" in project.cli("add", "--offline", NEW, code=2).stderr
    project.cli("remove", "bad")
    assert sources() == {}


@pytest.mark.posix
def test_a_link_and_a_private_mode_survive(project):
    real = project.path.rename(project.folder / "real.toml")
    real.chmod(0o600)
    project.path.symlink_to(real)
    project.cli("add", "--offline", NEW)
    assert "acme" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_leaves_the_file_whole(project, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = project.path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in project.cli("add", "--offline", NEW, code=2).stderr
    assert project.path.read_bytes() == before
    assert set(project.folder.iterdir()) == {project.path}


def test_edits_at_once_lose_nothing(project, sources):
    def add(number):
        with editing(project.path) as file:
            file.add_sources({f"s{number}": {"spider": "lever", "board": f"s{number}"}})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert len(sources()) == 12


def test_removing_a_source_creates_no_database(project):
    project.cli("add", "--offline", NEW)
    project.cli("remove", "acme")
    assert not Path(project.database).exists()
