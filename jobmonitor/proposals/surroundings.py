"""What stands round a list's titles on a page, and speaks for or against their being jobs.

For: a heading such as "Vacancies", classes named after jobs, words about applying. Against: a
sidebar, a count of jobs in each row, or a person's name beside each title.
"""

import re
from collections.abc import Sequence
from itertools import islice

from lxml.html import HtmlElement

from jobmonitor.core.postings.content import Job
from jobmonitor.extract.elements import lineage, text_of
from jobmonitor.proposals.columns import has_a_fact
from jobmonitor.proposals.jobwords import (
    APPLY,
    ASIDE,
    CAREERS,
    COUNTED,
    OPENINGS,
    POSTING,
    STAFF,
    TITLE_LABEL,
    introduces_staff,
    is_section_heading,
    may_be_title,
    names_a_job,
    share,
    title_score,
)
from jobmonitor.proposals.judging import Surroundings
from jobmonitor.proposals.names import (
    HEADINGS,
    PAGE,
)
from jobmonitor.proposals.records import Rows, following, text_before, texts_in
from jobmonitor.proposals.texts import Title

_SAMPLE = 10
_ADVERT = 300  # Characters.
_STAFF_NAME = re.compile(r"team|member|person|people|staff|author|\bbio", re.IGNORECASE)
_QUOTE_NAME = re.compile(r"testimonial|quote", re.IGNORECASE)
_PERSON = re.compile(
    r"(?:Dr\.? )?[A-ZÀ-Þ][a-zß-ÿ]+(?: (?:v[ao]n |de[rn]? )*[A-ZÀ-Þ][\w'.-]+){0,2}(?=,| [-–(]|$)"
)
_CAREERS_ALONE = re.compile(r"careers?|karriere|carrières?|recrutement|empleo", re.IGNORECASE)
_SEND_TO = re.compile(r"\b(?:to|contact|an|à|naar):$", re.IGNORECASE)


def surroundings_of(rows: Rows, jobs: Sequence[Job]) -> Surroundings:
    first, title = rows.records[0], rows.titles[0]
    around = [title.element, *islice(lineage(first), 3)]
    names = " ".join(
        f"{each.get('class', '')} {each.get('id', '')}" for each in around if each.tag not in PAGE
    )
    records, sample = set(rows.records), Rows(rows.titles[:_SAMPLE], rows.records[:_SAMPLE])
    parts = [
        [record, *following(record, its, records)[:8]] for its, record in zip(*sample, strict=True)
    ]
    texts = [" ".join(filter(None, map(_all_text, part))) for part in parts]
    invitations = share(APPLY, texts)
    counts = sum(any(map(_is_a_count, texts_in([each]))) for each in sample.records)
    heading = _heading_above(rows)
    people = _share_of_people(sample)
    if heading < 1 and not invitations and _is_called_staff(names, rows):
        people = max(people, 0.5 if jobs and jobs[0].url else 0.7)
    has_job_links = share(POSTING, [job.url or "" for job in jobs]) > 0.5
    return Surroundings(
        is_named=bool(POSTING.search(names)),
        rows_are_named=bool(POSTING.search(first.get("class", ""))),
        heading=heading,
        is_beside=title.is_beside or is_a_table_of_contents(rows),
        titles_are_labelled=title.is_labelled or bool(TITLE_LABEL.fullmatch(_column_name(title))),
        invitations=invitations,
        adverts=sum(len(text) > _ADVERT for text in texts) / len(texts),
        counts=counts / len(sample.records),
        people=0 if has_job_links else people,
    )


def _all_text(element: HtmlElement) -> str:
    """With what is folded away, and a space between any two tags."""
    texts = element.xpath(".//text()[not(parent::style or parent::script)]")
    return " ".join(" ".join(texts).split())


def _column_name(title: Title) -> str:
    for cell in title.element.xpath("ancestor-or-self::*[parent::tr][1]"):
        number = int(cell.xpath("count(preceding-sibling::*)")) + 1
        return str(cell.xpath(f"normalize-space(ancestor::table[1]/descendant::tr[1]/*[{number}])"))
    return ""


def _is_called_staff(names: str, rows: Rows) -> bool:
    is_said_so = STAFF.search(rows.titles[0].heading) or introduces_staff(_lead_in(rows.records[0]))
    is_named_so = _STAFF_NAME.search(names) and not POSTING.search(names)
    return bool(is_named_so or _QUOTE_NAME.search(names) or is_said_so)


