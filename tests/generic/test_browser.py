"""`browser = true`, in a real Chromium. Starting one is slow, so a crawl serves many cases."""

import json
import sys
import threading

import psutil
import pytest

from jobmonitor.middlewares.browser import finding
from jobmonitor.runtime.private import loop_of
from jobmonitor.testing.server import Answer, Server
from tests.kit.markup import page, posting
from tests.kit.project import changed, codes
from tests.kit.system import ask_to_stop

APP = """<html><head><link rel="stylesheet" href="/app.css"></head><body>
<ul class="jobs"><li class="job"><h3>Loading</h3></li></ul><p class="none off">No openings</p>
<button class="more off">More</button><script src="/app.js"></script><script>%s</script>
</body></html>
"""
SCRIPT = """
const $ = (query) => document.querySelector(query);
const row = (id) => `<li class="job"><a href="/job/${id}"><h3>Cook ${id}</h3></a></li>`;
let number = 0, more = false;
async function load({ replace = false, from = `${location.pathname}/api`, button = true } = {}) {
  let ids = [];
  more = false;
  try { ({ ids, more } = await (await fetch(`${from}?page=${number++}`)).json()); } catch {}
  if (replace || number == 1) $(".jobs").innerHTML = "";
  $(".jobs").insertAdjacentHTML("beforeend", ids.map(row).join(""));
  $(".more").classList.toggle("off", !(more && button));
  $(".none").classList.toggle("off", !!$(".job"));
}
$(".more").onclick = () => load();
"""
SCROLLING = "load({button: false}); onscroll = () => more && load({button: false, replace: %s})"


class Apps:
    """Boards that a script fills in, two rows at a time."""

    def __init__(self, project, server):
        self.project, self.server = project, server
        self.ids, self.faults = {}, {}
        css = b".off { display: none } .job { height: 900px }"
        server.routes["/app.css"] = Answer(css, headers={"Content-Type": "text/css"})
        server.routes["/app.js"] = SCRIPT.encode()

    def add(self, name, script="load()", count=5, fault=None, **keys):
        self.ids[name], self.faults[name] = list(range(count)), fault or {}
        self.server.routes[f"/{name}"] = Answer(APP % script, headers={"ETag": '"same"'})
        self.server.routes[f"/{name}/api"] = lambda asked: self._api(name, int(asked.query["page"]))
        source = {"spider": "html", "url": f"{self.server.origin}/{name}", "browser": True}
        source |= {"container": ".jobs", "item": ".job", "next": ".more", "empty": ".none"}
        source |= {"fields": {"title": "h3", "url": "a"}}
        self.project.configure(sources={name: source | keys})

    def _api(self, name, number):
        ids = self.ids[name]
        usual = {"ids": ids[2 * number :][:2], "more": 2 * number + 2 < len(ids)}
        return self.faults[name].get(number, usual)

    def results(self):
        self.runs = {run["source"]: run for run in self.project.crawl()}
        return {name: codes(run) or run["listed"] for name, run in self.runs.items()}

    def message(self, name):
        return self.runs[name]["reasons"][0]["message"]


@pytest.fixture
def apps(project, server, chromium):
    return Apps(project, server)


def test_a_list_is_waited_for_and_followed_to_its_end(apps, server):
    apps.add("more")
    apps.add("late", "$('.none').classList.remove('off'); setTimeout(load, 1200)", count=2)
    apps.add("skeleton", "const t = setInterval(() => (clearInterval(t), load()), 1200)", count=2)
    apps.add("turned", "load(); $('.more').onclick = () => load({replace: true})", count=3)
    apps.add("scrolled", SCROLLING % "false")
    apps.add("empty", count=0)
    apps.add("window", max_pages=2)
    assert apps.results() == {
        "more": 5,
        "late": 2,
        "skeleton": 2,
        "turned": 3,
        "scrolled": 5,
        "empty": 0,
        "window": ["window"],
    }
    assert apps.runs["window"]["listed"] == 4
    assert all(asked.headers["User-Agent"].startswith("jobmonitor/") for asked in server.asked)


