import re
import signal

import pytest
import requests
from parsel import Selector

from tests.kit.waiting import until


@pytest.mark.slow
def test_the_demo_tells_its_story_from_the_database_and_the_sink(project):
    project.path.unlink()
    told = project.cli("demo").stdout
    assert re.findall(r"Run: (\w+), (\d) open", told) == [
        *[("complete", "4"), ("complete", "5"), ("complete", "5"), ("complete", "5")],
        *[("degraded", "5"), ("degraded", "5")],
        *[("complete", "5"), ("complete", "5"), ("complete", "4"), ("complete", "5")],
    ]
    changes = re.findall(r"^  ([a-z_]+): ", told, re.MULTILINE)
    assert changes == ["added", "modified", "fetch_failed", "pending_delete", "deleted", "restored"]
    subjects = re.findall(r"Mail to \S+ (.*)", told)
    assert [subject.split()[0] for subject in subjects] == ["New:", "Source", "Source", "Reopened:"]
    assert re.search(r"Product Designer +active +60,000", told)
    assert list(project.folder.iterdir()) == []


def test_the_served_demo_has_history_marks_and_boards_to_add_behind_its_token(project):
    with project.start("demo", "--serve", "--port", 0, env={"JOBMONITOR_TOKEN": "sesame"}) as demo:
        try:
            said = next(line for line in demo.stdout if line.startswith("The dashboard is at"))
            origin, browser = said.split()[4].rstrip("/"), requests.Session()
            browser.trust_env = False
            assert browser.get(origin).status_code == 401
            browser.auth = ("", "sesame")

            def page(url):
                return Selector(browser.get(origin + url).text)

            assert int(page("/jobs").css("#count::text").get()) > 300
            assert len(page("/").css("#updates .entry")) == 2
            assert page("/").css("#new .entry")
            assert page("/trends").css("#over-time .blind")
            form = {
                "csrf_token": page("/setup").css("[name=csrf_token]::attr(value)").get(),
                "companies": page("/setup").css(".notice").re_first(r"boards for (\w+)"),
            }
            browser.post(f"{origin}/setup/add", form, headers={"Origin": origin}).raise_for_status()
            until(lambda: page(f"/jobs?company={form['companies']}").css(".entry"))
            demo.send_signal(signal.SIGTERM)
            assert "Traceback" not in demo.communicate(timeout=60)[1]
        finally:
            demo.kill()
