import csv
import re

import pytest

from jobmonitor.config.declarations import Declarations
from jobmonitor.config.generic import GENERIC
from jobmonitor.config.validation import build_config
from jobmonitor.config.vendors import BUILT_IN, VENDORS, NoBoard
from jobmonitor.spiders.loader import Loader
from tests.shared import SHARED, needs_shared

recognise, normal_board, board_key = BUILT_IN.recognise, BUILT_IN.normal_board, BUILT_IN.board_key

WORKDAY = "acme.wd5.myworkdayjobs.com"
UUID = "7724fbe3-0000-4000-8000-2dcc40751a16"
ORACLE = "acme.fa.us2.oraclecloud.com"
SPELLINGS = {
    ("greenhouse", "acme"): [
        "boards.greenhouse.io/acme",
        "HTTP://Job-Boards.EU.greenhouse.io./acme/jobs/123?gh_src=x#app",
        "https://boards.greenhouse.io/embed/job_board/js?for=acme",
        "https://boards.greenhouse.io/embed/job_app?token=1&for=acme",
        "https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true",
    ],
    ("lever", "all.health"): [
        "https://jobs.lever.co/all.health/5ac21346/apply",
        "https://api.lever.co/v0/postings/all.health?mode=json",
    ],
    ("lever", "eu/acme"): ["jobs.eu.lever.co/acme", "https://api.eu.lever.co/v0/postings/acme"],
    ("ashby", "rose rocket"): [
        "https://jobs.ashbyhq.com/rose%20rocket/embed?version=2",
        "https://api.ashbyhq.com/posting-api/job-board/rose%20rocket?includeCompensation=true",
    ],
    ("workday", f"{WORKDAY}/acme/External"): [
        f"{WORKDAY}/External",
        f"{WORKDAY}/en-US/External",
        f"https://{WORKDAY}/es/External/job/Madrid/Cook_R1",
        f"{WORKDAY}/External/job/Madrid/Cook_R1",
        f"https://{WORKDAY}/wday/cxs/Acme/External/jobs",
    ],
    ("workday", f"{WORKDAY}/acme/HR"): [f"https://{WORKDAY}/HR"],
    ("workday", "wd3.myworkdaysite.com/acme/Jobs"): [
        "https://wd3.myworkdaysite.com/fr-FR/recruiting/acme/Jobs/job/x",
        "wd3.myworkdaysite.com/recruiting/acme/Jobs",
    ],
    ("smartrecruiters", "Acme1"): [
        "careers.smartrecruiters.com/Acme1",
        "https://jobs.smartrecruiters.com/Acme1/744000-cook",
        "https://jobs.smartrecruiters.com/oneclick-ui/company/Acme1/publication/c7aa",
        "https://api.smartrecruiters.com/v1/companies/Acme1/postings",
    ],
    ("workable", "acme"): [
        "apply.workable.com/acme/j/AB12/",
        "acme.workable.com",
        "https://apply.workable.com/api/v1/widget/accounts/acme?details=true",
        "https://www.workable.com/api/accounts/acme",
    ],
    ("recruitee", "acme"): ["acme.recruitee.com", "https://Acme.recruitee.com/o/cook"],
    ("personio", "acme.jobs.personio.com"): ["https://acme.jobs.personio.com/job/1?language=de"],
    ("teamtailor", "acme.na.teamtailor.com"): ["acme.na.teamtailor.com/jobs.rss"],
    ("bamboohr", "acme"): ["https://acme.bamboohr.com/careers/12", "acme.bamboohr.com/js/embed.js"],
    ("breezy", "acme"): ["https://acme.breezy.hr/p/1-cook"],
    ("pinpoint", "acme"): ["https://acme.pinpointhq.com/en/postings/1"],
    ("rippling", "acme"): [
        "ats.rippling.com/acme/jobs",
        "https://ats.us1.rippling.com/en-GB/acme/jobs/1",
        "https://api.rippling.com/platform/api/ats/v1/board/acme/jobs",
        "https://ats.rippling.com/api/v2/board/acme/jobs?page=0",
    ],
    ("oracle", f"{ORACLE}/CX_1"): [
        f"{ORACLE}/hcmUI/CandidateExperience/en/sites/CX_1/job/12",
        f"https://{ORACLE}/hcmRestApi/resources/latest/recruitingCEJobRequisitions"
        "?onlyData=true&finder=findReqs;siteNumber=CX_1,limit=200",
    ],
}


@pytest.mark.parametrize("spider", VENDORS)
def test_every_vendors_example_is_a_source_of_its_own(spider):
    vendor = VENDORS[spider]
    assert vendor.example
    table = {"url": vendor.example_url} | ({} if vendor.domains else {"spider": spider})
    source = build_config({"sources": {"acme": table}}, None, {}).sources["acme"]
    assert source.spider == spider
    if vendor.has_boards:
        assert normal_board(spider, source.board) == source.board


@pytest.mark.parametrize("spider", VENDORS)
def test_what_is_read_from_vendors_json_is_what_the_spider_declares(spider):
    """If not, run `python -m tests.spiders.tables`."""
    loaded = Loader().load(spider)
    for name in Declarations.__annotations__:
        assert getattr(VENDORS[spider], name) == getattr(loaded, name, getattr(Declarations, name))


