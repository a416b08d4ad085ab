"""What must hold for every vendor. A new one is tested here by its declarations and fixtures."""

import json
import re
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import pytest

from jobmonitor.config.validation import build_config
from jobmonitor.config.vendors import BUILT_IN, VENDORS
from jobmonitor.spiders import Page, Reply, Unreadable
from jobmonitor.spiders.loader import Loader
from jobmonitor.spiders.paging import Lookup
from jobmonitor.testing.fixtures import first_for, load_fixtures
from jobmonitor.testing.server import Answer, Asked, Server
from tests.kit.project import changed, codes
from tests.spiders.damage import damaged, objects_in
from tests.spiders.vendor import ROOT

every_vendor = pytest.mark.parametrize("spider", VENDORS)

ON_OWN_HOSTS = [name for name, v in VENDORS.items() if v.host_is_board or v.paths_on_any_host]
NAMED_IN_A_BODY = ("brassring", "dayforce")  # No URL that they ask for names the whole board.
VOLATILE = {
    "updated_at": "2027-01-01T00:00:00Z",
    "postedOn": "Posted 30+ Days Ago",
    "position": 99,
    "Relevancy": 1,
    "TrendingFlag": None,
    "logo": {"url": "https://assets.example/logo?Expires=2"},
}


def first_url(project):
    source = project.config.source("acme")
    return next(Loader().load(source.spider)().walk(source)).url


def exchanges(board, reader, source):
    """Each request of a normal run, with the body that answers it and what reads that."""

    def body_for(fetch):
        target = urlsplit(fetch.url)._replace(scheme="", netloc="").geturl()
        sent = b"" if fetch.json is None else json.dumps(fetch.json, separators=(",", ":")).encode()
        canned = first_for(Asked("GET", target, {}, sent, 0), board.fixtures.normal)
        return board.files[canned.file] if canned.file else canned.body

    walk, result, rows = reader.walk(source), None, []
    with suppress(StopIteration):
        while fetch := walk.send(result):
            read = fetch.read if isinstance(fetch, Lookup) else partial(reader.read_page, source)
            yield fetch, body_for(fetch), read
            result = read(Reply(fetch, fetch.url, 200, Answer(body_for(fetch)).data))
            if isinstance(result, Page):
                result.fresh = len(result.rows)
                rows += result.rows
    for row in rows if reader.has_details(source) else ():
        job = reader.read_row(source, row)
        if fetch := reader.detail_request(source, row, job):
            yield fetch, body_for(fetch), partial(reader.read_detail, source, job=job)


@every_vendor
def test_its_declarations_agree(spider):
    declared = VENDORS[spider]
    assert declared.window == load_fixtures(ROOT / "fixtures" / spider).window
    assert "`permission`" in declared.notice or not declared.needs_permission
    assert all(re.compile(sign) for sign in declared.url_signs)
    if declared.asset_signs or declared.page_signs:
        assert spider in ON_OWN_HOSTS


@pytest.mark.parametrize(
    "spider", [name for name, v in VENDORS.items() if v.public_board or v.tested_on == "recordings"]
)
def test_its_public_board_is_a_source(spider):
    """A recording names a real board. With only descriptions to go by, there may be none."""
    table = {"spider": spider, "url": VENDORS[spider].public_board}
    assert build_config({"sources": {"acme": table}}, None, {}).sources["acme"].spider == spider


@every_vendor
def test_the_first_request_is_to_the_board_that_was_named(vendor, project, spider):
    served = vendor(spider)
    url, board = first_url(project), project.config.source("acme").board
    if spider in NAMED_IN_A_BODY:
        served.baseline()
        search = next(asked for asked in served.server.asked if asked.body)
        assert set(board.split("/")) <= {urlsplit(url).hostname, *map(str, search.json.values())}
    elif VENDORS[spider].owns(urlsplit(url).hostname):
        assert BUILT_IN.recognise(url) == (spider, board)
    else:
        assert BUILT_IN.normal_board(spider, url) == board


@pytest.mark.parametrize("spider", ON_OWN_HOSTS)
def test_spider_and_url_read_a_board_on_the_employers_host(vendor, project, spider):
    vendor(spider)
    url = urlsplit(first_url(project))._replace(netloc="careers.acme.example").geturl()
    board = vendor(spider, url=url)
    assert urlsplit(first_url(project)).hostname == "careers.acme.example"
    assert board.look()["listed"] == len(board.files["expected.json"])


@every_vendor
@pytest.mark.slow
def test_volatile_and_unknown_fields_change_nothing_and_fetch_no_detail(vendor, spider):
    board = vendor(spider)
    listed = board.baseline()["listed"]
    for found in list(objects_in(list(board.files.values()))):
        found |= {key: VOLATILE[key] for key in found.keys() & VOLATILE} | {"viewCount": 7}
    for name, text in board.files.items():
        if isinstance(text, str):
            board.files[name] = f"{text}<!-- served in 7 ms -->"
    run = board.look()
    assert changed(run) == {"unchanged": listed}
    assert run["requests"] == sum(not reply.detail for reply in board.fixtures.normal)
    assert changed(board.look("25h")) == {"unchanged": listed}


@every_vendor
def test_no_odd_value_or_missing_element_crashes_a_spider(vendor, project, spider):
    """Only a row may raise anything but Unreadable: that fails one posting."""
    board = vendor(spider)
    source, reader = project.config.source("acme"), Loader().load(spider)()
    outcomes = set()
    for fetch, body, read in list(exchanges(board, reader, source)):
        for text in damaged(body):
            with suppress(Unreadable):
                outcomes.add(type(read(Reply(fetch, fetch.url, 200, text.encode()))))
    assert Page in outcomes


@every_vendor
@pytest.mark.slow
def test_a_tenant_that_redirects_to_the_vendor_is_degraded(vendor, spider):
    board = vendor(spider)
    with Server() as home:
        home.fallback = lambda _: "<html><body>Hiring software</body></html>"
        board.lists(Answer(status=302, headers={"Location": f"{home.origin}/"}))
        assert codes(board.look()) == ["redirected"]
        assert home.asked == []
