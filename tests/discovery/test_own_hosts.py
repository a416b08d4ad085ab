"""Vendors behind an employer's own address. Its pages are handed to the search, never fetched."""

from pathlib import Path

import pytest

from jobmonitor.config.vendors import BUILT_IN, VENDORS
from jobmonitor.core.errors import Unreadable
from jobmonitor.discovery import searches
from jobmonitor.discovery.inquiry import Inquiry
from jobmonitor.spiders import Fetch, Reply
from jobmonitor.testing.fixtures import first_for, load_fixtures
from jobmonitor.testing.server import Answer
from tests.kit.named_boards import Vendors

FIXTURES = Path(__file__).parents[2] / "fixtures"
SITE = "https://careers.acme.example"
UUID = "0a1b2c3d-0000-4000-8000-00000000abcd"
NO_ROBOTS = b"User-agent: *\nDisallow: /"


@pytest.fixture
def vendors(server):
    return Vendors(server)


@pytest.fixture
def add(monkeypatch, project, server):
    """`page` is what the employer's site has at `url`."""

    def run(url, page=None, code=0):
        async def fetch(inquiry, asked, origin=None):
            if asked != url or page is None:
                return Unreadable("not_found", "It is not there.")
            sent = asked.partition("#")[0]
            return Reply(Fetch(sent), sent, 200, f"<html><body>{page}</body></html>".encode())

        monkeypatch.setattr(Inquiry, "fetch", fetch)
        return project.json("add", url, "--origin", server.origin, code=code)[0]

    return run


def serve(server, spider):
    """The vendor's fixtures, whatever host they are asked of."""
    replies = load_fixtures(FIXTURES / spider).normal

    def answer(asked):
        reply = first_for(asked, replies)
        return reply.answer(FIXTURES / spider) if reply else Answer(status=404)

    server.fallback = answer


def test_the_domains_label_is_proved_by_the_id(server, vendors, add):
    vendors.board("greenhouse", "acme", ids=[77])
    row = add(f"{SITE}/job?gh_jid=77")
    assert (row["board"], row["message"]) == ("acme", "it lists posting 77")
    assert len(server.targets) == 1


def test_a_namesake_that_lacks_the_id_is_passed_over(vendors, add):
    vendors.board("ashby", "acme", "About Acme")
    assert add(f"{SITE}/?ashby_jid={UUID}", code=2)["result"] == "unrecognised"
    vendors.board("ashby", "acmehq", ids=[UUID])
    assert add(f"{SITE}/?ashby_jid={UUID}")["board"] == "acmehq"


def test_the_id_chooses_among_the_pages_boards(vendors, add):
    vendors.board("greenhouse", "acmeretail")
    vendors.board("greenhouse", "anvils", ids=[77])
    links = (f'<a href="//boards.greenhouse.io/{b}">Jobs</a>' for b in ("acmeretail", "anvils"))
    assert add(f"{SITE}/job?gh_jid=77", "".join(links))["board"] == "anvils"


def test_a_closed_postings_board_is_proved_by_its_links(vendors, add):
    vendors.board("greenhouse", "acme", link="https://www.acme.example/job")
    assert add(f"{SITE}/job?gh_jid=77")["message"] == "its postings link to acme.example"


def test_a_careers_page_whose_links_have_the_ids(vendors, add):
    vendors.board("greenhouse", "acmeinc", ids=[77])
    assert add(f"{SITE}/jobs", '<a href="/job?gh_jid=77">Cook</a>')["board"] == "acmeinc"


def test_offline_says_what_the_address_looks_like(project):
    (row,) = project.json("add", "--offline", f"{SITE}/job?gh_jid=77", code=2)
    assert "looks like greenhouse" in row["message"]


@pytest.mark.parametrize("path", ["/en/sites/{}/job/1", "/#en/sites/{}/jobs"])
def test_oracles_host_comes_from_the_page(server, add, path):
    serve(server, "oracle")
    source = load_fixtures(FIXTURES / "oracle").source
    board = BUILT_IN.normal_board("oracle", source.get("board") or source["url"])
    host, site = board.split("/")
    row = add(SITE + path.format(site), f'<base data-apibaseurl="https://{host}:443">')
    assert (row["spider"], row["board"]) == ("oracle", board)


@pytest.mark.parametrize(
    ("spider", "path"), [("teamtailor", "/jobs/1234567-cook"), ("recruitee", "/o/cook")]
)
def test_a_path_suggests_the_vendor_and_its_reply_proves_it(server, add, spider, path):
    assert add(SITE + path, code=2)["result"] == "unrecognised"
    serve(server, spider)
    row = add(SITE + path)
    assert (row["spider"], row["board"], row["name"]) == (spider, "careers.acme.example", "acme")


SIGNS = [
    *(
        (v.name, f'<script src="//x{s}x"></script>')
        for v in VENDORS.values()
        for s in v.asset_signs
    ),
    *((v.name, f"<script>{s}</script>") for v in VENDORS.values() for s in v.page_signs),
]


@pytest.mark.parametrize(("spider", "page"), SIGNS)
def test_every_vendor_is_known_by_each_of_its_signs(server, add, spider, page):
    serve(server, spider)
    path = "/careers/Home" if spider == "avature" else "/"  # Its board has the portal's name.
    assert add(SITE + path, page)["spider"] == spider


@pytest.mark.parametrize("vendor", VENDORS.values(), ids=list(VENDORS))
def test_a_vendor_says_whether_its_postings_name_their_company(vendor):
    expected = (FIXTURES / vendor.name / "expected.json").read_text("utf-8")
    assert vendor.names_company == ('"company": "' in expected)


def test_a_board_that_refuses_us_is_added_and_called_that(project, server):
    server.routes["/robots.txt"] = NO_ROBOTS
    words = ("add", "acme.icims.com/jobs", "--origin", server.origin)
    (row,) = project.json(*words, "--dry-run")
    assert (row["result"], row["refused"]) == ("added", "robots_denied")
    assert "a board that refuses us: acme." in project.cli(*words).stdout


def test_a_long_list_of_tenants_is_still_tried(project, server):
    server.routes["/robots.txt"] = NO_ROBOTS
    urls = [f"acme{n}.icims.com/jobs" for n in range(searches.MOST_TRIALS + 1)]
    rows = project.json("add", *urls, "--origin", server.origin)
    assert {row["refused"] for row in rows} == {"robots_denied"}


@pytest.mark.parametrize("status", [200, 403, 503])
def test_a_challenge_is_called_that(project, server, status):
    page = Answer("<html><title>Just a moment...</title><body>Wait</body></html>", status)
    server.routes["/careers"] = server.routes["/v0/postings/acme"] = page
    urls = (f"{server.origin}/careers", "jobs.lever.co/acme")
    rows = project.json("add", *urls, "--origin", server.origin)
    assert [row["refused"] for row in rows] == ["challenge", "challenge"]


def test_a_healthy_page_behind_a_firewall_is_no_challenge(add):
    script = '<div id="app"></div><link href="/cdn-cgi/challenge-platform/scripts/a.js">'
    assert add(f"{SITE}/", script, code=2)["refused"] is None
