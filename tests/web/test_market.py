"""The market's pages: choosing it, who hires, and a rule that would flood."""

from jobmonitor.services import floods
from tests.kit.market import MockMarket

WANTED = ("Backend Engineer", "Berlin, Germany")
RULE = {"mine": {"title": ["backend"], "location": ["Germany"]}}
A, B = "greenhouse:acme", "lever:bolt"


def text_of(page):
    return " ".join(" ".join(page.css("main ::text").getall()).split())


def test_a_newcomer_says_what_they_want_and_sees_the_cost_first(project, server, editor):
    user = editor(project, server.origin)
    assert user.page("/setup").css("#market a::attr(href)").get() == "/rules/new?setup=1"
    page = user.post("/rules/save?setup=1", {"name": "mine", "role": "nurse", "on": "added"})
    assert page.css("#cost dt::text").getall()[:4] == ["Boards", "Requests", "Disk", "Time"]
    assert "names no place, so it may send hundreds" in text_of(page)
    assert project.config.market is None

    page = user.post("/market/on?setup=1", {"origin": "http://127.0.0.1:9"})
    assert project.config.written["market"] == {"origin": server.origin}
    assert "Matches appear here as the boards are read" in text_of(page)
    assert "No sources yet" not in text_of(user.page("/"))
    assert "Watch the whole market?" in text_of(user.post("/market/off"))


def test_who_hires_and_one_click_to_watch_or_exclude(project, server, editor):
    market = MockMarket(project, server)
    project.configure(alerts={"mine": RULE["mine"] | {"tags": ["market"]}})
    market.board(A, WANTED)
    market.board(B, WANTED, ("Baker", "Berlin"))
    market.board("lever:cask", ("Baker", "Berlin"))
    market.sweep()
    market.board(B, ("Backend Lead", "Munich"))
    market.sweep(after="2h")
    user = editor(project)

    def rows():
        return user.texts("/hiring?rule=mine", "#hirers tbody td:not(:last-child)")

    assert rows() == [f"Bolt{B}", "2", "1", f"Acme{A}", "1", "0"]
    counted = project.json("stats", "--rule", "mine", "--since", "30d")
    assert [(row["company"], row["open"]) for row in counted] == [("Bolt", 2), ("Acme", 1)]
    assert "part of the market" in text_of(user.page(f"/source?name={A}"))
    assert "100% of the market's 3 living boards" in text_of(user.page("/"))

    user.post("/market/watch", {"name": B})
    user.post("/market/exclude", {"name": A})
    assert rows() == ["Boltbolt", "2", "1"]
    assert user.get(f"/source?name={B}", 302).location == "/source?name=bolt"
    assert market.sweep("--all") == ["lever:cask"]
    user.post("/market/include", {"name": A})
    assert len(rows()) == 6
    user.post("/market/watch", {"name": "lever:unknown"}, status=400)


def test_a_rule_that_would_flood_is_saved_only_when_asked_again(
    project, server, editor, monkeypatch
):
    market = MockMarket(project, server)
    market.board(B, WANTED, *((f"Baker {number}", "Berlin") for number in range(20)))
    market.sweep()
    monkeypatch.setattr(floods, "_NEW_IN_A_DAY", 10)
    user, broad = editor(project), {"name": "broad", "location": "Berlin", "on": "added"}
    assert "about 210 alerts a day" in user.post("/rules/save", broad).css("#flood::text").get()
    user.post("/rules/save", broad | {"name": "narrow", "title": "backend"})
    assert list(project.config.written["alerts"]) == ["narrow"]
    user.post("/rules/save", broad | {"anyway": "1"})
    assert "about 210 alerts a day" in project.cli("rules", "test", "--rule", "broad").output
