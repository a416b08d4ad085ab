"""Pay, from free text or from a vendor's fields. When unsure, the amounts stay empty.

data/pay_words.toml has the words for currencies, multiples and periods.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import astuple
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from typing import Any

from jobmonitor.core.money import CURRENCIES, exponent
from jobmonitor.core.postings.content import Period, Salary, SalaryInNamedCurrency
from jobmonitor.extract.text import clean
from jobmonitor.system.files import read_table

_WORDS = read_table("jobmonitor.extract", "pay_words")


def _by_word(table: str) -> dict[str, Any]:
    return {word: meaning for meaning, words in _WORDS[table].items() for word in words.split()}


SIGNS: dict[str, str] = _by_word("signs")
SHARED_SIGNS: dict[str, list[str]] = _WORDS["shared_signs"]
MULTIPLES = {word: int(factor) for word, factor in _by_word("multiples").items()}
UNITS: dict[str, Period] = _by_word("units")
ADVERBS: dict[str, Period] = _by_word("adverbs")


# Patterns for the words round a figure.
PER = (
    r"(?:/ ?|(?:per|an?|each|par|por|pro|die|al|ao|im|p|i|pr\.?|om|na|za|pe|в|за|на) |(?:al)?l['’])"
)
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


_LONGEST_TEXT = 600
# As in "$55, 000".
_SPACE_AFTER_COMMA = re.compile(r"([$€£] ?\d{1,3},|\b\d{1,3},(?= 000\b)) (?=\d{3}\b)")
_LARGEST = 10**12
_INVISIBLE = re.compile("[\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")

_START, _END = r"(?<![a-zà-žа-я])", r"(?![a-zà-žа-я])"
_SIGN = any_of([*SIGNS, *SHARED_SIGNS])
_UNIT, _ADVERB = any_of(UNITS), any_of(ADVERBS)
_NUMBER = r"(?>\d+(?:[.,'’]\d+|(?<!\d{4}) \d{3}(?![\d%]))*)"
_PERIOD = rf"(?:{PER}{_UNIT}|{_ADVERB}|hour|day|week|month|year){_END}"
_DASH = rf"(?:[-‐‑‒–—―−~〜_]{{1,2}}|{TO}|(?P<and>{AND}))"
_COUNTED = (
    r"(?:%|(?:hours|hrs|days|nights|weeks|months|years|yrs|shifts|fte|x)\b"
    r"|-?(?:hour|day|week|month|year) (?:week|work|shift|contract|fixed|ftc|term))"
)
_QUALIFIER = (
    rf"(?:[ (,+*]|(?:{GROSS_OR_NET})-"
    rf"|(?:{GROSS_OR_NET}|base|basic|salary|ote|pro.rata|{CODE}){_END})"
)
_EXTRA = (
    r"\b(?:bonus|sign.?on|signing|equity|stock|rsu|commission|relocation|allowance|budget"
    r"|referral|packaging|voucher|funding|raised|revenue|reimburs|401)"
)
_LEAD = rf"(?:{FROM}|{UP_TO}|between|salary|pay|rate|range|base|circa|{_ADVERB}|[ :(~])*"


def _amount(name: str) -> str:
    return (
        rf"(?P<{name}_before>{_START}(?:{CODE} ?{_SIGN}?|{_SIGN}) ?)?(?<![\d,])(?<!\d\.)"
        rf"(?!401 ?\(?k)(?P<{name}>{_NUMBER})(?! ?{_COUNTED})(?:[.,][-–](?!\d))?"
        rf"(?: ?(?P<{name}_times>{any_of(MULTIPLES)})(?:{_END}|(?={CODE})))?"
        rf"(?P<{name}_after> ?(?:{_SIGN}(?: {CODE})?|{CODE}){_END}(?! ?\d))?"
    )


_RANGE = rf"{_amount('low')}(?:(?: ?(?P<period>{_PERIOD}))? ?{_DASH} ?{_amount('high')})?"


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use: many runs never meet a salary in words."""
    return re.compile(source, re.IGNORECASE)


def parse_salary(text: object, currency: str | None = None) -> Salary | None:
    """Read pay written for people. `currency` settles a missing or shared sign, such as `$`."""
    words = clean(text)
    if words is None:
        return None
    return _read(words, _code(currency)) if len(words) <= _LONGEST_TEXT else Salary(text=words)


def salary_from(
    minimum: object, maximum: object, currency: object, period: object, text: object = None
) -> Salary | None:
    """Pay from a vendor's fields, in major units. With no amounts there, `text` is read."""
    salary = _from_fields(minimum, maximum, currency, period, text)
    # These are what a bare `$` or `¥` is read as, until the posting's place says otherwise.
    if salary and salary.text and salary.currency == _code(currency) in ("USD", "JPY"):
        return SalaryInNamedCurrency(*astuple(salary))
    return salary


