"""Real pages against their model-labelled answers, and salaries against their source's labels."""

import csv
import json
from decimal import Decimal
from urllib.parse import urljoin

import pytest

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Salary
from jobmonitor.core.times import from_iso, iso
from jobmonitor.extract.documents import parse_html, parse_json, parse_xml
from jobmonitor.extract.jobposting import broken_blocks, postings
from jobmonitor.extract.queries import select
from jobmonitor.extract.salary import parse_salary
from jobmonitor.extract.selectors import read_fields, read_rows
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

PAGES = SHARED / "pages"
URL = "https://board.example/page"

DETAIL_SELECTORS = {
    "lockheed_no_jsonld": {
        "title": "h1.ajd_header__job-title",
        "location": ".ajd_header__location",
        "posted_at": ".job-date",
        "description": ".ats-description",
    },
    "talentclue_es_no_jsonld": {
        "title": "h1",
        "location": "//span[strong = 'Ubicación:']/text()",
        "workplace": "//li[contains(., 'Modalidad')]",
        "description": ".job-description",
    },
}
AFPY = ("#content-core", ".jobitem", {"title": "h2", "url": "a"})
LISTING_SELECTORS = {
    "afpy_fr": AFPY,
    "afpy_fr_plus_one": AFPY,
    "avalanchefusion": (".w-dyn-items", ".w-dyn-item", {"title": "h3", "url": "a"}),
    "gusto_board": ("body", "a[href^='/postings/']", {"title": "h3", "url": "a"}),
    "hackernews_jobs": ("#hnmain", "tr.athing", {"title": ".titleline > a", "url": ".titleline"}),
    "mara_careers": ("body", ".mr-job-content-box", {"title": "h4", "url": "a::attr(href)"}),
    "reelementtech": ("body", "a.job-heading", {"title": "a", "url": "a"}),
}


def each_page(*folders):
    paths = [path for folder in folders for path in sorted(PAGES.glob(f"{folder}/*.html"))]
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def load(path):
    expected = json.loads(path.with_name(f"{path.name}.expected.json").read_bytes())
    return parse_html(path.read_bytes(), None, URL), expected


@each_page("schemaorg", "jobpages")
def test_job_page(path):
    page, expected = load(path)
    url = expected["page_url"] or URL
    found = postings(page, url)
    assert (len(found), broken_blocks(page)) == (expected["postings"], 0)
    if found:
        job = found[0].job
        assert (job.url, job.company) == (url, expected["company"])
    else:
        job = read_fields(page, DETAIL_SELECTORS[path.stem], url)
        assert len(job.description) > 200
    assert job.title == expected["title"]
    assert list(job.locations) == expected["locations"]
    assert (job.workplace and job.workplace == "remote") == expected["remote"]
    assert job.posted_at == (expected["date_posted"] and iso(from_iso(expected["date_posted"])))
    pay = expected["salary"]
    assert job.salary == (
        pay and Salary(pay["min"] * 100, pay["max"] * 100, pay["currency"], pay["period"])
    )


@each_page("listings")
def test_listing(path):
    page, expected = load(path)
    container, item, fields = LISTING_SELECTORS[path.stem]
    rows = read_rows(select(page, container), item, fields, URL)
    if "jobs" in expected:
        wanted = [(job["title"], urljoin(URL, job["href"])) for job in expected["jobs"]]
    else:
        hrefs = [None if href == "#" else href for href in expected["apply_hrefs"]]
        wanted = list(zip(expected["visible_titles"], hrefs, strict=True))
    assert [(row.job.title, row.job.url) for row in rows] == wanted
    assert not any(row.hidden for row in rows)
    if "jsonld_items_with_url" in expected:
        found = postings(page, URL)
        assert [each.job.title for each in found] == [title for title, _ in wanted]
        assert sum(each.own_url for each in found) == expected["jsonld_items_with_url"]


@each_page("blocked")
def test_a_maintenance_page_holds_nothing(path):
    page, _ = load(path)
    assert postings(page, URL) == []
    for container, item, fields in LISTING_SELECTORS.values():
        assert read_rows(select(page, container), item, fields, URL) == []
    for parse in (parse_json, parse_xml):
        with pytest.raises(Unreadable, match="an HTML page"):
            parse(path.read_bytes())


def test_no_salary_string_gives_a_wrong_amount():
    with (PAGES / "salaries" / "australia.tsv").open(encoding="utf-8") as file:
        labelled = list(csv.reader(file, delimiter="\t"))[1:]
    unread = []
    for text, low, high, period in labelled:
        salary = parse_salary(text, "AUD")
        assert salary.text == text
        wanted = {Decimal(amount) * 100 for amount in (low, high) if amount}
        if amounts := {salary.min_minor, salary.max_minor} - {None}:
            assert (amounts, salary.period) == (wanted, period or None), text
        elif wanted:
            unread.append(text)
    assert len(unread) <= 2, unread
