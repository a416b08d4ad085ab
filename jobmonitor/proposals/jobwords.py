"""Words that tell a list of jobs from a menu or a blog."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from jobmonitor.facts.applying import is_talent_pool
from jobmonitor.facts.roles import roles_of_title
from jobmonitor.facts.roles.vocabulary import vocabulary

JOB = re.compile(
    r"job|career|vacan|position(?!-(?:rel|abs|fix|sti|sta))|opening|posting|opportunit|recru[it]|rcrt"
    r"|hiring|(?<![a-z])(?:roles?|stellen?|offres?|ofert[aey]?s?|vagas?|ilan\w*)(?![a-z])|stellenan"
    r"|kar+i[eä]re?|kari[ey]er|emploi|employment|stilling|lediga|praca|rekry|carri[eè]re|empleo"
    r"|vacature|lavora|werken-?bij|vakan|招聘|採用|求人",
    re.IGNORECASE,
)
"""In a URL, a class or a link's text."""

POSTING = re.compile(
    r"job|vaca[nt]|vakan|opening|posting|position(?!-)|stelle|stilling|offre|ofert|vaga"
    r"|(?<![a-z])role",
    re.IGNORECASE,
)
"""In the class of a list or its rows. Menus are named after careers too."""

POSTING_ID = re.compile(r"\d{3}|[0-9a-f]{8}-")
"""In a link."""

ARTICLE = re.compile(
    r"/(?:blogs?|news|press|articles?|stor(?:y|ies)|insights|events?|people|products?|services?"
    r"|courses?|teams?|categor\w+|tags?|interviews?|voices?|staff|members?|authors?|profiles?"
    r"|aktuelles|actualites?|noticias|nieuws|training|programm?e?s?|departments?|locations?"
    r"|servi[cçz]i?os?|servizi|leistungen|diensten|prestations|produ[ck]t[eo]n?s?|kurse|cursos"
    r"|academy|paths?|meet)/|[?&](?:q|query|keywords?|category|department)=",
    re.IGNORECASE,
)

CAREERS = re.compile(
    rf"{JOB.pattern}|join (?:us|our|the)|work(?:ing)? (?:with|for|at)|rejoi|únete|trabaja|trabalhe",
    re.IGNORECASE,
)
"""In a heading that may stand above jobs, or above anything else about working there."""

OPENINGS = re.compile(
    r"\b(?:open|current|available|latest|our|all|active|featured|search) (?:\w+ )?(?:positions?"
    r"|roles?|jobs?|opportunities|posts)|\b(?:job|career|employment) (?:opportunities|listings?"
    r"|offers|postings|board)|openings|vacanc|vacature"
    r"|(?:re|now|is|currently) (?:hiring|recruiting)"
    r"|^(?:jobs|positions|roles|opportunities)\W*$|(?:positions?|jobs?|roles?) (?:available|open)"
    r"|^we.{1,3}re (?:currently )?looking for|stellen(?:an|aus|markt|b[öo]rse|\b)|vakan[zst]"
    r"|offene positionen|aktuelle jobs|jobangebote|wir suchen|suchen wir|wij zoeken|offres|postes"
    r"|nous (?:recrutons|recherchons)|ofert[aey]|vagas|vacantes|buscamos|puestos|posizioni|offerte"
    r"|ledig[ae]|avoimet|volná|volné|rekrutacj|állás|pozisyon|ilanlar|locuri de munc|lowongan"
    r"|募集|求人|招聘|职位|職缺|채용 ?(?:공고|중)|포지션|ваканс|θέσεις|وظائف|משרות",
    re.IGNORECASE,
)
"""In a heading that says that jobs follow."""

PAST = re.compile(
    r"\b(?:past|previous|former|closed|filled|expired|archived?) (?:\w+ )?(?:positions|roles|jobs"
    r"|vacancies|openings|opportunities|posts|searches|calls)|^(?:closed|filled|archive)\W*$"
    r"|(?:besetzte|abgelaufene|vergangene) |postes pourvus|vervulde|cerrad[ao]s|scadut[ie]"
    r"|finalizad[ao]s|encerrad[ao]s|募集終了",
    re.IGNORECASE,
)
"""In the heading above jobs that are no longer open."""

ASIDE = re.compile(
    r"\b(?:similar|related|recommended|suggested|saved|viewed) (?:\w+ )?(?:jobs|positions|roles"
    r"|vacancies)|also searched|jobs for you"
    r"|you (?:may|might) also|ähnliche|similaires|similares|vergelijkbare",
    re.IGNORECASE,
)
"""In the heading above a few jobs that are picked from the list."""

