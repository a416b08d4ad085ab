"""Reads a title by its head noun.

1. Commas, dashes and brackets cut a title into parts. The first part that names a job decides.
2. Of several names in a row, the last is the job: a "Nurse Recruiter" recruits. "And", "or" and
   "/" join jobs, and each counts.
3. A noun such as "manager" or "engineer" takes its role from the nearest subject in its own part,
   else from another part, else from a hint. An engineer takes only technical subjects, so a
   "Software Engineer, Marketing" is no marketer.
4. Where a title may be either of two jobs, it is both: "Operations Manager, Payroll".
5. Whoever manages software engineering is `engineering-management`, and not a developer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from jobmonitor.facts.roles.vocabulary import AND, BREAK, UNKNOWN, Noun, TitleWord, vocabulary

SIDES = ("backend", "frontend", "fullstack", "mobile")
_WEB_SIDES = ("backend", "frontend", "fullstack")
_COMPUTING = {"software", *SIDES, "machine-learning", "data-engineering", "devops"}

Part: TypeAlias = Sequence[TitleWord]
Meaning: TypeAlias = Callable[[TitleWord, Noun], list[str]]


@lru_cache(maxsize=4096)
def roles_of_title(title: str) -> tuple[str, ...]:
    """The occupations and families that a title names, sorted. Empty if it names none."""
    mentions = vocabulary().mentions(title)
    family_of = vocabulary().family_of
    closest = closest_roles(mentions)
    families = {family_of[role] for role in closest}
    further = [
        role for each in mentions for role in each.phrase.also if family_of[role] in families
    ]
    # Where the head gives only a family, a subject may narrow it: "Finance Manager, Accounting".
    further += [
        role for each in mentions for role in each.phrase.subjects if family_of[role] in closest
    ]
    return with_families([*closest, *further])


def with_families(roles: Iterable[str]) -> tuple[str, ...]:
    found = {*roles}
    found.update([vocabulary().family_of[role] for role in found])
    if {"backend", "frontend"} <= found:
        found.add("fullstack")
    if not found.isdisjoint(SIDES):
        found.add("software")
    return tuple(sorted(found))


def closest_roles(mentions: Part) -> list[str]:
    """The roles that a title's words name themselves, without their families."""
    parts = _cut(mentions, BREAK)
    # The parts whose noun does not say which job: the "Director" of "Director, Marketing".
    vague: list[tuple[Part, Noun]] = []
    for part in parts:
        head = _head(part)
        if head is None:
            continue
        if part is not parts[0] and _is_only_the_field(head, part, parts[0]):
            continue
        if roles := _of_part(head, part, [other for other in parts if other is not part]):
            roles += _sides_beside(roles, mentions) + _nurses_beside(roles, mentions)
            return _as_managed(roles, mentions)
        if head.phrase.noun:
            vague.append((part, head.phrase.noun))
    worker = vocabulary().nouns["worker"]
    for part, noun in vague:
        if noun.families and noun.alone:
            managed = _as_managed([], mentions) if noun.name == "engineering" else []
            return managed or _first([part], worker, _by_subject, _by_hint)
    if not vague:
        return _first(parts, worker, _by_subject) or _by_weak_signs(parts, worker)
    own, noun = vague[0]
    if noun.families:
        noun = worker
    parts.sort(key=lambda part: part is not own)
    if roles := _first(parts, noun, _by_subject):
        return roles + _first([own], noun, _by_hint)
    return _by_weak_signs(parts, noun) or list(noun.alone)


def _is_only_the_field(head: TitleWord, part: Part, first: Part) -> bool:
    """As in "Analyst, Driver Earnings" and "People Operations, Engineering"."""
    phrases = [mention.phrase for mention in first]
    if head.phrase.names and all(head is not job[-1] for job in _cut(part, AND)):
        nouns = [phrase.noun.name for phrase in phrases if phrase.noun]
        has_hint = any(phrase.hints for phrase in phrases)
        return "manager" in nouns or "analyst" in nouns or bool(nouns and has_hint)
    is_alone = len(part) == 1 and head.words == "engineering"
    return is_alone and any(phrase.subjects for phrase in phrases)


def _by_weak_signs(parts: list[Part], noun: Noun) -> list[str]:
    roles = _first(parts[:1], noun, _by_tool) or _first(parts, noun, _by_hint)
    if roles == ["operations"]:  # "Fraud Operations" is finance too.
        rest = [mention for mention in parts[0] if "operations" not in mention.phrase.hints]
        roles += _first([rest], noun, _by_hint)
    return roles


