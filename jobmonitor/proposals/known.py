"""Postings that a list is known to hold, arranged for finding them in a page or in JSON."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from jobmonitor.core import titles
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import canonical

Json = Mapping[str, Any]

FURTHER_FIELDS = (
    *("location", "department", "company", "employment_type"),
    *("workplace", "salary", "posted_at"),
)


_LONGEST_SUFFIX = 25


class Known:
    is_history = True
    """They are all that a source listed, so they also show which rows are no jobs."""

    def __init__(self, postings: Sequence[Json]) -> None:
        self.postings = postings
        self._by_title: dict[str, list[Json]] = defaultdict(list)
        by_link: dict[str, list[Json]] = defaultdict(list)
        for posting in postings:
            self._by_title[bare_title(posting["title"])].append(posting)
            by_link[canonical(posting.get("url") or "")].append(posting)
        self._by_title.pop("", None)
        self._by_link = {link: each for link, each in by_link.items() if link and len(each) == 1}

    def __len__(self) -> int:
        return len(self.postings)

    def have(self, field: str) -> bool:
        """Whether most of the postings do."""
        key = "locations" if field == "location" else field
        return 2 * sum(bool(each.get(key)) for each in self.postings) > len(self)

    def titled(self, text: str | None) -> Sequence[Json]:
        return self._by_title.get(bare_title(text), ())

    def has_exactly(self, text: str) -> bool:
        return bare_title(text) in self._by_title

    def linked(self, url: str | None) -> Sequence[Json]:
        return self._by_link.get(canonical(url), ()) if url else ()

    def like(self, job: Job) -> Sequence[Json]:
        return self.titled(job.title) or self.linked(job.url)

    def count_among(self, jobs: Iterable[Job]) -> int:
        """How many of the postings the jobs stand for."""
        left: dict[int, int] = {}
        for found in filter(None, map(self.like, jobs)):
            left[id(found)] = min(left.get(id(found), 0) + 1, len(found))
        return min(sum(left.values()), len(self))


class Example(Known):
    """One title that the user typed. They may leave out a part, such as "(m/f/d)"."""

    is_history = False

    def __init__(self, title: str) -> None:
        super().__init__([{"title": title}])
        self.title = title

    def titled(self, text: str | None) -> Sequence[Json]:
        typed, shown = bare_title(self.title), bare_title(text)
        is_it = f" {typed} " in f" {shown} " and len(shown) <= 2 * len(typed) + _LONGEST_SUFFIX
        return self.postings if typed and is_it else ()


def agrees(field: str, job: Job, postings: Sequence[Json]) -> bool:
    """Whether the job has, in this field, what one of the postings had."""
    content = job.as_content()
    value = _comparable(field, content)
    return bool(value) and any(value == _comparable(field, each) for each in postings)


def _comparable(field: str, posting: Json) -> object:
    if field == "location":
        return set(bare_title(" ".join(posting["locations"])).split())
    value = posting[field]
    if field == "salary":
        return value and (value["min_minor"] or value["max_minor"] or value["text"])
    return (value or "")[:10] if field == "posted_at" else bare_title(value)


def bare_title(text: str | None) -> str:
    return " ".join(titles.title_words(text))
