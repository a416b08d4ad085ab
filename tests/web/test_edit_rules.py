"""The rule form: what it writes, previews and refuses."""

import tomllib
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobmonitor.config.conditions import KEYS
from jobmonitor.web.terms import join_terms, split_terms
from tests.kit.project import HOOK, job
from tests.web.forms import said, sent_by

BY_HAND = """
# What I am after.
[alerts.mine]  # keep this
title = "backend"   # and this
level = ["Senior"]
not_company = ["${RIVAL}"]
min_salary = { amount = 8000, currency = "EUR", period = "month" }

# The end.
"""


def rules(project):
    return tomllib.loads(project.path.read_text(encoding="utf-8")).get("alerts", {})


def save(site, url="/rules/new", status=200, **typed):
    return site.post("/rules/save", sent_by(site.page(url), "/rules/save") | typed, status)


@pytest.fixture
def by_hand(project, monkeypatch):
    monkeypatch.setenv("RIVAL", "Initech Global")
    with project.path.open("a", encoding="utf-8") as file:
        file.write(BY_HAND)
    return project


def test_every_key_of_a_rule_has_a_field(project, editor):
    assert KEYS.keys() <= set(editor(project).page("/rules/new").css("main ::attr(name)").getall())


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ({}, {}),
        ({"title": ' a,b , "c, d",, a'}, {"title": ["a", "b", "c, d"]}),
        ({"location": "Berlin, Munich"}, {"location": ["Berlin", "Munich"]}),
        ({"location": "Berlin, remote"}, {"location": ["Berlin", "remote"]}),
        ({"location": "Austin, TX, Paris; Rome"}, {"location": ["Austin, TX", "Paris", "Rome"]}),
        ({"near": "Austin, TX 30mi, Bern, 9km"}, {"near": ["Austin, TX 30mi", "Bern, 9km"]}),
        ({"max_years": "0", "on": ["deleted"]}, {"max_years": 0, "on": ["deleted"]}),
        (
            {"search": "${HOME}", "title": "$${{HOME}"},
            {"search": "$ {HOME}", "title": ["$$ {{HOME}"]},
        ),
        ({"title": 'a"]\t[x', "database": "x.db", "origin": "x"}, {"title": ['a"]\t[x']}),
    ],
)
def test_what_is_typed_is_what_is_written(project, editor, typed, written):
    before = project.path.read_text(encoding="utf-8")
    site = editor(project)
    save(site, **typed)
    assert rules(project) == {"mine": written}
    assert (after := project.path.read_text(encoding="utf-8")).startswith(before)
    save(site, "/rules/edit?name=mine")
    assert project.path.read_text(encoding="utf-8") == after


@pytest.mark.parametrize(
    ("key", "typed", "why"),
    [
        ("min_salary", "lots", "Least pay: write an amount with its currency"),
        ("remote_from", "Germny", 'Or remote, from: "Germny" is no place that we know'),
        ("min_salary", "70k", 'Least pay: add its currency, such as "70k EUR"'),
        ("max_years", "3-5", "Most years of experience asked: write one whole number"),
        ("max_years", "99", "Most years of experience asked: it must be 60 or less"),
        ("digest", "noon", "Once a day, at: write a time of day"),
        ("tags", "none", 'There is no tag "none"'),
        ("name", " ", "Give the rule a plain name"),
    ],
)
def test_a_refused_form_keeps_what_was_typed_and_says_why(project, editor, key, typed, why):
    page = save(editor(project), status=400, title="<b>backend", level=["mid"], **{key: typed})
    assert why in said(page)
    kept = sent_by(page, "/rules/save")
    assert (kept["title"], kept["level"], kept[key]) == ("<b>backend", ["mid"], typed)
    assert rules(project) == {}


def test_a_preview_names_a_digest_time_that_could_not_be_saved(project, editor):
    site = editor(project)
    form = sent_by(site.page("/rules/new"), "/rules/save") | {"digest": "noon"}
    assert "Once a day, at: write a time of day" in said(site.post("/rules/preview", form))


