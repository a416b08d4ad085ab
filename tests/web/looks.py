"""What Chromium can tell of how a page looks."""

# What is wrong with a page: too wide, or text under WCAG's contrast of 4.5 to 1.
FAULTS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const measure = colours => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => v / 255)
      .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const known = {};
  const light = colours => known[colours] ??= measure(colours);
  const behind = e => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  const faults = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
  for (const e of document.querySelectorAll("body *:not(svg *)")) {
    if (![...e.childNodes].some(node => node.nodeType == 3 && node.data.trim())) continue;
    const ratio = light([...behind(e), getComputedStyle(e).color]) / light(behind(e));
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${e.outerHTML.slice(0, 80)}`);
  }
  return faults;
}"""


def assert_fits_and_reads(page):
    """In light, in dark and on a phone."""
    assert page.title().endswith("jobmonitor")
    backgrounds = set()
    for scheme, width in (("dark", 320), ("dark", 800), ("light", 1280)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(FAULTS) == [], (page.url, scheme, width)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
