"""Where a posting is, and what a rule's place means. The gazetteer loads on first use."""

from jobmonitor.facts.gazetteer import ANYWHERE, REGIONS, Area, cities_near, country_name
from jobmonitor.facts.places.model import Place, Whereabouts
from jobmonitor.facts.places.posting import learn_home, read_place_text, read_places
from jobmonitor.facts.places.terms import find_area, find_areas, means_remote, nearest_names

__all__ = [
    "ANYWHERE",
    "REGIONS",
    "Area",
    "Place",
    "Whereabouts",
    "cities_near",
    "country_name",
    "find_area",
    "find_areas",
    "learn_home",
    "means_remote",
    "nearest_names",
    "read_place_text",
    "read_places",
]
