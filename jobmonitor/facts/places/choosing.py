"""Chooses what each name means, so that the names make as few and as likely places as they can.

"Paris, TX" could be two places, but is likelier one. Each place costs more the less known it is,
a name that only says where its neighbour lies costs little, and the cheapest reading wins.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from jobmonitor.facts import Home
from jobmonitor.facts.gazetteer import ANYWHERE, Area
from jobmonitor.facts.places.mentions import AMBIGUOUS_CODES, COMMON, Gap, Mention

_A_PLACE = 11.0
_IGNORING_ALONE = 9.5
_IGNORING = 6.3
_SUPPORT = {"city": 0.4, "metro": 0.3, "state": 0.3, "country": 0.3, "region": 0.3}
_SUPPORT_BY_COUNTRY_CODE = 0.8
_SUPPORT_BY_NEIGHBOUR = 1.5
_STATED_COUNTRY = 3.0
_HEAVIEST = 10.0  # With more, the Denmark of "Aarhus, Denmark" would be a place of its own.
_COUNTRY_OF_OTHERS = 0.45
_FARTHEST_SUPPORT = 4
_SUBURB_KM = 30
_VILLAGE = 4.2
_WELL_KNOWN = 5.7
_LARGE_TOWN = 100_000
_TIMES_SMALLER = 10
_WORLD_CITY = 6.4
_BY_NAME = 7.0  # A country or region that is named outright weighs more than this.


class PlaceGroup(NamedTuple):
    """The mentions `first` to `last` name `area`. `around` is what the others of them name."""

    area: Area
    weight: float
    first: int
    last: int
    around: tuple[Area, ...]


def likely_countries(mentions: list[Mention]) -> Counter[str | None]:
    return Counter(mention.meanings[0].area.country for mention in mentions)


def choose(
    mentions: list[Mention], stated: frozenset[str], nearby: Counter[str | None]
) -> list[PlaceGroup]:
    """`stated` are the countries that the board gave, and `nearby` those of the whole text."""
    ending: list[list[tuple[float, PlaceGroup]]] = [[] for _ in mentions]
    for at in range(len(mentions)):
        for cost, group in _groups_around(mentions, at, stated, nearby):
            ending[group.last].append((cost, group))
    # The cheapest reading of the first N mentions, and the group that it ends with.
    costs, last_groups = [0.0], list[PlaceGroup | None]([None])
    for mention, options in zip(mentions, ending, strict=True):
        best, chosen = costs[-1] + _ignoring(mention), None
        for cost, group in options:
            if costs[group.first] + cost < best:
                best, chosen = costs[group.first] + cost, group
        costs.append(best)
        last_groups.append(chosen)
    groups, count = [], len(mentions)
    while count:
        if chosen := last_groups[count]:
            groups.append(chosen)
        count = chosen.first if chosen else count - 1
    return _credible(groups[::-1], mentions)


def choose_at_home(
    mentions: list[Mention], abroad: list[PlaceGroup], home: Home, nearby: Counter[str | None]
) -> list[PlaceGroup]:
    """Reads bare names in the board's home country. `abroad` is the reading without it.

    A firm in the US may well have an office in Dublin, so where the home was only learnt, a
    well-known city gives way to none but a namesake that is large, or not far smaller than itself.
    """
    at_home = choose(mentions, frozenset([home.country]), nearby)
    is_well_known = any(
        group.weight >= _WELL_KNOWN and group.area.kind == "city" for group in abroad
    )
    largest = max((group.area.population for group in abroad), default=0)
    large_enough = min(_LARGE_TOWN, largest / _TIMES_SMALLER)
    is_large = all(group.area.population >= large_enough for group in at_home)
    return at_home if home.is_set or is_large or not is_well_known else abroad


def _ignoring(mention: Mention) -> float:
    return _IGNORING_ALONE if mention.is_alone else _IGNORING


def _groups_around(
    mentions: list[Mention], at: int, stated: frozenset[str], nearby: Counter[str | None]
) -> Iterator[tuple[float, PlaceGroup]]:
    mention = mentions[at]
    likeliest = mention.meanings[0].area.country
    neighbours = mentions[max(at - 1, 0) : at] + mentions[at + 1 : at + 2]
    among_countries = any(each.meanings[0].area.kind == "country" for each in neighbours)
    for area, weight in mention.meanings:
        if area.country in stated:
            weight = min(weight + _STATED_COUNTRY, _HEAVIEST)
        elif nearby[area.country] > (area.country == likeliest):
            weight += _COUNTRY_OF_OTHERS
        if mention.is_code and among_countries and area.kind == "country":
            weight += 1.2  # In "US/CA", CA is Canada.
        after = _supporters(mentions, at, area, 1)
        for first, cost_before, named_before in _supporters(mentions, at, area, -1):
            for last, cost_after, named_after in after:
                if first < last or _may_stand_alone(mention, area, weight):
                    group = PlaceGroup(area, weight, first, last, named_before + named_after)
                    yield _A_PLACE - weight + cost_before + cost_after, group


def _may_stand_alone(mention: Mention, area: Area, weight: float) -> bool:
    if area.key == ANYWHERE:
        return mention.is_alone
    if area.kind == "city" and weight < _VILLAGE and mention.has_company:
        return False  # In "Chase Tower", the name is more likely a firm's.
    if not mention.is_code:
        return mention.name not in COMMON or mention.is_alone
    if mention.name in AMBIGUOUS_CODES:
        return False
    return mention.is_alone or weight >= _BY_NAME or area.country == "US"


def _supporters(
    mentions: list[Mention], at: int, area: Area, step: int
) -> list[tuple[int, float, tuple[Area, ...]]]:
    """Each way to take in the mentions on one side: the farthest, the cost, and what they name."""
    ways: list[tuple[int, float, tuple[Area, ...]]] = [(at, 0, ())]
    cost, named = 0.0, tuple[Area, ...]()
    for other in range(at + step, at + step * (_FARTHEST_SUPPORT + 1), step):
        if not 0 <= other < len(mentions):
            break
        mention, gap = mentions[other], mentions[max(other, other - step)].gap
        if gap == Gap.OR or (gap == Gap.SLASH and area.kind != "city"):
            break
        if step > 0 and mention.follows_remote and area.kind == "city":
            break
        if support := _support(mention, area, gap, other - at):
            if support[0] in named and support[0].kind == "country" and gap >= Gap.COMMA:
                break
            cost, named = cost + support[1], (*named, support[0])
            ways.append((other, cost, named))
        elif mention.meanings[0].weight >= _WELL_KNOWN and mention.is_alone:
            break
        else:
            cost += _ignoring(mention)
    return ways


def _support(mention: Mention, area: Area, gap: Gap, offset: int) -> tuple[Area, float] | None:
    """The meaning of `mention` that holds `area`, and the cost of reading it so."""
    for around, _ in mention.meanings:
        if around.key in area.keys and (around.kind != "city" or area.kind == "city"):
            if around.kind == "region" and area.kind in ("country", "region") and gap >= Gap.COMMA:
                return None  # "UK, Europe" offers both, where "Europe - UK" narrows.
            if mention.is_code and around.kind == "country" and mention.name != "us":
                return around, _SUPPORT_BY_COUNTRY_CODE
            return around, _SUPPORT[around.kind]
    # A district is often written with its city, and the data does not say which that is.
    city = mention.meanings[0].area
    if abs(offset) == 1 and gap < Gap.SLASH and city.kind == "city" and area.country != "US":
        is_far_larger = city.population > 4 * area.population
        if is_far_larger and city.km_to(area.latitude, area.longitude) < _SUBURB_KM:
            return city, _SUPPORT_BY_NEIGHBOUR
    return None


def _credible(groups: list[PlaceGroup], mentions: list[Mention]) -> list[PlaceGroup]:
    """Of each alternative's groups, those that no better one contradicts."""
    alternatives: list[list[PlaceGroup]] = []
    last = -1
    for group in groups:
        gap = max(mention.gap for mention in mentions[last + 1 : group.first + 1])
        if not alternatives or gap >= Gap.SLASH:
            alternatives.append([])
        alternatives[-1].append(group)
        last = group.last
    return [group for each in alternatives for group in _uncontradicted(each, mentions)]


