"""The words that stand around places' names, in the languages that boards write."""

from jobmonitor.facts.gazetteer.spelling import spell


def _spelt(words: str) -> frozenset[str]:
    return frozenset(spell(word) for word in words.split())


OR = _spelt("or oder ou oppure lub eller nebo или and & und et en y e o of i och og")
"""Words between alternatives. They count in lower case, between two other words."""
ALWAYS_OR = _spelt("or oder and & und")

EXCEPT = _spelt(
    "except excluding excl excludes outside außer ausgenommen außerhalb sauf hors excepto exceto"
    " behalve buiten tranne escluso"
)

FILLER = _spelt(
    # What kind of place it is.
    "office offices hq headquarters headquarter head campus site sites location locations hub"
    " based onsite on hybrid flexible flex area metro metropolitan region regional greater city"
    " downtown central centre center plant factory warehouse store branch corporate corp main"
    " facility building bldg floor lab labs studio field home county state states province"
    " district prefecture country countries cities places north south east west northern southern"
    " eastern western northeast northwest southeast southwest midwest coast time zone zones"
    " timezone timezones hours nationwide national international"
    " büro standort standorte zentrale hauptsitz werk raum großraum umgebung vor ort"
    " bureau bureaux siège agence hybride lieux oficina oficinas sede planta ubicaciones híbrido"
    " presencial escritório kantoor hoofdkantoor regio omgeving ufficio ibrido provincia"
    " 市 区 區 県 縣 省 都 府 시 구 офис г"
    # What joins them.
    " in at the of from to within near only all any other others more multiple various several"
    " select preferred optional available possible friendly first fully full work working job"
    " role position relocation travel required is a an either also open us"
    " im bei aus nur mehrere möglich de du des la le les à au aux depuis dans plusieurs partout"
    " el los las del desde varias em no na do da van vanuit di tutta toute todo toda ganz heel"
    " tbd tba tbc n unknown unspecified not specified 多 地"
)
"""They say nothing of where a place is, so a name beside them still stands alone."""

COMMON = FILLER | _spelt(
    "remote virtual anywhere distributed mobile university college hospital medical health"
    " airport station park plaza square tower street market data research science"
    " sales service services support energy enterprise industry commerce progress union unity"
    " liberty independence mission summit delta alliance advance reading normal general"
    " island lake river valley bay beach harbor port hill hills green grand new old best man men"
    " post price manage marketing media mine early tech team retail spring summer sun golden"
    " pacific atlantic mountain eagle surprise paradise opportunity security federal capital"
    " nord sud süd ost sur norte este oeste centro zentrum mitte plaza real san santa st"
    " bank church temple garden gardens village town unit level gate bridge holiday"
)
"""Ordinary words that are also some town's name. They count only when they stand alone."""

STREET_AFTER = _spelt(
    "street st avenue ave road rd boulevard blvd drive dr lane ln way parkway pkwy highway hwy"
    " straße str platz allee weg ring straat laan plein"
)
STREET_BEFORE = _spelt("rue rua avenida av avda calle carrera via viale piazza paseo ul")

AMBIGUOUS_CODES = _spelt(
    "AI AM AND ARE ARM AS BD BY CAF COM COD DO DOM EST ET GM HR IO IS MAC ML NO PAN PER PM SO ST"
    " SUR TO TON TV VAT"
)
"""Capitals that are more often something else, and count only beside a place that they fit."""
