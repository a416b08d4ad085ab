"""The downloader middlewares, the download handler and the throttle."""

import gzip
import json
import socket

import pytest
from pytest_twisted import ensureDeferred

from jobmonitor.core import limits
from jobmonitor.core.urls import host_of
from jobmonitor.testing.server import Answer, Server
from tests.kit.project import codes

pytestmark = pytest.mark.in_reactor


def first(answer):
    """A fault that happens once."""
    answers = [answer]
    return lambda body: answers.pop() if answers else body


def moved(to):
    return Answer(status=302, headers={"Location": to})


@pytest.fixture
def lookups(monkeypatch):
    """The names that were looked up. Each resolves to loopback, and no real lookup is made."""
    real, names = socket.getaddrinfo, []

    def look_up(name, *args, **kwargs):
        if name != "127.0.0.1":
            names.append(name)
        return real("127.0.0.1", *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.fixture
def named(board, lookups):
    """The board under a public name."""
    return board.site(url=board.site()["url"].replace("127.0.0.1", "careers.acme.example"))


class TestBoundary:
    @ensureDeferred
    async def test_a_link_to_another_host_is_not_followed(self, look, board):
        board.page_size = 3
        with Server() as other:
            board.faults["page 1"] = lambda body: body.replace("/acme?", f"{other.origin}/?")
            assert (codes(await look(board.site())), other.asked) == (["host_not_allowed"], [])

    @ensureDeferred
    async def test_the_contact_is_in_the_user_agent(self, look, board, project):
        project.configure(contact="me@example.org")
        await look(board.greenhouse())
        assert board.server.asked[-1].headers["User-Agent"].endswith("; me@example.org)")


class TestRobots:
    @pytest.mark.parametrize(
        ("robots", "expected"),
        [
            (b"User-agent: *\nDisallow: /", ["robots_denied"]),
            (b"User-agent: other\nDisallow: /", []),
            (Answer(status=403), []),
            (Answer(status=503), ["robots_unreadable"]),
        ],
        ids=["denied", "denied to others", "403", "503"],
    )
    @ensureDeferred
    async def test_robots_txt_decides_whether_we_ask(self, look, board, robots, expected):
        board.server.routes["/robots.txt"] = robots
        assert codes(await look(board.greenhouse())) == expected
        assert len(board.server.targets) == (0 if expected else 1)

    @ensureDeferred
    async def test_crawl_delay_spaces_the_requests(self, look, board, clock):
        board.server.routes["/robots.txt"] = b"User-agent: *\nCrawl-delay: 7"
        board.page_size, began = 2, clock()
        await look(board.site())
        assert clock() - began == pytest.approx(7 * len(board.server.targets), abs=0.1)


class TestRetry:
    @pytest.mark.parametrize(
        "fault",
        [Answer(status=500), Answer(status=429), Answer(ending="reset")],
        ids=["500", "429", "reset"],
    )
    @ensureDeferred
    async def test_what_may_pass_is_tried_again(self, look, board, fault):
        board.faults["api"] = first(fault)
        run = await look(board.greenhouse(retries=1))
        assert (run["outcome"], len(board.server.targets)) == ("complete", 2)

    @pytest.mark.parametrize(("status", "tries"), [(403, 1), (404, 1), (500, 3)])
    @ensureDeferred
    async def test_tries_are_few_and_a_refusal_gets_one(self, look, board, status, tries):
        board.faults["api"] = Answer(status=status)
        run = await look(board.greenhouse(retries=2))
        assert (run["outcome"], len(board.server.targets)) == ("degraded", tries)


class TestRedirect:
    @ensureDeferred
    async def test_one_on_the_site_is_followed(self, look, board):
        board.faults["api"] = first(moved("?again=1"))
        assert (await look(board.greenhouse()))["outcome"] == "complete"
        assert board.server.asked[-1].query == {"again": "1"}

    @ensureDeferred
    async def test_one_off_the_site_is_not(self, look, board):
        with Server() as other:
            board.faults["api"] = moved(other.origin)
            assert (codes(await look(board.greenhouse())), other.asked) == (["redirected"], [])

    @ensureDeferred
    async def test_a_circle_ends(self, look, board):
        board.faults["api"] = moved("?again=1")
        assert codes(await look(board.greenhouse())) == ["redirected"]
        assert len(board.server.targets) == limits.REDIRECTS + 1


class TestHandler:
    @pytest.mark.parametrize(("cut", "expected"), [(None, []), (-4, ["body_cut"])])
    @ensureDeferred
    async def test_only_a_whole_gzip_stream_is_read(self, look, board, cut, expected):
        packed = gzip.compress(json.dumps(board.api()).encode())[:cut]
        board.faults["api"] = Answer(packed, headers={"Content-Encoding": "gzip"})
        assert codes(await look(board.greenhouse())) == expected

    @pytest.mark.parametrize(
        "headers",
        [
            {"Retry-After": "20"},
            {
                "Retry-After": "Mon, 01 Jan 2001 00:00:20 GMT",
                "Date": "Mon, 01 Jan 2001 00:00:00 GMT",
            },
        ],
        ids=["seconds", "a date by the server's clock"],
    )
    @ensureDeferred
    async def test_retry_after_is_waited_out(self, look, board, clock, headers):
        board.faults["api"], began = first(Answer(status=503, headers=headers)), clock()
        assert (await look(board.greenhouse(retries=1)))["outcome"] == "complete"
        assert clock() - began == pytest.approx(20, abs=0.1)

    @ensureDeferred
    async def test_a_long_retry_after_ends_the_run(self, look, board):
        board.faults["api"] = Answer(status=429, headers={"Retry-After": "3600"})
        assert codes(await look(board.greenhouse(retries=2))) == ["rate_limited"]
        assert len(board.server.targets) == 1

    @ensureDeferred
    async def test_a_public_name_at_a_private_address_is_not_asked(self, look, board, named):
        assert codes(await look(named)) == ["private_address"]
        assert board.server.asked == []

    @ensureDeferred
    async def test_connections_use_the_answer_that_was_checked(self, look, named, lookups):
        assert (await look(named | {"allow_private": True}))["outcome"] == "complete"
        assert lookups == ["careers.acme.example"]


class TestThrottle:
    @pytest.mark.parametrize(("enabled", "expected"), [(True, 10), (False, 0)])
    @ensureDeferred
    async def test_a_slow_host_is_given_longer_at_its_gate(self, look, board, enabled, expected):
        await look(
            board.greenhouse(),
            AUTOTHROTTLE_ENABLED=enabled,
            AUTOTHROTTLE_TARGET_CONCURRENCY=1e-9,  # Any answer is then slow enough for the most.
        )
        assert look.session.gate(host_of(board.server.origin)).throttle.delay == expected
