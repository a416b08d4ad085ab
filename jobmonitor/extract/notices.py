"""The banner by which a posting's own page says that the job is no more.

A live job that is taken for dead is never announced, so a banner must be plain:

- It is a short block of visible text, outside lists of other jobs.
- A sentence in it names this job, says at once what became of it, and says no more.
- It does not stand in the middle of the posting's description.
"""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.text import GAPS

# A sentence must name the job, and then say what became of it.
_JOB = (
    r"job|position|posting|vacancy|role|opening|opportunity|listing|requisition|advert\w*|offer"
    r"|stelle\w*|anzeige|ausschreibung|angebot|offre|poste|annonce|oferta|puesto|vacante|empleo"
    r"|vacature|functie|posizione|offerta|annuncio|vaga|anúncio|tjänst\w*|annons\w*|jobbet"
    r"|stilling\w*|opslag\w*|ogłoszenie|rekrutacja|pozice|nabídka|inzerát|työpaik\w+|ilmoitus"
)
_EXPIRED = (
    r"expired|abgelaufen|expirée?|expirad[oa]|caducad[oa]|verlopen|scadut[oa]|expirou"
    r"|(?:gått|löpt) ut|udløbet|utløpt|wygasł[ao]|vypršel[ao]?|vanhentunut"
)
_GONE = (
    r"(?:has|have|is|was) (?:already |now )?(?:been )?(?:filled|closed|removed|withdrawn|ended)"
    r"|no longer (?:be )?(?:available|open|active|posted|exists?|accept\w+|advertised|online)"
    r"|(?:not|n't) (?:available|open|active) any ?more"
    r"|nicht mehr (?:verfügbar|aktiv|aktuell|online|ausgeschrieben|vakant)"
    r"|(?:bereits|inzwischen|schon|wurde|ist) (?:leider |erfolgreich |nun )?(?:besetzt|vergeben)"
    r"|n'est plus (?:disponible|en ligne|active?|à pourvoir|d'actualité)|n'existe plus"
    r"|(?:été|est) (?:déjà )?(?:pourvue?|clôturée?|retirée?)"
    r"|ya no (?:está|se encuentra) (?:disponible|activ[oa]|vigente)"
    r"|(?:sido|está) (?:cubiert|cerrad)[oa]|niet (?:meer|langer) (?:beschikbaar|actief|online)"
    r"|is (?:al |reeds |inmiddels |helaas )*(?:vervuld|ingevuld|gesloten)"
    r"|non è più (?:disponibile|attiv[oa])|è (?:stat[oa] )?(?:chius|copert)[oa]"
    r"|(?:já )?não está (?:mais )?disponível|foi (?:preenchida|encerrada)"
    r"|inte längre (?:tillgänglig|aktiv)t?|är (?:redan )?tillsatt|er (?:nu |allerede )?besatt?"
    r"|ikke (?:længere|lenger) (?:tilgængelig|tilgjengelig|aktiv|ledig)t?"
    r"|nieaktualn[ae]|nie jest już (?:dostępn|aktualn)[ae]|została zakończona"
    r"|již není (?:aktivní|dostupn[áý]|aktuální)|byla obsazena|ei ole enää|on täytetty"
)
_NOTICE = re.compile(
    rf"\b(?:{_JOB})\b(?P<middle>[^.!?;:]{{0,90}}?)"
    rf"(?:\b(?P<expired>{_EXPIRED})|(?:\b|(?=n't))(?:{_GONE}))\b"
    r"|^\W*(?:job|position|vacancy) (?:filled|closed|not found)\W*$"
    r"|^\W*(?:sorry\W+)?(?:we are |we're )?no longer accepting applications"
    r"|^\W*applications (?:for this \w+ )?(?:are|have) (?:now )?closed\W*$"
)
# All that may stand between the job and what became of it, apart from the job's own title. Any
# other word may begin another subject: "The role includes removing products that have expired".
_LINKING = re.compile(
    rf"{_JOB}|ad|post|page|id|the|this|that|which|you(?:'re|'ve)?|are|were|is|was|has|have|had"
    r"|been|now|already|recently|currently|unfortunately|sadly|either|expired|or|looking|searching"
    r"|trying|tried|requested|selected|viewing|interested|to|view|access|apply|see|for|in|of|at"
    r"|ist|sind|die|der|sie|du|suchen|suchst|leider|bereits|inzwischen|schon|derzeit|aktuell"
    r"|d'emploi|que|vous|recherchez|cherchez|a|est|malheureusement|déjà|de|trabajo|buscas?|estás?"
    r"|buscando|ha|ya|je|u|zoekt|helaas|al|inmiddels|di|lavoro|che|cerchi|è|purtroppo|emprego"
    r"|já|foi|har|är|er|som|söker|tyvärr|desværre|dessverre|pracy|jest|już|o|pracę|již|on|jo"
)
# What may follow: nothing, or a second clause. "Withdrawn upon a failed test" is no banner.
_ENDING = re.compile(
    r"(?: (?:any ?more|now|here|online|new|applications?|applicants|candidates|responses|worden"
    r"|(?:for|to) (?:new )?applications?|for this \w+|by the \w+|(?:on|at) (?:this|our) \w+"
    r"|at this time|saatavilla|haettavana|avoinna|voimassa"
    r"|(?:on|am|le|el|op) [\w ./-]{0,20}\d)){0,4}"
    r"(?:\W*$|(?:\s*[,;:(–—-]| (?:and|or|but|so|und|oder|et|ou|y|o|en|of|e|och|og|eller)\b)"
    r"(?P<clause>.*))"
)
# A second clause says the same again, or sends the visitor on. Any other may take the first back:
# "One role has been filled, and two remain open".
_SAME_NEWS = re.compile(
    rf"\b(?:{_EXPIRED}|{_GONE}|no longer|not (?:exist|be found)|removed|filled|taken down|moved"
    r"|entfernt|gelöscht|supprimée?|eliminad[oa]|verwijderd"
    r"|other|similar|current|search|browse|andere\w*|weitere\w*|aktuelle\w*|autres|otr[oa]s"
    r"|outr[oa]s|altr[ei]|andr[ae])\b"
)
_ANY_JOB = re.compile(
    r"\b(?:an?|any|each|every|no|one|earlier|previous|former|eine?|jede|une?|toute|een|elke)\b"
    r"(?: \w+)? $"
)
# "We interview until the position has been filled" is part of a live posting.
_CONDITION = re.compile(
    r"\b(?:until|till|once|when|if|after|before|unless|whether|soon|while|may|will|think|report"
    r"|bis|sobald|solange|wenn|falls|jusqu|dès|lorsque|quand|si|hasta|cuando|totdat|zodra|als"
    r"|finché|fino|quando|até|tills|när|indtil|inntil|når|dopóki|jeśli|dokud|kunnes)\b|\?"
    r"|\b(?:closed|open) (?:on|at)\b"
    r"|\bnicht besetzt|\bnot (?:yet )?(?:been )?(?:filled|expired)"
)
_APOLOGY = re.compile(
    r"sorry|unfortunately|thank|looks like|seems|\bleid|désolé|malheureusement|sentimos|helaas"
    r"|spiacenti|purtroppo|infelizmente|tyvärr|desværre|beklager|niestety|bohužel|valitettavasti"
)
_WORDS_BEFORE = 4
_SENTENCE = re.compile(r"[^.!?]+[.!?]*")
_LONGEST = 300
_LONGEST_HEADING = 120  # What may stand above a banner: the job's title and place.
_ASIDE_TAGS = frozenset({"a", "button", "aside", "nav", "footer", "noscript", "select"})
_ASIDE_CLASS = re.compile(
    r"(?<!\S)(?:hidden|hide|d-none|is-hidden|sr-only|w-condition-invisible)(?!\S)|similar|related"
)
_SHOWN_BY_A_SCRIPT = frozenset({"v-if", "v-show", "v-else", "x-show", "x-if", "ng-if", "ng-show"})


