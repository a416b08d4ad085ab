"""How boards write currencies, multiples and pay periods."""

import re
from collections.abc import Iterable

from jobmonitor.core.content import Period
from jobmonitor.core.money import CURRENCIES

_SIGNS_BY_CURRENCY = {
    "AUD": "a$ au$ aud$ $a $au",
    "BRL": "r$",
    "CAD": "c$ ca$ cad$ can$ cdn$ $ca",
    "CHF": "chf sfr",
    "CNY": "cn¥ rmb 元",
    "CZK": "kč",
    "EUR": "€ eur euro euros",
    "GBP": "£ gbp",
    "HKD": "hk$",
    "HUF": "ft",
    "IDR": "rp rp.",
    "ILS": "₪",
    "INR": "₹ inr",
    "JPY": "jp¥ 円 yen",
    "KRW": "₩ 원",
    "MXN": "mx$ mex$",
    "MYR": "rm",
    "NGN": "₦",
    "NZD": "nz$",
    "PHP": "₱",
    "PLN": "zł pln",
    "RUB": "₽ руб",
    "SGD": "s$ sg$",
    "THB": "฿",
    "TRY": "₺",
    "TWD": "nt$",
    "UAH": "₴ грн",
    "USD": "us$ usd$ $us usd",
    "VND": "₫",
}
SIGNS = {sign: code for code, signs in _SIGNS_BY_CURRENCY.items() for sign in signs.split()}

_DOLLARS = """
    USD ARS AUD BBD BMD BND BRL BSD BZD CAD CLP COP CUP DOP FJD GYD HKD JMD KYD LRD MXN NAD NZD
    SBD SGD SRD TTD TWD UYU XCD
"""
_CROWNS = ("", "DKK", "ISK", "NOK", "SEK")
_RUPEES = ("", "INR", "LKR", "MUR", "NPR", "PKR")
SHARED_SIGNS = {
    "$": tuple(_DOLLARS.split()),
    "¥": ("JPY", "CNY"),
    "kr": _CROWNS,
    "kr.": _CROWNS,
    "rs": _RUPEES,
    "rs.": _RUPEES,
}
"""The currencies that share a sign. The first is assumed, unless it is empty."""

_MULTIPLES = {
    10**3: "k thousand 千 тыс тыс. tys tys.",
    10**4: "万 萬 만",
    10**5: "lakh lakhs lac lacs lpa",
    10**6: "m million mio mio.",
    10**7: "crore crores cr",
}
MULTIPLES = {word: factor for factor, words in _MULTIPLES.items() for word in words.split()}

_UNITS: dict[Period, str] = {
    "hour": "hour hr h heure hora ora stunde std uur 時 小时",
    "day": "day d diem jour día dia tag dag 日 天",
    "week": "week wk w semaine semana woche 週 周",
    "month": "month mo mth mois mes mês mese monat maand 月",
    "year": "year yr y annum an année año ano anno jahr jaar 年",
}
_ADVERBS: dict[Period, str] = {
    "hour": "hourly ph p.h p/h p/hr phr horaire stündlich stundenlohn 時給",
    "day": "daily pd p.d p/d journalier 日給",
    "week": "weekly pw p.w p/w",
    "month": "monthly pcm pm p.m p/m mensuel mensuels mensual mensuales monatlich 月給 月薪",
    "year": "yearly annual annually annualized annualised pa p.a p/a annuel annuels anual anuales"
    " jährlich jahresgehalt 年収 年俸 年薪",
}
UNITS = {word: period for period, words in _UNITS.items() for word in words.split()}
"""Nouns, which name a period after "per" or a slash."""
ADVERBS = {word: period for period, words in _ADVERBS.items() for word in words.split()}
"""Words that name a period by themselves."""


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of `words` that matches."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


# ALL and TOP are far more often shouted English than leks and paʻanga.
CODE = f"(?-i:{any_of(CURRENCIES - {'ALL', 'TOP'})})"
