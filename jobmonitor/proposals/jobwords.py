"""Words that tell a list of jobs from a menu or a blog."""

import re
from collections.abc import Sequence
from functools import lru_cache

from jobmonitor.facts.roles import roles_of_title
from jobmonitor.facts.roles.vocabulary import vocabulary

JOB = re.compile(
    r"job|career|vacan|position(?!-(?:rel|abs|fix|sti|sta))|opening|posting|opportunit|recruit"
    r"|hiring|(?<![a-z])(?:roles?|stellen?|offres?|ofertas?|vagas?)(?![a-z])|stellenan|karriere"
    r"|emploi|stilling|lediga|praca|rekry|carri[eè]re|empleo|vacature|lavora|招聘|採用|求人",
    re.IGNORECASE,
)
"""In a URL, a class or a link's text."""

POSTING = re.compile(r"job|vacan|opening|posting|position(?!-)|stelle|offre|(?<![a-z])role", re.I)
"""In the class of a list or its rows. Menus are named after careers too."""

ARTICLE = re.compile(
    r"/(?:blog|news|press|articles?|stories|insights|events|people|products?|services|courses?|teams?|categor\w+|tags?)/",
    re.I,
)

OPENINGS = re.compile(
    r"\b(?:open(?:ings?)?|current|available|latest|our|all) (?:\w+ )?(?:positions?|roles?|jobs?"
    r"|opportunities|openings)|openings|vacanc|vacature|(?:we.{1,3}re|now|is) hiring|looking for"
    r"|join (?:us|our|the)|stellen|wir suchen|wij zoeken|offres|postes|recrut|ofertas|vagas"
    r"|vacantes|posizioni|lediga|ledige|\bjobs?\b|careers?\b|karriere"
    r"|募集|求人|採用|招聘|職缺|채용|ваканси",
    re.IGNORECASE,
)
"""In the heading above a list."""

NO_OPENINGS = re.compile(
    r"\b(?:no|not have any|n.t have any) (?:\w+ ){0,3}(?:jobs|positions|openings|roles|vacancies"
    r"|postings|opportunities)\b|\bnot (?:currently |actively )?(?:hiring|recruiting)\b"
    r"|keine (?:\w+ ){0,2}(?:stellen|vakanzen|jobs|positionen)|geen (?:\w+ )?vacatures"
    r"|(?:aucune?|pas d.) ?(?:offres?|postes?)\b|no (?:hay|tenemos) (?:vacantes|ofertas|puestos)"
    r"|(?:não há|nenhuma) vaga|(?:nessuna|non ci sono) posizion|in(?:gen|ga) ledig[ea]",
    re.IGNORECASE,
)

CLOSED = re.compile(r"closed|expired|filled|position filled|besetzt|pourvue?|vervuld|cerrada", re.I)
"""As the whole of a row's status."""

APPLY = re.compile(
    r"\bapply\b|application|bewerb|postul|candida|sollicit|aplica|ansök|søk|応募|申请|應徵"
    r"|responsibilit|requirements|qualifications|looking for|seeking|aufgaben",
    re.IGNORECASE,
)
"""In a row's text."""

