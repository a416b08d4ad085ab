"""Which postings are one company's, for facets and statistics.

- A company is known by its name on one board: see `core.companies`.
- Boards are one company's if the config gives them the same `company`.
- Postings that name no company belong to the board's own: the config's, or else the only one that
  its other postings name. So a move to a vendor that states the name splits nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from jobmonitor.config import Source
from jobmonitor.core.companies import BoardCompany, name_key

Stated = tuple[str | None, str]
"""A posting's company, and its source."""


class Employer(NamedTuple):
    name: str  # Where others have the same, with its board.
    terms: tuple[str, ...]  # The values of `company` that choose its postings and no others.


def employers_of(found: Counter[Stated], sources: Mapping[str, Source]) -> dict[Stated, Employer]:
    """`found` says how many postings state each."""
    named = defaultdict(set)
    for company, source in found:
        if company:
            named[source].add(BoardCompany.of(company, source).key)
    groups: dict[tuple[str, str], list[Stated]] = defaultdict(list)
    for stated, _ in found.most_common():
        source = stated[1]
        own = sources[source].company if source in sources else None
        key = BoardCompany.of(*stated).key
        is_unnamed = key == BoardCompany.of(None, source).key
        if own and (is_unnamed or key == BoardCompany.of(own, source).key):
            key = "", name_key(own) or own
        elif is_unnamed and len(named[source]) == 1:
            (key,) = named[source]
        groups[key].append(stated)
    names = {key: _name(members, sources) for key, members in groups.items()}
    namesakes = Counter(name.casefold() for name in names.values())
    employers = {}
    for key, members in groups.items():
        name = names[key]
        if namesakes[name.casefold()] > 1:
            name += f" ({min(source for _, source in members)})"
        spellings = [BoardCompany.of(*stated) for stated in reversed(members)]
        terms = sorted({each.key: each.term for each in spellings}.values())
        employers.update(dict.fromkeys(members, Employer(name, tuple(terms))))
    return employers


def _name(members: list[Stated], sources: Mapping[str, Source]) -> str:
    """The commonest that its postings state."""
    source = members[0][1]
    own = sources[source].company if source in sources else None
    return next((company for company, _ in members if company), own or source)
