"""Proposing an `html` source: the page's likeliest list of jobs, its pager and its total.

A proposal has a `flaw`, and is not taken unasked, if the page shows jobs that it leaves out, if it
reads rows that are no jobs, or if the list goes on in a way that it cannot follow.
"""

import copy
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core import titles
from jobmonitor.core.postings.content import Job
from jobmonitor.core.words import fold
from jobmonitor.extract.controls import controls, is_usable, next_selector
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import job_from
from jobmonitor.extract.more import page_lines, total_in
from jobmonitor.extract.queries import select
from jobmonitor.extract.selectors import base_url, field_values, read_rows, read_total
from jobmonitor.proposals.cells import fields_for
from jobmonitor.proposals.jobwords import (
    APPLY,
    ASIDE,
    CAREERS,
    JOB,
    NO_OPENINGS,
    is_a_careers_address,
    is_section_heading,
    names_a_job,
    role_share,
    title_score,
)
from jobmonitor.proposals.judging import SURE, Proposal, distinct_jobs, judged
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.lists import lists_in
from jobmonitor.proposals.names import (
    HEADINGS,
    is_outside_content,
    literal,
    names_of,
    tag_of,
)
from jobmonitor.proposals.places import unread_place
from jobmonitor.proposals.records import Rows, following, texts_in
from jobmonitor.proposals.row_selectors import OWN_WORDS, row_selectors
from jobmonitor.proposals.surroundings import is_a_pick, is_a_table_of_contents, surroundings_of
from jobmonitor.proposals.texts import Title, titles_in
from jobmonitor.proposals.unread import jobs_among, other_jobs

_LARGEST_PAGE = 8_000  # Elements.
_LIST_ENDS = (120, 40, 12)  # What is kept of each end of a list: less while the page is too large.
_SAMPLE = 60  # Rows by which lists are compared.
_MOST_SIMILAR = 6  # Jobs that another job's page points to.
_COUNT_CLASS = re.compile(r"count(?!r)|total|results?-(?:info|summary)", re.IGNORECASE)
_SUPPOSING = re.compile(r"\b(?:if|when|even|falls|wenn|si)\b", re.IGNORECASE)
_ASKING = re.compile(r"[^.!]{0,40}\?")
_HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "w-dyn-hide"})
_OF_A_PART = re.compile(r"match|found|filter|search|criteria|team|department|categor|area", re.I)
_MORE = re.compile(
    r"(?:show|view|see|load) more|mehr (?:anzeigen|laden)|(?:voir|afficher) plus"
    r"|(?:ver|mostrar) m[aá]i?s"
    r"|toon meer|visa? flere?|mostra (?:altr[oi]|di più)|pokaż więcej|näytä lisää"
    r"|もっと見る|加载更多|더 ?보기|(?:next|siguiente|suivant|volgende|nästa|próxim[ao])\W*",
    re.IGNORECASE,
)


class _Guess(NamedTuple):
    """Its proposal has only `fields`, as finding the rows' selectors is slow."""

    proposal: Proposal
    rows: Rows


def propose(
    page: Selector,
    url: str,
    known: Known | None = None,
    *,
    in_browser: bool = False,
    pages_itself: bool = True,
) -> Proposal | None:
    """The likeliest list of jobs on the page, or None if nothing there looks like one.

    Without `pages_itself`, it is part of a reply that has paging of its own.
    """
    # An example shows that the rows are jobs, but not that they are all, or rightly read.
    has_history = bool(known and known.is_history)
    base, whole = base_url(page, url), page
    page = page if has_history else _thinned(page)
    texts = list(titles_in(page.root))
    if known and page is not whole and not any(known.titled(each.text) for each in texts):
        page, texts = whole, list(titles_in(whole.root))
    guesses = _guesses(page, texts, base, known)
    if not guesses:
        return None
    guess, rows = guesses[0]
    container, item = row_selectors(rows)
    keys: dict[str, Any] = {"container": container, "item": item, **guess.keys}
    judged_jobs = _read(page, keys, base)
    jobs = judged_jobs if page is whole else _read(whole, _quick_to_read(keys), base)
    if not jobs:
        return None
    links = {job.url for job in jobs if job.url}
    onward = next_selector(page, base, url, links, buttons=in_browser) if pages_itself else None
    paging = {"next": onward, "total": _total_selector(page, len(jobs), bool(onward))}
    keys |= {key: query for key, query in paging.items() if query}
    signs = [] if onward else _signs_of_more(page, url, jobs, rows)
    missed = _left_out(judged_jobs, guess.jobs)
    if not (missed or has_history or onward):
        every_list = partial(_guesses, page, texts, base, None) if known else lambda: guesses
        missed = other_jobs(texts, base, judged_jobs, every_list)
        missed = missed or jobs_among(texts, judged_jobs, rows)
    strays = _strays(judged_jobs, rows)
    if not has_history:
        strays += _bare_titles(judged_jobs, rows, item, known)
    flaw = None if known else _why_no_list(page, url, rows, goes_on=bool(onward))
    if missed and not flaw:
        flaw = f'the page may list more jobs, such as "{missed[0].title}"'
    if strays and not flaw:
        flaw = f'"{strays[0]}" may not be a job'
    if not (flaw or has_history) and (place := unread_place(rows, keys["fields"], base)):
        flaw = f'the rows show places that would not be read, such as "{place}"'
    button = next_selector(page, base, url, links, buttons=True) if signs and not flaw else None
    if signs and pages_itself and not flaw:
        flaw = f"{signs[0]}, and only this first part can be read"
    recovered = known.count_among(jobs) if known else 0
    found = Proposal(keys, jobs, guess.points, recovered, bool(signs), flaw, button)
    return replace(found, speaks_of_hiring=guess.speaks_of_hiring)


