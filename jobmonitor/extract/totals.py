"""The number of postings that a line such as "Showing 1-10 of 1,234 jobs" declares."""

import re

_LONGEST_TEXT = 300
_NUMBER = r"(?>\d{1,3}(?:[,.'’ ]\d{3})+(?!\d)|\d+)"
_OF = r"(?:\b(?:of|von|sur|de|di|van|av|af|z)\b|/)"
_PAGING = re.compile(
    rf"\b(?:page|seite|página|pagina) \d+(?: ?{_OF} ?\d+)?|\d+ pages\b"
    rf"|\d+(?: \w+)? (?:per|a|par|pro|por) (?:page|seite|página)"
    rf"|{_NUMBER} ?(?:[-–—]|to|bis|à) ?{_NUMBER}",
    re.IGNORECASE,
)
_INEXACT = re.compile(
    r"^\d+ ?/ ?\d+$|\d ?\+|\d[km]\b|\d[.,]\d\d?(?!\d)|[~>]"
    r"|\b(?:about|around|approx\w*\.?|over|more than|at least|up to|top|latest|first|last|plus de"
    r"|über|mehr als|más de) \d",
    re.IGNORECASE,
)
_OUT_OF = re.compile(rf"{_OF} ?({_NUMBER})", re.IGNORECASE)
_NONE = re.compile(
    r"\bno (?:\w+ ){0,2}(?:jobs|results|positions|openings|roles|vacancies)\b", re.IGNORECASE
)


def total_in(text: str) -> int | None:
    """None when the line gives an estimate, counts pages, or has several candidates."""
    if len(text) > _LONGEST_TEXT or _INEXACT.search(text):
        return None
    if not re.search(r"\d", text):
        return 0 if _NONE.search(text) else None
    rest = _PAGING.sub(" ", text)
    numbers = _OUT_OF.findall(rest) or re.findall(rf"(?<![A-Za-z\d]){_NUMBER}", rest)
    totals = {int(re.sub(r"\D", "", number)) for number in numbers}
    return totals.pop() if len(totals) == 1 else None
