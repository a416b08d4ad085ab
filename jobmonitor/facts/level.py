"""A posting's level, from its title and from the board's own word for it."""

import re
from functools import lru_cache

from jobmonitor.core.words import fold
from jobmonitor.facts.prose import QuotedValue, quote, whole

_LONGEST_TITLE = 300

# Patterns see the title folded, with a comma for each break and a space for each other mark.
_GENDER_ENDING = re.compile(r"(?<=[a-z])(?:[*:_/·.]-?|\()(?:in|innen|e|a|o|r|ne|se|trice|ere)\b\)?")
_BREAK = re.compile(r"\s[-–—]+\s?|[-–—]+\s|[,;:|()\[\]【】–—]")
_MARK = re.compile(r"[^\w,& ]")
_SCRIPT_CHANGE = re.compile(r"(?<=[a-z])(?=[\u3040-\ud7af])|(?<=[\u3040-\ud7af])(?=[a-z])")

_OFFICER = r"(?:c[eftoimpr]o|ciso|chro|[se]?vp|president|director|head_of|chief(?:_\w+)?)"
_AIDE = (
    r"(?:(?:assistant|partner|advisor|secretary|ea|pa|reporting|chief_of_staff)_(?:,_)?to"
    r"|(?:executive|administrative|personal)_assistant(?:_,)?"
    r"|(?:assistante?|assistenz|ass?istente?)_(?:de[srl]?|d[uoa]))"
)
_PROGRAMME = r"(?:intern|internships?|graduate|apprenticeships?)_(?:program(?:me)?s?_)?"
_NOT_PEOPLE = (
    r"(?:pro[jydg]|compte|cuenta|contas?\b|client|affaires|commercial|relacionamento|negocio)"
)
_NO_LEVEL = whole(rf"""
    (?:member(?:s)?_of_(?:the_)?)?technical_staff chief_of_staff(?!_to) head_start
    recruiter_,_intern\w*
    staff_(?:accountant|auditor|nurse|rn|attorney|writer|pharmacist|assistant|sergeant|physician)
    staff_(?:augmentation|training|development|services|support|scheduling)
    (?:night|wait|kitchen|support|medical|event|events|service|sales|office|admin|general|of)_staff
    seniors?_(?:living|care|caregiver|housing|home|center|centre|services|citizens?|high|school)
    junior_(?:high|school|college) high_school
    mid_(?:market|enterprise|atlantic|west|south|shift|size|sized|cap|day|office|term|year|town)
    lead_(?:gen|generation|generator|management|qualification|development_rep\w*|to_cash)
    (?:data|order)_entry
    (?:early|late|later|growth|seed|multi|upper|first|second|main|clinical|key|on)_stage
    stage_(?:manager|hand|crew|technician|startups?|companies|fluids|propulsion|\d)
    {_AIDE}_(?:[\w&]+_){{0,3}}(?:{_OFFICER}|manager|geschaftsfuhr\w+|direct\w+|gerente)
    office_of_(?:the_)?{_OFFICER} chief_\w+_office
    {_OFFICER}_(?:s_)?(?:assistant|office|org|advisory|services|associate) (?<=,_)(?:cro|cmo|cpo)
    (?:cro|cpo)_(?:specialist|manager|analyst) (?:art|funeral|casting|account)_director
    direct(?:eur|rice|or|ora)_(?:artistique|de_arte)
    {_PROGRAMME}(?:recruiter|coordinator|manager|director|assessor|coach)(?!_intern)
    intern_begeleider des_(?:stagiaires|apprentis|etudiants)
    (?:post|under)_graduate graduate_(?:school|admissions|medical)
    student_(?:counsell?or|coordinator|adviser)
    student_(?:success|services|support|affairs|loans?|advisor|recruitment|experience|life)
    student_(?:programs?|programmes?|engagement|housing|accounts?|finance|financial|records|health)
    student_(?:enrollment|admissions|activities|outreach|wellbeing|information|operations)
    (?:of|for)_students? (?:fur|der|von)_(?:lernende|studierende|auszubildende)\w?
    (?:phase|tier|title|class|type|series|part|shift|building|region|zone|category)_(?:i+|iv|v|\d)
    i_(?:&_\w|o|d|t) v_&_v
""")

