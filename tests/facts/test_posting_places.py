import pytest

from jobmonitor.facts.places import read_places
from jobmonitor.matching import where
from jobmonitor.matching.reading import Spot


def posting(*locations, title="Weaver", workplace=None, description=None, **extra):
    content = {"title": title, "locations": list(locations), "workplace": workplace}
    return read_places({**content, "description": description, "extra": extra})


def is_open_to(found, home):
    return any(where.home(home).holds(Spot.of(place)) for place in found.places)


def test_a_stated_country_settles_a_namesake():
    assert posting("Cambridge").countries == ("GB",)
    assert posting("Cambridge", places=[{"country": "US"}]).countries == ("US",)
    assert posting("London", places=[{"country": "CA"}]).countries == ("CA",)


def test_a_stated_country_places_an_unknown_name():
    found = posting("Loomworks Two", places=[{"country": "Nederland"}])
    assert found.countries == ("NL",)
    assert found.because["countries"] == "Loomworks Two (Nederland)"


def test_an_address_adds_to_the_locations():
    found = posting("Canada", "Europe", places=[{"city": "Porto", "country": "Portugal"}])
    assert (found.countries, found.cities, found.regions) == (("CA", "PT"), ("Porto",), ("europe",))


def test_a_stated_country_limits_a_bare_remote():
    found = posting("Remote", places=[{"country": "CA"}])
    assert is_open_to(found, "Canada")
    assert not is_open_to(found, "Germany")


def test_offices_count_only_when_the_location_names_no_area():
    found = posting("Distributed", offices=["Leeds"])
    assert found.cities == ("Leeds",)
    assert is_open_to(found, "Germany")
    assert posting("Paris", offices=["Leeds"]).cities == ("Paris",)


def test_remote_work_is_open_where_applicants_may_live():
    found = posting("Boise, US", workplace="remote", applicant_places=["Portugal"])
    assert found.countries == ("PT", "US")
    assert is_open_to(found, "Portugal")
    assert not is_open_to(found, "United States")
    only = posting(workplace="remote", applicant_places=["CA"])
    assert [(place.country, place.remote) for place in only.places] == [("CA", True)]


@pytest.mark.parametrize(
    ("location", "home", "expected"),
    [
        ("Remote", "Germany", True),
        ("Anywhere", "Japan", True),
        ("Remote - EMEA", "Germany", True),
        ("Remote - Americas", "Germany", False),
        ("Remote - LATAM", "Mexico", True),
        ("Remote - Nordics", "Spain", False),
        ("Berlin (Remote)", "Munich", True),
        ("Remote - Texas", "United States", True),
        ("Remote - Texas", "Ohio", False),
        ("Berlin; Remote - US", "Germany", False),
        ("Berlin", "Germany", False),
    ],
)
def test_who_may_take_a_remote_job(location, home, expected):
    assert is_open_to(posting(location), home) is expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Loom Engineer - Remote", True),
        ("Weber (m/w/d) 100% Homeoffice", True),
        ("Remote Sensing Analyst", False),
        ("Distributed Systems Engineer", False),
        ("Weaver (not remote)", False),
    ],
)
def test_remote_in_the_title(title, expected):
    assert posting("Dayton, Ohio", title=title).remote is expected


def test_the_title_may_say_where_remote_work_is():
    assert posting("Remote", title="Weaver (Remote, Spain)").countries == ("ES",)


@pytest.mark.parametrize(
    ("description", "workplace"),
    [
        ("This job is fully on-site; remote work is not offered.", "onsite"),
        ("Please note that this is not a remote position.", "onsite"),
        ("Remote work is not available in Alaska.", "remote"),
        ("Some of our teams are fully on-site.", "remote"),
    ],
)
def test_the_text_may_deny_remote_work(description, workplace):
    found = posting("US, OH, Remote", description=description)
    assert (found.workplace, found.remote) == (workplace, workplace == "remote")


def test_the_text_may_offer_remote_work():
    found = posting("Dayton, Ohio", description="This is a fully remote role.")
    assert found.because["remote"] == "This is a fully remote role."
    assert not posting("Dayton, Ohio", description="You will support remote teams.").remote


def test_the_boards_remote_status_is_a_workplace():
    assert posting("Lund", remote_status="hybrid").workplace == "hybrid"
    assert posting("Lund", remote_status="fully").remote


def test_extra_of_the_wrong_shape_is_ignored():
    found = posting("Lund", places=["x", {"city": 3}], offices=7, applicant_places={"a": 1})
    assert found.cities == ("Lund",)
