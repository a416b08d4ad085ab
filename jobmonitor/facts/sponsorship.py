"""Whether a posting offers help with a visa, refuses it, or says nothing, in seven languages.

Each sentence that touches the subject is cut into clauses, since a "not" reaches no further than
its own. A clause with a "not" that cannot be placed says nothing: silence is better than taking a
refusal for an offer.

The patterns from `FIELD` on see folded text with no marks but `,;:?()`. In `one_of` and `whole`,
white space parts the choices and `_` is a space.
"""

import re
from enum import Enum, auto

from jobmonitor.core.words import fold
from jobmonitor.facts.prose import Prose, QuotedValue, anchors, one_of, quote, whole

ANCHORS = anchors("""
    sponsor visa migra permit citizen clearance to_work work_auth work_elig work_right ing_rights
    ment_auth ment_elig lly_work green_card blue_card h-1b h1b top_secret ts/sci s._person us_person
    public_trust permanent_resident
""")
FOREIGN_ANCHORS = anchors("""
    visum _vist permis permess erlaubnis arbeitsgen aufenthalt staats bürger sicherheitsü nationalit
    arbeitsbew
    nacionalid dadan cittadin vergunning habilitation patroc parrain séjour autoris autoriz droit_de
""")
"""A sentence with none of these is not read."""

SUBJECT = re.compile(
    r"^(?!.*\bto work\b)|sponsor|vis[aut]|citizen|clearance|permi|authori|eligib|right|legal|lawful"
    r"|entitled|allowed"
)
"""Passes over the many sentences that have only "to work"."""
ANSWER = re.compile(r"\s*(?:yes|no|none|not available|ja|nein|oui|non)\.?(?=\n|$)")
"""The line under a form's question."""
HEADING = re.compile(r"(?:visa |immigration |work )?sponsorship:?\s*")
LINE_AFTER_HEADING = re.compile(r"(?<=sponsorship):?\n+(?=\S)")
WITHHELD_HEADING = re.compile(r"(?:not|n.t|unable to) (?:offer|provide|include|available)")
WISHES_HEADING = re.compile(r"\W*(?:nice.to.have|preferred|bonus|desir)")
DUTIES_HEADING = re.compile(
    r"responsib|duties|you.{1,6} (?:do|be doing)\b|aufgaben|missions|funciones|requirements|qualif"
)

FIELD = re.compile(
    r"(?P<label>[^:?]{4,120}?)[ :?]+"
    r"(?:(?P<yes>yes|true|ja|oui|si|sim)|no|none|false|n a|nein|non|nao|nee|not available)"
)
BOILERPLATE = whole(r"""
    regard(?:less)?_(?:to|of)_(?:\w+,?_){0,3}(?:race|age|gender|sex|color|religion) discriminat\w+
    national_origin sexual_orientation e_?verify protected_(?:by|class|status|veteran)
""")
TOPIC_HEADING = re.compile(
    r"(?:(?:work|employment|visa|citizenship|security|clearance|eligibility|authori[sz]ation|and"
    r"|right to work|sponsorship|immigration),? )+(?:requirements?|information|status|notice):?"
    r"|eligibility to work:?"
)
OR_SPONSORED = re.compile(
    r"^(?!.*\b(?:not?|without|unable)\b).*\bor (?:\w+ ){0,3}(?:eligible|qualify|able) "
    r"(?:for|to) (?:\w+ ){0,4}"
    r"(?:sponsor\w*|visa)"
)
"""The right to work is no demand where being sponsored will do."""
LABEL = re.compile(r"^(?:visa |immigration |work )?sponsorship:")
CLAUSE_BREAK = re.compile(
    r";|\b(?:but(?! not limited)|although|whereas|pero|maar|so(?= you| that))\b"
    r"|\b(?:however|though),?(?= (?:we|this|you|if)\b)|, (?:aber|jedoch|mais|mas|porem|ma)\b"
    r"|\band(?= we | you | will | are (?:happy|able)| can )|(?=\bpreferred qualifications)"
    r"|[,:](?= (?:we|this \w+) (?:\w+ ){0,6}(?:sponsor|visa))"
)
ASIDE = re.compile(r"\([^()]*\b(?:preferred|a plus|desirable)\)")
TAKEN_BACK = re.compile(
    r"\b(?:not|unable)(?: able)?(?: to)?(?: do so| do that)?"
    r"(?: at (?:this|the) \w+| right now| currently| yet| here|(?: for| on| in) this \w+)?$"
)
"""The end of "We would like to sponsor visas, but we can not"."""
HARMLESS_NOT = whole(r"""
    (?:but_)?not_limited_to not_(?:only|just)
    (?:at_)?no_(?:extra_)?(?:cost|charge|problem|worries|matter)
    (?:do_)?not_(?:worry|hesitate|a_problem) whether_or_not or_not$ without_limitation
    non_(?:eu|eea|us|uk|ue|immigrant|european|residents?|citizens?) nicht_(?:nur|eu) kein_problem
""")

