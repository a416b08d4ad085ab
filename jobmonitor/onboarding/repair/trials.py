"""A source's table, crawled to its end and set against the postings that we know."""

from dataclasses import dataclass

from jobmonitor.core.repairs import CarryOver
from jobmonitor.onboarding.findings import Asking, Finding, Table, stop_if_asked
from jobmonitor.onboarding.repair.known import Known

_DETAILS = 2  # Enough to show whether postings' own pages can still be read.


@dataclass(frozen=True, slots=True)
class Trial:
    found: Finding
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


def try_whole(table: Table, known: Known, note: str | None = None) -> Asking[Trial]:
    # A sitemap's titles are on its postings' pages.
    details = table.get("max_details", 200) if table.get("spider") == "sitemap" else _DETAILS
    run = yield table | {"max_pages": table.get("max_pages"), "max_details": details}
    found = Finding(table, run, note)
    stop_if_asked(found.failure)
    return Trial(found, known.carried_to(found.postings), known)