# Marks that only a job's title has, and jobs that the role reader has no family for.
_OTHER_JOB = re.compile(
    r"\b(?:intern|trainee|apprentice|senior|junior|sr|jr|vp|head of|is hiring|editor|chief"
    r"|journalist|\w*worker|\w{3,}(?:ologist|ician|keeper)|fellow|postdoc\w*|attendant|labou?rer|stagiaire"
    r"|alternance|cdi|cdd|werkstudent\w*|praktik\w+)\b|^(?:ausbildung|internship)|internship$"
    r"|fachkraft|[uü]tv[ei]c?kl[ae]re?|\b[mwfhdv] ?[/|] ?[mwfhdv]\b|\w[:*/_]in\b|all genders"
    r"|工程[师師]|[经經]理|[专專][员員]|主管|助理|エンジニア|デザイナー|マネージャー|担当|개발자"
    r"|менеджер|[иі]нженер|разработчик|розробник|спец[иі]ал[иі]ст|анал[иі]тик|ма[й]?стер\b",
    re.IGNORECASE,
)
_BUTTON = re.compile(
    r"(?:apply|read|learn|view|see|show|find out|more|details?|next|previous|back|share|mehr|jetzt"
    r"|zurück|lire|voir|en savoir|postuler|ver|lees|bekijk|solliciteer)\b.{0,20}|\W*\d*\W*",
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"^(?:meet|how|why|what|who|a day|an? \w+'s|from|interview|become|wie|warum|comment)\b|[?“”]"
    r"|\byears? of\b|\bexperience (?:in|with)\b|\bability to\b"
    r"|\b(?:we|our|you|your|my|are|was|has|will|wir|unser\w*|du|dein\w*|nous|notre|vous|onze|jij)\b",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"\W*(?:(?:\w+ )?(?:benefits|perks|requirements|responsibilities|qualifications|values|culture"
    r"|process|offer)|about\b.*|contact\b.*|kontakt\b.*|faq|location|description|to apply|life at.*"
    r"|equal opp.*|working (?:at|with).*|über uns|aufgaben|profil|newsletter|follow us|links"
    r"|(?:table of )?contents)\W*",
    re.IGNORECASE,
)
_UNREAD_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\ud7af]{4}")
_PLURAL = re.compile(r"(?:ers|ors|ists|ants|ents|ians|ates)$")
_MOST_WORDS = 20


def may_be_title(text: str | None) -> bool:
    return text is not None and len(text) <= 200 and not _BUTTON.fullmatch(text)


def is_section_heading(text: str) -> bool:
    """Such as "Benefits" or "Why join us?", which stand among jobs that are only headings."""
    if names_a_job(text):
        return False
    return not may_be_title(text) or any(
        (_SECTION.fullmatch(text), _SENTENCE.search(text), OPENINGS.search(text))
    )


@lru_cache(maxsize=4096)
def title_score(text: str) -> float:
    """From 0 to 1. A field of work alone, such as "Marketing", is as often a menu's entry."""
    words = text.split()
    if not may_be_title(text) or len(words) > _MOST_WORDS:
        return 0
    phrases = [mention.phrase for mention in vocabulary().mentions(text)]
    has_role = bool(roles_of_title(text))
    names_a_worker = any(phrase.names or phrase.noun for phrase in phrases)
    if _OTHER_JOB.search(text) or (names_a_worker and has_role):
        score = 1.0
    elif names_a_worker:
        score = 0.7 if len(words) > 1 else 0.5
    elif _UNREAD_SCRIPT.search(text):
        return 0.4  # We know too few of its words for their absence to mean anything.
    else:
        return 0 if not has_role or _is_prose(text) else 0.4 if len(words) > 1 else 0.2
    is_a_group = len(words) <= 3 and _PLURAL.search(text)
    if _is_prose(text):
        return 0.2
    return 0.2 * len(words) if is_a_group else score


def _is_prose(text: str) -> bool:
    words = text.split()
    in_lower_case = sum(word.islower() for word in words)
    is_cut_from_a_text = text.endswith((".", ";", ":", "。")) or text[0].islower()
    if in_lower_case > 9 or (len(words) > 4 and is_cut_from_a_text):
        return True
    return bool(_SENTENCE.search(text)) and not re.search(r"hiring|suchen|zoeken", text, re.I)


def names_a_job(text: str | None) -> bool:
    return title_score(text or "") >= 0.8


def role_share(titles: Sequence[str]) -> float:
    """How far `titles` name jobs, from 0 to 1."""
    return sum(map(title_score, titles)) / max(len(titles), 1)


def share(pattern: re.Pattern[str], texts: Sequence[str]) -> float:
    return sum(bool(pattern.search(text)) for text in texts) / max(len(texts), 1)