STAFF = re.compile(
    r"^(?:meet|hear from)\b|^(?:our|the|unser\w?|notre|ons|nuestro|il nostro) (?:\w+ )?(?:team"
    r"|people|staff|équipe|equipo)|leadership|founders|board of|testimonial|stories|voices"
    r"|\bsays?\b|stimmen|ansprech|témoign|interview|\bblog\b|\bnews\b|インタビュー|の声"
    r"|medarbet|medarbei|medewerkers|collaborateurs"
    r"|^(?:people|contacts?|alumni|members|(?:work )?experience)$|courses|career paths|searches",
    re.IGNORECASE,
)
"""In the heading above people, articles or other things that are named after jobs."""

NO_OPENINGS = re.compile(
    r"\b(?:no|not have any|n.t have any|n.t any|not any|n.t find any|not find any)"
    r" (?:\w+ ){0,3}(?:jobs|positions|openings"
    r"|roles|vacancies|postings|opportunities|job offers)\b"
    r"|\bnot (?:currently |actively )?(?:hiring|recruiting)\b"
    r"|keine (?:\w+ ){0,2}(?:stellen|vakanzen|jobs|positionen)|geen (?:\w+ )?vacatures"
    r"|(?:aucune?|pas d.) ?(?:offres?|postes?)\b|no (?:hay|tenemos) (?:vacantes|ofertas|puestos)"
    r"|(?:não há|não temos|nenhuma) vaga|(?:nessuna|non ci sono) posizion|in(?:gen|ga) ledig[ea]"
    r"|brak (?:\w+ )?ofert|募集(?:は|を)?(?:して|行って)(?:おりません|いません)"
    r"|нет (?:\w+ )?вакансий",
    re.IGNORECASE,
)

_CLOSED = (
    r"(?:(?:this )?(?:(?:position|post|role|vacancy|applications?) )?(?:(?:is|are|has|have) )?"
    r"(?:now )?(?:been )?(?:closed|expired|filled)|(?:bereits )?besetzt"
    r"|(?:poste )?pourvue?|vervuld|gesloten|tillsatt|besatt|abgelaufen|clôturée?"
    r"|(?:(?:posizione|ricerca|selezione|oferta|vacante|puesto|plaza|vaga) )?"
    r"(?:chius[ao]|scadut[ao]|cerrad[ao]|cubiert[ao]|encerrad[ao]|preenchid[ao])|募集は?終了(?:しました)?"
    r"|(?:現在)?募集は?して(?:おり|い)ません)"
)
CLOSED = re.compile(rf"\W*{_CLOSED}(?:\W*|[.!] .{{,80}})", re.IGNORECASE)
"""As the whole of a row's status, or its first sentence."""

CLOSED_IN_TITLE = re.compile(
    rf"[(（\[【]{_CLOSED}[)）\]】]|[-–—:|] {_CLOSED}$|^{_CLOSED}(?::| [-–—] )", re.IGNORECASE
)

APPLY = re.compile(
    r"\bapply\b|application|bewerb|postul|candida|sollicit|aplica|aplikuj|ansök|søk|başvur"
    r"|応募|申请|應徵|지원"
    r"|responsibilit|requirements|qualifications|looking for|seeking|aufgaben|requisit[oi]"
    r"|nice to have|bonus points"
    r"|\bcv\b|r[eé]sum[eé]|closing date|deadline|job description|仕事内容|требования|обязанности",
    re.IGNORECASE,
)
"""In a row's text."""

COUNTED = re.compile(
    r"\D\(\d{1,3}\)$|\b\d+ (?:open |offene )?(?:jobs?|positions|openings|roles?|vacanc|stellen?"
    r"|offres?|ofert|vacature)",
    re.IGNORECASE,
)
"""In the name of a group of jobs."""

GENDERS = re.compile(r"\b[mwfhdvkx] ?[/|] ?[mwfhdvkxž]\b|all genders|\(gn\*?\)", re.IGNORECASE)

