import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import jobmonitor
from jobmonitor.facts.gazetteer.atlas import ALIASES, METROS, area_with_key, areas_covering
from jobmonitor.facts.places import (
    cities_near,
    country_name,
    find_area,
    find_areas,
    means_remote,
    nearest_names,
    read_place_text,
)


def holds(term, text):
    keys = {area.key for area in find_areas(term)}
    return any(keys & place.keys for place in read_place_text(text).places)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("united states", "Tulsa, OK"),
        ("usa", "Remote - U.S."),
        ("us", "Boise"),
        ("de", "Leipzig"),
        ("ca", "Toronto"),
        ("köln", "Cologne, Germany"),
        ("münchen", "Muenchen"),
        ("Leipzig, Germany", "Leipzig, Saxony, Germany"),
        ("Sachsen", "Leipzig"),
        ("nyc", "Brooklyn, NY"),
        ("london", "Croydon"),
        ("bay area", "Palo Alto"),
        ("cambridge", "Cambridge, MA"),
        ("EU", "Lisbon"),
        ("dach", "Wien"),
        ("apac", "Sydney"),
        ("singapore", "Jurong East, Singapore"),
        ("new york state", "Albany, NY"),
    ],
)
def test_a_term_holds_all_that_lies_within_it(term, text):
    assert holds(term, text)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("mexico", "Santa Fe, New Mexico"),
        ("paris", "Paris, TX"),
        ("york", "New York"),
        ("Cambridge, UK", "Cambridge, MA"),
        ("de", "Wilmington, DE"),
        ("germany", "Remote - Europe"),
        ("apac", "Dubai"),
        ("worldwide", "Berlin"),
    ],
)
def test_a_term_does_not_hold_what_is_only_spelt_like_it(term, text):
    assert not holds(term, text)


@pytest.mark.parametrize("term", ["", "remote", "hybrid", "office", "ber*", "Berlin or Paris"])
def test_terms_that_name_no_one_area(term):
    assert find_area(term) is None


def test_words_for_remote():
    assert means_remote("Work from home")
    assert not means_remote("remote germany")


def test_a_misspelt_name_gets_the_nearest():
    assert nearest_names("Amsterdm")[0] == "Amsterdam, Netherlands"
    assert nearest_names("Germny")[0] == "Germany"
    assert nearest_names("qqqqq") == []


def test_cities_near():
    near = cities_near(find_area("Berlin"), 50)
    assert find_area("Potsdam").key in near
    assert find_area("Leipzig").key not in near


def test_keys_are_stable():
    keys = [find_area(term).key for term in ("Berlin", "California", "Deutschland", "EMEA")]
    assert keys == ["city:2950159", "state:US-CA", "country:DE", "region:emea"]
    assert country_name("de") == "Germany"


def test_every_alias_names_something_in_its_country():
    lists = [
        (code, names) for code, places in ALIASES["places"].items() for names in places.values()
    ]
    lists += [(metro.country, [metro.name]) for metro in METROS.values()]
    for code, names in [*lists, *ALIASES["countries"].items()]:
        for name in names:
            assert code in {area.country for area in find_areas(name)}, name


def test_the_data_loads_from_a_zip_and_only_when_a_place_is_read(tmp_path):
    package = Path(jobmonitor.__file__).parent
    with zipfile.ZipFile(tmp_path / "code.egg", "w") as egg:
        for file in package.rglob("*"):
            if "__pycache__" not in file.parts:
                egg.write(file, file.relative_to(package.parent))
    script = (
        "import sys; sys.path.insert(0, 'code.egg');"
        "from jobmonitor.facts import places; from jobmonitor.facts.gazetteer import meanings;"
        "print('code.egg' in places.__file__, meanings._names.cache_info().currsize,"
        " *places.read_place_text('Lund').countries)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output.split() == ["True", "0", "SE"]


@pytest.mark.parametrize("name", ["New York", "London", "Zurich", "Singapore"])
def test_a_few_areas_cover_every_city_in_a_circle(name):
    centre = next(area for area in find_areas(name) if area.latitude is not None)
    cities, areas = cities_near(centre, 50), areas_covering(centre, 50)
    assert len(areas) < len(cities)
    assert all(area_with_key(key).keys & areas for key in cities)
