import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobmonitor.core.postings.content import Job, Salary
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.fields import employment_type, job_from, link, locations, place, workplace
from jobmonitor.extract.jobposting import job_from_jsonld

BASE = "https://acme.example/careers/"


@pytest.mark.parametrize(
    "value",
    [
        "2026-07-13T13:42:26Z",
        "2026-07-13T15:42:26.123+0200",
        "2026-07-13 09:42:26 -04:00",
        "2026-07-13 13:42:26 UTC",
        "2026-07-13T13:42:26",
        "Mon, 13 Jul 2026 09:42:26 EDT",
        "13 Jul 2026 15:42:26 +02:00",
        1783950146,
        1783950146000,
        "1783950146000",
    ],
)
def test_moments(value):
    assert parse_date(value) == "2026-07-13T13:42:26Z"


@pytest.mark.parametrize(
    "value",
    [
        "2026-03-14",
        "2026/3/14",
        "Date posted: Mar. 14, 2026",
        "March 14th 2026",
        "14 March 2026",
        "14-Mar-2026",
        "14. März 2026",
        "14 de marzo de 2026",
        "14.03.2026",
        "14/03/2026",
        "3/14/2026",
        "2026年3月14日",
    ],
)
def test_days(value):
    assert parse_date(value) == "2026-03-14T00:00:00Z"


@pytest.mark.parametrize(
    "value",
    [
        *("Posted 30+ Days Ago", "Yesterday", "03/04/2026", "March 14", "2026", "2026-02-30"),
        *("0001-01-01T00:00:00+01:00", "9999-12-31", "1 May 2026 to 9 May 2026"),
        *(0, -1, 1e300, True, None, [], {}),
    ],
)
def test_relative_ambiguous_and_placeholder_dates_are_none(value):
    assert parse_date(value) is None


def test_locations_are_flattened_and_distinct():
    assert locations(" Oslo", ["OSLO", ("Bergen", None)], {}, "") == ("Oslo", "Bergen")
    assert locations("3 Locations", "Multiple locations", "+2 more", "N/A", "-") == ()


def test_a_place_joins_its_parts():
    assert place("Austin", None, " US") == "Austin, US"
    assert place("Singapore", "Singapore", "Singapore") == "Singapore"
    assert place("New York", "New York", "US") == "New York, New York, US"
    assert place("", "UNAVAILABLE") is None


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("remote", ["Remote", "TELECOMMUTE", "ORA_REMOTE", "Fully remote", "fully"]),
        ("hybrid", ["Hybrid", "Hybride", "Hybrid (2 days remote)", "Partially Remote"]),
        ("onsite", ["OnSite", "on-site", "on_site", "ORA_ON_SITE", "In office"]),
        (None, ["unspecified", "Not remote", "Remote or hybrid", "Flex", None, 1, {}]),
    ],
)
def test_workplace(kind, values):
    assert [workplace(value) for value in values] == [kind] * len(values)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Full-time", ["FULL_TIME", "FullTime", "Full time", "fulltime_permanent"]),
        ("Part-time", ["part-time", "PART_TIME"]),
        ("Contract", ["CONTRACTOR"]),
        ("Internship", ["Intern"]),
        ("Temporary", ["TEMPORARY"]),
        ("Contract, Full-time", [["FULL_TIME", "CONTRACTOR"], ["contract", "Full-time"]]),
        ("CDI", [" CDI "]),
        (None, [None, "", {}]),
    ],
)
def test_employment_type(name, values):
    assert {employment_type(value) for value in values} == {name}


@pytest.mark.parametrize(
    ("href", "url"),
    [
        (" 1?a=b c\n", BASE + "1?a=b%20c"),
        ("//jobs.example/1", "https://jobs.example/1"),
        ("http://jobs.example/1#apply", "http://jobs.example/1#apply"),
        ("#/jobs/1", BASE + "#/jobs/1"),
        ("#jobDetails=1", BASE + "#jobDetails=1"),
        *((href, None) for href in ("", "#", "javascript:void(0)", " Java\tScript:x", None, 5)),
        *((href, None) for href in ("mailto:a@b.example", "http://[", "http://a:x/", "ftp://a/")),
    ],
)
def test_link(href, url):
    assert link(href, BASE) == url


def test_a_job_from_configured_fields():
    values = {
        "title": ["", "<b>Welder</b>"],
        "url": ["#", "7"],
        "location": ["Oslo", "2 Locations"],
        "workplace": True,
        "salary": "£9/hr",
        "description": ["<p>a</p>", "b"],
        "posted_at": "2026-01-02",
    }
    assert job_from(values, BASE) == Job(
        title="<b>Welder</b>",
        url=BASE + "7",
        locations=("Oslo",),
        workplace="remote",
        salary=Salary(900, 900, "GBP", "hour", "£9/hr"),
        description="a\n\nb",
        posted_at="2026-01-02T00:00:00Z",
    )


KEYS = """
    title url company location department employment_type workplace salary description posted_at
    name value @value address addressCountry baseSalary minValue currency unitText jobLocation
    hiringOrganization identifier datePosted employmentType jobLocationType
"""
keys = st.sampled_from(KEYS.split())
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(codec=None)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None)
@given(st.dictionaries(keys, junk, max_size=8))
def test_junk_gives_text_or_nothing(values):
    for job in (job_from(values, BASE), job_from_jsonld(values, BASE)):
        for text in (job.title, job.url, job.company, job.description, *job.locations):
            assert text is None or (text.encode() and "\0" not in text)


@pytest.mark.parametrize("href", ["https://.", "//../jobs/1", "https://...:8080/"])
def test_a_host_of_only_dots_is_no_link(href):
    assert link(href, BASE) is None
