"""Whose board is this? What its stated name, its postings' text and its links say.

- The surest sign is that its postings link to the company's website.
- Next comes the name that its postings state, or introduce in their text.
- Postings that link to a namesake's website, or speak for another name, make it another's board.
- An empty board, or one with only sample jobs, shows nothing.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from jobmonitor.config.vendors import Vendors
from jobmonitor.core.companies import ABOUT_JOBS, LEGAL_FORMS, core_words, name_key
from jobmonitor.core.postings.held_back import is_test
from jobmonitor.core.words import fold
from jobmonitor.discovery.companies import DESCRIPTORS, Company, is_same_name, site_of, word_set

ListedPostings = Sequence[Mapping[str, Any]]

_SAMPLE = 30  # Postings whose text is read.
_LONGEST_TEXT = 20_000
_CAPITALISED = r"[^\W_a-z][\w'’-]{0,40}(?:\.\w{1,10})?"
_NAME = rf"{_CAPITALISED}(?: (?:(?:&|and|of) )?{_CAPITALISED}){{0,5}}"
_INTRODUCTION = re.compile(
    rf"^(?:About|ABOUT|Über|À propos de|Sobre|Over|Why|Who is) ({_NAME})[ :?!.]*$"
    rf"|(?:\bAt|\b[Hh]ere at|\bWe at) ({_NAME}),? we\b"
    rf"|\bWe(?: are|['’]re) ({_NAME})[.,!]"
    rf"|(?:^|(?<=[.!?] ))({_NAME})(?:,? Inc\.?)?"
    r"(?: is (?:an?|the|on a mission|building|hiring|looking|seeking)\b|['’]s mission\b)",
    re.MULTILINE,
)
# What postings introduce in the same words, and is no company.
_NO_NAMES = word_set(
    """this that it there here we us you your our my the a an what who which he she they role job
    position team company opportunity work uns nous ons nosotros join"""
)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_AS_EMPLOYER = word_set("about at join joining why for to bei chez bij")
_LEADS_IN = _AS_EMPLOYER | word_set("the with as since today in en uber")
_AS_SUBJECT = re.compile(
    r" (?:is|was|has|ist|est|es|(?:build|make|help|offer|provide|power|enable|create|need|seek)s)\b"
    r"|, (?:an?|the|founded|based|Inc)\b| \("
)
# The word must stand alone: "Sample Technician" and "Demo Engineer" are real jobs.
_SAMPLE_TITLE = re.compile(
    r"(?:^|[(\[]|\s[-–—|]\s)\s*(?:sample|demo|example|voorbeeld|beispiel|muster|exemple|ejemplo)"
    r"(?: (?:job|posting|position|offer|vacancy))?\s*(?:$|[)\]:]|[-–—|]\s)",
    re.IGNORECASE,
)
_DOMAIN = re.compile(r"(?<![\w-])(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,12}(?![\w-])")
_LINKED = re.compile(r"(?:://|www\.|@)([a-z0-9.-]{4,100})")


class Sign(IntEnum):
    """How strongly a board is shown to be the company's."""

    ANOTHER = 0
    NONE = 1
    ALIKE = 2  # It goes by a longer or shorter name, as a namesake might.
    NAME = 3
    LINKS = 4


class OwnershipSigns(NamedTuple):
    sign: Sign
    why: str


class _Mention(NamedTuple):
    written: str
    as_employer: bool  # "at Acme", "Acme's" or "Acme is", as against "we use Acme".


