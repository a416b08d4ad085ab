"""A user's spider declares `addresses`, and `add` and `url =` then know them."""

import sys
import tomllib
import zipfile

import pytest

from jobmonitor.config.addresses import Address, split_url
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError

ADDRESSES = '["{board}.hirely.example", "hirely.example/jobs/{board}"]'
HEAD = "from jobmonitor.spiders import OnePageSpider\n"
LITERAL = f"""{HEAD}
class Hirely(OnePageSpider):
    name = "hirely"
    addresses = {ADDRESSES}
"""
COMPUTED = f"""{HEAD}
HOST = "hirely.example"
class Hirely(OnePageSpider):
    name = "hirely"
    addresses = ["{{board}}." + HOST]
"""
INHERITED = f"""{HEAD}
class Base(OnePageSpider):
    addresses = {ADDRESSES}
class Hirely(Base):
    name = "hirely"
"""


@pytest.fixture
def own(project, monkeypatch):
    """Writes a module of spiders, and names its package in the config."""
    monkeypatch.setattr(sys, "path", [*sys.path])

    def write(source, **sources):
        (project.folder / "mine").mkdir(exist_ok=True)
        (project.folder / "mine/hirely.py").write_text(source)
        project.configure(spider_modules=["mine"], sources=sources)

    yield write
    for name in [name for name in sys.modules if name.partition(".")[0] == "mine"]:
        del sys.modules[name]


def boards(config):
    return [(source.spider, source.board) for source in config.sources.values()]


@pytest.mark.parametrize(
    ("address", "url", "parts"),
    [
        ("{board}.h.example", "https://Acme.h.example:8443/a/b?c=d", ["acme"]),
        ("{board}.h.example", "www.h.example", None),
        ("{board}.h.example", "acme.h.example.org", None),
        ("careers-{board}.h.example/jobs", "careers-acme.h.example/jobs/1", ["acme"]),
        ("https://www.h.example/jobs/{board}/", "h.example/jobs/Acme", ["Acme"]),
        ("h.example/jobs/{board}", "www.h.example/jobs/acme/1/apply", ["acme"]),
        ("h.example/jobs/{board}", "h.example/jobs", None),
        ("h.example/jobs/{board}", "noth.example/jobs/acme", None),
        ("h.example/{board}/jobs", "h.example/acme/jobsearch", None),
        ("*.h.(example|test)/*/{board}", "a.b.h.test/en/acme", ["acme"]),
        ("h.example/s?p={board}&site={board}", "h.example/s/home?Site=2&x=0&p=1", ["1", "2"]),
        ("h.example/s?p={board}", "h.example/s?up=1", None),
        (r"^h\.example/(?:{locale}/)?{board}", "h.example/en-GB/acme", ["acme"]),
    ],
)
def test_what_an_address_matches(address, url, parts):
    assert Address(address).parts_in(split_url(url)) == parts


@pytest.mark.parametrize("source", [LITERAL, COMPUTED, INHERITED], ids=range(3))
def test_a_url_is_enough_for_a_source(project, own, source):
    url = "https://acme.hirely.example/jobs/12"
    own(source, a={"url": url}, b={"spider": "hirely", "url": url})
    assert boards(project.config) == [("hirely", "acme")] * 2


def test_add_and_remove_know_the_addresses(project, own):
    own(LITERAL)
    listed = project.folder / "list.csv"
    listed.write_text("name,site,board\nGlobex,https://globex.example,globex.hirely.example\n")
    urls = ["acme.hirely.example/12", "https://hirely.example/jobs/Acme", "hirely.example/about"]
    found = project.json("add", "--offline", *urls, "--file", listed)
    assert [(each["name"], each["result"]) for each in found] == [
        ("acme", "added"),
        ("acme", "exists"),
        (None, "unrecognised"),
        ("globex", "added"),
    ]
    project.cli("remove", "hirely.example/jobs/acme")
    assert tomllib.loads(project.path.read_text())["sources"] == {
        "globex": {"spider": "hirely", "board": "globex", "company": "Globex"}
    }


def test_what_a_source_says_outright_is_left_alone(project, own):
    own(
        LITERAL,
        a={"spider": "hirely", "board": "Any thing"},
        b={"spider": "hirely", "url": "https://jobs.acme.example"},
        c={"spider": "feed", "url": "https://acme.hirely.example"},
    )
    assert boards(project.config) == [("hirely", "Any thing"), ("hirely", None), ("feed", None)]


def test_a_spider_based_on_a_built_in_one_does_not_take_its_addresses(project, own):
    based = "from jobmonitor.spiders.boards import lever\nclass A(lever.LeverSpider): name = 'a'\n"
    own(based + LITERAL, a={"url": "https://jobs.lever.co/acme"})
    assert boards(project.config) == [("lever", "acme")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{board}.h", "{company}.h", "only {board}"),
        ("{board}.h", "h", "needs {board}"),
        ("class", "clas", "SyntaxError"),
    ],
)
def test_a_faulty_module_is_named_and_stops_no_other_source(project, own, old, new, cause):
    own(LITERAL.replace(old, new), a={"url": "https://jobs.lever.co/acme"})
    assert boards(project.config) == [("lever", "acme")]
    project.configure(sources={"b": {"url": "https://acme.hirely.example"}})
    with pytest.raises(UserError, match=f'"mine.hirely".*{cause}'):
        boards(project.config)


def test_addresses_are_read_from_an_egg(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "own.egg", "w") as egg:
        egg.writestr("zipped/__init__.py", "")
        egg.writestr("zipped/hirely.py", LITERAL)
    monkeypatch.syspath_prepend(tmp_path / "own.egg")
    for module in ("zipped", "zipped.hirely"):
        tables = {"spider_modules": module, "sources": {"a": {"url": "http://a.hirely.example"}}}
        assert boards(build_config(tables, None, {})) == [("hirely", "a")]


def test_a_config_that_needs_no_address_looked_up_imports_no_scrapy(project, own):
    own(
        LITERAL,
        a={"spider": "hirely", "board": "acme"},
        b={"spider": "lever", "board": "acme"},
        c={"spider": "feed", "url": "https://acme.example/feed"},
    )
    done = project.spawn("jobs", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "scrapy" not in {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
