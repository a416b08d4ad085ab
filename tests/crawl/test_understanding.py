"""From a board's own reply, through a rule, to an alert or none. One crawl serves every case."""

import time
from collections import Counter
from functools import partial
from typing import NamedTuple

import pytest

from jobmonitor.core.times import DAY, from_iso, iso
from jobmonitor.testing.server import Server
from tests.kit import vendors
from tests.kit.clock import Clock
from tests.kit.hook import HookServer
from tests.kit.project import Project

ALERT, NONE = 1, 0


class Case(NamedTuple):
    board: partial
    rule: dict
    alerts: int
    stored: dict | None = None  # Keys of the posting, or of its facts.


def on(vendor, *values, **fields):
    return partial(
        lambda server, name, **keys: getattr(vendors, vendor)(server, name, *values, **keys),
        **fields,
    )


def place(text, alerts=ALERT, **rule):
    return Case(on("greenhouse", text), rule, alerts)


def title(text, **rule):
    return Case(on("greenhouse", title=text), rule, ALERT)


def dated(text, day):
    return Case(on("json", posted_at=text), {"max_age": "14d"}, NONE, {"posted_on": day})


def aged(text, months):
    return Case(on("json", posted_at=text), {"max_age": "14d"}, NONE, {"months_old": months})


def pay(text, low, high, currency, period=None):
    figures = (low and 100 * low, 100 * high, currency, period)
    return Case(on("json", salary=text), {}, ALERT, {"figures": figures})


def address(**parts):
    return {f"address{name.capitalize()}": value for name, value in parts.items()}


def telecommute(country, **more):
    applicants = {"@type": "Country", "name": country}
    return on(
        "jsonld", jobLocationType="TELECOMMUTE", applicantLocationRequirements=applicants, **more
    )


GERMANY, REMOTE = {"location": "germany"}, {"location": "remote"}
PORTO = {"postalAddress": address(locality="Porto", country="Portugal")}
LUND = "<tt:location><tt:city>Lund</tt:city><tt:country>Sweden</tt:country></tt:location>"
HYBRID = "<remoteStatus>hybrid</remoteStatus>"
DOLLARS, EUROS = {"min_salary": "120000 USD"}, {"min_salary": "90000 EUR"}

