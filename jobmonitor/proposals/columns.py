"""Which column of a list holds which field, in HTML and JSON alike.

A column is known by its values: places by the gazetteer, dates by the date reader, and so on. Its
name, such as a class, key, label or table heading, settles what the values leave open. Where
postings are known, the column that gives them the values that they had comes first.
"""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from jobmonitor.core.times import DAY, iso
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.fields import job_from, workplace
from jobmonitor.extract.salary import parse_salary
from jobmonitor.facts.places import find_areas, read_place_text
from jobmonitor.proposals.jobwords import names_a_job, title_score
from jobmonitor.proposals.known import FURTHER_FIELDS, Json, Known, agrees

SEPARATORS = (r" ?[|·•｜] ?", r" [-–—/] ", r" ?[()] ?")
SEPARATOR = "|".join(SEPARATORS)
"""Between the facts in one line."""

_LONGEST_FACT = 100
_CITY, _TOWN = 100_000, 15_000  # People.
_PLACE_PARTS = re.compile(r"[,;/|()·•]| [-–] | (?:or|and|oder|und|&) |\d+")
_TEASER = 80  # Characters.
_CONTRACT = re.compile(
    r"(?:(?:full|part)[ _-]?time|permanent|temporary|contract(?:or)?|fixed[ -]term|freelance|casual"
    r"|intern(?:ship)?|employee|regular|seasonal|(?:voll|teil)zeit|festanstellung|(?:un)?befristet"
    r"|minijob|ausbildung|praktikum|cd[id]|temps (?:plein|partiel)|stage|alternance"
    r"|(?:vol|deel)tijd|(?:tiempo|jornada|tempo) \w+|indefinido|[hd]eltid|fast|tillsvidare|\w+ etat"
    r"|umowa o pracę|clt"
    r"|\d[\d -]*(?:%|hours|uur|std|stunden)(?: (?:per|a|pro) \w+)?"
    r"|正社員|契約社員|正職|全職|全职|정규직|or|oder|and|und|\W)+",
    re.IGNORECASE,
)
_DEPARTMENT = re.compile(
    r"\b(?:engineering|sales|marketing|product|design|finance|operations|people|hr|legal|support"
    r"|it|tech(?:nology)?|data|research|customer|administration|development|vertrieb|technik)\b",
    re.IGNORECASE,
)
_NAMES = {
    "location": r"lo[ck]a[tlcz]|\b(?:loc|place|city|cities|town|offices?|lieu|ville|ort|plaats|pin"
    r"|marker|geo|campus|based?|site|sede|luogo|lugar|stad[t]?|sted|cidade|citt[aà]|miasto|şehir)\b"
    r"|\b(?:where|branch|facility|building|filiale|vestiging|regio|region|kommune"
    r"|comm?une|wo|work area)\b"
    r"|(?:stand|einsatz|arbeits|dienst)ort|standplaats|arbeidssted|ubicaci|ciudad|miejsce|sijainti"
    r"|город|місто|勤務地|근무지|地[点點]",
    "posted_at": r"post(?:ed|ing)|publi|creat|\bdate\b|datum|\bseit\b|opened",
    "employment_type": r"(?:employment|job|contract|schedule|work) ?type|commitment|contrat",
    "workplace": r"work ?(?:place|model|mode)|remote",
    "salary": r"salary|\bpay\b|compensation|gehalt|salaire",
    "department": r"department|\b(?:dept|teams?|category|categories|function|division)\b|abteilung"
    r"|bereich|afdeling",
    "description": r"descri|content|body|summary|excerpt|teaser",
}
# Each is some place's name, but in a list of jobs it means something else.
_SELDOM_PLACES = {"java", "mobile", "ruby", "swift", "senior", "contact", "home", "enterprise"}
# Names that rule a column out.
_OTHER_NAMES = {
    "location": r"company name|^company|employer|headquarter|type|\bid\b|depart|\bteam"
    r"|skill|locale|salary|\btext base|on site|(?:re|al)locat|office hours",
    "posted_at": r"clos|\bend|deadline|expir|until|start|valid|frist|\bby\b|\bbis\b|updat|modif"
    r"|limite|scadenza|plazo|sista",
    "salary": r"\bpri[cz]e|\bpreis|\bfees?\b|\bcost",
    "description": r"company|employer|highlight",
    "department": r"\bids?\b",
}


@dataclass(frozen=True, slots=True)
class Column:
    query: str  # The selector or path that reads it from a row.
    name: str  # In lower-case words.
    values: Sequence[Sequence[str]]  # The texts that it has in each row of a sample.
    is_piece: bool = False  # It is cut from a longer text.
    is_labelled: bool = False  # Each value is found by the label before it.


def assign(
    columns: Sequence[Column], known: Known | None = None, postings: Sequence[Sequence[Json]] = ()
) -> dict[str, str]:
    """The query for each field beside the title, id and link. Of equal columns, the first wins.

    `postings` has, for each row of the sample, the known postings that it may be.
    """
    fields, taken = {}, []
    for field in _TESTS:
        free = [column for column in columns if column.values not in taken]
        best = _as_before(field, free, postings) if known and known.have(field) else None
        if best := best or _likeliest(field, free):
            fields[field] = best.query
            taken.append(best.values)
    if known and known.have("company") and (best := _as_before("company", columns, postings)):
        fields["company"] = best.query
    return fields


