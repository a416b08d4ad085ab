"""The source keys of the spiders that are set up by config alone."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from jobmonitor.config.sources import Source
from jobmonitor.config.values import OneOrMany, Table, Text, WebUrl
from jobmonitor.core.urls import parameters


def _selector(query: str) -> str:
    from jobmonitor.extract.queries import check_selector

    check_selector(query)
    return query


def _path(path: str) -> str:
    from jobmonitor.extract.paths import check_path

    check_path(path)
    return path


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{text!r} is not a valid regular expression: {error}") from None
    return text


Selector = Annotated[Text, AfterValidator(_selector)]
JmesPath = Annotated[Text, AfterValidator(_path)]
Pattern = Annotated[Text, AfterValidator(_pattern)]


class DetailFields(Table):
    title: Selector | None = None
    company: Selector | None = None
    location: Selector | None = None
    department: Selector | None = None
    employment_type: Selector | None = None
    workplace: Selector | None = None
    salary: Selector | None = None
    description: Selector | None = None
    posted_at: Selector | None = None

    def selectors(self) -> dict[str, str]:
        return self.model_dump(exclude_none=True)


class RowFields(DetailFields):
    title: Selector
    url: Selector | None = None
    id: Selector | None = None


class PageSource(Source):
    url: WebUrl


AUTO = "auto"
"""As `item`: the rows are looked for on each run, as `add` looks for them."""


class HtmlSource(PageSource):
    container: Selector
    item: Selector
    fields: RowFields
    next: Selector | None = None
    page_param: Text | None = None  # Counted up in `url` while `next`, a button, is shown.
    total: Selector | None = None
    empty: Selector | None = None
    detail: DetailFields | None = None  # With no selectors in it: read schema.org JobPosting.
    browser: bool = False
    ignore_requests: Annotated[tuple[Pattern, ...], OneOrMany] = ()

    @model_validator(mode="before")
    @classmethod
    def _auto_needs_no_fields(cls, table: Any) -> Any:
        is_auto = isinstance(table, dict) and table.get("item") == AUTO
        return {"fields": {"title": AUTO}} | table if is_auto else table

    @model_validator(mode="after")
    def _counts_from_a_first_page(self) -> Self:
        if not self.page_param:
            return self
        if not self.next or self.browser:
            raise ValueError(
                "`page_param` needs `next`, the button that it stands in for, and no browser"
            )
        if not re.fullmatch("[0-9]+", dict(parameters(self.url)).get(self.page_param, "")):
            raise ValueError(f"put the first page's number in `url`, as {self.page_param}=1")
        return self

    @field_validator("detail", mode="before")
    @classmethod
    def _flag_or_table(cls, value: object) -> object:
        return ({} if value else None) if isinstance(value, bool) else value


class JsonFields(Table):
    title: JmesPath
    url: JmesPath | None = None
    id: JmesPath | None = None
    company: JmesPath | None = None
    location: JmesPath | None = None
    department: JmesPath | None = None
    employment_type: JmesPath | None = None
    workplace: JmesPath | None = None
    salary: JmesPath | None = None
    salary_min: JmesPath | None = None
    salary_max: JmesPath | None = None
    salary_currency: JmesPath | None = None
    salary_period: JmesPath | None = None
    description: JmesPath | None = None
    posted_at: JmesPath | None = None

    def selectors(self) -> dict[str, str]:
        return self.model_dump(exclude_none=True)


class JsonSource(PageSource):
    scope_keys = ("options", "body", "row_filter")

    container: JmesPath
    item: Selector | None = None  # The container is then HTML, and `fields` are selectors.
    fields: JsonFields | RowFields
    script: Text | None = None  # The reply is a page, whose script holds the JSON by this name.
    xml: bool = False  # The reply is XML, which is read as if it were JSON.
    body: dict[str, Any] | None = None  # With one, the request is a POST.
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    next: JmesPath | None = None
    total: JmesPath | None = None
    empty: JmesPath | None = None
    page_param: Text | None = None
    offset_param: Text | None = None
    cursor_param: Text | None = None
    window: bool = False

    @property
    def row_filter(self) -> list[str]:
        """Mending the path to the rows covers the same postings; changing a filter does not."""
        return re.findall(r"\[\?.*\]", self.container, re.DOTALL)

    @property
    def extraction(self) -> dict[str, Any]:
        """A new token in `headers` must not hide that day's edits."""
        return {key: value for key, value in super().extraction.items() if key != "headers"}

    def first_value(self, name: str) -> Any:
        """What `url` or `body` gives a paging parameter. In `body`, dots lead into tables."""
        value: Any = self.body
        for key in name.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return dict(parameters(self.url)).get(name, value)

    @field_validator("fields", mode="wrap")
    @classmethod
    def _paths_or_selectors(
        cls, table: object, _: object, info: ValidationInfo
    ) -> JsonFields | RowFields:
        return (RowFields if info.data.get("item") else JsonFields).model_validate(table)

    @field_validator("headers")
    @classmethod
    def _sendable(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not re.fullmatch(r"[\w-]+", name, re.ASCII) or not value.isprintable():
                raise ValueError("give each header a plain name and a value on one line")
        return {name.title(): value for name, value in headers.items()}

    @model_validator(mode="after")
    def _pages_one_way(self) -> Self:
        if sum(map(bool, (self.page_param, self.offset_param, self.cursor_param))) > 1:
            raise ValueError("set only one of `page_param`, `offset_param` and `cursor_param`")
        if self.cursor_param and not self.next:
            raise ValueError("`cursor_param` needs `next`, the path to the next page's cursor")
        if counter := self.page_param or self.offset_param:
            first = self.first_value(counter)
            # Boards count pages from 0 or from 1, and a wrong guess would skip a page unnoticed.
            if (self.page_param or first is not None) and not re.fullmatch("[0-9]+", str(first)):
                raise ValueError(f"put the first page's number in `url` or `body`, as {counter}=1")
            if self.row_filter:
                raise ValueError("a filter in `container` hides where pages end; take it out")
        return self


class JsonLdSource(PageSource):
    empty: Selector | None = None


class FeedSource(PageSource):
    title_pattern: Pattern | None = None

    @field_validator("title_pattern")
    @classmethod
    def _names_fields(cls, pattern: str) -> str:
        groups = set(re.compile(pattern).groupindex)
        if "title" not in groups or groups - {"title", "company", "location"}:
            raise ValueError("it needs a group (?P<title>...), and may have company and location")
        return pattern


class SitemapSource(PageSource):
    scope_keys = ("options", "pattern")

    pattern: Pattern | None = None


GENERIC: dict[str, type[Source]] = {
    "html": HtmlSource,
    "json": JsonSource,
    "jsonld": JsonLdSource,
    "feed": FeedSource,
    "sitemap": SitemapSource,
}