def _cut(mentions: Part, mark: str) -> list[Part]:
    parts: list[list[TitleWord]] = [[]]
    for mention in mentions:
        if mention.words == mark:
            parts.append([])
        else:
            parts[-1].append(mention)
    return [part for part in parts if part]


def _of_part(head: TitleWord, part: Part, others: list[Part]) -> list[str]:
    """Jobs that are joined share a noun: "Sales & Marketing Manager"."""
    roles: list[str] = []
    for job in _cut(part, AND):
        if own := _head(job):
            roles += _of_head(own, job)
        elif noun := head.phrase.noun or _noun_within(head):
            roles += _nearest(job, noun, _by_subject)
    noun = head.phrase.noun
    if roles == ["software"] or (noun and noun.kind == "engineer" and _writes_software(part)):
        return ["software", *_kind_of_software(roles, part, others)]
    if noun and noun.families and not roles:
        roles = _first([part], noun, _by_tool) or _by_team(noun, others)
        # What follows "Engineering Manager" is mostly a team's name, and too weak a sign.
        hinting = [part] if noun.name == "engineering" else [part, *others]
        roles = roles or _first(hinting, noun, _by_hint) or _alone(head, part)
    return roles


def _by_team(noun: Noun, others: list[Part]) -> list[str]:
    """A "Staff Engineer, Infrastructure" is a software engineer on that team."""
    roles = _first(others, noun, _by_subject, _by_tool)
    if noun.name == "engineer" and roles and vocabulary().family_of[roles[0]] in _COMPUTING:
        roles.append("software")
    return roles


def _kind_of_software(named: list[str], part: Part, others: list[Part]) -> list[str]:
    developer = vocabulary().nouns["developer"]
    roles = [role for role in named if role != "software" and _may_be(role, developer)]
    roles = roles or _first([part], developer, _by_speciality, _by_tool)
    return roles or _first(others, developer, _by_speciality, _by_tool)


def _alone(head: TitleWord, part: Part) -> list[str]:
    """A "Senior Engineer" writes software, but nothing says so of a "Widget Engineer"."""
    noun, at = head.phrase.noun, part.index(head)
    if noun is None or (noun.name in ("engineer", "engineering") and _is_unknown(part[:at][-1:])):
        return []
    if noun.name == "engineer" and any(map(_is_of_a_trade, part[:at])):
        return ["hardware-engineering"]  # "Roofing Engineer"
    return list(noun.alone)


def _is_of_a_trade(mention: TitleWord) -> bool:
    phrase = mention.phrase
    roles = (*phrase.subjects, *phrase.hints, *phrase.beside.get("technician", ()))
    return any(vocabulary().family_of[role] == "trades" for role in roles)


def _is_unknown(mentions: Part) -> bool:
    return any(mention.phrase is UNKNOWN and mention.words.isalpha() for mention in mentions)


def _head(part: Part) -> TitleWord | None:
    """The word that says what the worker is."""
    head = None
    has_subject_since = False
    for mention in part:
        phrase = mention.phrase
        if head and _is_specific(head) and (mention.linked or mention.words == AND):
            break
        if head and mention.linked and head.phrase.noun is vocabulary().nouns["assistant"]:
            break  # "Assistant to the General Counsel"
        if phrase.names or phrase.noun:
            if head is None or has_subject_since or _outranks(mention, head):
                head, has_subject_since = mention, False
        elif head and (phrase.subjects or "operations" in phrase.hints):
            has_subject_since = not (head.phrase.noun and head.phrase.noun.name == "developer")
    return head


def _is_specific(mention: TitleWord) -> bool:
    phrase = mention.phrase
    return bool(phrase.names or (phrase.noun and phrase.noun.families))


def _outranks(later: TitleWord, earlier: TitleWord) -> bool:
    if later.phrase.names:
        # After a job's name, an abbreviation or an adjective adds to it: "Progettista meccanico".
        is_short = len(later.words) <= 3 and later.words.isascii()
        return not (earlier.phrase.names and (is_short or later.phrase.beside))
    if not _is_specific(earlier):  # An "Analyst Intern" is an analyst.
        worker = vocabulary().nouns["worker"]
        return later.phrase.noun is not worker or earlier.phrase.noun is worker
    return _is_specific(later) and not earlier.phrase.names


def _noun_within(name: TitleWord) -> Noun | None:
    """The "engineer" of "Data Engineer", which "DevOps / Data Engineer" shares."""
    return vocabulary().mentions(name.words.split()[-1])[0].phrase.noun


