"""Values as people read them, the same in the terminal, alerts, exports and the dashboard.

Text from a board or a user stays text: it may not steer a terminal, a header or a spreadsheet.
"""

import re
from collections.abc import Callable, Sequence

from jobmonitor.core.times import DAY, HOUR, MINUTE

# Control characters, and the marks that turn the text around them back to front.
_STEERING = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"
_NOT_IN_A_LINE = re.compile(f"[{_STEERING}\t\n]+")
_NOT_IN_A_TEXT = re.compile(f"[{_STEERING}\ud800-\udfff\ufffe\uffff]")  # XML forbids the rest.
_FORMULA = re.compile(r"\t|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")
_COLOUR = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[()][0-B]")
_LONGEST_CELL = 32_000  # Excel holds 32,767 UTF-16 units, and spills the rest into new rows.
_TONES = {
    word: tone
    for tone, words in {
        "good": "active added restored complete healthy sent window offered",
        "warn": "pending_delete restore_pending fetch_failed partial failing pending overdue held",
        "bad": "degraded broken failed",
        "info": "modified sending saved applied interviewing",
    }.items()
    for word in words.split()
}


def one_line(text: str) -> str:
    return _NOT_IN_A_LINE.sub(" ", text)


def printable(text: str) -> str:
    """`text` with its tabs and line feeds, and no other control character."""
    return _NOT_IN_A_TEXT.sub("", text)


def without_colours(text: str) -> str:
    """Text that was copied from a terminal, without the codes that styled it."""
    return _COLOUR.sub("", text)


def inert(text: str) -> str:
    """`text` as a spreadsheet will show it, and not run it."""
    text = printable(text)
    most_bytes = 2 * _LONGEST_CELL
    if 2 * len(text) > _LONGEST_CELL and len(units := text.encode("utf-16-le")) > most_bytes:
        text = units[:most_bytes].decode("utf-16-le", "ignore") + "…"
    return f"'{text}" if _FORMULA.match(text) else text


def tone(word: str) -> str:
    """What a state, outcome or mark is coloured by: `good`, `warn`, `bad`, `info` or `plain`."""
    return _TONES.get(word, "plain")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(places: Sequence[str], most: int) -> str:
    """`Lima; Quito and 3 more`. A single further place takes no more room than saying so."""
    if len(places) <= most + 1:
        return "; ".join(places)
    return f"{'; '.join(places[:most])} and {len(places) - most:,} more"


def lasting(seconds: float) -> str:
    """A duration in words. `times.span` is the short form."""
    for unit, size in (("day", DAY), ("hour", HOUR)):
        if seconds >= 2 * size:
            return counted(round(seconds / size), unit)
    return f"{round(seconds / MINUTE)} min" if seconds >= MINUTE else "under a minute"


def ago(passed: float, duration: Callable[[float], str]) -> str:
    """`3h ago`, or `in 3h` for a time that is still to come."""
    return f"{duration(passed)} ago" if passed >= 0 else f"in {duration(-passed)}"