def test_what_went_wrong_in_the_page_is_never_an_end_or_an_empty_board(apps, server):
    cut = Answer(b'{"ids": [2,', headers={"Content-Type": "application/json"})
    apps.add("first", fault={0: Answer(status=500)})
    apps.add("second", fault={1: Answer(ending="reset")})
    apps.add("cut", fault={1: cut})
    apps.add("login", fault={0: page(body="Sign in")})
    apps.add("hollow", fault={1: {"ids": []}})
    apps.add("virtual", SCROLLING % "true")
    apps.add("noisy", "fetch('/me'); load()", count=1)
    apps.add("hushed", "fetch('/me'); load()", count=1, ignore_requests="/me$")
    apps.add("renamed", count=1, container=".roles", timeout="2s")
    apps.add("stuck", "", timeout="2s")
    apps.add("crashed", "load(); $('.more').onclick = () => load({button: false}).then(() => x)")
    apps.add("gone")
    server.routes["/gone"] = Answer(status=404)
    assert apps.results() == {
        **{name: ["browser_failed"] for name in ("first", "second", "cut", "login", "noisy")},
        "hollow": ["end_not_seen"],
        "virtual": ["end_not_seen"],
        "hushed": 1,
        "renamed": ["container_missing"],
        "gone": ["not_found"],
        "stuck": ["browser_failed"],
        "crashed": ["end_not_seen"],
    }
    assert "/first/api failed: HTTP 500" in apps.message("first")


def test_the_same_shell_is_read_afresh_and_a_lost_button_closes_nothing(apps, project, server):
    apps.add("small", count=2)
    apps.add("large", count=3)
    apps.add("cut", count=1)
    apps.results()
    apps.ids["small"] = [1, 7]
    apps.add("large", "load({button: false})", count=3)
    server.routes["/cut"] = (APP % "load()").removesuffix("</body></html>\n")
    assert apps.results() == {"small": 2, "large": ["paging_shrank"], "cut": ["body_cut"]}
    assert changed(apps.runs["small"]) == {"added": 1, "pending_delete": 1, "unchanged": 1}
    assert not any(asked.headers["If-None-Match"] for asked in server.asked)


@pytest.mark.parametrize(
    "build", ["chromium", pytest.param("full_chromium", marks=pytest.mark.repeat)]
)
def test_the_page_keeps_to_the_sources_hosts_and_to_robots_txt(apps, server, build, request):
    apps.project.configure(chromium=request.getfixturevalue(build))
    with Server() as other, Server() as allowed:
        away, socket = other.origin, other.origin.replace("http", "ws")
        tracking = f"""fetch('{away}/a'); new Image().src = '{away}/b'; open('{away}/c');
            new WebSocket('{socket}/d'); navigator.sendBeacon('{away}/e');
            new Worker(URL.createObjectURL(new Blob(["new WebSocket('{socket}/f')"])));
            document.body.insertAdjacentHTML('beforeend', '<iframe src="{away}/g"></iframe>');"""
        server.routes["/robots.txt"] = b"User-agent: *\nDisallow: /denied/api"
        allowed.routes["/api"] = Answer({"ids": [1]}, headers={"Access-Control-Allow-Origin": "*"})
        host = allowed.origin.removeprefix("http://")
        apps.add("tracked", f"{tracking} load()", count=1)
        apps.add("foreign", f"load({{from: '{away}/api'}})")
        apps.add("bounced", fault={0: Answer(status=302, headers={"Location": f"{away}/api"})})
        apps.add("left", f"location = '{away}/'")
        apps.add("denied")
        apps.add("allowed", f"load({{from: '{allowed.origin}/api'}})", allowed_hosts=[host])
        assert apps.results() == {
            **{name: ["browser_failed"] for name in ("foreign", "bounced", "left")},
            "tracked": 1,
            "denied": ["robots_denied"],
            "allowed": 1,
        }
        assert other.asked == []
        assert [asked.path for asked in allowed.asked] == ["/robots.txt", "/api"]
    assert "not in `allowed_hosts`" in apps.message("foreign")
    assert "/denied/api" not in [asked.path for asked in server.asked]


