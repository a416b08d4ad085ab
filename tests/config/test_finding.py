"""Which config a command uses."""

import json

import pytest
from click.testing import CliRunner

from jobmonitor.cli import cli
from jobmonitor.config.loading import start_config, users_config


def run(*words, code=0, env=None):
    result = CliRunner().invoke(cli, words, env=env, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def sources(*words, **options):
    return [row["source"] for row in json.loads(run(*words, "status", "--json", **options).stdout)]


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    table = f'[sources.{source}]\nspider = "greenhouse"\nboard = "{source}"\npaused = true\n'
    path.write_text(table, encoding="utf-8")


@pytest.fixture
def here(tmp_path, tmp_path_factory, monkeypatch):
    assert users_config().is_relative_to(tmp_path_factory.getbasetemp())
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


def test_the_users_own_config_comes_last(here):
    write(users_config(), "own")
    assert sources() == ["own"]
    write(here / "jobmonitor.toml", "local")
    assert sources() == ["local"]
    write(here / "other.toml", "named")
    assert sources("--config", "other.toml") == ["named"]
    assert sources(env={"JOBMONITOR_CONFIG": "other.toml"}) == ["named"]


def test_a_named_config_that_is_missing_is_not_replaced_by_the_users_own(here):
    write(users_config(), "own")
    assert "lost.toml" in run("--config", "lost.toml", "run", code=2).output
    assert "lost.toml" in run("run", env={"JOBMONITOR_CONFIG": "lost.toml"}, code=2).output


def test_add_edits_the_users_own_config_and_init_begins_another(here):
    write(users_config(), "own")
    run("add", "--offline", "https://job-boards.greenhouse.io/acme")
    assert "acme" in users_config().read_text(encoding="utf-8")
    assert list(here.iterdir()) == []
    run("init")
    assert [path.name for path in here.glob("[!.]*")] == ["jobmonitor.toml"]


def test_looking_creates_no_folder(here):
    assert str(here) in run("run", code=2).output
    assert not users_config().parent.exists()


def test_start_writes_in_the_users_own_folder_unless_a_config_is_named(here):
    assert start_config("mine.toml") == here / "mine.toml"
    assert start_config(env={"JOBMONITOR_CONFIG": "mine.toml"}) == here / "mine.toml"
    assert not users_config().parent.exists()
    assert start_config() == users_config()
    assert users_config().parent.is_dir()
