"""Invented companies on Greenhouse-shaped boards, whose jobs open and close as time passes."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import product
from math import inf
from typing import Any, NamedTuple

from jobmonitor.core.times import DAY, Clock, iso
from jobmonitor.testing.server import Answer, Asked, Server


class DemoCompany(NamedTuple):
    name: str
    work: str
    places: tuple[str, ...]
    size: int  # About so many jobs are open at a time.

    @property
    def board(self) -> str:
        return self.name.replace(" ", "").lower()

    @property
    def source(self) -> str:
        return self.name.split()[0].lower()


_REMOTE = "Remote, Europe"
WATCHED = (
    DemoCompany("Alderwick Energy", "store wind power", ("Amsterdam", "Berlin", _REMOTE), 55),
    DemoCompany("Corvane Health", "plan clinics' rotas", ("London", "Dublin", "Lisbon"), 60),
    DemoCompany("Dunmarrow Labs", "grow cells", ("Zürich", "Munich", "Berlin"), 30),
    DemoCompany("Kestrelline Freight", "route trains", ("Hamburg", "Warsaw", "Amsterdam"), 40),
    DemoCompany("Quillmere", "translate contracts", (_REMOTE, "Lisbon", "Berlin"), 35),
    DemoCompany("Vellamo Marine", "electrify ferries", ("Helsinki", "Stockholm", "Hamburg"), 35),
    DemoCompany("Yarrowgate", "insure farms", ("Austin, TX", "New York, NY", "Remote, US"), 50),
)
FURTHER = (
    DemoCompany("Brightloam", "map soil", ("Paris", "Amsterdam", _REMOTE), 25),
    DemoCompany("Ombrelune Glass", "melt glass with sunlight", ("Prague", "Berlin"), 20),
    DemoCompany("Pellucid Games", "make puzzle games", ("Barcelona", "London", _REMOTE), 30),
)
_TOWNS = (
    ("Berlin", "Munich"),
    ("London", "Dublin"),
    ("Amsterdam", _REMOTE),
    ("Austin, TX", "Remote, US"),
    ("Lisbon", "Barcelona"),
    ("Paris", "Warsaw"),
    ("New York, NY", "Toronto"),
)
_TRADES = {"Robotics": "teach arms to sort", "Bio": "read proteins", "Pay": "settle invoices"}
_STEMS = "Fennick Harrowmere Isolde Junipero Lanthorn Marlowick Norrland Orvane Tarnwell Wexcombe"
IN_THE_MARKET = tuple(
    DemoCompany(f"{stem} {trade}", work, _TOWNS[number % len(_TOWNS)], 3 + number * 7 % 12)
    for number, (stem, (trade, work)) in enumerate(product(_STEMS.split(), _TRADES.items()))
)
"""These are only in the demo's directory."""

# From and until so many days after the demo starts, these boards answer 500.
_OUTAGES = {"corvane": (-17.5, -14.5), "kestrelline": (-2.5, inf)}

# A title, its team, its tools, and what it pays in the middle of a career, in thousands.
_ROLES = (
    ("Backend Engineer", "Engineering", "Python, PostgreSQL and Kafka", 78),
    ("Python Developer", "Engineering", "Python and Django", 72),
    ("Frontend Engineer", "Engineering", "TypeScript and React", 70),
    ("Site Reliability Engineer", "Engineering", "Kubernetes, Terraform and Go", 82),
    ("Embedded Engineer", "Engineering", "C++ and Rust", 74),
    ("Data Engineer", "Data", "Python, SQL and Airflow", 76),
    ("Data Analyst", "Data", "SQL and notebooks", 58),
    ("Machine Learning Engineer", "Data", "Python and PyTorch", 88),
    ("Product Designer", "Design", "prototypes and interviews", 64),
    ("Product Manager", "Product", "roadmaps and experiments", 80),
    ("Account Executive", "Sales", "demos and long sales cycles", 60),
    ("Support Specialist", "Operations", "tickets and telephones", 42),
)
_AREAS = ("", "", "", ", Platform", ", Payments", ", Growth", ", Search", ", Mobile", ", Billing")
# A title's form, the years asked for, and the share of the middle pay.
_LEVELS = (
    *[("{}", 3, 1.0), ("Senior {}", 5, 1.25)] * 3,
    *[("Junior {}", 1, 0.7), ("Staff {}", 8, 1.5), ("{} Intern", 0, 0.35)],
)
_VISAS = ("", "", "We offer visa sponsorship.", "We cannot sponsor visas for this role.")
# Elsewhere, pay is in euros.
_MONEY = {
    "London": ("GBP", 0.95),
    "Zürich": ("CHF", 1.5),
    "Stockholm": ("SEK", 10),
    "Warsaw": ("PLN", 3),
    "Prague": ("CZK", 17),
    **dict.fromkeys(("Austin, TX", "New York, NY", "Remote, US"), ("USD", 1.7)),
}
_DAYS_EACH_WAY = 75
_MEAN_DAYS_OPEN = 30