@lru_cache(maxsize=8192)
def is_a_fact(text: str) -> bool:
    """Whether it is a place, a date, pay or a kind of contract, and so no title."""
    return len(text) <= _LONGEST_FACT and (place_score(text) >= 0.7 or _is_other_fact(text))


@lru_cache(maxsize=2048)
def has_a_fact(line: str) -> bool:
    pieces = re.split(f"{SEPARATOR}|: ", line) if len(line) <= _LONGEST_FACT else []
    return any(map(is_a_fact, filter(None, pieces)))


def names_a_field(name: str) -> bool:
    """Whether a label or an icon's name is that of a place or another short fact."""
    return any(re.search(_NAMES[field], name.lower()) for field in _TAKEN_BY_NAME)


def names_a_place(label: str) -> bool:
    """Such as "Work location" or "Lieu de travail", and not "Office manager"."""
    name = re.split(r" (?:of|de|di|del|du) ", label.lower())[0]
    if not 0 < len(name.split()) <= 3 or re.search(_OTHER_NAMES["location"], name):
        return False
    return bool(re.search(_NAMES["location"], name.split()[-1]))


@lru_cache(maxsize=2048)
def place_score(text: str) -> float:
    """Many ordinary words are some village's name, so a small place counts for less."""
    if len(text) > _LONGEST_FACT or _DEPARTMENT.search(text) or names_a_job(text):
        return 0
    if re.search(r"://|^/|_\d|[@:：。]| [a-zà]{1,3}$|^[A-Z]+-\d+$", text) or _is_other_fact(text):
        return 0
    if text.lower() in _SELDOM_PLACES:
        return 0
    if re.search(r"\b[a-z]+ [a-z]+ ", text) and text.endswith("."):  # "Write with a CV."
        return 0
    text = re.sub(r"^\W+| (?:[Oo]ffice|HQ|[Cc]ampus|[Bb]ranch)$", "", text)
    places = read_place_text(text).places
    words = text.split()
    in_lower_case = sum(word.islower() for word in words)
    if len(words) > 4 * len(places) + text.count(",") or in_lower_case > max(2, len(words) / 3):
        return 0
    # A person's or a company's name may hold a town's. A place has a part that is nothing else.
    parts = [part for each in _PLACE_PARTS.split(text) if (part := each.strip(" ."))]
    names = [part for part in parts if len(part) > 2 or not (part.islower() or part.istitle())]
    areas = [area for name in names for area in find_areas(name)[:1]]
    if 3 * len(areas) < len(parts) - 1 or re.search(r"\betc\b|\be\.g\.", text):
        return 0.3 * bool(areas)
    if len(areas) == 1 and " or " in text and not workplace(text):
        return 0.45  # A choice of a place and something else.
    if len(areas) > 1 or any(area.kind == "city" and area.population >= _CITY for area in areas):
        return 1
    if areas and areas[0].kind != "city":
        return 0.9 if len(text) > 3 else 0.6  # A state's code is the second choice beside a town.
    if any(place.remote for place in places):
        return 0.9
    if areas:
        return 0.7 if areas[0].population >= _TOWN else 0.45
    found = (place.area for place in places if place.area)
    return 0.6 if any(area.kind != "city" or area.population >= _CITY for area in found) else 0


def _likeliest(field: str, columns: Sequence[Column]) -> Column | None:
    best = max(columns, key=lambda column: round(_merit(field, column), 1), default=None)
    return best if best and _merit(field, best) >= 0.45 else None


def _merit(field: str, column: Column) -> float:
    filled = [texts for texts in column.values if texts]
    if not filled or (field in _OTHER_NAMES and re.search(_OTHER_NAMES[field], column.name)):
        return 0
    scores = [sum(map(_TESTS[field], texts)) / len(texts) for texts in filled]
    if field == "location" and 4 * sum(score >= 0.7 for score in scores) >= len(scores):
        # Beside towns that we know, other names are those of villages and sites.
        pairs = zip(scores, filled, strict=True)
        scores = [max(score, 0.4 * _is_a_name(texts[0])) for score, texts in pairs]
    elif field == "location" and min(scores) >= 0.45 and len({texts[0] for texts in filled}) > 2:
        scores = [max(score, 0.6) for score in scores]  # A small town in every row is no accident.
    fitting = sum(scores) / len(column.values)
    is_named = re.search(_NAMES[field], column.name)
    if column.name == "group":  # A heading above the rows, which their own cells come before.
        fits = sum(score >= 0.7 for score in scores)
        if field == "location":
            return 0.5 * (2 * fits >= len(column.values))  # One group may be "Head office".
        return 0.5 * (field == "department" and fits == len(scores))
    if field == "location" and sum(score >= 0.7 for score in scores) > 1:
        fitting *= (len(column.values) / len(filled)) ** 0.5  # Some rows may name no place.
    if is_named and field in _TAKEN_BY_NAME and all(map(_is_a_value, filled)):
        fitting += 0.2 + 0.7 * len(filled) / len(column.values)
        if column.is_labelled and names_a_place(column.name):  # However few rows have the label.
            fitting = max(fitting, 0.5)
    elif len({tuple(texts) for texts in filled}) < 3 and max(scores) < 0.5:
        return 0  # With so few values, a near miss is as likely to be chance.
    elif is_named:
        fitting *= 1.3
    if field == "location":
        fitting = _as_a_place(fitting, column)
    return fitting * (0.93 if column.is_piece else 1)


