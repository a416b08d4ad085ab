"""Remote, hybrid or on-site work, as a posting's text states it.

- Only what is said of this job, or of all the employer's jobs, counts. "Hybrid cloud", experience
  with remote teams, visits to customers and some weeks abroad say nothing.
- One to four days in the office are hybrid, and so is a plain offer of home office.
- A job is remote if it can be done wholly away from the office, even if an office is on offer.
- A sentence about this very job outweighs the others. Among equals, hybrid is likeliest to be
  true: hybrid jobs speak of remote days and of office days too.

The patterns see folded text, with spaces for hyphens. In `one_of` and `whole`, white space parts
the choices and `_` is a space.
"""

import re
from itertools import islice

from jobmonitor.core.postings.content import Workplace
from jobmonitor.core.words import fold
from jobmonitor.facts.prose import Prose, QuotedValue, anchors, one_of, quote, whole

_MOST_SENTENCES = 40
_ANCHORS = anchors("""
    remot hybrid office site in_person -person home wfh anywhere telework telecommut distributed
    היבריד מהבית リモート 在宅 远程 遠端 混合办公 재택 하이브리드
""")
_FOREIGN_ANCHORS = anchors("""
    létravail letravail présentiel distanc mobil ortsunab vor_ort büro präsenz zuhause híbrid ibrid
    presencial teletraba thuis kantoor smart_w in_sede sur_site in_presenza vanuit_huis von_wo de_tt
    zdaln hybryd stacjonarn
""")
_MARK = re.compile(r"[\s\-\u2010-\u2015_*]+")

_OTHER_SCRIPTS = (
    "היבריד|מהבית|מהמשרד|リモート|ハイブリッド|在宅|出社|远程|遠端|混合|재택|하이브리드"
)
# Many sentences have an anchor only by chance: "website", "our offices", "personal".
_TOPIC = re.compile(
    r"remot|brid|on ?site|sur site|in person|office\b|home\b|wfh|anywhere|tele[twc]|presen|distanc"
    r"|mobil\w* (?:zu )?arbeit|ortsunab|vor ort|buro|hause|huis|kantoor|smart ?w|in sede|offices"
    r"|y distributed|% distributed|von wo|de tt|zdaln|bryd|stacjon"
    f"|{_OTHER_SCRIPTS}"
)
# The patterns below are slow, so each is tried only on a sentence that may hold it.
_MAY_BE_HOME = re.compile(
    r"remot|home|wfh|anywhere|tele[twc]|distan|mobil|ortsunab|hause|huis|smart ?w|distributed"
    rf"|von wo|de tt|zdaln|{_OTHER_SCRIPTS}"
)
_MAY_BE_HYBRID = re.compile(rf"br[iy]d|semi ?pres|{_OTHER_SCRIPTS}")
_MAY_BE_AT_WORK = re.compile(
    r"site|in person|office\b|of (?:our|the) offices|presen|vor ort|bur|kantoor|sede|stacjon"
)
_MAY_BE_A_SHARE = re.compile(
    r"day|tag|jour|dias?\b|dag|giorn|x\b|j\b|times|half|%|week|partial|partly|partiel|parc"
    rf"|teil|occas|ponct|deel|mix|blend|combin|balanc|split|between|{_OTHER_SCRIPTS}"
)


def _starting_a_word(*patterns: str) -> str:
    """Any of the patterns. One test for a word's start is much faster than one in each."""
    return rf"\b(?! )(?:{'|'.join(patterns)})"


