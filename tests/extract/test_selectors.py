import pytest

from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.queries import check_selector, select
from jobmonitor.extract.selectors import base_url, read_fields, read_rows, read_total, visible

URL = "https://acme.example/careers"
FIELDS = {"title": "h3", "url": "a", "location": ".place"}


def page(markup):
    return parse_html(markup.encode(), None, URL)


def row(name, attributes='class="job"', end="</a></div>"):
    return f'<div {attributes}><a href="/j/{name}"><h3>{name}</h3>{end}'


def rows(markup, item=".job", fields=FIELDS, around="<main>{}</main>"):
    return read_rows(select(page(around.format(markup)), "main"), item, fields, URL)


def titles(found):
    return [f"({each.job.title})" if each.hidden else each.job.title for each in found]


@pytest.mark.parametrize(
    "query", ["a::attr(href)", "h3 ::text", "li:has(a)", "./a/@href", "//a[has-class('x') or (1)]"]
)
def test_valid_selectors_pass(query):
    assert check_selector(query) is None


@pytest.mark.parametrize(
    "query", ["", "a[", "a/@href", "a::href", "a:nope", "//a[", "//li[ends-with(@id, 'x')]", "/\0"]
)
def test_invalid_selectors_are_named(query):
    with pytest.raises(ValueError, match="is not valid"):
        check_selector(query)


def test_select_takes_css_or_xpath():
    found = page("<p class=a>x</p>")
    for query in (".a::text", "//p/text()", ".//p/text()"):
        assert select(found, query).getall() == ["x"]


@pytest.mark.parametrize("query", ["h3", "h3::text", "h3 ::text", "//h3", ".//h3//text()"])
def test_a_title_split_across_tags_is_whole(query):
    markup = "<h3>Senior <b>Py</b>thon<br>Dev<i hidden>old</i></h3>"
    found = rows(f"{row('A')}<div class=job>{markup}</div>", fields={"title": query})
    assert titles(found) == ["A", "Senior Python Dev"]


def test_xpath_text_leaves_out_a_badge():
    found = page("<h3>Welder <b>New</b></h3><h3>Other</h3>")
    assert read_fields(found, {"title": "//h3/text()"}, URL).title == "Welder"


def test_fields_of_a_page():
    found = page("""
        <dialog><h1>Cookies</h1></dialog>
        <h1>Welder<span class="sr-only">(new tab)</span><script>x</script></h1>
        <i>Oslo</i><i style="display: none">Old</i><i>Bergen<br>Bodø,<br>Norway</i>
        <p class=when><time datetime="2026-01-02">3 days ago</time></p>
        <div class=text hidden><p>a &lt;b&gt;</p><div class=text>c</div><p hidden>d</p></div>
    """)
    fields = {"title": "h1", "location": "i", "posted_at": ".when", "description": ".text"}
    job = read_fields(found, fields, URL)
    assert job.title == "Welder"
    assert job.locations == ("Oslo", "Bergen", "Bodø, Norway")
    assert job.posted_at == "2026-01-02T00:00:00Z"
    assert job.description == "a <b>\n\nc"


def test_a_page_hidden_until_a_script_runs_is_read():
    found = page("<dialog><h1>Cookies</h1></dialog><div aria-hidden=true><h1>Welder</h1></div>")
    assert read_fields(found, {"title": "h1"}, URL).title == "Welder"


@pytest.mark.parametrize("query", ["a", "a::attr(href)", ".//a/@href", "h3", ".job"])
def test_a_url_selector_finds_the_href(query):
    assert rows(row("A"), fields={"url": query})[0].job.url == "https://acme.example/j/A"


def test_ids_and_rows_without_fields():
    markup = row("A", 'class="job" data-id="7"') + '<div class="job"></div>'
    found = rows(markup, fields=FIELDS | {"id": "::attr(data-id)"})
    assert [(each.id, each.job.title) for each in found] == [("7", "A"), (None, None)]


@pytest.mark.parametrize(
    "decoy",
    [
        f"<dialog open>{row('X')}</dialog>",
        f'<div class="modal fade">{row("X")}</div>',
        f'<div role="dialog">{row("X")}</div>',
    ],
)
@pytest.mark.parametrize("end", ["</a></div>", "</a>"])
def test_a_row_in_a_dialog_is_left_out_and_a_template_is_no_row(decoy, end):
    template = f"<template>{row('Y')}</template>"
    found = rows(row("A", end=end) + decoy + template + row("B", end=end))
    assert titles(found) == ["A", "(X)", "B"]


