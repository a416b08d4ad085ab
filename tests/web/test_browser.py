"""The dashboard in real Chromium."""

import pytest

from tests.web import scenes
from tests.web.looks import assert_fits_and_reads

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
        for _ in range(40):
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
