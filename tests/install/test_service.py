"""`service`, in a home of its own and against stand-ins for each system's manager."""

import json
import os
import plistlib
import shlex
import shutil
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from jobmonitor.install import log, service
from jobmonitor.install.managers import TaskScheduler
from tests.kit.board import Board
from tests.kit.project import Project
from tests.kit.waiting import until

pytestmark = pytest.mark.posix

ODD = """o'Neil & "Zoë" 100%h $HOME <a>\\b"""
SECRET = """s3cret "'$%\\\nü"""
STAND_IN = """#!/bin/sh
here=$(dirname "$0")
echo "$*" >>"$here/calls"
if [ -e "$here/refuses" ]; then echo "Failed to connect to bus"; exit 1; fi
case "$*" in
  *restart*|bootstrap*|/Run*) : >"$here/up" ;;
  *disable*|bootout*|/End*) rm -f "$here/up" ;;
  *is-active*|print*) [ -e "$here/up" ] && echo "state = running" ;;
esac
"""
STARTS = {"linux": "restart jobmonitor.service", "darwin": "bootstrap gui/", "win32": "/Run /TN"}


@pytest.fixture
def programs(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("systemctl", "launchctl", "schtasks"):
        (folder / name).write_text(STAND_IN)
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return folder


@pytest.fixture
def project(tmp_path, clock, programs, hook, monkeypatch):
    home = tmp_path / ODD
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(service, "PLATFORM", "linux")
    monkeypatch.setenv("HOOK_URL", hook.url)
    monkeypatch.setenv("MAIL_PASSWORD", SECRET)
    monkeypatch.setenv("UNRELATED", "not ours")
    made = Project(home, clock)
    channel = {"type": "webhook", "url": "${HOOK_URL}"}
    mail = {"type": "smtp", "host": "127.0.0.1", "from": "a@x.example", "to": "b@x.example"}
    mail |= {"username": "me", "password": "${MAIL_PASSWORD}", "health": False}
    made.configure(channels={"hook": channel, "mail": mail}, alerts={"all": {"channels": "hook"}})
    yield made
    made.close()


@pytest.fixture(params=STARTS)
def platform(request, project, monkeypatch):
    monkeypatch.setattr(service, "PLATFORM", request.param)
    return request.param


def command_in(file):
    """What the system would start."""
    if file.suffix == ".plist":
        return plistlib.loads(file.read_bytes())["ProgramArguments"]
    if file.suffix == ".xml":
        line = " ".join(part.text for part in ElementTree.parse(file).find(".//{*}Exec"))
        return shlex.split(line)  # As Windows would, while no backslash precedes a quote.
    line = file.read_text().partition("ExecStart=")[2].partition("\n")[0]
    return [word.replace("%%", "%").replace("$$", "$") for word in shlex.split(line)]


def test_it_is_installed_with_private_secrets_and_removed(project, platform, programs):
    made = service.Service()
    printed = project.cli("service", "install", "--print")
    assert not made.folder.exists()
    assert not (programs / "calls").exists()
    project.cli("service", "status", code=3)

    said = project.cli("service", "install").output
    assert STARTS[platform] in (programs / "calls").read_text()
    assert made.manager.file.read_text(made.manager.encoding) == printed.stdout
    command = command_in(made.manager.file)
    assert command[4:7] == ["--config", str(project.path), "watch"]
    assert command[-1] == str(made.environment)
    assert "s3cret" not in printed.output + said
    saved = json.loads(made.environment.read_text())
    assert (saved["MAIL_PASSWORD"], saved.get("UNRELATED")) == (SECRET, None)
    assert [path.stat().st_mode & 0o777 for path in (made.folder, made.environment)] == [
        0o700,
        0o600,
    ]
    # On Windows we look for the process, and the stand-in starts none.
    project.cli("service", "status", code=3 if platform == "win32" else 0)

    project.cli("service", "uninstall")
    assert not any(path.exists() for path in (made.manager.file, made.environment, programs / "up"))
    assert "No service" in project.cli("service", "uninstall").output


def test_its_command_alerts_with_no_shell_and_logs(project, server, hook):
    board = Board(server)
    project.configure(sources={"acme": board.greenhouse()})
    project.crawl()
    board.open(7)
    project.cli("service", "install")
    made = service.Service()
    with subprocess.Popen(command_in(made.manager.file), env={}, cwd="/") as process:
        try:
            until(lambda: "Sent 1 alert" in "".join(log.last_lines(made.log, 9)))
            assert service.manager_of("win32", made.folder).is_running()
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert [alert["posting"]["id"] for alert in hook.alerts] == ["7"]
    assert "Stopped." in project.cli("service", "status").output


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
@pytest.mark.parametrize("folder", ["with space 5%", ODD])
def test_systemd_accepts_the_unit(project, tmp_path, monkeypatch, folder):
    python = tmp_path / folder / "python"
    python.parent.mkdir(exist_ok=True)
    python.symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(python))
    unit = tmp_path / "jobmonitor.service"
    unit.write_text(project.cli("service", "install", "--print").stdout)
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (done.returncode, "jobmonitor" in done.stderr) == (0, False), done.stderr


