import asyncio
import json
import threading
from functools import partial

import pytest

from jobmonitor.config.editing import ConfigFile, editing
from jobmonitor.discovery import guessing, inquiry
from jobmonitor.discovery.additions import settle
from jobmonitor.discovery.inquiry import Inquiry
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.session import Session
from jobmonitor.services import adding
from jobmonitor.testing.server import Answer, Server
from tests.kit.named_boards import Vendors


@pytest.fixture
def vendors(server):
    return Vendors(server)


@pytest.fixture
def add(project, server):
    def run(*words, **more):
        return json.loads(
            project.cli("add", "--json", "--origin", server.origin, *words, **more).stdout
        )

    return run


def outcome(rows):
    return [(row["result"], row["spider"], row["board"]) for row in rows]


def test_a_name_becomes_a_source_that_runs(project, server, vendors, add):
    vendors.board("lever", "acme-robots", "About Acme Robots\nWe make them.")
    (row,) = add("Acme Robots, Inc.")
    assert (row["name"], row["message"]) == ("acme-robots", 'its postings speak for "Acme Robots"')
    assert project.json("run")[0]["outcome"] == "complete"
    assert {job["company"] for job in project.json("jobs")} == {"Acme Robots, Inc."}
    server.asked.clear()
    assert outcome(add("acme robots")) == [("exists", "lever", "acme-robots")]
    assert server.asked == []


def test_each_row_has_its_result_in_order(vendors, add, sources):
    vendors.board("greenhouse", "acme", company="Acme")
    vendors.board("ashby", "globex.ai", "Globex.ai is a maker of maps.")
    vendors.board("greenhouse", "hooli", company="Hooli Insurance")
    vendors.board("lever", "initechhq", "At Initech, we print.")
    text = "Company,Priority\nAcme,top\nNobody,\nGlobex.ai,low\nHooli,\nInitech,\nACME Inc.,dream\n"
    rows = add("--file", "-", input=text)
    assert [row["url"] for row in rows] == [line.split(",")[0] for line in text.splitlines()[1:]]
    assert outcome(rows) == [
        ("added", "greenhouse", "acme"),
        ("unrecognised", None, None),
        ("added", "ashby", "globex.ai"),
        ("ambiguous", None, None),
        ("added", "lever", "initechhq"),
        ("exists", "greenhouse", "acme"),
    ]
    tags = {name: table.get("tags") for name, table in sources().items()}
    assert tags == {"acme": ["top", "dream"], "globex-ai": ["low"], "initechhq": None}


def test_namesakes_are_left_to_the_user(project, server, vendors, add, sources):
    vendors.board("lever", "lime", "Lime is a maker of scooters.", ids=(1, 2, 3))
    vendors.board("ashby", "lime", "Lime is a clinic.")
    (row,) = add("Lime", code=2)
    assert (row["result"], sources()) == ("ambiguous", {})
    assert [(each["url"], each["postings"]) for each in row["candidates"]] == [
        ("https://jobs.lever.co/lime", 3),
        ("https://jobs.ashbyhq.com/lime", 2),
    ]
    said = project.cli("add", "Lime", "--origin", server.origin, code=2).stdout
    assert '  https://jobs.ashbyhq.com/lime: its postings speak for "Lime"; 2 postings' in said


def test_an_abandoned_board_is_no_rival_and_no_proof(vendors, add):
    vendors.board("lever", "acme", ids=())
    assert add("Acme", code=2)[0]["result"] == "ambiguous"
    vendors.board("greenhouse", "acme", company="Acme")
    assert outcome(add("Acme")) == [("added", "greenhouse", "acme")]


def test_rarer_vendors_are_asked_only_when_the_common_ones_fail(server, vendors, add):
    vendors.board("greenhouse", "acme", company="Acme")
    add("Acme")
    assert len(server.targets) == 3
    job = {"shortcode": "A1", "title": "Cook", "url": "https://apply.workable.com/j/A1"}
    server.routes["/api/v1/widget/accounts/big-pan"] = {"name": "Big Pan", "jobs": [job]}
    assert outcome(add("Big Pan")) == [("added", "workable", "big-pan")]