def _share_of_people(rows: Rows) -> float:
    is_alone = len(rows.records) == 1 and not rows.titles[0].href
    if is_alone and _introduces_a_contact(_lead_in(rows.records[0])):
        return 1
    persons = [each for title, each in zip(*rows, strict=True) if _presents_a_person(each, title)]
    # Cards that all begin with the same words and picture show a department or a company.
    starts = {(*texts_in([each])[:1], *each.xpath(".//img/@src")) for each in persons}
    return len(starts) / len(rows.records)


def _is_a_count(text: str) -> bool:
    return len(text) < 30 and bool(COUNTED.search(text))


def _lead_in(record: HtmlElement) -> str:
    """The words just before it, if they are few."""
    words = text_before(record)[0]
    return words if len(words) < 120 else ""


def _heading_above(rows: Rows) -> float:
    """From the nearest words outwards, up to a heading such as "Benefits" that says otherwise."""
    nearest = _lead_in(rows.records[0])
    if OPENINGS.search(nearest) and not nearest.endswith("."):
        return 1
    if introduces_staff(nearest):
        return 0
    if nearest.endswith(":") and APPLY.search(nearest) and POSTING.search(nearest):
        return 1  # "We take applications for these positions:"
    above = rows.titles[0].above
    is_its_own = len(above) > 1 and above[-1].text == nearest
    if is_its_own and _CAREERS_ALONE.fullmatch(nearest):  # One section of a page about the firm.
        return 1
    for heading in reversed(above):
        if OPENINGS.search(heading.text):
            is_the_pages = heading.element.tag == "h1" and heading is not above[-1]
            return 0.5 if is_the_pages else 1
        if CAREERS.search(heading.text):
            return 0.4
        if is_section_heading(heading.text):
            return 0.4 * bool(CAREERS.search(nearest))
    page_title = rows.records[0].xpath("string(/html/head/title)")
    return 0.4 if CAREERS.search(nearest) else 0.25 * bool(CAREERS.search(page_title))


def _presents_a_person(record: HtmlElement, title: Title) -> bool:
    """A name beside a job's title, with a portrait, a quotation or a profile's link."""
    texts = texts_in([record])
    is_quoted = any(text.startswith(("“", '"', "„", "«", "「", "★")) for text in texts)
    is_quoted = is_quoted or record.find(".//blockquote") is not None
    if (is_quoted and not names_a_job(texts[0])) or "blockquote" in (
        record.tag,
        *_tags_round(title),
    ):
        return True
    names = [
        name
        for text in texts[:4]
        if (name := name_in(text)) and name != title.text and not _is_a_link(record, text)
    ]
    if not names:
        return False
    has_portrait = bool(record.xpath(".//img | .//a[contains(@href, 'linkedin.com/in/')]"))
    if any(len(text) < 20 and APPLY.match(text) for text in texts):  # A button.
        return False
    if " " in names[0] and texts[0].startswith(names[0]):  # A full name comes first.
        return has_portrait or not any(map(has_a_fact, texts[:6]))
    is_bare = len(texts) == 2 and not title.href and record.tag not in ("tr", *HEADINGS)
    is_beside_the_title = names[0] not in title.text and not any(map(has_a_fact, texts[:6]))
    return is_beside_the_title and (is_quoted or is_bare or has_portrait)


def _introduces_a_contact(words: str) -> bool:
    is_a_name = " " in words and name_in(words) == words and not is_section_heading(words)
    return is_a_name or bool(_SEND_TO.search(words))


def _tags_round(title: Title) -> list[str]:
    return [each.tag for each in islice(lineage(title.element), 4)]


def name_in(text: str) -> str | None:
    """Capitalised words at its start that name no job, department or place."""
    found = _PERSON.match(text)
    if not found or not may_be_title(found[0]) or title_score(found[0]) or has_a_fact(found[0]):
        return None
    return found[0]


def _is_a_link(record: HtmlElement, text: str) -> bool:
    """A button's words, unless they come first, as a name does."""
    is_first = texts_in([record])[0] == text
    return not is_first and any(text_of(each) == text for each in record.iter("a", "button"))


def is_a_pick(title: Title) -> bool:
    """One of a few jobs that are shown beside the list, such as the latest or similar ones."""
    return title.is_beside or bool(ASIDE.search(title.heading))


def is_a_table_of_contents(rows: Rows) -> bool:
    first, title = rows.records[0], rows.titles[0]
    is_bare = len(texts_in([first, *following(first, title, rows.records)])) == 1
    return is_bare and all(re.match(r"#[^/!]", each.href) for each in rows.titles)
