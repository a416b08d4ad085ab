"""What each vendor states beyond a posting's content reaches its `extra`."""

import json

import pytest
from lxml import etree

from jobmonitor.config.validation import build_source
from jobmonitor.core.postings.content import problem_with
from jobmonitor.spiders import Fetch, Job, Reply
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.loader import Loader
from jobmonitor.testing.fixtures import load_fixtures
from tests.kit.project import changed
from tests.spiders.vendor import ROOT

PORTO = {"postalAddress": {"addressLocality": "Porto", "addressCountry": "Portugal"}}
LYON = {"city": "Lyon", "country": "France", "countryCode": "FR"}
HIDDEN = {"city": "Metz", "country": "France", "hidden": True}
WITHIN = {"is_remote": True, "remote_details": {"value": "remote-location"}}

ROWS = {
    "ashby": (
        {"location": "Canada", "secondaryLocations": [{"location": "Europe", "address": PORTO}]},
        {"places": [{"city": "Porto", "country": "Portugal"}]},
    ),
    "bamboohr": (
        {"location": {"city": "Leeds", "addressCountry": "UK"}, "minimumExperience": "Executive"},
        {"places": [{"city": "Leeds", "country": "UK"}], "level": "Executive"},
    ),
    "breezy": (
        {"location": {"country": {"id": "CA", "name": "Canada"}, **WITHIN}},
        {"places": [{"country": "CA"}], "applicant_places": ["Canada"]},
    ),
    "greenhouse": (
        {
            "location": {"name": "Distributed"},
            "offices": [{"name": "HQ", "location": "Leeds, UK"}, {"name": "No Office"}],
            "metadata": [{"name": "Career Level", "value": "Senior"}],
            "internal_job_id": 7,
            "language": "en",
        },
        {"offices": ["HQ", "Leeds, UK"], "level": "Senior", "language": "en", "requisition": "7"},
    ),
    "lever": (
        {"categories": {"location": "Leipzig"}, "country": "DE", "workplaceType": "hybrid"},
        {"places": [{"country": "DE"}], "remote_status": "hybrid"},
    ),
    "oracle": (
        {"Id": "9", "PrimaryLocationCountry": "US", "secondaryLocations": [{"CountryCode": "MX"}]},
        {"places": [{"country": "US"}, {"country": "MX"}], "requisition": "9"},
    ),
    "personio": (
        etree.fromstring("<position><office>Ulm</office><seniority>student</seniority></position>"),
        {"offices": ["Ulm"], "level": "student"},
    ),
    "pinpoint": (
        {"location": {"city": "Bath", "name": "Mill"}, "job": {"id": "4"}},
        {"places": [{"city": "Bath"}], "offices": ["Mill"], "requisition": "4"},
    ),
    "recruitee": (
        {"country": "Nederland", "country_code": "NL", "translations": {"nl": {}}},
        {"places": [{"country": "NL"}], "language": "nl"},
    ),
    "smartrecruiters": (
        {"location": {"country": "pl"}, "experienceLevel": {"id": "director"}, "refNumber": "R1"},
        {"places": [{"country": "PL"}], "level": "director", "requisition": "R1"},
    ),
    "teamtailor": ({"_rss": {"status": "temporary"}}, {"remote_status": "temporary"}),
    "workable": (
        {"company": None, "rows": [{"locations": [LYON, HIDDEN], "experience": "Associate"}]},
        {"places": [{"city": "Lyon", "country": "FR"}], "level": "Associate"},
    ),
    "workday": (
        {"externalPath": "/job/Oslo/Dyer_R2-1", "bulletFields": ["Oslo", "R2"]},
        {"requisition": "R2"},
    ),
}


def reader_and_source(project, spider):
    table = load_fixtures(ROOT / "fixtures" / spider).source | {"spider": spider}
    return Loader().load(spider)(), build_source("acme", table, project.config)


@pytest.mark.parametrize("spider", ROWS)
def test_a_row(project, spider):
    reader, source = reader_and_source(project, spider)
    row, stated = ROWS[spider]
    assert reader.read_row(source, row).extra == stated


def test_workdays_detail(project):
    reader, source = reader_and_source(project, "workday")
    info = {"jobDescription": "Work.", "country": {"descriptor": "Germany"}, "jobReqId": "R2"}
    reply = Reply(Fetch(""), "", 200, json.dumps({"jobPostingInfo": info}).encode())
    stated = reader.read_detail(source, reply, Job()).extra
    assert stated == {"places": [{"country": "Germany"}], "requisition": "R2"}


def test_too_much_is_cut_and_fails_no_posting():
    names = [f"{number} {'é' * 300}" for number in range(2_000)]
    stated = extra(places=zip(names, names, names, strict=True), offices=names, level="x" * 50_000)
    assert stated["places"]
    assert problem_with(Job(title="Baker", extra=stated)) is None


@pytest.mark.parametrize("spider", ["greenhouse", "workday"])
def test_stored_postings_gain_it_on_the_next_look_in_silence(vendor, project, monkeypatch, spider):
    board, reader = vendor(spider), Loader().load(spider)
    board.files.get("list.json", {"jobs": [{}]})["jobs"][0]["internal_job_id"] = 7
    with monkeypatch.context() as earlier:
        earlier.setattr(reader, "version", 1)
        earlier.setattr(f"{reader.__module__}.extra", lambda **_: {})
        listed = board.baseline()["listed"]
    assert not any(board.extras)
    assert changed(board.look()) == {"unchanged": listed}
    assert any("requisition" in each for each in board.extras)
    assert project.alerts() == []
