import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobmonitor.facts.places import read_place_text
from tests.shared import SHARED, needs_shared


def short(place):
    """Such as "Leipzig DE", "remote Europe" or "remote"."""
    words = ["remote"] if place.remote else []
    if place.area:
        words += [] if place.area.kind == "country" else [place.area.name]
        words += [place.country] if place.country else []
    return " ".join(words) or ("vague" if place.vague else "unknown")


def cases(table):
    rows = [line.rpartition(" -> ")[::2] for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("text", "expected"), [(a.strip(), b) for a, b in rows])


def read(text):
    return "; ".join(map(short, read_place_text(text).places))


@cases("""
    Köln -> Cologne DE
    Muenchen -> Munich DE
    Monaco di Baviera -> Munich DE
    Den Haag, Zuid-Holland, Nederland -> The Hague NL
    Antwerpen -> Antwerp BE
    São Paulo/SP -> São Paulo BR
    Milano (MI) -> Milan IT
    Paris 8e Arrondissement -> Paris FR
    Lyon 3e -> Lyon FR
    Frankfurt/Main -> Frankfurt am Main DE
    Washington, District of Columbia -> Washington US
    Київ -> Kyiv UA
    서울특별시 강남구 -> Seoul KR
    東京 -> Tokyo JP
    กรุงเทพมหานคร -> Bangkok TH
    תל אביב -> Tel Aviv IL
    Korea, Republic of -> KR
    Leipzig Plant 2 -> Leipzig DE
    100 Oxford Street, London -> London GB
""")
def test_a_place_is_found_however_it_is_written(text, expected):
    assert read(text) == expected


@cases("""
    Paris -> Paris FR
    Paris, TX -> Paris US
    London, ON -> London CA
    Santa Fe, New Mexico -> Santa Fe US
    Ontario, CA -> Ontario US
    Toronto, ON, CA -> Toronto CA
    Perth, WA -> Perth AU
    Pune, IN -> Pune IN
    Gary, IN -> Gary US
    Tbilisi, Georgia -> Tbilisi GE
    Athens, Georgia -> Athens US
    Waterloo -> Waterloo CA
    Salvador -> Salvador BR
    Hong Kong -> Hong Kong HK
    Leeds, MA -> Massachusetts US
    Bogotá, D.C. -> Bogotá CO
    Vancouver; Seattle -> Vancouver CA; Seattle US
""")
def test_the_words_around_a_name_settle_its_namesakes(text, expected):
    assert read(text) == expected


@cases("""
    Remote, Austria or Italy -> remote AT; remote IT
    US or Canada (Remote) -> remote US; remote CA
    London / Dublin -> London GB; Dublin IE
    London OR Paris -> London GB; Paris FR
    Berlin oder Wien -> Berlin DE; Vienna AT
    Portland, OR or Remote -> Portland US; remote
    London or Remote (US) -> London GB; remote US
    London, Berlin, Remote (US) -> London GB; Berlin DE; remote US
    Remote / Germany -> remote DE
    Germany or Remote -> DE; remote
    Remote (United States | Canada) -> remote US; remote CA
    UK&I -> GB; IE
    US/CA -> US; CA
    DE, AT, CH -> DE; AT; CH
    Trinidad and Tobago -> TT
    EMEA - Germany - Berlin -> Berlin DE
    UK, Europe -> GB; Europe
    Europe (except France) -> Europe
    Europe, not France -> Europe
    EMEA apart from Israel -> EMEA
    Remote, other than the US -> remote
    Not only Berlin -> Berlin DE
    Saint-Omer, Pas de Calais -> Saint-Omer FR
""")
def test_alternatives_stay_apart(text, expected):
    assert read(text) == expected


@cases("""
    Anywhere -> remote Worldwide
    Remote - Global -> remote Worldwide
    Anywhere in the U.S. -> remote US
    Distributed -> remote
    Home Office -> remote
    Praca zdalna -> remote
    Work from home -> remote
    Virtual - US -> remote US
    REMOTE IN SPAIN -> remote ES
    Teletrabajo, España -> remote ES
    Hybrid or Remote -> remote
    Télétravail partiel - Paris -> Paris FR
    Berlin (no remote) -> Berlin DE
    Leeds, remote not possible -> Leeds GB
    Home Office - Dayton, OH -> Dayton US
    Hybrid Remote, Leeds -> Leeds GB
    Global Headquarters, Dayton -> Dayton US
""")
def test_remote_work(text, expected):
    assert read(text) == expected


@cases("""
    3 Locations -> vague
    In-Office -> vague
    ON-SITE -> vague
    N/A -> vague
    Chase Tower -> unknown
    Main Campus -> vague
    Quillmark Loomworks -> unknown
    India - Multiple Locations -> IN
    Remote - US: All locations -> remote US
    Any location, Canada -> CA
""")
def test_words_that_name_no_place(text, expected):
    assert read(text) == expected


def test_a_region_is_reported_only_where_it_is_named():
    assert read_place_text("Berlin").regions == ()
    assert read_place_text("Remote - NAMER or EU").regions == ("europe", "north-america")
    assert read_place_text("Nordics").regions == ("europe",)
    assert read_place_text("Nordics").countries == ()


WORDS = "Remote or OR non and Paris TX CA US Europe 東京 St Street except 7"
PIECES = [*WORDS.split(), *",/-(;. "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)), st.sampled_from(["", " "]))
def test_any_text_is_read_and_each_fact_has_its_words(pieces, gap):
    found = read_place_text(gap.join(pieces))
    facts = ("countries", "cities", "regions", "remote", "workplace")
    stated = {fact for fact in facts if getattr(found, fact)}
    assert set(found.because) == stated


@needs_shared
def test_accuracy_on_real_places():
    lines = (SHARED / "facts/places.tsv").read_text(encoding="utf-8").splitlines()[1:]
    right = 0
    for text, *labels in (line.split("\t") for line in lines):
        found = read_place_text(text)
        right += labels == ["|".join(found.countries), "|".join(found.regions), f"{found.remote:d}"]
    assert right / len(lines) >= 0.99