_PAPERS = one_of(r"""
    visas? visum\w* visados? (?<!has_)(?<!ha_)(?<!he_)(?<!hemos_)(?<!han_)vist[oi]s?
    i[mn]migra(?:tion|cion|zione|tie) imigracao h_?1_?b
    (?:work|working|employment|residence|residency)_(?:permits?|pass|authori[sz]ations?)
    (?:green|blue)_cards? skilled_worker arbeitserlaubnis aufenthalts\w+ arbeitsvisum
    (?:permis|titre|autorisation)s?_de_(?:travail|sejour) permisos?_de_(?:trabajo|residencia)
    (?:werk|verblijfs)vergunning permesso_di_(?:lavoro|soggiorno)
""")
PAPERS = re.compile(rf"\b(?:{_PAPERS}|(?:authori[sz]ed|eligible|right) to work)\b")
_AID = one_of(r"""
    support(?:s|ing)? assist(?:ance|ing|s)? help(?:s|ing)? cover(?:s|ed)? handle take_care guidance
    unterstutz\w+ hilfe helfen aide aidons accompagn\w+ prise_en_charge apoyo ayuda\w* asistencia
    apoio suporte auxilio ajuda\w* ondersteun\w+ hulp helpen supporto assistenza aiut\w+
""")
HELP = re.compile(
    rf"\b(?:{_PAPERS}(?:,? (?:and |or |und |et )?(?:relocation|legal|application|process)){{0,3}}"
    rf" (?:support|assistance|help|transfers?|unterstutzung|services|costs|fees|provided)"
    rf"|{_AID}(?: [\w,]+){{0,8}}? {_PAPERS}(?! (?:s|inc|cards?|and mastercard|clients?)\b)"
    rf"|(?:need|require)s? (?:an? )?(?:work )?{_PAPERS}(?=,? we (?:\w+ ){{0,3}}{_AID}\b)"
    rf"|(?:(?:provide|offer|arrange)s? (?:an? |work )?"
    r"|(?:get you an?|arrange your)(?: \w+){0,3} )"
    rf"{_PAPERS}(?! (?:\w+ )?cards?)"
    rf"|relocation (?:\w+,? ){{0,2}}(?:\(|including |incl )(?:\w+,? ){{0,3}}{_PAPERS}"
    rf"|{_PAPERS} (?:and )?relocation (?:package|benefits)"
    r"|vis(?:a|um)(?:unterstutzung|ondersteuning|sponsor\w+))\b"
)
_SPONSOR = r"(?:sponsor\w*|patrocin\w+|parrain\w+|gesponsert|sponsern)"
SPONSOR = re.compile(rf"(?<!executive )(?<!event )\b{_SPONSOR}\b")
_ENDS_THERE = one_of(r"""
    $ [,:()] _\( _(?:at_this|now|is|will|may|can|of_any|licen[cs]e)\b
    _for_(?:this|these|employment|work|the_(?:role|position|right))\b
    _(?:to_work|in_the|or|and_relocation|currently|available|offered|provided|not|unavailable)\b
    _(?:\w+_)?(?:candidates|applicants|individuals|employees|hires)\b
""")
SPONSOR_OF_PEOPLE = re.compile(
    r"(?:^|(?<=\bno )|(?<=\bnot )|(?<=\bto )|(?<=\bfor )|(?<=\bany )|(?<=\bor )|(?<=\bthat )"
    r"|(?<=offer )|(?<=offers )|(?<=provide )|(?<=require )|(?<=need )|(?<=ing )|(?<=without )"
    r"|(?<=employer )|(?<=company )|(?<=employment )|(?<=future )|(?<=\bcan )|(?<=will )"
    r"|(?<=have a )|(?<=[:,] ))"
    rf"sponsor(?:ship|ing)?(?={_ENDS_THERE})"
)
"""Where no visa is named, sponsoring may be of events, of projects or of a team's shirts."""

