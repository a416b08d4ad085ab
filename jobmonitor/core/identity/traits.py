"""What the matcher knows of a row or a stored posting, and how two compare in each respect.

A run knows more as it goes on. At the end of the listing it has each row, and only the title, link
and hashes of what is stored. Before it commits, it has both in full. What is not known is empty,
and counts neither for a pairing nor against it.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, Self

from jobmonitor.core import links, titles
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity, name_key, text_hash, url_key
from jobmonitor.core.postings.content import content_hash, link_hash
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.times import iso
from jobmonitor.core.urls import canonical

Json = Mapping[str, Any]

_SCHEME_AND_WWW = re.compile(r"^https?://(www\.)?")
# Thai, Japanese and Chinese have no spaces, so each character counts as a word.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_LONGEST_COMPARED = 20_000
_UNLIKE_BELOW, _OTHER_BELOW = 0.4, 0.75  # Much of any two texts may be about the employer.

_MONTH = (
    r"(?:jan|ene|gen|feb|fév|fev|mar|mär|maa|apr|avr|abr|may|mai|mei|mag|jun|jui|giu|jul|lug|aug|aoû"
    r"|ago|sep|set|oct|okt|ott|out|nov|dec|dez|déc|dic)[^\W\d]{0,7}\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|er|\.)?(?: of| de)?"
# What an employer brings up to date when it posts a job again: dates, and a reference number.
_DIGIT = re.compile(r"\d")
_WORDS_AROUND = 8  # No match of `_UPDATED` reaches further from a digit.
_UPDATED = re.compile(
    rf"\b(?:\w+(?:day|tag),? )?(?:the )?(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}\b|{_MONTH}(?= 20\d\d))"
    r"(?:,?(?: de)? 20\d\d)?|\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b"
    r"|\b(?:ref(?:erence)?|req(?:uisition)?|job id|kennziffer)\W{0,3}(?:(?:no|number|id)\W{0,3})?"
    r"[a-z-]{0,5}\d[\w/-]*"
)


@dataclass(frozen=True)
class Traits:
    key: str
    title: str | None = None
    address: str = ""  # The key, without noise, `www.` and the scheme.
    url: str = ""  # Canonical.
    has_id: bool = False  # The key is the board's own id.
    earlier_keys: tuple[str, ...] = ()  # Its name and its bare link, which may have been its key.
    hashes: frozenset[str] = frozenset()  # Of what its row says, the link aside.
    row_hash: str | None = None  # With the link.
    link_hash: str | None = None  # Of its link and date.

    places: frozenset[str] = frozenset()
    cities: frozenset[str] = frozenset()
    countries: frozenset[str] = frozenset()
    department: str = ""
    posted_at: str | None = None
    description: str = ""

    missed_since: float | None = None  # When it was last listed, unless that was on the last run.
    is_closed: bool = False
    has_other_reader: bool = False  # Other code or selectors read it last.

    @classmethod
    def of_row(cls, key: str, row: RowIdentity, context: IdentityContext) -> Self:
        content, bare_link = row.job.as_content(), None
        traits = cls(key, address=_address(key, context), has_id=bool(row.id)).saying(content)
        if key in context.known and not context.known[key].is_closed:
            return traits
        if row.job.url:
            bare_link = url_key(row.job.url, row.page_url, context.ignore, context.noise)
        hashes = {text_hash(row.digest), content_hash(content)} if row.job.title else set()
        return replace(
            traits,
            earlier_keys=() if row.id else tuple(filter(None, [name_key(row.job), bare_link])),
            hashes=frozenset(hashes - {""}),
            row_hash=row.digest or None,
            link_hash=link_hash(content),
        )

    @classmethod
    def of_stored(cls, posting: StoredPosting, context: IdentityContext) -> Self:
        return cls(
            posting.id,
            posting.title,
            address=_address(posting.id, context),
            hashes=frozenset(filter(None, [text_hash(posting.row_hash), posting.content_hash])),
            row_hash=posting.row_hash,
            link_hash=posting.link_hash,
            missed_since=posting.seen_at,
            is_closed=posting.is_closed,
            has_other_reader=posting.reader not in (None, context.reader),
        )

    def saying(self, content: Json, facts: Json | None = None) -> Self:
        """The same, with all that a posting's content and facts tell."""
        return replace(
            self,
            title=content.get("title"),
            url=canonical(content.get("url") or ""),
            places=frozenset(map(titles.plain, content.get("locations") or ())),
            cities=frozenset(facts["cities"] if facts else ()),
            countries=frozenset(facts["countries"] if facts else ()),
            department=titles.bare_title(content.get("department")),
            posted_at=content.get("posted_at"),
            description=content.get("description") or "",
        )

    @cached_property
    def bare_title(self) -> str:
        return titles.bare_title(self.title)

    @cached_property
    def text(self) -> str:
        """The description's words, without dates and reference numbers."""
        lasting = _without_updates(self.description.lower().split())
        return " ".join(titles.words(_UNSPACED.sub(r" \g<0> ", lasting)))

    @cached_property
    def _phrases(self) -> set[tuple[str, str]]:
        return set(pairwise(["", *self.text[:_LONGEST_COMPARED].split()]))

    def likeness(self, other: "Traits") -> float:
        """From 0 to 1: the share of their texts' pairs of words that both have."""
        if not (self.description and other.description):
            return 0
        if self.description == other.description:
            return 1
        shared = len(self._phrases & other._phrases)
        return shared / max(len(self._phrases) + len(other._phrases) - shared, 1)

    def has_same_text(self, other: "Traits") -> bool:
        if not (self.description and other.description):
            return False
        return self.has_verbatim_text(other) or (bool(self.text) and self.text == other.text)

    def has_verbatim_text(self, other: "Traits") -> bool:
        return bool(self.description) and self.description == other.description

    def has_unlike_text(self, other: "Traits") -> bool:
        return bool(self.description and other.description) and self.likeness(other) < _UNLIKE_BELOW

    def has_other_text(self, other: "Traits") -> bool:
        return bool(self.description and other.description) and self.likeness(other) < _OTHER_BELOW

    def has_same_row(self, other: "Traits") -> bool:
        return not self.hashes.isdisjoint(other.hashes)

    def has_other_department(self, other: "Traits") -> bool:
        return bool(self.department and other.department) and self.department != other.department

    def is_elsewhere(self, other: "Traits", *, as_spelt: bool = True) -> bool:
        """Not `as_spelt`, only places that we could read count, since boards word them anew."""
        if self.places == other.places:
            return False
        for ours, theirs in ((self.cities, other.cities), (self.countries, other.countries)):
            if ours and theirs:
                return ours.isdisjoint(theirs)
        words, others = (set(titles.words(" ".join(each.places))) for each in (self, other))
        return as_spelt and bool(words and others) and words.isdisjoint(others)

    def shares_the_place(self, other: "Traits") -> bool:
        """True as well where one of them states none."""
        if not self.places or not other.places or self.places == other.places:
            return True
        return bool(self.cities) and self.cities == other.cities

    def was_posted_since(self, old: "Traits") -> bool:
        """Whether it is dated after `old` was last listed."""
        last_listed = iso(old.missed_since)
        return bool(last_listed and self.posted_at and self.posted_at > last_listed)


def _address(key: str, context: IdentityContext) -> str:
    if not links.is_link(key):
        return ""
    link = links.without(canonical(key, context.ignore, keep_fragment=True), context.noise)
    return _SCHEME_AND_WWW.sub("//", link)


def _without_updates(words: list[str]) -> str:
    """`_UPDATED` is slow and needs a digit, so it is tried only on the words around one."""
    with_digits = [
        at for at, word in enumerate(words) if not word.isalpha() and _DIGIT.search(word)
    ]
    near = {at + step for at in with_digits for step in range(-_WORDS_AROUND, _WORDS_AROUND + 1)}
    stretches = []
    for is_near, group in groupby(range(len(words)), near.__contains__):
        stretch = " ".join(words[at] for at in group)
        stretches.append(_UPDATED.sub(" ", stretch) if is_near else stretch)
    return " ".join(stretches)
