"""`init --github`, and the steps of the workflow that it writes."""

import re
import shutil
import subprocess
import sys
import textwrap

import pytest
import yaml

from jobmonitor.install import workflow
from jobmonitor.testing.server import Answer
from tests.install.runner import git, run_job
from tests.kit.board import Board
from tests.kit.project import Project

WORKFLOW = ".github/workflows/jobmonitor.yml"


@pytest.fixture
def project(tmp_path, clock):
    folder = tmp_path / "mine" / "my jobs"
    folder.mkdir(parents=True)
    (folder.parent / ".git").mkdir()
    made = Project(folder, clock)
    made.configure(
        database="jobs.db",
        channels={"hook": {"type": "webhook", "url": "${HOOK_URL}"}},
        alerts={"-my $rule's": {"title": "engineer", "digest": "08:00"}},
    )
    return made


@pytest.fixture
def pushed(project, tmp_path, stand_ins):
    """A function that writes the workflow and pushes. It returns the bare repository."""
    if not shutil.which("gpg"):
        pytest.skip("GnuPG is not installed")
    if stand_ins:
        (tmp_path / "bin").mkdir()
        stand_ins.write(tmp_path / "bin" / "jobmonitor", "jobmonitor")

    def push(*options):
        mine, remote = project.folder.parent, tmp_path / "remote.git"
        project.cli("init", "--github", *options)
        (project.folder / "jobs.db").write_text("from a run on this machine")
        git(tmp_path, "init", "--quiet", "--bare", "--initial-branch=main", remote)
        git(mine, "init", "--quiet", "--initial-branch=main")
        git(mine, "add", ".")
        git(mine, "commit", "--quiet", "-m", "Begin")
        git(mine, "push", "--quiet", remote, "main")
        return remote

    return push


@pytest.fixture
def secrets(hook):
    return {"secrets.JOBMONITOR_KEY": 'a key\'s $long "enough" words', "secrets.HOOK_URL": hook.url}


@pytest.mark.posix
@pytest.mark.slow
def test_the_database_lasts_through_bad_days(project, pushed, secrets, server, hook):
    acme, down = Board(server), Board(server, name="down")
    project.configure(sources={"acme": acme.greenhouse(), "down": down.greenhouse()})
    (project.folder.parent / "README.md").write_text("Mine.\n")
    remote = pushed("--publish", "readme")
    assert "jobs.db" not in git(remote, "ls-tree", "-r", "main")

    job = run_job(remote, secrets)
    assert (job.failed, hook.alerts) == ([], []), job.log

    acme.open(7)
    down.faults["api"], hook.answer = Answer(status=500), 500
    job = run_job(remote, secrets)
    assert job.failed == ["Crawl and send"], job.log
    readme = git(remote, "show", "main:README.md")
    assert (readme[:6], readme.count("Engineer 7"), readme.count("jobmonitor:end")) == (
        "Mine.\n",
        1,
        1,
    )
    assert git(remote, "rev-list", "--count", "jobmonitor-state") == "1\n"
    stored = git(remote, "archive", "jobmonitor-state")
    assert not any(word in stored for word in ("SQLite", "Engineer"))
    assert hook.url not in job.log

    acme.close(7)  # So the alert can come only from the saved outbox.
    hook.answer = 200
    job = run_job(remote, secrets)
    assert job.failed == [], job.log
    assert [alert["posting"]["id"] for alert in hook.alerts] == ["7"]


@pytest.mark.posix
@pytest.mark.slow
def test_a_lost_database_is_never_taken_for_a_first_run(project, pushed, secrets, server):
    project.configure(sources={"acme": Board(server).greenhouse()})
    remote = pushed("--publish", "page")
    assert "Add the secret HOOK_URL" in run_job(remote, secrets | {"secrets.HOOK_URL": ""}).log
    job = run_job(remote, secrets)
    assert "Engineer 1" in (job.temp / "site" / "index.html").read_text()
    refs, asked = git(remote, "show-ref"), len(server.targets)

    job = run_job(remote, secrets | {"secrets.JOBMONITOR_KEY": "another key that is long enough"})
    assert (job.failed, git(remote, "show-ref")) == (["restore"], refs)
    git(remote, "branch", "-D", "jobmonitor-state")
    job = run_job(remote, secrets)
    assert (job.failed, len(server.targets)) == (["restore"], asked)
    assert "jobmonitor-state is gone" in job.log

    assert run_job(remote, secrets | {"inputs.start_again": "true"}).failed == []
    assert "jobmonitor-state" in git(remote, "branch")