_INTERN = whole(r"""
    interns? internships? co_?op apprentice\w* working_students? student\w?
    summer_(?:analyst|associate) (?:industrial|year|summer|student|month)_placement
    placement_(?:year|student) thesis externs? werk_?student\w* \w*praktik(?:um|ant\w*)
    lernende[rn]? (?:werk)?studierende[rn]? \w*lehrstellen? lehre_(?:als|zu[mr]) etudiante? leerling
    studentische\w? azubi\w? auszubildende\w? ^ausbildung ausbildung_(?:zu[mr]|als)
    duale\w?_studi\w+ lehrling lehrstelle (?:abschluss|bachelor|master)arbeit
    (?:master|bachelor)and\w* stages? stagiaires? stagiair alternan(?:ce|te?) apprentie?
    apprentissage(?!_automatique) becari[oa]s? practicas practicante pasante pasantia aprendiz
    estagi(?:o|ari[oa]s?) (?:afstudeer|meeloop)\w+ stagista tirocin\w+ apprendista\w* praktyk\w+
    stazyst\w+ staz harjoittelija стаж[её]р\w* סטודנט\w* מתמחה opleiding_tot
    in_ausbildung estudi?ante unterassistent(?:in)?
    (?![a-z])\w*(?:实习|實習|インターン|인턴)\w*
""")
_EXECUTIVE = whole(r"""
    director[as]? dir [saer]?vp vice_?president\w* president[ea]? c[efotimr]o cpo ciso chro
    chief_(?:[\w&]+_|,_){1,5}officer chief_(?:executive|scientist|economist|architect)
    managing_partner general_counsel(?<!associate_general_counsel)(?<!assistant_general_counsel)
    direktor(?:in)? geschaftsfuhrer(?:in)? direct(?:eur|rice) diretora? dirett(?:ore|rice) dyrektor
    директор (?![a-z])\w*(?:总监|總監|副总裁|執行役員|本部長)\w*
""")
_LED = r"""
    engineering engineer eng (?:software|application|applications|web|systems)_development
    science analytics
    general store branch plant restaurant shift warehouse district kitchen hotel production
    accounting team people duty floor department maintenance manufacturing design research qa
    nurse nursing assistant deputy country facility devops sre it lead delivery_station
    (?:^|,_|senior_|sr_|area_|site_)operations
"""
_MANAGER = whole(rf"""
    head_(?:of|,) ^head (?:global|regional|country|department|group|unit|\w+_business)_head head$
    supervis(?:or|ora|eur|euse|ore) foreman superintendent vorarbeiter(?:in)?
    (?:team|shift|crew|store|group)_?lead(?:er)? engineering_leader ^leader
    (?:{"|".join(_LED.split())})_(?:senior_|sr_)?(?:manager|mgr)
    ^(?:(?:senior|sr|associate|group)_)?(?:manager|mgr)(?:_(?:i+|\d))?
    ,_(?:senior_|sr_)?manager_(?:of|,_\w+)
    (?=\w*leit)(?!\w*(?:projekt|beg|halb|bau|ubungs|kurs|an)leit)\w*leit(?:er|erin|ung)
    chef(?:fe)?_(?:d_equipe|de_service|d_atelier|de_rayon|d_agence|de_departement|de_cuisine)
    (?:responsable|responsabile|gerente|jef[ea]|chefe)(?!_(?:d[eio]s?_|d_)?(?:grands?_)?{_NOT_PEOPLE})
    encargad[oa] encarregad[oa] lider_de_(?:equip[oe]|turno) capo_?(?:reparto|squadra|turno)
    (?:team|afdelings|ploeg|bedrijfs)leider leidinggevende hoofd (?:vestigings|filiaal)manager
    kierowni\w+ руководитель начальник
    (?![a-z])\w*(?:主管|部長|課長|팀장|エンジニアリングマネージャー)\w*
""")
_STAFF = whole(r"""
    staff principal prin distinguished technical_fellow (?:tech|technical)_?lead(?:er)?
    lider_tecnic[oa] (?![a-z])\w*(?:首席|テックリード)\w*
""")
_LEAD = whole("lead")
_TECHNICAL = whole(r"""
    engineer\w* developer dev software architect\w* scientist science designer design data sre
    devops qa (?:back|front)_?end full_?stack platform infrastructure security ml ai
    machine_learning product programmer researcher analyst ios android mobile cloud test
    \w*entwickl\w+ developpeu\w+ ingenieur\w*
""")
_SENIOR = whole(r"""
    (?<!semi_)(?:senior|sr|snr) seniora starszy старший ведущий
    (?![a-z])\w*(?:高级|高級|资深|資深|シニア|시니어)\w*
""")
_MID = whole(r"""
    mid midlevel midweight intermediate intermediaire medior
    middle(?!_(?:east|office|school|market)) pleno plena (?<!,_)pl semi_?(?:senior|sr) ssr
    confirmee? (?![a-z])\w*(?:中级|中級)\w*
""")
_JUNIOR = whole(r"""
    junior jr jnr entry graduates? grads? early_(?:in_)?careers?(?!_recruit) trainee\w* fresher
    associate_(?:\w+_){0,2}(?:engineer|developer|scientist|analyst|designer|consultant|product_manager)
    \w*absolvent\w* (?:berufs)einst(?:eiger\w*|ieg) debutante? jeune_diplomee?
    recien_(?:egresad|titulad|graduad)[oa] recem_formad[oa] neo_?laureat[oaie] mlodszy младший
    (?![a-z])\w*(?:初级|初級|应届|新卒|ジュニア|신입|주니어)\w*
""")
_IN_ORDER = (
    ("intern", _INTERN),
    ("executive", _EXECUTIVE),
    ("manager", _MANAGER),
    ("staff", _STAFF),
    ("staff", _LEAD),
    ("senior", _SENIOR),
    ("mid", _MID),
    ("junior", _JUNIOR),
)
_NUMERAL = r"(?:i{1,3}|iv|v|[1-5])"
_GRADE = re.compile(
    # A Roman numeral may follow any word. A digit must follow a trade, or it counts something.
    r"(?<=[a-z]{2} )(?:i{2,3}|iv)\b|(?:(?<=, )|(?<=\bi ))i{2,3}\b"
    r"|(?<=[a-z]{2} )[iv](?= ,|$| i{2}\b| (?:or|and|&) )"
    rf"|(?:(?<=[eo]r )|(?<=[sn]t )|(?<=an )|(?<=ate )|(?<=ive )|(?<=sde )|(?<=swe ))"
    rf"(?:i\b|[1-5](?= ,|$| (?:or )?{_NUMERAL}(?: ,|$)))|(?<=\b[1-4] )[2-5](?= ,|$)(?<!\d\d)"
)
_GRADES = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_NUMERALS = {*_GRADES, *"12345"}
_LEVEL_OF_GRADE = {1: "junior", 2: "mid", 3: "senior", 4: "senior", 5: "staff"}

