"""Proposing an `html` source: the page's likeliest list of jobs, its pager and its total.

A proposal has a `flaw`, and is not taken unasked, if the page shows jobs that it leaves out, if it
reads rows that are no jobs, or if the list goes on in a way that it cannot follow.
"""

import copy
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core import titles
from jobmonitor.core.postings.content import Job
from jobmonitor.core.urls import canonical
from jobmonitor.extract.controls import controls, next_selector
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import job_from, link
from jobmonitor.extract.more import total_in
from jobmonitor.extract.queries import select
from jobmonitor.extract.selectors import base_url, field_values, read_rows, read_total
from jobmonitor.proposals.cells import fields_for
from jobmonitor.proposals.columns import place_score
from jobmonitor.proposals.jobwords import (
    APPLY,
    JOB,
    NO_OPENINGS,
    OPENINGS,
    POSTING,
    is_section_heading,
    may_be_title,
    names_a_job,
    share,
    title_score,
)
from jobmonitor.proposals.judging import Proposal, Surroundings, judged
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.names import (
    HEADINGS,
    PAGE,
    is_chrome,
    literal,
    names_of,
    tag_of,
)
from jobmonitor.proposals.records import (
    Rows,
    closed_status,
    folder_of,
    lists_in,
    titles_in,
)
from jobmonitor.proposals.row_selectors import row_selectors

_LIST_END = 120  # Elements.
_SAMPLE = 60  # Rows by which lists are compared.
_COUNT_CLASS = re.compile(r"count(?!r)|total|results?-(?:info|summary)", re.IGNORECASE)
_STAFF_NAME = re.compile(r"team|member|person|people|staff|testimonial|quote|author|\bbio", re.I)
_STAFF_HEADING = re.compile(r"^(?:meet|our|the|unser|notre|ons)\b.*(?:team|people|équipe)", re.I)
_PERSON = re.compile(r"(?:Dr\.? )?[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][\w'.-]+){0,2},?")


def propose(
    page: Selector, url: str, known: Known | None = None, *, in_browser: bool = False
) -> Proposal | None:
    """The likeliest list of jobs on the page, or None if nothing there looks like one."""
    base, whole = base_url(page, url), page
    page = page if known else _thinned(page)
    guesses = _guesses(page, base, known)
    if not guesses:
        return None
    guess, rows = guesses[0]
    container, item = row_selectors(rows, guess.keys["fields"])
    keys: dict[str, Any] = {"container": container, "item": item, **guess.keys}
    judged_jobs = _read(page, keys, base)
    brief = {
        name: keys["fields"][name]
        for name in ("title", "url", "location")
        if name in keys["fields"]
    }
    jobs = judged_jobs if page is whole else _read(whole, keys | {"fields": brief}, base)
    following = next_selector(page, base, url, buttons=in_browser)
    paging = {"next": following, "total": _total_selector(page, len(jobs), bool(following))}
    keys |= {key: query for key, query in paging.items() if query}
    signs = [] if following else controls(page.root, base, url)
    flaw = None
    if missed := [] if known or following else jobs_beside(page, url, judged_jobs):
        flaw = f'the page may list more jobs, such as "{missed[0].title}"'
    elif strays := _strays(judged_jobs, len(rows.records)):
        flaw = f'"{strays[0]}" may not be a job'
    elif (
        len(jobs) == 1 and rows.titles[0].element.tag == "h1" and not (known or rows.titles[0].href)
    ):
        flaw = "this looks like one job's own page, and not a list"
    elif signs:
        flaw = f"{signs[0]}, and only this first part can be read"
    recovered = known.count_among(jobs) if known else 0
    return Proposal(keys, jobs, guess.points, recovered, bool(signs), flaw) if jobs else None


def likeliest_rows(page: Selector, url: str) -> Proposal | None:
    """The rows of the page's likeliest list, with no selectors to find them again."""
    guesses = _guesses(page, base_url(page, url), None, most=None)
    return guesses[0][0] if guesses else None