@dataclass
class DemoJob:
    row: dict[str, Any]
    opens: float
    closes: float


class DemoBoards:
    """Serves every company's board as it is at the clock's time."""

    def __init__(self, server: Server, clock: Clock, start: float) -> None:
        self._clock, self._start = clock, start
        self.listings = {
            each: list(_listings(each, start)) for each in (*WATCHED, *FURTHER, *IN_THE_MARKET)
        }
        for company in self.listings:
            server.routes[f"/v1/boards/{company.board}"] = {"name": company.name}
            server.routes[f"/v1/boards/{company.board}/jobs"] = self._board_of(company)

    def _board_of(self, company: DemoCompany) -> Any:
        def answer(_: Asked) -> Answer:
            now = self._clock()
            down_from, down_until = _OUTAGES.get(company.source, (0, 0))
            if down_from < (now - self._start) / DAY < down_until:
                return Answer(status=500)
            jobs = [each.row for each in self.listings[company] if each.opens <= now < each.closes]
            return Answer({"jobs": jobs, "meta": {"total": len(jobs)}})

        return answer


def _listings(company: DemoCompany, start: float) -> Iterator[DemoJob]:
    chance, number = random.Random(company.name), 1_000
    for job in range(company.size * 2 * _DAYS_EACH_WAY // _MEAN_DAYS_OPEN):
        opens = start + chance.uniform(-_DAYS_EACH_WAY, _DAYS_EACH_WAY) * DAY
        closes = opens + chance.uniform(5, 2 * _MEAN_DAYS_OPEN - 5) * DAY
        role, team, tools, middle = chance.choice(_ROLES)
        form, years, share = chance.choice(_LEVELS)
        title = form.format(role) + chance.choice(_AREAS)
        paragraphs = [
            f"At {company.name} we {company.work}. Our {team} team of {5 + job} is growing.",
            f"You will work with {tools}.",
            f"You have {years}+ years of experience." if years > 1 else "We will teach you.",
            chance.choice(_VISAS),
        ]
        shared = {
            "internal_job_id": job + 1,
            "title": title,
            "company_name": company.name,
            "departments": [{"name": team}],
            "first_published": iso(opens),
            "content": escape("".join(f"<p>{text}</p>" for text in paragraphs if text)),
        }
        thousands = middle * share * chance.uniform(0.9, 1.1) if chance.random() < 0.7 else None
        for place in chance.sample(company.places, 2 if chance.random() < 0.08 else 1):
            number += 1
            own = {
                "id": number,
                "absolute_url": f"https://{company.board}.example/jobs/{number}",
                "location": {"name": place},
                "pay_input_ranges": [_pay(thousands, place)] if thousands else [],
            }
            yield DemoJob(shared | own, opens, closes)


def _pay(thousands: float, place: str) -> dict[str, Any]:
    currency, rate = _MONEY.get(place, ("EUR", 1))
    low, high = (round(thousands * rate * share) * 100_000 for share in (0.9, 1.1))
    return {"min_cents": low, "max_cents": high, "currency_type": currency, "title": "Annual"}
