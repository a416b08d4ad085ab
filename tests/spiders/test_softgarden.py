import json

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import codes
from tests.spiders.recordings import assert_reads


def page(body):
    return f'<html lang="de"><body>{body}</body></html>'


def match(number):
    return f"""<div class="matchElement odd" id="job_id_{number}">
        <div class="matchValue date">01.09.26</div>
        <div class="matchValue title"><a href="../../job/{number}/x">Stimmer {number}</a></div>
        <div class="matchValue ProjectGeoLocationCity">Kiel</div></div>"""


@pytest.fixture
def classic(vendor, server):
    board = vendor("softgarden", url="https://lindwurm.softgarden.io/de/vacancies")
    posting = {"@type": "JobPosting", "title": "Stimmer", "description": "Pfeifen stimmen."}
    server.fallback = lambda _: Answer(status=404)
    server.routes |= {
        "/": page("<script>var complete_job_id_list = jobs_selected = [7, 8];</script>"),
        "/de/widgets/jobs": page(match(7) + match(8)),
        **dict.fromkeys(
            ("/job/7", "/job/8"),
            page(f'<script type="application/ld+json">{json.dumps(posting)}</script>'),
        ),
    }
    return board


def test_a_feed_short_of_its_number_is_partial(vendor):
    board = vendor("softgarden")
    board.files["feed.json"]["numberOfItems"] = 3
    assert codes(board.look()) == ["total_mismatch"]


def test_a_feed_is_read_whole_whatever_max_details_is(vendor):
    board = vendor("softgarden", max_details=0)
    board.baseline()
    assert all(posting["description"] for posting in board.postings.values())


def test_a_classic_site_is_proved_by_its_two_lists(classic):
    assert classic.baseline()["listed"] == 2
    fields = {"url": "https://lindwurm.softgarden.io/job/7/x", "locations": ["Kiel"]}
    assert_reads(classic.postings["7"], fields, ["Pfeifen stimmen."])


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/de/widgets/jobs", page(match(7)), "total_mismatch"),
        ("/de/widgets/jobs", page("<p>Redesigned</p>"), "empty_unconfirmed"),
        ("/de/widgets/jobs", page(match(7) + match(8))[:-7], "body_cut"),
        ("/", page("<p>No ids</p>"), "total_missing"),
    ],
)
def test_a_classic_site_whose_lists_do_not_agree_is_not_complete(
    classic, server, path, body, reason
):
    server.routes[path] = body
    assert reason in codes(classic.look())


def test_a_feed_that_fails_just_now_is_no_classic_site(classic, server):
    classic.lists(Answer(status=503))
    assert classic.look()["outcome"] == "degraded"
    assert server.targets == ["/jobs.feed.json"]


@pytest.mark.parametrize(
    ("ids", "cards", "reasons"),
    [("7, 8", (7, 8), []), ("", (), []), ("7, 8", (7,), ["total_mismatch"])],
)
def test_where_robots_refuses_the_widget_the_front_page_serves(
    classic, server, ids, cards, reasons
):
    server.routes |= {
        "/robots.txt": "User-agent: *\nDisallow: /*/widgets/\n",
        "/": Answer(status=302, headers={"Location": "/de/vacancies"}),
        "/de/vacancies": page(
            f"<script>var complete_job_id_list = [{ids}];</script>{''.join(map(match, cards))}"
        ),
    }
    assert codes(classic.look()) == reasons
    assert classic.postings.keys() == set(map(str, cards))


def test_an_unknown_classic_tenant_is_not_found(classic, server):
    server.routes = {"/robots.txt": "User-agent: *\nDisallow: /*/widgets/\n"}
    assert codes(classic.look()) == ["not_found"]


def test_a_filler_is_no_region(vendor):
    board = vendor("softgarden")
    item = board.files["feed.json"]["dataFeedElement"][0]["item"]
    address = {"addressLocality": "Bucharest", "addressRegion": "_", "addressCountry": "Rumunia"}
    item["jobLocation"] = {"address": address}
    board.baseline()
    assert board.postings[str(item["identifier"]["value"])]["locations"] == ["Bucharest, Rumunia"]
