"""The lists on a page that may be its jobs.

1. Titles are grouped by the elements that they stand in. A page uses like elements for its
   benefits, staff and news too, so a group may hold more than the jobs.
2. A group is cut into runs: records that stand together, with no heading or other text between.
3. The run that is most like jobs starts a list. What its jobs share, such as the folder of their
   links, a place or a label, decides which other records and runs belong to it. So a job with a
   title that we cannot read is kept, and a card that is only built alike is not.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import dropwhile, islice, takewhile

from lxml.html import HtmlElement

from jobmonitor.extract.elements import lineage
from jobmonitor.extract.fields import link
from jobmonitor.proposals.columns import has_a_fact, is_a_fact, place_score
from jobmonitor.proposals.jobwords import (
    APPLY,
    ARTICLE,
    ASIDE,
    JOB,
    OPENINGS,
    PAST,
    POSTING,
    POSTING_ID,
    STAFF,
    introduces_staff,
    is_an_open_application,
    is_section_heading,
    title_score,
)
from jobmonitor.proposals.known import Known
from jobmonitor.proposals.names import BOLD, HEADINGS, INLINE, PAGE, names_of
from jobmonitor.proposals.pieces import BEFORE_ITS_PLACE
from jobmonitor.proposals.records import (
    ROW_TAGS,
    Rows,
    closed_test,
    folder_of,
    following,
    lines_from,
    rows_of,
    text_before,
    texts_in,
)
from jobmonitor.proposals.texts import LABEL, Title, lead_of, mark_of

TITLE_NAME = re.compile(r"tit+le|titel|titre|name|heading|headline|position|role", re.IGNORECASE)

_MOST_GROUPS = 14
_MOST_LISTS = 10
_MOST_SCORED = 40  # Of a long list's titles.
_LARGEST_RECORD = 1_000  # Elements.
_LISTS_IN_A_GROUP = 3
_KNOWN = 3  # The score of a title that is known to be a job's.
_OUT_OF_SIGHT = re.compile(r"\b(?:hide|hidden|invisible|d-none)\b")
_ADVERT = 200  # Characters.
_ENDS = 600  # Characters at each end of a long text. Searching all of it is slow.

Score = Callable[[Title], float]
Run = list["_Record"]


def lists_in(
    titles: Sequence[Title], base: str, known: Known | None, *, is_counted: bool = False
) -> list[Rows]:
    """The likeliest first. This is a quick sifting, since reading a list in full is slow.

    An open application is no job, but it stays where the page has a count that it is part of.
    """

    def score(title: Title) -> float:
        if known and (known.titled(title.text) or known.linked(link(title.href, base))):
            return _KNOWN
        if known and known.titled(re.sub(rf"{BEFORE_ITS_PLACE}.*", r"\1", title.text)):
            return _KNOWN
        return title_score(title.text)

    def promise(group: Sequence[Title]) -> float:
        if known and _KNOWN not in map(score, group):
            return 0
        return _promise(group, score)

    groups = _best(_alike(titles), promise, _MOST_GROUPS)
    found: dict[tuple[Title, ...], Rows] = {}
    for rows in (each for group in groups for each in _lists_among(group, score, is_counted)):
        if next(islice(rows.records[0].iter(), _LARGEST_RECORD, None), None) is not None:
            continue
        other = found.setdefault(tuple(rows.titles), rows)
        if rows.records[0] in other.records[0].iterancestors():  # It has more of each job.
            found[tuple(rows.titles)] = rows
    whole = [
        titles
        for titles, rows in found.items()
        if not any(_is_part(rows, other, score) for other in found.values())
    ]
    return [found[titles] for titles in _best(whole, promise, _MOST_LISTS)]


def is_no_longer_open(title: Title) -> bool:
    return any(PAST.search(heading.text) for heading in title.above[-2:])


def _is_part(rows: Rows, of: Rows, score: Score) -> bool:
    """A class or a position may set some of a list's rows apart by chance."""
    titles, records = set(rows.titles), set(rows.records)
    if len(titles) >= len(of.titles) or titles.isdisjoint(of.titles):
        return False
    further = [pair for pair in zip(of.titles, of.records, strict=True) if pair[0] not in titles]
    inside = [pair for pair in further if not records.isdisjoint(lineage(pair[1]))][:_MOST_SCORED]
    if not inside:
        return titles < set(of.titles)
    # These are either more cells of its rows, or rows that its own have swallowed.
    peers = {
        title.text
        for title, record in inside
        if score(title) >= 0.8 or (len(texts_in([record])) > 1 and not has_a_fact(title.text))
    }
    return 2 * len(peers) > len(inside) and rows.records[0].tag not in ROW_TAGS