def test_links_cookies_details_and_the_gate(apps, project, server):
    def linked(script):
        return Answer(APP % script, headers={"Set-Cookie": "visit=1"})

    apps.add("jobs", count=1, detail=True, next="a.next", delay="10s", max_wait="1h")
    link = "document.body.insertAdjacentHTML('beforeend', '<a class=next href=/moved>Next</a>')"
    server.routes["/jobs"] = linked(f"load(); {link}")
    server.routes["/moved"] = Answer(status=302, headers={"Location": "/two/"})
    server.routes["/two/"] = linked("load({from: 'api'})")
    server.routes["/two/api"] = {"ids": [1]}
    for key in range(2):
        markup = json.dumps(json.dumps(posting(f"Cook {key}")))
        add = "document.head.append(Object.assign(document.createElement('script'), "
        add += f"{{type: 'application/ld+json', text: {markup}}}))"
        server.routes[f"/job/{key}"] = linked(add)
    began = project.clock()
    assert apps.results() == {"jobs": 2}
    assert {job["description"] for job in project.json("jobs")} == {
        "Be our Cook 0.",
        "Be our Cook 1.",
    }
    assert next(a for a in server.asked if a.path == "/jobs/api").headers["Cookie"] == "visit=1"
    assert server.targets.count("/app.js") == 1
    gated = [asked for asked in server.asked if not asked.path.startswith("/app.")]
    assert project.clock() - began == pytest.approx(10 * (len(gated) - 1))


def test_a_missing_browser_or_extra_is_said_plainly(apps, project, monkeypatch, tmp_path):
    apps.add("jobs")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        patch.setattr(finding, "_usual_places", lambda _: [])
        assert apps.results() == {"jobs": ["browser_failed"]}
        assert "Chrome or Edge was found: install one, or set `chromium`" in apps.message("jobs")
    project.configure(chromium="bin/none")
    apps.results()
    assert '"bin/none", which is not a program' in apps.message("jobs")
    monkeypatch.setitem(sys.modules, "jobmonitor.middlewares.browser.chromium", None)
    apps.results()
    assert 'pip install ".[browser]"' in apps.message("jobs")


def test_max_run_time_ends_a_page_that_hangs(apps):
    apps.add("jobs", "for (;;);", max_run_time="3s")
    assert apps.results() == {"jobs": ["time_limit"]}
    assert all("chrom" not in child.name() for child in psutil.Process().children(recursive=True))


def test_ctrl_c_ends_the_run_and_the_browser(apps, project):
    waiting = threading.Event()
    apps.add("jobs")
    apps.server.routes["/jobs/api"] = lambda _: waiting.set() or Answer(ending="stall")
    with project.start("run") as process:
        try:
            assert waiting.wait(60)
            helpers = psutil.Process(process.pid).children()
            ask_to_stop(process)
            _, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in err) == (3, False)
    assert helpers
    assert not any(helper.is_running() for helper in helpers)
    assert codes(project.json("runs")[0]) == ["interrupted"]


@pytest.mark.posix
def test_scrapy_crawl_and_the_chromium_key(apps, project, chromium):
    (project.folder / "browser").symlink_to(chromium)
    project.configure(chromium="./browser")
    apps.add("jobs", count=3)
    log = project.spawn("crawl", "html", "-a", "source=jobs", module="scrapy").stderr
    assert not [line for line in log.splitlines() if "WARNING" in line or "ERROR" in line]
    assert len(project.json("jobs")) == 3


def test_the_browser_works_as_on_windows_and_again_in_the_same_process(apps, project):
    """The setting makes scrapy-playwright behave as it does there."""
    apps.add("jobs", count=3)
    try:
        for _ in range(2):
            run = project.look(settings={"_PLAYWRIGHT_THREADED_LOOP": True})
            assert run["outcome"] == "complete"
    finally:
        del loop_of(sys.modules["twisted.internet.reactor"]).subprocess_exec
    assert len(project.json("jobs")) == 3


def test_other_sources_import_nothing_of_the_browser(project, server):
    apps = Apps(project, server)
    apps.add("jobs", browser=False)
    imported = project.spawn("run", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "jobmonitor.spiders.reply" in imported
    assert "playwright" not in imported


@pytest.mark.posix
def test_chromium_runs_without_a_sandbox_only_where_none_works(apps, project, chromium, caplog):
    program = project.folder / "no-sandbox-here"
    program.write_text(
        f'#!/bin/sh\ncase "$*" in *--no-sandbox*) exec {chromium} "$@";; esac\n'
        'echo "No usable sandbox!" >&2; exit 1\n'
    )
    program.chmod(0o755)
    project.configure(chromium=str(program))
    apps.add("acme", count=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.geteuid", lambda: 1000)  # Root is never given a sandbox.
        assert project.look()["outcome"] == "complete"
    assert "sandbox does not work here" in caplog.text
