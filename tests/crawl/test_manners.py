"""What the server sees. Waits run on the test's clock, so gaps are exact and take no time."""

from email.utils import formatdate
from itertools import pairwise

import pytest

from jobmonitor.core.times import from_iso
from jobmonitor.testing.server import Answer, Server
from tests.kit.board import Board
from tests.kit.project import changed, codes


@pytest.fixture
def times(board, clock):
    """When each request came, robots.txt included."""
    seen, answer = [], board.server.answer
    board.server.answer = lambda asked: (seen.append(clock()), answer(asked))[1]
    return seen


def gaps(times):
    return [round(later - earlier, 3) for earlier, later in pairwise(times)]


def failing(times, answer):
    """`answer` so many times, and then the right body."""
    left = [answer] * times
    return lambda body: left.pop() if left else body


def moved_to(url):
    return Answer(status=301, headers={"Location": url})


def robots_asked(server):
    return [asked.path for asked in server.asked].count("/robots.txt")


class TestRobots:
    @pytest.mark.parametrize(
        ("robots", "reasons"),
        [
            (b"User-agent: *\nDisallow: /acme", ["robots_denied"]),
            (b"\xef\xbb\xbfUser-agent: jobmonitor\r\nDisallow: /\r\n", ["robots_denied"]),
            (b"User-agent: *\nDisallow: /\nAllow: /acme", []),
            (b"User-agent: otherbot\nDisallow: /", []),
            (Answer(b"User-agent: *\nDisallow: /", status=401), []),
            (Answer(status=403), []),
            (Answer(status=503), ["robots_unreadable"]),
            (Answer(status=429), ["rate_limited"]),
            (Answer(ending="reset"), ["connection_failed"]),
            (Answer(status=302, headers={"Location": "ftp://127.0.0.1/"}), ["redirected"]),
        ],
    )
    def test_it_is_read_strictly(self, project, board, robots, reasons):
        board.server.routes["/robots.txt"] = robots
        project.configure(sources={"acme": board.site()})
        assert codes(project.look()) == reasons
        assert board.server.targets == ([] if reasons else ["/acme"])

    @pytest.mark.parametrize(("path", "reasons"), [("/other", []), ("/acme", ["robots_denied"])])
    def test_it_is_followed_to_another_host(self, project, board, path, reasons):
        with Server() as other:
            board.server.routes["/robots.txt"] = moved_to(f"{other.origin}/1")
            other.routes |= {f"/{hop}": moved_to(f"/{hop + 1}") for hop in range(1, 5)}
            other.routes["/5"] = f"User-agent: *\nDisallow: {path}".encode()
            url = board.site()["url"].replace("//", "//me:opensesame@")
            project.configure(sources={"acme": board.site(url=url)})
            assert codes(project.look()) == reasons
        assert [asked.headers["Authorization"] for asked in other.asked] == [None] * 5

    def test_it_is_kept_for_a_day_and_a_failure_is_not(self, project, board):
        board.server.routes["/robots.txt"] = Answer(status=500)
        project.configure(sources={"acme": board.site()})
        project.look()
        del board.server.routes["/robots.txt"]
        counts = [(project.look("13h"), robots_asked(board.server))[1] for _ in range(3)]
        assert counts == [2, 2, 3]

    def test_it_binds_details_and_redirects(self, project, board):
        board.server.routes["/robots.txt"] = b"User-agent: *\nDisallow: /acme/job"
        project.configure(sources={"acme": board.site(detail=True)})
        assert changed(project.look()) == {"fetch_failed": 6}
        board.faults["page 1"] = Answer(status=302, headers={"Location": "/acme/job?id=1"})
        assert codes(project.look()) == ["robots_denied"]
        assert set(board.server.targets) == {"/acme"}

    def test_permission_lifts_it_for_that_source_and_lifts_nothing_else(self, project, board):
        board.server.routes["/robots.txt"] = b"User-agent: *\nDisallow: /"
        allowed = board.site(permission="Agreed by mail")
        project.configure(sources={"allowed": allowed, "other": board.greenhouse()})
        assert [codes(run) for run in project.crawl()] == [[], ["robots_denied"]]
        board.faults["page 1"] = Answer(status=403)
        assert codes(project.crawl("allowed")[0]) == ["access_refused"]


