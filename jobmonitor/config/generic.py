"""The source keys of the spiders that are set up by config alone."""

import re
from typing import Annotated

from pydantic import AfterValidator, field_validator

from jobmonitor.config.sources import Source
from jobmonitor.config.values import Table, Text, WebUrl


def _selector(query: str) -> str:
    from jobmonitor.extract.selectors import check_selector

    check_selector(query)
    return query


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{text!r} is not a valid regular expression: {error}") from None
    return text


Selector = Annotated[Text, AfterValidator(_selector)]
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
    "jsonld": JsonLdSource,
    "feed": FeedSource,
    "sitemap": SitemapSource,
}