STATED_PLACES = [
    Case(
        on("ashby", location="Leipzig", address={"postalAddress": address(country="Germany")}),
        GERMANY,
        ALERT,
    ),
    Case(on("lever", "Leipzig", country="DE"), {"location": ["germany", "de"]}, ALERT),
    Case(
        on("workday", location="Leipzig Plant 2", country={"descriptor": "Germany"}), GERMANY, ALERT
    ),
    Case(on("workday", location="Plant 2", country={"descriptor": "Austria"}), GERMANY, NONE),
    Case(
        on(
            "ashby",
            location="Canada",
            secondaryLocations=[{"location": "Europe", "address": PORTO}],
        ),
        {"location": "portugal"},
        ALERT,
    ),
    *(
        Case(on("greenhouse", text, offices=[{"name": "Leeds"}]), {"location": "leeds"}, ALERT)
        for text in ("Distributed", "Hybrid or Remote")
    ),
    Case(
        telecommute("Portugal", jobLocation={"address": address(locality="Boise", country="US")}),
        {"location": "portugal"},
        ALERT,
    ),
    Case(telecommute("Canada"), REMOTE | {"not_location": "canada"}, NONE),
    Case(on("lever", "Remote", country="CA"), REMOTE | {"not_location": ["canada", "ca"]}, NONE),
    Case(
        on("feed", f"<tt:locations>{LUND}</tt:locations>"),
        {},
        ALERT,
        {"locations": ["Lund, Sweden"]},
    ),
]
SPELLINGS = [
    place("Tulsa, OK", location="united states"),
    place("Remote - U.S.", location="usa"),
    Case(
        on("jsonld", jobLocation={"address": address(locality="Leipzig", country="DE")}),
        GERMANY,
        ALERT,
    ),
    place("Cologne, Germany", location="köln"),
    place("Muenchen", location="münchen"),
    place("Leipzig, Saxony, Germany", location="Leipzig, Germany"),
    place("Santa Fe, New Mexico", not_location="mexico"),
    Case(
        on("recruitee", country="Nederland", country_code="NL"), {"location": "netherlands"}, ALERT
    ),
    *(
        place(text, NONE, location="berlin")
        for text in (
            "Remote - US: All locations",
            "India - Multiple Locations",
            "Any location, Canada",
        )
    ),
    *(
        place(text, NONE, not_location=["us", "india"])
        for text in ("Remote - US: All locations", "India - Multiple Locations")
    ),
    place("Remote, Austria or Italy", location="austria", not_location="italy"),
    place("London / Dublin", not_location="london"),
]
REMOTE_WORK = [
    Case(on("greenhouse", "Dayton, Ohio", title="Loom Engineer - Remote"), REMOTE, ALERT),
    Case(on("greenhouse", "Dayton, Ohio", title="Remote Sensing Engineer"), REMOTE, NONE),
    *(
        place(text, location="remote", require="location")
        for text in (
            "Anywhere",
            "Worldwide",
            "Distributed",
            "Home Office",
            "Praca zdalna",
            "Virtual - US",
        )
    ),
    Case(
        on("json", location="Work from home"),
        REMOTE,
        ALERT,
        {"remote": True, "workplace": "remote"},
    ),
    Case(
        on(
            "workday",
            location="US, OH, Remote",
            jobDescription="This job is fully on-site; remote work is not offered.",
        ),
        {"workplace": "remote"},
        NONE,
    ),
    *(
        Case(on(kind, HYBRID), {}, ALERT, {"workplace": "hybrid"})
        for kind in ("teamtailor", "feed")
    ),
]
TITLES = [
    title("Director, Engineering", title=["director of engineering", "director engineering"]),
    title("VP, Platform Engineering", all_title=["vp", "engineering"]),
    title("Back-End Developer", title="backend"),
    title("Fullstack Developer", title="full stack"),
    title("Machine Learning and AI Lead", title="machine learning & ai"),
    title("Netzwerkadministrator (m/w/d)", title="administrator"),
]
DATES = [
    aged("Posted 30+ Days Ago", 1),
    aged("3 months ago", 3),
    aged("vor 2 Monaten", 2),
    *(
        dated(text, "2026-03-05")
        for text in ("5 marca 2026", "5 марта 2026", "/Date(1772668800000)/")
    ),
    dated("5 maj 2026", "2026-05-05"),
    Case(on("json", posted_at="05/03/2026"), {"max_age": "14d"}, NONE),
    Case(on("json", posted_at="vor 2 Tagen"), {"max_age": "14d", "require": "date"}, ALERT),
]
PAY = [
    Case(
        on("greenhouse", content="The base pay range for this role is $58,000 - $72,000 per year."),
        DOLLARS,
        NONE,
    ),
    Case(on("workday", jobDescription="Pay range: $21.00 - $26.00 per hour."), DOLLARS, NONE),
    *(
        pay(f"30 000 {mark}–{mark} 33 000 Kč", 30_000, 33_000, "CZK")
        for mark in "\u200d\u200b\u00ad"
    ),
    Case(on("greenhouse", title="Backend Engineer (€50k-€60k)"), EUROS, NONE),
    *(
        Case(
            on("json", location="Sydney, Australia", salary="$90,000 - $100,000 a year"),
            rule,
            alerts,
            {"figures": (9_000_000, 10_000_000, "AUD", "year")},
        )
        for rule, alerts in (
            (DOLLARS, NONE),
            (EUROS, NONE),
            (EUROS | {"convert_pay": False}, ALERT),
        )
    ),
    Case(
        on("json", location="Toronto, Canada", salary="$60,000 - $70,000 a year"),
        {"min_salary": "120000 CAD"},
        NONE,
    ),
    pay("от 150 000 до 200 000 ₽ в месяц", 150_000, 200_000, "RUB", "month"),
    pay("fino a 42.000 € RAL", None, 42_000, "EUR", "year"),
    pay("18 000 - 24 000 zł brutto/mies.", 18_000, 24_000, "PLN", "month"),
    pay("55 000 - 70 000 Kč měsíčně", 55_000, 70_000, "CZK", "month"),
    Case(
        on("json", location="Lund, Sweden", salary="42 000 kr/månad"),
        {"min_salary": "600000 SEK"},
        NONE,
    ),
    pay("650 000 Ft/hó", 650_000, 650_000, "HUF", "month"),
    pay("2.400 € mensile lordo", 2_400, 2_400, "EUR", "month"),
    pay("7.000 - 9.000 lei net/lună", 7_000, 9_000, "RON", "month"),
    pay("3 200 лв. месечно", 3_200, 3_200, "BGN", "month"),
]
COPIES = {
    "languages": Case(on("sitemap", ["de", "en", "fr"]), {}, ALERT),
    "careers": Case(on("workday", tenant="mill"), {}, ALERT),
    "campus": Case(on("workday", tenant="mill", slug="Dyer_R10002-1"), {}, NONE),
    "xl": Case(on("greenhouse"), {}, ALERT),
    "mirror": Case(on("json", url="https://boards.greenhouse.io/xl/jobs/2?gh_jid=2"), {}, NONE),
}
CASES = COPIES | {
    f"{kind}{number}": case
    for kind, cases in {
        "stated": STATED_PLACES,
        "spelt": SPELLINGS,
        "remote": REMOTE_WORK,
        "title": TITLES,
        "date": DATES,
        "pay": PAY,
    }.items()
    for number, case in enumerate(cases)
}


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """The alerts of each source, and the posting that it gained."""
    # Spiders count "3 months ago" back from the real day.
    project = Project(tmp_path_factory.mktemp("boards"), Clock(iso(time.time())))
    with Server() as server, HookServer() as hook:
        boards = {name: case.board(server, name) for name, case in CASES.items()}
        project.configure(
            sources={name: table for name, (table, _) in boards.items()},
            alerts={name: case.rule | {"sources": name} for name, case in CASES.items()},
            channels={"hook": hook.channel},
        )
        project.cli("run")
        for _, gain in boards.values():
            gain()
        project.clock.advance("30m")
        later = [name for name in COPIES if COPIES[name].alerts == NONE]
        project.cli("run", *(CASES.keys() - later))
        project.cli("run", *later)
        gained = {row["source"]: row for row in project.json("jobs") if not row["baseline"]}
        yield Counter(alert["source"] for alert in hook.alerts), gained
    project.close()


@pytest.mark.parametrize("name", CASES)
def test_a_new_posting_is_understood(outcome, name):
    (alerts, gained), case = outcome, CASES[name]
    found = gained[name] | gained[name]["facts"]
    if posted := found["posted_at"]:
        age = from_iso(found["first_seen"]) - from_iso(posted)
        found |= {"posted_on": posted[:10], "months_old": round(age / (30 * DAY))}
    found["figures"] = tuple(
        map((found["pay"] or {}).get, ("min_minor", "max_minor", "currency", "period"))
    )
    assert {key: found[key] for key in case.stored or ()} == (case.stored or {})
    assert alerts[name] == case.alerts
