import json
import random

import pytest

from jobmonitor.core.errors import Unreadable
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.scripts import script_value, script_values, value_after
from tests.shared import SHARED, needs_shared


def page(markup):
    return parse_html(
        f"<html><body>{markup}".encode(), "text/html; charset=utf-8", "https://a.test"
    )


def code(text):
    return page(f"<script>{text}</script>")


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ('<script id="__NEXT_DATA__" type="application/json">{"a": [1]}</script>', "__NEXT_DATA__"),
        ('<script id="data" type="application/json"><!--{"a": [1]}--></script>', "#data"),
        ('<script type="application/json">{"a": [1]}</script>', "json[0]"),
        ('<script>window.state = {"a": [1]}; start();</script>', "window.state"),
        ('<script>window["state"]={"a":[1]}</script>', "state"),
        ("<script>var x = 1; const state = {a: [1,], /* why */ } // so\n</script>", "state"),
        ("<script>app.embed['jobs'] = {'a': [1]}</script>", "app.embed.jobs"),
        ("<script>state = JSON.parse('{\\x22a\\x22: [1]}')</script>", "state"),
        ('<script>s = JSON.parse(decodeURIComponent("%7B%22a%22:[1]%7D"))</script>', "s"),
        ("<script>var s = {};</script><script>s = {a: [1]}; s = s || {}</script>", "s"),
    ],
)
def test_data_is_found_however_the_page_holds_it(markup, name):
    assert script_value(page(markup), name) == {"a": [1]}
    assert list(script_values(page(markup)).values()) == [{"a": [1]}]


def test_javascript_literals_are_read_as_a_browser_would():
    text = r"""x = {1: 'it\'s "}" // here', b: `\ud83d\ude00\u{e9}`, c: [!0, !1, undefined, -.5]}"""
    expected = {"1": 'it\'s "}" // here', "b": "😀é", "c": [True, False, None, -0.5]}
    assert script_value(code(text), "x") == expected


def test_any_json_comes_back_as_it_was():
    chance = random.Random(1)
    for _ in range(200):
        word = "".join(chance.choices("ab\"'\\/`${}[],: \n\té😀", k=8))
        value = {word: [word, chance.uniform(-1e20, 1e20), None, {}], "n": chance.randrange(10**18)}
        text = json.dumps(value, ensure_ascii=chance.random() < 0.5)
        assert script_value(code(f"x = {text};"), "x") == value


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("other = [1]", "container_missing"),
        ("jobs = [{id: 1}, {id: 2", "bad_format"),
        ("jobs = []; jobs = [{id: 1}, load()]", "bad_format"),
        ("jobs = [1 2]", "bad_format"),
        ("jobs = " + "[" * 5_000 + "]" * 5_000, "limit_exceeded"),
    ],
    ids=["missing", "cut", "code", "malformed", "deep"],
)
def test_what_is_not_whole_data_is_refused(text, reason):
    with pytest.raises(Unreadable) as refusal:
        script_value(code(text), "jobs")
    assert refusal.value.code == reason
    assert "jobs" not in script_values(code(text))


def test_an_argument_is_found_by_what_precedes_it():
    assert value_after("var b = new Board( {id: 7} );", "new Board(") == {"id": 7}


@needs_shared
@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("join/routinelabs-list.html", "__NEXT_DATA__"),
        ("paylocity/sendcutsend-list.html", "pageData"),
    ],
)
def test_real_pages(file, name):
    real = parse_html((SHARED / "recorded" / file).read_bytes(), None, "https://a.test")
    assert "title" in json.dumps(script_value(real, name)).lower()


@needs_shared
def test_a_real_list_written_as_javascript():
    text = (SHARED / "recorded/jobylon/mcdonalds-se-list.html").read_text(encoding="utf-8")
    assert len({job["id"] for job in value_after(text, "JBL.embed_v2['jobs'] =")}) == 30
