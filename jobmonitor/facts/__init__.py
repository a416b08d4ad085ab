"""What we make of a posting: its places, level, years, sponsorship, employment and pay.

Facts are derived from stored content alone, so a better reader can derive them again. Importing
this package is cheap: the readers load when the first posting is read.
"""

from typing import TYPE_CHECKING, Any

from jobmonitor.core.postings.content import Content

if TYPE_CHECKING:
    from jobmonitor.facts.places import Whereabouts

VERSION = 2
"""Raised whenever `derive` gives something else for the same content."""

LEVELS = ("intern", "junior", "mid", "senior", "staff", "manager", "executive")
EMPLOYMENTS = ("full_time", "part_time", "contract", "temporary", "internship")


def derive(content: Content, whereabouts: "Whereabouts | None" = None) -> dict[str, Any]:
    """A posting's `facts`, as JSON. `because` has the words behind each fact that is stated.

    `whereabouts` is what `read_places(content)` gave, if the caller has read it already.
    """
    from jobmonitor.facts.employment import read_employment
    from jobmonitor.facts.level import read_level
    from jobmonitor.facts.pay import read_pay
    from jobmonitor.facts.places import read_places
    from jobmonitor.facts.prose import Prose
    from jobmonitor.facts.sponsorship import read_sponsorship
    from jobmonitor.facts.years import read_years

    where = whereabouts or read_places(content)
    title, text = Prose(content.get("title") or ""), Prose(content.get("description") or "")
    level = read_level(title.text, (content.get("extra") or {}).get("level"))
    readings = {
        "level": level,
        "years": read_years(text) or read_years(title),
        "sponsorship": read_sponsorship(title, text),
        "employment": read_employment(
            content.get("employment_type") or "", title.text, level, text
        ),
        "pay": read_pay(content.get("salary") or {}, title, text, where.countries),
    }
    because = {name: reading.because for name, reading in readings.items() if reading}
    return {
        "countries": list(where.countries),
        "cities": list(where.cities),
        "regions": list(where.regions),
        "remote": where.remote,
        **{name: reading and reading.value for name, reading in readings.items()},
        "because": {**where.because, **because},
    }