class TestPace:
    @pytest.mark.parametrize(("robots", "gap"), [(b"", 2), (b"User-agent: *\nCrawl-delay: 5", 5)])
    def test_delay_and_crawl_delay_are_floors(self, project, board, times, robots, gap):
        board.server.routes["/robots.txt"], board.page_size = robots, 2
        project.configure(sources={"acme": board.site(delay="2s")})
        project.look()
        assert len(times) == 4
        assert min(gaps(times)) >= gap

    def test_one_gate_serves_every_source_and_spider(self, project, server, clock):
        boards = [Board(server, name=f"c{number}") for number in range(6)]
        sources = {b.name: b.site() if at % 2 else b.greenhouse() for at, b in enumerate(boards)}
        project.configure(sources=sources, defaults={"delay": "3s"})
        began = clock()
        project.crawl()
        assert clock() - began >= 6 * 3

    def test_autothrottle_raises_the_gap_for_a_slow_host(self, project, board, times):
        board.page_size = 2
        project.configure(sources={"acme": board.site()})
        project.look(settings={"AUTOTHROTTLE_TARGET_CONCURRENCY": 1e-6})  # Any latency is slow.
        assert gaps(times)[1:] == [10, 10]

    def test_a_crawl_delay_over_max_wait_puts_details_off(self, project, board):
        board.server.routes["/robots.txt"] = b"User-agent: *\nCrawl-delay: 600"
        project.configure(sources={"acme": board.site(detail=True)})
        assert project.look()["outcome"] == "complete"
        assert codes(project.look("1m")) == ["host_wait"]
        assert board.server.targets == ["/acme"]

    def test_we_say_who_we_are_and_reuse_the_connection(self, project, board):
        board.page_size = 2
        board.faults["page 1"] = lambda body: Answer(body, headers={"Set-Cookie": "a=b"})
        project.configure(contact="ops@example.org", sources={"acme": board.site()})
        project.look()
        (agent,) = {asked.headers["User-Agent"] for asked in board.server.asked}
        assert agent.startswith("jobmonitor/")
        assert agent.endswith("; ops@example.org)")
        assert len({asked.connection for asked in board.server.asked}) == 1
        assert not any("Cookie" in asked.headers for asked in board.server.asked)


class TestRetries:
    @pytest.mark.parametrize("answer", [Answer(status=502), Answer(b"....", ending="short")])
    def test_what_may_pass_is_retried_after_a_growing_pause(self, project, board, times, answer):
        board.faults["api"] = failing(3, answer)
        project.configure(sources={"acme": board.greenhouse(retries=3)})
        run = project.look()
        assert (run["outcome"], run["requests"]) == ("complete", 4)
        assert 0 < gaps(times)[1] < gaps(times)[3]

    @pytest.mark.parametrize(
        ("status", "asked"), [(401, 1), (403, 1), (404, 1), (429, 3), (500, 3)]
    )
    def test_a_refusal_is_never_retried(self, project, board, status, asked):
        board.faults["api"] = Answer(status=status)
        project.configure(sources={"acme": board.greenhouse(retries=2)})
        assert (project.look()["outcome"], len(board.server.targets)) == ("degraded", asked)

    def test_back_off_grows_and_a_refusal_makes_it_longer(self, project, board, clock):
        other = Board(board.server, name="other")
        board.faults["api"], other.faults["api"] = Answer(status=500), Answer(status=403)
        project.configure(sources={"down": board.greenhouse(), "refused": other.greenhouse()})
        waits = []
        for _ in range(3):
            project.crawl()
            waits.append([from_iso(row["next_run"]) - clock() for row in project.json("status")])
        assert waits[0][0] < waits[1][0] < waits[2][0]
        assert all(down < refused for down, refused in waits)

    def test_details_stop_once_the_host_keeps_refusing_them(self, project, board):
        board.open(*range(7, 41))
        board.server.routes["/acme/job"] = Answer(status=403)
        project.configure(sources={"acme": board.site(detail=True)})
        run = project.look()
        assert run["outcome"] == "complete"
        assert run["requests"] <= 8