_JOB = one_of(r"""
    roles? positions? jobs? opportunity internship contract vacancy stelle poste puesto posicion
    vaga functie posizione ruolo
""")
_AT_HOME = one_of(r"""
    remot(?:e|ely|o|a|amente) (?:from|at)_home wfh home_?office teletravail teletraba(?:j|lh)o
    telework\w* telecommut\w+ mobile[sn]?_arbeit\w* mobil_(?:zu_)?arbeiten von_zu_?hause
    thuis_?(?:te_)?werk\w* vanuit_huis smart_?working a_distance distanciel (?<=de_)tt
    zdaln\w+
""")
_AT_WORK = one_of(r"""
    on_?site in_person in_(?:the_|our_|an_|a_)?(?:\w+_){0,3}office
    (?:from|at|into)_(?:the|our)_(?:\w+_){0,3}office in_one_of_(?:our|the)_offices
    office_based vor_ort im_buro presentiel sur_site au_bureau presencial\w* op_kantoor in_sede
    in_presenza
""")
_FEW = (
    r"(?:[1-4]|one|two|three|four|a couple of|a few|ein\w*|zwei|drei|un|deux|trois|dos|tres|twee"
    r"|drie|due|tre|dois|um)"
)
_DAYS = r"(?:days?|tagen?|tag|jours?|j|dias?|dagen|dag|giorn[oi]|x|times)"
_SOME_DAYS = rf"(?<![\w,.]){_FEW}\+?(?: \(\d\))? ?(?:\w+ )?{_DAYS}\b"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri)days?"

_HYBRID_THINGS = one_of(r"""
    clouds? apps? applications? infra\w* architect\w* scale marketplace vehicles? search mobile
    systems? solutions? networks? technolog\w+ ecosystem fulfillment events? learning integration
    deployments? storage data bonding powertrain electric it aus between of
    emulation combining
""")
_REMOTE_THINGS = one_of(r"""
    sensing access support assistance monitoring control\w* desktop servers? sites? areas? patient
    audits? troubleshoot\w* diagnos\w+ operat\w+ hands devices? session locations
""")
_THINGS_ON_SITE = one_of(r"""
    gyms? fitness lunch\w* parking cafe\w* meals? visits? interviews? training child\w* events?
    audits? support meetings? implementation installations? clinic amenities ads? gatherings?
    retreats? offsites? travel
""")
_PERKS = one_of(r"""
    stipend budget allowance set\W?up\W(?:incl|stip|budg|allow)\w* equipment reimburs\w+ bonus meals
    month ausstattung pauschale zuschuss
""")
_TECHNOLOGY = r"(?:cloud|architectures?|infrastructures?|native|solutions?|environnements?)"
# These are taken out of a sentence before it is read.
_OTHER_SENSES = whole(rf"""
    hybrid\w*_(?:\w+_)?{_HYBRID_THINGS} {_TECHNOLOGY}[,/_]+(?:\w+_)?(?:et_|and_|or_)?hybrid\w*
    hybrid_(?:or|and)_multi_cloud hybrid_environments?_(?:including|of|with) and_hybrid_roles
    hybrid_{_JOB}_(?:that_|which_)?(?:combin|blend|bridg|span|own|between|sits)\w*
    unless_[^,.]{{0,60}}(?:remote(?:ly)?|home) (?:days|weeks)_of_(?:remote_)?work\w*_abroad
    remote(?:ly)?_{_REMOTE_THINGS} remote\.com (?:at|join|allows|about)_remote(?!_(?:first|work))
    (?:on_?site|in_person)_(?!with_)(?:\w+_)?{_THINGS_ON_SITE}
    (?:home_?office|work_from_home|wfh|remote(?:_work\w*)?)_(?:\W_)?(?:\w+_){{0,2}}{_PERKS}
    (?:phone|email|virtual\w*|video)\W+(?:and_|or_)?in_person in_person\W+(?:and_|or_)?virtual\w*
    in_office_(?:perks|expectations|lunch\w*|snacks|meals|administration|management|environment)
    (?:microsoft|ms|back|front|box|post)_office office_(?:365|suite) in_home_office
""")
_NOT_OF_THIS_JOB = re.compile(
    r"\b(?:experience (?:\w+ ){0,2}(?:with|in|of|working|leading|managing|building|selling|testing)"
    r"|(?<!\+ )years of|skills|facilitate|for those who|whether|erfahrung|interview\w*|cookies?|"
    r"scam\w*|fraud\w*|internet connection|our (?:product|platform|software)s? (?:make|help|let)s?|"
    r"(?:free|catered) (?:\w+ )?(?:lunch|meal|breakfast|snack)\w* (?:in|at)|"
    r"on ?site (?:to|with) (?:our )?(?:customer|client)s|"
    r"(?:certain|some|other|many|most) (?:of our )?(?:roles|positions|jobs)"
    r"|for (?:\w+ ){0,2}(?:roles|positions|employees|workers) (?:that|who|which)|if "
    r"(?:you|the|this|your)\b"
    r"|(?:depend\w+|based) on (?:\w+ ){0,4}(?:role|position)s?\b(?! requirement)|on premises?"
    r"|on prem"
    r"|(?:remote|hybrid|on ?site) (?:roles|positions|employees|workers) "
    r"(?:require|are|will|must|may))\b"
    r"|ענן"
)
_STATES_IT_FIRST = re.compile(
    rf"\W*(?:this (?:is an? |{_JOB} is )|all (?:of )?our {_JOB} are "
    r"|(?:\w+ ){0,3}\W*if you(?: a|')re looking for an? )(?:fully )?(?:remote|hybrid|on ?site)"
)
_A_WHILE_AWAY = re.compile(
    r"\b(?:\d+|one|two|three|four|six|a) (?:\w+ )?(?:days|weeks?|months?|tage|wochen|jours"
    r"|semaines)"
    r" ?(?:/|(?:per|a|each|every|of the|im|pro|par) )(?:calendar )?(?:year|jahr|an)\b|\bworkation"
)
_ABOUT_THIS_JOB = re.compile(
    rf"\b(?:this|the|diese|ce|le|est[ae]|deze) (?:[\w,%()/]+ ){{0,5}}{_JOB}\b|#li\b"
    r"|^\W*(?:\w+ )?(?:location|workplace|work (?:model|type|arrangement)|arbeitsort|lieu)\b"
)