# "Associate", "Experienced" and "Mid-Senior level" are left out: boards put any job under them.
_BOARD_WORDS = {
    "intern": "intern internship student studentcollege studentschool apprentice",
    "junior": "junior entry entrylevel graduate newgrad earlycareer",
    "mid": "mid midlevel intermediate medior",
    "senior": "senior seniorlevel",
    "staff": "staff principal",
    "manager": "manager seniormanager management managersupervisor",
    "executive": "director executive seniorexecutive vp vicepresident",
}
_BOARD_LEVELS = {word: level for level, words in _BOARD_WORDS.items() for word in words.split()}


def read_level(title: str, stated: object = None) -> QuotedValue[str] | None:
    """`stated` is the board's own field for the level.

    That field comes from a short menu, on which an intern is "Entry level" and a senior engineer
    "Mid level". So it yields to a level that the title names, though not to a numeral.
    """
    named, numbered = _in_title(title[:_LONGEST_TITLE])
    return named or (_from_board(stated) if stated else None) or numbered


@lru_cache(maxsize=4096)  # About one title in four repeats a recent one.
def _in_title(title: str) -> tuple[QuotedValue[str] | None, QuotedValue[str] | None]:
    """The level that it names, or else the one that its numeral stands for."""
    text = _NO_LEVEL.sub("other", plain_title(title))
    named = _from_words(text, title)
    return named, None if named else _from_numeral(text)


@lru_cache(maxsize=4096)
def plain_title(title: str) -> str:
    """A title as the patterns of this package see it."""
    text = _GENDER_ENDING.sub("", fold(title[:_LONGEST_TITLE]))
    if not text.isascii():
        text = _SCRIPT_CHANGE.sub(" ", text)
    text = _MARK.sub(" ", _BREAK.sub(" , ", text)).replace("_", " ")
    return " ".join(text.split()).strip(", ")


def _from_words(text: str, title: str) -> QuotedValue[str] | None:
    """An internship wins, and otherwise the highest level."""
    for level, pattern in _IN_ORDER:
        match = pattern.search(text)
        if match and (pattern is not _LEAD or _TECHNICAL.search(text)):
            return QuotedValue(level, as_written(match[0], title))
    return None


def _from_board(stated: object) -> QuotedValue[str] | None:
    level = _BOARD_LEVELS.get(re.sub(r"[\W_]", "", str(stated).lower()))
    return QuotedValue(level, quote(str(stated))) if level else None


def _from_numeral(text: str) -> QuotedValue[str] | None:
    if not _NUMERALS.isdisjoint(text.replace("&", " ").split()) and (
        numerals := _GRADE.findall(text)
    ):
        grade, numeral = max((_GRADES.get(each) or int(each), each) for each in numerals)
        return QuotedValue(_LEVEL_OF_GRADE[grade], numeral.upper())
    return None


def as_written(words: str, title: str) -> str:
    """The part of `title` that became `words`, or all of it if that cannot be told."""
    start = fold(title).find(words := words.strip(", "))
    written = title[start : start + len(words)]
    return written if start >= 0 and fold(written) == words else quote(title)
