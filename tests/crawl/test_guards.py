"""Where requests may go, what they may bring back, and what must not leak."""

import gzip
import socket
import ssl

import pytest
import trustme

from jobmonitor.core import limits
from jobmonitor.testing.server import Answer, Server
from tests.kit.board import Board
from tests.kit.project import changed, codes


@pytest.fixture
def elsewhere():
    with Server() as other:
        yield other


@pytest.fixture
def resolver(monkeypatch):
    """Every name resolves to loopback, and no real lookup is made."""
    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: real("127.0.0.1", *a, **k))


class TestHosts:
    def test_a_retry_cannot_be_redirected_off_the_site(self, project, board, elsewhere):
        answers = [Answer(status=302, headers={"Location": elsewhere.origin}), Answer(status=500)]
        board.faults["page 1"] = lambda _: answers.pop()
        project.configure(sources={"acme": board.site(retries=1)})
        assert (codes(project.look()), elsewhere.asked) == (["redirected"], [])

    def test_a_next_link_stays_on_the_site(self, project, board, elsewhere):
        board.page_size = 3
        board.faults["page 1"] = lambda body: body.replace("/acme?page", f"{elsewhere.origin}/?p")
        project.configure(sources={"acme": board.site()})
        assert (codes(project.look()), elsewhere.asked) == (["host_not_allowed"], [])

    def test_details_elsewhere_need_allowed_hosts_and_get_no_password(
        self, project, board, elsewhere
    ):
        Board(elsewhere)
        board.link = lambda key: f"{elsewhere.origin}/acme/job?id={key}"
        site = board.site(detail=True, url=board.site()["url"].replace("//", "//me:opensesame@"))
        project.configure(sources={"acme": site})
        assert (changed(project.look()), elsewhere.asked) == ({"fetch_failed": 6}, [])
        allowed = [elsewhere.origin.removeprefix("http://")]
        project.configure(sources={"acme": site | {"allowed_hosts": allowed}})
        assert changed(project.look()) == {"added": 6}
        assert board.server.asked[-1].headers["Authorization"] == "Basic bWU6b3BlbnNlc2FtZQ=="
        assert not any("Authorization" in asked.headers for asked in elsewhere.asked)

    def test_a_file_link_is_never_opened(self, project, board, tmp_path):
        (tmp_path / "private.html").write_text(board.job(1))
        board.link = lambda key: f"file://127.0.0.1{tmp_path}/private.html?{key}"
        project.configure(sources={"acme": board.site(detail=True)})
        project.look()
        assert {job["description"] for job in project.json("jobs")} == {None}

    def test_a_public_name_may_not_lead_to_a_private_address(self, project, board, resolver):
        site = board.site(url=board.site()["url"].replace("127.0.0.1", "careers.acme.example"))
        project.configure(sources={"acme": site})
        assert (codes(project.look()), board.server.asked) == (["private_address"], [])
        project.configure(sources={"acme": site | {"allow_private": True}})
        assert project.look()["outcome"] == "complete"

    def test_robots_txt_may_not_lead_to_a_private_address(
        self, project, board, elsewhere, resolver, monkeypatch
    ):
        verdicts = iter([True])  # The source's own host.
        monkeypatch.setattr(
            "jobmonitor.middlewares.handler.is_public", lambda _: next(verdicts, False)
        )
        moved = Answer(status=302, headers={"Location": f"{elsewhere.origin}/robots.txt"})
        board.server.routes["/robots.txt"] = moved
        url = board.site()["url"].replace("127.0.0.1", "careers.acme.example")
        project.configure(sources={"acme": board.site(url=url)})
        assert (codes(project.look()), elsewhere.asked) == (["private_address"], [])

    def test_under_an_origin_robots_txt_leads_to_no_public_host(
        self, project, board, elsewhere, resolver
    ):
        public = elsewhere.origin.replace("127.0.0.1", "www.other.example")
        board.server.routes["/robots.txt"] = Answer(status=302, headers={"Location": public})
        site = board.site(url="https://acme.example/acme", origin=board.server.origin)
        project.configure(sources={"acme": site})
        assert (codes(project.look()), elsewhere.asked) == (["redirected"], [])

    def test_allowed_hosts_do_not_open_private_addresses(
        self, project, board, elsewhere, resolver, monkeypatch
    ):
        verdicts = iter([True, True])  # The source's own host, for robots.txt and the list.
        monkeypatch.setattr(
            "jobmonitor.middlewares.handler.is_public", lambda _: next(verdicts, False)
        )
        board.faults["page 1"] = Answer(status=302, headers={"Location": f"{elsewhere.origin}/x"})
        url = board.site()["url"].replace("127.0.0.1", "careers.acme.example")
        project.configure(sources={"acme": board.site(url=url, allowed_hosts=["127.0.0.1"])})
        assert (codes(project.look()), elsewhere.asked) == (["private_address"], [])


