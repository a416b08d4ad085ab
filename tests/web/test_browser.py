"""The dashboard in real Chromium."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web import scenes

# What is wrong with a page: too wide, or text under WCAG's contrast of 4.5 to 1.
FAULTS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const light = colours => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => v / 255)
      .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = e => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  const faults = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
  for (const e of document.querySelectorAll("body *:not(svg *)")) {
    if (![...e.childNodes].some(node => node.nodeType == 3 && node.data.trim())) continue;
    const ratio = light([...behind(e), getComputedStyle(e).color]) / light(behind(e));
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${e.outerHTML.slice(0, 80)}`);
  }
  return faults;
}"""
FOCUS = """() => [
  document.activeElement.textContent.trim() || document.activeElement.name,
  getComputedStyle(document.activeElement).outlineStyle,
]"""


@pytest.fixture(scope="module")
def in_browser(chromium):
    """Calls a function with a new page. In a thread, since the reactor has this one's loop."""
    from playwright.sync_api import sync_playwright

    def start():
        asyncio.set_event_loop(asyncio.new_event_loop())
        playwright = sync_playwright().start()
        return playwright, playwright.chromium.launch(executable_path=chromium)

    def visit(origin, steps):
        problems = []

        def only_ours(route):
            if route.request.url.startswith(f"{origin}/"):
                return route.continue_()
            problems.append(route.request.url)
            return route.abort()

        with browser.new_context(base_url=origin) as context:
            context.route("**/*", only_ours)
            page = context.new_page()
            page.on("console", lambda message: problems.append(message.text))
            steps(page)
        assert problems == []

    with ThreadPoolExecutor(1) as thread:
        playwright, browser = thread.submit(start).result()
        yield lambda origin, steps: thread.submit(visit, origin, steps).result()
        thread.submit(browser.close).result()
        thread.submit(playwright.stop).result()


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
            assert page.title().endswith("jobmonitor")
            backgrounds = set()
            for scheme, width in (("light", 1280), ("dark", 800), ("dark", 320)):
                page.emulate_media(color_scheme=scheme)
                page.set_viewport_size({"width": width, "height": 800})
                assert page.evaluate(FAULTS) == [], (url, scheme, width)
                backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            assert len(backgrounds) == 2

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
