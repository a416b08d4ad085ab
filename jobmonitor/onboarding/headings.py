"""What the heading of a list's column says it holds."""

import re

from jobmonitor.core.words import fold
from jobmonitor.onboarding.companies import word_set

CAREERS = re.compile(r"career|job|board|\bats\b|karriere|stellen|emploi|empleo|vacan|carri", re.I)
ADDRESS = re.compile(r"ur[li]|link|site|page|seite|addres|adres|lien|enlace|domain|web", re.I)
WEBSITE = re.compile(r"web|site|sitio|domain|home|(?:company|employer).?url", re.IGNORECASE)
COMPANY = re.compile(
    r"compan|employer|organi[sz]a|\borg\b|firm|business|unternehmen|arbeitgeber|entreprise"
    r"|soci[eé]t[eé]|empresa|azienda|bedrijf|公司|会社|企業",
    re.IGNORECASE,
)
NAME = re.compile(r"name|\bnom|naam|nazwa|名", re.IGNORECASE)

_TAGS = re.compile(r"\b(?:tags?|labels?|prio|priori\w+|tier|etiquetas?)\b")
_OTHER = re.compile(
    r"\b(?:id|no|nr|ats|hq|type|size|city|date|role|slug|board|title|e?-?mail)\b"
    r"|note|comment|status|location|country|industry|sector|categor|contact|recruiter"
    r"|vendor|platform|descri|token|added|notiz|remar"
)
_HEADING_WORDS = re.compile(
    r"compan(?:y|ies)(?:name)?|employers?|organi[sz]ations?|orgs?|firms?|firma|firmen(?:name)?"
    r"|business(?:es)?|unternehmen|arbeitgeber|entreprises?|societes?|empresas?|aziend[ae]"
    r"|bedrij(?:f|ven)(?:snaam)?|(?:公司|会社|企業)?名称?|公司|会社|企業|names?|nom|nombre|nome"
    r"|naam|nazwa|urls?|links?|websites?|domains?|careers?|jobs?|boards?"
)
_FILLERS = word_set("my our target dream list of de la l da do page site legal to watch")


def is_heading(cell: str) -> bool:
    """True of "Company name" and "Careers URL", and not of "Career Karma" or "Namely"."""
    words = [word for word in re.findall(r"[^\W_]+", fold(cell[:60])) if word not in _FILLERS]
    return bool(words) and all(map(_HEADING_WORDS.fullmatch, words))


def is_for_tags(heading: str) -> bool:
    return bool(_TAGS.search(fold(heading).replace("_", " ")))


def is_for_something_else(heading: str) -> bool:
    """Than the company or its address."""
    return is_for_tags(heading) or bool(_OTHER.search(fold(heading).replace("_", " ")))