def _from_fields(
    minimum: object, maximum: object, currency: object, period: object, text: object
) -> Salary | None:
    code, per = _code(currency), _period_named(period)
    thousandths = _has_thousandths(code, per)
    low, high = _figure(minimum, thousandths), _figure(maximum, thousandths) or None
    if not code and (low or high):
        signed = parse_salary(minimum if low else maximum)
        code = signed.currency if signed else None
    if (low or high) and not (low and high and low > high):
        return Salary(_minor(low, code), _minor(high, code), code, per, clean(text))
    if low and high:
        return Salary(text=clean(text) or f"{low:f} - {high:f} {code or ''}".strip())
    said = parse_salary(text, code)
    if said and per and not said.period and (said.min_minor or said.max_minor):
        return Salary(said.min_minor, said.max_minor, said.currency, per, said.text)
    return said


def plain(words: str) -> str:
    """Text with ordinary digits and spaces, and none of the invisible marks that split a range."""
    if not words.isascii():
        words = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", words)).split())
    return _SPACE_AFTER_COMMA.sub(r"\1", words)


def figure_at(text: str, start: int) -> tuple[Salary | None, int]:
    """The amount or range at or after `start` in `plain` text, and where it ends.

    Whether it is pay at all is for the caller to judge.
    """
    match = _pattern(_RANGE).search(text, start)
    if not match:
        return None, len(text)
    return _reading(match, None, match[0].strip()) if _signs(match) else None, match.end()


@lru_cache(maxsize=1024)
def _read(words: str, hint: str | None) -> Salary:
    text = plain(words)
    readings = {_reading(match, hint, words) for match in _pay_figures(text)}
    return (readings.pop() if len(readings) == 1 else None) or Salary(text=words)


def _pay_figures(text: str) -> list[re.Match[str]]:
    """The amounts and ranges that are money, and are not a bonus or another extra."""
    found: list[re.Match[str]] = []
    for match in _pattern(_RANGE).finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        added = found and _pattern(r"(?: \+|\bplus\b)[^.,;•|]*$").search(before, found[-1].end())
        if not added and _is_money(match, before, after) and not _is_extra(before, after):
            found.append(match)
    return found


def _is_extra(before: str, after: str) -> bool:
    named = rf" ?(?:{_PERIOD} )?(?!plus|with|and|incl|excl|base|before)(?:[a-z]+ )?{_EXTRA}"
    return bool(_pattern(rf"{_EXTRA}[^.;•|]*$").search(before) or _pattern(named).match(after))


def _is_money(match: re.Match[str], before: str, after: str) -> bool:
    """Not "PHP 8", "5k run", "10pm" or "EBA 2018"."""
    signs, period = _signs(match), _period_around(match)
    multiple = match["low_times"] or match["high_times"]
    digits = sum(map(str.isdigit, match["high"] or match["low"]))
    if signs:
        return bool(period or multiple or digits > 2 or not CURRENCIES.issuperset(signs))
    if multiple and (match["high"] or period):
        return True
    if not _pattern(_LEAD).fullmatch(before):
        return False
    if period:
        return period == "hour" or digits > 2
    alone = _pattern(rf"{_QUALIFIER}*$| ?(?:\+|plus)").match(after)
    return bool(alone and (multiple or digits > 3))


def _reading(match: re.Match[str], hint: str | None, words: str) -> Salary | None:
    before, after = match.string[: match.start()], match.string[match.end() :]
    currencies = _currencies(match, hint)
    if len(currencies) > 1 or _is_fragment(match, before, after):
        return None
    currency = currencies.pop() or None
    period = _period_around(match)
    low, high = _bounds(match, _has_thousandths(currency, period))
    if not high or low is None or low > high or high >= _LARGEST:
        return None
    least, most = _minor(low, currency), _minor(high, currency)
    if not match["high"]:
        if _pattern(rf"{_START}(?:{UP_TO}):? ?$").search(before):
            least = None
        elif _pattern(rf"{_START}(?:{FROM}):? ?$").search(before) or _pattern(
            rf"\+(?! ?[\w$€£])|\+ ?(?:{_PERIOD}|{CODE})| \+$| ?(?:[~〜]|以上|or more|and up|min)"
        ).match(after):
            most = None
    return Salary(least, most, currency, period, words)


def _is_fragment(match: re.Match[str], before: str, after: str) -> bool:
    """Whether the figure goes on, or began, in a way that was not understood."""
    if match["and"] and not _pattern(rf"\b(?:{BETWEEN}):? $").search(before):
        return True
    if _pattern(r"\d[a-z]? ?(?:[-–—/x×*]|to) ?$|^[-−]$").search(before):
        return True
    goes_on = (
        rf"(?!{_PERIOD})[a-z]|\d| ?(?:[-–—/]|to) ?[$€£]?\d"
        rf"| ?(?:mil+\w*|mm|mn|bn|billion|grand|l|juta|jt|tr|triệu|tkr|млн|億|亿|百){_END}"
    )
    return bool(_pattern(goes_on).match(after))


def _has_thousandths(currency: str | None, period: Period | None) -> bool:
    """Whether `22.125` could be a little over 22."""
    return exponent(currency) > 2 or (period == "hour" and exponent(currency) > 0)


