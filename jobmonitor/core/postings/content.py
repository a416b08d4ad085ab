"""What a posting says, what it needs to be stored, and when two readings of it are the same."""

import hashlib
import json
from dataclasses import astuple, dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, Literal, TypeAlias

from jobmonitor.core import limits
from jobmonitor.core.shapes import Json

Workplace: TypeAlias = Literal["remote", "hybrid", "onsite"]
Period: TypeAlias = Literal["hour", "day", "week", "month", "year"]

Content: TypeAlias = dict[str, Any]
"""The stored form: `Job.as_content()`, or an imported product's three keys."""

PRODUCT_FIELDS = ("currency", "name", "price_minor")
BUSINESS_FIELDS = (
    "title",
    "company",
    "locations",
    "department",
    "employment_type",
    "workplace",
    "salary",
    "description",
)
FIELD_WORDS = {
    "company": "company",
    "locations": "place",
    "department": "department",
    "employment_type": "employment type",
    "workplace": "workplace",
    "salary": "pay",
    "description": "description",
}
"""The fields that a posting may lack, as a sentence names them."""

THIN = "thin"
"""The key of `extra` that marks a thin posting. Its value says how much of it is known."""
WITHOUT_TEXT, ONLY_A_ROW = "text", "row"


@dataclass(frozen=True, slots=True)
class Salary:
    """Pay in the currency's minor units. What the board does not state is None."""

    min_minor: int | None = None
    max_minor: int | None = None
    currency: str | None = None
    period: Period | None = None
    text: str | None = None


class SalaryInNamedCurrency(Salary):
    """Pay whose currency the board names, though its text may have only a sign such as `$`."""

    __slots__ = ()
    __hash__ = Salary.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Salary) and astuple(self) == astuple(other)


@dataclass(frozen=True, slots=True)
class JobFields:
    """A posting's fields, as plain text. `posted_at` is ISO 8601 in UTC."""

    title: str | None = None
    url: str | None = None
    company: str | None = None
    locations: tuple[str, ...] = ()
    department: str | None = None
    employment_type: str | None = None
    workplace: Workplace | None = None
    salary: Salary | None = None
    description: str | None = None
    posted_at: str | None = None


@dataclass(frozen=True, slots=True)
class Job(JobFields):
    """A posting as a spider reads it.

    `extra` keeps a vendor's further fields, such as a country code. They are stored and never
    compared, so a change in them is no news.
    """

    extra: dict[str, Any] = field(default_factory=dict, hash=False)

    def over(self, other: "Job") -> "Job":
        """This job, with the fields it lacks taken from `other`."""
        stated = {name: value for name in JOB_FIELDS if (value := getattr(self, name))}
        return replace(other, **stated, extra=_merged(other.extra, self.extra))

    def as_content(self) -> Content:
        content = dict(zip(JOB_FIELDS, job_values(self), strict=True))
        content["locations"] = list(self.locations)
        if self.salary:
            content["salary"] = {name: getattr(self.salary, name) for name in _SALARY_FIELDS}
        extra = _as_stored({name: v for name, v in self.extra.items() if v not in _EMPTY})
        if isinstance(self.salary, SalaryInNamedCurrency):
            extra["currency_stated"] = True
        if extra:
            content["extra"] = extra
        return content


def _as_stored(value: Any) -> Any:
    """A copy of `value` as JSON gives it back."""
    if type(value) is str:
        return value
    if type(value) is list:
        return list(map(_as_stored, value))
    if type(value) is dict and {str}.issuperset(map(type, value)):
        return {name: _as_stored(value[name]) for name in sorted(value)}
    return json.loads(_encode(value))


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(over, dict):
        return over  # Validation will say what is wrong with it.
    return {**under, **{name: value for name, value in over.items() if value not in _EMPTY}}


_EMPTY: tuple[object, ...] = (None, "", [], (), {})
JOB_FIELDS = tuple(each.name for each in fields(Job) if each.name != "extra")
"""The fields that every posting has, in stored content and in output."""
job_values = attrgetter(*JOB_FIELDS)
_encode = json.JSONEncoder(sort_keys=True, default=str).encode
_encode_strictly = json.JSONEncoder(ensure_ascii=False, allow_nan=False, sort_keys=True).encode
_SALARY_FIELDS = tuple(each.name for each in fields(Salary))