def likeliest_rows(page: Selector, url: str) -> Proposal | None:
    """The rows of the page's likeliest list, with no selectors to find them again."""
    guesses = _guesses(page, list(titles_in(page.root)), base_url(page, url), None, most=None)
    return guesses[0].proposal if guesses else None


def jobs_beside(page: Selector, url: str, read: Sequence[Job]) -> list[Job]:
    """The jobs that the page shows beside those that were `read`."""

    def guesses() -> list[_Guess]:
        thin = _thinned(page)
        return _guesses(thin, texts if thin is page else list(titles_in(thin.root)), base, None)

    base, texts = base_url(page, url), list(titles_in(page.root))
    return other_jobs(texts, base, read, guesses)


def _left_out(read: Sequence[Job], judged_jobs: Sequence[Job]) -> list[Job]:
    found = {job.title for job in read}
    return [job for job in judged_jobs if job.title not in found and names_a_job(job.title)]


def _signs_of_more(page: Selector, url: str, jobs: Sequence[Job], rows: Rows) -> list[str]:
    lines, totals = page_lines(page.root)
    if len(jobs) in totals.values():  # Then a button only unfolds rows that were read.
        return lines
    signs = controls(page.root, base_url(page, url), url, rows={job.url for job in jobs if job.url})
    signs += [
        f"the page speaks of {total:,} jobs" for total in totals.values() if total > len(jobs)
    ]
    # Anywhere but just below the list, these words may unfold a text.
    if len(jobs) > 2 and not any(map(is_hidden, lineage(rows.records[-1]))):
        signs += [
            f'the page offers "{text}"' for text in filter(_MORE.fullmatch, _texts_below(rows))
        ]
    return signs + lines


def _texts_below(rows: Rows) -> list[str]:
    """The first two on show after the list, unless each row has them after it."""
    of_each_row = texts_in(following(rows.records[0], rows.titles[0], rows.records))
    texts = []
    for text in rows.records[-1].xpath("following::text()[normalize-space()][position() < 3]"):
        owner = text.getparent().getparent() if text.is_tail else text.getparent()
        if owner.tag in HEADINGS:
            break
        if is_usable(owner) and (words := " ".join(text.split())) not in of_each_row:
            texts.append(words)
    return texts


def _why_no_list(page: Selector, url: str, rows: Rows, *, goes_on: bool) -> str | None:
    if all(ASIDE.search(title.heading) for title in rows.titles):
        return "these look like a few jobs that were picked from a longer list"
    if not goes_on and _is_one_jobs_page(page, url, rows):
        return "this looks like one job's own page, and not a list"
    if _is_only_the_pages_heading(rows):
        return f'"{rows.titles[0].text}" may not be a job'
    if _follows_a_notice(page, rows):
        return "the page says that it has no jobs today"
    return None


def _follows_a_notice(page: Selector, rows: Rows) -> bool:
    """Rows after "We are not hiring" are past jobs, unless it is about a search or a department."""
    notices = [each.root for each in select(page, no_openings_selector(page) or "(/..)")]
    general = (each for each in notices if not _OF_A_PART.search(text_of(each) or ""))
    return any(each in rows.records[0].xpath(f"preceding::{tag_of(each)}") for each in general)


