"""What generic spiders read beyond a posting's own fields, and from a page's scripts."""

import json

from sqlalchemy import select

from jobmonitor.store.schema import versions
from tests.kit.markup import block, page, posting
from tests.kit.project import changed, codes

FIELDS = {"id": "id", "title": "name", "location": "place"}


def extras(project):
    with project.store.read() as conn:
        return [content.get("extra") for content in conn.scalars(select(versions.c.content))]


def test_a_page_with_markup(project, server, follow):
    job = posting(
        "Cook",
        identifier={"value": "Q2"},
        jobLocation={"address": {"addressLocality": "Boise", "addressCountry": {"name": "US"}}},
        applicantLocationRequirements=[{"@type": "Country", "name": "Portugal"}, "ES"],
        validThrough="2099-01-31",
    )
    head = f'<link rel="canonical" href="/en/jobs/2">{block(job)}'
    server.routes["/de/jobs/2"] = f'<html lang="de-AT"><head>{head}</head></html>'
    server.routes["/map"] = f"<urlset><url><loc>{server.origin}/de/jobs/2</loc></url></urlset>"
    follow("sitemap", "/map")
    assert extras(project) == [
        {
            "places": [{"city": "Boise", "country": "US"}],
            "applicant_places": ["Portugal", "ES"],
            "requisition": "Q2",
            "valid_through": "2099-01-31T00:00:00Z",
            "canonical": f"{server.origin}/en/jobs/2",
            "language": "de-AT",
        }
    ]


def test_the_lists_canonical_link_is_not_a_postings(project, server, follow):
    head = f'<link rel="canonical" href="/jobs/">{block(posting("Cook"))}'
    server.routes["/jobs/2"] = f"<html><head>{head}</head></html>"
    server.routes["/map"] = f"<urlset><url><loc>{server.origin}/jobs/2</loc></url></urlset>"
    follow("sitemap", "/map")
    assert extras(project) == [None]


def test_an_identifier_that_postings_share_is_no_requisition(project, server, follow):
    server.routes["/all"] = page(*(posting(title, identifier="1") for title in ("Baker", "Porter")))
    follow("jsonld", "/all")
    assert extras(project) == [None] * 2


def test_a_feeds_places_and_remote_status(project, server, follow):
    server.routes["/rss"] = (
        '<rss xmlns:tt="https://teamtailor.com/locations"><channel><item><title>Cook</title>'
        "<guid>1</guid><remoteStatus>hybrid</remoteStatus><tt:locations><tt:location>"
        "<tt:name>HQ</tt:name><tt:city>Lund</tt:city><tt:country>Sweden</tt:country>"
        "</tt:location></tt:locations></item></channel></rss>"
    )
    follow("feed", "/rss")
    (job,) = project.json("jobs")
    assert (job["locations"], job["workplace"]) == (["Lund, Sweden"], "hybrid")
    place = {"city": "Lund", "country": "Sweden"}
    assert extras(project) == [{"places": [place], "remote_status": "hybrid"}]


def test_a_place_may_say_that_work_is_remote(project, server, follow):
    places = ["Work from home", "Remote or Leeds", "Leeds"]
    server.routes["/api"] = [{"id": n, "name": "Cook", "place": p} for n, p in enumerate(places)]
    follow("json", "/api", container="@", fields=FIELDS)
    found = {job["id"]: job["workplace"] for job in project.json("jobs")}
    assert found == {"0": "remote", "1": None, "2": None}


def test_json_in_a_pages_script(project, server, follow):
    def shows(*numbers):
        jobs = [{"id": n, "name": f"Engineer {n}"} for n in numbers]
        data = json.dumps({"props": {"jobs": jobs, "labels": {"next": "Next"}}})
        return page(body=f'<script id="__NEXT_DATA__" type="application/json">{data}</script>')

    server.routes["/jobs"] = shows(1, 2)
    follow("json", "/jobs", script="__NEXT_DATA__", container="props.jobs", fields=FIELDS)
    assert "2 of 2 rows" in project.cli("check", "acme").output
    server.routes["/jobs"] = shows(2, 3)
    assert changed(project.look()) == {"added": 1, "pending_delete": 1, "unchanged": 1}
    server.routes["/jobs"] = page(body="Back soon")
    assert codes(project.look()) == ["container_missing"]