def test_it_keeps_what_is_there_and_warns_of_a_written_password(project):
    project.configure(channels={"chat": {"type": "webhook", "url": "https://chat.example/s3cret"}})
    config, workflow = project.path.read_bytes(), project.folder.parent / WORKFLOW
    said = project.cli("init", "--github").output
    assert "channels.chat.url looks like a secret" in said
    assert "add the secret HOOK_URL" in said
    assert "s3cret" not in said + workflow.read_text()
    assert "--force" in project.cli("init", "--github", code=2).output
    project.cli("init", "--github", "--force", "--package", "git+https://git.example/jm@v1")
    steps = yaml.safe_load(workflow.read_bytes())["jobs"]["watch"]["steps"]
    assert {"PACKAGE": "git+https://git.example/jm@v1"} in [step.get("env") for step in steps]
    assert project.path.read_bytes() == config
    assert (project.folder.parent / ".gitignore").read_text() == "jobs.db*\n"


@pytest.mark.parametrize(
    ("tables", "options", "words"),
    [
        ({}, ["--publish", "page", "--rule", "other"], 'no rule "other"'),
        ({"alerts": {"second": {}}}, ["--publish", "page"], "with --rule"),
        ({}, ["--package", "jobmonitor"], "takes a URL"),
        ({}, ["--package", "git+https://me:token@git.example/jm"], "no login"),
        ({}, ["--package", "https://git.example/${{secrets.X}}"], "as plain text"),
        ({"heartbeat": "${GITHUB_URL}"}, [], "that name is taken"),
        ({"database": "postgresql://db.example/jobs"}, [], "names PostgreSQL"),
    ],
)
def test_what_would_fail_on_github_is_refused_here(project, tables, options, words):
    project.configure(**tables)
    assert words in project.cli("init", "--github", *options, code=2).output
    assert not (project.folder.parent / WORKFLOW).exists()


@pytest.mark.parametrize(
    ("remote", "wanted"),
    [
        ("git@git.example:me/jm.git", "git+https://git.example/me/jm.git@abc"),
        ("https://me:token@git.example/me/jm", "git+https://git.example/me/jm@abc"),
        ("ssh://git@git.example:2222/me/jm", None),
        ("/home/me/jm", None),
    ],
)
def test_a_clones_address_is_given_without_its_login(remote, wanted):
    assert workflow.pip_address(remote, "abc") == wanted


def test_a_page_is_said_to_be_public_and_uses_current_actions(project):
    said = project.cli("init", "--github", "--publish", "page").output
    assert all(words in said for words in ("site is public", "Free plan", "--publish readme"))
    (workflow,) = (project.folder.parent / ".github/workflows").iterdir()
    assert re.findall(r"pages(?:-artifact)?@(v\d)", workflow.read_text()) == ["v5", "v5"]


def test_a_readme_stays_within_what_github_shows(project, tmp_path):
    project.cli("init", "--github", "--publish", "readme")
    (workflow,) = (project.folder.parent / ".github/workflows").iterdir()
    script = textwrap.dedent(
        re.findall(r"(?s)table.md\" <<'END'\n(.*?) *END\n", workflow.read_text())[0]
    )
    rows = [f"| Job {number} | {'x' * 240} |\n" for number in range(3_000)]
    (tmp_path / "table.md").write_text("".join(["| Role | Place |\n", "| --- | --- |\n", *rows]))
    subprocess.run([sys.executable, "-c", script, "table.md"], cwd=tmp_path, check=True)
    readme = (tmp_path / "README.md").read_text()
    assert 490_000 < len(readme) < 500 * 1_024
    assert f"shows no more: {3_000 - readme.count('| Job '):,}." in readme
    assert rows[0] in readme
