"""What a posting says, and when two readings of it count as the same."""

import hashlib
import json
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, Literal, TypeAlias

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


@dataclass(frozen=True, slots=True)
class Salary:
    """Pay in the currency's minor units. What the board does not state is None."""

    min_minor: int | None = None
    max_minor: int | None = None
    currency: str | None = None
    period: Period | None = None
    text: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """A posting's fields, as plain text. `posted_at` is ISO 8601 in UTC.

    `extra` keeps a vendor's further fields, such as a country code. They are stored and never
    compared, so a change in them is no news.
    """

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
        if extra := _stated(self.extra):
            content["extra"] = extra
        return content


def _stated(extra: dict[str, Any]) -> dict[str, Any]:
    """`extra` as JSON gives it back, less its empty values. False and 0 are not empty."""
    kept = {name: value for name, value in extra.items() if value not in _EMPTY}
    return json.loads(_encode(kept)) if kept else {}


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(over, dict):
        return over  # Validation will say what is wrong with it.
    return {**under, **{name: value for name, value in over.items() if value not in _EMPTY}}


_EMPTY: tuple[object, ...] = (None, "", [], (), {})
JOB_FIELDS = tuple(each.name for each in fields(Job) if each.name != "extra")
"""The fields that every posting has, in stored content and in output."""
job_values = attrgetter(*JOB_FIELDS)
_encode = json.JSONEncoder(sort_keys=True, default=str).encode
_SALARY_FIELDS = tuple(each.name for each in fields(Salary))


def title_of(content: Content) -> str:
    return str(content.get("title") or content.get("name") or "")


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