def test_a_new_variable_is_missed_until_it_is_installed_again(project, monkeypatch):
    project.cli("service", "install")
    monkeypatch.delenv("MAIL_PASSWORD")
    project.configure(heartbeat="${BEAT}")
    assert "${BEAT} is not set" in project.cli("service", "install", code=2).output
    monkeypatch.setenv("BEAT", "http://127.0.0.1:9/beat")
    assert "${BEAT} is not set" in project.cli("service", "status", code=3).output
    project.cli("service", "install")
    project.cli("service", "status")
    assert json.loads(service.Service().environment.read_text())["MAIL_PASSWORD"] == SECRET


def test_a_manager_that_refuses_leaves_nothing_behind(project, platform, programs):
    (programs / "refuses").touch()
    assert "Failed to connect to bus" in project.cli("service", "install", code=2).output
    made = service.Service()
    assert not made.is_installed()
    assert not made.environment.exists()


def test_without_a_manager_it_says_what_to_do(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    assert "no `systemctl`" in project.cli("service", "install", code=2).output


def test_a_path_cannot_add_lines_to_the_unit(project):
    project.path = project.path.rename(project.folder / "a\nExecStartPre=b.toml")
    assert "control character" in project.cli("service", "install", "--print", code=2).output


def test_the_log_rotates(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "LARGEST", 100)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, getattr(sys, name))  # So that they are put back.
    folder = tmp_path / "logs"
    folder.mkdir()
    log.send_output_to(folder / "watch.log")
    for number in range(100):
        sys.stderr.write(f"100% of line {number}\n")
    assert [file.stat().st_size <= 100 for file in folder.iterdir()] == [True] * 4
    assert log.last_lines(folder / "watch.log", 1) == ["100% of line 99"]


@pytest.mark.parametrize("text", ["NAME=s3cret", '{"NAME": 5}', '{"A=B": "s3cret"}', "[]"])
def test_a_bad_environment_file_is_refused(project, tmp_path, text):
    (tmp_path / "env").write_text(text)
    said = project.cli("watch", "--environment", tmp_path / "env", code=2).output
    assert "must be one JSON object" in said
    assert "s3cret" not in said


@pytest.mark.parametrize("folder", ["Documents", "desktop", "Library/Mobile Documents/iCloud"])
@pytest.mark.parametrize("what", ["the config", "the database", "Python"])
def test_macos_is_not_given_a_folder_that_it_protects(project, monkeypatch, folder, what):
    monkeypatch.setattr(service, "PLATFORM", "darwin")
    monkeypatch.setattr(service, "_check_import", lambda: None)
    (inside := project.folder / folder).mkdir(parents=True)
    if what == "the config":  # By way of a link.
        project.path.symlink_to(project.path.rename(inside / "jobmonitor.toml"))
    elif what == "the database":
        project.configure(database=str(inside / "jobs.db"))
    else:
        monkeypatch.setattr(sys, "executable", str(inside / "python"))
    made = service.Service()
    assert f"{what} is at" in project.cli("service", "install", code=2).output
    assert not made.is_installed()
    project.cli("service", "install", "--force")
    agent = plistlib.loads(made.manager.file.read_bytes())
    assert agent["StandardErrorPath"] == str(made.folder / "errors.log")


def test_in_an_environment_of_uv_windows_starts_the_base_pythonw(tmp_path, monkeypatch):
    base = tmp_path / "o'Neil's Python"
    base.mkdir()
    (base / "pythonw.exe").symlink_to(os.path.realpath(sys.executable))
    (tmp_path / "pyvenv.cfg").write_text(f"home = {base}\nuv = 0.9.0\n")
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    program = TaskScheduler(tmp_path).program()
    assert program[0] == str(base / "pythonw.exe")
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run([*program, "watch", "--help"], env=bare, capture_output=True, text=True)
    assert "--environment" in done.stdout, done.stderr

    (tmp_path / "pyvenv.cfg").write_text(f"home = {base}\n")
    assert TaskScheduler(tmp_path).program()[0] == sys.executable