def jobs_beside(page: Selector, url: str, read: Sequence[Job]) -> list[Job]:
    """The jobs that the page shows beside those that were `read`.

    They are in a list that surely is one of jobs, or link into the same folder as those read.
    """
    base = base_url(page, url)
    ours = Known([{"title": job.title, "url": job.url} for job in read])
    links = {canonical(job.url) for job in read if job.url}

    def is_other(job: Job) -> bool:
        if not names_a_job(job.title) or ours.titled(job.title):
            return False
        if job.url and canonical(job.url) != canonical(base):
            return canonical(job.url) not in links
        # With no link of its own, it may be a read job's other heading, or a table of contents.
        return not (links or job.url) and not any(
            titles.alike(job.title, each.title) for each in read[:_SAMPLE]
        )

    others = [
        job
        for each in titles_in(page.root)
        if not ours.titled(each.text) and names_a_job(each.text)
        if is_other(job := Job(title=each.text, url=link(each.href, base)))
        if not any(map(closed_status, islice(lineage(each.element), 3)))
    ]
    if not others:
        return []
    folder = folder_of(list(links))
    is_for_jobs = bool(POSTING.search(folder.rstrip("/").rpartition("/")[2]))
    found = [job for job in others if is_for_jobs and folder in (job.url or "")]
    for guess, _ in _guesses(_thinned(page), base, None):
        if guess.are_jobs and (len(guess.jobs) > 1 or guess.jobs[0].url):
            found += filter(is_other, guess.jobs)
    return _distinct(found)


def no_openings_selector(page: Selector) -> str | None:
    """For the words by which a page says that it has no jobs today."""
    for text in page.root.xpath("//body//text()[string-length() < 400]"):
        if found := NO_OPENINGS.search(text):
            element = text.getparent().getparent() if text.is_tail else text.getparent()
            is_shown = not any(is_hidden(each) or is_chrome(each) for each in lineage(element))
            is_supposed = re.search(
                r"\b(?:if|when|even|falls|wenn|si)\b", text[: found.start()], re.I
            )
            if is_shown and not is_supposed and (quoted := literal(found[0])):
                return f"//{tag_of(element)}[text()[contains(., {quoted})]]"
    return None


def _thinned(page: Selector) -> Selector:
    """The page, or a copy without the middle of each very long list, which tells nothing new."""
    long_lists = f"//*[*[{2 * _LIST_END + 1}]]"
    if not page.root.xpath(long_lists):
        return page
    root = copy.deepcopy(page.root)
    for box in root.xpath(long_lists):
        del box[_LIST_END:-_LIST_END]
    return Selector(root=root, type="html")


def _read(page: Selector, keys: dict[str, Any], base: str) -> list[Job]:
    rows = read_rows(select(page, keys["container"]), keys["item"], keys["fields"], base)
    return _distinct([row.job for row in rows if not row.hidden])


def _guesses(
    page: Selector, base: str, known: Known | None, most: int | None = _SAMPLE
) -> list[tuple[Proposal, Rows]]:
    """The best first. Each has only its `fields`, as finding the rows' selectors is slow."""
    says_none = bool(no_openings_selector(page))
    guesses = []
    for rows in lists_in(page.root, base, known):
        if not (fields := fields_for(rows, base, known)):
            continue
        sample = rows.records if known else rows.records[:most]
        brief = {name: query for name, query in fields.items() if name != "description"}
        jobs = _distinct([job_from(field_values(record, brief), base) for record in sample])
        around = _surroundings(rows, jobs, says_none)
        if guess := judged({"fields": fields}, jobs, around, known):
            guesses.append((guess, rows))

    def merit(pair: tuple[Proposal, Rows]) -> tuple[int, bool, float]:
        guess, rows = pair
        recovered, are_jobs, weight = guess.merit
        unread = max(len(rows.records) / (most or len(rows.records)), 1)
        strays = len(_strays(guess.jobs, len(guess.jobs))) / len(guess.jobs)
        # A row's heading is its title, unless another part is far more like one.
        is_heading = rows.titles[0].element.tag in HEADINGS
        return recovered, are_jobs, weight * unread**0.7 * (1 - strays) * (1 + 0.8 * is_heading)

    return sorted(guesses, key=merit, reverse=True)


