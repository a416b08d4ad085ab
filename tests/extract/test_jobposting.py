import json

import pytest

from jobmonitor.core.postings.content import Job, Salary
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.jobposting import Found, broken_blocks, job_from_jsonld, postings

URL = "https://acme.example/careers/welder"
WELDER = '{"@type": "JobPosting", "title": "Welder"}'


def page(*blocks, body=""):
    texts = (block if isinstance(block, str) else json.dumps(block) for block in blocks)
    scripts = "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)
    return parse_html(f"<html>{scripts}<body>{body}".encode(), None, URL)


def posting(title="Welder", **more):
    return {"@type": "JobPosting", "title": title, **more}


def read(*blocks, body=""):
    return postings(page(*blocks, body=body), URL)


@pytest.mark.parametrize(
    "block",
    [
        f"[{WELDER}]",
        f'{{"@graph": [{{"@type": "WebSite"}}, {WELDER}]}}',
        f'{{"@type": "ItemList", "itemListElement": [{{"item": {WELDER}}}]}}',
        f"{WELDER};",
        f'{{"@type": "WebSite"}}\n{WELDER}',
        f"<!--\n{WELDER}\n-->",
        f"//<![CDATA[\n{WELDER}\n//]]>",
        f"/*<![CDATA[*/{WELDER}/*]]>*/",
        WELDER.replace('"', "&quot;"),
        WELDER.replace("Welder", "\nWelder\t"),
        WELDER.replace("}", " // note\n}"),
        WELDER.replace("}", r', "x": "C:\users \d http://a, ]",}'),
        WELDER.replace('"JobPosting"', '["Thing", "https://schema.org/JobPosting"]'),
    ],
)
def test_jsonld_is_read_however_it_is_wrapped(block):
    assert read(block) == [Found(Job(title="Welder", url=URL), None, False)]
    assert broken_blocks(page(block)) == 0


def test_a_needless_escape_leaves_its_character():
    assert read(WELDER.replace("Welder", r"Chef d\'atelier"))[0].job.title == "Chef d'atelier"


def test_a_bad_block_is_counted_and_spoils_no_other():
    blocks = (WELDER[:-5], '{"@type": "WebSite"', '["JobPosting",' + "[" * 5_000, "", WELDER)
    assert [each.job.title for each in read(*blocks)] == ["Welder"]
    assert broken_blocks(page(*blocks)) == 2


def test_every_field():
    node = posting(
        "R&amp;D Welder",
        url="/jobs/7?a=1&copy=2",
        identifier={"name": "Acme", "value": 7},
        hiringOrganization={"@id": "#acme"},
        employmentUnit={"name": "Yard"},
        employmentType=["FULL_TIME"],
        jobLocationType="TELECOMMUTE",
        jobLocation=[
            {
                "name": "HQ",
                "address": {"addressLocality": "Oslo", "addressCountry": {"name": "NO"}},
            },
            {"address": "Bergen"},
            "Tromsø",
        ],
        baseSalary={"currency": "NOK", "value": {"value": "300", "unitText": "HOUR"}},
        description="&lt;p&gt;Weld &amp;amp; cut&lt;/p&gt;",
        datePosted="2025-01-02",
        dateModified="2026-06-01",
    )
    job = Job(
        title="R&D Welder",
        url="https://acme.example/jobs/7?a=1&copy=2",
        company="Acme",
        locations=("Oslo, NO", "Bergen", "Tromsø"),
        department="Yard",
        employment_type="Full-time",
        workplace="remote",
        salary=Salary(300_00, 300_00, "NOK", "hour"),
        description="Weld & cut",
        posted_at="2025-01-02T00:00:00Z",
        extra={"places": [{"city": "Oslo", "country": "NO"}], "requisition": "7"},
    )
    assert read({"@graph": [node, {"@id": "#acme", "name": "Acme"}]}) == [Found(job, "7", True)]


@pytest.mark.parametrize(
    ("pay", "salary"),
    [
        ({"currency": "EUR", "minValue": 1, "maxValue": 2}, Salary(100, 200, "EUR")),
        ({"currency": "EUR", "value": 5, "unitText": "DAY"}, Salary(500, 500, "EUR", "day")),
        ({"currency": "CAD", "value": "$5-$6"}, Salary(500, 600, "CAD", None, "$5-$6")),
        ({"value": {"minValue": 0, "maxValue": 0, "value": 0}}, None),
        ({"value": {"value": "Competitive"}}, Salary(text="Competitive")),
    ],
)
def test_salary_shapes(pay, salary):
    assert job_from_jsonld(posting(baseSalary=pay), URL).salary == salary


@pytest.mark.parametrize(
    "home",
    ["https://acme.example", "/", "https://www.acme.example/en/?utm_source=x", "/acme-ltd/", "#"],
)
def test_the_employers_home_page_is_not_the_link(home):
    employer = {"sameAs": "https://acme.example/acme-ltd"}
    (found,) = read(posting(url=home, hiringOrganization=employer))
    assert (found.job.url, found.own_url) == (URL, False)


@pytest.mark.parametrize("href", ["/?p=12", "/#/jobs/12", URL])
def test_a_link_with_an_id_is_the_postings_own(href):
    assert read(posting(url=href))[0].own_url


def test_a_list_item_lends_its_link():
    (found,) = read({"itemListElement": [{"url": "/jobs/1", "item": posting()}]})
    assert found.job.url == "https://acme.example/jobs/1"


def test_a_shared_link_or_identifier_tells_nothing_apart():
    found = read([posting(title, url="/apply", identifier="acme") for title in ("A", "B")])
    assert [(each.job.url, each.identifier, each.own_url) for each in found] == [
        (URL, None, False)
    ] * 2


def test_one_title_in_two_places_is_two_postings_and_a_repeat_is_one():
    found = read(*(posting(jobLocation=town) for town in ("Oslo", "Bergen", "Oslo")))
    assert [each.job.locations for each in found] == [("Oslo",), ("Bergen",)]


MICRODATA = """
<div itemscope itemtype="http://schema.org/JobPosting">
  <div itemprop="hiringOrganization" itemscope><a itemprop="url" href="/"><b itemprop="name">Acme
  </b></a></div>
  <a itemprop="url" href="/jobs/1"><span itemprop="title">Wel<b>der</b></span></a>
  <time itemprop="datePosted" datetime="2026-01-02">3 days ago</time>
  <p itemprop="baseSalary" itemscope><meta itemprop="currency" content="GBP">
    <span itemprop="value" itemscope><data itemprop="minValue" value="10">ten</data></span></p>
  <div itemprop="description">a &lt;b&gt;<ul><li>c</ul></div>
</div>
"""


def test_microdata():
    job = Job(
        title="Welder",
        url="https://acme.example/jobs/1",
        company="Acme",
        salary=Salary(10_00, None, "GBP"),
        description="a <b>\n\n- c",
        posted_at="2026-01-02T00:00:00Z",
    )
    assert read(body=MICRODATA) == [Found(job, None, True)]
    assert read(body=f"<template>{MICRODATA}</template>") == []


def test_a_posting_marked_up_both_ways_is_one():
    assert len(read(WELDER, body=MICRODATA)) == 1
    assert len(read(posting("Rigger"), body=MICRODATA)) == 2
