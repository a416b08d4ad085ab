"""What each real response should give."""


def pay(least, most, currency, period, text=None):
    names = ("min_minor", "max_minor", "currency", "period", "text")
    return dict(zip(names, (least, most, currency, period, text), strict=True))


# By file: the run's reasons and postings, then one posting's id and some of its fields.
LISTS = {
    "ashby/browserbase-list.json": (
        [],
        5,
        "7724fbe3-6a27-4418-9705-2dcc40751a16",
        {
            "locations": ["San Francisco", "New York"],
            "workplace": "onsite",
            "department": "Engineering",
            "salary": pay(13_200_000, 33_000_000, "USD", "year", "$132K – $330K • Offers Equity"),
        },
    ),
    "bamboohr/curtinmaritime-list.json": (
        [],
        21,
        "201",
        {"locations": ["Long Beach, California"], "workplace": "onsite"},
    ),
    "bamboohr/zapier-list-empty.json": ([], 0, None, {}),
    "breezy/alt-legal-list.json": (
        [],
        4,
        "33b788b22d82",
        {"company": "Alt Legal", "workplace": "remote", "salary": None},
    ),
    # These two had `meta.total` taken out after they were recorded.
    "greenhouse/gong-list.json": (
        ["total_missing"],
        3,
        "4678879006",
        {"employment_type": "Full-time", "workplace": "remote"},
    ),
    "greenhouse/honeycomb-list.json": (
        ["total_missing"],
        2,
        "4947130008",
        {"department": "Sales", "posted_at": "2025-10-16T23:50:42Z"},
    ),
    "greenhouse/safariai-list.json": (
        [],
        7,
        "5019966007",
        {"company": "Safari AI", "locations": ["Miami"], "description": None},
    ),
    "lever/leverdemo-list.json": (
        [],
        3,
        "33538a2f-d27d-4a96-8f05-fa4b0e4d940e",
        {"workplace": "hybrid", "posted_at": "2019-03-21T16:33:55Z"},
    ),
    "lever/outreach-list.json": (
        [],
        4,
        "a60fb104-ce93-4ba0-8763-ffb075b3eed1",
        {"salary": pay(14_000_000, 16_000_000, "USD", "year")},
    ),
    "oracle/kroger-list.json": (
        [],
        2,
        "210682",
        {"workplace": "onsite", "employment_type": "Full-time"},
    ),
    "oracle/mayoclinic-list.json": (
        ["page_repeated"],
        3,
        "361564",
        {"locations": ["Phoenix, AZ, United States"]},
    ),
    "personio/rtc-rath-gmbh-list.xml": (
        [],
        4,
        "1830648",
        {
            "locations": ["Koblenz", "Frankfurt am Main", "Bonn"],
            "salary": pay(1_850, None, "EUR", "hour"),
        },
    ),
    "pinpoint/aria-list.json": (
        [],
        4,
        "463161",
        {
            "workplace": "hybrid",
            "locations": ["London"],
            "salary": pay(7_000_000, 10_500_000, "GBP", "year", "£70,000 - £105,000 / year"),
        },
    ),
    "recruitee/aikidosecurity-list.json": (
        [],
        3,
        "2707521",
        {"workplace": "remote", "locations": ["Tel Aviv, Tel Aviv, Israel"]},
    ),
    "recruitee/bunq-list.json": (
        [],
        8,
        "2675345",
        {"url": "https://careers.bunq.com/o/fraud-ops-expert", "posted_at": "2026-07-13T13:42:26Z"},
    ),
    "rippling/anonymised-list.json": (
        [],
        1,
        "2f0674e6-f01f-4ecd-b459-e947241c211f",
        {"locations": ["New York, NY", "Remote (New Jersey, US)"]},
    ),
    "rippling/pythian-list.json": (
        [],
        12,
        "144f31c4-38a4-4666-97b4-2c88a3f123da",
        {"locations": ["India", "Poland", "Romania", "Spain", "United Kingdom"]},
    ),
    "rippling/unknown-list.json": (["not_found"], 0, None, {}),
    "smartrecruiters/equinox-list.json": (
        ["page_repeated"],
        5,
        "744000137225639",
        {"department": "Club - Staff", "workplace": "onsite"},
    ),
    "smartrecruiters/hirevue-list.json": (
        [],
        3,
        "744000136509359",
        {"locations": ["Warsaw, Poland"], "workplace": "remote"},
    ),
    "smartrecruiters/unknown-list.json": (["empty_unconfirmed"], 0, None, {}),
    "teamtailor/knaufsemea-list.json": (
        [],
        3,
        "a97df59d-7a99-4387-8956-8e032e8bf793",
        {"company": "Knauf Belgium", "locations": ["Engis, WE&I, BE"]},
    ),
    "teamtailor/leaseweb-list.json": (
        [],
        3,
        "07f2ee9b-7011-4514-809d-2b8e56ce576b",
        {"salary": pay(6_122_000, 9_000_000, "EUR", "year")},
    ),
    "workable/crewai-list.json": (
        [],
        4,
        "96051E9EDE",
        {"company": "CrewAI", "locations": ["United States"], "workplace": "remote"},
    ),
    "workable/vasion-list.json": (
        [],
        2,
        "15F16B8D99",
        {"workplace": None, "posted_at": "2026-08-10T00:00:00Z"},
    ),
    # These three are from another of Workable's APIs, and must not pass for the one that is read.
    "workable/blueground-list-1.json": (["container_missing"], 0, None, {}),
    "workable/blueground-list-2.json": (["container_missing"], 0, None, {}),
    "workable/blueground-detail.json": (["container_missing"], 0, None, {}),
    "workday/nvidia-list-capped.json": (["page_repeated"], 1, "JR2012860", {"locations": []}),
    "workday/nvidia-list.json": (["page_repeated"], 20, "JR2017740-1", {"posted_at": None}),
    "workday/workday-list.json": (
        [],
        4,
        "JR-0105489-1",
        {"workplace": "onsite", "locations": ["USA.VA.Reston"]},
    ),
}

