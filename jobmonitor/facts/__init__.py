"""What we make of a posting: its places, level, years, sponsorship, employment and pay.

Facts are derived from stored content alone, so a better reader can derive them again. Importing
this package is cheap: the readers load when the first posting is read.
"""

from typing import Any

from jobmonitor.core.content import Content

VERSION = 1
"""Raised whenever `derive` gives something else for the same content."""

LEVELS = ("intern", "junior", "mid", "senior", "staff", "manager", "executive")
EMPLOYMENTS = ("full_time", "part_time", "contract", "temporary", "internship")


def derive(content: Content, whereabouts: Any = None) -> dict[str, Any]:
    """A posting's `facts`, as JSON. `because` has the words behind each fact that is stated.

    `whereabouts` is what `read_places(content)` gave, if the caller has read it already.
    """
    salary = content.get("salary") or {}
    has_amounts = salary.get("min_minor") or salary.get("max_minor")
    return {
        "countries": [],
        "cities": [],
        "regions": [],
        "remote": content.get("workplace") == "remote",
        "level": None,
        "years": None,
        "sponsorship": None,
        "employment": None,
        "pay": salary if has_amounts else None,
        "because": {},
    }