class TestRetryAfter:
    @pytest.mark.parametrize("status", [429, 503])
    @pytest.mark.parametrize(
        "headers",
        [
            {"Retry-After": "20"},
            {
                "Retry-After": formatdate(1e9 + 20, usegmt=True),
                "Date": formatdate(1e9, usegmt=True),
            },
        ],
        ids=["seconds", "date"],
    )
    def test_it_is_waited_out(self, project, board, times, status, headers):
        board.faults["api"] = failing(1, Answer(status=status, headers=headers))
        project.configure(sources={"acme": board.greenhouse(retries=1)})
        assert project.look()["outcome"] == "complete"
        assert 20 <= gaps(times)[-1] < 22

    def test_it_holds_requests_that_were_already_queued(self, project, server):
        """On the real clock, with a wait too long to sit out: nothing may follow the 429."""
        boards = [Board(server, name=f"c{number}") for number in range(12)]
        for each in boards:
            each.faults["api"] = Answer(status=429, headers={"Retry-After": "3600"})
        project.configure(sources={b.name: b.greenhouse(delay="0.4s") for b in boards})
        outcomes = [run["outcome"] for run in project.json("run", code=3)]
        assert (outcomes.count("degraded"), outcomes.count("skipped")) == (1, 11)
        assert len(server.targets) == 1

    def test_a_long_wait_binds_later_runs_of_that_host_alone(self, project, board):
        board.faults["api"] = failing(1, Answer(status=429, headers={"Retry-After": "7200"}))
        project.configure(sources={"acme": board.greenhouse(retries=2)})
        assert codes(project.look()) == ["rate_limited"]
        with Server() as elsewhere:
            project.configure(sources={"site": board.site(), "far": Board(elsewhere).site()})
            project.clock.advance("1h")
            runs = project.json("run")
        assert [codes(run) for run in runs] == [["host_wait"], ["host_wait"], []]
        assert len(board.server.targets) == 1
        project.clock.advance("1h")
        assert project.crawl("acme")[0]["outcome"] == "complete"

    def test_a_short_wait_binds_the_next_run_too(self, project, board, times):
        board.faults["api"] = failing(1, Answer(status=429, headers={"Retry-After": "30"}))
        project.configure(sources={"acme": board.greenhouse()})
        assert [project.look("1s")["outcome"] for _ in range(2)] == ["degraded", "complete"]
        assert gaps(times)[-1] >= 30

    def test_on_a_detail_it_puts_the_rest_off(self, project, board):
        board.server.routes["/acme/job"] = Answer(status=429, headers={"Retry-After": "3600"})
        project.configure(sources={"acme": board.site(detail=True)})
        run = project.look()
        assert (run["outcome"], run["changes"]["fetch_failed"]) == ("complete", 0)
        assert run["requests"] <= 3

    @pytest.mark.parametrize("value", ["soon", "-5", "nan", "", "Thu, 99 Foo 99999 25:00:00 GMT"])
    def test_nonsense_is_no_wait(self, project, board, value):
        board.faults["api"] = failing(1, Answer(status=503, headers={"Retry-After": value}))
        project.configure(sources={"acme": board.greenhouse(retries=1)})
        assert project.look()["outcome"] == "complete"

    def test_an_endless_wait_is_cut_to_a_week(self, project, board):
        board.faults["api"] = failing(1, Answer(status=429, headers={"Retry-After": "9" * 400}))
        project.configure(sources={"acme": board.greenhouse()})
        assert [project.look("4d")["outcome"] for _ in range(3)] == [
            "degraded",
            "skipped",
            "complete",
        ]

    def test_a_wait_of_days_is_reported_at_once(self, project, board, hook):
        board.faults["api"] = Answer(status=429, headers={"Retry-After": "400000"})
        sources = {"acme": board.greenhouse(), "site": board.site()}
        project.configure(sources=sources, channels={"hook": hook.channel})
        for name in ("acme", "site", "acme", "site"):
            project.crawl(name)
        assert project.alerts() == [("hook", "source_broken", name) for name in sources]


@pytest.mark.parametrize("stray", [Answer(status=303), Answer(status=302), moved_to("")])
@pytest.mark.parametrize(("strays", "reasons"), [(2, []), (3, ["redirected"])])
def test_a_redirect_that_leads_nowhere_is_retried(project, board, stray, strays, reasons):
    board.faults["page 1"] = failing(strays, stray)
    project.configure(sources={"acme": board.site(retries=2)})
    assert (codes(project.look()), len(board.server.targets)) == (reasons, 3)