def _bounds(match: re.Match[str], thousandths: bool) -> tuple[Decimal | None, Decimal | None]:
    low_times, high_times = (
        MULTIPLES.get((match[name] or "").lower(), 1) for name in ("low_times", "high_times")
    )
    low = _decimal(match["low"], unsure=low_times > 1 or thousandths)
    if not match["high"]:
        return (low * low_times, low * low_times) if low else (None, None)
    high = _decimal(match["high"], unsure=high_times > 1 or thousandths)
    if low is None or high is None:
        return None, None
    if low_times == 1 and low <= high:  # 70-80k
        low_times = high_times
    elif high_times == 1 and low <= high < low * 4 and high < 1000:  # 70k-80
        high_times = low_times
    low, high = low * low_times, high * high_times
    # "140 - 160000" and "15 - 120k" probably, but not surely, leave out a multiple.
    return (None, None) if 0 < low < 1000 and high > low * 100 else (low, high)


def _decimal(number: str, *, unsure: bool) -> Decimal | None:
    """`unsure`: three digits after a lone mark may be decimals, as in dinars or `1.250k`."""
    if re.fullmatch(r"\d+(?:[.,]\d\d?)?|\d{4,}\.\d+", number):
        return Decimal(number.replace(",", "."))
    grouped = re.fullmatch(
        r"([1-9]\d{0,2}([ .,'’])(?:\d\d,)*\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d{1,3}))?", number
    )
    if not grouped or (unsure and re.fullmatch(r"\d+\.\d{3}", number)):
        return None
    return Decimal(f"{re.sub(r'[^0-9]', '', grouped[1]) or 0}.{grouped[3] or 0}")


def _signs(match: re.Match[str]) -> list[str]:
    marks = " ".join(
        filter(None, match.group("low_before", "low_after", "high_before", "high_after"))
    )
    return _pattern(f"{CODE}|{_SIGN}").findall(marks)


def _currencies(match: re.Match[str], hint: str | None) -> set[str]:
    """Every currency the figure is said to be in; the empty string if none."""
    signs = _signs(match)
    if named := {code for sign in signs if (code := _code(sign))}:
        return named
    nearby = set(_pattern(rf"\b{CODE}\b").findall(match.string))
    if not signs:
        lakhs = "lpa" in match[0].lower()
        return nearby or {hint or ("INR" if lakhs else "")}
    result: set[str] = set()
    for sign in signs:
        options = SHARED_SIGNS.get(sign.lower(), ("",))
        result |= nearby.intersection(options) or {hint if hint and hint in options else options[0]}
    return result


def _period_around(match: re.Match[str]) -> Period | None:
    before, after = match.string[: match.start()], match.string[match.end() :]
    following = _pattern(rf"{_QUALIFIER}*+({_PERIOD})").match(after)
    if said := following[1] if following else match["period"]:
        word = re.sub(rf"^{PER}", "", said.lower())
        return ADVERBS.get(word) or UNITS.get(word)
    if "lpa" in match[0].lower():
        return "year"
    preceding = _pattern(
        rf"(?<![\w-])(?<!bi )(?<!semi )(?<!hours )(?<!hrs )(?<!days )"
        rf"({_ADVERB}|per {_UNIT}){_END}(?!,)"
        rf"(?:{FROM}|{UP_TO}|{_QUALIFIER}|pay|rate|range|wage|compensation|of|is|{BETWEEN}|von|van|d[aei]|[:)-])*$"
    ).search(before, max(len(before) - 100, 0))
    return _period_named(preceding[1]) if preceding else None


def _period_named(value: object) -> Period | None:
    """`per-year-salary`, `1 YEAR`, `yearly`; not `2 WEEK`, `bi-weekly` or `semi-month-salary`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", (clean(value) or "")[:60]).lower()
    words = set(re.findall(r"[^\W_]+", text)) - {"1", "a", "per", "salary", "wage", "rate", "pay"}
    word = words.pop() if len(words) == 1 else text
    return ADVERBS.get(word) or UNITS.get(word) or UNITS.get(word.removesuffix("s"))


def _code(value: object) -> str | None:
    text = clean(value) or ""
    return text.upper() if text.upper() in CURRENCIES else SIGNS.get(text.lower())


def _figure(value: object, thousandths: bool) -> Decimal | None:
    """One amount in a field of its own."""
    text = clean(value)
    if not text or len(text) > 40:
        return None
    # A machine's "45000.000" has decimals, but a person's "45.000" has none.
    grouped = isinstance(value, str) and not thousandths and re.fullmatch(r"\d{1,3}\.\d{3}", text)
    if not grouped and re.fullmatch(r"\d+(?:\.\d+)?", text):
        figure: Decimal | None = Decimal(text)
    elif match := _pattern(_amount("low")).fullmatch(text):
        times = MULTIPLES.get((match["low_times"] or "").lower(), 1)
        figure = _decimal(match["low"], unsure=times > 1 or thousandths)
        figure = figure and figure * times
    else:
        return None
    return figure if figure is not None and figure < _LARGEST else None


def _minor(major: Decimal | None, currency: str | None) -> int | None:
    if major is None:
        return None
    return int(major.scaleb(exponent(currency)).to_integral_value(ROUND_HALF_UP))