_NOT = one_of(r"""
    not no never except excluding neither nor unable unwilling ineligible unavailable without
    unfortunately nicht kein\w* ohne leider pas aucune? sans sin ningun\w* nao sem niet geen zonder
    non senza nessun\w*
""")
NOT = re.compile(rf"\b{_NOT}\b")
_GIVING = one_of(r"""
    offer\w* provid\w+ support\w* consider\w* accept\w* eligible qualify available open pursue
    engage hire hiring employ assist help take accommodate requir\w+ need\w* seek\w* include\w*
    able position possible facilitate entertain come extend
    bieten anbieten moglich propos\w+ offr\w+ fourni\w+ ofrec\w+ brind\w+ proporcion\w+ oferec\w+
    bieden podemos pouvons possiamo previst[oa]
""")
REFUSED_BEFORE = re.compile(
    rf"\b{_NOT}(?:,? \(?\w+\)?){{0,7}}?,? {_GIVING}\b.{{0,140}}$"
    rf"|\b{_NOT}(?: \w+){{0,5}} ?$|\bno(?: \w+,){{1,3}} or (?:\w+ )?$"
    rf"|\b{_NOT}, [\w ]{{1,40}}, $"
)
REFUSED_WITHIN = re.compile(r"\b(?:nicht|kein\w*|pas|niet|geen|not)\b")
REFUSED_AFTER = re.compile(
    r" (?:wij |we |wir )?(?:geen|keine?n?|pas)\b|(?:,? \(?[\w]+\)?){0,14}?[ :,(]+(?:"
    r"(?:not|no longer)(?: \w+){0,2} (?:available|offered|provided|possible|supported|an option"
    r"|considered|included|eligible|accepted|granted|sponsored)"
    r"|unavailable|excluded|(?:is|are) not$"
    r"|not (?:at this time|currently$|something|part of)"
    r"|we (?:\w+ ){0,2}(?:not|unable)(?: \w+){0,2} (?:offer|provide|help)(?: this| it| that| one|$)"
    r"|(?:nicht|niet)(?: \w+)? (?:moglich|angeboten|anbieten|ubernehmen|mogelijk|beschikbaar)"
    r"|(?:pas|no|nao|non)(?: \w+)? (?:possible|disponible|propose"
    r"|disponivel|disponibile|previst[oa])"
    r")\b"
)
NEEDED_BEFORE = whole(r"requir\w+ need\w* seek\w*")
TURNED_AWAY = whole(
    r"not_(?:\w+_){0,2}(?:apply|consider\w*|eligible|able|proceed|move) ineligible unable"
)
NOT_ALWAYS = whole(
    r"every always guarantee\w* all_(?:roles|positions|cases|candidates) some_(?:roles|positions)"
)
THIS_JOB = whole(r"this_(?:\w+_)?(?:role|position|job|opening|opportunity|vacancy|internship)")

