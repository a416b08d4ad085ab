"""The words for remote work, in a place, a title and a description."""

import re
from functools import lru_cache

from jobmonitor.core.postings.content import Workplace
from jobmonitor.core.words import fold

# All patterns read text that went through `fold`, so they have no capitals and no accents.
_REMOTE = (
    r"remot[eoa](?:ly|mente)?|telecommut\w*|tele-?work\w*|wfh|wfa"
    r"|work(?:ing)?[ -](?:from|at)[ -](?:home|anywhere)|home[ -]?(?:based|office|work\w*|arbeit)"
    r"|ortsunabhangig|mobiles? arbeiten|telearbeit|fernarbeit|von zu ?hause"
    r"|teletravail|[ae] distan(?:ce|cia|za)|distanciel|teletraba(?:j|lh)o|desde casa"
    r"|thuiswerk\w*|vanuit huis|op afstand|telelavoro|smart ?working|da casa"
    r"|zdaln\w+|na dalku|(?:pa )?distans|etatyo|hjemmekontor|tavmunka|uzaktan|la distanta"
    r"|удал[её]нн?\w+|віддален\w+|дистанц\w+"
)
_UNSPACED = "远程|遠端|遠距|在家工作|居家办公|リモート|在宅|テレワーク|재택|원격"
# In a title, these are more often the subject of the work.
_ONLY_IN_A_PLACE = (
    r"virtual(?:ly)?|virtuel\w*|distributed|anywhere|everywhere|world ?wide|weltweit|wereldwijd"
    r"|off-?site|location independent|ovunque|cualquier (?:lugar|parte)|qualquer lugar|n'importe ou"
    r"|^\W*(?:global|home)\W*$|^home(?= -)"
)
_IN_A_PLACE = re.compile(rf"(?<![a-z])(?:{_REMOTE}|{_ONLY_IN_A_PLACE})(?![a-z])|{_UNSPACED}")
_IN_A_TITLE = re.compile(rf"\b(?:{_REMOTE})\b|{_UNSPACED}")
_HYBRID = r"h[yi]brid\w*|ibrid[oa]|hybryd\w+"
_NOT_FULLY = re.compile(
    r"\b(?:no|not|non|kein\w*|nicht|ohne|pas de|sans|sin|sem|nao|geen|niet|part\w*|parcial\w*"
    r"|teilweise|anteilig|semi|some|occasional\w*|gedeeltelijk|parzial\w+|days?(?: a week)?"
    r"|tage?|jours?(?: de)?|dias?(?: de)?|(?<!\d)[1-7]\d ?%)[ -]*$|(?:一部|部分)$"
)
_NOT_FULLY_AFTER = re.compile(
    r"\W*(?:partiel|parcial|parziale|occasionnel|ponctuel|non autorise|no\W*$|nein"
    # "Remote (not available)" rules it out, but "Remote (not Italy)" only leaves a place out.
    r"|not\W*(?:$|(?:for|at|yet|an?|currently|fully|[a-z]+[ai]ble|offered|allowed|permitted"
    r"|accepted|considered|supported)\b)"
    r"|[1-4] (?:days?|tage?|jours?|dias?))"
)
_IS_HYBRID = re.compile(rf"\b(?:{_HYBRID})\b")
_HYBRID_REMOTE = re.compile(rf"\b(?:{_HYBRID})[ -]remot\w+|remot\w+[ -](?:{_HYBRID})")
_IS_ONSITE = re.compile(r"\b(?:on[ -]?site|in[ -]office|in[ -]person|presencial|vor ort)\b")
_SET_APART = re.compile(
    rf"(?:^|[(\[|,/–-]) ?(?:{_IS_HYBRID.pattern}|{_IS_ONSITE.pattern}) ?(?:$|[)\]|,/:–-]|in\b|\d)"
)
_HEAD_OFFICE = re.compile(r"\b(?:corporate|corp|hq|headquarters)\W+home office|home office\W+hq")
_ANYWHERE = re.compile(r"\b(?:anywhere|everywhere|ovunque|cualquier lugar|qualquer lugar)\b")
_SUBJECT = re.compile(
    r"\W?(?:sens\w+|control\w*|access|monitoring|patient|sites?|areas?|operat\w+|pilot\w*|hands"
    r"|desktop|systems?|weapons?|camps?|devices?|services?|infrastructure|assist\w*|diagnos\w+)\b"
)

