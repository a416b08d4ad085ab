"""How boards write currencies, multiples and pay periods."""

import re
from collections.abc import Iterable

from jobmonitor.core.money import CURRENCIES
from jobmonitor.core.postings.content import Period

_SIGNS_BY_CURRENCY = {
    "AUD": "a$ au$ aud$ $a $au",
    "BGN": "лв лв. лева",
    "BRL": "r$ reais",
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
    "KZT": "₸ тенге",
    "MXN": "mx$ mex$",
    "MYR": "rm",
    "NGN": "₦",
    "NZD": "nz$",
    "PHP": "₱",
    "PLN": "zł zl pln",
    "RON": "lei",
    "RSD": "дин",
    "RUB": "₽ руб руб. рублей",
    "SGD": "s$ sg$",
    "THB": "฿",
    "TRY": "₺ tl",
    "TWD": "nt$",
    "UAH": "₴ грн грн.",
    "USD": "us$ usd$ $us usd",
    "VND": "₫ vnđ",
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
    10**3: "k thousand 千 тыс тыс. tys tys. tis. tsd tsd.",
    10**4: "万 萬 만",
    10**5: "lakh lakhs lac lacs lpa",
    10**6: "m million mio mio.",
    10**7: "crore crores cr",
}
MULTIPLES = {word: factor for factor, words in _MULTIPLES.items() for word in words.split()}

_UNITS: dict[Period, str] = {
    "hour": """
        hour hr h heure hora ora oră stunde std uur godz godzinę godzina hod hodinu óra tim timme
        timmen timen tunti час годину 時 小时 時間
    """,
    "day": "day d diem jour día dia giorno tag dag dzień den nap zi день 日 天",
    "week": "week wk w semaine semana settimana woche vecka uge uke tydzień týden неделю 週 周",
    "month": """
        month mo mth mois mes mês mese monat maand mnd mies miesiąc mc m-c měs měsíc mesiac hó hónap
        lună luna mån månad månaden md måned måneden kk kuu mėn ay bulan tháng мес месяц месец міс
        місяць μήνα 月 월
    """,
    "year": "year yr y annum an année año ano anno jahr jaar rok év år året vuosi yıl год рік 年",
}
_ADVERBS: dict[Period, str] = {
    "hour": """
        hourly ph p.h p/h p/hr phr horaire stündlich stundenlohn stundensatz uurloon uurtarief
        orari oraria godzinowa órabér timlön 時給 时薪 時薪 시급
    """,
    "day": "daily pd p.d p/d journalier tjm tagessatz diarios giornalieri dziennie denně 日給 日薪",
    "week": "weekly pw p.w p/w hebdomadaire wöchentlich semanal semanales semanais settimanali",
    "month": """
        monthly pcm pm p.m p/m mensuel mensuels mensuelle mensual mensuales mensal mensais mensile
        mensili monatlich mtl monatsgehalt bruttomonatsgehalt monatsbrutto maandelijks maandsalaris
        miesięcznie měsíčně mesačne havi havonta lunar månadslön månedlig kuukaudessa mjesečno
        mesečno aylık месечно ежемесячно щомісяця 月給 月薪 月収 월급
    """,
    "year": """
        yearly annual annually annualized annualised pa p.a p/a annuel annuels annuelle anual
        anuales anuais annuo annua annui annuale ral jährlich jahresgehalt bruttojahresgehalt
        jahresbruttogehalt jahresbrutto jaarlijks jaarsalaris rocznie ročně ročne évente årligen
        årlig årslön vuodessa yıllık годишно ежегодно 年収 年俸 年薪 연봉
    """,
}
UNITS = {word: period for period, words in _UNITS.items() for word in words.split()}
"""Nouns, which name a period after "per" or a slash."""
ADVERBS = {word: period for period, words in _ADVERBS.items() for word in words.split()}
"""Words that name a period by themselves."""


# Patterns for the words round a figure.
PER = r"(?:/ ?|(?:per|an?|each|par|por|pro|al|ao|im|p|i|pr\.?|om|na|za|pe|в|за|на) |(?:al)?l['’])"
FROM = (
    r"from|starting(?: at| from)?|starts at|min(?:imum|\.)?|at least|over|ab|mindestens|desde"
    r"|(?:[aà] )?partir de|dès|(?:a )?partire da|vanaf|minimaal|od|från|fra|de la|от|від|>"
)
UP_TO = (
    r"up ?to|to|max(?:imum|\.)?|under|bis(?: zu)?|jusqu.à|hasta|até|tot|maximaal|fino ad?|do|až"
    r"|upp till|op til|până la|до|<"
)
TO = r"to|bis(?: zu)?|à|a|tot|até|hasta|do|až|till?|la|до"
AND = r"and|et|und|y|e|en|och|og|și"
BETWEEN = r"between|entre|zwischen|tussen(?: de)?|tra(?: i)?|fra|mellan|mell[eo]m|între"
GROSS_OR_NET = (
    r"gross|net+[oi]?s?|brut+[soaeă]*|lord[oiae]|líquidos?|hrubého|gros|на руки|бруто|нето"
)


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of `words` that matches."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


# ALL and TOP are far more often shouted English than leks and paʻanga.
CODE = f"(?-i:{any_of(CURRENCIES - {'ALL', 'TOP'})})"