_IF = r"\b(?:if|should you|even if|falls|wenn|si|se|als|indien)\b"
CLOSED_CONDITION = re.compile(rf"{_IF}[^,]{{0,150}}(?:,|(?= we ))")
CONDITION = re.compile(rf"(?:{_IF}|\bwho (?=are|do|need|have))[^,]{{0,150}}?(?:,|(?= we )|$)")
OFFERING = whole(r"""
    we_(?:\w+_){0,4}(?:sponsor|support|help|assist|cover|handle|take_care|arrange|consider)
    (?:will|can|may|does|do|to)_(?:\w+_)?sponsor(?:ing)? sponsors_(?:\w+_)?visas?
    offer(?:s|ed|ing)? provide[sd] (?:we|will|can|to|may)_(?:\w+_){0,2}provide available possible
    considered included covered supported welcome eligible_for open_to receive get
    bieten unterstutzen helfen moglich ubernehmen proposons offrons aidons accompagnons sponsorisons
    disponible ofrecemos ofrece patrocinamos ayudamos brindamos oferecemos ajudamos disponivel
    bieden helpen sponsoren mogelijk ondersteunen offriamo sponsorizziamo aiutiamo disponibile
""")
PERK = re.compile(
    rf"\b(?:{_PAPERS}(?: \w+){{0,2}} (?:sponsor(?:ship|ing|ed)|support|assistance|unterstutzung)"
    rf"|(?:{_AID}|{_SPONSOR}) (?:with|for|of|in|bei\w?|pour|au|de|del|con|para|com|bij|per)\b"
    r"|\brelocation (?:support|package|assistance)|relocation (?:package|benefits)"
    r"|sponsored (?:\w+ )?visas?|vis(?:a|um)(?:unterstutzung|ondersteuning|sponsor))"
)
NEEDING = whole(r"(?<!if_)(?<!where_)(?<!when_)(?<!as_)(?:requir\w+|need\w*) must")
NO_OFFER = whole(r"must_(?:\w+_)?(?:be|have|hold|possess) would_(?:love|like) wish regret beyond")
VERB = whole("is are was has")
DUTY = re.compile(
    r"\b(?:experience|knowledge|familiar\w*|expertise|understanding|responsible|compliance"
    r"|erfahrung"
    r"|kenntnisse|experiencia|ervaring|esperienza|our (?:clients|customers|platform|product)"
    r"|helps? (?:companies|employers|businesses|immigrants|people))\b"
    r"|^ ?(?:manage|coordinate|own|lead|oversee|administer|handle|advise|provide|assist|support"
    r"|providing|managing|supporting|partner|process|prepare|track|act|serve|drive|build)\b"
    r"(?! (?:with|for) (?:your|relocation|visa))"
)

CITIZENSHIP = whole(r"""
    (?<!corporate_)(?<!global_)(?<!good_)(?<!senior_)(?<!class_)citizenship
    (?:us|usa|states|uk|eu|eea|swiss|french|dutch|singapore|\w+(?:ian|ican|ish|ese|ean|man))_citizens?
    (?:be|are)_(?:an?_)?citizens? us_persons? green_card_holders?
    (?:be_an?|or|and)_permanent_residents? staats(?:burger|angehorig)\w* nationalite nacionalidad\w?
    burgerrecht schweizer_?burger(?:in)? ciudadania cidadania cittadinanza nationaliteit
""")
CLEARANCE = whole(r"""
    (?:security|secret|sci|ts|sc|dv|dod|doe|government|trust|active|q|nv\d|baseline|ctc)_(?:level_)?clearances?
    top_secret ts_sci (?:obtain|maintain|hold)_a_public_trust
    (?<!medical_)clearance_(?:level|required|is_required) (?:obtain|maintain|hold)_an?_clearance
    sicherheitsuberprufung habilitation_(?:secret|defense|de_securite)
""")
_ALLOWED = r"(?:authori[sz](?:ed|ation)|eligib(?:le|ility)|entitled|permi(?:tted|ssion)|rights?)"
_HOW_ONE_WORKS = r"(?:from_home|remote|on_|with_|over|week|flex|night|shift|a_|in_an?_)"
WORK_RIGHTS = whole(rf"""
    {_ALLOWED}_to_(?:\w+_and_|legally_|lawfully_)?work(?!_{_HOW_ONE_WORKS})
    (?:legally|lawfully)_(?:able_to_)?work able_to_(?:legally|lawfully)_work
    (?:work|working|employment)_(?:rights|authori[sz]ation|eligibility|permit|visa)
    valid_(?:\w+_)?visa arbeits(?:erlaubnis|genehmigung|bewilligung)
    aufenthalts(?:titel|erlaubnis)
    werkvergunning (?:permis|autorisation|droit|autorisee?)_(?:de|a)_travail(?:ler)? titre_de_sejour
    (?:permiso|autorizacion|autorizacao|permissao|visto)_(?:de|para)_traba(?:jo|jar|lho|lhar)
    permesso_di_(?:lavoro|soggiorno)
""")
DEMANDING = whole(r"""
    must requir\w+ need(?:s|ed)? mandatory essential necessary only should have_to able_to
    ability_to eligible eligibility_(?:to|for) willing\w* subject_to contingent condition proof
    already restricted limited_to erforderlich voraussetzung vorausgesetzt muss\w* benotig\w+
    zwingend notwendig besitz\w* verfug\w+ requise? obligatoire devez doit etre necessaire
    imprescindible indispensa\w+ requisito debes? necesari[oa] tener contar obrigatori[oa]
    necessari[oa] possuir vereist moet beschikt? richiest[oa] possesso vous_etes je_hebt
""")
BARE_DEMAND = whole(r"""
    valid\w* active current existing full unrestricted hold\w* possess\w* have has to_work_in
    citizen (?:us|uk|eu)_(?:citizenship|work) clearance_\w+ (?:secret|sci|sc|dv)_clearance
    gultige\w? geldige vigente en_vigor
""")
OPTIONAL = whole(r"""
    prefer\w* plus bonus desir\w+ nice advantage\w* asset ideally beneficial helpful none optional
    (?:not|no)_(?:\w+_){0,3}(?:required|necessary|needed|requirement) not_(?:need|require|have_to)
    regardless may_(?:be_)?(?:require|need)\w* if_you vorteil wunschenswert atout deseable
    nicht_(?:erforderlich|notwendig)
""")
PAPERWORK = whole(r"""
    experience_(?:with|in) knowledge familiar\w* verify_(?:the_)?identity posters? i_9 checks
    export_licen[cs]e_review offers_of_employment_are
    manage coordinate administer (?:our|their)_(?:clients|customers|citizens)
""")