@pytest.mark.parametrize(
    "marked",
    [
        f'<div class="ad">{row("X")}</div>',
        row("X", 'class="job advert"'),
        row("X", 'class="job sponsored"'),
        row("X").replace("<a ", '<a rel="nofollow sponsored" '),
    ],
)
@pytest.mark.parametrize("end", ["</a></div>", "</a>"])
def test_a_row_is_an_advert_only_if_it_leads_elsewhere(marked, end):
    advert = marked.replace("/j/X", "https://courses.example/j/X")
    assert titles(rows(row("A", end=end) + advert + row("B", end=end))) == ["A", "(X)", "B"]
    assert titles(rows(row("A", end=end) + marked + row("B", end=end))) == ["A", "X", "B"]


def test_a_posting_may_be_called_an_ad():
    assert titles(rows(row("A", 'class="job job-ad"'))) == ["A"]
    assert titles(rows(row("A", 'class="ad"'), item="div.ad")) == ["A"]


def test_a_container_in_a_modal_holds_no_rows():
    assert rows(row("A"), around="<dialog><main>{}</main></dialog>") == []
    assert titles(rows(row("A"), around="<body class=modal><main>{}</main>")) == ["A"]


def test_unclosed_rows_keep_their_own_fields():
    markup = (
        row("A", end="")
        + row("X", 'class="job ad"', end="")
        + row("H", 'class="job" hidden', end="")
        + row("B", end="<i class=place>Oslo")
        + row("C", end="<i class=place>Bergen")
    )
    whole = page(f"<main>{markup}")
    before = whole.get()
    found = read_rows(select(whole, "main"), ".job", FIELDS, URL)
    assert titles(found) == ["A", "X", "H", "B", "C"]
    assert [each.job.locations for each in found] == [(), (), (), ("Oslo",), ("Bergen",)]
    assert whole.get() == before


def test_rows_are_read_once_and_only_inside_their_containers():
    around = row("X") + "<main><main>{}</main></main>"
    assert titles(rows(row("A"), item="//div", around=around)) == ["A"]


def test_a_hidden_row_is_doubted_unless_its_link_is_like_the_others():
    hidden = [row(name, 'class="job" style="display:none"') for name in ("B", "C", "D", "{{x}}")]
    assert titles(rows(row("A") + hidden[0] + hidden[1])) == ["A", "B", "C"]
    assert titles(rows(row("A") + hidden[0].replace("/j/B", "/newsletter"))) == ["A", "(B)"]
    assert titles(rows("".join(hidden))) == ["B", "C", "D", "({{x}})"]
    assert titles(rows(row("A"), around="<div hidden><main>{}</main></div>")) == ["A"]


def test_visible():
    wrappers = ("template", "dialog", "div hidden", "div aria-hidden=true", "div aria-hidden=false")
    markup = "".join(f"<{tag}><b>{tag}</b></{tag.split()[0]}>" for tag in wrappers)
    found = visible(select(page(markup + '<b style="color:red; DISPLAY :none">x</b>'), "b"))
    assert [each.root.text for each in found] == ["div aria-hidden=false"]


def test_base_url():
    assert base_url(page('<base target=_top><base href="/en/">'), URL) == "https://acme.example/en/"
    assert base_url(page('<base href="javascript:x">'), URL) == URL


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Showing 1-10 of <b>1,234</b> jobs", 1234),
        ("Jobs 1 to 10 of 28", 28),
        ("Showing 10 of 28", 28),
        ("1\u202f234 offres", 1234),
        ("1.234 Stellen", 1234),
        ("Page 1 of 3 (28 jobs)", 28),
        ("28 jobs, 10 per page", 28),
        ("0 jobs", 0),
        ("No open positions", 0),
        ("28</p><p>28 jobs</p><p hidden>0", 28),
        *((text, None) for text in ("Page 1 of 3", "1 / 3", "1-10", "1,000+ jobs", "1.2k jobs")),
        *((text, None) for text in ("12 jobs in 3 towns", "About 200", "Jobs", "1</p><p>2")),
    ],
)
def test_total(text, total):
    assert read_total(page(f"<p>{text}</p>"), "p") == total


def test_a_total_in_an_attribute():
    assert read_total(page("<ul data-total=28></ul>"), "ul::attr(data-total)") == 28