class Banner(NamedTuple):
    state: str  # "gone" or "expired".
    text: str


def notice_on(page: HtmlElement, description: str | None = None) -> Banner | None:
    """`description` is the posting's text, if the page gave one."""
    for block in page.iter(*GAPS, "span"):
        own = [block.text, *(child.tail for child in block)]
        if any(child.tag in GAPS and child.tag != "br" for child in block):
            text = " ".join(" ".join(filter(None, own)).split())
        elif block.tag == "span" and (block.getparent().text or "").strip():
            continue  # Part of a sentence, which is read whole.
        else:
            text = text_of(block) or ""
        state = state_in(text)
        if state and not any(map(_is_aside, lineage(block))) and not _is_within(text, description):
            return Banner(state, text)
    return None


def state_in(text: str) -> str | None:
    """What a short text says of the job, in any of the main European languages."""
    if len(text) > _LONGEST:
        return None
    for written in _SENTENCE.findall(text.replace("’", "'").replace("İ", "I")):
        sentence = written.lower()
        found = _NOTICE.search(sentence)
        if not found or _CONDITION.search(sentence) or not _ends_there(sentence, found.end()):
            continue
        middle = re.findall(r"[\w']+", written[slice(*found.span("middle"))])
        if not all(_LINKING.fullmatch(word.lower()) or not word[0].islower() for word in middle):
            continue
        # A banner comes to the point at once, or after an apology.
        opening = sentence[: found.start()]
        is_prompt = len(opening.split()) <= _WORDS_BEFORE or _APOLOGY.search(opening)
        if is_prompt and not _ANY_JOB.search(opening):
            return "expired" if found["expired"] else "gone"
    return None


def _ends_there(sentence: str, at: int) -> bool:
    ending = _ENDING.match(sentence, at)
    if ending is None:
        return False
    clause = ending["clause"]
    return not clause or bool(_SAME_NEWS.search(clause) or _APOLOGY.search(clause))


def _is_within(text: str, description: str | None) -> bool:
    before, found, after = " ".join((description or "").split()).partition(text)
    return bool(found and after) and len(before) > _LONGEST_HEADING


def _is_aside(element: HtmlElement) -> bool:
    if element.tag in ("html", "body"):
        return False
    is_row = element.tag in ("li", "tr") and element.find(".//a") is not None
    is_marked = _ASIDE_CLASS.search(element.get("class", "")) is not None
    is_unshown = is_hidden(element) or not _SHOWN_BY_A_SCRIPT.isdisjoint(element.attrib)
    return is_row or is_marked or element.tag in _ASIDE_TAGS or is_unshown
