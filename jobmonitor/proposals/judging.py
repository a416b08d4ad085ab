"""Whether a list's rows are jobs, and how sure that is.

Each sign adds or takes away points. Titles that name a job weigh most, but do not suffice alone:
a page of staff has them too. Links of their own into a jobs folder, places, kinds of contract and
a heading such as "Open positions" add the rest, and together can carry titles in a language that
we do not read. To be sure, something must also speak of hiring.

Below `SURE`, the user is asked. Below `WORTH_SHOWING`, the list is passed over.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jobmonitor.core.postings.content import Job
from jobmonitor.facts.applying import is_talent_pool
from jobmonitor.proposals.columns import is_a_fact
from jobmonitor.proposals.jobwords import (
    ARTICLE,
    COUNTED,
    GENDERS,
    JOB,
    POSTING,
    POSTING_ID,
    is_section_heading,
    names_a_group,
    names_a_job,
    role_share,
    share,
    title_score,
)
from jobmonitor.proposals.known import Known

SURE = 4.5
WORTH_SHOWING = 2.6

_HOST_OR_SHARED_LINK = re.compile(r"^\w+://[^/]+|https?(?::|%3A).*")
_DOCUMENT = re.compile(r"\.(?:pdf|docx?)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The signs that lie outside the rows' fields. A share runs from 0 to 1."""

    is_named: bool = False  # A class or key calls the list one of jobs.
    rows_are_named: bool = False  # One calls each row a job.
    heading: float = 0  # How plainly the heading above them does: "Vacancies" more than "Careers".
    is_beside: bool = False  # They are in a sidebar or a menu.
    titles_are_labelled: bool = False  # By "Position" or the like, as a table's column may be.
    is_counted: bool = False  # The page says that it has this many jobs, or more.
    says_no_openings: bool = False
    invitations: float = 0  # The share of rows that speak of applying.
    adverts: float = 0  # The share that have as much text as an advert.
    counts: float = 0  # The share that count jobs, as a department's or a town's card does.
    people: float = 0  # The share that seem to present a person.


@dataclass(frozen=True, slots=True)
class Proposal:
    keys: dict[str, Any]  # Of a source, less `spider` and `url`.
    jobs: list[Job]
    points: float
    recovered: int = 0  # How many known postings are among the jobs.
    goes_on: bool = False  # The page has a pager or a button that `keys` cannot follow.
    flaw: str | None = None  # Why it should not be taken unasked, although the rows are jobs.
    button: str | None = None  # The selector of one that leads on, where that is its only flaw.
    speaks_of_hiring: bool = True

    @property
    def are_jobs(self) -> bool:
        return self.points >= SURE

    @property
    def doubt(self) -> str | None:
        is_sure = self.are_jobs and self.speaks_of_hiring
        return self.flaw if is_sure else "these rows may not be jobs"

    @property
    def merit(self) -> tuple[int, bool, float]:
        """A long list beats a short one, unless its rows are much less like jobs."""
        return self.recovered, self.are_jobs, self.points**2 * len(self.jobs) ** 0.7


def judged(
    keys: dict[str, Any], jobs: list[Job], around: Surroundings, known: Known | None
) -> Proposal | None:
    if not jobs:
        return None
    points = _for_rows(jobs, around) + _for_surroundings(around)
    # Together, these carry titles in a language that we do not read.
    points += 0.6 * around.invitations * sum(bool(job.locations) for job in jobs) / len(jobs)
    if len(jobs) == 1 and not names_a_job(jobs[0].title):
        points -= 0.5  # One row shows no pattern, so more rests on its title.
    if all(map(_may_be_no_vacancy, jobs)):
        points = min(points, SURE - 1)
    recovered = known.count_among(jobs) if known else 0
    if known:
        points = max(points + 2, SURE) if recovered else 0
    if points < WORTH_SHOWING:
        return None
    is_hiring = bool(known) or _speak_of_hiring(jobs, around)
    return Proposal(keys, jobs, points, recovered, speaks_of_hiring=is_hiring)


def distinct_jobs(jobs: Sequence[Job]) -> list[Job]:
    first: dict[object, Job] = {}
    for job in jobs:
        if job.title:
            first.setdefault((job.title, job.url or job.locations), job)
    return list(first.values())


