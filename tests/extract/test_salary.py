from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobmonitor.core.money import CURRENCIES, exponent, format_salary
from jobmonitor.core.postings.content import Salary
from jobmonitor.extract.salary import parse_salary, salary_from


@pytest.mark.parametrize(
    ("text", "low", "high", "currency", "period"),
    [
        ("$120k - $150k", 120_000_00, 150_000_00, "USD", None),
        ("$25.50/hr", 25_50, 25_50, "USD", "hour"),
        ("PKR 150,000 per month", 150_000_00, 150_000_00, "PKR", "month"),
        ("45.000 – 55.000 €", 45_000_00, 55_000_00, "EUR", None),
        ("$120,000+", 120_000_00, None, "USD", None),
        ("¥6,000,000", 6_000_000, 6_000_000, "JPY", None),
        ("KWD 1,250.500", 1_250_500, 1_250_500, "KWD", None),
        ("Up to £45,000 + 10% bonus", None, 45_000_00, "GBP", None),
        ("From AU$90k", 90_000_00, None, "AUD", None),
        ("$132K – $330K • Offers Equity", 132_000_00, 330_000_00, "USD", None),
        ("$90,000 - $110,000 a year (CAD)", 90_000_00, 110_000_00, "CAD", "year"),
        ("$25/hr - $30/hr", 25_00, 30_00, "USD", "hour"),
        ("Between $50,000 and $60,000", 50_000_00, 60_000_00, "USD", None),
        ("45\u202f000 € - 55\u202f000 € brut annuel", 45_000_00, 55_000_00, "EUR", "year"),
        ("40-50 k€", 40_000_00, 50_000_00, "EUR", None),
        ("CHF 120'000.- pro Jahr", 120_000_00, 120_000_00, "CHF", "year"),
        ("R$ 5.000,50 por mês", 5_000_50, 5_000_50, "BRL", "month"),
        ("₹12,00,000", 1_200_000_00, 1_200_000_00, "INR", None),
        ("12-18 LPA", 1_200_000_00, 1_800_000_00, "INR", "year"),
        ("年収400〜600万円", 4_000_000, 6_000_000, "JPY", "year"),
        ("$900k-1.2M", 900_000_00, 1_200_000_00, "USD", None),
        ("$500 - 2k per week", 500_00, 2_000_00, "USD", "week"),
        ("$100k base + $20k bonus + 401k", 100_000_00, 100_000_00, "USD", None),
        ("Annual salary: $90,000", 90_000_00, 90_000_00, "USD", "year"),
        ("$2,000 bi-weekly", 2_000_00, 2_000_00, "USD", None),
        ("Semi-monthly pay $2,000", 2_000_00, 2_000_00, "USD", None),
        ("37.5 hours per week, £25,000", 25_000_00, 25_000_00, "GBP", None),
        ("30 000 kr", 30_000_00, 30_000_00, None, None),
    ],
)
def test_pay_in_words(text, low, high, currency, period):
    assert parse_salary(text) == Salary(low, high, currency, period, " ".join(text.split()))


@pytest.mark.parametrize(
    "text",
    [
        "Negotiable",
        "13% Super",
        "$0 - $0",
        "10-15%",
        "401(k) match",
        "$5,000 sign-on bonus",
        "$80k base, $160k OTE",
        "£30,000 - €40,000",
        "$150k - $120k",
        "$140 - $160000",
        "$25/hr - $60,000/yr",
        "$20 - 40 hours per week",
        "40 hour week",
        "12 month contract",
        "10pm to 6am",
        "PHP 8 developer",
        "5k run club",
        "$22.125/hr",
        "KWD 1.250",
        "Rp 5 juta",
        "$50 mil",
        "$1,23,4",
        "$" + "9" * 30,
        "$5 " * 500 + "x",
    ],
    ids=lambda text: text[:30],
)
def test_when_unsure_only_the_text_is_kept(text):
    assert parse_salary(text) == Salary(text=text)


@pytest.mark.parametrize(
    ("text", "hint", "currency"),
    [
        ("$90k", "cad", "CAD"),
        ("AU$90k", "CAD", "AUD"),
        ("€90k", "USD", "EUR"),
        ("¥90k", "CNY", "CNY"),
        ("90,000", "GBP", "GBP"),
        ("90 000 kr", "SEK", "SEK"),
        ("$90k", "nonsense", "USD"),
    ],
)
def test_a_hint_settles_only_what_the_text_leaves_open(text, hint, currency):
    assert parse_salary(text, hint).currency == currency


@pytest.mark.parametrize(
    ("given_fields", "salary"),
    [
        ((100, 200, "usd", "per-year-salary"), Salary(100_00, 200_00, "USD", "year")),
        (("19.99", 20.15, "EUR", "HOUR"), Salary(19_99, 20_15, "EUR", "hour")),
        (("22.125", None, "USD", "per-hour-wage"), Salary(22_13, None, "USD", "hour")),
        (("45.000", "55,000.00", "EUR", "yearly"), Salary(45_000_00, 55_000_00, "EUR", "year")),
        ((None, 6e6, "JPY", "1 YEAR"), Salary(None, 6_000_000, "JPY", "year")),
        (("¥5,000", None, None, "Monthly"), Salary(5_000, None, "JPY", "month")),
        ((50, 0, "?", "2 WEEK"), Salary(50_00, None)),
        ((1, 2, "USD", "semi-month-salary", "x"), Salary(100, 200, "USD", None, "x")),
        ((0, 0, "USD", "year"), None),
        ((0, 0, "USD", "year", "Competitive"), Salary(text="Competitive")),
        (
            (None, "", "GBP", "year", "30-40k"),
            Salary(30_000_00, 40_000_00, "GBP", "year", "30-40k"),
        ),
        ((200, 100, "USD", None), Salary(text="200 - 100 USD")),
        ((-5, float("inf"), [], {}), None),
        ((True, 1e300, None, None), None),
    ],
)
def test_pay_in_fields(given_fields, salary):
    assert salary_from(*given_fields) == salary


WORDS = ["$", "€", "k", "M", "万", "USD", "-", " ", " to ", ",", ".", "+", "/hr", " pa", "0", "12"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, "500", "٣", "²", "İ", "ſ", "K"]), min_size=1).map("".join))
def test_any_text_gives_an_ordered_range_that_fits_a_database(text):
    for salary in (parse_salary(text), salary_from(text, text, text, text, text)):
        if salary:
            assert 0 <= (salary.min_minor or 0) <= (salary.max_minor or 2**62) < 2**63


@pytest.mark.parametrize(
    ("salary", "words"),
    [
        (Salary(120_000_00, 150_000_00, "USD", "year"), "120,000–150,000 USD a year"),
        (Salary(25_50, 25_50, "USD", "hour"), "25.50 USD an hour"),
        (Salary(6_000_000, None, "JPY"), "from 6,000,000 JPY"),
        (Salary(None, 1_250_005, "KWD"), "up to 1,250.005 KWD"),
        (Salary(0, 650_00), "0–650"),
        (Salary(text="Negotiable"), "Negotiable"),
        (Salary(), None),
    ],
)
def test_pay_for_people(salary, words):
    assert format_salary(asdict(salary)) == words


def test_currency_facts():
    assert [exponent(code) for code in ("USD", "jpy", "BHD", "???", None)] == [2, 0, 3, 2, 2]
    assert "EUR" in CURRENCIES
    assert format_salary(None) is None