def _of_head(head: TitleWord, job: Part) -> list[str]:
    if head.phrase.names or head.phrase.noun is None:
        return list(head.phrase.names)
    at = job.index(head)
    # Nearest first. English puts the subject before the noun, and French after it.
    around = [*reversed(job[:at]), *job[at + 1 :]]
    noun = head.phrase.noun
    found = [roles for mention in around if (roles := _by_subject(mention, noun))]
    if not found:
        return []
    if noun.kind == "engineer" and vocabulary().family_of[found[0][0]] == "hardware-engineering":
        # Many of its subjects are loose words: an "MLOps Field Engineer" works with computers.
        computing = [role for roles in found for role in roles if _is_computing(role)]
        return found[0] + computing
    return found[0]


def _is_computing(role: str) -> bool:
    return role != "software" and vocabulary().family_of[role] in (*_COMPUTING, "it", "qa")


def _nearest(job: Part, noun: Noun, meaning: Meaning) -> list[str]:
    """What follows "of" or "de" comes first, then the rest from the last. Tools go in order."""
    link = next((at for at, mention in enumerate(job) if mention.linked), len(job))
    in_order = job if meaning is _by_tool else [*job[link:], *reversed(job[:link])]
    return next(filter(None, (meaning(mention, noun) for mention in in_order)), [])


def _first(parts: list[Part], noun: Noun, *meanings: Meaning) -> list[str]:
    for meaning in meanings:
        for part in parts:
            if roles := [role for job in _cut(part, AND) for role in _nearest(job, noun, meaning)]:
                return roles
    return []


def _by_subject(mention: TitleWord, noun: Noun) -> list[str]:
    phrase = mention.phrase
    roles = phrase.beside.get(noun.kind) or phrase.subjects
    if not roles and noun.families:
        roles = phrase.names
    return [role for role in roles if _may_be(role, noun)]


def _by_speciality(mention: TitleWord, noun: Noun) -> list[str]:
    return [role for role in _by_subject(mention, noun) if role != "software"]


def _by_tool(mention: TitleWord, noun: Noun) -> list[str]:
    if len(mention.words) <= 2 and mention.words.isalpha() and not noun.families:
        return []  # "Go" and "C" are languages only beside a technical noun.
    return [role for role in mention.phrase.tools if _may_be(role, noun)]


def _by_hint(mention: TitleWord, noun: Noun) -> list[str]:
    phrase = mention.phrase
    if beside := phrase.hints_beside.get(noun.kind):
        return [role for role in beside if _may_be(role, noun)]
    names = [] if noun.name == "assistant" else phrase.names
    return [role for role in phrase.hints or names if _may_be(role, noun)][:1]


def _may_be(role: str, noun: Noun) -> bool:
    return not noun.families or vocabulary().family_of[role] in noun.families


def _writes_software(part: Part) -> bool:
    developer = vocabulary().nouns["developer"]
    return any(mention.words == "software" or mention.phrase.noun is developer for mention in part)


def _sides_beside(roles: list[str], part: Part) -> list[str]:
    """A "Backend AI Engineer" is both, though a "Backend Test Engineer" only tests.

    Where no side is named, each of a developer's languages gives one: "Developer - Java, Angular".
    """
    family_of = vocabulary().family_of
    families = {family_of[role] for role in roles}
    if families.isdisjoint(_COMPUTING):
        return []
    sides = [role for mention in part for role in mention.phrase.subjects if role in _WEB_SIDES]
    has_speciality = "mobile" in families or any(
        family_of[role] == "software" and role != "software" for role in roles
    )
    if sides or has_speciality or families.isdisjoint(["software", "fullstack"]):
        return sides
    return [role for mention in part for role in mention.phrase.tools if role in _WEB_SIDES]


def _nurses_beside(roles: list[str], mentions: Part) -> list[str]:
    """A job in care may name the licence that it takes: "Case Manager (RN)"."""
    family_of = vocabulary().family_of
    if family_of[roles[0]] not in ("health", "social-work"):
        return []
    return [role for each in mentions for role in each.phrase.names if family_of[role] == "nursing"]


def _as_managed(roles: list[str], mentions: Part) -> list[str]:
    nouns = {mention.phrase.noun.name for mention in mentions if mention.phrase.noun}
    if not {"manager", "engineering"} <= nouns or nouns & {"engineer", "developer"}:
        return roles
    family_of = vocabulary().family_of
    others = [role for role in roles if family_of[role] not in ("software", *SIDES)]
    if others and not any(family_of[role] in _COMPUTING for role in roles):
        return others
    return [*others, "engineering-management"]
