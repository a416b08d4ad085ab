"""`start` as a newcomer meets it: a real process, an empty folder and real Chromium."""

import re
import signal
import socket
from contextlib import contextmanager

import psutil
import pytest
import requests

from jobmonitor.config import load_config
from jobmonitor.config.loading import users_config
from tests.kit.board import Board
from tests.kit.system import ask_to_stop
from tests.kit.waiting import Hold, until
from tests.web.looks import assert_fits_and_reads


@pytest.fixture
def empty(project):
    """Its config, which does not exist yet, is the user's own."""
    project.path.unlink()
    project.path = users_config()
    return project


@contextmanager
def started(project, *args, **options):
    """The process, and its dashboard's address."""
    with project.start("start", *args, **options) as process:
        try:
            lines = (line for line in process.stdout if "The dashboard is at" in line)
            yield process, re.search(r"http://127\.0\.0\.1:\d+", next(lines))[0]
        finally:
            if process.poll() is None:
                for each in [*psutil.Process(process.pid).children(recursive=True), process]:
                    each.kill()


def press(page, name):
    """Follow a link or press a button, by keyboard."""
    target = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    with page.expect_navigation():
        target.first.press("Enter")


def test_from_an_empty_folder_to_matches_and_an_alert(empty, server, mail, in_browser):
    acme = Board(server)
    acme.jobs[2] |= {"title": "Backend Engineer", "place": "Berlin"}
    acme.jobs[3] |= {"title": "Backend Engineer", "place": "Austin, TX"}

    def steps(page):
        page.goto("/setup")
        assert_fits_and_reads(page)
        page.keyboard.type("boards.greenhouse.io/acme")
        press(page, "Find their boards")
        page.get_by_text("1 board added").wait_for(timeout=60_000)
        assert_fits_and_reads(page)

        press(page, "Next: your search")
        page.get_by_label("Or titles with").fill("backend")
        page.get_by_label("Places", exact=True).fill("Germany")
        press(page, "Preview")
        assert_fits_and_reads(page)
        press(page, "Save and go on")
        page.go_back()
        assert page.get_by_label("Places", exact=True).input_value() == "Germany"
        press(page, "Save and go on")

        assert_fits_and_reads(page)
        press(page, "Other mail")
        page.get_by_label("Your address").fill("me@example.org")
        page.get_by_label("Server").fill("127.0.0.1")
        page.get_by_label("Port", exact=True).fill(str(mail.port))
        page.get_by_label("Encryption").select_option("none")
        assert_fits_and_reads(page)
        press(page, "Send a test and save")
        assert len(mail.messages) == 1

        press(page, "See my matches")
        page.get_by_text("1 of 1 board read").wait_for(timeout=60_000)
        assert page.inner_text("h1") == "1 open posting matches"
        assert "Berlin" in page.inner_text("#matches")
        assert_fits_and_reads(page)

        acme.open(7)
        acme.jobs[7] |= {"title": "Backend Lead", "place": "Munich"}
        page.goto("/sources")
        press(page, "acme")
        press(page, "Tag or remove")
        assert_fits_and_reads(page)
        press(page, "Run now")

        page.goto("/jobs?q=backend&location=Texas")
        press(page, "Save as a rule")
        press(page, "Save")
        assert "Search words: backend" in page.inner_text("main")

    with started(empty, "--port", 0, "--no-browser", "--origin", server.origin) as (_, origin):
        in_browser(origin, steps)
        until(lambda: len(mail.messages) == 2)
    assert "Backend Lead" in mail.texts[1]
    assert len(load_config(empty.path).routing.rules) == 2
    assert list(load_config(empty.path).sources) == ["acme"]


@pytest.mark.posix
def test_it_takes_a_free_port_opens_the_browser_and_stops_in_mid_search(empty, server):
    browser, opened = empty.folder / "browser", empty.folder / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n', encoding="utf-8")
    browser.chmod(0o700)
    server.routes["/v1/boards/acme/jobs"] = hold = Hold()
    with socket.create_server(("127.0.0.1", 0)) as taken, requests.Session() as session:
        args = "--port", taken.getsockname()[1], "--origin", server.origin
        with started(empty, *args, env={"BROWSER": str(browser)}) as (process, origin):
            until(lambda: opened.exists() and opened.read_text(encoding="utf-8"))
            assert opened.read_text(encoding="utf-8") == f"{origin}/setup\n"
            session.trust_env = False
            token = re.search(r'"csrf_token" value="(.+?)"', session.get(f"{origin}/setup").text)[1]
            form = {"csrf_token": token, "companies": "boards.greenhouse.io/acme"}
            session.post(f"{origin}/setup/add", form, headers={"Origin": origin})
            until(lambda: "/v1/boards/acme/jobs" in " ".join(server.targets))
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=20)
    hold.release()
    assert (process.returncode, errors.split()[-1]) == (0, "Stopped.")
    assert "Traceback" not in errors
    assert not load_config(empty.path).sources
    Board(server)
    with started(empty, "--port", 0, "--no-browser", "--origin", server.origin):
        until(lambda: list(load_config(empty.path).sources) == ["acme"], "the look-up to carry on")


def test_a_board_added_in_the_dashboard_is_crawled_and_ctrl_c_stops_it(empty, server):
    Board(server)
    args = "--port", 0, "--no-browser", "--origin", server.origin
    with started(empty, *args) as (process, origin), requests.Session() as session:
        session.trust_env = False
        token = re.search(r'"csrf_token" value="(.+?)"', session.get(f"{origin}/setup").text)[1]
        form = {"csrf_token": token, "companies": "boards.greenhouse.io/acme"}
        session.post(f"{origin}/setup/add", form, headers={"Origin": origin})
        assert any("acme: complete" in line for line in process.stdout)
        ask_to_stop(process)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.split()[-1]) == (0, "Stopped.")
    assert len(empty.json("jobs")) == 6
    assert {"jobmonitor.toml", "jobmonitor.db"} <= {
        each.name for each in empty.path.parent.iterdir()
    }
    assert not list(empty.folder.glob("*jobmonitor*"))


def test_a_refusal_leaves_the_folder_empty(empty, monkeypatch):
    monkeypatch.setenv("JOBMONITOR_TOKEN", " ")
    assert "The token is blank" in empty.cli("start", "--no-browser", code=2).output
    assert not empty.path.exists()
