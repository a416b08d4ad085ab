"""The dashboard in real Chromium."""

import pytest

from jobmonitor.web.site import Editing
from tests.kit.project import job
from tests.web import scenes
from tests.web.looks import assert_fits_and_reads

expect = pytest.importorskip("playwright.sync_api").expect

FOCUS = """() => [
  document.activeElement.textContent.trim() || document.activeElement.name,
  getComputedStyle(document.activeElement).outlineStyle,
]"""


@pytest.mark.parametrize("scene", [scenes.ordinary, scenes.hostile, None])
def test_every_page_fits_and_reads_in_light_dark_and_on_a_phone(
    project, reader, served, in_browser, scene
):
    if scene:
        scene(project)
    fullest = {}  # The longest page of each kind.
    for url, _ in sorted(scenes.crawl(reader(project)).items(), key=lambda p: len(p[1].get())):
        fullest[url.partition("?")[0]] = url

    def steps(page):
        for url in fullest.values():
            page.goto(url)
            assert_fits_and_reads(page)

    in_browser(served(project), steps)


def test_the_keyboard_alone_leads_from_a_search_to_a_runs_evidence(project, served, in_browser):
    scenes.ordinary(project)

    def tab_to(page, start):
        for _ in range(80):
            page.keyboard.press("Tab")
            label, outline = page.evaluate(FOCUS)
            assert outline == "solid", label
            if label.startswith(start):
                return
        pytest.fail(f"Tab never reached {start}")

    def enter(page):
        with page.expect_navigation():
            page.keyboard.press("Enter")

    def steps(page):
        page.goto("/")
        tab_to(page, "q")
        page.keyboard.type("other")
        enter(page)
        tab_to(page, "Skip to content")
        page.keyboard.press("Enter")
        page.keyboard.press("Tab")
        assert page.evaluate(FOCUS)[0] == "Follow as a feed"
        for label in ("Engineer other", "globex"):
            tab_to(page, label)
            enter(page)
        tab_to(page, "1 period we could not see")
        page.keyboard.press("Enter")
        assert page.locator("#gaps li").is_visible()
        tab_to(page, "2 Mar 2026")
        enter(page)
        assert page.locator("pre").inner_text() == "Back soon"

    in_browser(served(project), steps)


def test_back_shows_the_fields_of_the_results_in_view(project, served, in_browser):
    scenes.ordinary(project)

    def steps(page):
        page.goto("/jobs?q=baker")
        page.get_by_label("Words").fill("developer")
        page.get_by_label("Order").select_option("title")
        with page.expect_navigation():
            page.get_by_role("button", name="Search").click()
        page.go_back()
        expect(page.locator(".entry .title")).to_have_text(["Senior Baker"])
        expect(page.get_by_label("Words")).to_have_value("baker")
        expect(page.get_by_label("Order")).to_have_value("")

    in_browser(served(project), steps)


def test_keys_mark_a_job_in_place_write_its_note_and_hide_all_its_copies(
    project, served, in_browser
):
    same = {"title": "Cook", "description": "Cook lunch."}
    copies = {place: job(place, locations=(place,), **same) for place in ("Berlin", "Lisbon")}
    project.observe("acme", copies | {"baker": job("baker", title="Baker")})

    def press(page, keys, mark, row):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator(".marking").nth(row)).to_have_attribute("data-mark", mark)

    def steps(page):
        page.goto("/jobs")
        press(page, "js", "saved", 0)
        press(page, "a", "applied", 0)
        page.keyboard.press("n")
        page.keyboard.type("ask sara / joe")
        page.get_by_role("button", name="Save note").click()
        expect(page.locator(".note")).to_have_text("ask sara / joe")
        press(page, "jx", "hidden", 1)
        press(page, "x", "", 1)
        press(page, "x", "hidden", 1)
        assert_fits_and_reads(page)
        page.goto("/marks?mark=applied")
        page.get_by_role("link", name="Baker").click()
        page.wait_for_load_state()
        with page.expect_navigation():
            page.keyboard.press("i")
        expect(page.get_by_role("status")).to_have_text('Marked "Baker" interviewing.')
        assert_fits_and_reads(page)

    in_browser(served(project, editing=Editing()), steps)
    found = {p["id"]: (p["mark"], p["note"]) for p in project.json("jobs", "--state", "all")}
    hidden = dict.fromkeys(copies, ("hidden", None))
    assert found == hidden | {"baker": ("interviewing", "ask sara / joe")}


def test_a_double_click_back_and_a_second_tab_lose_no_mark(project, served, in_browser):
    project.observe("acme", {})
    project.observe("acme", {key: job(key, title=key) for key in ("Cook", "Baker")})

    def steps(page):
        page.goto("/")
        older = page.context.new_page()
        older.goto("/jobs")
        row = page.locator("#new .entry", has_text="Baker")
        row.get_by_role("button", name="Applied").dblclick()
        expect(page.locator("#unread")).to_have_text("1")
        page.keyboard.press("a")
        older.locator(".entry", has_text="Baker").get_by_role("button", name="Save").click()
        expect(older.get_by_role("alert")).to_contain_text("was marked applied")
        page.goto("/jobs")
        page.locator(".entry", has_text="Cook").get_by_role("button", name="Save").click()
        expect(page.locator("#last")).to_contain_text("Cook")
        page.goto("/sources")
        page.go_back()
        expect(page.locator(".marking .badge")).to_have_text(["Applied", "Saved"])
        with page.expect_navigation():
            page.keyboard.press("u")
        expect(page.locator(".marking .badge")).to_have_text(["Applied"])

    in_browser(served(project, editing=Editing()), steps)


def test_on_a_phone_results_and_a_postings_text_come_first(project, served, in_browser):
    scenes.ordinary(project)

    def steps(page):
        page.set_viewport_size({"width": 375, "height": 667})
        page.goto("/jobs")
        expect(page.locator(".entry").first).to_be_in_viewport()
        page.get_by_text("Narrow down").click()
        with page.expect_navigation():
            page.get_by_role("link", name="Senior 1").click()
        expect(page.locator("#facets [aria-current]")).to_be_visible()
        page.get_by_text("Filters", exact=True).click()
        page.get_by_label("Place").fill("Berlinn")
        expect(page.locator(".understood")).to_contain_text('did you mean "Berlin')
        page.goto("/posting?source=acme&id=kept")
        expect(page.locator(".text")).to_be_in_viewport()

    in_browser(served(project, editing=Editing()), steps)
