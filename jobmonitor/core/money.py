"""ISO 4217 currencies, and pay as people write and compare it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

_CODES_BY_EXPONENT = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    2: """
        AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP
        BYN BZD CAD CDF CHE CHF CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR
        FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR
        KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR
        MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK
        SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN
        UYU UZS VED VES WST XAD XCD XCG YER ZAR ZMW ZWG ZWL
    """,
    3: "BHD IQD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
_EXPONENTS = {
    code: places for places, codes in _CODES_BY_EXPONENT.items() for code in codes.split()
}

CURRENCIES: frozenset[str] = frozenset(_EXPONENTS)

PERIODS_A_YEAR = {"hour": 2_080, "day": 260, "week": 52, "month": 12, "year": 1}

# In these currencies, a figure this large is for a year even where the board does not say so.
_YEARLY_CURRENCIES = ("AUD", "CAD", "CHF", "EUR", "GBP", "NZD", "SGD", "USD")
_YEARLY_FROM_MINOR = 2_500_000
_MOST_MINOR = {"hour": 300_00, "day": 1_200_00, "month": 16_000_00}


class YearlyPay(NamedTuple):
    """Pay for a year of full-time work, in minor units. One of the two figures may be None."""

    min_minor: int | None
    max_minor: int | None
    currency: str


def exponent(currency: str | None) -> int:
    """How many decimal places the minor unit has; 2 when the currency is unknown."""
    return _EXPONENTS.get((currency or "").upper(), 2)


def yearly(salary: Mapping[str, Any] | None) -> YearlyPay | None:
    """None unless the pay has a figure, a currency, and a period that is stated or plain."""
    if not salary:
        return None
    low, high, currency = salary.get("min_minor"), salary.get("max_minor"), salary.get("currency")
    top, period = high or low, salary.get("period")
    if not top or not currency:
        return None
    if not period and not (currency in _YEARLY_CURRENCIES and top >= _YEARLY_FROM_MINOR):
        return None
    times = PERIODS_A_YEAR[period or "year"]
    return YearlyPay(low and low * times, high and high * times, currency)


def yearly_at_most(salary: Mapping[str, Any]) -> YearlyPay | None:
    """Pay with no period, by the shortest one that its size allows: 1,500 EUR is no day's pay."""
    top = salary.get("max_minor")
    if not top or salary.get("currency") not in _YEARLY_CURRENCIES:
        return None
    period = next((period for period, most in _MOST_MINOR.items() if top <= most), "year")
    return yearly({**salary, "period": period})


def figures(salary: Mapping[str, Any] | None) -> tuple[object, ...] | None:
    """Equal for the same pay in other words. None for pay with no amount."""
    if not salary or not (salary.get("min_minor") or salary.get("max_minor")):
        return None
    return tuple(salary.get(key) for key in ("min_minor", "max_minor", "currency", "period"))


def format_salary(salary: Mapping[str, Any] | None) -> str | None:
    """`120,000–150,000 USD a year`, or the board's own words when there are no amounts."""
    if not salary:
        return None
    currency, period = salary.get("currency"), salary.get("period")
    low, high = (_major(salary.get(key), currency) for key in ("min_minor", "max_minor"))
    if low and high:
        amounts = low if low == high else f"{low}–{high}"
    elif low or high:
        amounts = f"from {low}" if low else f"up to {high}"
    else:
        return salary.get("text") or None
    per = period and ("an hour" if period == "hour" else f"a {period}")
    return " ".join(part for part in (amounts, currency, per) if part)


def _major(minor: int | None, currency: str | None) -> str | None:
    if minor is None:
        return None
    places = exponent(currency)
    whole, fraction = divmod(minor, 10**places)
    return f"{whole:,}.{fraction:0{places}}" if fraction else f"{whole:,}"
