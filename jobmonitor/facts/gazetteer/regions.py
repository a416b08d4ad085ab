"""Groups of countries, as employers name them."""

from functools import cache
from typing import NamedTuple

from jobmonitor.facts.gazetteer.areas import Area

REGIONS = ("americas", "apac", "emea", "europe", "latam", "north-america", "worldwide")
"""The regions that facts report. A smaller one, such as the Nordics, counts as its parent."""

ANYWHERE = "region:worldwide"


class Region(NamedTuple):
    name: str
    parent: str | None
    countries: str
    other_names: str


_CARIBBEAN = "AG AI AW BB BL BQ BS CU CW DM DO GD GP HT JM KN KY LC MF MQ MS PR SX TC TT VC VG VI"

# Europe, Africa, Asia, Oceania and South America also get their countries by continent.
GROUPS = {
    "worldwide": Region(
        "Worldwide",
        None,
        "",
        "world wide, the world, global, globally, weltweit, monde entier, mondial, mundial,"
        " todo el mundo, mundo todo, wereldwijd, tutto il mondo, 全球",
    ),
    "americas": Region(
        "Americas",
        None,
        "",
        "AMER, AMERS, america, the americas, amériques, north and south america",
    ),
    "north-america": Region(
        "North America",
        "americas",
        "US CA MX BM GL PM PR",
        "NA, NAM, namer, noram, northam, north american, northern america, n america,"
        " nordamerika, amérique du nord, norteamérica, américa del norte, américa do norte,"
        " noord-amerika, nord america, america del nord, 北美, 北米",
    ),
    "latam": Region(
        "Latin America",
        "americas",
        "",
        "latam, lat am, latin american, latinoamérica, américa latina, amérique latine,"
        " lateinamerika, latijns-amerika, hispanoamérica, iberoamérica",
    ),
    "south-america": Region(
        "South America",
        "latam",
        "",
        "sudamérica, suramérica, américa del sur, américa do sul, amérique du sud, südamerika,"
        " zuid-amerika, sud america, southern cone",
    ),
    "central-america": Region(
        "Central America", "latam", "MX BZ CR GT HN NI PA SV", "centroamérica, américa central"
    ),
    "caribbean": Region("Caribbean", "latam", _CARIBBEAN, "caribe, caraïbes, karibik"),
    "emea": Region(
        "EMEA", None, "AM AZ GE KZ UZ", "emeia, europe middle east and africa, emea region"
    ),
    "europe": Region(
        "Europe",
        "emea",
        "CY",
        "EU, UE, EEA, european, european union, european economic area, schengen, europa,"
        " europaweit, europäische union, union européenne, unión europea, união europeia,"
        " europese unie, unione europea, western europe, northern europe, southern europe,"
        " европа, європа, 欧洲, 歐洲, ヨーロッパ, 유럽",
    ),
    "dach": Region("DACH", "europe", "DE AT CH LI", "d-a-ch"),
    "benelux": Region("Benelux", "europe", "BE NL LU", ""),
    "nordics": Region(
        "Nordics", "europe", "DK FI IS NO SE FO AX", "nordic, scandinavia, skandinavien"
    ),
    "baltics": Region("Baltics", "europe", "EE LT LV", "baltic states, baltikum"),
    "iberia": Region("Iberia", "europe", "ES PT AD", "iberian peninsula"),
    "balkans": Region("Balkans", "europe", "AL BA BG GR HR ME MK RO RS SI XK", ""),
    "cee": Region(
        "Central and Eastern Europe",
        "europe",
        "AL AT BA BG BY CZ EE HR HU LT LV MD ME MK PL RO RS SI SK UA XK",
        "CEE, eastern europe, east europe, osteuropa, europe de l'est, europa del este",
    ),
    "africa": Region(
        "Africa",
        "emea",
        "",
        "afrika, afrique, east africa, west africa, north africa, southern africa",
    ),
    "middle-east": Region(
        "Middle East",
        "emea",
        "AE BH EG IL IQ IR JO KW LB OM PS QA SA SY TR YE",
        "GCC, naher osten, moyen-orient, oriente medio, medio oriente, midden-oosten",
    ),
    "mena": Region(
        "MENA",
        "emea",
        "AE BH DZ EG IL IQ IR JO KW LB LY MA OM PS QA SA SY TN TR YE",
        "MEA, middle east and north africa",
    ),
    "apac": Region(
        "Asia-Pacific", None, "", "apac, APJ, apjc, japac, aspac, asie-pacifique, 亚太, 亞太"
    ),
    "asia": Region("Asia", "apac", "", "asien, asie, azië, east asia, 亚洲, 亞洲, アジア"),
    "southeast-asia": Region(
        "Southeast Asia", "asia", "BN ID KH LA MM MY PH SG TH TL VN", "south east asia, asean"
    ),
    "south-asia": Region("South Asia", "asia", "BD BT IN LK MV NP PK", ""),
    "oceania": Region("Oceania", "apac", "", "ANZ, australasia, ozeanien, océanie"),
}
_CONTINENTS = {"EU": "europe", "AF": "africa", "AS": "asia", "OC": "oceania", "SA": "south-america"}
_WEST_ASIA = frozenset(f"{GROUPS['middle-east'].countries} AM AZ GE".split()) - {"EG"}


@cache
def region(slug: str) -> Area:
    group, key = GROUPS[slug], f"region:{slug}"
    parent = region(group.parent) if group.parent else None
    keys = frozenset([key, *(parent.keys if parent else ())])
    return Area(key, "region", group.name, keys, parent=parent)


def reported_as(area: Area) -> str:
    """The one of `REGIONS` that stands for a region."""
    slug = area.key.removeprefix("region:")
    return slug if slug in REGIONS or not area.parent else reported_as(area.parent)


def keys_around(country: str, continent: str) -> set[str]:
    """The keys of the regions that hold a country."""
    slugs = [slug for slug, group in GROUPS.items() if country in group.countries.split()]
    if continent in _CONTINENTS and country not in _WEST_ASIA:
        slugs.append(_CONTINENTS[continent])
    return {key for slug in slugs for key in region(slug).keys}