@pytest.mark.parametrize(
    ("path", "hint"),
    [
        ("/careers?x=1&gh_jid=4455#app", ("greenhouse", "4455")),
        (f"/jobs?ashby_jid={UUID}", ("ashby", UUID)),
        ("/en/sites/CX_1/job/203341", ("oracle", "203341")),
        ("/#en/sites/Acme/jobs?keyword=x", ("oracle", None)),
        ("/jobs/7323464-sales-manager", ("teamtailor", None)),
        ("/o/fraud-ops-expert", ("recruitee", None)),
    ],
)
def test_an_employers_url_suggests_its_vendor(path, hint):
    assert hint in BUILT_IN.hints_in(f"https://careers.acme.example{path}")


@pytest.mark.parametrize(
    "path", ["", "/careers", "/?not_gh_jid=1", "/blog/o/post", "/en/sites/map"]
)
def test_an_ordinary_url_suggests_none(path):
    assert BUILT_IN.hints_in(f"https://careers.acme.example{path}") == []


def test_every_board_spider_is_a_vendor():
    assert sorted([*VENDORS, *GENERIC]) == Loader().list()


@pytest.mark.parametrize(("spider", "board"), SPELLINGS)
def test_careers_job_and_api_urls_name_the_board(spider, board):
    assert normal_board(spider, board) == board
    for url in SPELLINGS[spider, board]:
        assert recognise(url) == (spider, board), url
        assert normal_board(spider, url) == board, url


@pytest.mark.parametrize(
    "url",
    [
        "https://boards.greenhouse.io/",
        "https://boards.greenhouse.io/embed/job_app?token=1",
        "https://www.greenhouse.io/careers",
        "https://jobs.lever.co",
        "https://jobs.lever.co/..%2F..%2Fadmin",
        "https://jobs.ashbyhq.com/..",
        "https://apply.workable.com/j/AB12",
        "https://jobs.workable.com/view/abc",
        f"https://{WORKDAY}",
        f"https://{WORKDAY}/en-us",
        f"https://{WORKDAY}/es/",
        "https://www.bamboohr.com/careers",
        "https://app.teamtailor.com",
        "https://ats.rippling.com/en-GB",
        f"https://{ORACLE}/hcmUI/CandidateExperience",
    ],
)
def test_a_vendors_url_that_names_no_board_says_so(url):
    with pytest.raises(NoBoard, match=r"names no board.*https://"):
        recognise(url)


@pytest.mark.parametrize(
    "url",
    [
        "https://acme.example/careers?gh_jid=1",
        "https://jobs.lever.co.example.org/acme",
        "https://notlever.co/acme",
        "https://jobs.lever.co@example.org/acme",
        "https://example.org/jobs.lever.co/acme",
        "https://[bad",
        "",
    ],
)
def test_other_urls_are_no_vendors(url):
    assert recognise(url) is None


@pytest.mark.parametrize(
    ("spider", "written", "board"),
    [
        ("greenhouse", " acme/ ", "acme"),
        ("lever", "EU/acme", "eu/acme"),
        ("ashby", "rose%20rocket", "rose rocket"),
        ("ashby", "kraken.com", "kraken.com"),
        ("personio", "Acme", "acme.jobs.personio.de"),
        ("teamtailor", "acme", "acme.teamtailor.com"),
        ("teamtailor", "https://Careers.acme.example/jobs", "careers.acme.example"),
        ("recruitee", "jobs.acme.example", "jobs.acme.example"),
        ("workday", f"{WORKDAY}/Acme_Inc/Site", f"{WORKDAY}/acme_inc/Site"),
    ],
)
def test_natural_spellings_of_a_board(spider, written, board):
    assert normal_board(spider, written) == board


@pytest.mark.parametrize("spider", VENDORS)
def test_a_board_cannot_lead_elsewhere(spider):
    for board in ["", "..", "a/../b", "a?b", "a#b", "a@b", "a%2Fb", "a\\b", "a:80", "a\nb"]:
        with pytest.raises(ValueError, match="board"):
            normal_board(spider, board)


def test_another_vendors_url_is_not_a_board():
    with pytest.raises(ValueError, match='spider = "lever"'):
        normal_board("teamtailor", "https://jobs.lever.co/acme")


def test_case_tells_boards_apart_only_where_the_vendor_does():
    assert board_key("smartrecruiters", "Acme") == board_key("smartrecruiters", "acme")
    assert board_key("lever", "Acme") != board_key("lever", "acme")


def test_a_custom_domain_becomes_the_board():
    table = {"spider": "recruitee", "url": "https://jobs.acme.example/o/cook"}
    config = build_config({"sources": {"acme": table}}, None, {})
    assert config.sources["acme"].board == "jobs.acme.example"


@needs_shared
def test_real_company_lists():
    read = 0
    for path in (SHARED / "pages/companies").glob("ats_*.csv"):
        for row in csv.DictReader(path.read_text().splitlines()):
            read += 1
            if re.search(r"workdayjobs\.com/(ar|en|es|wday|[a-z]{2}-[a-z]{2})$", row["url"]):
                with pytest.raises(NoBoard):
                    recognise(row["url"])
            else:
                assert recognise(row["url"]).spider == path.stem.removeprefix("ats_"), row
    assert read == 1300
