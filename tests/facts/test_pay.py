from dataclasses import asdict

import pytest

from jobmonitor.core.money import format_salary
from jobmonitor.extract.salary import parse_salary, salary_from
from jobmonitor.facts import derive


def pay(**content):
    return format_salary(derive({"title": "Engineer", **content})["pay"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The base pay range is $58,000 - $72,000 per year.", "58,000–72,000 USD a year"),
        ("London\n£35,000 - £42,000\nFull time", "35,000–42,000 GBP"),
        ("We offer €55.000 - €70.000 depending on experience.", "55,000–70,000 EUR"),
        ("£35,000 - £42,000 + benefits", "35,000–42,000 GBP"),
        ("Pay range: $21.00 - $26.00 per hour.", "21–26 USD an hour"),
        ("Annual Salary:\n\n$90,000—$120,000 USD", "90,000–120,000 USD a year"),
        ("Pay Range\n\n$90,000\n—\n$120,000 USD", "90,000–120,000 USD"),
        ("The salary is between £40k and £50k, plus a £5k bonus.", "40,000–50,000 GBP"),
        ("Salary (excluding bonus): €60,000", "60,000 EUR"),
        ("Base salary plus commission: $90k-$110k", "90,000–110,000 USD"),
        ("Salary: $90k-$110k + equity", "90,000–110,000 USD"),
        ("Salary: $90,000 - $110,000 Bonus eligible", "90,000–110,000 USD"),
        ("Salary: $96,000 to $120,000Excellent benefits", "96,000–120,000 USD"),
        ("We raised $40M. Salary: $150,000. Home budget: $2,000.", "150,000 USD"),
        ("Pay:\n- Zone A: $150k-$180k\n- Zone B: $130k-$160k", "130,000–180,000 USD"),
        ("The base salary range is 148,000 USD - 235,750 USD for Level 3.", "148,000–235,750 USD"),
        ("The pay for this role ranges from $129,300/year in our lowest geographic market up to "
         "$223,600/year in our highest.", "129,300–223,600 USD a year"),
        ("Minimum salary: $80,000\nMaximum salary: $95,000", "80,000–95,000 USD"),
        ("In addition to equity and benefits, the range for this role is $140,000 - $170,000.",
         "140,000–170,000 USD"),
        ("Salary: $100,000 - $120,000 (CAD)", "100,000–120,000 CAD"),
        ("Das Jahresgehalt liegt zwischen 55.000 € und 65.000 €.", "55,000–65,000 EUR a year"),
        ("Gehalt: ab 3.200 € brutto pro Monat", "from 3,200 EUR a month"),
        ("Rémunération : 45-55 k€ brut annuel", "45,000–55,000 EUR a year"),
        ("Salario: 30.000 € - 36.000 € brutos anuales", "30,000–36,000 EUR a year"),
        ("Salário: R$ 8.000,00 por mês", "8,000 BRL a month"),
        ("Een salaris tussen € 3.500,- en € 4.800,- bruto per maand", "3,500–4,800 EUR a month"),
        ("RAL: 30.000 - 35.000 €", "30,000–35,000 EUR a year"),
        ("年収: 600万円〜900万円", "6,000,000–9,000,000 JPY a year"),
        ("Salary: 30 000 \u200d–\u200d 33 000 Kč měsíčně", "30,000–33,000 CZK a month"),
    ],
)  # fmt: skip
def test_pay_in_the_text(text, expected):
    assert pay(description=text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We raised $120,000 from angels.",
        "We pay well and have $2.5 billion in assets.",
        "Competitive salary and a $5,000 signing bonus.",
        "Competitive salary and a learning budget of €3,000 per year.",
        "Compensation and benefits\n\n- $10,000 for fertility care\n- $3,000 a year for travel",
        "We pay up to $5,250 per year in tuition.",
        "Typical order:\n$50,000 - $90,000",
        "New hire equity\n$30,000 - $50,000",
        "You close deals of $50k - $250k.",
        "You will manage a $500,000 - $1,000,000 annual budget.",
        "Paid parental leave and $4,000 in baby cash.",
        "A shift differential of $2.00 per hour.",
        "Our customer base spends $50,000 a year.",
        "Our graduates' average salary is $105,000.",
        "Gehalt nach Tarif und 4.000 € Umzugszuschuss.",
        "Vale refeição de R$ 1.200 por mês.",
        "Salary: competitive. PHP 8 and 401k.",
    ],
)
def test_other_money_is_not_pay(text):
    assert pay(description=text) is None


def test_pay_in_the_title():
    assert pay(title="Backend Engineer (€50k-€60k)") == "50,000–60,000 EUR"
    assert pay(title="Driver - $5,000 Sign-On Bonus") is None
    assert pay(title="Engineer at a $1M ARR startup") is None


def test_the_boards_figures_come_first():
    stated = asdict(salary_from(70_000, 80_000, "EUR", "year"))
    facts = derive({"title": "Engineer (€50k)", "salary": stated})
    assert (facts["pay"], facts["because"]["pay"]) == (stated, "70,000–80,000 EUR a year")


def test_words_with_no_figures_yield_to_the_text():
    stated = asdict(parse_salary("Competitive"))
    assert pay(salary=stated, description="Salary: £40,000") == "40,000 GBP"


@pytest.mark.parametrize(
    ("places", "words", "expected"),
    [
        (["Sydney, Australia"], "$90,000 - $100,000 a year", "90,000–100,000 AUD a year"),
        (["Toronto, Canada"], "$60,000 a year", "60,000 CAD a year"),
        (["Toronto, Canada"], "US$60,000 a year", "60,000 USD a year"),
        (["Toronto, Canada"], "$60,000 a year (USD)", "60,000 USD a year"),
        (["Toronto, Canada", "Austin, TX"], "$60,000 a year", "60,000 USD a year"),
        (["Berlin, Germany"], "$60,000 a year", "60,000 USD a year"),
        (["Stockholm, Sweden"], "42 000 kr/månad", "42,000 SEK a month"),
        (["Oslo, Norway"], "kr 700 000 per år", "700,000 NOK a year"),
        (["Shanghai, China"], "¥30,000 a month", "30,000 CNY a month"),
        (["Mexico City, Mexico"], "$35,000 mensuales", "35,000 MXN a month"),
        (["Mexico City, Mexico"], "$70,000 a year", "70,000 USD a year"),
        (["Santiago, Chile"], "$1.500.000 mensual", "1,500,000 CLP a month"),
    ],
)
def test_a_shared_sign_is_the_places_currency(places, words, expected):
    assert pay(locations=places, salary=asdict(parse_salary(words))) == expected
    assert pay(locations=places, description=f"Salary: {words}") == expected