_HYBRID_WORD = r"(?:h[yi]br[iy]d\w*|ibrid[oa]|semi ?presencial)"
_WAY = one_of(r"""
    work\w* model\w* modus mode modo schedule set_?up policy arrangement basis environment office
    capacity presence rhythm structure options? culture approach flexib\w+ remote on_?site arbeit\w*
    travail trabajo trabalho lavoro
    werk\w* modalidade? modalita formato regime esquema jornada location localisation standort
    company praca tryb
""")
_HYBRID = re.compile(
    rf"\b{_HYBRID_WORD}\W+(?:\([^)]*\) |\w+,? ){{0,2}}(?:{_WAY}|{_JOB})\b"
    rf"|\b(?:{_WAY}|{_JOB})\W+(?:\w+\W+){{0,4}}{_HYBRID_WORD}\b"
    rf"|(?:^|[(|·:,#/\[•–]|#li) ?{_HYBRID_WORD} ?(?:$|[).|·•\]:,(/#!–]|in\b|\d)|היבריד"
    r"|ハイブリッド(?:勤務|ワーク)|混合办公|하이브리드\s?근무|\bhybridarbe\w+"
)
_PART_OF_THE_WEEK = re.compile(
    _starting_a_word(
        rf"{_SOME_DAYS}[^.;]{{0,45}}?\b(?:{_AT_HOME}|{_AT_WORK}|office|buro|bureau|oficina"
        r"|escritorio)\b",
        rf"(?:{_AT_HOME}|{_AT_WORK})\b[^.;]{{0,50}}?"
        rf"(?:{_SOME_DAYS}|\b(?:once|twice) (?:a|per) week)",
        rf"(?:{_AT_HOME}|{_AT_WORK})\W+(?:(?!travel)\w+ ){{0,4}}[2-7]\d ?%(?! travel)",
        rf"(?:{_AT_HOME}|{_AT_WORK})[^.;]{{0,40}}(?:\b(?:on|least) {_WEEKDAY}(?! (?:to|through))"
        rf"|{_WEEKDAY}, {_WEEKDAY}|{_WEEKDAY} (?:to |through )?thursday)",
        rf"{_WEEKDAY},? and {_WEEKDAY} {_AT_WORK}",
        rf"{_AT_HOME} {_WEEKDAY}(?! (?:to |through )?friday)",
        rf"{_FEW} (?:office days?|(?:buro|prasenz)tage?n?)\b",
        rf"half (?:of )?(?:\w+ ){{1,2}}(?:time|week) (?:{_AT_WORK}|{_AT_HOME})",
        r"between (?:\w+ ){0,2}(?:home and (?:\w+ ){0,2}office|office and (?:\w+ )?home)",
        r"(?:partial\w*|partly|teilweise|anteilig\w*|occasional\w*|gedeeltelijk|deels) "
        rf"(?:\w+ )?{_AT_HOME}",
        rf"{_AT_HOME} (?:partiel|parcial|occasionnel|ponctuel|days\b)",
        rf"(?:mix|blend|combin|balanc|split)\w*\b[^.;]{{0,50}}(?:office|{_AT_WORK})\b"
        rf"[^.;]{{0,30}}{_AT_HOME}",
        rf"(?:mix|blend|combin|balanc|split)\w*\b[^.;]{{0,50}}{_AT_HOME}[^.;]{{0,30}}"
        rf"(?:office|{_AT_WORK})\b",
    )
    + rf"|(?<!\d)[2-7]\d ?%[^.;]{{0,25}}?\b(?:{_AT_HOME}|{_AT_WORK})\b"
    r"|週\s?[1-4][^。]{0,8}(?:リモート|在宅|出社)|一部(?:リモート|在宅)"
    r"|(?:リモート|在宅)[^。]{0,8}週\s?[1-4]|(?:יום|יומיים|ימים)[^.]{0,20}מהבית"
)
_RARELY = re.compile(r"(?:per|a|each|every|im|pro|par) (?:month|quarter|year|monat|mois)\b")
_HOME_ON_OFFER = re.compile(
    r"\b(?:home ?office|teletravail|teletraba(?:j|lh)o|mobile[sn]? arbeit\w*|mobil (?:zu )?arbeiten"
    r"|thuis ?(?:te )?werk\w*|smart ?working|von zu ?hause)\b"
    r"|\b(?:option|opportunit|possibilit|flexibility|abilit|choice)\w* (?:\w+ ){1,3}from home\b"
    r"|\b(?:work from home|wfh|telework) (?:option|flexibility|opportunit|eligible|polic)"
    r"|עבודה מהבית"
)
_HEAD_OFFICE = re.compile(r"\b(?:our|the|corporate|your|a|executive) home offices?\b")
_WHOLLY = (
    r"(?:fully|full|100 ?%|completely|entirely|totally|all|voll\w*|komplett|volledig|totalmente"
    r"|completamente|full time|pelni)"
)
_WHOLLY_REMOTE = re.compile(
    _starting_a_word(
        rf"{_WHOLLY} (?:en |im |in |de |da )?{_AT_HOME}\b(?! work, employees)",
        rf"{_AT_HOME} (?:a |zu |al )?(?:100 ?%|total\b|complet|integral)",
        r"work(?:ing)? from anywhere\b",
        r"remote (?:first|only)\b",
        r"ortsunabhangig\w*",
        r"von wo (?:aus )?(?:du|sie) (?:willst|moch|woll)",
        r"(?:fully|100 ?%) distributed (?:team|company|workforce|across)",
        r"(?:modalidade?|modelo|regime) ?: ?(?:teletraba\w+|home ?office)\W*$",
        r"(?:offices?|hubs?),? or (?:work )?remotely (?:in|within|from|across)\b",
        rf"{_HYBRID_WORD}(?: or |/| oder | ou | o )remot",
        rf"remot\w+(?:,? or |/| oder | ou | o )(?:{_HYBRID_WORD}|{_AT_WORK})",
        rf"(?:{_AT_WORK}|office),? (?:or |oder )?remote(?:ly)?(?:, or|\W*$)",
        r"remotely, in the office",
    )
    + r"|フルリモート|完全在宅|מהבית (?:באופן מלא|או מכל מקום)"
)
_REMOTE = re.compile(
    _starting_a_word(
        rf"(?:remot[eoa]|home based|work from home)\W+(?:\([^)]*\) |[\w/]+,? ){{0,3}}{_JOB}\b",
        rf"{_JOB} (?:\w+ ){{0,3}}(?:is|are|be|ist|est|es|e) (?:\w+ ){{0,2}}"
        r"(?:remote(?:ly)?|remot[oa]|home based)\b",
        r"(?:open to|hire|hiring) remote(?:ly| work| candidates| employees| applicants)\b",
        r"(?:be (?:based|located|done|performed)|hire) (?:from )?anywhere\b",
        r"will work from home\b",
        r"(?:location|workplace|type|model?|arrangement|arbeitsort|standort|lieu|modalidade?"
        r"|ubicacion|local|trabalho|trabajo) ?:[^:.]{0,60}\bremot[eoa]\b",
        r"(?:you(?: will|'ll| can| may)|we|can|will|freedom to|option to|flexibility to) "
        r"(?:\w+ )?work(?:ing)? remotely",
        r"work(?:ing)? remotely (?:from|in|within)\b",
        r"(?:mit|flexible|offer) remote (?:work|arbeit)",
        r"remote (?:arbeit\w*|model|company|moglich)",
        r"(?:trabajo|trabalho|lavoro|modalidade?|puesto|vaga|atuacao) (?:en |da )?remot[oa]\b",
        r"team remotely\b",
        r"praca zdalna",
        r"remote (?:based|friendly)\b",
        r"(?:team|everyone) works remotely",
        r"based remotely",
        r"(?:performed|done|worked|located) remotely\b(?!\?)",
        r"comfort of your (?:own )?home",
    )
    + r"|^\W*remote (?:ok|(?:candidates|applicants) (?:are|will be) (?:welcome|considered))\b"
    r"|(?:^\W*|[(|·]|#li) ?remot[eoa] ?(?:$|[)|·•\]:,(/#&!.–—]|in\b|within\b|us\b|friendly|set ?up)"
    r"|^\W*(?:work(?:ing)? (?:remotely|from home)|remote work\w*)\b"
    r"|在宅(?:勤務|リモート|ワーク)|リモート(?:ワーク|勤務)|远程办公|遠端工作|재택\s?근무"
)
_NO_REMOTE = re.compile(
    r"\b(?:not|no|kein\w*|pas de|sans|sin|sem|geen|non) (?:an? |fully |100 ?% |eligible for |be "
    rf"|offer |hybrid or )*{_AT_HOME}\b"
    rf"|\b{_AT_HOME}(?: work\w*)?\W+(?:is |ist |n'est |will )?(?:leider )?"
    r"(?:not|nicht|non|pas|niet|no?\W*$)(?!\w)"
    r"|(?:ללא|אין) היבריד|100 ?% (?:עבודה )?מהמשרד"
)
_IN_FULL = re.compile(r" (?:fully|100)")
_NOR_HYBRID = re.compile(r"\bn?or hybrid|\b(?:no|not) (?:an? )?hybrid|היבריד")
_ONLY_ELSEWHERE = re.compile(r"\b(?:in|from|outside|within) \w+")
_ALL_WEEK = r"(?:(?:5|five|funf|cinq) (?:days|tage|jours)|monday (?:to |through )?friday)"
_WHOLLY_ONSITE = re.compile(
    rf"\b(?:{_WHOLLY}|strictly|exclusively|primarily|ausschliesslich) {_AT_WORK}\b"
    rf"|\bwork {_AT_WORK} full time"
    rf"|{_ALL_WEEK}[^.;]{{0,30}}\b{_AT_WORK}\b|\b{_AT_WORK}\b[^.;]{{0,50}}{_ALL_WEEK}"
)
_ONSITE = re.compile(
    _starting_a_word(
        rf"(?:on ?site|in person|in office|office based|presencial)\W+(?:\w+,? ){{0,2}}"
        rf"(?:{_JOB}|environment)\b",
        rf"{_JOB} (?:\w+ ){{0,2}}(?:is|be|ist|est|es|e|requires) (?:\w+ ){{0,2}}"
        r"(?:on ?site|in person|in office|office based|presencial|sur site)\b",
        r"(?:location|workplace|type|model|arrangement|arbeitsort|lieu du poste|modalidade?|trabajo"
        rf"|trabalho) ?:[^:.]{{0,50}}\b{_AT_WORK}\b",
        rf"{_JOB}(?: \w+){{0,8}}, (?:on ?site (?:in|at)|sur site)\b",
        r"praca stacjonarna",
        r"lavoro in (?:presenza|sede)",
        r"(?:must|to|will|we) (?:be|work) (?:based )?(?:on ?site|in person|in office)\b",
        r"(?:trabajo|trabalho|modalidade?|modelo|regime|atuacao|travail|poste|vaga) (?:en )?"
        r"(?:presencial|presentiel)",
    )
    + r"|(?:^\W*|[(|·]|#li) ?(?:on ?site|in person|in office|presencial|en presentiel) ?"
    r"(?:$|[)|·:,(/#.]|in\b|at\b)"
)
_LIKELIEST_LAST = ("onsite", "remote", "hybrid")