def weigh(
    company: Company, board: str, postings: ListedPostings, vendors: Vendors
) -> OwnershipSigns:
    """`board` is the part of the board's address that stands for the employer."""
    if not postings:
        return OwnershipSigns(Sign.NONE, "it has no postings to tell by")
    if all(
        _SAMPLE_TITLE.search(each.get("title") or "") or is_test(dict(each)) for each in postings
    ):
        return OwnershipSigns(Sign.NONE, "it has only sample jobs, as a trial account does")
    by_name = _by_name(company.name, board, postings)
    if not company.site:
        return by_name
    hosts = _hosts_of_postings(postings, vendors)
    texts = [text.lower() for text in _texts(postings)]
    named = {site_of(f"https://{host}") for text in texts for host in _DOMAIN.findall(text)}
    # Anyone's postings may mention a customer's or a parent's website.
    if company.site in hosts or (company.site in named and by_name.sign is not Sign.ANOTHER):
        return OwnershipSigns(Sign.LINKS, f"its postings link to {company.site}")
    linked = {site_of(f"https://{host}") for text in texts for host in _LINKED.findall(text)}
    key = name_key(company.name)
    if namesakes := sorted(hosts | {site for site in linked if key in re.sub(r"\W", "", site)}):
        return OwnershipSigns(
            Sign.ANOTHER, f"its postings link to {namesakes[0]}, not {company.site}"
        )
    return by_name


def stated_name(postings: ListedPostings) -> str | None:
    """The company that most postings name in a field of its own."""
    names = Counter(posting["company"] for posting in postings if posting["company"])
    return next((name for name, n in names.most_common(1) if n * 2 >= names.total()), None)


def name_in_text(board: str, postings: ListedPostings) -> str | None:
    """How the postings write the name that `board` stands for: "Chef Robotics" for chefrobotics."""
    key, texts = name_key(board), _texts(postings)
    for name in _introduced(texts):
        if name_key(name).startswith(key) or key.startswith(name_key(name)):
            return name
    written = Counter(found.written for text in texts for found in _mentions(key, text))
    return next((name for name, _ in written.most_common(1)), None)


def _by_name(name: str, board: str, postings: ListedPostings) -> OwnershipSigns:
    texts = _texts(postings)
    is_plain_spelling = name_key(board) == name_key(name)
    naming = sum(bool(_mentions(name_key(name), text)) for text in texts)
    stated = stated_name(postings)
    own = stated or _own_name(name, board, texts)
    if own is None:
        if _speak_as(name, board, texts):
            return OwnershipSigns(Sign.NAME, f"its postings name {name}")
        return OwnershipSigns(Sign.NONE, "its postings do not say whose they are")
    said = f'it is the board of "{own}"' if stated else f'its postings speak for "{own}"'
    if is_same_name(name, own) or (is_plain_spelling and _shortens(name, own)):
        return OwnershipSigns(Sign.NAME, said)
    # "Acme Technologies" at /acme, whose postings say "Acme"; or "Acme", whose say it in full.
    if naming and ((is_plain_spelling and _adds_descriptors(name, own)) or _shortens(name, own)):
        return OwnershipSigns(Sign.NAME, f"{said}, and its postings name {name}")
    is_alike = name_key(name) in name_key(own) or name_key(own) in name_key(name)
    return OwnershipSigns(Sign.ALIKE if is_alike else Sign.ANOTHER, said)


def _speak_as(name: str, board: str, texts: list[str]) -> bool:
    """Whether texts that introduce nobody are the company's. One may name a tool or a customer."""
    key, words = name_key(name), core_words(name)
    is_plain_spelling = name_key(board) == key
    if not is_plain_spelling and len(words) < 2:
        return False
    # At /acmesecurity, "Acme" is enough.
    keys = {key, words[0]} if is_plain_spelling and words else {key}
    mentions = [[found for each in keys for found in _mentions(each, text)] for text in texts]
    naming = sum(map(bool, mentions))
    as_employer = any(found.as_employer for each in mentions for found in each)
    return naming * 3 >= len(texts) and (as_employer or naming > 1)


def _own_name(name: str, board: str, texts: list[str]) -> str | None:
    """The employer that the texts introduce. A fuller name counts, even if they shorten it too."""
    introduced = _introduced(texts)
    keys = (name_key(name), name_key(board))
    alike = [each for each in introduced if any(key in name_key(each) for key in keys)]
    if alike:
        most = introduced[alike[0]]
        usual = [each for each in alike if introduced[each] * 2 >= most]
        return max(usual, key=lambda each: len(name_key(each)))
    # A product or a team is introduced in the same words, but not by most postings.
    naming = sum(bool(_mentions(keys[0], text)) for text in texts)
    rivals = (each for each, n in introduced.items() if n * 2 > len(texts) and n >= naming)
    return next((each for each in rivals if not each.startswith("The ")), None)


