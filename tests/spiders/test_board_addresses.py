"""Addresses and signs of the vendors whose boards are often on the employer's own host."""

import pytest
from parsel import Selector

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.discovery.board_search import suggested_by_page
from jobmonitor.discovery.leads import boards_in
from tests.shared import needs_shared
from tests.spiders.recordings import recording


@pytest.mark.parametrize(
    ("url", "spider", "board"),
    [
        ("www.comeet.com/jobs/acme/F1.00A/baker/12.B34", "comeet", "acme/F1.00A"),
        ("acme.avature.net/Careers/JobDetail/Baker/12", "avature", "acme.avature.net/Careers"),
        ("acme.avature.net/en_US/jobs", "avature", "acme.avature.net/en_us/jobs"),
        ("emp.jobylon.com/companies/12-acme/", "jobylon", "12"),
        ("acme.eightfold.ai/careers/job/12", "eightfold", "acme.eightfold.ai"),
        ("app.eightfold.ai/careers?pid=1&domain=a.com", "eightfold", "app.eightfold.ai/a.com"),
        ("acme.jibeapply.com/jobs/12?lang=en-us", "jibe", "acme"),
        ("jobs.jobvite.com/acme/job/oAb1Cd2E", "jobvite", "acme"),
        ("jobs.jobvite.com/careers/acme/jobs", "jobvite", "acme"),
        ("hrmos.co/pages/acme/jobs/12", "hrmos", "acme"),
        ("jobs.gem.com/acme/12", "gem", "acme"),
    ],
)
def test_an_address_names_its_board(url, spider, board):
    assert BUILT_IN.recognise(f"https://{url}") == (spider, board)


@pytest.mark.parametrize(
    "url",
    [
        "acme.avature.net/ASSET/portal/x/",
        "acme.avature.net/portal/4/images/logo.png",
        "acme.avature.net/en_US/",
        "www.avature.net/about/",
        "cdn.phenompeople.com/js/en/main.js",
        "tbcdn.talentbrew.com/js/client/search.js",
        "emp.jobylon.com/jobs/12-baker/",
        "app.eightfold.ai/careers",
        "jobs.jobvite.com/__assets__/scripts/iframe.js",
        "acme.example/us/en/search-results",
    ],
)
def test_an_address_that_names_no_board(url):
    assert BUILT_IN.board_of(f"https://{url}") is None


@pytest.mark.parametrize(
    ("path", "sign", "spider", "rest"),
    [
        ("/global/en/job/R1", "<script>phApp.ddo = {}</script>", "phenom", "/global/en"),
        ("/us/en/job/1", "<link href='//cdn.phenompeople.com/a.css'>", "phenom", "/us/en"),
        ("/jobs/SearchJobs", "<meta name='avature.portal.id'>", "avature", "/jobs"),
        ("/careers?domain=a.com", "<code id='pcsx-data'></code>", "eightfold", "/a.com"),
        ("/fr/emploi/a/b/1/20000000", "<link href='//cdn.radancy.eu/a.css'>", "radancy", "/fr"),
        ("/job/a/b/1/20000000", "<link href='//tbcdn.talentbrew.com/a.css'>", "radancy", ""),
        ("/careers-home/jobs", "<link href='//app.jibecdn.com/a.css'>", "jibe", ""),
    ],
)
def test_a_sign_shows_that_the_employers_host_is_a_board(path, sign, spider, rest):
    url, board = f"https://jobs.acme.example{path}", f"jobs.acme.example{rest}"
    suggested = suggested_by_page(Selector(f"<html>{sign}</html>"), url, BUILT_IN)
    assert suggested[0] == {"spider": spider, "board": board}
    assert BUILT_IN.normal_board(spider, url) == BUILT_IN.normal_board(spider, board) == board
    assert spider in [hint.spider for hint in BUILT_IN.hints_in(url)]


def test_two_tenants_of_eightfolds_shared_host_are_two_boards():
    one, other = (f"app.eightfold.ai/{domain}" for domain in ("a.com", "b.com"))
    assert BUILT_IN.board_key("eightfold", one) != BUILT_IN.board_key("eightfold", other)


@needs_shared
def test_a_real_avature_page_names_its_portals_and_none_of_its_assets():
    page = Selector(recording("avature/bloomberg-list-1.html").decode())
    found = boards_in(page, "https://bloomberg.avature.net/careers/SearchJobs/")
    assert [each.board.partition("/")[2] for each in found] == ["careers", "events"]


@pytest.mark.parametrize(
    ("spider", "written", "board"),
    [
        ("eightfold", "acme.eightfold.ai/brand.com", "acme.eightfold.ai/brand.com"),
        ("eightfold", "acme.eightfold.ai/careers", "acme.eightfold.ai"),
        ("successfactors", "https://jobs.acme.example/Brand/search/?q=", "jobs.acme.example/Brand"),
        ("successfactors", "https://jobs.acme.example/Brand/job/a/12/", "jobs.acme.example/Brand"),
        ("successfactors", "jobs.acme.example/Brand", "jobs.acme.example/Brand"),
        ("successfactors", "jobs.acme.example/search", "jobs.acme.example"),
        ("successfactors", "https://jobs.acme.example/go/Sales/12/", "jobs.acme.example"),
        ("successfactors", "https://jobs.acme.example/en/", "jobs.acme.example"),
    ],
)
def test_a_brand_stays_in_the_board(spider, written, board):
    assert BUILT_IN.normal_board(spider, written) == BUILT_IN.normal_board(spider, board) == board


def test_two_brands_of_an_eightfold_tenant_are_two_boards():
    ends = ("", "/acme.com", "/brand.com")
    bare, usual, brand = (
        BUILT_IN.board_key("eightfold", f"acme.eightfold.ai{end}") for end in ends
    )
    assert bare == usual != brand
