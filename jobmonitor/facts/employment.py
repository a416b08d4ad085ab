"""The kind of employment, from the board's own field, the title, or a plain statement."""

import re
from functools import lru_cache

from jobmonitor.facts.level import as_written, plain_title
from jobmonitor.facts.prose import Prose, QuotedValue, anchors, one_of, quote, whole

# In order: a full-time internship is an internship, and "full or part time" is full time.
_WORDS = {
    "internship": r"""
        interns? internship apprentice\w* co_?op working_student werk_?student\w* \w*praktik\w+
        ausbildung stage stagiaire alternance apprentissage practicas estagio tirocinio インターン
    """,
    "contract": r"""
        contractor freelanc\w+ contract_to_hire 1099 c2c b2b freiberuf\w+ independant autonomo
        zzp partita_iva pj 業務委託
    """,
    "temporary": r"""
        temporary temp fixed_?term ftc limited_term seasonal interim casual
        (?:maternity|parental|paternity)_(?:leave_)?cover befristet\w* elternzeitvertretung aushilfe
        cdd temporaire saisonnier duree_determinee temporal temporari[oa] tijdelijk\w? bepaalde_tijd
        tempo_determinato stagionale 契約社員
    """,
    "full_time": r"""
        full_?time full_(?:or|and|&)_part_time vollzeit voll_oder_teilzeit temps_(?:plein|complet)
        (?:tiempo|jornada)_complet[oa] (?:tempo|periodo)_(?:integral|inteiro|pieno) voltijds?
        heltid pelny_etat 全职 全職 正社員 정규직
    """,
    "part_time": r"""
        part_?time teilzeit minijob temps_partiel mi_temps (?:tiempo|jornada|tempo)_par[cz]iale?
        medi[oa]_(?:tiempo|jornada) meio_periodo deeltijds? deltid 兼职 兼職 アルバイト
    """,
}
_KINDS = {kind: whole(words) for kind, words in _WORDS.items()}
_ANY_KIND = whole(f"{' '.join(_WORDS.values())} contract")
_CONTRACT_ALONE = re.compile(
    r"(?:^|, |\b(?:months?|time|remote|w2|year) )contract(?: (?:role|position|basis))?(?:$| ,)"
)
_PERMANENT = whole(r"""
    permanent regular unbefristet festanstellung cdi indefinido efetivo clt vast onbepaalde
    indeterminato
""")
_FRENCH_PERMANENT = re.compile(r"\bCDI\b")
# In a title these name the market or the work: "B2B Sales", "Temporary Works Engineer".
_NOT_IN_TITLES = whole(r"""
    b2b pj casual temporal temporary_works contractor_(?:manage\w+|sales|relations|payroll)
    (?:general|electrical|government)_contractor
""")

_WORKLOAD = re.compile(
    r"(?<!travel )(?<!remote )(?<!office )(?<!up to )"
    r"(?<![\d.,])(?:(?P<least>[1-9][05]) ?%? ?(?:[-–/]|bis|à|to) ?)?(?P<most>[1-9][05]|100)"
    r" ?(?:%|prozent\b)"
    r"(?![ -]*(?:remot|home|travel|t[ée]l[ée]|on.?site|commis|provision|virtual|online|presen"
    r"|en |of |bonus|shift|diff|match|off\b|discount|reise))",
    re.IGNORECASE,
)
_FULL_WORKLOAD = 95
_PART_OF_A_POST = re.compile(r"(?<![\d.,])0?[.,][1-8]\d? ?FTE\b(?! ?[-–/] ?1)")

_ANCHORS = anchors("ll-time ll_time rt-time rt_time type this_is_a")
_FOREIGN_ANCHORS = anchors("llzeit eilzeit sart: contrat dienstverband")
_LABEL = one_of(r"""
    (?:employment|job|contract|position|work|time)_type type_of_(?:employment|contract) schedule
    anstellungsart beschäftigungsart arbeitszeit type_de_contrat tipo_d[ei]_contratt?o dienstverband
""")
_STATEMENT = re.compile(
    rf"{_LABEL} ?:\s*(?P<field>[^\n.]{{3,40}})"
    r"|this (?:is|(?:role|position|job) is) an? (?P<role>[^\n.]{3,50}?)"
    r" (?:role|position|job|opportunity)\b"
    r"|this (?:role|position|job) is (?P<hours>(?:full|part).time)"
    r"|(?P<german> in (?:voll|teil)zeit(?: oder vollzeit)?)|(?P<line>^\W*(?:full|part).time\W*$)"
)


def read_employment(
    stated: str, title: str, level: QuotedValue[str] | None, prose: Prose
) -> QuotedValue[str] | None:
    """Boards often file an internship or a fixed term under its hours, so the title counts too."""
    from_board = _from_board(stated)
    if from_board and from_board.value not in ("full_time", "part_time"):
        return from_board
    if level and level.value == "intern":
        return QuotedValue("internship", level.because)
    from_title = _from_title(title)
    if from_title and from_title.value not in ("full_time", "part_time"):
        return from_title
    if found := from_board or from_title or _from_workload(title) or _from_text(prose):
        return found
    is_permanent = _PERMANENT.search(plain_title(stated)) or _FRENCH_PERMANENT.search(title)
    return QuotedValue("full_time", quote(stated or title)) if is_permanent else None


@lru_cache(maxsize=256)
def _from_board(stated: str) -> QuotedValue[str] | None:
    named = _kind(plain_title(stated))
    return named and QuotedValue(named.value, quote(stated))


@lru_cache(maxsize=4096)
def _from_title(title: str) -> QuotedValue[str] | None:
    named = _kind(_NOT_IN_TITLES.sub("x", plain_title(title)), but="internship")
    return named and QuotedValue(named.value, as_written(named.because, title))


def _kind(text: str, but: str | None = None) -> QuotedValue[str] | None:
    for kind, pattern in _KINDS.items() if _ANY_KIND.search(text) else ():  # Most titles name none.
        if kind != but and (match := pattern.search(text)):
            return QuotedValue(kind, match[0])
        if kind == "temporary" and _CONTRACT_ALONE.search(text) and not _PERMANENT.search(text):
            return QuotedValue("contract", "contract")
    return None


def _from_workload(title: str) -> QuotedValue[str] | None:
    """Swiss titles give the share of a full week. "60-100%" is either, and so says nothing."""
    if "FTE" in title and (found := _PART_OF_A_POST.search(title)):
        return QuotedValue("part_time", found[0])
    if not ("%" in title or "rozent" in title) or not (found := _WORKLOAD.search(title)):
        return None
    least, most = int(found["least"] or found["most"]), int(found["most"])
    if most < _FULL_WORKLOAD:
        return QuotedValue("part_time", found[0])
    return QuotedValue("full_time", found[0]) if least >= _FULL_WORKLOAD else None


def _from_text(prose: Prose) -> QuotedValue[str] | None:
    """Only a statement about this job counts: not "full-time staff get a pension"."""
    for start, end in prose.sentences_with(_ANCHORS, _FOREIGN_ANCHORS):
        if prose.lower.endswith(":\n", start, end):  # A label, with its value on the next line.
            end = prose.sentence_at(end + 1)[1]
        match = _STATEMENT.search(prose.lower[start:end])
        if match and (named := _kind(plain_title(match[match.lastindex or 0]))):
            return QuotedValue(named.value, quote(prose.text[start:end]))
    return None