def test_an_edit_changes_only_its_own_key(by_hand, editor):
    site, before = editor(by_hand), by_hand.path.read_text(encoding="utf-8")
    page = site.page("/rules/edit?name=mine")
    assert sent_by(page, "/rules/save")["level"] == ["senior"]
    assert "Initech" not in page.get()
    save(site, "/rules/edit?name=mine", title="data")
    assert by_hand.path.read_text(encoding="utf-8") == before.replace('"backend"', '["data"]')
    site.post("/rules/remove", {"name": "mine"})
    assert rules(by_hand) == {}
    assert "# The end." in by_hand.path.read_text(encoding="utf-8")


def test_an_edit_made_by_hand_meanwhile_is_not_overwritten(by_hand, editor):
    site = editor(by_hand)
    form = sent_by(site.page("/rules/edit?name=mine"), "/rules/save") | {"title": "data"}
    text = by_hand.path.read_text(encoding="utf-8")
    by_hand.path.write_text(text.replace("backend", "frontend"), encoding="utf-8")
    page = site.post("/rules/save", form, 400)
    assert "was changed in the config" in said(page)
    assert rules(by_hand)["mine"]["title"] == "frontend"
    site.post("/rules/save", sent_by(page, "/rules/save"))
    assert rules(by_hand)["mine"]["title"] == ["data"]


def test_an_edit_elsewhere_in_the_file_is_kept_and_a_broken_file_is_left_alone(project, editor):
    site = editor(project)
    form = sent_by(site.page("/rules/new"), "/rules/save")
    project.path.write_text("[oops", encoding="utf-8")
    assert "not valid TOML" in said(site.post("/rules/save", form, 400))
    project.configure(channels={"hook": HOOK})
    site.post("/rules/save", form)
    assert (list(project.config.channels), list(rules(project))) == (["hook"], ["mine"])
    assert "already" in said(site.post("/rules/save", form, 400))


def test_the_preview_counts_matches_and_alerts_a_week_and_says_why(project, editor, clock):
    postings = {"old": job("old", title="Backend Engineer", locations=("Berlin",))}
    project.observe("acme", postings)
    for key, place in enumerate(["Berlin", "Munich", "Hamburg", "Lisbon"]):
        clock.advance("3.5d")
        postings[str(key)] = job(key, title=f"Backend {key}", locations=(place,))
        project.observe("acme", postings)
    site = editor(project)
    form = sent_by(site.page("/rules/new?title=backend&location=Germany"), "/rules/save")
    page = site.post("/rules/preview", form | {"posting": "https://jobs.example/3"})
    assert page.css("#preview .tile b::text").getall() == ["4", "1.5"]
    asked = page.css("#preview .rows")[0]
    assert asked.css(".title ::text").get() == "Backend 3"
    assert "Lisbon" in asked.css(".bad span::text").get()
    assert rules(project) == {}
    site.post("/rules/save", form)
    assert site.texts("/rules/why?source=acme&id=3", "h2 .badge") == ["Does not match"]


def test_a_search_becomes_a_rule_with_the_same_matches(project, editor):
    project.configure(sources={"acme": {"spider": "lever", "board": "acme"}})
    texts = {"1": "Python, remote", "2": "Python and Go", "3": "Rust"}
    project.observe(
        "acme", {key: job(key, title="Engineer", description=text) for key, text in texts.items()}
    )
    site, search = editor(project), "q=python+-go&source=acme&level=unstated&since=7d&order=pay"
    assert "the search's period" in site.get(f"/rules/new?{search}").text
    save(site, f"/rules/new?{search}")
    assert [each["id"] for each in project.json("jobs", "--rule", "mine")] == ["1"]


def test_plain_serve_lists_rules_and_names_the_command_for_the_forms(by_hand, reader):
    site = reader(by_hand)
    assert "backend" in site.get("/rules").text
    for url in ("/rules/new", "/rules/edit?name=mine", "/setup", "/channels", "/boards/manage"):
        assert "jobmonitor serve --edit" in site.get(url, 403).text


def test_one_click_lets_a_near_miss_in(project, editor):
    titles = {"1": "Java Developer", "2": "Full Stack Engineer"}
    project.observe("acme", {key: job(key, title=title) for key, title in titles.items()})
    site = editor(project)
    save(site, role="backend engineer")
    page = site.page("/rules/edit?name=mine")
    assert "Full Stack Engineer" in page.css(".near-misses").get()
    save(site, "/rules/edit?name=mine", let_in=page.css("[name=let_in]::attr(value)").get())
    assert rules(project) == {"mine": {"role": ["backend engineer", "fullstack"]}}
    assert not site.page("/rules/edit?name=mine").css(".near-misses")


