"""`[defaults]` and `[sources.*]`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, field_validator

from jobmonitor.config.values import Duration, Table, Text, Texts, WebUrl
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.urls import canonical, origin_of


def _only_an_origin(value: str) -> str:
    if canonical(value) != origin_of(value):
        raise ValueError('give only a scheme, host and port, such as "http://127.0.0.1:8000"')
    return origin_of(value)


Origin = Annotated[WebUrl, AfterValidator(_only_an_origin)]


class Policy(Table):
    """The keys of `[defaults]`, each of which a source may override. Durations are seconds."""

    interval: Annotated[Duration, Field(ge=0)] = 1_800
    delay: Duration = 1
    timeout: Annotated[Duration, Field(gt=0)] = 30
    retries: Annotated[int, Field(ge=0, le=20)] = 2
    max_wait: Duration = 60
    max_run_time: Annotated[Duration, Field(gt=0)] = 3_600
    confirm_gap: Duration = 600
    collapse_hold: Duration = 86_400
    detail_refresh: Duration = 86_400
    max_details: Annotated[int, Field(ge=0)] = 200
    broken_after: Annotated[int, Field(ge=1)] = 3


class Source(Policy):
    """One board. Generic spiders have subclasses with their own keys."""

    scope_keys: ClassVar[tuple[str, ...]] = ("options",)
    """Keys that, beside the address, decide which postings the source covers."""

    name: str
    spider: Text
    url: WebUrl | None = None
    board: Text | None = None
    origin: Origin | None = None
    company: Text | None = None
    country: Text | None = None
    max_pages: Annotated[int, Field(ge=1)] | None = None
    allow_empty: bool = False
    allowed_hosts: Texts = ()
    allow_private: bool = False
    ignore_params: Texts = ()
    permission: Text | None = None
    paused: bool = False
    thin: bool = False
    tags: Texts = ()
    repaired: Text | None = None
    options: dict[str, Any] = Field(default_factory=dict)

    @field_validator("country")
    @classmethod
    def _as_a_code(cls, name: str | None) -> str | None:
        from jobmonitor.facts.places.terms import find_country

        area = find_country(name) if name else None
        if name and area is None:
            raise ValueError('give a country\'s name or its two letters, such as "CH"')
        return area.country if area else None

    @field_validator("allowed_hosts")
    @classmethod
    def _only_hosts(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        if any("/" in host for host in hosts):
            raise ValueError('give host names such as "jobs.example.org", without a scheme or path')
        return tuple(host.lower() for host in hosts)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """pydantic would hand the cached properties on to a copy that has other values."""
        copy = super().model_copy(update=update, deep=deep)
        for name in ("scope", "extraction", "settings_hash"):
            vars(copy).pop(name, None)
        return copy

    @cached_property
    def scope(self) -> str:
        """Changes when the source comes to cover other postings, which starts a new baseline."""
        address = self.board or canonical(self.url or "", self.ignore_params)
        extra = {key: value for key in self.scope_keys if (value := getattr(self, key))}
        return fingerprint([self.spider, address, self.max_pages, extra])

    @cached_property
    def extraction(self) -> dict[str, Any]:
        """The settings that shape a posting's content. A change in them is not the board's."""
        shaping = type(self).model_fields.keys() - Source.model_fields.keys()
        keys = {"company", "options", "repaired", *shaping}
        return self.model_dump(include=keys, exclude_defaults=True)

    @cached_property
    def settings_hash(self) -> str:
        return fingerprint(self.model_dump(exclude={"tags"}, exclude_defaults=True))
