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
    from jobmonitor.facts.applying import read_deadline, read_talent_pool
    from jobmonitor.facts.employment import read_employment
    from jobmonitor.facts.level import read_level
    from jobmonitor.facts.pay import read_pay
    from jobmonitor.facts.places import read_places
    from jobmonitor.facts.prose import Prose
    from jobmonitor.facts.roles import read_roles
    from jobmonitor.facts.sponsorship import read_sponsorship
    from jobmonitor.facts.years import read_years

    where = whereabouts or read_places(content)
    title, text = Prose(content.get("title") or ""), Prose(content.get("description") or "")
    extra = content.get("extra") or {}
    level = read_level(title.text, extra.get("level"))
    roles = read_roles(title.text, content.get("department") or "", text)
    talent_pool = read_talent_pool(title.text, text)
    readings = {
        "roles": roles,
        "talent_pool": talent_pool,
        "deadline": read_deadline(content, text, where.countries),
        "level": level,
        "years": read_years(text) or read_years(title),
        "sponsorship": read_sponsorship(title, text),
        "employment": read_employment(
            content.get("employment_type") or "", title.text, level, text
        ),
        "pay": read_pay(content, title, text, where.countries),
    }
    because = {name: reading.because for name, reading in readings.items() if reading}
    return {
        "countries": list(where.countries),
        "cities": list(where.cities),
        "regions": list(where.regions),
        "remote": where.remote,
        **{name: reading and reading.value for name, reading in readings.items()},
        "roles": list(roles.value) if roles else [],
        "talent_pool": bool(talent_pool),
        "workplace": where.workplace,
        "because": {**where.because, **because},
    }
