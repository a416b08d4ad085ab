"""How a list of postings divides by place, level, company and so on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from jobmonitor.config import Source
from jobmonitor.core.money import yearly
from jobmonitor.core.rules import UNSTATED
from jobmonitor.store.postings import Outline

NAMES = ("country", "city", "remote", "level", "pay", "sponsorship", "company", "tags")


class Facets(NamedTuple):
    """For each of `NAMES`, its values with their counts, the commonest first."""

    counts: dict[str, list[tuple[str, int]]]
    postings: int  # How many were counted.
    more: bool  # Whether there are further matches, which were not.
    top_pays: list[tuple[int, str]]  # The top of each yearly pay: minor units and currency.


def count_facets(found: Sequence[Outline], sources: Mapping[str, Source], *, more: bool) -> Facets:
    values: dict[str, list[str]] = {name: [] for name in NAMES}
    top_pays = []
    for source, company, facts in found:
        values["company"].append(company or source)
        values["tags"] += dict.fromkeys(sources[source].tags) if source in sources else ()
        if facts:
            values["country"] += facts["countries"]
            values["city"] += facts["cities"]
            values["remote"].append("yes" if facts["remote"] else "no")
            values["level"].append(facts["level"] or UNSTATED)
            values["pay"].append("stated" if facts["pay"] else UNSTATED)
            values["sponsorship"].append(facts["sponsorship"] or UNSTATED)
            if (pay := yearly(facts["pay"])) and pay.max_minor:
                top_pays.append((pay.max_minor, pay.currency))
    return Facets({name: _ranked(values[name]) for name in NAMES}, len(found), more, top_pays)


def _ranked(values: Iterable[str]) -> list[tuple[str, int]]:
    return sorted(Counter(values).items(), key=lambda pair: (-pair[1], pair[0]))
