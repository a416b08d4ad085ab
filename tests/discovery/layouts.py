"""Whole careers pages, made from the layouts in `layouts.toml`."""

import re
import tomllib
from pathlib import Path

LAYOUTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
TEXT = "You will look after our looms, and teach others to. " * 6
DEPARTMENTS = ["Engineering", "Operations", "Customer Success"]

PAGE = """<html><head><title>Careers | Acme</title></head><body>
<header><a href="/">Acme</a><ul><li><a href="/products">Products</a></li>
<li><a href="/developers">Developers</a></li><li><a href="/careers">Careers</a></li></ul></header>
<div><h1>Careers at Acme</h1><p>We weave cloth in three countries.</p>{}
<div><h2>Voices</h2>
<div><img src="a.png"><p>“A good place.”</p><h3>Maria Keller</h3><p>Senior Engineer</p></div>
<div><img src="b.png"><p>“I learn a lot.”</p><h3>Tom Berg</h3><p>Sales Manager</p></div>
<div><img src="c.png"><p>“Never dull.”</p><h3>Li Wei</h3><p>Product Designer</p></div></div>
<div><h2>From the blog</h2>
<div><h3><a href="/blog/day">A day with our data analyst</a></h3></div>
<div><h3><a href="/blog/cfo">Acme names new finance director</a></h3></div></div></div>
<footer><a href="/imprint">Imprint</a><p>Hamburg</p></footer></body></html>"""


def build(layout, jobs):
    """The page for these titles and places, and what should be read from it."""

    def filled(template, n, rows=""):
        title, place = jobs[n]
        slug = re.sub(r"\W+", "-", title.lower()).strip("-")
        some = layout.get("some", "") * (n % 2)
        values = {"t": title, "p": place, "d": DEPARTMENTS[n // 2 % 3], "n": n + 1, "s": slug}
        return template.format(rows, text=TEXT, some=some, **values)

    numbers = range(len(jobs))
    third = layout.get("other_row", layout["row"])
    rows = first = [filled(third if n == 2 else layout["row"], n) for n in numbers]
    places = [place if "{p}" in layout["row"] else "" for _, place in jobs]
    if group := layout.get("group"):
        rows = [filled(group, n, "".join(rows[n : n + 2])) for n in numbers[::2]]
        places = [jobs[n - n % 2][1] for n in numbers] if "{p}" in group else places
    again = "".join(filled(layout.get("again", ""), n) for n in numbers)
    html = layout["around"].format("".join(rows), again=again, first="".join(first[:1]), text=TEXT)
    titles = [layout.get("title", "{t}").format(t=title) for title, _ in jobs]
    return PAGE.format(html), list(zip(titles, places, strict=True))
