"""Sets what the monitor said of one company against what really happened there."""

from collections import Counter
from typing import NamedTuple

from benchmarks.soak.excuses import Excuses

FALSE_CLOSING = "false closings"
FALSE_ALERT = "false or repeated alerts"
LOST_ALERT = "lost alerts"
BLIND = "openings unannounced while healthy"
WRONG_AT_END = "postings in the wrong state at the end"
ERRORS = (FALSE_CLOSING, FALSE_ALERT, LOST_ALERT, BLIND, WRONG_AT_END)

CALM_ROUNDS = 5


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
    place: str


class Truth:
    def __init__(self, company):
        self.company, self.counts, self.errors = company, Counter(), []
        self._excuses = Excuses(company)
        self._jobs = {}  # The number of the job that each row stood for.
        self._told = {job.number for job in company.jobs}  # Or open at the first look.
        self._may_be_silent = set()  # They opened where the user chose not to look.
        self._missed = set()

    def check_round(self, alerts, *, now, outcome, is_healthy):
        """`now` is the time on the monitor's clock."""
        company = self.company
        for job, link, title in company.shown:
            for row in ((link or None, title, job.place), (title, job.place)):
                # No alert can be about a namesake in the list that the user chose not to read.
                if company.is_in_view(job) or row not in self._jobs:
                    self._jobs[row] = job.number
        if company.narrowed:
            self._may_be_silent |= {job.number for job in company.jobs if job.team != "office"}
        self.counts[f"{outcome} runs"] += 1
        if outcome in ("complete", "partial"):
            self._excuses.note_run(now, is_complete=outcome == "complete")
        for alert in alerts:
            self._check_alert(alert)
        if is_healthy:
            for number in self._owed() - self._missed:
                self._missed.add(number)
                self._wrong(BLIND, number)

    def check_end(self, open_postings):
        for number in self._owed():
            self._wrong(LOST_ALERT, number)
        if self.company.look.spider != "feed":
            stored = Counter(map(self._number_of, open_postings))
            real = Counter(job.number for job in self.company.wanted())
            for number in (stored - real) + (real - stored):
                self._wrong(WRONG_AT_END, number)

    def _owed(self):
        return {job.number for job in self.company.wanted()} - self._told - self._may_be_silent

    def _number_of(self, said):
        by_name = self._jobs[said.title, said.place]
        return self._jobs.get((said.link, said.title, said.place), by_name)

    def _check_alert(self, alert):
        number = self._number_of(alert)
        if alert.kind != "deleted":
            if number in self._told:
                self._wrong(FALSE_ALERT, number)
            else:
                self.counts["real openings announced"] += 1
            self._told.add(number)
        elif any(job.number == number for job in self.company.jobs):
            self._wrong(FALSE_CLOSING, number)
        else:
            self.counts["real closings announced"] += 1
            self._excuses.note_closing(number, alert.title)

    def _wrong(self, error, number):
        excuse = self._excuses.of(number)
        self.counts[excuse or error] += 1
        if not excuse:
            self.errors.append(f"{self.company.name}: {error}: job {number}")
