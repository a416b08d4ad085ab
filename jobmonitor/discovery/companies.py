"""Companies' names: whether a board's is the one wanted, and how a board may spell one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobmonitor.core.companies import ASIDE, core_words, name_key, words_of
from jobmonitor.core.urls import host_of


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


LONGEST_NAME = 100

DESCRIPTORS = word_set(
    """technologies technology tech labs lab ai hq group holding holdings industries global
    international us usa uk app"""
)
"""Words that a company often leaves off its own name."""

_ENDINGS = ("inc", "ai", "hq", "careers", "labs", "io", "usa")  # Where the bare name was taken.
_WEB_ENDING = re.compile(r"(?<=\w)\.(?:com|io|ai|co|so|sh|app|dev|org|net|xyz|tv|fm|me)\b", re.I)
_PROFILE_SITES = word_set(
    """linkedin.com glassdoor.com indeed.com crunchbase.com wellfound.com wikipedia.org x.com
    twitter.com facebook.com instagram.com github.com ycombinator.com xing.com levels.fyi
    builtin.com simplify.jobs"""
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Company(NamedTuple):
    name: str
    site: str | None = None  # Its registered domain, such as acme.co.uk.


def is_name(text: str) -> bool:
    """False for what is plainly something else, such as a mistyped URL or a mail address."""
    is_address = re.search(r":/|\S@\S+\.|^\S*\.\w+/|^www\.", text)
    return len(text) <= LONGEST_NAME and bool(re.search(r"[^\W_]", text)) and not is_address


def is_same_name(wanted: str, stated: str) -> bool:
    """ "Gong.io" is the Gong that was asked for, but a "Gong" need not be Gong.io."""
    theirs = _keys(stated) | _keys(_WEB_ENDING.sub("", stated))
    return not theirs.isdisjoint(_keys(wanted))


def _keys(name: str) -> set[str]:
    return {name_key(name), name_key(name.lower().translate(_UMLAUTS)), "".join(words_of(name))}


def site_of(url: str) -> str:
    """Roughly the registered domain."""
    labels = host_of(url).split(".")
    is_second_level = len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3
    return ".".join(labels[-3:] if is_second_level else labels[-2:])


def is_profile(url: str) -> bool:
    """Whether it is a company's page on a site that has one for every company."""
    path = url.partition("://")[2].partition("/")[2]
    return site_of(url) in _PROFILE_SITES and path.strip("/") not in ("", "careers", "jobs")


def spellings(company: Company, joiners: Sequence[str], *, with_capitals: bool) -> list[str]:
    """What a vendor may call the company's board, likeliest first.

    `joiners` are what that vendor's boards have between words.
    """
    found = _spellings(company, joiners, with_capitals)
    return list(dict.fromkeys(each for each in found if len(each) > 1 and each.isascii()))


def _spellings(company: Company, joiners: Sequence[str], with_capitals: bool) -> Iterator[str]:
    name, usual = company.name, joiners[0]
    core = core_words(name)
    words = [word for word in core if word != "and"]
    whole = [word for word in words_of(ASIDE.sub("", name)) if word != "and"]
    label, _, ending = (company.site or "").partition(".")
    yield usual.join(words)
    yield label
    yield usual.join(whole)
    yield usual.join(core)
    # "Tarnwell AI" may be tarnwell.ai, as "Tarnwell.ai" is.
    if "." in joiners and (_WEB_ENDING.search(name) or _WEB_ENDING.search(".".join(words[-2:]))):
        yield ".".join(words)
    if len(words) > 1 and (words[-1] in DESCRIPTORS or _WEB_ENDING.search(name)):
        yield usual.join(words[:-1])
    yield from (joiner.join(each) for joiner in joiners[1:2] for each in (words, core))
    yield usual.join(core_words(name.lower().translate(_UMLAUTS)))
    if len(words) > 1:
        yield usual.join(words[:-1])
        yield words[0]
    if ending in ("ai", "io"):
        yield label + ending
    if with_capitals:
        yield re.sub(r"[\W_]", "", name)
    if " " in joiners:
        yield " ".join(words)
    if len(words) > 2:
        yield "".join(word[0] for word in words)
    for word in _ENDINGS:
        if words and word not in words:
            yield usual.join([*words, word])
            if word == "ai":
                yield from (joiner.join([*words, word]) for joiner in joiners[1:2])
