"""What a board listed before it broke, and how much of that a proposed source finds again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jobmonitor.core.identity.repairs import CarryOver, Sketch, bare_title, carry_over
from jobmonitor.core.postings.content import Job
from jobmonitor.core.times import from_iso
from jobmonitor.core.urls import canonical
from jobmonitor.discovery.findings import Asking, SearchResult, Table, stop_if_asked

Json = Mapping[str, Any]

FURTHER_FIELDS = (
    *("location", "department", "company", "employment_type"),
    *("workplace", "salary", "posted_at"),
)


class Known:
    def __init__(self, postings: Sequence[Json]) -> None:
        self.postings = postings
        self._by_title: dict[str, list[Json]] = defaultdict(list)
        by_link: dict[str, list[Json]] = defaultdict(list)
        for posting in postings:
            self._by_title[bare_title(posting["title"])].append(posting)
            by_link[canonical(posting["url"] or "")].append(posting)
        self._by_title.pop("", None)
        self._by_link = {link: each for link, each in by_link.items() if link and len(each) == 1}

    def __len__(self) -> int:
        return len(self.postings)

    def have(self, field: str) -> bool:
        """Whether most of the postings do."""
        key = "locations" if field == "location" else field
        return 2 * sum(bool(each[key]) for each in self.postings) > len(self)

    def titled(self, text: str | None) -> Sequence[Json]:
        return self._by_title.get(bare_title(text), ())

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

    def carried_to(self, listed: Sequence[Json]) -> CarryOver:
        """What the first run on the `listed` postings would make of them."""
        seen = (from_iso(each["last_seen"]) for each in self.postings if each["last_seen"])
        return carry_over(_sketches(listed), _sketches(self.postings), max(seen, default=None))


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


def _sketches(postings: Sequence[Json]) -> dict[str, Sketch]:
    return {each["id"]: Sketch.of(each, each["facts"]) for each in postings}


_DETAILS = 2  # Enough to show whether postings' own pages can still be read.


@dataclass(frozen=True, slots=True)
class RepairTrial:
    found: SearchResult
    carried: CarryOver
    known: Known

    @property
    def recovered(self) -> int:
        return len(self.carried.same)

    @property
    def faults(self) -> list[str]:
        """What is wrong with it, as sentences."""
        run = self.found.run
        faults = [reason["message"] for reason in run["reasons"] if reason["code"] != "window"]
        if self.details_failed:
            faults.append("The postings' own pages could not be read.")
        if self.lost_places:
            faults.append("The postings have lost their places.")
        return faults

    @property
    def details_failed(self) -> bool:
        return bool(self.found.run["changes"]["fetch_failed"] >= min(_DETAILS, self.listed or 1))

    @property
    def lost_places(self) -> bool:
        has_places = any(each["locations"] for each in self.found.postings)
        by_selectors = "fields" in self.found.table and self.listed > 0
        return by_selectors and self.known.have("location") and not has_places

    @property
    def listed(self) -> int:
        return int(self.found.run["listed"])

    @property
    def is_convincing(self) -> bool:
        """Jobs come and go while a source is broken. A box of a few featured ones is no board."""
        if self.found.failure or not self.listed:
            return False
        return 3 * self.recovered >= len(self.known) and 2 * self.listed >= len(self.known)

    @property
    def merit(self) -> tuple[bool, int, int, bool]:
        whole = bool(self.found.run["discovery_complete"])
        return self.is_convincing, self.recovered, -len(self.faults), whole


def try_whole(table: Table, known: Known, note: str | None = None) -> Asking[RepairTrial]:
    # A sitemap's titles are on its postings' pages.
    details = table.get("max_details", 200) if table.get("spider") == "sitemap" else _DETAILS
    run = yield table | {"max_pages": table.get("max_pages"), "max_details": details}
    found = SearchResult(table, run, note)
    stop_if_asked(found.failure)
    return RepairTrial(found, known.carried_to(found.postings), known)
