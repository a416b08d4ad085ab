"""Targets for the readers of pay, dates and facts.

They are mostly regular expressions, inside which the fuzzer sees no coverage, so most input bytes
stand for whole words that the patterns know.
"""

import json
from itertools import pairwise

from benchmarks.fuzz.choices import stretched
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary, salary_from
from jobmonitor.facts import EMPLOYMENTS, LEVELS, derive

NOW = from_iso("2026-03-31T12:00:00Z")
MARKS = [*"\n\n-–.,:;?()/+  ", "\n- ", "İ", "ſ", "K", "ß", "٣", "²", "\u200d", "\u0301", "\ufdfa"]
NUMBERS = ["0", "1", "2", "5", "12", "29", "31", "000", "500", "2026", "90,000", "9" * 20, "1.5"]
MONEY = "$ € £ ¥ kr Kč lei USD CAD KWD k M 万 to and between from до up per hour year /hr RAL"
TIMES = "ago vor days Monaten years hours il y a March feb marca 年 月 前 T Z /Date( today an"
PROSE = """
    salary bonus pay we not no visa sponsorship sponsor offer available if but must citizen work
    right to years of experience or Senior Manager Intern I II Lead contract full-time type five
"""


def text_of(data: bytes, vocabulary: str) -> str:
    """Half of the byte values are words, with or without a space; the rest are ASCII."""
    words = [*vocabulary.split(), *NUMBERS, *MARKS]
    pieces = (
        chr(byte) if byte < 128 else words[(byte + after) % len(words)] + " " * (after % 3 > 0)
        for byte, after in pairwise(data)
    )
    return stretched("".join(pieces), data)


def check_pay(low: int | None, high: int | None) -> None:
    assert 0 <= (low or 0) <= (high or 2**62) < 2**63


def salary(data: bytes) -> None:
    text = text_of(data, MONEY)
    for found in (parse_salary(text), salary_from(text, text, text, text, text)):
        if found:
            check_pay(found.min_minor, found.max_minor)


def dates(data: bytes) -> None:
    text = text_of(data, TIMES)
    fixed, found = parse_date(text), parse_date(text, NOW)
    if fixed:
        assert found == fixed
    elif found:
        assert from_iso(found) <= NOW + DAY


def facts(data: bytes) -> None:
    text = text_of(data, f"{MONEY} {PROSE}")
    place = ("Toronto", "Oslo", "Santiago, Chile", "Shanghai")[len(data) % 4]
    found = derive({"title": text[:60], "description": text, "locations": [place]})
    assert json.loads(json.dumps(found)) == found
    assert found["level"] in (None, *LEVELS)
    assert found["employment"] in (None, *EMPLOYMENTS)
    for name in ("level", "years", "sponsorship", "employment", "pay"):
        assert (found[name] is not None) == bool(found["because"].get(name))
    if found["pay"]:
        check_pay(found["pay"]["min_minor"], found["pay"]["max_minor"])
