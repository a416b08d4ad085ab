"""A proposed source, crawled to its end and set against the postings that we know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.identity.repairs import CarryOver, carry_over
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import from_iso
from jobmonitor.core.titles import bare_title
from jobmonitor.core.urls import host_of
from jobmonitor.discovery.findings import Asking, SearchResult, SourceTable, stop_if_asked
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.queries import matches
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.names import names_of
from jobmonitor.spiders import Reply


def carried_to(known: Known, listed: Sequence[Json]) -> CarryOver:
    """What the first run on the `listed` postings would make of the known ones."""
    seen = (from_iso(each["last_seen"]) for each in known.postings if each["last_seen"])
    return carry_over(_traits(listed), _traits(known.postings), max(seen, default=None))


def _traits(postings: Sequence[Mapping[str, Any]]) -> dict[str, Traits]:
    return {each["id"]: Traits(each["id"]).saying(each, each["facts"]) for each in postings}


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
        """With `detail = true`, a page's bare text is a stopgap that a selector can better."""
        evidence = self.found.run["evidence"] or {}
        failed = len(evidence.get("failed_details", ()))
        if self.found.table.get("detail") is True:
            failed += evidence.get("unmarked_details", 0)
        return bool(failed >= min(_DETAILS, self.listed or 1))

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


def try_whole(table: SourceTable, known: Known, note: str | None = None) -> Asking[RepairTrial]:
    # A sitemap's titles are on its postings' pages.
    details = table.get("max_details", 200) if table.get("spider") == "sitemap" else _DETAILS
    run = yield table | {"max_pages": table.get("max_pages"), "max_details": details}
    found = SearchResult(table, run, note)
    stop_if_asked(found.failure)
    return RepairTrial(found, carried_to(known, found.postings), known)


_ENDS = 60  # Characters at each end of a text, by which it is known.
_MOST_BOXES = 2_000


def description_selector(trial: RepairTrial) -> Asking[str | None]:
    """The smallest element with a name of its own that holds a known posting's description."""
    texts = {each["id"]: bare_title(each["description"]) for each in trial.known.postings}
    for posting in trial.found.postings:
        text = texts.get(trial.carried.same.get(posting["id"]))
        if text and host_of(posting["url"]) == host_of(trial.found.table["url"]):
            reply = yield posting["url"]
            return _holder_of(text, reply) if isinstance(reply, Reply) else None
    return None


def _holder_of(text: str, reply: Reply) -> str | None:
    try:
        root = reply.html.root
    except Unreadable:
        return None
    for element in reversed(list(root.iter("main", "article", "section", "div"))[:_MOST_BOXES]):
        shown = bare_title(text_of(element))
        if text[:_ENDS] in shown and text[-_ENDS:] in shown:
            names = [*names_of(element), *({element.tag} & {"main", "article"})]
            if own := [name for name in names if len(matches(root, name)) == 1]:
                return own[0]
    return None
