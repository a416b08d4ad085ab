"""What a posting says about applying: by when, and whether there is a vacancy at all."""

import re
from collections.abc import Collection
from itertools import islice

from jobmonitor.core.postings.content import Content
from jobmonitor.core.words import fold
from jobmonitor.extract.dates import parse_date
from jobmonitor.facts.level import as_written, plain_title
from jobmonitor.facts.prose import Prose, QuotedValue, anchors, one_of, quote, whole

_MOST_SENTENCES = 10
_MOST_YEARS_OPEN = 2  # A later date only fills the board's field.

_POOL_TITLE = whole(r"""
    talent_?(?:pool|community|network|pipeline|bank)(?!_(?:manager|lead|specialist|coordinator))
    (?:general|open|spontaneous|speculative|unsolicited)_applications?(?!_(?:engineer|develop|supp))
    general_(?:interest|inquir\w+|consideration|submissions?)
    future_(?:\w+_)?(?:opportunit\w+|openings?|roles?|positions?|interest|consideration|vacancies)
    expressions?_of_interest (?:register|express)_(?:your_)?interest
    evergreen_(?:req\w*|role|posting)
    (?:don_t|do_not|dont|didn_t|can_t|cannot|not)_(?:see|find|seeing|finding)
    (?:submit|send|drop)_(?:us_)?(?:your|a)_(?:cv|resume) candidate_pool general_applicants
    (?:open|resume)_submissions? introduce_yourself (?:job|role|position)_(?:is_)?not_listed
    not_an_active_(?:opening|role|vacancy) interested_in_(?:joining|working) trabaja_con_nosotros
    initiativ_?bewerbung\w* spontanbewerbung\w* blindbewerbung bewerberpool
    candidatures?_?(?:spontanees?|libres?) vivier candidaturas?_(?:espontaneas?|spontanea)
    autocandidatura (?:banco|bolsa|base)_de_(?:talentos?|empleo|curriculos) open_sollicitatie
    spontane_sollicitatie (?![a-z])\w*(?:オープンポジション|キャリア登録|人才库|人才庫|인재풀)\w*
""")
_POOL_ANCHORS = anchors(
    "not_an_active not_a_current not_a_specific evergreen pipeline_r pipeline_p"
)
_POOL_TEXT = re.compile(
    r"this (?:\w+ )?is not (?:an? |for an? )(?:active|current|specific)\w* (?:\w+ )?"
    r"(?:job|opening|role|vacancy|position)"
    r"|this (?:\w+ )?is an? (?:evergreen|(?:talent )?pipeline) (?:req|post|role|position)"
)

_ANCHORS = anchors("""
    deadline closing_date apply_b ions_clos ion_clos until ceived_by tion_by are_due ing_closes
    ing_end_d window
""")
_FOREIGN_ANCHORS = anchors("""
    frist bewerbungsschluss ung_bis ungen_bis lagen_bis sich_bis dich_bis limite límite délai
    postule plazo inscriç sluitings solliciteer_v _kan_tot reageer_v scadenz entro_il
""")
_LEAD = one_of(r"""
    (?:application|submission)s?_deadline ^\W*deadline deadline_(?:for|to)_appl\w+
    closing_date(?:_for_applications)?
    apply_(?:by|before|until) applications?_(?:window_)?(?:will_|is_expected_to_)?closes?
    applications?_(?:\w+_){0,6}(?:accepted|open)_(?:at_least_)?until
    accept(?:ing)?_applications_until
    bewerbungs(?:frist|schluss) bewirb_dich_bis bewerben_sie_sich_bis
    date_limite(?:_de_(?:candidature|depot)\w*)? (?:fecha|data)_limite(?:_de_\w+)? sluitingsdatum
    scadenza
    applications?_(?:must_be_received_by|are_due) submit_your_application_by
    (?:posting|opening)_(?:closes|end_date) bewerbung\w*_bis delai_de_(?:candidature|postulation)
    postule[rz]_avant plazo_de_(?:solicitud|inscripcion|presentacion)\w* inscricoes_ate
    (?:solliciteer|reageer)_voor (?:reageren|solliciteren)_kan_tot candidatur[ae]_entro
""")
_DEADLINE = re.compile(rf"{_LEAD}\b(?P<date>[^\d]{{0,30}}\d.{{0,28}})")
_SLASHED = re.compile(r"\b(\d\d?)[/-](\d\d?)[/-](\d{4})\b")
_DAY_AND_MONTH = re.compile(
    r"\d\d?(?:st|nd|rd|th|er|\.)? (?:of |de )?[a-z]{3,}|[a-z]{3,}\.? \d\d?\b"
)


def is_talent_pool(title: str) -> bool:
    return bool(_POOL_TITLE.search(plain_title(title)))


def read_talent_pool(title: str, prose: Prose) -> QuotedValue[bool] | None:
    """Whether it only collects applications for jobs that may open some day."""
    if found := _POOL_TITLE.search(plain_title(title)):
        return QuotedValue(True, as_written(found[0], title))
    for start, end in islice(prose.sentences_with(_POOL_ANCHORS, []), _MOST_SENTENCES):
        if _POOL_TEXT.search(prose.lower, start, end):
            return QuotedValue(True, quote(prose.text[start:end]))
    return None


def read_deadline(
    content: Content, prose: Prose, countries: Collection[str]
) -> QuotedValue[str] | None:
    """The last day to apply, as `2027-01-15`: the board's own field, else the text's."""
    stated = (content.get("extra") or {}).get("valid_through")
    sentences = list(islice(prose.sentences_with(_ANCHORS, _FOREIGN_ANCHORS), _MOST_SENTENCES))
    if not (stated or sentences):
        return None
    posted, stated = parse_date(content.get("posted_at")), parse_date(stated)
    if stated and _is_believable(stated, posted):
        return QuotedValue(stated[:10], stated)
    for start, end in sentences:
        if prose.lower.endswith(":\n", start, end):  # A label, with its value on the next line.
            end = prose.sentence_at(end + 1)[1]
        # The full stop of "15. Januar" seems to end the sentence.
        words = " ".join(fold(prose.text[start : end + 20]).split(" ")).replace(":\n", ": ")
        found = _DEADLINE.search(words)
        day = found and _day_in(found["date"], posted, is_american="US" in countries)
        if found and day and _is_believable(day, posted):
            return QuotedValue(day[:10], quote(found[0]))
    return None


def _day_in(words: str, posted: str | None, *, is_american: bool) -> str | None:
    if day := parse_date(words):
        return day
    if _SLASHED.search(words):
        return parse_date(_SLASHED.sub(r"\2.\1.\3" if is_american else r"\1.\2.\3", words))
    if not posted or re.search(r"\d{4}", words):
        return None
    # With no year, it is the first such day since the job was posted.
    for found in _DAY_AND_MONTH.finditer(re.sub(r"\b(?:on|by|is|am|le|zum|the)\b", ",", words)):
        for year in (int(posted[:4]), int(posted[:4]) + 1):
            if (day := parse_date(f"{found[0]} {year}")) and day[:10] >= posted[:10]:
                return day
    return None


def _is_believable(last: str, posted: str | None) -> bool:
    if posted is None:
        return last < "2090"
    return posted < last and int(last[:4]) - int(posted[:4]) <= _MOST_YEARS_OPEN
