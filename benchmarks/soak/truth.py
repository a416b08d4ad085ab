"""Sets what the monitor said of one company against what really happened there."""

from collections import Counter
from typing import NamedTuple

from benchmarks.soak import site
from benchmarks.soak.cases import HardCases

OPENINGS, CLOSINGS = "openings announced", "closings announced"
REAL_OPENINGS, OPEN_AT_END = "real openings", "jobs open at the end"

FALSE_CLOSING = "false closings"
FALSE_ALERT = "false or repeated alerts"
LOST_ALERT = "lost alerts"
BLIND = "openings unannounced after a good look"
WRONG_AT_END = "postings in the wrong state at the end"
UNACCOUNTED = "rows or new postings with no account"
# Each error, with what its rate is a share of, and the rate that fails the soak.
ERRORS = {
    FALSE_CLOSING: (CLOSINGS, 0.01),
    FALSE_ALERT: (OPENINGS, 0.01),
    LOST_ALERT: (REAL_OPENINGS, 0.01),
    BLIND: (REAL_OPENINGS, 0.01),
    WRONG_AT_END: (OPEN_AT_END, 0.01),
    UNACCOUNTED: (REAL_OPENINGS, 0),
}
# With no text, a job that is retitled under a new link cannot be told from a new one.
CEILINGS_WITHOUT_TEXT = {FALSE_CLOSING: 0.1, FALSE_ALERT: 0.1, LOST_ALERT: 0.02, BLIND: 0.025}

CALM_ROUNDS = 5


def rates(counts):
    return {error: counts[error] / max(counts[of], 1) for error, (of, _) in ERRORS.items()}


def wait(rng, *, is_calm):
    """The seconds until the next run. Now and then the laptop sleeps."""
    if is_calm:
        return 13 * 3_600
    return rng.randint(2, 72) * 3_600 if rng.random() < 0.01 else 1_800


class Said(NamedTuple):
    """A posting as the monitor has it. `kind` is an alert's, or None in a list of open ones."""

    kind: str | None
    link: str | None
    title: str
    place: str | None

    @classmethod
    def of(cls, kind, posting):
        return cls(kind, posting["url"], posting["title"], next(iter(posting["locations"]), None))


class Truth:
    def __init__(self, company):
        self.company, self.counts, self.errors = company, Counter(), []
        self._cases = HardCases(company)
        self._jobs = {}  # The number of the job that each row stood for.
        self._first = {job.number for job in company.jobs}
        self._told = set(self._first)  # Or open at the first look.
        self._due = set()  # Those that a good look has shown.
        self._may_be_silent = set()  # They opened where the user chose not to look.
        self._missed = set()

    def check_round(self, alerts, *, now, outcome, seen_until):
        """`now` is on the monitor's clock. `seen_until` is its last good look, if it is healthy."""
        company = self.company
        for job, link, title, *_ in company.shown:
            for place in (job.place, None):
                for row in ((link or None, title, place), (title, place)):
                    # No alert can be about a namesake in the list that the user chose not to read.
                    if company.is_in_view(job) or row not in self._jobs:
                        self._jobs[row] = job.number
        if company.narrowed:
            self._may_be_silent |= {job.number for job in company.jobs if job.team != "office"}
        self.counts[f"{outcome} runs"] += 1
        if outcome in ("complete", "partial"):
            self._cases.note_run(now, is_complete=outcome == "complete")
        for alert in alerts:
            self._check_alert(alert)
        if seen_until is not None:
            shown = {job.number for job in self._real() if job.posted <= seen_until}
            self._due |= shown - self._may_be_silent
            for number in self._due - self._told - self._missed:
                self._missed.add(number)
                self._wrong(BLIND, number)

    def check_rows(self, evidence):
        """Each row that a run's pages listed is a posting, or was left out for a reason."""
        rows = evidence["rows"]
        if rows["listed"] != rows["postings"] + sum(each["count"] for each in rows["left_out"]):
            self._wrong(UNACCOUNTED, None)

    def check_accounted_for(self, unannounced):
        """`unannounced` are the `held_back` of new postings that got no alert."""
        for reason in unannounced:
            if reason:
                self.counts[f"held back: {reason}"] += 1
            else:
                self._wrong(UNACCOUNTED, None)

    def check_end(self, open_postings):
        self._due |= {job.number for job in self._real()} - self._may_be_silent
        self.counts[REAL_OPENINGS] += len((self._due | self._told) - self._first)
        for number in self._due - self._told:
            self._wrong(LOST_ALERT, number)
        if self.company.look.spider != "feed":
            stored = Counter(map(self._number_of, open_postings))
            real = Counter(job.number for job in self.company.wanted())
            self.counts[OPEN_AT_END] += real.total()
            for number in (stored - real) + (real - stored):
                self._wrong(WRONG_AT_END, number)

    def _real(self):
        return [job for job in self.company.wanted() if job.level != site.TEST]

    def _number_of(self, said):
        by_name = self._jobs.get((said.title, said.place))
        return self._jobs.get((said.link, said.title, said.place), by_name)

    def _check_alert(self, alert):
        number = self._number_of(alert)
        if alert.kind == "came_into_view":  # That message does not call them new.
            self._told.add(number)
        elif alert.kind != "deleted":
            self.counts[OPENINGS] += 1
            if number in self._told or alert.title.startswith(site.TEST):
                self._wrong(FALSE_ALERT, number)
            self._told.add(number)
        else:
            self.counts[CLOSINGS] += 1
            if any(job.number == number for job in self.company.jobs):
                self._wrong(FALSE_CLOSING, number)
            else:
                self._cases.note_closing(number, alert.title)

    def _wrong(self, error, number):
        case = self._cases.of(number)
        self.counts[error] += 1
        self.counts[error, case] += 1
        self.errors.append(f"{self.company.name}: {error}: job {number} ({case})")
