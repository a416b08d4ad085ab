"""The jobs that a page shows and a list leaves out.

- `other_jobs` needs a title that plainly names a job, and strong signs beside it, since it also
  decides whether a watched source is healthy.
- `jobs_among` needs weaker ones, and only makes `add` ask the user.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice

from lxml.html import HtmlElement

from jobmonitor.core import titles
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import canonical
from jobmonitor.extract.elements import lineage, lines_of
from jobmonitor.extract.fields import link
from jobmonitor.proposals.jobwords import (
    CAREERS,
    GENDERS,
    JOB,
    OPENINGS,
    POSTING,
    is_an_open_application,
    is_section_heading,
    names_a_job,
    role_share,
)
from jobmonitor.proposals.judging import SURE, Proposal, distinct_jobs
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.lists import is_no_longer_open
from jobmonitor.proposals.names import BOLD, HEADINGS
from jobmonitor.proposals.records import (
    ROW_TAGS,
    Rows,
    closed_test,
    common_ancestor,
    folder_of,
    texts_in,
)
from jobmonitor.proposals.surroundings import is_a_pick
from jobmonitor.proposals.texts import Lead, Title, lead_of

_SAMPLE = 60
_MOST_LINES = 6  # With more bold lines under one heading, they are the points of a text.
_MARGIN = 0.8  # Points that a second list with no links needs beyond `SURE`.


def other_jobs(
    texts: Sequence[Title],
    base: str,
    read: Sequence[Job],
    guesses: Callable[[], Sequence[tuple[Proposal, Rows]]],
) -> list[Job]:
    """Further jobs stand beside those `read`, link into their folder, or are in a sure list."""
    ours = Known([{"title": job.title, "url": job.url} for job in read])
    links = {canonical(job.url) for job in read if job.url}

    def is_other(job: Job) -> bool:
        if ours.titled(job.title) or not names_a_job(job.title):
            return False
        if job.url and canonical(job.url) != canonical(base):
            return canonical(job.url) not in links
        return not (links or job.url or is_part_of_one(job.title or ""))

    @cache
    def is_part_of_one(title: str) -> bool:
        """With no link of its own, it may be a read job's other heading, or a line of its text."""
        sample = read[:_SAMPLE]
        return any(
            title in (job.description or "") or titles.alike(title, job.title) for job in sample
        )

    is_closed = cache(closed_test)  # Many texts share an ancestor.
    others = [
        job
        for each in texts
        if is_other(job := Job(title=each.text, url=link(each.href, base)))
        if not (is_a_pick(each) or is_no_longer_open(each))
        if not any(map(is_closed, islice(lineage(each.element), 3)))
    ]
    found = _siblings(texts, base, ours, names_a_job)
    if not others:
        return distinct_jobs(found)
    folder = folder_of(list(links))
    is_for_jobs = bool(POSTING.search(folder.rstrip("/").rpartition("/")[2]))
    beside = [job for job in others if folder and folder in (job.url or "")]
    found += [job for job in beside if is_for_jobs or GENDERS.search(job.title or "")]
    for guess, rows in guesses():
        is_linked = bool(guess.jobs[0].url)
        is_a_list = len(guess.jobs) > 1 or JOB.search(guess.jobs[0].url or "")
        is_sure = guess.points >= SURE + (0 if is_linked else _MARGIN)
        if is_sure and is_a_list and not (is_a_pick(rows.titles[0]) or _are_cells(rows, ours)):
            found += filter(is_other, guess.jobs)
    return distinct_jobs(found)


