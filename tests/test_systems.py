"""What differs on Windows and macOS."""

import asyncio
import json
import signal
import ssl
import sys
import threading
from contextlib import closing
from subprocess import PIPE

import certifi
import pytest
import trustme

from jobmonitor.middlewares.browser import finding
from jobmonitor.middlewares.browser.programs import allow_programs
from jobmonitor.runtime import trust
from jobmonitor.system import saving
from jobmonitor.system.process import terminate_as_interrupt
from jobmonitor.testing.server import Server
from tests.kit.board import Board
from tests.kit.project import codes, job

NEW = "https://job-boards.greenhouse.io/acme"


@pytest.mark.parametrize("listed_by", ["certifi", "the system", "nobody"])
def test_an_authority_is_trusted_where_openssl_finds_none(project, monkeypatch, listed_by):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(file := project.folder / "autorité.pem")
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setattr(trust, "FINDS_ITS_OWN", False)
    if listed_by == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: str(file))
    elif listed_by == "the system":
        monkeypatch.setattr(
            ssl.SSLContext, "load_default_certs", lambda own, _: own.load_verify_locations(file)
        )
    with Server(tls=context) as secure:
        project.configure(sources={"acme": Board(secure).greenhouse()})
        assert codes(project.look()) == (["bad_certificate"] if listed_by == "nobody" else [])


@pytest.mark.parametrize("encoding", ["cp1252", pytest.param("cp437", marks=pytest.mark.repeat)])
def test_output_that_is_not_utf8_loses_no_posting(project, encoding):
    title = "開発者 → Łódź"
    project.observe("acme", {"1": job("1", title=title)})
    env = {"PYTHONIOENCODING": encoding}
    assert "\\u958b" in project.spawn("jobs", env=env, errors="replace").stdout
    assert json.loads(project.spawn("jobs", "--json", env=env).stdout)[0]["title"] == title
    assert title in project.spawn("export", env=env, encoding="utf-8").stdout


def test_a_star_in_a_term_is_not_taken_for_files(project):
    project.observe("acme", {"1": job("1", title="Jobbing Gardener")})
    assert "Gardener" in project.spawn("jobs", "--title", "job*").stdout


@pytest.mark.parametrize("path", [r"C:\Users\me\jobs.db", r"D:\data\jobs.db"])
def test_backslashes_in_double_quotes_are_explained(project, path):
    project.path.write_text(f'database = "{path}"\n', encoding="utf-8")
    assert "single quotes" in project.cli("status", code=2).stderr


def test_processes_that_edit_at_once_lose_nothing(project):
    adding = [project.start("add", "--offline", f"{NEW}{number}") for number in range(4)]
    for process in adding:
        _, errors = process.communicate(timeout=120)
        assert process.returncode == 0, errors
    assert len(project.config.sources) == 4
    assert set(project.folder.iterdir()) == {project.path}


def test_a_second_writer_waits_for_its_turn(project):
    entered = threading.Event()

    def write():
        with saving.turn_to_write(project.path):
            entered.set()

    with saving.turn_to_write(project.path):
        (other := threading.Thread(target=write)).start()
        assert not entered.wait(0.3)
    other.join()
    assert entered.is_set()


def test_writers_never_overlap_though_each_deletes_the_lock(tmp_path):
    count = tmp_path / "count"
    count.write_text("0")

    def add_up():
        for _ in range(50):
            with saving.turn_to_write(count):
                count.write_text(str(int(count.read_text()) + 1))

    writers = [threading.Thread(target=add_up) for _ in range(6)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert count.read_text() == "300"
    assert list(tmp_path.iterdir()) == [count]


def program(path):
    path.parent.mkdir(parents=True)
    path.touch(0o755)
    return str(path)


def test_edge_is_found_on_windows_and_chrome_before_it(tmp_path, monkeypatch):
    for name in ("PATH", "LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"):
        monkeypatch.setenv(name, str(tmp_path / name))
    assert finding.installed("win32") is None
    edge = program(tmp_path / "PROGRAMFILES(X86)/Microsoft/Edge/Application/msedge.exe")
    assert finding.installed("win32") == edge
    chrome = program(tmp_path / "LOCALAPPDATA/Google/Chrome/Application/chrome.exe")
    assert finding.installed("win32") == chrome


@pytest.mark.posix
def test_the_headless_shell_is_taken_before_a_browser_earlier_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}/first:{tmp_path}/second")
    browser = program(tmp_path / "first/chromium")
    assert finding.installed("linux") == browser
    shell = program(tmp_path / "second/chromium-headless-shell")
    assert finding.installed("linux") == shell


@pytest.mark.posix
def test_a_macos_application_is_found_or_may_be_named(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project.folder))
    monkeypatch.setattr(finding, "_MACOS_FOLDERS", [str(project.folder)])
    chrome = program(project.folder / "Google Chrome.app/Contents/MacOS/Google Chrome")
    assert finding.installed("darwin") == chrome
    other = program(project.folder / "Other.app/Contents/MacOS/Other")
    project.configure(chromium="Other.app")
    assert finding.find_chromium(project.config) == other


def test_a_selector_loop_can_talk_to_a_program():
    echo = "import shutil, sys; shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer); exit(7)"
    data = bytes(range(256)) * 4_000

    async def talk():
        allow_programs(asyncio.get_running_loop())
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", echo, stdin=PIPE, stdout=PIPE, stderr=None
        )
        return (await process.communicate(data))[0], process.returncode

    with closing(asyncio.SelectorEventLoop()) as loop:
        assert loop.run_until_complete(talk()) == (data, 7)


def test_a_playwright_driver_that_dies_is_named(project, server):
    site = Board(server).site(browser=True)
    project.configure(chromium=sys.executable, sources={"acme": site})
    said = project.spawn("run", code=3, env={"PLAYWRIGHT_NODEJS_PATH": sys.executable}).stdout
    assert "degraded (browser_failed)" in said
    assert "Playwright did not start: Connection" in said


@pytest.mark.windows
def test_ctrl_break_does_what_ctrl_c_does():
    with pytest.raises(KeyboardInterrupt), terminate_as_interrupt():
        signal.raise_signal(signal.SIGBREAK)


@pytest.mark.windows
def test_an_edit_waits_for_a_reader_to_close_the_file(project, monkeypatch):
    with project.path.open("rb") as reader:
        monkeypatch.setattr(saving.time, "sleep", lambda _: reader.close())
        project.cli("add", "--offline", NEW)
        assert reader.closed
    assert list(project.config.sources) == ["acme"]


@pytest.mark.windows
def test_a_file_that_stays_open_is_named_and_left_whole(project, monkeypatch):
    monkeypatch.setattr(saving, "_LONGEST_READ", 0)
    before = project.path.read_bytes()
    with project.path.open("rb"):
        assert "have it open" in project.cli("add", "--offline", NEW, code=2).stderr
    assert project.path.read_bytes() == before
    assert set(project.folder.iterdir()) == {project.path}


@pytest.mark.posix
def test_a_crawl_raises_a_low_limit_on_open_files(project, server):
    import resource

    project.configure(sources={"acme": Board(server).greenhouse()})
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        project.look()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 256
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
