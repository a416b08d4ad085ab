"""What we make of a posting: its roles, places, level, years, sponsorship, pay and so on.

Facts are derived from stored content and its board's home country alone, so a better reader can
derive them again. Importing this package is cheap: the readers load when the first posting is read.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from jobmonitor.core.postings.content import Content

if TYPE_CHECKING:
    from jobmonitor.facts.places import Whereabouts

VERSION = 3
"""Raised whenever `derive` gives something else for the same content."""

LEVELS = ("intern", "junior", "mid", "senior", "staff", "manager", "executive")
EMPLOYMENTS = ("full_time", "part_time", "contract", "temporary", "internship")


class Home(NamedTuple):
    """The country in which a board's bare town names lie."""

    country: str
    is_set: bool  # By the user. One that was learnt gives way to a well-known city abroad.


def derive(content: Content, whereabouts: "Whereabouts | None" = None) -> dict[str, Any]:
    """A posting's `facts`, as JSON. `because` has the words behind each fact that is stated.

    `whereabouts` is what `read_places(content)` gave, if the caller has read it already.
    """
    from jobmonitor.facts.readers import read_facts

    return read_facts(content, whereabouts)
