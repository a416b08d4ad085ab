"""The hard cases that a job has been in, to say what an error may be due to.

They excuse nothing: every error counts towards its rate.
"""

from collections import defaultdict
from typing import NamedTuple

from benchmarks.soak import site

RENAMED = "a new title, with no id or slug kept in its link"
POSTED_AGAIN = "posted again word for word, with no id to show it"
STALE = "a cache's copy, with nothing to show that it is out of date"
UNSEEN_ROWS = "a row in other markup, with no total to show it"
EDITED = "a config edit, just as the site or its links changed"
SLID_IN = "an old job slid in from a page that the source was never set to read"
LOST_FIELD = "its row had lost its place or text"
REUSED_ID = "its id was given to another job"
OTHER = "none of these"
CASES = (RENAMED, POSTED_AGAIN, STALE, UNSEEN_ROWS, EDITED, SLID_IN, LOST_FIELD, REUSED_ID, OTHER)

HOLD = 86_400  # The default `collapse_hold`.


class Seen(NamedTuple):
    """A job as the last run that read its row saw it."""

    name_in_link: object
    host: str
    title: str
    reads_team: bool
    at: float


class HardCases:
    def __init__(self, company):
        self.company, self._by_job = company, {}
        self._seen = {}  # For each job that the monitor may hold to be open.
        self._namesakes = defaultdict(set)  # Those jobs, by each title and place that they had.
        self._config = company.narrowed, company.look, company.pager
        self._is_half_read = bool(company.look.page_size and not company.pager)
        self._first_jobs = {job.number for job in company.jobs}
        self._was_complete, self._last_run = True, company.now

    def of(self, number):
        return self._by_job.get(number, OTHER)

    def note_closing(self, number, title):
        self._seen.pop(number, None)
        for (name, _), numbers in self._namesakes.items():
            if name == title:
                numbers.discard(number)

    def note_run(self, now, *, is_complete):
        company = self.company
        if company.is_cached:
            self._note_the_cache()
        if not company.has_total:
            self._note_restyled_rows(now)
        has_narrowed = company.narrowed and not self._config[0]
        self._note_the_edit()
        self._was_complete = is_complete
        for job, _, title, *_ in company.shown:
            if job.number in company.served.look.restyled:
                continue
            if company.served.look.lost and job.number not in self._seen:
                self._note([job.number], LOST_FIELD)
            if job.id != job.number and job.number not in self._seen:
                self._note([job.number, job.id], REUSED_ID)
            if company.is_in_view(job) or has_narrowed:  # Then the old selectors are tried too.
                self._note_new_title(job, title)
            if company.is_in_view(job):
                self._note_row(job, title)

    def _note(self, numbers, case):
        self._by_job |= dict.fromkeys(numbers, case)

    def _name_and_host(self, job):
        look = self.company.served.look
        return site.name_in_link(job, look), look.host.removeprefix("www.")

    def _note_new_title(self, job, title):
        (name, host), was = self._name_and_host(job), self._seen.get(job.number)
        if was and was.title != title and (name is None or was[:2] != (name, host)):
            self._note([job.number], RENAMED)

    def _note_row(self, job, title):
        (name, host), was = self._name_and_host(job), self._seen.get(job.number)
        if was and was.reads_team != self.company.reads_team and (name is None or was[0] != name):
            self._note([job.number], EDITED)  # Its text is no longer the one that was stored.
        for spelling in {title, site.title_of(job)}:
            namesakes = self._namesakes[spelling, job.place]
            others = namesakes - {job.number}
            if others and not (_is_id(name) and all(map(self._has_id, others))):
                self._note([job.number, *others], POSTED_AGAIN)
            namesakes.add(job.number)
        self._seen[job.number] = Seen(name, host, title, self.company.reads_team, self.company.now)

    def _has_id(self, number):
        return number in self._seen and _is_id(self._seen[number].name_in_link)

    def _note_the_cache(self):
        """A copy that shows its age can still not show what has opened since."""
        company = self.company
        real, served = set(company.jobs), set(company.served.jobs)
        self._note((job.number for job in real - served), STALE)
        if not company.cache_shows_age:
            self._note((job.number for job in served - real), STALE)

    def _note_restyled_rows(self, now):
        """A link to a missing job may be one that the site keeps, so it is heeded only a while."""
        jobs, look, _ = self.company.served
        for job in jobs:
            if job.number in look.restyled:
                seen, name = self._seen.get(job.number), site.name_in_link(job, look)
                is_linked = seen and name is not None and seen.name_in_link == name
                if not is_linked or now - seen.at >= HOLD:
                    self._note([job.number], UNSEEN_ROWS)

    def _note_the_edit(self):
        """A row that only an edit shows may have been there before, or have opened just now."""
        company, (narrowed, former_look, pager) = self.company, self._config
        jobs, look, _ = company.served
        self._config = company.narrowed, look, company.pager
        unseen = {job.number for job in jobs} - self._seen.keys()
        if self._is_half_read and self._seen:
            self._note(unseen & self._first_jobs, SLID_IN)
        if pager != company.pager and (self._is_half_read or self._was_complete):
            self._note(unseen, EDITED)
        self._is_half_read &= not company.pager and len(jobs) > (look.page_size or len(jobs))
        if narrowed != company.narrowed:
            in_the_field = {job.number for job in jobs if job.team != "office"}
            is_redesigned = look != former_look
            self._note(in_the_field if is_redesigned else in_the_field & look.restyled, EDITED)
            self._note(in_the_field & {j.number for j in jobs if j.posted > self._last_run}, EDITED)
        self._last_run = company.now


def _is_id(name_in_link):
    return isinstance(name_in_link, int)
