"""Reading another collector's snapshot file."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from jobmonitor.core import limits
from jobmonitor.core.errors import UserError
from jobmonitor.core.money import CURRENCIES
from jobmonitor.core.postings.content import Content, Job, Period, Salary, Workplace, fingerprint
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.core.times import from_iso, iso
from jobmonitor.core.urls import is_web_url
from jobmonitor.system.files import read_text

Id = Annotated[str, Field(pattern=r"^[^\x00]*[^\s\x00][^\x00]*$", max_length=350)]
ShortText = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=limits.FIELD_CHARS)]
Name = Annotated[str, Field(pattern=r"^[^\x00]*[^\s\x00][^\x00]*$", max_length=limits.FIELD_CHARS)]
Amount = Annotated[int, Field(ge=0, lt=2**63)]


class _Object(BaseModel):
    model_config = ConfigDict(strict=True, hide_input_in_errors=True, defer_build=True)

    @field_validator("currency", check_fields=False)
    @classmethod
    def _iso_4217(cls, code: str | None) -> str | None:
        if code is not None and code not in CURRENCIES:
            raise ValueError('it should be an ISO 4217 code such as "EUR"')
        return code

    @field_validator("observed_at", "posted_at", check_fields=False)
    @classmethod
    def _time(cls, text: str | None) -> str | None:
        try:
            iso(None if text is None else from_iso(text))
        except (ValueError, OverflowError, OSError):
            raise ValueError('it should be an ISO 8601 time like "2026-05-01T08:00:00Z"') from None
        return text


class _Product(_Object):
    currency: str
    name: Name
    price_minor: Amount


class _Salary(_Object):
    min_minor: Amount | None = None
    max_minor: Amount | None = None
    currency: str | None = None
    period: Period | None = None
    text: ShortText | None = None


class _Posting(_Object):
    title: Name
    url: Annotated[str, Field(max_length=limits.URL_CHARS)]
    company: ShortText | None = None
    locations: list[ShortText] | None = None
    department: ShortText | None = None
    employment_type: ShortText | None = None
    workplace: Workplace | None = None
    salary: _Salary | None = None
    description: (
        Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=limits.DESCRIPTION_CHARS)] | None
    ) = None
    posted_at: str | None = None

    @field_validator("url")
    @classmethod
    def _web(cls, url: str) -> str:
        if not is_web_url(url) or not url.isprintable():
            raise ValueError("it should be an http or https address")
        return url

    def as_content(self) -> Content:
        shaped: dict[str, Any] = {
            "locations": tuple(self.locations or ()),
            "salary": self.salary and Salary(**self.salary.model_dump()),
            "posted_at": self.posted_at and iso(from_iso(self.posted_at)),
        }
        return Job(**(self.model_dump() | shaped)).as_content()


class _Result(_Object):
    id: Id
    status: Literal["ok", "failed"]


class _File(_Object):
    discovery_complete: bool
    expected_ids: list[Id]
    results: list[_Result]
    empty_confirmed: bool = False
    observed_at: str | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        answered = [result.id for result in self.results]
        for key, ids in (("expected_ids", self.expected_ids), ("results", answered)):
            if twice := [name for name, times in Counter(ids).items() if times > 1]:
                raise ValueError(f"{key} has the id {twice[0]!r} twice")
        if strays := set(answered) - set(self.expected_ids):
            raise ValueError(f"results has the id {min(strays)!r}, which is not in expected_ids")
        if not self.expected_ids and not self.empty_confirmed:
            raise ValueError('expected_ids is empty; if that is true, add "empty_confirmed": true')
        return self


@dataclass(frozen=True, slots=True)
class Snapshot:
    complete: bool
    seen: dict[str, ListedPosting]
    observed_at: float | None
    input_hash: str


def read_snapshot(path: Path) -> Snapshot:
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid JSON: {error}. Nothing was imported.") from None
    where: list[object] = []
    try:
        file = _File.model_validate(data)
        seen = dict.fromkeys(file.expected_ids, ListedPosting(DetailStatus.FAILED))
        for at, result in enumerate(data["results"]):
            where = ["results", at]
            if result["status"] == "ok":
                seen[result["id"]] = ListedPosting(DetailStatus.READ, _content(result))
    except ValidationError as invalid:
        problems = "".join(f"\n  {_problem(where, error)}" for error in invalid.errors()[:10])
        raise UserError(f"Nothing was imported. Please mend {path}:{problems}") from None
    observed_at = None if file.observed_at is None else from_iso(file.observed_at)
    return Snapshot(file.discovery_complete, seen, observed_at, fingerprint(data))


def _content(result: dict[str, Any]) -> Content:
    is_product = "price_minor" in result or "name" in result
    if is_product and not {"title", "url"} <= result.keys():
        return _Product.model_validate(result).model_dump()
    return _Posting.model_validate(result).as_content()


def _problem(where: list[object], error: Any) -> str:
    text = error["msg"].removeprefix("Value error, ").replace("Input", "it")
    plainer = {
        "string_pattern_mismatch": "it is blank, or holds a NUL",
        "model_type": "it should be a JSON object",
        "missing": "this key is required",
    }
    path = ".".join(str(part) for part in [*where, *error["loc"]]) or "the snapshot"
    return f"{path}: {plainer.get(error['type'], text)}"
