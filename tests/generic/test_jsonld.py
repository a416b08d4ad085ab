import pytest

from tests.kit.markup import block, page, posting
from tests.kit.project import changed, codes

COOK, BAKER = posting("Cook"), posting("Baker")


def test_postings_are_told_apart_by_identifier_then_link_then_name(project, server, follow):
    def board(title):
        return page(
            posting(title, identifier={"name": "Acme", "value": "A1"}, url=f"/jobs/{title}"),
            posting(f"Head {title}", url="/jobs/2"),
            posting("Baker", jobLocation={"name": "Porto"}, url="https://acme.example/"),
            posting("Baker", jobLocation={"name": "Faro"}),
        )

    server.routes["/jobs"] = board("Cook")
    assert follow("jsonld", "/jobs")["outcome"] == "complete"
    here = f"{server.origin}/jobs"
    assert {job["id"]: job["url"] for job in project.json("jobs")} == {
        "A1": f"{here}/Cook",
        f"{here}/2": f"{here}/2",
        "Baker | Porto": here,
        "Baker | Faro": here,
    }
    server.routes["/jobs"] = board("Chef")
    assert changed(project.look()) == {"modified": 2, "unchanged": 2}


def test_a_posting_keeps_its_identity_when_it_is_the_last_one_left(project, server, follow):
    server.routes["/jobs"] = page(COOK, BAKER)
    follow("jsonld", "/jobs")
    server.routes["/jobs"] = page(COOK)
    project.look()
    project.look()
    assert project.states() == {"Cook": "active", "Baker": "deleted"}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (page(COOK, '{"@type": "JobPosting", "title": "Bak'), "row_unidentified"),
        (page(COOK, {"@type": "JobPosting", "description": "Bake."}), "row_unidentified"),
        (page('{"@type": "JobPosting", '), "bad_format"),
        (f"<html><head>{block(COOK)}", "body_cut"),
        (page(body="Back soon"), "empty_unconfirmed"),
        (page(COOK, body='<a rel="next" href="?page=2">More</a>'), "window"),
        (page({"numberOfItems": 2, "itemListElement": [{"item": COOK}]}), "total_mismatch"),
    ],
)
def test_what_cannot_be_read_closes_nothing(project, server, follow, body, code):
    server.routes["/jobs"] = page(COOK, BAKER)
    follow("jsonld", "/jobs")
    server.routes["/jobs"] = body
    assert [codes(project.look()) for _ in range(2)] == [[code]] * 2
    assert set(project.states().values()) == {"active"}


@pytest.mark.parametrize("kept", [5, 30, 45, 70, -4])
def test_a_cut_is_seen_on_a_site_that_never_closes_its_pages(project, server, follow, kept):
    server.routes["/jobs"] = block(COOK) + block(BAKER)
    assert follow("jsonld", "/jobs")["outcome"] == "complete"
    server.routes["/jobs"] = block(COOK) + block(BAKER)[:kept]
    assert codes(project.look()) == ["body_cut"]


def test_a_broken_block_about_something_else_does_no_harm(server, follow):
    server.routes["/jobs"] = page('{"@type": "Organization", ', COOK)
    assert follow("jsonld", "/jobs")["outcome"] == "complete"


@pytest.mark.parametrize("keys", [{"empty": ".none"}, {"allow_empty": True}])
def test_an_empty_board_is_confirmed_but_never_by_a_login_page(project, server, follow, keys):
    server.routes["/jobs"] = page(body='<p class="none">No openings</p>')
    assert follow("jsonld", "/jobs", **keys)["outcome"] == "complete"
    server.routes["/jobs"] = page(body='<input type="password">')
    assert codes(project.look()) == ["challenge"]
