"""The keys that choose postings, declared once for rules, flags, URL parameters and Python."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from jobmonitor.config.values import Duration, OneOrMany, Table, Text, Texts, nearest
from jobmonitor.core.alerts.rules import TEXT_KEYS, UNSTATED, Near, Pay, Rule
from jobmonitor.core.market_names import is_board_name
from jobmonitor.core.postings.content import Workplace
from jobmonitor.core.secrets import shortened
from jobmonitor.facts import EMPLOYMENTS, LEVELS
from jobmonitor.matching.findings import REQUIRABLE

_TERM_KEYS = [
    "all_title",
    *(no + key for key in ("role", *TEXT_KEYS, "location") for no in ("", "not_")),
]
_NEAR = re.compile(r"(.*[^\s,+])[\s,+]+(\d{1,4}(?:\.\d+)?) ?(km|mi|miles?)", re.IGNORECASE)
_KM_A_MILE = 1.609344
_LONGEST_NEAR = 200
_FARTHEST_KM = 1_000

# Words that people use for a value, and that no likeness of spelling would lead to it.
_OTHER_WORDS = {
    "intern": "internship student trainee apprentice",
    "junior": "entry entry_level graduate grad new_grad jr associate",
    "mid": "middle medior intermediate mid_level regular",
    "senior": "sr lead",
    "staff": "principal distinguished fellow",
    "manager": "management",
    "executive": "director head vp chief c_level",
    UNSTATED: "none null unknown",
    "offered": "yes true required",
    "contract": "freelance contractor",
    "full_time": "permanent",
    "salary": "pay min_salary",
}


def _one_of(*allowed: str) -> AfterValidator:
    def check(written: str) -> str:
        word = re.sub(r"[\s-]+", "_", written.strip().lower())
        for value in allowed:
            if word.replace("_", "") == value.replace("_", ""):
                return value
        meant = next((v for v in allowed if word in _OTHER_WORDS.get(v, "").split()), word)
        raise ValueError(f'"{shortened(written, 60)}" is not known; {nearest(meant[:60], allowed)}')

    return AfterValidator(check)


def _near(value: object) -> Near:
    found = _NEAR.fullmatch(str(value).strip()[:_LONGEST_NEAR])
    if not found:
        raise ValueError('write a city and a distance, such as "Berlin 50km" or "Austin 30mi"')
    km = float(found[2]) * (1 if found[3].lower() == "km" else _KM_A_MILE)
    if km > _FARTHEST_KM:
        raise ValueError(
            f"give at most {_FARTHEST_KM:,} km; for more, name countries in `location`"
        )
    return Near(found[1], km)


def _pay(value: object) -> Pay:
    from jobmonitor.extract.salary import parse_salary, salary_from

    if isinstance(value, dict) and value.keys() <= {"amount", "currency", "period"}:
        pay = salary_from(value.get("amount"), None, value.get("currency"), value.get("period"))
    else:
        pay = parse_salary(value)
    if re.fullmatch(r"[\d., ]{1,15}k?", str(value).strip(), re.IGNORECASE):
        raise ValueError(f'add its currency, such as "{str(value).strip()} EUR"')
    if pay is None or not pay.min_minor or pay.currency is None:
        raise ValueError('write an amount with its currency, such as "90000 EUR" or "50 USD/hour"')
    return Pay(pay.min_minor, pay.currency, pay.period or "year")


def _key(meaning: str, default: Any = ()) -> Any:
    return Field(default, description=meaning)


_Levels = Annotated[tuple[Annotated[str, _one_of(*LEVELS, UNSTATED)], ...], OneOrMany]
_Workplaces = Annotated[tuple[Annotated[str, _one_of(*get_args(Workplace))], ...], OneOrMany]
_Employments = Annotated[tuple[Annotated[str, _one_of(*EMPLOYMENTS)], ...], OneOrMany]
_Required = Annotated[tuple[Annotated[str, _one_of(*REQUIRABLE)], ...], OneOrMany]
_Nears = Annotated[tuple[Annotated[Near, PlainValidator(_near)], ...], OneOrMany]
_Sponsorship = Annotated[str, BeforeValidator(str), _one_of("possible", "offered")]


class Conditions(Table):
    search: Annotated[Text, Field(max_length=500)] | None = _key(
        "Has all these words, as in a search; -word excludes.", None
    )
    role: Texts = _key('Is any of these jobs, however its title words it: "backend engineer".')
    not_role: Texts = _key("Is none of these jobs.")
    title: Texts = _key("The title has any of these terms. With `role`, either is enough.")
    all_title: Texts = _key("The title has every one of these terms, in any order.")
    not_title: Texts = _key("The title has none of these terms.")
    company: Texts = _key("The company's name has any of these terms.")
    not_company: Texts = _key("The company's name has none of these terms.")
    department: Texts = _key("The department has any of these terms.")
    not_department: Texts = _key("The department has none of these terms.")
    description: Texts = _key("The text has any of these terms.")
    not_description: Texts = _key("The text has none of these terms.")
    location: Texts = _key("In this city, state, country or region; or `remote`.")
    not_location: Texts = _key("Has a place that is none of these.")
    near: _Nears = _key('Within a distance of a city: "Berlin 50km", "Austin 30mi".')
    remote_from: Texts = _key("Remote, and open to someone who lives here.")
    workplace: _Workplaces = _key("remote, hybrid or onsite.")
    level: _Levels = _key(f"{', '.join(LEVELS)} or {UNSTATED}.")
    not_level: _Levels = _key("None of these levels.")
    max_years: Annotated[int, Field(ge=0, le=60)] | None = _key(
        "Asks for at most so many years of experience.", None
    )
    sponsorship: _Sponsorship | None = _key("possible drops refusals; offered keeps offers.", None)
    employment: _Employments = _key(f"{', '.join(EMPLOYMENTS)}.")
    min_salary: Annotated[Pay, PlainValidator(_pay)] | None = _key(
        'Pays at least this: "90000 EUR", "50 USD/hour".', None
    )
    convert_pay: bool = _key("Compare pay in other currencies too, as is the default.", True)
    max_age: Duration | None = _key("Posted no longer ago than this: 14d.", None)
    require: _Required = _key(f"Drop postings that leave this unstated: {', '.join(REQUIRABLE)}.")
    sources: Texts = _key("From any of these sources.")
    tags: Texts = _key("From a source with any of these tags.")

    def as_filter(self, name: str, tags: Mapping[str, Collection[str]]) -> Rule:
        """A rule that sends nowhere. `tags` has each source's."""
        wanted = {tag.casefold() for tag in self.tags}
        tagged = (source for source, own in tags.items() if wanted & set(map(str.casefold, own)))
        return Rule(
            name=name,
            channels=(),
            terms={key: terms for key in _TERM_KEYS if (terms := getattr(self, key))},
            tagged=frozenset(tagged if wanted else ()),
            named_like_market=frozenset(filter(is_board_name, tags)),
            **{key: getattr(self, key) for key in KEYS if key not in _TERM_KEYS},
        )


KEYS = Conditions.model_fields


def takes_many(key: str) -> bool:
    return get_origin(KEYS[key].annotation) is tuple
