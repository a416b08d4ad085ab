"""Proposing where a listing declares its total."""

import re

from parsel import Selector

from jobmonitor.extract.selectors import read_total
from jobmonitor.onboarding.shapes import names_of

_COUNT_CLASS = re.compile(r"count(?!r)|total|results?-(?:info|summary)", re.IGNORECASE)


def total_selector(page: Selector, rows: int, goes_on: bool) -> str | None:
    names = (name for element in page.root.iter("*") for name in names_of(element))
    for name in list(dict.fromkeys(filter(_COUNT_CLASS.search, names)))[:10]:
        total = read_total(page, name)
        if total is not None and (total > rows if goes_on else total >= rows):
            return name
    return None