def _is_only_the_pages_heading(rows: Rows) -> bool:
    """Whether the one title heads the page, or a section whose linked headings may be the jobs."""
    first = rows.titles[0]
    if len(rows.titles) > 1 or names_a_job(first.text):
        return False
    below = (each for each in rows.records[0].iter(*HEADINGS) if each is not first.element)
    return first.element.tag == "h1" or sum(bool(each.xpath("../*/a")) for each in below) > 2


def _is_one_jobs_page(page: Selector, url: str, rows: Rows) -> bool:
    """Its main heading is a job's title, and its address is not that of a careers page."""
    first = rows.titles[0]
    if len(rows.titles) > _MOST_SIMILAR or (len(rows.titles) > 1 and first.element.tag == "h1"):
        return False
    headings = {text_of(each) for each in page.root.iter("h1") if not is_outside_content(each)}
    if len(rows.titles) == 1 and first.text in page.root.xpath("normalize-space(//title)"):
        headings.add(first.text)
    if not any(text and names_a_job(text) and not CAREERS.search(text) for text in headings):
        return False
    return not (is_a_careers_address(url) and (len(rows.titles) == 1 or "?" not in url))


def no_openings_selector(page: Selector) -> str | None:
    """For the words by which a page says that it has no jobs today."""
    for text in page.root.xpath("//body//text()[string-length() < 400]"):
        if found := NO_OPENINGS.search(text):
            element = text.getparent().getparent() if text.is_tail else text.getparent()
            is_supposed = _SUPPOSING.search(text[: found.start()]) or _ASKING.match(
                text, found.end()
            )
            if not is_supposed and _speaks_for_the_page(element) and (quoted := literal(found[0])):
                return f"//{tag_of(element)}[text()[contains(., {quoted})]]"
    return None


def _speaks_for_the_page(notice: HtmlElement) -> bool:
    """It is shown, and is not one department's."""
    for each in lineage(notice):
        if is_hidden(each) or not _HIDING_CLASSES.isdisjoint(each.get("class", "").split()):
            return False
    above = str(notice.xpath("normalize-space(preceding::*[self::h1 or self::h2 or self::h3][1])"))
    is_a_departments = bool(notice.xpath("preceding-sibling::*[1][self::h3 or self::h4]"))
    return not is_outside_content(notice) and (not is_a_departments or is_section_heading(above))


def _thinned(page: Selector) -> Selector:
    """The page, or a copy without the middle of each very long list, which tells nothing new."""
    root = page.root
    for end in _LIST_ENDS:
        long_lists = f"//*[*[{2 * end + 1}]]"
        if root is page.root and root.xpath(long_lists):
            root = copy.deepcopy(root)
        for box in root.xpath(long_lists):
            del box[end:-end]
        if root.xpath("count(//*)") <= _LARGEST_PAGE:
            break
    return page if root is page.root else Selector(root=root, type="html")


def _quick_to_read(keys: dict[str, Any]) -> dict[str, Any]:
    """With only the fields that tell jobs apart, and none that looks at every other row."""
    fields = {
        name: query
        for name, query in keys["fields"].items()
        if name in ("title", "url", "location") and not re.search("set:leading|following::", query)
    }
    return keys | {"fields": fields}


def _read(page: Selector, keys: dict[str, Any], base: str) -> list[Job]:
    rows = read_rows(select(page, keys["container"]), keys["item"], keys["fields"], base)
    return distinct_jobs([row.job for row in rows if not row.hidden])