def test_edits_to_different_keys_are_merged_and_comments_in_a_list_stay(project, editor):
    rule = (
        '[alerts.mine]\ntitle = [\n  # Mostly\n  "backend",  # first\n  "go",\n]\nmax_years = 3\n'
    )
    start = project.path.read_text(encoding="utf-8")
    project.path.write_text(start + rule, encoding="utf-8")
    site = editor(project)
    form = sent_by(site.page("/rules/edit?name=mine"), "/rules/save")
    project.path.write_text(start + rule.replace("3", '4\nlevel = "mid"'), encoding="utf-8")
    site.post("/rules/save", form | {"title": "backend; \x1b[1;31mdesigner\x1b[0m"})
    merged = {"title": ["backend", "designer"], "max_years": 4, "level": "mid"}
    assert rules(project) == {"mine": merged}
    assert '# Mostly\n  "backend",  # first\n' in project.path.read_text(encoding="utf-8")
    # After a clash, saving again replaces only the key that clashed.
    page = site.post("/rules/save", form | {"max_years": "5"}, 400)
    assert "Most years of experience asked: this was changed" in said(page)
    site.post("/rules/save", sent_by(page, "/rules/save"))
    assert rules(project) == {"mine": merged | {"max_years": 5}}


def test_going_back_in_the_set_up_edits_the_same_rule(project, editor):
    site = editor(project)
    form = sent_by(site.page("/rules/new?setup=1"), "/rules/save")
    site.post("/rules/save?setup=1", form | {"title": "baker", "location": "Berlin"})
    site.post("/rules/save?setup=1", form | {"title": "cook"})
    assert rules(project) == {"mine": {"title": ["cook"]}}
    assert site.get("/rules/new?setup=1", 302).location == "/rules/edit?name=mine&setup=1"


@pytest.mark.parametrize(
    ("key", "typed", "understood"),
    [
        ("location", "Berlin, Munich", ["Berlin: Berlin, Germany", "Munich: Munich, Germany"]),
        ("location", "Amsterdam, New York", ["Amsterdam: Amsterdam, ", "New York: New York"]),
        (
            "location",
            "Albany, New York; Paris, TX",
            ["Albany, New York: ", "Paris, TX: Paris, Texas"],
        ),
        ("location", '"Amsterdam, New York"', ["Amsterdam, New York: Amsterdam, New York"]),
        ("location", "Berlinn", ["Berlinn: no place that we know, so matched as words; did you"]),
        ("title", "backend; designer,\nqa", ["backend", "designer", "qa"]),
        ("company", "Acme, Inc., Globex", ["Acme, Inc.", "Globex"]),
        ("sources", "Acme; Nobody", ["Acme: the board acme-eu", "Nobody: there is no board"]),
    ],
)
def test_a_list_box_says_how_each_term_is_understood(project, editor, key, typed, understood):
    project.configure(sources={"acme-eu": {"spider": "lever", "board": "a", "company": "ACME"}})
    found = editor(project).texts(f"/terms?{urlencode({'key': key, 'text': typed})}", "li")
    assert len(found) == len(understood), found
    assert all(map(str.startswith, found, understood)), found


@given(st.lists(st.text(' ",;a@', min_size=1).map(str.strip).filter(bool), unique=True))
def test_any_terms_come_back_from_their_box_as_they_were(terms):
    for key in ("title", "company"):
        assert split_terms(join_terms(terms, key), key) == terms


def test_a_board_may_be_called_as_the_inbox_calls_it(project, editor):
    project.configure(sources={"gh-1": {"spider": "greenhouse", "board": "one"}})
    project.observe("gh-1", {"1": job("1", company="Acme")})
    save(editor(project), sources="Acme")
    assert rules(project) == {"mine": {"sources": ["gh-1"]}}


def test_the_answer_for_an_unknown_link_stands_by_its_field(project, editor):
    site = editor(project)
    form = sent_by(site.page("/rules/new"), "/rules/save") | {"posting": "https://a.example/1"}
    page = site.post("/rules/preview", form)
    assert "No source reads this board" in page.css("#preview #asked").get()
    assert page.css("#preview .tile")