def _introduced(texts: list[str]) -> dict[str, int]:
    """Names after "About" or before "is a", each with its number of texts, the commonest first."""
    counts: Counter[str] = Counter()
    for text in texts:
        names = dict.fromkeys("".join(parts) for parts in _INTRODUCTION.findall(text))
        counts.update(name for name in names if _may_be_a_company(name))
    return dict(counts.most_common())


def _may_be_a_company(name: str) -> bool:
    words = core_words(name)
    return bool(words) and words[0] not in _NO_NAMES and words[-1] not in _NO_NAMES


def _mentions(key: str, text: str) -> list[_Mention]:
    """Each place where `text` has the name as a whole name, and not as a word or part of one."""
    found = []
    for line in text.splitlines():
        words = list(_WORD.finditer(line))
        plain = [re.sub("'", "", fold(word[0]).removesuffix("'s")) for word in words]
        for first in (at for at, word in enumerate(plain) if word and key.startswith(word)):
            last = _end_of_name(key, plain, words, first)
            if last is not None and _stands_alone(line, words, first, last):
                written = line[words[first].start() : words[last].end()]
                name = written if key.endswith("s") else re.sub("['’]s$", "", written)
                is_subject = name != written or bool(_AS_SUBJECT.match(line, words[last].end()))
                is_led_in = first > 0 and plain[first - 1] in _AS_EMPLOYER
                found.append(_Mention(name, is_subject or is_led_in))
    return found


def _end_of_name(key: str, plain: list[str], words: list[re.Match[str]], first: int) -> int | None:
    letters = ""
    for at in range(first, min(first + 12, len(plain))):
        letters += "" if plain[at] == "and" else plain[at]
        if letters == key or (letters + "s" == key and fold(words[at][0]).endswith("'s")):
            return at
        if not key.startswith(letters):
            break
    return None


def _stands_alone(line: str, words: list[re.Match[str]], first: int, last: int) -> bool:
    """Not "base pay", "Base Salary" or "Air Base"; nor "Formal training" to start a sentence."""
    before = words[first - 1] if first else None
    after = words[last + 1] if last + 1 < len(words) else None
    if before and line[before.end() : words[first].start()] not in (" ", ", "):
        before = None
    if after and line[words[last].end() : after.start()] != " ":
        after = None
    lead, follower = (fold(word[0]) if word else "" for word in (before, after))
    is_owner = fold(words[last][0]).endswith("'s")
    if (
        after
        and after[0][0].isupper()
        and not is_owner
        and follower not in LEGAL_FORMS | ABOUT_JOBS
    ):
        return False
    if before and before[0][0].isupper() and line[before.end()] == " " and lead not in _LEADS_IN:
        return False
    written = line[words[first].start() : words[last].end()]
    if written.isalpha() and written.islower():  # As some write their own name: "at bunq, we".
        return (lead in ("at", "about", "join") and not after) or (not before and follower == "is")
    is_plainly_a_name = is_owner or last > first or not written.istitle()
    return bool(before or is_plainly_a_name or _AS_SUBJECT.match(line, words[last].end()))


def _adds_descriptors(name: str, fuller: str) -> bool:
    words = core_words(fuller)
    while len(words) > 1 and words[-1] in DESCRIPTORS and "".join(words) != name_key(name):
        words.pop()
    return "".join(words) == name_key(name)


def _shortens(name: str, shorter: str) -> bool:
    words = core_words(shorter)
    return bool(words) and core_words(name)[: len(words)] == words


def _hosts_of_postings(postings: ListedPostings, vendors: Vendors) -> set[str]:
    """The employer's own sites, where the vendor links each posting there."""
    urls = (posting["url"] for posting in postings[:_SAMPLE])
    return {site_of(url) for url in urls if url and not vendors.knows(url)}


def _texts(postings: ListedPostings) -> list[str]:
    """Spread over the board, whose first postings are often one team's."""
    sample = postings[:: max(1, len(postings) // _SAMPLE)][:_SAMPLE]
    return [each["description"][:_LONGEST_TEXT] for each in sample if each["description"]]
