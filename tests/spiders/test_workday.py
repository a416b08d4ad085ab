from collections import Counter
from dataclasses import replace

import pytest

from jobmonitor.core.times import DAY, iso
from jobmonitor.spiders.boards import workday
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes

FACETS = ("jobFamilyGroup", "timeType")


class Site:
    """Pages as Workday does: 20 at most, the total on the first alone, and round again at a cap."""

    def __init__(self, board, groups, cap):
        self.board, self.cap, self.facets, self.obeys_filters = board, cap, FACETS, True
        self.before_page = lambda query: None
        kinds = [group for group, count in groups.items() for _ in range(count)]
        self.jobs = [self.job(number, group) for number, group in enumerate(kinds)]
        board.lists(self.answer)

    @staticmethod
    def job(number, group="a"):
        row = {"title": f"Job {number}", "externalPath": f"/job/Oslo/Job_R{number}"}
        return {"row": row, "jobFamilyGroup": group, "timeType": ("full", "part")[number % 2]}

    def answer(self, asked):
        query = asked.json
        if query["limit"] > 20:
            return Answer(status=400)
        self.before_page(query)
        applied = query["appliedFacets"] if self.obeys_filters else {}
        found = self.matching(applied)
        offset = query["offset"] if query["offset"] < self.cap else 0
        return {
            "total": 0 if offset else min(len(found), self.cap),
            "jobPostings": [job["row"] for job in found[: self.cap][offset : offset + 20]],
            "facets": [] if offset else [self.facet(name, applied) for name in self.facets],
        }

    def matching(self, applied):
        return [job for job in self.jobs if all(job[k] in v for k, v in applied.items())]

    def facet(self, name, applied):
        others = {key: value for key, value in applied.items() if key != name}
        counts = Counter(job[name] for job in self.matching(others) if job[name])
        values = [{"id": value, "count": count} for value, count in counts.items()]
        return {"facetParameter": name, "values": values}


@pytest.fixture
def site(vendor, monkeypatch):
    """Its cap is 60 unless a test asks for the real one."""

    def make(groups, cap=60, **keys):
        for module in (workday, workday):
            monkeypatch.setattr(module, "CAP", cap)
        return Site(vendor("workday", max_details=0, **keys), groups, cap)

    return make


def test_a_quiet_run_fetches_no_details_and_a_changed_row_fetches_its_own(vendor):
    board = vendor("workday")
    assert board.baseline()["requests"] == 4
    row = board.files["page-1.json"]["jobPostings"][0]
    row["postedOn"] = "Posted 4 Days Ago"
    run = board.look()
    assert (run["requests"], changed(run)) == (2, {"unchanged": 2})

    row["locationsText"] = "3 Locations"
    board.files["job-1.json"]["jobPostingInfo"]["additionalLocations"].append("Molde")
    run = board.look()
    assert (run["requests"], changed(run)) == (3, {"modified": 1, "unchanged": 1})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("jobs", "pages"), [(100, 5), pytest.param(1_000, 50, marks=pytest.mark.repeat)]
)
def test_a_quiet_board_costs_its_list_pages(vendor, server, jobs, pages):
    board = vendor("workday", max_details=jobs)
    for job in Site(board, {"a": jobs}, cap=2_000).jobs:
        path = f"/wday/cxs/orrery/Careers{job['row']['externalPath']}"
        server.routes[path] = board.files["job-1.json"]
    assert board.baseline()["requests"] == jobs + pages
    run = board.look()
    assert (run["requests"], changed(run)) == (pages, {"unchanged": jobs})


def test_a_new_title_and_place_in_the_path_are_an_edit(vendor, server):
    board = vendor("workday")
    board.baseline()
    path = "/job/Molde/Chief-Gear-Cutter_R0071-1"
    board.files["page-1.json"]["jobPostings"][0] |= {"title": "Chief", "externalPath": path}
    board.files["job-1.json"]["jobPostingInfo"]["title"] = "Chief"
    server.routes[f"/wday/cxs/orrery/Careers{path}"] = board.files["job-1.json"]
    assert changed(board.look()) == {"modified": 1, "unchanged": 1}


def test_a_site_on_the_shared_domain_has_links_of_its_own_form(vendor):
    board = vendor("workday", board="wd1.myworkdaysite.com/orrery/Careers")
    board.baseline()
    assert board.postings["REQ_88"]["url"] == (
        "https://wd1.myworkdaysite.com/recruiting/orrery/Careers/job/Remote/Buyer_REQ_88"
    )


@pytest.mark.parametrize(("count", "requests"), [(1, 1), (20, 1), (40, 2), (45, 3)])
def test_it_pages_to_the_first_pages_total(site, count, requests):
    run = site({"a": count}).board.baseline()
    assert (run["listed"], run["declared_total"], run["requests"]) == (count, count, requests)


def test_a_site_that_serves_more_than_the_cap_is_not_split(site):
    made = site({"a": 70, "b": 5})
    made.cap = 1_000
    assert made.board.baseline()["requests"] == 4


