"""Metropolitan areas that have a name of their own. Each is drawn as a circle."""

from typing import NamedTuple


class Metro(NamedTuple):
    name: str
    country: str
    latitude: float
    longitude: float
    km: int
    other_names: str = ""


METROS = {
    "bay-area": Metro(
        "San Francisco Bay Area",
        "US",
        37.70,
        -122.15,
        75,
        "bay area, sf bay area, sf bay, san francisco bay, sfba",
    ),
    "silicon-valley": Metro("Silicon Valley", "US", 37.39, -122.06, 30),
    "socal": Metro("Southern California", "US", 33.7, -117.6, 220, "socal"),
    "norcal": Metro("Northern California", "US", 38.6, -122.2, 185, "norcal"),
    "dfw": Metro("Dallas-Fort Worth", "US", 32.85, -97.0, 65, "dfw, dallas-fort worth metroplex"),
    "twin-cities": Metro("Twin Cities", "US", 44.96, -93.2, 45, "minneapolis-st paul"),
    "research-triangle": Metro(
        "Research Triangle", "US", 35.9, -78.86, 40, "research triangle park, RTP, raleigh-durham"
    ),
    "tri-state": Metro("Tri-State Area", "US", 40.75, -73.98, 80, "NY tri-state, NYC tri-state"),
    "dmv": Metro("National Capital Region", "US", 38.9, -77.04, 55, "DMV"),
    "northern-virginia": Metro("Northern Virginia", "US", 38.85, -77.4, 30),
    "puget-sound": Metro("Puget Sound", "US", 47.55, -122.3, 60),
    "gta": Metro("Greater Toronto Area", "CA", 43.72, -79.42, 55, "GTA"),
    "randstad": Metro("Randstad", "NL", 52.13, 4.72, 45),
    "ruhr": Metro("Ruhr", "DE", 51.5, 7.15, 45, "ruhrgebiet"),
    "rhine-main": Metro("Rhine-Main", "DE", 50.07, 8.6, 45, "rhein-main, rhein-main-gebiet"),
    "rhine-neckar": Metro("Rhine-Neckar", "DE", 49.47, 8.53, 35, "rhein-neckar"),
    "tricity": Metro("Tricity", "PL", 54.44, 18.56, 20, "trójmiasto"),
    "delhi-ncr": Metro("Delhi NCR", "IN", 28.58, 77.2, 50, "ncr delhi"),
    "klang-valley": Metro("Klang Valley", "MY", 3.08, 101.62, 35),
}
