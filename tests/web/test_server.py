import re
import signal
import socket

import pytest
import requests
import waitress.server

from tests.kit.project import job
from tests.kit.system import ask_to_stop

EVERY_KIND = ["/", "/api/jobs", "/feed.atom", "/metrics", "/healthz", "/static/style.css", "/none"]


@pytest.mark.parametrize(
    ("status", "hosts"),
    [
        (200, ["localhost", "LOCALHOST:9000", "127.0.0.1:8765", "[::1]:8765"]),
        (400, ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:8765"]),
        (400, ["evil.example@localhost", "localhost/evil", "[::1", "0.0.0.0", "a..b", ""]),
    ],
)
def test_without_a_token_only_loopback_names_are_answered(project, reader, status, hosts):
    project.observe("acme", {"1": job("1")})
    site = reader(project)
    for host in hosts:
        for url in ("/jobs", "/api/jobs"):
            response = site.get(url, status, environ_overrides={"HTTP_HOST": host})
            assert ("Engineer 1" in response.text) == (status == 200)


def test_a_token_is_demanded_of_every_request(project, reader):
    site = reader(project, "sésame")
    for url in EVERY_KIND:
        assert site.get(url, 401).headers["WWW-Authenticate"].startswith("Basic")
        site.get(url, 401, auth=("sésame", "wrong"))
        site.get(url, 401, headers={"Authorization": "Bearer "})
    site.get("/", auth=("anyone", "sésame"), base_url="http://jobs.example")
    site.get("/", 400, auth=("anyone", "sésame"), environ_overrides={"HTTP_HOST": "a..b"})


def test_a_bearer_token_works_over_a_real_connection(project, served):
    url = served(project, "c2VzYW1l==") + "/healthz"
    with requests.Session() as session:
        session.trust_env = False
        assert session.get(url).status_code == 401
        assert session.get(url, headers={"Authorization": "Bearer c2VzYW1l=="}).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "*", "jobs.example"])
@pytest.mark.parametrize("token", [None, " "])
def test_no_other_address_is_bound_without_a_token(project, monkeypatch, host, token):
    monkeypatch.setattr(
        waitress.server, "create_server", lambda *_, **__: pytest.fail("it was bound")
    )
    result = project.cli("serve", "--host", host, code=2, env={"JOBMONITOR_TOKEN": token})
    assert "needs a token" in result.output


def test_every_reply_has_a_strict_policy_and_nothing_can_be_written(project, reader):
    client = reader(project).client
    for url in EVERY_KIND:
        policy = client.get(url).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert re.findall("script[^;]*", policy) == ["script-src 'self'"]
        assert not re.search("unsafe|http|\\*", policy)
    methods = {
        method for rule in client.application.url_map.iter_rules() for method in rule.methods
    }
    assert methods == {"GET", "HEAD", "OPTIONS"}


def test_a_port_in_use_is_named(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = project.cli("serve", "--port", taken.getsockname()[1], code=2)
    assert "in use. Choose another --port" in result.output


def test_serve_says_where_it_is_and_stops_cleanly_on_sigterm(project):
    project.observe("acme", {"1": job("1")})
    with project.start("serve", "--port", 0) as process, requests.Session() as session:
        try:
            session.trust_env = False
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert "Engineer 1" in session.get(url + "jobs").text
            ask_to_stop(process, signal.SIGTERM)
            assert (*process.communicate(timeout=30), process.returncode) == ("", "", 0)
        finally:
            process.kill()