def _distinct(jobs: Sequence[Job]) -> list[Job]:
    first: dict[object, Job] = {}
    for job in jobs:
        if job.title:
            first.setdefault((job.title, job.url or job.locations), job)
    return list(first.values())


def _surroundings(rows: Rows, jobs: Sequence[Job], says_none: bool) -> Surroundings:
    first = rows.records[0]
    around = [rows.titles[0].element, *islice(lineage(first), 3)]
    names = " ".join(
        f"{each.get('class', '')} {each.get('id', '')}" for each in around if each.tag not in PAGE
    )
    above = first.xpath("preceding::*[self::h1 or self::h2 or self::h3][position() < 3]")
    just_above = first.xpath("preceding::text()[normalize-space()][1][string-length() < 80]")
    headings = [*map(str, just_above), *(text_of(each) or "" for each in above)]
    sample = rows.records[:10]
    is_staff = _STAFF_NAME.search(names) or (headings and _STAFF_HEADING.search(headings[-1]))
    invitations = share(APPLY, [_text_with_what_follows(record, sample) for record in sample])
    people = sum(map(_presents_a_person, sample)) / len(sample)
    has_job_links = share(POSTING, [job.url or "" for job in jobs]) > 0.5
    is_plain = not (has_job_links or invitations or POSTING.search(names))
    return Surroundings(
        is_named=bool(POSTING.search(names)),
        rows_are_named=bool(POSTING.search(first.get("class", ""))),
        is_headed=any(map(OPENINGS.search, headings)),
        says_no_openings=says_none,
        invitations=invitations,
        people=0 if has_job_links else max(people, 0.5 * bool(is_staff and is_plain)),
    )


def _text_with_what_follows(record: HtmlElement, records: Sequence[HtmlElement]) -> str:
    text = record.text_content()
    for sibling in islice(record.itersiblings("*"), 6) if record.tag in HEADINGS else ():
        if sibling in records:
            break
        text += sibling.text_content()
    return str(text)


def _presents_a_person(record: HtmlElement) -> bool:
    """A name beside a job's title, with a portrait, a quotation or a profile's link."""
    texts = [text.strip() for text in islice(record.itertext(), 30) if text.strip()]
    has_name = any(
        _PERSON.fullmatch(text) and may_be_title(text) and not title_score(text)
        for text in texts[:4]
        if place_score(text) < 0.9
    )
    marks = ".//img | .//blockquote | .//a[contains(@href, 'linkedin.com/in/')]"
    is_quoted = any(text.startswith(("“", '"', "„", "«")) for text in texts)
    is_bare = (
        len(texts) == 2
        and not record.xpath("descendant-or-self::a")
        and record.tag not in ("tr", *HEADINGS)
    )
    has_place = any(place_score(text) >= 0.9 for text in texts[:6])
    return has_name and not has_place and bool(is_quoted or is_bare or record.xpath(marks))


def _strays(jobs: Sequence[Job], expected: int) -> list[str]:
    """Titles that are a button's or a section's. More rows than were judged are suspect too."""
    found = [job.title or "" for job in jobs]
    if len(found) > expected:
        return [title for title in found if not names_a_job(title)]
    return [
        job.title or ""
        for job in jobs
        if not may_be_title((job.title or "")[:100])
        or (not job.url and is_section_heading(job.title or ""))
    ]


def _total_selector(page: Selector, rows: int, goes_on: bool) -> str | None:
    """A counter in a menu or a footer counts something else."""
    for element in page.root.xpath(
        "//*[contains(@class, 'ount') or contains(@class, 'otal') or contains(@class, 'esult')]"
    ):
        name = next(filter(_COUNT_CLASS.search, names_of(element)), None)
        if not name or len(element) > 6 or any(map(is_chrome, lineage(element))):
            continue
        text = text_of(element) or ""
        total = total_in(text)
        says_so = JOB.search(f"{text} {name}") or re.search(
            r"result|ergebnis|\bof\b", f"{text} {name}"
        )
        fits = total is not None and (total > rows if goes_on else total >= rows)
        if fits and (says_so or total == rows) and read_total(page, name) == total:
            return name
    return None
