"""The links that narrow a search, each with the number of postings that it leads to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from flask import request

from jobmonitor.core.alerts.rules import UNSTATED
from jobmonitor.core.money import exponent
from jobmonitor.core.words import fold, mentions
from jobmonitor.facts import LEVELS
from jobmonitor.facts.exchange import convert
from jobmonitor.facts.places import country_name
from jobmonitor.services.queries import ANY_RULE, Facets, JobQuery
from jobmonitor.web import arguments
from jobmonitor.web.formats import here, word
from jobmonitor.web.site import site

MOST_COUNTED = 2_000
LONGEST_TERM = 200  # A filter takes no longer one.

_SAMPLE = 400  # Enough to find a group's other choices, where no count is whole anyway.
_LISTED = 20
_LEVELS = (*LEVELS, UNSTATED)
_PAY_KEYS = ("min_salary", "convert_pay")
_CHIPS = {
    "q": "“{}”",
    "location": "In {}",
    "new": "New in {}",
    "held_back": "Held back",
    "closed": "Closed in {}",
    "since": "First seen in {}",
    "min_salary": "Pays at least {}",
    "convert_pay": "Convert pay: {}",
    "require": "States its {}",
    "sponsorship": "Sponsorship {}",
    "tags": "Tag: {}",
}


class Option(NamedTuple):
    label: str
    postings: int
    url: str  # Chooses it, or lets it go if it is chosen.
    chosen: bool


class Facet(NamedTuple):
    heading: str
    options: list[Option]
    more: bool  # Counting stopped early, so each count is the least that there are.


class Chip(NamedTuple):
    label: str
    url: str  # The same page without it.


def chips() -> list[Chip]:
    """Every filter in force."""
    found = []
    for name in (name for name in arguments.FILTER_NAMES if name != "order"):
        values = arguments.texts(name)
        for value in dict.fromkeys(values):
            shown = word(value) if name in ("state", "mark") else value
            label = _CHIPS.get(name, f"{word(name)}: {{}}").format(shown)
            label = "Matches a rule" if (name, value) == ("rule", ANY_RULE) else label
            found.append(Chip(label, here(**{name: [v for v in values if v != value]})))
    return found


def groups(filters: Mapping[str, Any], found: Facets) -> list[Facet]:
    """A group is counted without its own filter, so that its other choices show."""

    def without(*keys: str, stating: str | None = None) -> Facets:
        rest = {key: value for key, value in filters.items() if key not in keys}
        if stating in rest.get("require", ()):
            rest["require"] = [name for name in rest["require"] if name != stating]
        if rest == filters:
            return found
        most = _SAMPLE if found.more else MOST_COUNTED
        return JobQuery(site().workspace, rest).facets(most)

    def counts(name: str, wider: Facets) -> Counter[str]:
        # Where counting stops early, the narrower search may have seen more of a value.
        return Counter(dict(wider.counts[name])) | Counter(dict(found.counts[name]))

    def group(heading: str, wider: Facets, options: Iterable[Option]) -> Facet:
        return Facet(heading, [o for o in options if o.postings or o.chosen], wider.more)

    place = without("location", "near", "remote_from", stating="location")
    remote, pay = without("workplace", stating="workplace"), without(*_PAY_KEYS, stating="salary")
    level, visa, company, tag = map(without, ("level", "sponsorship", "company", "tags"))
    countries, tags = counts("country", place), counts("tags", tag)
    cities, levels = counts("city", place), counts("level", level)
    role = without("role")
    roles = counts("role", role).most_common(_LISTED)
    every = [
        group("Role", role, (_one_more("role", name, n, role_label(name)) for name, n in roles)),
        group(
            "Country",
            place,
            (_place(country_name(c), n) for c, n in countries.most_common(_LISTED)),
        ),
        group("City", place, (_place(c, cities[c]) for c, _ in found.counts["city"][:_LISTED])),
        group("Remote", remote, [_remote(counts("remote", remote)["yes"])]),
        group("Level", level, (_one_more("level", n, levels[n], word(n)) for n in _LEVELS)),
        group("Pay", pay, _pay(pay)),
        group("Visa sponsorship", visa, _sponsorship(counts("sponsorship", visa))),
        group("Company", company, _companies(counts("company", company))),
        group("Tag", tag, (_one_more("tags", name, n) for name, n in tags.most_common(_LISTED))),
    ]
    return [each for each in every if each.options]


def role_label(role: str) -> str:
    return role.upper() if role in ("hr", "it", "qa") else role.replace("-", " ").capitalize()


def place_filter(name: str | None) -> dict[str, Any]:
    """A rule lets in postings that state no place, which a count by place leaves out."""
    others = {"near": None, "remote_from": None} if name else {}
    return {"location": name, "require": _required("location", name is not None), **others}


def _place(name: str, postings: int) -> Option:
    chosen = _is_chosen("location", name)
    return Option(name, postings, here(**place_filter(None if chosen else name)), chosen)


def _remote(postings: int) -> Option:
    chosen = _is_chosen("workplace", "remote")
    url = here(workplace=None if chosen else "remote", require=_required("workplace", not chosen))
    return Option("Remote", postings, url, chosen)


def _sponsorship(counts: Counter[str]) -> Iterator[Option]:
    for value, label, postings in (
        ("offered", "Offered", counts["yes"]),
        ("possible", "Not ruled out", counts["yes"] + counts[UNSTATED]),
    ):
        chosen = _is_chosen("sponsorship", value)
        yield Option(label, postings, here(sponsorship=None if chosen else value), chosen)


def _companies(counts: Counter[str]) -> Iterator[Option]:
    folded = [(fold(name), number) for name, number in counts.items()]
    for name, _ in counts.most_common(_LISTED):
        if len(name) <= LONGEST_TERM:  # The filter "Acme" also finds "Acme Labs".
            postings = sum(number for other, number in folded if mentions(other, name))
            yield _one_more("company", name, postings)


def _pay(found: Facets) -> Iterator[Option]:
    """Round sums in the commonest currency, near the quartiles of what is paid."""
    stated, asked = dict(found.counts["pay"]).get("stated", 0), arguments.text("min_salary")

    def option(label: str, postings: int, least: str | None) -> Option:
        chosen = _is_chosen("require", "salary") and asked == least
        least = None if chosen else least
        required = _required("salary", not chosen)
        url = here(min_salary=least, convert_pay=None, require=required)
        return Option(label, postings, url, chosen)

    yield option("Stated", stated, None)
    if not found.top_pays:
        return
    currency = Counter(code for _, code in found.top_pays).most_common(1)[0][0]
    converted = (convert(minor, code, currency) for minor, code in found.top_pays)
    tops = sorted(minor / 10 ** exponent(currency) for minor in converted if minor is not None)
    for least in _round_quartiles(tops):
        postings = stated - sum(top < least for top in tops)  # Pay that we cannot compare passes.
        yield option(f"{least:,} {currency} or more", postings, f"{least} {currency}")


def _round_quartiles(ordered: Sequence[float]) -> list[int]:
    quartiles = (int(ordered[len(ordered) * quarter // 4]) for quarter in (1, 2, 3))
    return sorted({n - n % 10 ** (len(str(n // 2)) - 1) for n in quartiles if n >= 1_000})


def _one_more(key: str, value: str, postings: int, label: str | None = None) -> Option:
    """For a filter that takes several values, of which any may hold."""
    others = [each for each in arguments.texts(key) if fold(each) != fold(value)]
    chosen = _is_chosen(key, value)
    url = here(**{key: others if chosen else [*others, value]})
    return Option(label or value, postings, url, chosen)


def _is_chosen(key: str, value: str) -> bool:
    return fold(value) in map(fold, request.args.getlist(key))


def _required(name: str, needed: bool) -> list[str]:
    others = [each for each in arguments.texts("require") if each != name]
    return [*others, name] if needed else others
