"""Whether a posting offers help with a visa, refuses it, or says nothing.

Each sentence that touches the subject is cut into clauses, since a "not" reaches no further than
its own. A clause with a "not" that cannot be placed says nothing: silence is better than taking a
refusal for an offer.
"""

import re
from enum import Enum, auto

from jobmonitor.core.words import fold
from jobmonitor.facts import visa_words as words
from jobmonitor.facts.prose import Prose, Reading, quote


class Said(Enum):
    OFFER = auto()
    REFUSAL = auto()
    REFUSAL_FOR_THIS_JOB = auto()
    NEEDS_WORK_RIGHTS = auto()
    NEEDS_CITIZENSHIP = auto()  # Or a clearance, which comes to the same.


_CONTRACTION = re.compile(r"n't\b|(?<=\bcan)not\b|(?<=\b(?:don|won|can))t\b")
_MARK = re.compile(r"[^\w,;:?()]+")
_ANSWER_REACH = 40


def read_sponsorship(*texts: Prose) -> Reading[str] | None:
    said: dict[Said, str] = {}
    for prose in texts:
        for start, end in prose.sentences_with(words.ANCHORS, words.FOREIGN_ANCHORS):
            if not words.SUBJECT.search(prose.lower[start:end]):
                continue
            if answer := words.ANSWER.match(prose.lower, end, end + _ANSWER_REACH):
                end = answer.end()
            elif words.HEADING.fullmatch(prose.lower, start, end):
                end = prose.sentence_at(end + 1)[1]
                if words.HEADING.fullmatch(prose.lower, start, end):
                    continue
            sentence = prose.text[start:end]
            heading = prose.heading_over(start) if sentence.startswith("- ") else ""
            for kind in _read_sentence(sentence):
                if meant := _under_heading(kind, heading):
                    said.setdefault(meant, sentence)
    return _weigh(said)


def _weigh(said: dict[Said, str]) -> Reading[str] | None:
    """What is said of this job beats the company's usual offer. Other conflicts say nothing."""
    if Said.REFUSAL_FOR_THIS_JOB in said:
        return Reading("no", quote(said[Said.REFUSAL_FOR_THIS_JOB]))
    refusal = said.get(Said.REFUSAL) or said.get(Said.NEEDS_CITIZENSHIP)
    if Said.OFFER in said:
        return None if refusal else Reading("yes", quote(said[Said.OFFER]))
    refusal = refusal or said.get(Said.NEEDS_WORK_RIGHTS)
    return Reading("no", quote(refusal)) if refusal else None


def _under_heading(kind: Said, heading: str) -> Said | None:
    """What a list's item means under "We do not offer", "Your duties" or "Nice to have"."""
    if kind is Said.OFFER and words.WITHHELD_HEADING.search(heading):
        return Said.REFUSAL
    if kind is Said.OFFER and words.DUTIES_HEADING.search(heading):
        return None
    is_demand = kind in (Said.NEEDS_CITIZENSHIP, Said.NEEDS_WORK_RIGHTS)
    return None if is_demand and words.WISHES_HEADING.match(heading) else kind


def _read_sentence(sentence: str) -> list[Said]:
    text = _CONTRACTION.sub(" not", fold(sentence).replace("u.s.", "us "))
    text = words.ASIDE.sub("", text).replace("❌", " no")
    text = " ".join(_MARK.sub(" ", words.LINE_AFTER_HEADING.sub(": ", text)).split())
    if words.BOILERPLATE.search(text) and "sponsor" not in text:
        return []
    if field := words.FIELD.fullmatch(text):
        return _read_field(field["label"], is_yes=bool(field["yes"]))
    if text.endswith("?"):
        return []
    is_about_visas = bool(words.PAPERS.search(text))
    clauses = words.CLAUSE_BREAK.split(words.HARMLESS_NOT.sub("", text))
    found = (_read_help(each.strip(), is_about_visas) or _read_demand(each) for each in clauses)
    kinds = [kind for kind in found if kind]
    if words.TAKEN_BACK.search(text) and Said.OFFER in kinds:
        return []
    return kinds


def _read_field(label: str, *, is_yes: bool) -> list[Said]:
    """A form's line, such as "Visa sponsorship available: No"."""
    if words.HELP.search(label) or words.SPONSOR.search(label) or label.strip() == "visa":
        if words.NOT.search(label) or words.NEEDING.search(label):
            return []
        return [Said.OFFER if is_yes else Said.REFUSAL_FOR_THIS_JOB]
    demand = _read_demand(f"{label} required") if is_yes else None
    return [demand] if demand else []


def _read_help(clause: str, is_about_visas: bool) -> Said | None:
    """What a clause says about sponsorship, or about help with papers."""
    pattern = words.SPONSOR if is_about_visas else words.SPONSOR_OF_PEOPLE
    topics = [*words.HELP.finditer(clause), *pattern.finditer(clause)]
    if not topics:
        return None
    if any(_is_refused(clause[: each.start()], each[0], clause[each.end() :]) for each in topics):
        if words.NOT_ALWAYS.search(clause):
            return None
        return Said.REFUSAL_FOR_THIS_JOB if words.THIS_JOB.search(clause) else Said.REFUSAL
    statement = words.CONDITION.sub("", clause)
    if words.NOT.search(statement) or words.DUTY.search(clause):
        return None
    if words.OFFERING.search(statement):
        return None if words.NO_OFFER.search(statement) else Said.OFFER
    if words.VERB.search(statement):
        return None
    is_listed_perk = len(clause.split()) <= 16 and words.PERK.search(words.LABEL.sub("", statement))
    if is_listed_perk and not words.NEEDING.search(statement) and ":" not in clause[-1:]:
        return Said.OFFER
    return None


def _is_refused(before: str, topic: str, after: str) -> bool:
    if words.REFUSED_AFTER.match(after) or words.REFUSED_WITHIN.search(topic):
        return True
    if words.NEEDED_BEFORE.search(before) and words.TURNED_AWAY.search(after):
        return True
    return bool(words.REFUSED_BEFORE.search(words.CLOSED_CONDITION.sub("", before)))


def _read_demand(clause: str) -> Said | None:
    """Whether a clause asks for citizenship, a clearance or the right to work."""
    if words.CITIZENSHIP.search(clause) or words.CLEARANCE.search(clause):
        kind = Said.NEEDS_CITIZENSHIP
    elif words.WORK_RIGHTS.search(clause):
        kind = Said.NEEDS_WORK_RIGHTS
    else:
        return None
    if words.OPTIONAL.search(clause) or words.PAPERWORK.search(clause):
        return None
    if words.DEMANDING.search(clause):
        return kind
    is_listed_demand = len(clause.split()) <= 20 and words.BARE_DEMAND.search(clause)
    return kind if is_listed_demand and not words.NOT.search(clause) else None
