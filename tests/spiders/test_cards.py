import pytest
from parsel import Selector

from jobmonitor.spiders.boards._cards import cards

LINK = '<a href="{0}">Job {0}</a>'
PLACE = '<span class="jobLocation">Town {0}</span>'
FORM = '<form><select class="location"><option>Anywhere</option></select></form>'
THEMES = [
    f"<li>{LINK}{PLACE}</li>",
    f"<table><tr><td>{LINK}</td><td>{PLACE}</td></tr></table>",
    f"<div><div><p>{LINK}</p></div><p>{PLACE}</p></div>",
    f'<a href="{{0}}"><h3>Job {{0}}</h3>{PLACE}</a>',
    f'<article><h3>Job {{0}}</h3>{PLACE}<ul><li><a href="{{0}}">Apply</a></li></ul></article>',
    f'<div><a href="{{0}}"><img></a><h3>{LINK}</h3>{PLACE}</div>',
    f'<li>{LINK}<p class="location"><b>Ort</b> Town {{0}}</p></li>',
    f'<li>{LINK}<i class="location-icon"></i><p class="location">Location: Town {{0}}</p></li>',
]


def read(body):
    page = Selector(f"<html><body>{body}</body></html>")
    found = cards((link.get("href"), link) for link in page.root.iter("a"))
    return [(card.title, card.values("location")) for card in found]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("count", [1, 3])
def test_a_posting_reads_the_same_in_any_theme_alone_or_among_others(theme, count):
    rows = "".join(theme.format(number) for number in range(count))
    expected = [(f"Job {number}", [f"Town {number}"]) for number in range(count)]
    assert read(f"<div>{FORM}<div><h2>Open roles</h2>{rows}</div></div>") == expected


def test_a_posting_that_is_also_featured_is_read_from_its_row():
    featured = '<aside><li><a href="1">Hot job!</a></li></aside>'
    assert read(featured + THEMES[0].format(1)) == [("Job 1", ["Town 1"])]