def _for_rows(jobs: Sequence[Job], around: Surroundings) -> float:
    titles = [job.title or "" for job in jobs]
    links = {job.url for job in jobs if job.url}
    paths = [_HOST_OR_SHARED_LINK.sub("", link) for link in links]
    linked = len(links) / len(jobs)
    articles = sum(map(_is_article, paths)) / max(len(paths), 1)

    def having(field: str) -> float:
        return sum(bool(getattr(job, field)) for job in jobs) / len(jobs)

    distinct = len({(job.title, job.locations) for job in jobs}) / len(jobs)
    # No list of other things has so many plain jobs, whatever the rest of its titles are.
    plain = sum(map(names_a_job, titles))
    wording = min(max(1.2 * role_share(titles), 1.5 * plain / len(jobs) * (plain > 2)), 1)
    repeats = max(0.85 - len(set(titles)) / len(jobs), 0)
    return (
        4 * wording
        - 8 * repeats * (1 - wording)  # Departments repeat.
        + linked * (0.4 + 0.8 * share(JOB, paths) + 0.3 * share(POSTING_ID, paths))
        + 0.9 * share(GENDERS, titles)
        + 0.9 * having("locations")
        + 0.5 * having("posted_at") * share(JOB, paths)
        + max(1.2 * having("employment_type"), 0.7 * having("salary"), 0.7 * having("workplace"))
        + 0.5 * linked * having("locations") * (len(jobs) > 3)
        # A site may publish its jobs as news, under a heading that says what they are.
        - 4 * linked * articles * (1 - 0.8 * min(around.heading, around.invitations))
        - 3 * max(0.6 - distinct, 0) / 0.6
        - 3 * share(COUNTED, titles)
        - 3 * sum(map(_is_no_title, titles)) / len(jobs)
        - 0.6 * (len(jobs) == 1)
    )


def _for_surroundings(around: Surroundings) -> float:
    return (
        0.7 * around.is_named
        + 0.4 * around.rows_are_named
        + 1.4 * around.heading
        + 0.8 * around.titles_are_labelled
        + 0.6 * around.is_counted
        - 1.2 * around.is_beside
        + 0.6 * around.invitations
        + 0.4 * around.adverts
        - 3 * around.people
        - 2 * around.counts
        - 2 * around.says_no_openings
    )


def _speak_of_hiring(jobs: Sequence[Job], around: Surroundings) -> bool:
    """Staff, their stories and a firm's services have job titles too, but none of these signs."""
    if around.heading == 1 or around.invitations or around.is_counted:
        return True
    if around.is_named or around.titles_are_labelled:
        return True
    paths = [_HOST_OR_SHARED_LINK.sub("", job.url or "") for job in jobs]
    return (
        share(POSTING, paths) > 0.5
        or share(JOB, [_own_folder(path) for path in paths]) > 0.5
        or share(POSTING_ID, paths) > 0.5
        or (around.heading > 0 and share(_DOCUMENT, paths) > 0.5)
        or share(GENDERS, [job.title or "" for job in jobs]) > 0.3
        or any(job.employment_type or job.salary or job.workplace or job.posted_at for job in jobs)
    )


def _own_folder(path: str) -> str:
    """`careers` of `/careers/cook/`, and `our-people` of `/careers/our-people/ann`."""
    return "".join(path.removesuffix("index.html").rstrip("/").split("/")[-2:-1])


def _may_be_no_vacancy(job: Job) -> bool:
    is_a_group = names_a_group(job.title or "") and not (job.locations or job.employment_type)
    return bool((is_a_group and job.url) or is_talent_pool(job.title or ""))


def _is_no_title(text: str) -> bool:
    is_a_number = re.match(r"\d+ [a-z]|\w{1,12}\.?: ?\S*\d", text)  # "35 staff", "Ref: A12"
    return (
        is_section_heading(text)
        or (is_a_fact(text) and title_score(text) < 0.4)
        or bool(is_a_number)
    )


def _is_article(path: str) -> bool:
    """Or a search, or another page that is no job's."""
    is_a_posting = POSTING.search(path.rstrip("/").rpartition("/")[0]) and "?" not in path
    return bool(ARTICLE.search(path)) and not (
        is_a_posting or POSTING_ID.search(path.partition("?")[2])
    )
