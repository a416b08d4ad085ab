"""The world's cities, states, countries and regions, by name. Data loads on first use."""

from jobmonitor.facts.gazetteer.areas import ANYWHERE, REGIONS, Area, region, reported_as
from jobmonitor.facts.gazetteer.atlas import cities_near, country_name
from jobmonitor.facts.gazetteer.meanings import (
    CITY_STATES,
    Meaning,
    meanings_of,
    meanings_of_code,
    names_like,
    starts_a_name,
)

__all__ = [
    "ANYWHERE",
    "CITY_STATES",
    "REGIONS",
    "Area",
    "Meaning",
    "cities_near",
    "country_name",
    "meanings_of",
    "meanings_of_code",
    "names_like",
    "region",
    "reported_as",
    "starts_a_name",
]
