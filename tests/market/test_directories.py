"""Following a directory, which is untrusted input."""

import hashlib

import pytest

from jobmonitor.core import limits
from jobmonitor.testing.server import Answer

JOB = ("Accountant", "Lima")
NAMES = [f"lever:b{number:02}" for number in range(20)]


@pytest.fixture
def served(market, project, server):
    for name in NAMES:
        market.board(name, JOB)
    server.routes["/list.csv"] = market.directory()
    project.configure(market={"directories": [f"{server.origin}/list.csv"]})
    project.cli("market", "refresh")
    return market


def boards(market):
    return sum(vendor["boards"] for vendor in market.status().values())


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: Answer(status=500),
        lambda text: Answer(text, ending="short"),
        lambda text: text[:-130],
        lambda text: "".join(text.splitlines(keepends=True)[:9]),
        lambda text: "<!doctype html><p>Sign in",
        lambda text: "",
    ],
)
def test_the_last_good_copy_stays_and_the_user_is_told_once(served, project, server, damage):
    server.routes["/list.csv"] = damage(served.directory())
    for _ in range(2):
        assert "last good copy is in use" in project.cli("market", "refresh", code=3).output
    assert boards(served) == 20
    server.routes["/list.csv"] = served.directory()
    project.cli("market", "refresh")
    assert [kind for _, kind, _ in project.alerts()] == ["market_broken", "market_recovered"]


def test_a_shrunken_one_can_be_accepted_and_a_large_one_cannot(
    served, project, server, monkeypatch
):
    server.routes["/list.csv"] = served.directory(NAMES[:3])
    project.cli("market", "refresh", "--accept")
    assert boards(served) == 3
    monkeypatch.setattr(limits, "DIRECTORY_BYTES", 100)
    assert "larger than" in project.cli("market", "refresh", "--accept", code=3).output


def test_it_is_fetched_weekly_and_a_board_that_left_is_never_closed(served, project, server):
    served.sweep()
    server.routes["/list.csv"] = served.directory(NAMES[1:])
    served.sweep(after="6d")
    assert "/list.csv" not in server.targets
    assert NAMES[0] not in served.sweep(after="2d")
    assert NAMES[0] not in {job["source"] for job in project.json("jobs")}
    assert project.states(NAMES[0]) == {"1": "active"}


def test_only_the_vendors_own_addresses_are_taken(market, project, server):
    market.board("lever:cask", JOB)
    rows = [
        f"{server.origin}/careers",
        "https://jobs.lever.co.evil.example/x",
        "https://jobs.lever.co@evil.example/x",
        "https://jobs.lever.co/..%2F..%2Fadmin",
        "https://evil.example/o/jobs?recruitee.com",
        "https://careers.smartrecruiters.com/Refuses",
        "https://jobs.lever.co/cask/1",
    ]
    market.file.write_text(market.directory() + "".join(f"x,X,x,{url}\n" for url in rows))
    market.sweep()
    assert [target.partition("?")[0] for target in server.targets] == ["/v0/postings/cask"]


def test_the_preset_follows_its_manifest_and_checks_the_sum(market, project, server):
    market.board("lever:cask", JOB)
    project.configure(market={"directories": ["ats-scrapers"]})
    entry = {"csv": "https://storage.example/v1/companies.csv", "sha256": "0" * 64}
    server.routes["/manifest.json"] = lambda _: {"version": "2.0", "companies": entry}
    server.routes["/v1/companies.csv"] = market.directory()
    assert market.sweep(code=3) == []
    assert "checksum" in market.said
    entry["sha256"] = hashlib.sha256(market.directory().encode()).hexdigest()
    assert market.sweep(after="10m") == ["lever:cask"]


def test_on_and_off_leave_the_rest_of_the_config_alone(project, server):
    before = project.path.read_text() + "\n# Mine.\n[alerts.mine]\ntags = ['market']\n"
    project.path.write_text(before)
    assert "MIT" in project.cli("market", "on").output
    assert project.config.market.directories == ("ats-scrapers",)
    project.cli("market", "on", "--spider", "lever")
    assert project.config.market.spiders == ("lever",)
    assert 'did you mean "lever"' in project.cli("market", "on", "--spider", "levr", code=2).output
    assert "nope.csv" in project.cli("market", "on", "--directory", "nope.csv", code=2).output
    project.cli("market", "off")
    assert project.path.read_text() == before


@pytest.mark.parametrize("is_stored", [False, True])
def test_add_finds_a_workday_board_by_name(market, project, is_stored):
    market.board("lever:cask", JOB)
    row = 'workday,"Orvane, Inc.",x,https://orv.wd5.myworkdayjobs.com/en-US/External\n'
    market.file.write_text(market.directory() + row)
    if is_stored:
        project.cli("market", "refresh")
        market.file.unlink()
    (added,) = project.json("add", "Orvane", "--offline")
    assert (added["result"], added["spider"]) == ("added", "workday")


def test_why_knows_the_markets_boards(market, project):
    project.configure(alerts={"mine": {"title": ["nurse"]}})
    market.board("lever:cask", JOB)
    market.sweep()
    asked = ("lever:cask:1", "https://jobs.lever.co/cask/99", "https://jobs.lever.co/other/1")
    stages = [project.json("why", each)[0]["stage"] for each in asked]
    assert stages[0] in ("baseline", "no_match")
    assert stages[1:] == ["not_listed", "not_watched"]
