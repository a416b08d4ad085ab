"""The source keys of the spiders that are set up by config alone."""

from typing import Annotated

from pydantic import AfterValidator, field_validator

from jobmonitor.config.sources import Source
from jobmonitor.config.values import Table, Text, WebUrl


def _selector(query: str) -> str:
    from jobmonitor.extract.selectors import check_selector

    check_selector(query)
    return query


Selector = Annotated[Text, AfterValidator(_selector)]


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


class HtmlSource(PageSource):
    container: Selector
    item: Selector
    fields: RowFields
    next: Selector | None = None
    total: Selector | None = None
    empty: Selector | None = None
    detail: DetailFields | None = None  # With no selectors in it: read schema.org JobPosting.
    browser: bool = False

    @field_validator("detail", mode="before")
    @classmethod
    def _flag_or_table(cls, value: object) -> object:
        return ({} if value else None) if isinstance(value, bool) else value


GENERIC: dict[str, type[Source]] = {"html": HtmlSource}
