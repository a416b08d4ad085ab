import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobmonitor.extract.text import clean, html_to_text, join_html


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("  Data\xa0\n Engineer\t", "Data Engineer"),
        ("Engineer\r\nBcc: x@example.org", "Engineer Bcc: x@example.org"),
        ("a\x00b\x1b\x9b\ud83d\u202e c", "ab c"),
        ("a \u200b b", "a b"),
        ("Montre\u0301al", "Montréal"),
        ("👩\u200d💻", "👩\u200d💻"),
        ("<b>x</b> &amp;", "<b>x</b> &amp;"),
        (0, "0"),
        (12.0, "12"),
        (1.5, "1.5"),
        *((junk, None) for junk in (None, "", " \x00", True, [], ["a"], {}, float("nan"))),
    ],
)
def test_clean_gives_one_plain_line(value, text):
    assert clean(value) == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(codec=None)))
def test_clean_text_can_be_stored_and_cleaned_again(value):
    text = clean(value)
    assert clean(text) == text
    assert len((text or "x").encode().decode().splitlines()) == 1


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h2>Role</h2>\n<p>Build\n things</p>", "Role\n\nBuild things"),
        ("<p>Do:</p><ul><li>a<li><p>b</p></li><li> </li></ul>end", "Do:\n\n- a\n- b\n\nend"),
        ("a<br>b<BR/><br />c", "a\nb\n\nc"),
        ("<b>Eng</b>ineer", "Engineer"),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"),
        ("a<script>if (x<y) '<p>'</script><STYLE>p{}</STYLE><!-- <p>x -->b", "ab"),
        ("<a title='a > b' href=x>link</a>", "link"),
        ("<p>&lt;b&gt; R&amp;D&nbsp;&#233;&#27;</p>", "<b> R&D é"),
        ("<p>1 < 2, write to <jobs@example.org></p>", "1 < 2, write to <jobs@example.org>"),
        ("One\r\ntwo\n\n\n\nx<y", "One\ntwo\n\nx<y"),
        ("<p>cut</stro", "cut"),
        ("<![CDATA[<p>a</p>]]>", "a"),
        ("a&#" + "9" * 5000 + ";", "a"),
        ("<p>&nbsp;</p>", None),
        (7, "7"),
        (["<p>a</p>"], None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_html_becomes_laid_out_text(markup, text):
    assert html_to_text(markup) == text


def test_markup_alone_changes_no_word():
    plain = html_to_text("<p>We build boats.</p><ul><li>Sail</li></ul>")
    fancy = html_to_text(
        '<div class="x">We <em>bu</em>ild<br>boats<span>.</span></div><ol><li><p>Sail</ol>'
    )
    assert plain.split() == fancy.split()


@pytest.mark.parametrize("unit", ["<a ", "<a x='", "<!--", "<script>", "<li>", "<a =  "])
def test_endless_open_constructs_hold_no_text(unit):
    assert html_to_text("<p>kept</p>" + unit * 50_000) == "kept"


def test_fragments_are_read_apart():
    assert join_html("<p>a<!--", None, "", "<li>b") == "a\n\n- b"
    assert join_html(None, {}) is None
