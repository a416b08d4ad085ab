"""The links that narrow a search, each with the number of postings that it leads to.

- A link sets one parameter, so each choice is one chip.
- It carries the place or the company that was counted, never a name that another may share.
- A group is counted without its own choice, which its links replace.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from jobmonitor.core.alerts.rules import UNSTATED
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.money import exponent, yearly
from jobmonitor.core.words import fold
from jobmonitor.facts import LEVELS
from jobmonitor.facts.exchange import convert
from jobmonitor.facts.gazetteer.atlas import area_with_key
from jobmonitor.services.queries import ANY_RULE, REMOTE, STATED, Facets, JobQuery, count_paying
from jobmonitor.web import arguments
from jobmonitor.web.formats import here, word
from jobmonitor.web.site import site

MOST_COUNTED = 2_000

_SAMPLE = 400  # Enough to find a group's other choices, where no count is whole anyway.
_LISTED = 20
_LEVELS = (*LEVELS, UNSTATED)
_CHIPS = {
    "q": "“{}”",
    "location": "In {}",
    "new": "New in {}",
    "held_back": "Held back",
    "closed": "Closed in {}",
    "since": "First seen in {}",
    "as_of": "Open at {}",
    "min_salary": "Pays at least {}",
    "pay": "States {} or more",
    "convert_pay": "Convert pay: {}",
    "require": "States its {}",
    "sponsorship": "Sponsorship {}",
    "tags": "Tag: {}",
}
_WHOLE_CHIPS = {
    ("rule", ANY_RULE): "Matches a rule",
    ("place", REMOTE): "Remote",
    ("pay", STATED): "States its pay",
    ("as_of", "0s"): "With hidden jobs",
}


class Option(NamedTuple):
    label: str
    postings: int
    url: str  # Chooses it, or lets it go if it is chosen.
    chosen: bool
    also_url: str | None = None  # Adds it to the group's choices.


class Facet(NamedTuple):
    heading: str
    options: list[Option]
    more: bool  # Counting stopped early, so each count is the least that there are.


class Chip(NamedTuple):
    label: str
    url: str  # The same page without it.


def chips() -> list[Chip]:
    """Every filter in force. A company on several boards is one chip."""
    found = []
    for name in (name for name in arguments.FILTER_NAMES if name != "order"):
        labels = {value: _chip_label(name, value) for value in arguments.terms(name)}
        for label in dict.fromkeys(labels.values()):
            others = [value for value in labels if labels[value] != label]
            found.append(Chip(label, here(**{name: arguments.as_typed(name, others)})))
    return found


def _chip_label(name: str, value: str) -> str:
    if (name, value) in _WHOLE_CHIPS:
        return _WHOLE_CHIPS[name, value]
    if name == "place":
        return f"In {place_name(value)}"
    if name == "company" and (company := BoardCompany.named_by(value)):
        value = company.name
    shown = word(value) if name in ("state", "mark", "level") else value
    return _CHIPS.get(name, f"{word(name)}: {{}}").format(shown)


def place_name(key: str) -> str:
    area = area_with_key(key)
    return area.label if area else key


def groups(filters: Mapping[str, Any], found: Facets) -> list[Facet]:
    def counted_with(**changes: object) -> Facets:
        rest = {
            key: value for key, value in {**filters, **changes}.items() if value not in (None, [])
        }
        if rest == filters:
            return found
        return JobQuery(site().workspace, rest).facets(_SAMPLE if found.more else MOST_COUNTED)

    def counts(name: str, wider: Facets) -> Counter[Any]:
        # Where counting stops early, the narrower search may have seen more of a value.
        narrower = found.counts[name] if wider.more else []
        return Counter(dict(wider.counts[name])) | Counter(dict(narrower))

    def group(
        heading: str,
        name: str,
        options: Callable[[Counter[Any]], Iterable[Option]],
        **without: object,
    ) -> Facet:
        wider = counted_with(**without)
        shown = [each for each in options(counts(name, wider)) if each.postings or each.chosen]
        return Facet(heading, shown, wider.more)

    def roles(found: Counter[str]) -> Iterator[Option]:
        # `role` and `title` are alternatives, so beside a title a role would widen the search.
        return iter(()) if "title" in filters else _commonest("role", found, role_label)

    pay = counted_with(pay=None)
    every = [
        group("Role", "role", roles, role=None),
        group("Country", "country", _places, place=_places_but("country:", "city:")),
        group("City", "city", _places, place=_places_but("city:")),
        group("Remote", "remote", _remote, place=_places_but(REMOTE)),
        group("Level", "level", _levels, level=None),
        Facet("Pay", [each for each in _pay(pay) if each.postings or each.chosen], pay.more),
        group("Visa sponsorship", "sponsorship", _sponsorship, sponsorship=None),
        group("Company", "company", _companies, company=None),
        group("Tag", "tags", lambda tags: _commonest("tags", tags), tags=None),
    ]
    return [each for each in every if each.options]


def _places_but(*kinds: str) -> list[str]:
    return [key for key in arguments.texts("place") if not key.startswith(kinds)]


def _places(counts: Counter[str]) -> Iterator[Option]:
    """Choosing a country lets go of the city."""
    for key, postings in counts.most_common(_LISTED):
        is_city = key.startswith("city:")
        if chosen := key in arguments.texts("place"):
            places = [other for other in arguments.texts("place") if other != key]
        else:
            places = [*(_places_but("city:") if is_city else _places_but("country:", "city:")), key]
        yield Option(_short_name(key, counts), postings, here(place=places), chosen)


def _short_name(key: str, others: Iterable[str]) -> str:
    """A city's name alone, unless it is the name of another one too."""
    area = area_with_key(key)
    if area is None:
        return key
    named_alike = (area_with_key(other) for other in others if other != key)
    return area.label if any(each and each.name == area.name for each in named_alike) else area.name


