"""Words that tell a list of jobs from a menu or a blog."""

import re
from collections.abc import Sequence

JOB = re.compile(
    r"job|career|vacan|position(?!-(?:rel|abs|fix|sti|sta))|opening|posting|opportunit|recruit"
    r"|hiring|(?<![a-z])(?:roles?|stellen?|offres?|ofertas?|vagas?)(?![a-z])|stellenan|karriere"
    r"|emploi|carri[eè]re|empleo|vacature|lavora|招聘|採用|求人",
    re.IGNORECASE,
)
"""In a URL, a class or a link's text."""

POSTING = re.compile(r"job|vacan|opening|posting|position(?!-)|stelle|offre|(?<![a-z])role", re.I)
"""In the class of a list or its rows. Menus are named after careers too."""

ARTICLE = re.compile(
    r"/(?:blog|news|press|articles?|stories|insights|events|people|teams?|categor\w+|tags?)/", re.I
)

_ROLE = re.compile(
    r"\b(?:engineer|developer|programmer|manager|designer|analyst|scientist|specialist|director"
    r"|lead|head of|officer|assistant|associate|coordinator|consultant|architect|intern(?:ship)?"
    r"|technician|representative|executive|nurse|teacher|driver|operator|accountant|recruiter"
    r"|administrator|supervisor|researcher|advis[eo]r|counsel|editor|writer|clerk|agent|chef|cook"
    r"|mechanic|electrician|welder|therapist|physician|professor|lecturer|worker|apprentice"
    r"|trainee|controller|planner|cashier|senior|junior|sr|jr|vp|is hiring"
    r"|d[ée]veloppeu\w+|ing[ée]ni[eé]\w+|responsable|charg[ée]e?|stagiaire|alternance|cdi|cdd"
    r"|desarrollador\w*|t[ée]cnic[oa]|analista|gerente|werkstudent\w*|praktik\w+|ausbildung)\b"
    r"|entwickler|leiter|mitarbeiter|berater|medewerker|\b[mwfhd] ?/ ?[mwfhd]\b"
    r"|工程师|经理|专员|エンジニア",
    re.IGNORECASE,
)
_BUTTON = re.compile(
    r"(?:apply|read|learn|view|see|show|find out|more|details?|next|previous|mehr|jetzt|lire|voir"
    r"|postuler|ver)\b.{0,20}|\W*\d*\W*",
    re.IGNORECASE,
)


def role_share(titles: Sequence[str]) -> float:
    """The share of `titles` that name a role."""
    return sum(bool(_ROLE.search(title)) for title in titles) / max(len(titles), 1)


def may_be_title(text: str | None) -> bool:
    return text is not None and len(text) <= 200 and not _BUTTON.fullmatch(text)