class Said(Enum):
    OFFER = auto()
    REFUSAL = auto()
    REFUSAL_FOR_THIS_JOB = auto()
    NEEDS_WORK_RIGHTS = auto()
    NEEDS_CITIZENSHIP = auto()  # Or a clearance, which comes to the same.


_CONTRACTION = re.compile(r"n't\b|(?<=\bcan)not\b|(?<=\b(?:don|won|can))t\b")
_MARK = re.compile(r"[^\w,;:?()]+")
_ANSWER_REACH = 40


def read_sponsorship(*texts: Prose) -> QuotedValue[str] | None:
    said: dict[Said, str] = {}
    for prose in texts:
        for start, end in prose.sentences_with(ANCHORS, FOREIGN_ANCHORS):
            if not SUBJECT.search(prose.lower[start:end]):
                continue
            if answer := ANSWER.match(prose.lower, end, end + _ANSWER_REACH):
                end = answer.end()
            elif HEADING.fullmatch(prose.lower, start, end):
                end = prose.sentence_at(end + 1)[1]
                if HEADING.fullmatch(prose.lower, start, end):
                    continue
            sentence = prose.text[start:end]
            heading = prose.heading_over(start) if sentence.startswith("- ") else ""
            for kind in _read_sentence(sentence):
                if meant := _under_heading(kind, heading):
                    said.setdefault(meant, sentence)
    return _weigh(said)


def _weigh(said: dict[Said, str]) -> QuotedValue[str] | None:
    """What is said of this job beats the company's usual offer. Other conflicts say nothing."""
    if Said.REFUSAL_FOR_THIS_JOB in said:
        return QuotedValue("no", quote(said[Said.REFUSAL_FOR_THIS_JOB]))
    refusal = said.get(Said.REFUSAL) or said.get(Said.NEEDS_CITIZENSHIP)
    if Said.OFFER in said:
        return None if refusal else QuotedValue("yes", quote(said[Said.OFFER]))
    refusal = refusal or said.get(Said.NEEDS_WORK_RIGHTS)
    return QuotedValue("no", quote(refusal)) if refusal else None


