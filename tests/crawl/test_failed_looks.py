"""A look that fails is degraded, changes nothing, and is forgotten once the board is back."""

import gzip
import socket
import sys
import zlib

import brotli
import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHALLENGE = "<html><head><title>Just a moment...</title></head><body>Wait</body></html>"
LOGIN = '<html><body><form><input type="password" name="p"></form></body></html>'
MAINTENANCE = "<html><head><title>Maintenance</title></head><body>Back soon</body></html>"
COMPRESSORS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "br": brotli.compress,
    "zstd": zstd.compress,
}


def half(body):
    data = Answer(body).data
    return data[: len(data) // 2]


def compressed(name, cut=0):
    def answer(body):
        data = COMPRESSORS[name](Answer(body).data)
        return Answer(data[: len(data) - cut], headers={"Content-Encoding": name})

    return answer


def redirect(to, status=302):
    return Answer(status=status, headers={"Location": to})


ANY_BOARD = {
    "500": (Answer(status=500), "http_error"),
    "404": (Answer(status=404), "not_found"),
    "403": (Answer(status=403), "access_refused"),
    "401": (Answer(status=401), "access_refused"),
    "429": (Answer(status=429), "rate_limited"),
    "202": (Answer(status=202), "http_error"),
    "206": (lambda body: Answer(body, status=206), "http_error"),
    "304 that was not asked for": (Answer(status=304), "http_error"),
    "reset": (Answer(ending="reset"), "connection_failed"),
    "challenge": (CHALLENGE, "challenge"),
    "challenge with 403": (Answer(CHALLENGE, status=403), "challenge"),
    "login": (LOGIN, "challenge"),
    "empty body": (b"", "empty_body"),
    "cut by length": (lambda body: Answer(body, ending="short"), "body_cut"),
    "redirect off the site": (redirect("http://vendor.invalid/"), "redirected"),
    "redirect to a file": (redirect("file:///etc/hostname"), "redirected"),
    "redirect to the front page": (redirect("/"), "redirected"),
    "redirect with no place": (Answer(status=301), "redirected"),
    **{f"cut inside {name}": (compressed(name, cut=4), "body_cut") for name in COMPRESSORS},
}
API = {
    "html for json": (MAINTENANCE, "bad_format"),
    "cut by close": (lambda body: Answer(half(body), ending="close"), "bad_format"),
    "key renamed": (lambda body: {"roles": body["jobs"]}, "container_missing"),
    "null list": ({"jobs": None, "meta": {"total": 0}}, "container_missing"),
    "no rows under a total": (lambda body: body | {"jobs": []}, "page_empty"),
    "rows of another shape": (lambda body: body | {"jobs": list(range(7))}, "rows_invalid"),
    "title renamed": (
        lambda body: body | {"jobs": [{"id": job["id"], "name": "x"} for job in body["jobs"]]},
        "rows_invalid",
    ),
}
SITE = {
    "maintenance": (MAINTENANCE, "container_missing"),
    "meta refresh": ('<html><meta http-equiv="refresh" content="0;url=/">', "container_missing"),
    "container renamed": (lambda body: body.replace('"jobs"', '"roles"'), "container_missing"),
    "rows renamed": (lambda body: body.replace('"job"', '"role"'), "empty_unconfirmed"),
    "titles renamed": (lambda body: body.replace("h3", "h4"), "rows_invalid"),
    "links renamed": (lambda body: body.replace("href=", "data-to="), "rows_invalid"),
    "cut by close": (lambda body: Answer(half(body), ending="close"), "body_cut"),
    "length too small": (half, "body_cut"),
    "cut after the list": (lambda body: body.partition("</body>")[0], "body_cut"),
    "redirect loop": (redirect("/acme"), "redirected"),
}
CASES = [
    pytest.param(spider, page, fault, code, id=f"{spider}: {name}")
    for spider, page, faults in (("greenhouse", "api", ANY_BOARD | API), ("site", "page 1", SITE))
    for name, (fault, code) in faults.items()
]


@pytest.mark.parametrize(("spider", "page", "fault", "code"), CASES)
def test_a_failed_look_changes_nothing_and_recovers(
    project, board, watch, spider, page, fault, code
):
    board.server.routes["/"] = lambda _: board.page(1)
    watch(getattr(board, spider)())
    before = project.json("jobs")
    board.open(7)
    board.faults[page] = fault
    for _ in range(2):
        run = project.look()
        assert (run["outcome"], codes(run), changed(run)) == ("degraded", [code], {})
        assert not run["discovery_complete"]
    assert (project.json("jobs"), project.alerts()) == (before, [])

    board.faults.clear()
    assert changed(project.look()) == {"added": 1, "unchanged": 6}
    assert [kind for _, kind, _ in project.alerts()] == ["added"]


@pytest.mark.parametrize("name", COMPRESSORS)
def test_a_whole_compressed_body_is_read(board, watch, name):
    board.faults["api"] = compressed(name)
    assert watch(board.greenhouse())["listed"] == 6


def test_a_server_that_stalls_is_a_timeout(project, board):
    board.faults["api"] = Answer(ending="stall")
    project.configure(sources={"acme": board.greenhouse(timeout="0.2s", permission="tests")})
    assert codes(project.look()) == ["timeout"]


def test_a_refused_connection_is_named(project, board):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{unused.getsockname()[1]}"
        project.configure(sources={"acme": board.greenhouse(origin=origin)})
        run = project.look()
    assert codes(run) == ["connection_failed"]
    assert "refused" in run["reasons"][0]["message"]


def test_the_evidence_of_a_degraded_run_is_shown_in_full(project, board, watch):
    board.page_size = 4
    watch(board.site())
    board.faults["page 2"] = Answer(MAINTENANCE, status=503)
    run = project.look()
    shown = project.cli("runs", run["run_id"]).stdout
    pages = [line.split() for line in shown.splitlines() if line.startswith("http://")]
    assert [(status, rows, len(digest)) for _, status, rows, digest in pages] == [
        ("200", "4", 16),
        ("503", "0", 16),
    ]
    assert "HTTP 503 Service Unavailable" in shown
    assert MAINTENANCE in shown


@pytest.mark.parametrize("fault", [Answer(status=500), MAINTENANCE])
def test_a_first_run_that_fails_midway_leaves_no_baseline(project, board, hook, fault):
    board.open(*range(7, 101))
    board.page_size, board.faults["page 3"] = 20, fault
    project.configure(sources={"acme": board.site()}, channels={"hook": hook.channel})
    assert (project.look()["outcome"], project.states()) == ("degraded", {})
    board.faults.clear()
    run = project.look()
    assert (run["baseline"], run["listed"], project.alerts()) == (True, 100, [])


def test_a_site_that_never_ends_its_pages_is_ordinary_until_one_is_cut(project, board, watch):
    board.faults["page 1"] = lambda body: body.removesuffix("</body></html>")
    watch(board.site())
    board.faults["page 1"] = lambda body: body[: body.rindex('<li class="job">')]
    assert codes(project.look()) == ["body_cut"]


def test_accept_lets_a_site_stop_ending_its_pages(project, board, watch):
    watch(board.site())
    board.faults["page 1"] = lambda body: body.removesuffix("</html>")
    assert codes(project.look()) == ["body_cut"]
    project.cli("accept", "acme")
    assert project.look()["outcome"] == "complete"


def test_an_empty_board_needs_evidence(project, board):
    board.jobs.clear()
    site = board.site()
    del site["empty"]
    project.configure(
        sources={
            "bare": site,
            "marked": board.site(),
            "allowed": site | {"allow_empty": True},
            "counted": board.greenhouse(),
        }
    )
    assert [codes(run) for run in project.crawl()] == [["empty_unconfirmed"], [], [], []]
    (page,) = project.json("runs", "--source", "marked")[0]["evidence"]["pages"]
    assert page["empty"] == 'the page shows ".none"'


def test_a_source_that_stays_down_is_reported_once_and_so_is_its_return(project, board, watch):
    watch(board.greenhouse())
    board.faults["api"] = Answer(status=500)
    for _ in range(5):
        project.look()
    board.faults.clear()
    project.look()
    assert [kind for _, kind, _ in project.alerts()] == ["source_broken", "source_recovered"]


def test_an_endless_robots_txt_does_not_use_up_the_run(project, board):
    board.server.routes["/robots.txt"] = Answer(b"# Wait.\n" * 10, seconds=2)
    project.configure(sources={"acme": board.greenhouse(timeout="0.3s")})
    assert codes(project.look()) == ["timeout"]
