"""Runs every reader on a posting. `facts.derive` loads this on first use."""

from typing import Any

from jobmonitor.core.postings.content import Content
from jobmonitor.facts.applying import read_deadline, read_talent_pool
from jobmonitor.facts.employment import read_employment
from jobmonitor.facts.level import read_level
from jobmonitor.facts.pay import read_pay
from jobmonitor.facts.places import Whereabouts, read_places
from jobmonitor.facts.prose import Prose
from jobmonitor.facts.roles import read_roles
from jobmonitor.facts.sponsorship import read_sponsorship
from jobmonitor.facts.years import read_years


def read_facts(content: Content, whereabouts: Whereabouts | None) -> dict[str, Any]:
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