def _siblings(
    texts: Sequence[Title], base: str, ours: Known, is_a_job: Callable[[str], bool]
) -> list[Job]:
    """Titles that are built like a read job's and stand next to it, perhaps inside its row."""

    def is_read(text: str) -> bool:
        return bool(ours.titled(text) or ours.titled(text.partition(":")[2]))

    def build(title: Title, lead: Lead) -> tuple[object, ...]:
        section = [each for each in title.above if not is_read(each.text)]
        return lead.likeness, lead.block.get("class"), *section

    def is_about_one(title: Title) -> bool:
        """Such as "The Cook's day", below "Cook"."""
        jobs = (each.text.lower() for each in title.above if is_read(each.text))
        return any(job in title.text.lower() for job in jobs)

    leads = [(each, lead) for each in texts if (lead := lead_of(each))]
    builds = {build(each, lead) for each, lead in leads if is_read(each.text)}
    blocks = {lead.block for each, lead in leads if is_read(each.text)}
    unread = [
        each
        for each, lead in leads
        if lead.block not in blocks and is_a_job(each.text) and build(each, lead) in builds
        if not is_about_one(each)
        if not any(map(closed_test, (lead.block, *islice(lead.block.iterancestors(*ROW_TAGS), 1))))
    ]
    # A title may have been read without its place or badge.
    if len(unread) + sum(is_read(each.text) for each, _ in leads) <= len(ours):
        return []
    return [Job(title=each.text, url=link(each.href, base)) for each in unread]


def jobs_among(texts: Sequence[Title], read: Sequence[Job], rows: Rows) -> list[Job]:
    """Titles that stand out between the rows, as one does that was typed in another style."""
    records, whole = set(rows.records), " ".join(job.title or "" for job in read).lower()
    box = common_ancestor([each.getparent() for each in (rows.records[0], rows.records[-1])])
    sections = {each.element for title in rows.titles for each in title.above}
    styles = {title.element.get("style") for title in rows.titles}

    def is_between(title: Title) -> bool:
        around = set(lineage(title.element))
        stands_out = any(
            each.tag in (*HEADINGS, *BOLD) for each in islice(lineage(title.element), 3)
        )
        if title.element.get("style") and title.element.get("style") in styles:
            return box in around  # Such a title may be in another job's row.
        return stands_out and box in around and around.isdisjoint(records | sections)

    # Jobs that are only lines of one text have no elements by which to read them.
    for title in rows.titles[:_SAMPLE]:
        lines = [line for line in lines_of(title.element)[1:] if line.lower() not in whole]
        if len(jobs := list(filter(names_a_job, lines))) > 1:
            return [Job(title=each) for each in jobs]
    if role_share([job.title or "" for job in read]) < 0.4:  # Titles that we cannot read.
        ours = Known([{"title": job.title} for job in read])
        if siblings := _siblings(texts, "", ours, _may_name_a_job):
            return siblings
    between = [each for each in texts if each.text.lower() not in whole and is_between(each)]
    beside = Counter(each.above for each in between)
    return [
        Job(title=each.text)
        for each in between
        if names_a_job(each.text) and beside[each.above] <= _MOST_LINES
        if not (is_a_pick(each) or is_no_longer_open(each) or _is_under_other_things(each))
        if not any(map(closed_test, islice(lineage(each.element), 5)))
    ]


def _may_name_a_job(text: str) -> bool:
    return not (is_section_heading(text) or is_an_open_application(text))


def _is_under_other_things(title: Title) -> bool:
    is_about_work = OPENINGS.search(title.heading) or CAREERS.search(title.heading)
    return bool(title.above) and is_section_heading(title.heading) and not is_about_work


def _are_cells(rows: Rows, ours: Known) -> bool:
    """Whether each is a part of a job that was read, such as whom it reports to."""

    def is_in_one_job(record: HtmlElement) -> bool:
        for each in islice(lineage(record), 5 if len(ours) > 1 else 1):
            if held := set(filter(ours.titled, texts_in([each]))):
                return len(held) == 1 and len(texts_in([each])) > 1
        return False

    return all(map(is_in_one_job, rows.records[:10])) and (
        not rows.titles[0].href or any(map(ours.titled, texts_in(rows.records[:1])))
    )
