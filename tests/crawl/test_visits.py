"""Cookies and tokens that a board hands a visitor, for the spiders that need them."""

import itertools
import json
import sys

import pytest
from tldextract import TLDExtract

from jobmonitor.testing.server import Answer, Server
from tests.kit.project import codes

SPIDER = """\
from jobmonitor.spiders import BoardSpider, Fetch, Job, Page, by_offset, look_up, rows_at


class Visitor(BoardSpider):
    name = "visitor"
    proof = "A total."
    keeps_cookies = True
    robots_behind_login = {behind_login}

    def hosts(self, source):
        return ["*.api.board.example"]

    def walk(self, source):
        token = yield from look_up(Fetch(source.url), lambda reply: reply.json["token"])
        url = source.options["list"]
        sent = {{"headers": {{"X-Own": "mine"}}, "tokens": {{"X-Token": token}}}}
        return (yield from by_offset(lambda n, _: Fetch(f"{{url}}?n={{n}}", **sent)))

    def read_page(self, source, reply):
        return Page.counted(rows_at(reply.json, "jobs"), 2)

    def read_row(self, source, row):
        return Job("Cook", "https://board.example/cook")
"""

_numbers = itertools.count()


def page(asked):
    return {"jobs": [{"id": asked.query["n"]}]}


def sent(server, header):
    return [asked.headers[header] for asked in server.asked if asked.path != "/robots.txt"]


@pytest.fixture
def visit(project, server, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    cookie = {"Set-Cookie": "visit=first-cookie; Domain=.board.example; Path=/; Secure"}
    server.routes |= {"/start": Answer({"token": "visitor-token"}, headers=cookie), "/list": page}

    def configure(list_url="https://board.example/list", behind_login=False, **keys):
        module = f"visitor_{next(_numbers)}"
        (project.folder / f"{module}.py").write_text(SPIDER.format(behind_login=behind_login))
        source = {"spider": "visitor", "url": "https://board.example/start"}
        source |= {"origin": server.origin, "options": {"list": list_url}} | keys
        project.configure(spider_modules=[module], sources={"acme": source})

    return configure


def test_a_cookie_lasts_for_its_run_and_needs_no_suffix_list(visit, project, server, monkeypatch):
    for name in ("__call__", "extract_str", "extract_urllib"):
        monkeypatch.delattr(TLDExtract, name)
    visit()
    assert [project.look()["outcome"] for _ in range(2)] == ["complete"] * 2
    assert sent(server, "Cookie") == [None, "visit=first-cookie", "visit=first-cookie"] * 2


def test_a_redirect_carries_the_cookie_that_it_set(visit, project, server):
    renewed = {"Set-Cookie": "visit=second-cookie; Domain=.board.example; Path=/"}
    server.routes["/old"] = lambda asked: Answer(
        status=302, headers=renewed | {"Location": asked.target.replace("old", "list")}
    )
    visit("https://board.example/old")
    assert project.look()["outcome"] == "complete"
    assert sent(server, "Cookie")[1:3] == ["visit=first-cookie", "visit=second-cookie"]


def test_another_allowed_host_gets_the_token_and_nothing_else(visit, project):
    with Server() as other:
        other.routes["/list"] = page
        visit(f"{other.origin}/list", allowed_hosts=[other.origin.removeprefix("http://")])
        assert project.look()["outcome"] == "complete"
    got = [set(sent(other, header)) for header in ("X-Token", "X-Own", "Cookie")]
    assert got == [{"visitor-token"}, {None}, {None}]


def test_a_redirect_to_another_host_drops_the_token(visit, project, server):
    with Server() as other:
        other.routes["/list"] = page
        server.routes["/list"] = lambda asked: Answer(
            status=302, headers={"Location": other.origin + asked.target}
        )
        visit(allowed_hosts=[other.origin.removeprefix("http://")])
        assert project.look()["outcome"] == "complete"
    assert sent(other, "X-Token") + sent(other, "Cookie") == [None] * 4


@pytest.mark.parametrize(
    ("host", "reasons"),
    [("eu.api.board.example", []), ("notapi.board.example", ["host_not_allowed"])],
)
def test_a_spiders_hosts_may_have_a_wildcard(visit, project, host, reasons):
    visit(f"https://{host}/list")
    assert codes(project.look()) == reasons


def test_what_a_reply_echoes_is_not_kept(visit, project, server):
    server.routes["/list"] = lambda asked: {"refused": dict(asked.headers)}
    visit()
    run = project.look()
    kept = json.dumps([run, project.json("runs", run["run_id"])])
    assert "visit=***" in kept
    assert "first-cookie" not in kept
    assert "visitor-token" not in kept


def test_a_token_that_is_no_header_is_refused(visit, project, server):
    server.routes["/start"] = {"token": "two\r\nlines"}
    visit()
    assert codes(project.look()) == ["bad_format"]
    assert server.targets == ["/start"]


@pytest.mark.parametrize(("behind_login", "reasons"), [(True, []), (False, ["redirected"])])
def test_a_login_in_place_of_robots_txt(visit, project, server, behind_login, reasons):
    with Server() as login:
        server.routes["/robots.txt"] = Answer(status=302, headers={"Location": login.origin})
        login.routes["/"] = Answer(status=302, headers={"Location": "/"})  # It wants a cookie.
        visit(behind_login=behind_login)
        assert codes(project.look()) == reasons


def test_real_rules_bind_a_spider_that_expects_a_login(visit, project, server):
    server.routes["/robots.txt"] = b"User-agent: *\nDisallow: /list"
    visit(behind_login=True)
    assert codes(project.look()) == ["robots_denied"]