@pytest.mark.parametrize("count", [40, 45])
@pytest.mark.parametrize("opens", [True, False])
def test_a_posting_that_opens_or_closes_mid_walk_is_partial(site, count, opens):
    made = site({"a": count})

    def move(query):
        if query["offset"] == 20:
            made.jobs[:1] = [made.job(99), made.jobs[0]] if opens else []

    made.before_page = move
    assert made.board.look()["outcome"] == "partial"


def test_a_row_with_a_title_and_no_path_is_no_stub(site):
    made = site({"a": 5})
    del made.jobs[0]["row"]["externalPath"]
    made.jobs[0]["row"]["bulletFields"] = ["R0"]
    assert "row_unidentified" in codes(made.board.look())


@pytest.mark.slow
def test_the_real_cap_is_passed_by_a_split(site):
    made = site({"a": 1_990, "b": 35}, cap=workday.CAP)
    made.facets = FACETS[:1]
    run = made.board.baseline()
    assert (run["listed"], run["declared_total"], run["requests"]) == (2_025, 2_025, 103)


@pytest.mark.parametrize("groups", [{"a": 50, "b": 30}, {"a": 30, "b": 30}, {"a": 110, "b": 30}])
def test_a_split_counts_stubs_once_and_sees_a_closing_past_the_cap(site, groups):
    made = site(groups)
    made.jobs[0]["row"] = {"bulletFields": ["R0"]}
    total = len(made.jobs)
    run = made.board.baseline()
    assert (run["listed"], run["declared_total"]) == (total - 1, total)
    made.jobs.pop()
    assert changed(made.board.look()) == {"pending_delete": 1, "unchanged": total - 2}


def test_a_facet_that_leaves_a_posting_out_is_passed_over(site):
    made = site({"a": 40, "b": 30, None: 1})
    assert made.board.baseline()["listed"] == 71


def test_a_posting_that_the_only_facet_leaves_out_is_partial(site):
    made = site({None: 1, "a": 40, "b": 30})
    made.facets = FACETS[:1]
    assert codes(made.board.look()) == ["total_mismatch"]


@pytest.mark.parametrize(
    ("groups", "change"),
    [
        ({"a": 50, "b": 30}, {"facets": ()}),
        ({"a": 130}, {}),
        ({"a": 25, None: 50}, {"facets": FACETS[:1]}),
        ({"a": 50, "b": 30}, {"obeys_filters": False}),
    ],
    ids=["no facets", "every part is capped", "too few are counted", "filters are ignored"],
)
def test_a_cap_that_cannot_be_passed_is_partial_with_all_that_is_visible(site, groups, change):
    made = site(groups)
    vars(made).update(change)
    run = made.board.look()
    assert codes(run) == ["capped"]
    assert {f"R{number}" for number in range(60)} <= made.board.postings.keys()


@pytest.mark.parametrize(
    ("flat", "in_two_places", "reasons"),
    [((), 0, []), (("timeType",), 9, []), ((), 9, ["total_mismatch"])],
    ids=["places alone", "another facet gives the total", "nothing gives the total"],
)
def test_nested_places_split_a_site(site, flat, in_two_places, reasons):
    made = site({"a": 130})
    for number, job in enumerate(made.jobs):
        job["timeType"] = "full"
        job["locations"] = {f"l{number % 3}", *(["l9"] if number < in_two_places else [])}
    flat_facet, made.facets = made.facet, (*flat, "locationMainGroup")

    def facet(name, applied):
        if name in flat:
            return flat_facet(name, {})
        counts = Counter(place for job in made.jobs for place in job["locations"])
        values = [{"id": place, "count": count} for place, count in counts.items()]
        return {
            "facetParameter": name,
            "values": [{"facetParameter": "locations", "values": values}],
        }

    made.facet = facet
    made.matching = lambda applied: [
        job for job in made.jobs if set(applied.get("locations", ())) <= job["locations"]
    ]
    run = made.board.look()
    assert (codes(run), run["listed"]) == (reasons, 130)


def test_a_closing_between_the_parts_is_partial(site):
    made = site({"a": 50, "b": 30})
    made.facets = FACETS[:1]
    made.before_page = lambda q: q["appliedFacets"] and len(made.jobs) == 80 and made.jobs.pop()
    assert codes(made.board.look()) == ["total_mismatch"]


def test_a_failed_part_is_degraded(site):
    made = site({"a": 50, "b": 30})
    made.board.lists(lambda a: Answer(status=500) if a.json["appliedFacets"] else made.answer(a))
    assert made.board.look()["outcome"] == "degraded"


def test_max_pages_reads_the_latest_and_not_one_facets(site):
    made = site({"a": 10, "b": 55}, max_pages=2)
    assert codes(made.board.look())[0] == "window"
    assert made.board.postings.keys() == {f"R{number}" for number in range(40)}


@pytest.mark.parametrize(("written", "real"), [("osv-acme", "osv_acme"), ("osv_acme", "osv-acme")])
def test_a_tenant_is_tried_in_its_other_spelling(vendor, server, written, real):
    board = vendor("workday", board=f"osv-acme.wd5.myworkdayjobs.com/{written}/Careers")
    usual = server.fallback

    def answer(asked):
        if f"/cxs/{real}/" not in asked.path:
            return Answer(status=422)
        return usual(replace(asked, target=asked.target.replace(real, "orrery")))

    server.fallback = answer
    board.baseline()
    assert all(posting["description"] for posting in board.postings.values())
    assert changed(board.look()) == {"unchanged": 2}
    server.fallback = lambda _: Answer(status=422)
    assert codes(board.look()) == ["http_error"]


