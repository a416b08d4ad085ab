"""Searches past their cap, where the total is true. Workday and Amazon have their own tests."""

import re
from collections import Counter

import pytest

from tests.kit.project import codes

CAP = 200


def matching(jobs, wanted, start, size):
    """The total, the page as far as the cap allows, and the count of each kind."""
    found = [n for n, kind in enumerate(jobs) if wanted in (None, kind)]
    return len(found), found[:CAP][start : start + size], Counter(filter(None, jobs))


def phenom(jobs, asked):
    wanted = asked.json["selected_fields"].get("category", [None])[0]
    total, keys, counts = matching(jobs, wanted, asked.json["from"], asked.json["size"])
    rows = [{"jobId": n, "title": f"Job {n}"} for n in keys]
    data = {"jobs": rows, "aggregations": [{"field": "category", "value": counts}]}
    return {"refineSearch": {"totalHits": total, "data": data}}


def oracle(jobs, asked):
    finder = dict(re.findall(r"(\w+)=([^,]+)", asked.query["finder"]))
    wanted = finder.get("selectedCategoriesFacet")
    total, keys, counts = matching(jobs, wanted, int(finder["offset"]), int(finder["limit"]))
    search = {"requisitionList": [{"Id": n, "Title": f"Job {n}"} for n in keys]}
    if "CATEGORIES" in finder.get("facetsList", ""):
        search["categoriesFacet"] = [{"Id": kind, "TotalCount": n} for kind, n in counts.items()]
    return {"items": [search | {"TotalJobsCount": total}]}


def jibe(jobs, asked):
    start = min(int(asked.query["page"]) * 100, CAP) - 100
    total, keys, counts = matching(jobs, asked.query.get("state"), start, 100)
    states = [{"term": kind, "count": n} for kind, n in counts.items()]
    rows = [{"data": {"slug": n, "title": f"Job {n}"}} for n in keys]
    return {"jobs": rows, "totalCount": total, "filter": {"facetList": {"state": states}}}


@pytest.mark.parametrize(("search", "cap"), [(phenom, "_CAP"), (oracle, "_WINDOW"), (jibe, "_CAP")])
@pytest.mark.parametrize(
    ("kinds", "reasons", "listed"),
    [
        ({"a": 150, "b": 170}, [], 320),
        ({"a": 230, "b": 90}, ["capped"], 290),
        ({"a": 150, "b": 170, None: 1}, ["capped"], 320),
    ],
    ids=["the parts fit", "one part is too large", "one posting is in no part"],
)
def test_a_facet_leads_past_the_cap(vendor, monkeypatch, search, cap, kinds, reasons, listed):
    monkeypatch.setattr(f"jobmonitor.spiders.boards.{search.__name__}.{cap}", CAP)
    board, jobs = vendor(search.__name__, max_details=0), list(Counter(kinds).elements())
    board.lists(lambda asked: search(jobs, asked))
    run = board.look()
    assert (codes(run), run["listed"]) == (reasons, listed)
