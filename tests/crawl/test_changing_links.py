"""A board that gives every link a new token on every request, even within one run."""

import itertools
import random

import pytest

from tests.kit.project import codes


@pytest.fixture
def restless(board):
    rng = random.Random(1)
    board.page_size = 2
    board.link = lambda key: f"/acme/job?id={key}&visit={rng.getrandbits(128):032x}"
    return board


@pytest.mark.parametrize("shows_total", [False, True])
def test_only_real_openings_and_closings_are_found(project, restless, watch, shows_total):
    restless.shows_total = shows_total
    watch(restless.site())
    restless.open(7)
    restless.close(3)  # With no total, this takes a second reading, which has new links again.
    runs = [project.look() for _ in range(3)]
    assert [(codes(run), run["listed"]) for run in runs] == [([], 6)] * 3
    added = [key for _, kind, key in project.alerts() if kind == "added"]
    assert added == [restless.key(7)]
    closed = [job["title"] for job in project.json("jobs", "--state", "deleted")]
    assert closed == ["Engineer 3"]


def test_a_page_that_comes_again_under_new_links_ends_the_walk(project, restless, watch):
    watch(restless.site())
    project.look()
    numbers = itertools.count(3)
    restless.server.routes["/acme"] = lambda _: restless.page(1).replace(
        "page=2", f"page={next(numbers)}"
    )
    run = project.look()
    assert (codes(run), run["requests"]) == (["page_repeated"], 2)
    assert set(project.states().values()) == {"active"}