# Marks that only a job's title has, and jobs that the role reader has no family for.
_OTHER_JOB = re.compile(
    r"\b(?:intern|trainee|apprentice|senior|junior|sr|jr|vp|head of|is hiring|editor|chief"
    r"|journalist|\w*worker|\w{3,}(?:ologist|ician|keeper)|fellow|post-?doc\w*|attendant|labou?rer"
    r"|stagiaire|alternance|werkstudent\w*|praktik\w+|aushilfe"
    r"|ph\.?d (?:position|student(?:ship)?))\b"
    r"|^(?:ausbildung|internship|duales studium)|internship$|(?:fach|hilfs)kraft"
    r"|[uü]tv[ei]c?kl[ae]re?"
    rf"|{GENDERS.pattern}|\w{{3}}(?:[:*/_·(]|/-)(?:in|a|e|ne|se|ka|rice|trice|euse|ère)\b"
    r"|工程[师師]|[经經]理|[专專][员員]|主管|助理|エンジニア|デザイナー|マネージャー|担当"
    r"|개발자|엔지니어|디자이너|매니저|마케터|분석가|담당자|연구원|간호사"
    r"|менеджер|[иі]нженер|разработчик|розробник|спец[иі]ал[иі]ст|анал[иі]тик|ма[й]?стер\b",
    re.IGNORECASE,
)
_BUTTON = re.compile(
    r"(?:apply|read|learn|view|see|find out|details?|previous|download|mehr|jetzt|zurück|lire|voir"
    r"|en savoir|postuler|ver|lees|bekijk|solliciteer)\b.{0,20}|\W*\d*\W*"
    r"|share\b.* (?:with|on|via) .*|(?:next|back|show|share|more)"
    r"(?: (?:to|page|more|all|less|this|info\w*|details|jobs?)\b.*)?\W*",
    re.IGNORECASE,
)
_FILE_SIZE = re.compile(r"(?:pdf|docx?|\d[\d.,]* ?[km]i?[bo]\b|\W)+", re.IGNORECASE)
_REFERENCE = re.compile(
    r"\W*(?:(?i:r[eé][fq]\w*|c[oó]d\w*|job|kennziffer)\W*(?i:id|no|nr)?\W*)?"
    r"(?:[A-Z]{1,4}\W?)?\d{2}[\d\W_]*[A-Z]?"
)
TITLE_LABEL = re.compile(
    r"(?:job ?)?(?:title|position|post|role|vacancy|designation|stelle|poste|puesto|vaga"
    r"|cargo|functie|職種|募集職種)s?"
    r"(?: title| name)?\W*",
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"^(?:meet|how|why|what|who|a day|an? \w+'s|from|interview|become|wie|warum|comment)\b|[?“”「]"
    r"|\byears? of\b|\bexperience (?:in|with)\b|\bability to\b|^reports? to\b|^hire\b|lorem ipsum"
    r"|\b(?:joins|appoint(?:ed|s)|announces|welcomes|wins|launches|of the year)\b"
    r"|(?-i:\bI [a-z]+ed\b| (?:may|can|should|please|to)$)"
    r"|\b(?:we|our|you|your|my|are|was|has|will|wir|unser\w*|dein\w*|ihre?|nous|notre|nos|vous|votre"
    r"|onze|jij|wij)\b",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"\W*(?:(?:\w+ ){0,2}(?:benefits|perks|requirements|responsibilities|qualifications|values"
    r"|diversity|inclusion|mission|vision|story|history|compensation|salary|overview|summary"
    r"|skills|duties|the (?:role|team|company|position)|nice to have"
    r"|culture|process|projects|links|offer|questions|form|policy|notice|protection)|about\b.*|contact\b.*"
    r"|kontakt\b.*|faqs?|location|description|to apply|life at.*|equal opp.*|über uns|aufgaben"
    r"|profil|newsletter|follow us|liens.*|volunteer(?:s|ing)?|downloads?|(?:table of )?contents"
    r"|(?:選考|応募)(?:の流れ|フロー|方法)|福利厚生|seguro .*|hinweise? .*|application form.*"
    r"|(?:datenschutz|privacy (?:notice|policy|statement)|formulaire|bewerbungsbogen).*)\W*",
    re.IGNORECASE,
)
_UNREAD_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\ud7af]{4}")
_FIELD_OF_WORK = re.compile(r"\b(?:engineering|nursing|accounting|teaching)\b", re.IGNORECASE)
_NO_ONE_JOB = re.compile(
    r"\b(?:jobs|vacancies|openings|offres|stellenangebote|vacatures|ofertas|home ?page|welcome)\b"
    r"|(?:,[^,]*){5}|\b(?:application|monitoring|declaration) forms?\b|^seguro "
    r"|^(?:jobba|werken bij|work(?:ing)? (?:at|with|for)|join|careers? at|karriere bei)\b"
    r"|^(?:internship|ausbildung|praktik(?:um)?|alternance|senior|junior)$",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"(?:ers|ors|ists|ants|ents|ians|ates)$")
_UNASKED = re.compile(
    r"\bspontaa?n(?:e? sollicit|ansökan\b)|öppen ansökan|åpen søknad|uopfordret|avoin hakemus", re.I
)
_NAMES_NO_ONE = re.compile(r"\b(?:general|talent)\b", re.IGNORECASE)
_LONGEST_INVITATION = 70
_MOST_WORDS = 20