def read_workplace(prose: Prose) -> QuotedValue[Workplace] | None:
    found: list[tuple[bool, int, QuotedValue[Workplace]]] = []
    for start, end in islice(prose.sentences_with(_ANCHORS, _FOREIGN_ANCHORS), _MOST_SENTENCES):
        if prose.lower.endswith((":\n", ":\n\n"), 0, start):  # The value of a label above it.
            start = prose.sentence_at(prose.lower.rindex(":", 0, start))[0]
        written = prose.text[start:end]
        sentence = _MARK.sub(" ", fold(written)).strip()
        if _TOPIC.search(sentence) and (way := _way_in(sentence)):
            is_about_this_job = bool(_ABOUT_THIS_JOB.search(sentence))
            reading = QuotedValue(way, quote(written))
            found.append((is_about_this_job, _LIKELIEST_LAST.index(way), reading))
    return max(found, key=lambda each: each[:2])[2] if found else None


def _way_in(sentence: str) -> Workplace | None:
    # Most sentences say nothing, so the rarer doubts about one are looked for last.
    way = _way_stated(_OTHER_SENSES.sub("x", sentence))
    if way and _NOT_OF_THIS_JOB.search(sentence) and not _STATES_IT_FIRST.match(sentence):
        return None
    return way


def _way_stated(text: str) -> Workplace | None:
    is_part_of_the_week = (
        _MAY_BE_A_SHARE.search(text) and _PART_OF_THE_WEEK.search(text) and not _RARELY.search(text)
    )
    if is_part_of_the_week:
        return "hybrid"
    is_hybrid = bool(_MAY_BE_HYBRID.search(text) and _HYBRID.search(text))
    may_be_home = _MAY_BE_HOME.search(text)
    if may_be_home and (refusal := _NO_REMOTE.search(text)):
        return _way_instead(refusal, is_hybrid=is_hybrid)
    if (is_hybrid or may_be_home) and _A_WHILE_AWAY.search(text):
        return "hybrid" if is_hybrid else None
    if may_be_home and _WHOLLY_REMOTE.search(text) and "first hybrid" not in text:
        return "remote"
    if is_hybrid:
        return "hybrid"
    may_be_at_work = _MAY_BE_AT_WORK.search(text)
    if may_be_at_work and _WHOLLY_ONSITE.search(text):
        return "onsite"
    if may_be_home and _REMOTE.search(text):
        return "remote"
    if may_be_home and _HOME_ON_OFFER.search(text) and not _HEAD_OFFICE.search(text):
        return "hybrid"
    return "onsite" if may_be_at_work and _ONSITE.search(text) else None


def _way_instead(refusal: re.Match[str], *, is_hybrid: bool) -> Workplace | None:
    """For a sentence that refuses remote work: altogether, or only in full, or only somewhere."""
    text = refusal.string
    if is_hybrid and not _NOR_HYBRID.search(text):
        return "hybrid"
    is_only_in_full = bool(_IN_FULL.search(refusal[0]))
    if is_only_in_full and _HOME_ON_OFFER.search(text, 0, refusal.start()):
        return "hybrid"
    is_qualified = is_only_in_full or _ONLY_ELSEWHERE.search(text, refusal.end())
    return "onsite" if not is_qualified or _ONSITE.search(text) else None
