from dataclasses import asdict

import pytest

from jobmonitor.core.money import format_salary
from jobmonitor.core.times import HOUR, from_iso
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary

NOW = from_iso("2026-12-25T10:30:00Z")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (f"30 000 {mark}–{mark} 33 000 Kč", "30,000–33,000 CZK")
            for mark in "\u200d\u200b\xad\u200e"
        ),
        ("от 150 000 до 200 000 ₽ в месяц", "150,000–200,000 RUB a month"),
        ("до 90 000 руб. в месяц", "up to 90,000 RUB a month"),
        ("fino a 42.000 € RAL", "up to 42,000 EUR a year"),
        ("tra 30.000 e 35.000 € lordi all'anno", "30,000–35,000 EUR a year"),
        ("18 000 - 24 000 zł brutto/mies.", "18,000–24,000 PLN a month"),
        ("od 120 do 150 zł netto/godz.", "120–150 PLN an hour"),
        ("55 000 - 70 000 Kč měsíčně", "55,000–70,000 CZK a month"),
        ("40 000 až 50 000 Kč za měsíc", "40,000–50,000 CZK a month"),
        ("42 000 kr/månad", "42,000 a month"),
        ("45.000 DKK om måneden", "45,000 DKK a month"),
        ("38 000 SEK i månaden", "38,000 SEK a month"),
        ("650 000 Ft/hó", "650,000 HUF a month"),
        ("2.400 € mensile lordo", "2,400 EUR a month"),
        ("7.000 - 9.000 lei net/lună", "7,000–9,000 RON a month"),
        ("3 200 лв. месечно", "3,200 BGN a month"),
        ("vanaf € 3.000 per maand", "from 3,000 EUR a month"),
        ("3 500 €/kk", "3,500 EUR a month"),
        ("45.000 TL aylık", "45,000 TRY a month"),
    ],
)
def test_pay_in_other_languages(text, expected):
    assert format_salary(asdict(parse_salary(text))) == expected


@pytest.mark.parametrize(
    ("day", "texts"),
    [
        ("2026-03-05", "5 marca 2026; 5 марта 2026 г.; /Date(1772668800000)/; 5. března 2026"),
        ("2026-03-05", "2026. március 5.; 5. maaliskuuta 2026; 5 Mart 2026; 2026년 3월 5일"),
        ("2026-03-05", "5. 3. 2026; 5 Μαρτίου 2026; Mar 5; Posted 5 March"),
        ("2026-05-05", "5 maj 2026"),
        ("2026-05-03", "05/03/2026; 03/05/2026"),
        ("2025-12-30", "Dec 30"),
        (
            "2026-11-25",
            "Posted 30+ Days Ago; a month ago; vor einem Monat; il y a plus de 30 jours",
        ),
        ("2026-10-25", "vor 2 Monaten; hace 2 meses; há 2 meses; 2 mesi fa; 2 maanden geleden"),
        ("2026-10-25", "2 месяца назад; 2 miesiące temu; 2 か月前; 2个月前; 2mo ago; 2개월 전"),
        ("2026-12-18", "1 week ago; il y a une semaine; 7d ago; för 7 dagar sedan"),
        ("2025-12-25", "over a year ago; il y a un an"),
        ("2026-12-24", "Posted Yesterday; gestern; Publié hier"),
        ("2026-12-25", "Posted Today; Just posted; aujourd'hui"),
    ],
)
def test_dates_in_other_languages_and_relative_to_now(day, texts):
    for text in texts.split("; "):
        assert parse_date(text, NOW) == f"{day}T00:00:00Z", text
        assert parse_date(text, NOW + 5 * HOUR) == f"{day}T00:00:00Z", text


def test_hours_ago_keep_the_hour():
    assert parse_date("3 hours ago", NOW) == "2026-12-25T07:00:00Z"


def test_of_two_readings_one_in_the_future_is_left_out():
    assert parse_date("05/03/2026", from_iso("2026-03-06")) == "2026-03-05T00:00:00Z"


@pytest.mark.parametrize(
    "text", ["in 3 days", "3 days left", "Closes in 2 weeks", "9" * 150 + " years ago", "5 jobs"]
)
def test_other_spans_of_time_are_no_date(text):
    assert parse_date(text, NOW) is None