def introduces_staff(lead_in: str) -> bool:
    """Whether the words just before a list are such as "Our team consists of:"."""
    return lead_in.endswith(":") and bool(STAFF.search(lead_in)) and not OPENINGS.search(lead_in)


def is_an_open_application(text: str) -> bool:
    """An invitation to apply for no job in particular. "Nurses: talent pool" is a posting."""
    if len(text) > _LONGEST_INVITATION or not (is_talent_pool(text) or _UNASKED.search(text)):
        return False
    return not (_names_a_worker(_NAMES_NO_ONE.sub("", text)) or _UNREAD_SCRIPT.search(text))


def is_a_careers_address(url: str) -> bool:
    """Whether it ends in a word such as "jobs", as no one job's address does."""
    last_step = urlsplit(url).path.rstrip("/").rpartition("/")[2].partition(".")[0]
    return last_step.isalpha() and bool(JOB.search(last_step))


def may_be_title(text: str | None) -> bool:
    """Whether it is short enough, and is no button, reference number, label or column's name."""
    if text is None or len(text) > 300:
        return False
    if any(each.fullmatch(text) for each in (_BUTTON, _REFERENCE, _FILE_SIZE)):
        return False
    if text.endswith((":", "：")) and len(text) < 30:
        return _names_a_worker(text)
    return not TITLE_LABEL.fullmatch(text)


@lru_cache(maxsize=4096)
def is_section_heading(text: str) -> bool:
    """Such as "Benefits" or "Why join us?", which stand among jobs that are only headings."""
    if names_a_job(text):
        return False
    label, _, rest = text.partition(": ")
    text = rest if rest and TITLE_LABEL.fullmatch(label) else text  # "Vacancy: Cook"
    patterns = (_SENTENCE, OPENINGS, STAFF)
    is_worded_so = _SECTION.fullmatch(text) or any(each.search(text) for each in patterns)
    is_worded_so = is_worded_so or any(map(CAREERS.match, [text, *text.split()]))
    is_a_remark = text.endswith(".") and text.count(" ") > 1 and not title_score(text)
    return bool(is_worded_so) or is_a_remark or not may_be_title(text)


@lru_cache(maxsize=4096)
def title_score(text: str) -> float:
    """From 0 to 1. A field of work alone, such as "Marketing", is as often a menu's entry."""
    words = text.split()
    if not may_be_title(text) or len(words) > _MOST_WORDS:
        return 0
    if is_an_open_application(text):
        return 0.2
    has_role, names_a_worker = bool(roles_of_title(text)), _names_a_worker(text)
    if _OTHER_JOB.search(text) or (names_a_worker and has_role):
        score = 1.0
    elif names_a_worker:
        score = 0.7 if len(words) > 1 else 0.5
    elif _is_prose(text):
        return 0
    elif _UNREAD_SCRIPT.search(text):
        return 0.4  # We know too few of its words for their absence to mean anything.
    else:
        return 0 if not has_role else 0.4 if len(words) > 1 else 0.2
    if (_is_prose(text) and not GENDERS.search(text)) or _NO_ONE_JOB.search(text):
        return 0.2
    return 0.2 * len(words) if names_a_group(text) else score


def names_a_group(text: str) -> bool:
    """Such as "Data Scientists", which is as often a department or an audience."""
    return len(text.split()) <= 3 and bool(_PLURAL.search(text))


def _names_a_worker(text: str) -> bool:
    """The vocabulary takes "engineering" for "engineer", but alone it is a department."""
    mentions = vocabulary().mentions(_FIELD_OF_WORK.sub("", text))
    return any(each.phrase.names or each.phrase.noun for each in mentions)


def _is_prose(text: str) -> bool:
    words = text.split()
    in_lower_case = sum(word.islower() for word in words)
    is_cut_from_a_text = text.endswith((".", ";", ":")) or words[0].islower()
    if (
        in_lower_case > 9
        or (len(words) > 4 - text.endswith(".") and is_cut_from_a_text)
        or re.search("。|(?:ました|ます)$", text)
    ):
        return True
    return bool(_SENTENCE.search(text)) and not re.search(r"hiring|suchen|zoeken", text, re.I)


def names_a_job(text: str | None) -> bool:
    return title_score(text or "") >= 0.8


def role_share(titles: Sequence[str]) -> float:
    """How far `titles` name jobs, from 0 to 1."""
    return sum(map(title_score, titles)) / max(len(titles), 1)


def share(pattern: re.Pattern[str], texts: Sequence[str]) -> float:
    return sum(bool(pattern.search(text)) for text in texts) / max(len(texts), 1)
