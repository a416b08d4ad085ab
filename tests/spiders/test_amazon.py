from collections import Counter

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording, whole_board

FACETS = ("business_category", "normalized_country_code")


@pytest.fixture
def large(vendor, monkeypatch):
    """A search that stops at 200, with so many postings in each category and country."""
    monkeypatch.setattr("jobmonitor.spiders.boards.amazon._CAP", 200)

    def serve(counts, hidden=(), **keys):
        kinds = [kind for kind, count in counts.items() for _ in range(count)]
        jobs = [
            {"id_icims": n, "title": f"Packer {n}", "job_path": f"/en/jobs/{n}"}
            | dict(zip(FACETS, kind, strict=True))
            for n, kind in enumerate(kinds)
        ]

        def search(asked):
            query, start = asked.query, int(asked.query["offset"])
            if start + 100 > 200:
                return {"error": "Too far", "hits": 0, "jobs": None}
            found = [j for j in jobs if all(query.get(f"{n}[]", j[n]) == j[n] for n in FACETS)]
            facets = {
                f"{name}_facet": [{k: n} for k, n in Counter(j[name] for j in found).items()]
                for name in FACETS
            }
            if any(f"{name}[]" in query for name in FACETS):
                found = [job for job in found if job["id_icims"] not in hidden]
            return {"hits": min(200, len(found)), "facets": facets, "jobs": found[start:][:100]}

        board = vendor("amazon", **keys)
        board.lists(search)
        return board

    return serve


SPREAD = {("clouds", "USA"): 150, ("clouds", "DEU"): 70, ("depots", "DEU"): 30}


def test_a_capped_search_is_read_by_category_and_then_by_country(large):
    run = large(SPREAD).baseline()
    assert (run["listed"], run["declared_total"]) == (250, 250)


def test_a_posting_that_no_part_lists_makes_it_partial(large):
    assert codes(large(SPREAD, hidden={240}).look()) == ["total_mismatch"]


def test_what_no_facet_splits_is_capped(large):
    assert codes(large({("clouds", "USA"): 230}).look()) == ["capped"]


def test_a_board_may_be_one_country(large):
    assert large(SPREAD, board="amazon/deu").baseline()["listed"] == 100


@needs_shared
def test_real_replies(vendor, server):
    board = vendor("amazon")
    board.lists(whole_board(recording("amazon/search.json"), hits=2))
    assert board.baseline()["listed"] == 2
    for posting in board.postings.values():
        assert_reads(posting, {"employment_type": "Full-time"}, ["Basic qualifications"])

    board.lists(recording("amazon/error-limit.json"))
    assert codes(board.look()) == ["container_missing"]

    facets = recording("amazon/facets.json")
    board.lists(
        lambda asked: Answer(status=404) if "business_category[]" in asked.query else facets
    )
    assert board.look()["outcome"] == "degraded"
    assert server.asked[-1].query["business_category[]"] == "aws"
