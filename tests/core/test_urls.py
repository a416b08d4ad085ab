import pytest
from hypothesis import given, provisional

from jobmonitor.core.urls import canonical, is_local_name, is_public


@pytest.mark.parametrize(
    "url",
    [
        "HTTP://Host:80/j/1",
        "http://host./j/1/",
        "http://host/j/1#apply",
        "http://host/j/%31",
        "http://me:pw@host/j/1;jsessionid=AB?utm_medium=x&lever-source[]=y",
    ],
)
def test_noise_is_removed(url):
    assert canonical(url) == "http://host/j/1"


@pytest.mark.parametrize(
    "form", ["/j/{}", "/?gh_jid={}", "/?{}", "/#/jobs/{}", "/#!/{}", "/#jobDetails={}", ":8{}/j"]
)
def test_what_names_a_posting_stays(form):
    assert canonical(f"http://host{form.format(1)}") != canonical(f"http://host{form.format(2)}")


@pytest.mark.slow
@given(provisional.urls())
def test_a_canonical_url_is_its_own_canonical_form(url):
    assert canonical(canonical(url)) == canonical(url)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "::1", "fd00::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"),
    ],
)
def test_private_addresses_are_known_in_every_spelling(address):
    assert not is_public(address)
    assert is_local_name(address)


def test_public_addresses_and_names_are_not_private():
    assert is_public("93.184.216.34")
    assert is_public("2606:4700::1")
    assert not is_local_name("careers.example.org")
    assert is_local_name("jobs.corp.internal")