def test_a_dry_run_writes_nothing(vendors, add, sources):
    vendors.board("greenhouse", "acme", company="Acme")
    assert (add("Acme", "--dry-run")[0]["result"], sources()) == ("added", {})


def test_a_long_list_keeps_within_each_vendors_time(monkeypatch, vendors, add):
    monkeypatch.setattr(guessing, "SPARE_SPELLINGS", 2)
    add("Acme", "Globex", "Hooli", code=2)
    assert len(vendors.asked("greenhouse")) == 3 * guessing.SPELLINGS_EACH + 2


def test_a_vendor_that_fails_is_named_and_then_left_alone(server, vendors, add):
    server.fallback = lambda asked: Answer(status=403 if "/v1/boards" in asked.path else 404)
    (row,) = add("Acme", code=2)
    assert "greenhouse could not be asked" in row["message"]
    assert row["refused"] == "access_refused"
    assert len(vendors.asked("greenhouse")) == 5


def test_a_wait_that_a_vendor_asks_for_lasts_through_the_list(project, server):
    server.fallback = lambda asked: Answer(status=429, headers={"Retry-After": "3600"})
    entries = [CompanyRow("Acme"), CompanyRow("Globex")]
    batches = adding.find(ConfigFile(project.path), entries, origin=server.origin, batch=1)
    assert "could not be asked" in next(batches)[0].message
    server.asked.clear()
    assert "asked us to wait" in next(batches)[0].message
    assert server.asked == []


def test_the_website_decides_between_namesakes(vendors, add):
    vendors.board("lever", "lime", "Lime is a maker of scooters.")
    vendors.board("ashby", "lime", "Lime is a clinic.")
    with Server() as site:
        site.routes["/"] = '<html><a href="https://jobs.ashbyhq.com/lime">Jobs</a></html>'
        rows = add("--file", "-", input=f"Company,Website\nLime,{site.origin}\n")
    assert outcome(rows) == [("added", "ashby", "lime")]


def test_the_name_is_tried_when_the_website_gives_nothing(server, vendors, add):
    vendors.board("greenhouse", "acme", company="Acme")
    rows = add("--file", "-", input=f"Company,Website\nAcme,{server.origin}/gone\n")
    assert outcome(rows) == [("added", "greenhouse", "acme")]


def test_the_name_of_a_private_site_is_not_sent_to_the_vendors(project, server):
    said = project.cli("add", "--file", "-", input=f"Acme,{server.origin}/gone", code=2).stdout
    assert "could not be read" in said


DIRECTORY = [
    {"company_name": "Acme Ltd", "url": "https://jobs.lever.co/wehire/1"},
    {"company_name": "Acme Ltd", "url": "https://jobs.lever.co/wehire/2"},
    {"company_name": "Globex", "url": "https://jobs.lever.co/moved-away"},
    {"company_name": "Hooli", "url": "https://boards.greenhouse.io/sold"},
]


def test_a_directory_is_believed_unless_its_board_says_otherwise(server, vendors, add):
    server.routes["/directory.json"] = DIRECTORY
    vendors.board("lever", "wehire")
    vendors.board("ashby", "globex", "About Globex")
    vendors.board("greenhouse", "sold", company="Initech")
    rows = add("acme", "Globex", "Hooli", "--directory", f"{server.origin}/directory.json")
    assert outcome(rows) == [
        ("added", "lever", "wehire"),
        ("added", "ashby", "globex"),
        ("ambiguous", None, None),
    ]
    assert rows[2]["candidates"][0]["company"] == "Initech"
    assert vendors.asked("lever").count("wehire") == 1


def test_a_directory_needs_no_network(project, server):
    path = project.folder / "directory.json"
    second = {"company_name": "Hooli", "url": "https://jobs.lever.co/hooli"}
    path.write_text(json.dumps([*DIRECTORY, second]))
    rows = project.json("add", "--offline", "Acme", "Hooli", "Nobody", "--directory", path)
    assert [row["result"] for row in rows] == ["added", "ambiguous", "unrecognised"]


def test_a_directory_that_cannot_be_used_stops_the_search(project, server):
    server.routes["/names"] = b"Acme\nGlobex\n"
    for path, problem in (("/names", "is no directory"), ("/gone", "was not found")):
        said = project.cli("add", "Acme", "--directory", server.origin + path, code=2).stderr
        assert problem in said