def _remote(counts: Counter[str]) -> Iterator[Option]:
    others, chosen = _places_but(REMOTE), REMOTE in arguments.texts("place")
    yield Option(
        "Remote", counts["yes"], here(place=others if chosen else [*others, REMOTE]), chosen
    )


def _levels(counts: Counter[str]) -> Iterator[Option]:
    return (_any_of("level", [level], counts[level], word(level)) for level in _LEVELS)


def _commonest(
    key: str, counts: Counter[str], label: Callable[[str], str] = str
) -> Iterator[Option]:
    for name, postings in counts.most_common(_LISTED):
        yield _any_of(key, [name], postings, label(name))


def role_label(role: str) -> str:
    return role.upper() if role in ("hr", "it", "qa") else role.replace("-", " ").capitalize()


def _companies(counts: Counter[Any]) -> Iterator[Option]:
    for employer, postings in counts.most_common(_LISTED):
        yield _any_of("company", employer.terms, postings, employer.name)


def _sponsorship(counts: Counter[str]) -> Iterator[Option]:
    yield _one_of("sponsorship", "offered", counts["yes"], "Offered")
    yield _one_of("sponsorship", "possible", counts["yes"] + counts[UNSTATED], "Not ruled out")


def _pay(found: Facets) -> Iterator[Option]:
    """Round sums in the commonest currency, near the quartiles of what is paid."""
    yield _one_of("pay", STATED, len(found.paying), "Stated")
    pays = [pay for each in found.paying if (pay := yearly(each.facts["pay"])) and pay.max_minor]
    if not pays:
        return
    currency = Counter(pay.currency for pay in pays).most_common(1)[0][0]
    converted = (convert(pay.max_minor or 0, pay.currency, currency) for pay in pays)
    tops = sorted(minor / 10 ** exponent(currency) for minor in converted if minor is not None)
    for least in _round_quartiles(tops):
        postings = count_paying(site().workspace, found, f"{least} {currency}")
        yield _one_of("pay", f"{least} {currency}", postings, f"{least:,} {currency} or more")


def _round_quartiles(ordered: Sequence[float]) -> list[int]:
    quartiles = (int(ordered[len(ordered) * quarter // 4]) for quarter in (1, 2, 3))
    return sorted({n - n % 10 ** (len(str(n // 2)) - 1) for n in quartiles if n >= 1_000})


def _one_of(key: str, value: str, postings: int, label: str) -> Option:
    chosen = arguments.text(key) == value
    return Option(label, postings, here(**{key: None if chosen else value}), chosen)


def _any_of(key: str, values: Sequence[str], postings: int, label: str) -> Option:
    """For a filter that takes several values, of which any may hold."""

    def url(terms: Sequence[str]) -> str:
        return here(**{key: arguments.as_typed(key, terms)})

    given, own = arguments.terms(key), set(map(fold, values))
    others = [each for each in given if fold(each) not in own]
    if len(others) < len(given):
        return Option(label, postings, url(others), True)
    return Option(label, postings, url(values), False, url([*others, *values]) if others else None)