def _under_heading(kind: Said, heading: str) -> Said | None:
    """What a list's item means under "We do not offer", "Your duties" or "Nice to have"."""
    if kind is Said.OFFER and WITHHELD_HEADING.search(heading):
        return Said.REFUSAL
    if kind is Said.OFFER and DUTIES_HEADING.search(heading):
        return None
    is_demand = kind in (Said.NEEDS_CITIZENSHIP, Said.NEEDS_WORK_RIGHTS)
    return None if is_demand and WISHES_HEADING.match(heading) else kind


def _read_sentence(sentence: str) -> list[Said]:
    text = _CONTRACTION.sub(" not", fold(sentence).replace("u.s.", "us "))
    text = ASIDE.sub("", text).replace("❌", " no")
    text = " ".join(_MARK.sub(" ", LINE_AFTER_HEADING.sub(": ", text)).split())
    if BOILERPLATE.search(text) and "sponsor" not in text:
        return []
    if field := FIELD.fullmatch(text):
        return _read_field(field["label"], is_yes=bool(field["yes"]))
    if text.endswith("?") or TOPIC_HEADING.fullmatch(text) or OR_SPONSORED.search(text):
        return []
    is_about_visas = bool(PAPERS.search(text))
    clauses = CLAUSE_BREAK.split(HARMLESS_NOT.sub("", text))
    found = (_read_help(each.strip(), is_about_visas) or _read_demand(each) for each in clauses)
    kinds = [kind for kind in found if kind]
    if TAKEN_BACK.search(text) and Said.OFFER in kinds:
        return []
    return kinds


def _read_field(label: str, *, is_yes: bool) -> list[Said]:
    """A form's line, such as "Visa sponsorship available: No"."""
    if HELP.search(label) or SPONSOR.search(label) or label.strip() == "visa":
        if NOT.search(label) or NEEDING.search(label):
            return []
        return [Said.OFFER if is_yes else Said.REFUSAL_FOR_THIS_JOB]
    demand = _read_demand(f"{label} required") if is_yes else None
    return [demand] if demand else []


def _read_help(clause: str, is_about_visas: bool) -> Said | None:
    """What a clause says about sponsorship, or about help with papers."""
    pattern = SPONSOR if is_about_visas else SPONSOR_OF_PEOPLE
    topics = [*HELP.finditer(clause), *pattern.finditer(clause)]
    if not topics:
        return None
    if any(_is_refused(clause[: each.start()], each[0], clause[each.end() :]) for each in topics):
        if NOT_ALWAYS.search(clause):
            return None
        return Said.REFUSAL_FOR_THIS_JOB if THIS_JOB.search(clause) else Said.REFUSAL
    statement = CONDITION.sub("", clause)
    if NOT.search(statement) or DUTY.search(clause):
        return None
    if OFFERING.search(statement):
        return None if NO_OFFER.search(statement) else Said.OFFER
    if VERB.search(statement):
        return None
    is_listed_perk = len(clause.split()) <= 16 and PERK.search(LABEL.sub("", statement))
    if is_listed_perk and not NEEDING.search(statement) and ":" not in clause[-1:]:
        return Said.OFFER
    return None


def _is_refused(before: str, topic: str, after: str) -> bool:
    if REFUSED_AFTER.match(after) or REFUSED_WITHIN.search(topic):
        return True
    if NEEDED_BEFORE.search(before) and TURNED_AWAY.search(after):
        return True
    return bool(REFUSED_BEFORE.search(CLOSED_CONDITION.sub("", before)))


def _read_demand(clause: str) -> Said | None:
    """Whether a clause asks for citizenship, a clearance or the right to work."""
    if CITIZENSHIP.search(clause) or CLEARANCE.search(clause):
        kind = Said.NEEDS_CITIZENSHIP
    elif WORK_RIGHTS.search(clause):
        kind = Said.NEEDS_WORK_RIGHTS
    else:
        return None
    if OPTIONAL.search(clause) or PAPERWORK.search(clause):
        return None
    if DEMANDING.search(clause):
        return kind
    is_listed_demand = len(clause.split()) <= 20 and BARE_DEMAND.search(clause)
    return kind if is_listed_demand and not NOT.search(clause) else None