class TestIds:
    @pytest.fixture(autouse=True)
    def board(self, vendor, server):
        self.board = vendor("workday")

    def show(self, *postings):
        """Each posting is its path's last segment and its bullet."""
        rows = []
        for slug, bullet in postings:
            title, path = slug.partition("_")[0], f"/job/Oslo/{slug}"
            rows.append({"title": title, "externalPath": path, "bulletFields": [bullet]})
            detail = {"jobPostingInfo": {"title": title, "jobDescription": "Work."}}
            self.board.server.routes[f"/wday/cxs/orrery/Careers{path}"] = detail
        self.board.lists({"total": len(rows), "jobPostings": rows})
        run = self.board.look()
        assert run["outcome"] == "complete"
        return changed(run)

    @pytest.mark.parametrize(
        ("slug", "bullet", "key"),
        [
            ("C_JR_77", "Oslo", "JR_77"),
            ("C_Req_2026_77-1", "Oslo", "Req_2026_77-1"),
            ("QA_77", "Oslo", "77"),
            ("IN_Senior-Weaver_R77", "Oslo", "R77"),
            ("Weaver_SAP_R77-2", "R77", "R77-2"),
            ("Weaver_Vacancy_77", "Vacancy_77", "Vacancy_77"),
        ],
    )
    def test_the_id_is_the_whole_requisition(self, slug, bullet, key):
        row = {"externalPath": f"/job/Oslo/{slug}", "bulletFields": [bullet]}
        assert workday.WorkdaySpider().row_id(row) == key

    def test_requisitions_that_end_alike_are_two_postings(self):
        assert self.show(("C_JR_77", "Oslo"), ("D_REQ_77", "Oslo")) == {"added": 2}

    def test_a_posting_stored_under_the_last_part_of_its_id_keeps_its_history(self):
        self.show(("C_77", "Oslo"))
        first_seen = self.board.postings["77"]["first_seen"]
        assert self.show(("C_JR_77", "Oslo"), ("D_REQ_77", "Oslo")) == {"unchanged": 1, "added": 1}
        assert self.board.postings["JR_77"]["first_seen"] == first_seen

    @pytest.mark.parametrize(("old", "new"), [("", "-1"), ("-1", "-2"), ("-1", "")])
    def test_a_new_copy_number_is_an_edit(self, old, new):
        self.show((f"Weaver_R10003{old}", "R10003"))
        assert self.show((f"Senior-Weaver_R10003{new}", "R10003")) == {"modified": 1}

    def test_a_second_copy_beside_the_first_is_a_posting(self):
        first = ("Weaver_R10003", "R10003")
        self.show(first)
        assert self.show(first, ("Dyer_R10003-1", "R10003")) == {"unchanged": 1, "added": 1}

    def test_requisitions_that_differ_after_a_hyphen_are_not_paired(self):
        self.show(("Weaver_2026-11", "2026-11"))
        assert self.show(("Weaver_2026-12", "2026-12")) == {"added": 1, "pending_delete": 1}


@pytest.mark.parametrize("bullets", [None, ["JR50002"]])
def test_a_copy_number_that_comes_is_no_news(site, project, bullets):
    workday = site({"a": 2})
    row = {"title": "Packer", "externalPath": "/job/Oslo/Packer_JR50002", "bulletFields": bullets}
    workday.jobs[0]["row"] = row
    workday.board.baseline()
    row["externalPath"] += "-2"
    assert [changed(workday.board.look()) for _ in range(2)] == [{"unchanged": 2}] * 2
    assert project.alerts() == []


@pytest.mark.parametrize(
    ("size", "keys"), [(30, {"max_pages": 1}), (70, {})], ids=["window", "cap"]
)
def test_old_jobs_that_slide_into_view_are_no_news(
    vendor, server, project, monkeypatch, size, keys
):
    monkeypatch.setattr(workday, "CAP", 60)
    board = vendor("workday", **keys)
    site = Site(board, {None: size}, cap=60)
    site.facets = ()

    def publish(job, days_ago):
        posted = iso(project.clock() - days_ago * DAY)[:10]
        info = {"title": job["row"]["title"], "jobDescription": "Work.", "startDate": posted}
        server.routes[f"/wday/cxs/orrery/Careers{job['row']['externalPath']}"] = {
            "jobPostingInfo": info
        }

    for age, job in enumerate(site.jobs):
        publish(job, age)
    for _ in range(3):
        board.look()
    site.jobs[:4] = [site.job(99)]
    publish(site.jobs[0], 0)
    board.look()
    assert [key for _, kind, key in project.alerts() if kind == "added"] == ["R99"]
    held = [job["held_back"]["code"] for job in project.json("jobs", "--held-back")]
    assert held == ["slid_into_view"] * 3