def test_certificates_are_verified(project, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Server(tls=context) as secure:
        board = Board(secure)
        named = board.greenhouse(origin=secure.origin.replace("127.0.0.1", "localhost"))
        project.configure(sources={"named": named, "wrong name": board.greenhouse()})
        assert [codes(run) for run in project.crawl()] == [["bad_certificate"]] * 2
        trusting = project.spawn("run", code=3, env={"SSL_CERT_FILE": str(tmp_path / "ca.pem")})
    assert "named: complete" in trusting.stdout
    assert "wrong name: degraded (bad_certificate)" in trusting.stdout


class TestLimits:
    @pytest.mark.parametrize(
        ("page", "fault"),
        [
            ("api", Answer(b"{}", headers={"Content-Length": str(limits.RESPONSE_BYTES + 1)})),
            (
                "api",
                lambda _: Answer(
                    gzip.compress(bytes(2**20)) * 2_000, headers={"Content-Encoding": "gzip"}
                ),
            ),
            ("api", b"[" * 100_000 + b"]" * 100_000),
            ("page 1", "<div>" * 100_000),
        ],
        ids=["length", "2 GB in gzip", "json depth", "html depth"],
    )
    def test_a_source_over_a_limit_is_refused_and_harms_no_other(self, project, board, page, fault):
        board.faults[page] = fault
        project.configure(sources={"api": board.greenhouse(), "page 1": board.site()})
        found = {run["source"]: codes(run) for run in project.crawl()}
        assert found == {"api": [], "page 1": []} | {page: ["limit_exceeded"]}

    def test_pages_have_a_limit(self, project, board, monkeypatch):
        monkeypatch.setattr(limits, "PAGES", 4)
        board.page_size = 1
        project.configure(sources={"acme": board.site()})
        run = project.look()
        assert (codes(run), run["requests"]) == (["limit_exceeded"], 4)

    def test_a_field_over_its_limit_fails_that_posting_alone(self, project, board, watch):
        watch(board.greenhouse())
        board.jobs[1]["title"] = "x" * (limits.FIELD_CHARS + 1)
        board.jobs[2]["text"] = "x" * (limits.DESCRIPTION_CHARS + 1)
        assert changed(project.look()) == {"fetch_failed": 2, "unchanged": 4}
        why = project.json("runs")[-1]["evidence"]["failed_details"]
        assert why["1"] == "its title is over the limit of 2,000 characters"

    def test_a_stalled_source_ends_at_its_time_limit_after_the_others(self, project, board):
        board.faults["page 1"] = Answer(ending="stall")
        slow = board.site(max_run_time="1s", timeout="1h")
        project.configure(sources={"slow": slow, "quick": board.greenhouse()})
        project.crawl()
        recorded = [(run["source"], codes(run)) for run in project.json("runs")]
        assert recorded == [("quick", []), ("slow", ["time_limit"])]

    def test_details_that_outlast_the_time_limit_are_only_put_off(self, project, board):
        board.server.routes["/acme/job"] = Answer(ending="stall")
        project.configure(sources={"acme": board.site(detail=True, max_run_time="1s")})
        run = project.look()
        assert (run["outcome"], run["changes"]["fetch_failed"]) == ("complete", 0)


def test_a_secret_in_an_address_reaches_no_log_row_or_output(project, board, monkeypatch):
    secret = "s3cr3t-t0ken"
    monkeypatch.setenv("BOARD_KEY", secret)
    board.page_size, board.link = 3, lambda key: f"/acme/job?id={key}&key={secret}" * (key > 1)
    board.faults["page 1"] = lambda body: body.replace("?page=2", f"?page=2&key={secret}")
    project.configure(sources={"acme": board.site(url=board.site()["url"] + "?key=${BOARD_KEY}")})
    shown = project.cli("run").output
    board.faults["page 2"] = Answer(f"<html>Bad key {secret}</html>", status=400)
    logged = project.spawn("crawl", "html", "-L", "DEBUG", module="scrapy", code=3).stderr
    assert "key=${BOARD_KEY}" in logged
    assert len(project.json("jobs")) == 6
    stored = b"".join(path.read_bytes() for path in project.folder.glob("jobmonitor.db*"))
    assert secret not in shown + logged + stored.decode("latin-1")