def _best(
    groups: Sequence[tuple[Title, ...]], promise: Callable[[Sequence[Title]], float], most: int
) -> list[tuple[Title, ...]]:
    ranked = {group: promise(group) for group in groups}
    return sorted(filter(ranked.get, ranked), key=lambda group: -ranked[group])[:most]


def _alike(titles: Sequence[Title]) -> list[tuple[Title, ...]]:
    """Titles grouped in several ways, from those that share only a name to close relatives."""
    groups: dict[object, list[Title]] = defaultdict(list)
    names: dict[HtmlElement, str] = {}
    places: dict[HtmlElement, int] = {}
    first_tags: dict[str, str] = {}

    def name(element: HtmlElement) -> str:
        if element not in names:
            names[element] = next(iter(names_of(element)), element.tag)
        return names[element]

    def place(element: HtmlElement) -> int:
        if element not in places:
            siblings = list(element.getparent().iterchildren(element.tag))
            places.update((each, at) for at, each in enumerate(siblings))
        return places[element]

    for title in titles:
        line = list(lineage(title.element))
        tags = tuple(each.tag for each in line)
        own = name(title.element)
        keys: list[object] = [(own, tags), tuple(map(name, line[:3]))]
        if own != title.element.tag or own in HEADINGS:
            keys.append(own)
        if title.is_labelled:
            keys.append("labelled")
        # One job's title may be said again in another rank, above each part of its text.
        is_first = first_tags.setdefault(title.text.lower(), tags[0]) == tags[0]
        if (lead := lead_of(title)) and (is_first or lead.style != "heading"):
            keys.append(lead.likeness)
        if (mark := mark_of(title)) is not None:
            keys.append((mark.tag == "a", *dropwhile(INLINE.__contains__, tags)))
        # Cells and other unnamed parts of a row differ only in their position.
        steps = [place(each) for each in takewhile(_may_be_a_cell, line[:6])]
        keys += [(tags, *steps[:depth]) for depth in range(1, len(steps) + 1)]
        for key in keys:
            groups[title.is_beside, key].append(title)
    return list(dict.fromkeys(map(tuple, groups.values())))


def _may_be_a_cell(element: HtmlElement) -> bool:
    return element.tag not in (*ROW_TAGS, *PAGE)