def title_of(content: Content) -> str:
    return str(content.get("title") or content.get("name") or "")


def thinness(content: Content | None) -> str | None:
    """WITHOUT_TEXT, or ONLY_A_ROW if it has a page that was not read. None for a whole posting."""
    extra = content.get("extra") if content else None
    return extra.get(THIN) if extra else None


def comparable(content: Content) -> Content:
    """The business fields, without what order or spacing alone would change.

    Missing fields are left out, so that a field added in a later release changes nothing.
    """
    result: Content = {}
    for name in BUSINESS_FIELDS + PRODUCT_FIELDS:
        if (value := content.get(name)) is None:
            continue
        if isinstance(value, str):
            value = _words(value)
        elif isinstance(value, list):
            value = sorted(set(value))
        elif isinstance(value, dict):
            value = {key: part for key, part in value.items() if part is not None}
        if value or value == 0:
            result[name] = value
    return result


def edited_fields(change: Json) -> list[str]:
    """The business fields that differ, for a change that has both a before and an after."""
    if not (change["before"] and change["after"]):
        return []
    before, after = comparable(change["before"]), comparable(change["after"])
    return [name for name in before | after if before.get(name) != after.get(name)]


def _words(text: str) -> str:
    if "\n" in text or text.startswith("- "):
        text = f"\n{text}".replace("\n- ", "\n")  # The marks of a list are markup.
    text = text.replace("\n\n", " ").replace("\n", " ")
    # Extracted text is nearly always tidy already, and splitting it costs more than looking.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def fingerprint(value: object) -> str:
    """A short stable hash of anything JSON can hold."""
    return hashlib.blake2b(_encode(value).encode(), digest_size=10).hexdigest()


def content_hash(content: Content) -> str:
    return fingerprint(comparable(content))


def link_hash(content: Content) -> str:
    """Covers the fields that are stored and not compared."""
    values = [content.get("url"), content.get("posted_at")]
    if extra := content.get("extra"):  # Left out when empty, so that stored hashes still match.
        values.append(extra)
    return fingerprint(values)


_LONGEST = {
    **dict.fromkeys(("title", "company", "department", "employment_type"), limits.FIELD_CHARS),
    "url": limits.URL_CHARS,
    "description": limits.DESCRIPTION_CHARS,
    "posted_at": 40,
}
_EXTRA_CHARS = 20_000


def problem_with(job: Job, *, needs_title: bool = True) -> str | None:
    if needs_title and not job.title:
        return "it has no title"
    for name, longest in _LONGEST.items():
        if (value := getattr(job, name)) is not None and (found := _text(name, value, longest)):
            return found
    if not isinstance(job.locations, (tuple, list)) or len(job.locations) > limits.LOCATIONS:
        return f"its locations are not a list of at most {limits.LOCATIONS:,}"
    for place in job.locations:
        if found := _text("location", place, limits.FIELD_CHARS):
            return found
    pay = job.salary and job.salary.text
    if pay and (found := _text("salary", pay, limits.FIELD_CHARS)):
        return found
    if job.url is not None and not job.url.lower().startswith(("https://", "http://")):
        return "its link is not a web address"
    return None if job.extra == {} else _extra(job.extra)


def _extra(extra: object) -> str | None:
    if not isinstance(extra, dict) or not all(isinstance(name, str) for name in extra):
        return "its extra is not a dict with text for keys"
    try:
        written = _encode_strictly(extra)
        written.encode()  # Fails on half a surrogate pair, which no database stores.
    except (TypeError, ValueError, RecursionError):
        return "its extra holds a value that JSON cannot"
    if "\\u0000" in written.replace("\\\\", ""):
        return "its extra holds a NUL character"
    return _text("extra", written, _EXTRA_CHARS)


def _text(name: str, value: object, longest: int) -> str | None:
    if not isinstance(value, str) or "\0" in value:
        return f"its {name} is not text"
    return (
        f"its {name} is over the limit of {longest:,} characters" if len(value) > longest else None
    )
