"""The last check of a proposal: does it read the places that its rows show?

A row shows a place if one follows a label such as "Location:", if a piece of one of its first short
lines is a well-known place, or else if the heading of its group is one. A town's name may also be
a person's or an ordinary word, so it takes a good share of the rows to raise a doubt.
"""

from collections.abc import Mapping, Sequence

from lxml.html import HtmlElement

from jobmonitor.core.titles import words
from jobmonitor.extract.elements import is_hidden, lineage
from jobmonitor.extract.fields import job_from
from jobmonitor.extract.selectors import field_values
from jobmonitor.proposals.columns import place_score
from jobmonitor.proposals.jobwords import may_be_title
from jobmonitor.proposals.pieces import LONGEST_LINE, split, stated_places
from jobmonitor.proposals.records import Rows, following
from jobmonitor.proposals.texts import Title

_SAMPLE = 20
_FIRST_LINES = 10
_TEXTS = (
    ".//text()[normalize-space()][not(ancestor::script | ancestor::style | ancestor::svg"
    " | parent::a[starts-with(@href, 'mailto:')])]"
)


def unread_place(rows: Rows, fields: Mapping[str, str], base: str) -> str | None:
    """One of the places that would be lost or misread, if enough rows have such a one."""
    brief = {name: query for name, query in fields.items() if name != "description"}
    records, unread = set(rows.records), []
    sample = list(zip(rows.records, rows.titles, strict=True))[:_SAMPLE]
    for record, title in sample:
        job = job_from(field_values(record, brief), base)
        if any(map(place_score, job.locations)):
            continue
        shown = _places_shown([record, *following(record, title, records)], title)
        read = set(words(" ".join((*job.locations, job.workplace or ""))))
        if shown and read.isdisjoint(words(" ".join(shown))):
            unread.append(shown[0])
    least = len(sample) * (0.4 if "location" in fields else 0.25)
    return unread[0] if len(unread) >= least else None


def _places_shown(parts: Sequence[HtmlElement], title: Title) -> list[str]:
    lines = [line for part in parts for line in _lines(part) if line != title.text]
    sentences = (line.partition(". ")[0] for line in lines[:_FIRST_LINES])
    short = [each for each in sentences if len(each) < LONGEST_LINE]
    pieces = [*(piece for line in short for piece in split(line)), title.heading]
    stated = [place for _, place in stated_places(lines)]
    return stated + [piece for piece in pieces if place_score(piece) >= 0.7 and may_be_title(piece)]


def _lines(part: HtmlElement) -> list[str]:
    """The texts on show in it, and the one just after it."""
    texts = []
    for text in part.xpath(_TEXTS):
        owner = text.getparent().getparent() if text.is_tail else text.getparent()
        if not any(map(is_hidden, lineage(owner, part))):
            texts.append(text)
    return [line for text in (*texts, part.tail or "") if (line := " ".join(text.split()))]