def _promise(titles: Sequence[Title], score: Score) -> float:
    sample, first = titles[:: len(titles) // _MOST_SCORED + 1], titles[0].element
    is_marked = first.tag in HEADINGS or TITLE_NAME.search(first.get("class", ""))
    around = " ".join(each.get("class", "") for each in islice(lineage(first), 4))
    signs = sum(_weight(title, score) for title in sample) / len(sample)
    signs += 0.15 * bool(POSTING.search(around) and (is_marked or titles[0].href))
    distinct = len({title.text for title in sample}) / len(sample)
    return float(signs * (1.3 if is_marked else 1) * (distinct * len(titles)) ** 0.5)


def _weight(title: Title, score: Score) -> float:
    """How much it alone looks like a job's title, by its words, its link and its heading."""
    has_job_link = JOB.search(re.sub(r"^\w+://[^/]+|^mailto:.*", "", title.href))
    is_announced = any(OPENINGS.search(heading.text) for heading in title.above[-2:])
    stands_out = title.element.tag in (*HEADINGS, "summary") or bool(title.href)
    signs = 0.3 * bool(has_job_link or title.is_labelled) + 0.2 * is_announced + 0.1 * stands_out
    return score(title) + (signs / 3 if is_section_heading(title.text) else signs)


class _Record:
    """One title of a group, with what stands round it."""

    def __init__(self, title: Title, parts: list[HtmlElement], score: Score) -> None:
        """`parts` are its record and what follows that."""
        self.title, self.parts, self.score = title, parts, score(title)
        self.weight = _weight(title, score)
        self.lead_in = ""  # The text before it, if it begins a run.

    @cached_property
    def hrefs(self) -> list[str]:
        anchors = islice((anchor for part in self.parts for anchor in part.iter("a")), 6)
        found = [self.title.href, *(anchor.get("href", "") for anchor in anchors)]
        return [href for href in found if href]

    @cached_property
    def shape(self) -> set[str]:
        inner = islice(self.parts[0].iter("*"), _MOST_SCORED)
        return {f"{each.getparent().tag} {each.tag}" for each in inner}

    @cached_property
    def traits(self) -> set[str]:
        """What jobs of one list have in common, and other cards of the page do not."""
        texts = [text for text in texts_in(self.parts) if text != self.title.text]
        whole = " ".join(texts)
        found = {f"says {text}" for text in texts if len(text) < 60 and not has_a_fact(text)}
        found |= {f"labels {label[1]}" for text in texts if (label := LABEL.match(text))}
        found |= {f"links into {_first_folder(href)}" for href in self.hrefs}
        signs = {
            "has a link": self.hrefs,
            "has a fact": any(map(has_a_fact, texts[:12])),
            "has a place": any(place_score(text) >= 0.7 for text in texts[:12]),
            "is called a job": POSTING.search(self.parts[0].get("class", "")),
            "invites": APPLY.search(whole[:_ENDS]) or APPLY.search(whole[_ENDS:][-_ENDS:]),
            "is long": len(whole) > _ADVERT,
        }
        return (found - {"links into "}) | {sign for sign, holds in signs.items() if holds}

    @property
    def is_open_application(self) -> bool:
        """One with a place and a numbered page of its own is a posting, as on a vendor's board."""
        if self.score == _KNOWN or not is_an_open_application(self.title.text):
            return False
        return not ("has a place" in self.traits and POSTING_ID.search(self.title.href))

    @property
    def is_unlisted(self) -> bool:
        """A closed job, or a site builder's hidden sample row."""
        if self.score == _KNOWN:
            return False
        classes = " ".join(each.get("class", "") for each in islice(lineage(self.parts[0]), 3))
        is_template = _OUT_OF_SIGHT.search(classes) and set(self.hrefs) == {"#"}
        return bool(is_template or closed_test(self.parts[0]) or is_no_longer_open(self.title))


def _first_folder(href: str) -> str:
    return folder_of([href]).strip("./").partition("/")[0]


def _lists_among(group: Sequence[Title], score: Score, is_counted: bool) -> Iterator[Rows]:
    lines = lines_from(group)
    # A title alone in its section climbs further than those that have neighbours.
    weights = [_weight(title, score) for title in group]
    least = 0.75 * max(weights)
    height = min(len(lines[t]) for t, weight in zip(group, weights, strict=True) if weight >= least)
    tops = {title: lines[title][:height][-1] for title in group}
    taken = set(tops.values())
    records = [
        _Record(title, [top, *following(top, title, taken)], score) for title, top in tops.items()
    ]
    left_out = {r for r in records if r.is_unlisted or (r.is_open_application and not is_counted)}
    runs = [kept for run in _runs(records) if (kept := [r for r in run if r not in left_out])]
    for _ in range(_LISTS_IN_A_GROUP):
        first = max(runs, key=_strength, default=None)
        if first is None or not _strength(first):
            return
        model = _Model(first, records)
        joined = [run for run in runs if run is first or model.takes_run(run)]
        runs = [run for run in runs if run not in joined]
        if titles := [each.title for run in joined for each in run if model.takes(each)]:
            yield rows_of(titles, lines)


def _runs(records: Sequence[_Record]) -> list[Run]:
    runs: list[Run] = []
    for record in records:
        last = runs[-1][-1] if runs else None
        if last and last.title.above == record.title.above:
            if last.parts[0].getparent() is record.parts[0].getparent():
                runs[-1].append(record)
                continue
        else:
            last = None
        words, holder = text_before(record.parts[0])
        if last and holder is not None and not set(last.parts).isdisjoint(lineage(holder)):
            runs[-1].append(record)
        else:
            record.lead_in = words
            runs.append([record])
    return runs


def _is_about_others(run: Run) -> bool:
    """People, articles, or a few picked jobs."""
    heading = run[0].title.heading
    if any(each.score == _KNOWN for each in run):
        return False
    hrefs = [each.hrefs[0] for each in run if each.hrefs]
    are_articles = hrefs and all(ARTICLE.search(each) and not JOB.search(each) for each in hrefs)
    is_a_department = heading.lower() == "people" and bool(hrefs) and all(map(JOB.search, hrefs))
    is_staff = STAFF.search(heading) and not (OPENINGS.search(heading) or is_a_department)
    return bool(
        are_articles or is_staff or introduces_staff(run[0].lead_in) or ASIDE.search(heading)
    )


def _is_about_applying(heading: str) -> bool:
    return bool(APPLY.search(heading) and not OPENINGS.search(heading)) and is_section_heading(
        heading
    )


def _strength(run: Run) -> float:
    total = sum(each.weight for each in run)
    strength = total * math.sqrt(total / len(run))
    if _is_about_others(run):
        return strength / 10
    return strength * 1.5 if OPENINGS.search(run[0].lead_in) else strength


class _Model:
    """What the surest jobs of a run have in common."""

    def __init__(self, run: Run, group: Sequence[_Record]) -> None:
        least = min(0.75 * max(each.weight for each in run), 0.8)
        self._jobs = jobs = [each for each in run if each.weight >= least][:_MOST_SCORED]
        self._is_about_others = _is_about_others(run)
        self._shape = _usual([each.shape for each in jobs])
        self._traits = _usual([each.traits for each in jobs])
        if len(jobs) == 1:  # Its words are a pattern only where another record has them too.
            others = (each for each in group[:_MOST_SCORED] if each is not jobs[0])
            shared = {trait for each in others for trait in each.traits}
            self._traits = {t for t in self._traits if t in shared or not t.startswith("says ")}
        headings = (each for each in jobs[0].title.above if OPENINGS.search(each.text))
        self._heading = next((each for each in headings if each.element.tag != "h1"), None)

    def takes_run(self, run: Run) -> bool:
        if _is_about_others(run) != self._is_about_others:
            return False
        if any(each.score == _KNOWN for each in run):
            return True
        sample, first, job = run[:_MOST_SCORED], run[0].title, self._jobs[0].title
        if first.heading != job.heading and _is_about_applying(first.heading):
            return False  # These are forms to fill in.
        score = sum(each.score for each in sample) / len(sample)
        likeness = max(map(self._likeness, sample[:5]))
        is_elsewhere = run[0].parts[0].getparent() is not self._jobs[0].parts[0].getparent()
        if (score >= 0.45 and likeness >= 0.3) or (score >= 0.8 and not is_elsewhere):
            return True
        is_other_section = is_section_heading(first.heading) and not OPENINGS.search(first.heading)
        has_facts = any("has a fact" in each.traits for each in sample[:5])
        if is_other_section and is_elsewhere and score < 0.3 and not has_facts:
            return False
        if run[0].parts[0].tag in HEADINGS and is_elsewhere and score < 0.45:
            return False
        is_built_alike = any(map(self._is_built_alike, sample))
        if not is_built_alike or all(is_section_heading(each.title.text) for each in sample):
            return False
        if self._heading in run[0].title.above and not is_section_heading(run[0].lead_in):
            return likeness >= 0.5
        telling = self._traits - {"has a link", "is long"}
        return likeness >= 0.66 and any(telling & each.traits for each in sample)

    def takes(self, record: _Record) -> bool:
        if record.score >= 0.8:
            return True
        likeness, is_built_alike = self._likeness(record), self._is_built_alike(record)
        shared = self._traits & record.traits
        is_linked_alike = any(trait.startswith("links into") for trait in shared)
        is_a_twin = is_built_alike and likeness >= 0.7
        if is_section_heading(record.title.text):  # A link alone does not make it a job.
            if OPENINGS.search(record.title.text) and not record.title.href:
                return False  # "Open positions" heads the list, and is no row of it.
            return is_a_twin and ("has a fact" in shared or len(shared) > 3)
        if self._is_in_their_table(record.parts[0]):
            return not is_a_fact(record.title.text)
        if is_a_twin and (is_linked_alike or len(shared) > 3):
            return True
        if record.score >= 0.5:
            return is_built_alike or likeness >= 0.5
        # Any section of a page is a heading with prose, but a job's speaks of applying.
        if record.parts[0].tag in HEADINGS and "invites" in self._traits - shared:
            return False
        is_alike = likeness >= 0.5 or is_linked_alike
        return is_built_alike and is_alike and not is_a_fact(record.title.text)

    def _is_in_their_table(self, row: HtmlElement) -> bool:
        """With as many cells as the jobs, and below the row that may name the columns."""
        job = self._jobs[0].parts[0]
        is_as_wide = row.tag == job.tag == "tr" and len(row) == len(job) > 2
        return is_as_wide and row.getparent() is job.getparent() and row.getprevious() is not None

    def _likeness(self, record: _Record) -> float:
        return len(self._traits & record.traits) / len(self._traits) if self._traits else 1

    def _is_built_alike(self, record: _Record) -> bool:
        tags = {record.parts[0].tag, self._jobs[0].parts[0].tag}
        if tags <= set(BOLD):
            return True
        return len(tags) == 1 and 2 * len(self._shape & record.shape) >= len(self._shape)


def _usual(sets: Sequence[set[str]]) -> set[str]:
    counts = Counter(member for each in sets for member in each)
    return {member for member, count in counts.items() if count >= 0.7 * len(sets)}