# By file: some fields, and words from each part of the description.
DETAILS = {
    "bamboohr/curtinmaritime-detail.json": (
        {"title": "Vessel Chef", "posted_at": "2025-04-22T00:00:00Z"},
        ["Location:"],
    ),
    "oracle/mayoclinic-detail.json": (
        {"title": "Senior Analyst - ATS", "posted_at": "2026-07-14T14:00:09Z"},
        ["cover letter", "Bachelor's degree"],
    ),
    "rippling/pythian-detail.json": (
        {"company": "Pythian", "employment_type": "Full-time", "posted_at": "2026-06-25T16:07:41Z"},
        ["Pythian"],
    ),
    "smartrecruiters/equinox-detail.json": (
        {"employment_type": "Part-time", "locations": ["Houston, TX, United States"]},
        ["OUR STORY", "Qualifications"],
    ),
    "smartrecruiters/hirevue-detail.json": (
        {"company": "HireVue Inc", "department": "Data Science"},
        ["Data Science Intern", "core values"],
    ),
    "workday/nvidia-detail.json": (
        {
            "locations": ["Israel, Yokneam", "Israel, Raanana", "Israel, Tel Aviv"],
            "posted_at": "2026-04-24T00:00:00Z",
        },
        ["NVIDIA Networking"],
    ),
    "workday/workday-detail.json": (
        {"workplace": "onsite", "employment_type": "Full-time"},
        ["brighter here"],
    ),
}

# These vendors' lists hold whole postings, so a detail is served as a row.
AS_ROWS = {
    "greenhouse/anthropic-detail.json": (
        {
            "title": "Account Executive, AI Native",
            "locations": ["San Francisco, CA", "New York City, NY"],
            "workplace": "onsite",
            "salary": pay(22_280_000, 29_000_000, "USD", "year"),
        },
        ["About Anthropic"],
    ),
    "greenhouse/gong-detail.json": ({"department": "Customer Success"}, ["Education & learning"]),
    "lever/leverdemo-detail.json": (
        {"locations": ["Arlington, TX"]},
        ["Demo Job Listing", "Qualifications\n\n- be smart", "never find a job"],
    ),
}

NOT_FOUND = {
    "bamboohr/giatecscientific-detail-notfound.json": 404,
    "oracle/mayoclinic-detail-notfound.json": 200,
    "rippling/pythian-detail-notfound.json": 404,
    "smartrecruiters/equinox-detail-notfound.json": 404,
}

PAGES = ("teamtailor/chalhoubgroup-list-1.json", "teamtailor/chalhoubgroup-list-2.json")