def test_ctrl_c_keeps_what_was_found(monkeypatch, project, server, vendors, sources):
    vendors.board("greenhouse", "acme", company="Acme")
    run = Inquiry.run

    def stop_at_the_rarer_vendors(self, spider, source):
        self._session.stopping |= spider.name == "workable"
        return run(self, spider, source)

    monkeypatch.setattr(Inquiry, "run", stop_at_the_rarer_vendors)
    said = project.cli("add", "Acme", "Nobody", "--origin", server.origin, code=1).stdout
    assert list(sources()) == ["acme"]
    assert "Nobody: it was not looked for" in said


def test_another_thread_finds_boards_and_adds_a_candidate(project, server, vendors, sources):
    vendors.board("greenhouse", "acme", company="Acme")
    vendors.board("lever", "hooli")
    entries, progress, batches = [CompanyRow("Acme"), CompanyRow("?"), CompanyRow("Hooli")], [], []
    search = adding.find(
        ConfigFile(project.path),
        entries,
        origin=server.origin,
        batch=1,
        on_progress=lambda *step: progress.append(step),
    )
    thread = threading.Thread(target=batches.extend, args=[search])
    thread.start()
    thread.join()
    assert progress == [(0, 2), (1, 2), (2, 2)]
    assert [[each.entry.url for each in batch] for batch in batches] == [["Acme", "?"], ["Hooli"]]
    with editing(project.path) as file:
        settle([adding.with_choice(batches[1][0], 0)], file, None)
    assert sources() == {"hooli": {"spider": "lever", "board": "hooli", "company": "Hooli"}}


def test_a_board_gets_a_company_only_where_its_vendor_states_none(vendors, add, sources):
    vendors.board("lever", "chefrobots", "Chef Robots is a kitchen's best friend.")
    vendors.board("ashby", "big-pan")
    vendors.board("greenhouse", "acme", company="Acme")
    add("jobs.lever.co/chefrobots", "jobs.ashbyhq.com/big-pan", "boards.greenhouse.io/acme")
    assert [table.get("company") for table in sources().values()] == [
        "Chef Robots",
        "Big Pan",
        None,
    ]


def test_each_vendor_has_its_own_pace_at_one_origin(monkeypatch, project, vendors, add):
    waits = []

    async def sleep(seconds):
        if seconds > 60:
            waits.append(round(seconds / 3600))
        else:
            await asyncio.sleep(seconds)

    pace = Pace(sleep=sleep)
    monkeypatch.setattr(inquiry, "Session", partial(Session, pace=pace))
    project.configure(defaults={"delay": "1h"})
    for name in ("Acme", "Globex"):
        vendors.board("greenhouse", name.lower(), company=name)
    add("Acme", "Globex")
    assert waits == [1, 1, 1]  # Once for each vendor, between its two requests.


@pytest.mark.parametrize(
    ("titles", "is_added"),
    [
        (["Senior Marketer (Sample)", "[DEMO] Recruiter", "Designer - Sample job"], False),
        (["Senior Marketer (Sample)", "Welder"], True),
        (["Sample Technician", "Demo Engineer", "Analyst (Sample Management)"], True),
    ],
)
def test_a_trial_account_is_only_a_candidate(server, vendors, add, titles, is_added):
    vendors.board("greenhouse", "acme", company="Acme", ids=range(1, len(titles) + 1))
    for row, title in zip(server.routes["/v1/boards/acme/jobs"]["jobs"], titles, strict=True):
        row["title"] = title
    (row,) = add("Acme", code=0 if is_added else 2)
    assert is_added or "only sample jobs" in row["candidates"][0]["evidence"]


def test_a_last_word_may_be_the_ending_of_a_domain(vendors, add):
    vendors.board("greenhouse", "tarnwellai", company="Tarnwell AI", ids=())
    vendors.board("ashby", "tarnwell.ai", "Tarnwell AI is a maker of maps.")
    assert outcome(add("Tarnwell AI")) == [("added", "ashby", "tarnwell.ai")]
