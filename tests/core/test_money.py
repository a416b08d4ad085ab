from datetime import UTC, datetime, time

import pytest

from jobmonitor.core.money import yearly
from jobmonitor.core.times import DAY
from jobmonitor.facts.exchange import convert, describe_rates, rates


@pytest.mark.parametrize(
    ("low", "high", "currency", "period", "expected"),
    [
        (2_100, 2_600, "USD", "hour", (4_368_000, 5_408_000, "USD")),
        (None, 300_000, "EUR", "month", (None, 3_600_000, "EUR")),
        (5_000_000, None, "EUR", None, (5_000_000, None, "EUR")),
        (300_000, 400_000, "EUR", None, None),
        (5_000_000, 6_000_000, "CZK", None, None),
        (5_000_000, 6_000_000, None, "year", None),
        (None, None, "EUR", "year", None),
    ],
)
def test_yearly_pay_needs_a_figure_a_currency_and_a_period(low, high, currency, period, expected):
    salary = {"min_minor": low, "max_minor": high, "currency": currency, "period": period}
    assert yearly(salary) == expected


def test_conversion_minds_the_minor_units():
    assert convert(100_000, "EUR", "JPY") == round(1_000 * rates().per_euro["JPY"])
    assert convert(10_000, "USD", "AED") == 36_725
    assert convert(195_583, "BGN", "EUR") == 100_000


def test_a_currency_with_no_rate_converts_only_to_itself():
    assert convert(100, "KPW", "EUR") is None
    assert convert(100, "EUR", "KPW") is None
    assert convert(100, "KPW", "KPW") == 100


def test_the_rate_says_how_old_it_is():
    day = rates().day
    now = datetime.combine(day, time(12), UTC).timestamp() + 40 * DAY
    assert describe_rates(now) == f"the ECB's rate of {day}, 40 days old"
