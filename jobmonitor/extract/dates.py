"""Dates as boards write them. One that depends on today, or on the reader's country, is None."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from jobmonitor.core.times import from_iso, iso
from jobmonitor.extract.text import clean

# Outside these lie placeholders such as 0, 0001-01-01 and 9999-12-31.
_EARLIEST, _LATEST = from_iso("1980-01-01"), from_iso("2200-01-01")
_LONGEST_TEXT = 200

_MONTH_NAMES = (
    "january janvier januar jänner enero janeiro gennaio januari",
    "february février fevrier februar febrero fevereiro febbraio februari",
    "march mars märz mrz marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juin juni junio junho giugno",
    "july juillet juli julio julho luglio",
    "august août aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october octobre oktober octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december décembre dezember diciembre dezembro dicembre",
)
_MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for spelling in (name, name[:3], name[:4])
    if spelling != "jui"  # June or July.
}

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_YEAR = r"(?P<year>\d{4})"
_WRITTEN = tuple(
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_DAY}\.?[ -](?:of |de )?{_MONTH}\.?,?[ -](?:de )?{_YEAR}",
        rf"\b{_MONTH}\.? {_DAY},? {_YEAR}",
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
    )
)
_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)")
_RFC_2822 = re.compile(r"(?:\w+, ?)?\d\d? \w{3,9} \d{2,4} \d\d?:\d\d(?::\d\d)?(?! ?[AaPp][Mm]).*")
_EPOCH = re.compile(r"\d{9,13}(?:\.\d+)?")


def parse_date(value: object) -> str | None:
    """ISO 8601 in UTC. A time with no zone is taken as UTC, and a date alone as its midnight."""
    text = clean(value)
    if not text or len(text) > _LONGEST_TEXT:
        return None
    for read in (_epoch, _iso, _rfc_2822, _written):
        try:
            at = read(text)
        except (ValueError, OverflowError):
            continue
        if at is not None:
            return iso(at) if _EARLIEST <= at < _LATEST else None
    return None


def _epoch(text: str) -> float | None:
    if not _EPOCH.fullmatch(text):
        return None
    number = float(text)
    return number if number < _LATEST else number / 1000


def _iso(text: str) -> float:
    return from_iso(re.sub(r" ?(?:UTC|GMT|z)$| (?=[+-]\d\d:?\d\d$)", "", text))


def _rfc_2822(text: str) -> float | None:
    if not _RFC_2822.fullmatch(text):
        return None
    moment = parsedate_to_datetime(re.sub(r"(?<= [+-]\d\d):(?=\d\d$)", "", text))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _written(text: str) -> float | None:
    """The one date among the words, as in "Posted on Mar. 11, 2026"."""
    days: set[tuple[int, int, int]] = set()
    for form in _WRITTEN:
        for match in form.finditer(text):
            name = match["month"].lower()
            if month := int(name) if name.isdigit() else _MONTHS.get(name):
                days.add((int(match["year"]), month, int(match["day"])))
    for first, mark, second, year in _NUMERIC.findall(text):
        # Only Americans put the month first, and they do not write dots.
        orders = [(second, first)] if mark == "." else [(second, first), (first, second)]
        days |= {(int(year), int(month), int(day)) for month, day in orders if int(month) <= 12}
    return datetime(*days.pop(), tzinfo=UTC).timestamp() if len(days) == 1 else None