def _uncontradicted(groups: list[PlaceGroup], mentions: list[Mention]) -> list[PlaceGroup]:
    if len(groups) == 1:
        return groups
    if len(groups) == 2 and _is_unlisted_namesake(groups[0], groups[1], mentions):
        return groups[1:]
    has_city = any(group.area.kind == "city" for group in groups)
    firmness = [_firmness(group, mentions[group.first], has_city) for group in groups]
    firmest = max(firmness)
    kept = [group for group, firm in zip(groups, firmness, strict=True) if firm >= min(firmest, 3)]
    if firmest < 2:
        kept = [max(kept, key=lambda group: group.weight)]
    countries = {group.area.country for group in kept}
    # A small town that is listed beside others of its country is believed too.
    return [
        group
        for group in groups
        if group in kept
        or (
            group.area.country in countries
            and group.area.kind == "city"
            and mentions[group.first].is_alone
            and mentions[group.first].gap != Gap.HYPHEN
        )
    ]


def _is_unlisted_namesake(town: PlaceGroup, around: PlaceGroup, mentions: list[Mention]) -> bool:
    """In "Leeds, MA" and "Salamanca, Peru" the town is a small one that the data lacks."""
    if town.area.kind != "city" or town.first < town.last or town.weight >= _WORLD_CITY:
        return False
    mention = mentions[around.first]
    if mention.gap != Gap.COMMA or town.area.country == around.area.country:
        return False
    if mention.is_code and around.weight < _BY_NAME:
        return around.area.country == "US" and town.area.country in ("GB", "IE", "CA", "AU", "NZ")
    return around.area.kind in ("state", "country") and around.weight >= _WELL_KNOWN


def _firmness(group: PlaceGroup, mention: Mention, has_city: bool) -> int:
    """3 is believed whatever stands beside it. Below that, only the firmest are."""
    if group.first < group.last:
        return 3
    if mention.is_code and group.weight < _BY_NAME:
        return 2 if has_city or not mention.is_alone else 3
    if group.area.kind in ("country", "region") and group.weight >= _BY_NAME:
        return 3
    if group.weight >= _WELL_KNOWN:
        return 3 if mention.is_alone else 2
    return 1 if mention.is_alone else 0