_THIS_JOB = r"\b(?:this|the) (?:job|role|position|opportunity|internship) (?:is|will be)"
_A_JOB = r"(?:job|role|position|opportunity|internship)"
_DENIAL = re.compile(
    rf"{_THIS_JOB} (?:an? )?(?:fully|100 ?%|entirely|strictly) (?:on[ -]?site|in[ -]office)"
    rf"|{_THIS_JOB} not (?:an? )?(?:fully )?(?:remote|eligible for remote)"
    rf"|\bthis is not a (?:fully )?remote\b|\bthis is a (?:fully|100 ?%) on[ -]?site {_A_JOB}"
    r"|\bremote(?: work\w*)? (?:is|will) not (?:be )?(?:offered|available|possible|an option)"
    r"|\bkein (?:home[ -]?office|remote) möglich"
    r"|\b(?:home[ -]?office|remote) (?:ist )?nicht möglich"
    r"|\bpas de télétravail|\btélétravail (?:n'est pas|non) (?:possible|autorisé)"
    r"|\b(?:puesto|trabajo|vaga|trabalho) (?:es |é )?100 ?% presencial"
    r"|\bthuiswerken is niet mogelijk|\bnon è previsto (?:lo )?smart ?working"
)
_SOME_ONLY = re.compile(
    r"[^.;\n]{0,25}?\b(?:(?:in|from|outside|within) |for (?!th(?:is|e) (?:job|role|position))"
    r"|during|until|on (?:mon|tues|wednes|thurs|fri)day)"
)
_CUES = ("remote", "site", "office", "travail", "presencial", "thuiswerk", "smart")
_REACH = 60


def says_remote(place: str) -> bool:
    """Whether a place offers remote work: not "No remote", nor "Hybrid (2 days remote)"."""
    text = _HEAD_OFFICE.sub("", _HYBRID_REMOTE.sub("", fold(place)))
    return any(_is_fully(text, found) for found in _IN_A_PLACE.finditer(text))


def opens_with_remote(place: str) -> bool:
    return _IN_A_PLACE.match(fold(place).removeprefix("fully ").lstrip("10% (")) is not None


def says_anywhere(place: str) -> bool:
    return _ANYWHERE.search(fold(place)) is not None


def without_remote(words: str) -> str:
    """Folded text, less its words for remote work."""
    return _IN_A_PLACE.sub(" ", fold(words))


def remote_spans(folded: str) -> list[tuple[int, int]]:
    return [found.span() for found in _IN_A_PLACE.finditer(folded)]


@lru_cache(maxsize=2048)
def office_work(words: str) -> Workplace | None:
    text = fold(words)
    if _IS_HYBRID.search(text):
        return "hybrid"
    return "onsite" if _IS_ONSITE.search(text) else None


def office_work_in_title(title: str) -> Workplace | None:
    """Only where the word is set apart: not in "Hybrid Cloud Engineer"."""
    found = _SET_APART.search(fold(title))
    return office_work(found[0]) if found else None


def title_says_remote(title: str) -> bool:
    """Not for "Remote Sensing Analyst", whose subject it is."""
    text = _HYBRID_REMOTE.sub("", fold(title))
    for found in _IN_A_TITLE.finditer(text):
        rest = text[found.end() :]
        is_employer = "office" in found[0] and rest[:2].strip().isalpha()  # "Home Office Clerk"
        if _is_fully(text, found) and not _SUBJECT.match(rest) and not is_employer:
            return True
    return False


def denial(description: str) -> str:
    """The words that rule out remote work for this job, or ""."""
    text = description.lower()
    for start, end in _around_cues(text, _CUES):
        found = _DENIAL.search(text, start, end)
        # "Remote work is not available in Ohio" leaves it available elsewhere.
        if found and ("site" in found[0] or not _SOME_ONLY.match(text, found.end())):
            return found[0]
    return ""


def _around_cues(text: str, cues: tuple[str, ...]) -> list[tuple[int, int]]:
    """Finding a word is far quicker than trying a pattern all along a description."""
    spans = []
    for cue in cues:
        at = text.find(cue)
        while at >= 0:
            spans.append((max(at - _REACH, 0), at + _REACH))
            at = text.find(cue, at + 1)
    return spans


def _is_fully(text: str, found: re.Match[str]) -> bool:
    before = _NOT_FULLY.search(text, max(found.start() - 20, 0), found.start())
    return not before and not _NOT_FULLY_AFTER.match(text, found.end())