def _is_a_name(text: str) -> bool:
    is_something_else = _DEPARTMENT.search(text) or title_score(text) or _is_other_fact(text)
    words = text.split()
    is_short = len(words) <= 4 and (len(words) < 3 or not words[-1].islower())
    return text[0].isupper() and is_short and not (is_something_else or workplace(text))


def _as_a_place(merit: float, column: Column) -> float:
    texts = [text for texts in column.values for text in texts]
    if column.is_piece and all(text[0].islower() and text != "remote" for text in texts):
        return 0
    if "link" in column.name.split() and len(set(texts)) == 1 and merit < 0.9:
        return 0  # A button's word, which is some town's name too.
    if re.search(r"country|\bland\b|\bpays\b", column.name):
        return min(merit, 0.5)  # Beside a column of towns, it is the second choice.
    if re.search(r"\b(?:state|province|region)\b", column.name):
        return min(merit + 0.2, 0.6)
    if re.search(r"\b(?:area|address)\b", column.name) and merit < 0.6:
        merit *= 1.5
    return merit * (1 - 0.5 * sum(map(_has_more_than_places, texts)) / len(texts))


def _has_more_than_places(text: str) -> bool:
    # A capital inside a word is where two tags were run together.
    if re.search(r"^\W|[a-z]{3}[A-Z]", text) or any(map(_is_other_fact, text.split(", "))):
        return True
    pieces = [piece for piece in re.split(SEPARATOR, text) if piece]
    return len(pieces) > 1 and not all(place_score(each) or workplace(each) for each in pieces)


def _is_other_fact(text: str) -> bool:
    return bool(_contract_score(text) or _date_in(text) or _pay_score(text))


def _as_before(
    field: str, columns: Sequence[Column], postings: Sequence[Sequence[Json]]
) -> Column | None:
    def votes(column: Column) -> int:
        jobs = (job_from({field: list(texts)}, "") for texts in column.values)
        return sum(agrees(field, job, each) for job, each in zip(jobs, postings, strict=True))

    best = max(columns, key=votes, default=None) if field in FURTHER_FIELDS else None
    return best if best and 2 * votes(best) >= sum(map(bool, postings)) > 0 else None


def _is_a_value(texts: Sequence[str]) -> bool:
    """Short words, and not their label or code."""
    return all(
        len(text) <= 3 * _LONGEST_FACT
        and re.search(r"[^\W\d_]{2}", text)
        and not re.fullmatch(r"[A-Z]+_?\d+", text)
        and not re.search(
            r"^[^:：]{0,25}[:：]|^(?:\w+ )?(?:locations?|standort|lieu)\b", text, re.I
        )
        for text in texts
    )


@lru_cache(maxsize=2048)
def _date_in(text: str) -> str | None:
    is_id = text.isdigit() and not re.fullmatch(r"1[4-9]\d{8}(?:\d{3})?", text)
    return None if len(text) > 50 or is_id else parse_date(text, time.time())


def _date_score(text: str) -> float:
    """A day that is still to come is a deadline or a start."""
    day = None if re.search(_OTHER_NAMES["posted_at"], text.lower()) else _date_in(text)
    return day is not None and day <= (iso(time.time() + DAY) or "")


def _contract_score(text: str) -> float:
    return len(text) < 50 and any(map(str.isalpha, text)) and bool(_CONTRACT.fullmatch(text))


def _pay_score(text: str) -> float:
    pay = parse_salary(text) if len(text) <= _LONGEST_FACT and re.search(r"\d", text) else None
    return bool(pay and pay.currency and (pay.min_minor or pay.max_minor))


def _department_score(text: str) -> float:
    return 0.8 * bool(len(text.split()) <= 4 and _DEPARTMENT.search(text) and not names_a_job(text))


def _text_score(text: str) -> float:
    """The longest text wins."""
    is_prose = len(text) >= _TEASER and not text.startswith(("http", "/"))
    return is_prose * min(0.7 + len(text) / 1_000, 3)


_TESTS: dict[str, Callable[[str], float]] = {
    "location": place_score,
    "posted_at": _date_score,
    "employment_type": _contract_score,
    "workplace": lambda text: len(text.split()) <= 2 and "/" not in text and bool(workplace(text)),
    "salary": _pay_score,
    "department": _department_score,
    "description": _text_score,
}
_TAKEN_BY_NAME = ("location", "employment_type", "department")