def _guesses(
    page: Selector,
    texts: Sequence[Title],
    base: str,
    known: Known | None,
    most: int | None = _SAMPLE,
) -> list[_Guess]:
    """The best first."""
    says_none = bool(no_openings_selector(page))
    counted = max(page_lines(page.root)[1].values(), default=0)
    guesses = []
    for rows in lists_in(texts, base, known, is_counted=counted > 0):
        if not (fields := fields_for(rows, base, known)):
            continue
        sample = rows.records if known else rows.records[:most]
        brief = {name: query for name, query in fields.items() if name != "description"}
        jobs = distinct_jobs([job_from(field_values(record, brief), base) for record in sample])
        is_counted = len(rows.records) == counted or 4 < len(rows.records) < counted
        around = replace(
            surroundings_of(rows, jobs), says_no_openings=says_none, is_counted=is_counted
        )
        if proposal := judged({"fields": fields}, jobs, around, known):
            guesses.append(_Guess(proposal, rows))

    def merit(guess: _Guess) -> tuple[int, bool, bool, float]:
        proposal, rows = guess
        recovered, are_jobs, weight = proposal.merit
        unread = max(len(rows.records) / (most or len(rows.records)), 1)
        strays = len(_strays(proposal.jobs, rows)) / len(proposal.jobs)
        # A row's heading is its title, unless another part is far more like one.
        is_heading = rows.titles[0].element.tag in HEADINGS[len(rows.titles) == 1 :]
        named = role_share([job.title or "" for job in proposal.jobs])
        wording = 0.3 + (min(2 * named, 1) if is_heading else named)
        wording *= _variety(proposal.jobs) ** 0.5
        weight *= unread**0.7 * (1 - strays) * wording * (1 + 1.3 * is_heading)
        is_second_choice = is_a_pick(rows.titles[0]) or is_a_table_of_contents(rows)
        return recovered, are_jobs, are_jobs and not is_second_choice, weight

    guesses.sort(key=merit, reverse=True)
    better = next((each for each in guesses[1:] if not known and _is_truer(each, guesses[0])), None)
    return sorted(guesses, key=lambda each: each is not better)


def _is_truer(guess: _Guess, best: _Guess) -> bool:
    """Where we cannot read the titles, a department or a recruiter may look more like a job."""
    jobs, others = guess.proposal.jobs, best.proposal.jobs
    if is_a_pick(guess.rows.titles[0]) or _variety(jobs) < 0.6:
        return False
    are_plain_jobs = role_share([job.title or "" for job in others]) >= 0.7
    if set(guess.rows.records[:_SAMPLE]) >= set(best.rows.records[:3]):  # The same rows.
        gain = _prominence(guess) - _prominence(best)
        return gain > (0.9 if are_plain_jobs and len(others) > 1 else 0.3)
    is_longer = len({job.url for job in jobs if job.url and job.locations}) > len(others) + 1
    return (
        is_longer and guess.proposal.points > SURE - 1.5 and (len(others) < 3 or not are_plain_jobs)
    )


def _variety(jobs: Sequence[Job]) -> float:
    return len({job.title for job in jobs}) / len(jobs)


def _prominence(guess: _Guess) -> float:
    """A row's title differs from the others, is its heading or link, and is in its address."""
    jobs, first = guess.proposal.jobs, guess.rows.titles[0].element

    def is_in_its_link(job: Job) -> bool:
        words = titles.words(fold(job.title or ""))
        address = fold(unquote(job.url or "").split("/", 3)[-1])
        return 3 * sum(word in address for word in words) >= 2 * len(words)

    stands_out = first.tag in (*HEADINGS, "a", "summary") or first.getparent().tag == "a"
    return _variety(jobs) + 0.5 * stands_out + sum(map(is_in_its_link, jobs)) / len(jobs)


def _strays(jobs: Sequence[Job], rows: Rows) -> list[str]:
    """Titles that are a section's, and those of rows that the selector was not meant to find."""
    meant = " ".join(title.text for title in rows.titles)
    found = [(job.title or "", job.url) for job in jobs if not names_a_job(job.title)]
    return [
        title
        for title, url in found
        if title not in meant or (not url and is_section_heading(title))
    ]


def _bare_titles(jobs: Sequence[Job], rows: Rows, item: str, known: Known | None) -> list[str]:
    """Titles with no sign of being a job's, on a page whose other sections look like its jobs."""
    are_headings = rows.records[0].tag in HEADINGS
    if not (are_headings or OWN_WORDS in item) or rows.records[0].tag == "tr":
        return []
    links_only_unfold = rows.titles[0].href.startswith("#") and not are_headings
    return [
        job.title or ""
        for job in jobs
        if title_score(job.title or "") < 0.4 and not (job.employment_type or job.salary)
        if not (job.locations or (job.url and not links_only_unfold) or (known and known.like(job)))
        if not (are_headings and APPLY.search(job.description or ""))
    ]


def _total_selector(page: Selector, rows: int, goes_on: bool) -> str | None:
    """A counter in a menu or a footer counts something else."""
    for element in page.root.xpath(
        "//*[contains(@class, 'ount') or contains(@class, 'otal') or contains(@class, 'esult')]"
    ):
        name = next(filter(_COUNT_CLASS.search, names_of(element)), None)
        if not name or len(element) > 6 or is_outside_content(element):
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
