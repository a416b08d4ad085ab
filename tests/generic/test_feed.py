import pytest

from tests.kit.markup import page
from tests.kit.project import changed, codes


def item(number, more=""):
    link = f"<link>https://acme.example/{number}</link>"
    return f"<item><title>Cook {number}</title>{link}{more}</item>"


def rss(*items):
    return f"<rss><channel><title>Jobs</title>{''.join(items)}</channel></rss>".encode()


ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://acme.example/jobs/">
<entry><id>tag:acme,1</id><title type="html">R&amp;amp;D &lt;b>lead&lt;/b></title>
<link rel="enclosure" href="logo.png"/><link href="1"/>
<published>2025-03-01T10:00:00+01:00</published><updated>2026-01-01T00:00:00Z</updated>
<summary>Short</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>Two</p></div></content>
</entry></feed>"""
RDF = b"""<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns="http://purl.org/rss/1.0/"><channel/>%s</r:RDF>"""


def test_a_feed_is_a_healthy_window_that_alerts_and_closes_nothing(project, server, follow):
    server.routes["/feed"] = rss(item(1), item(2))
    run = follow("feed", "/feed")
    assert (run["outcome"], codes(run), run["baseline"]) == ("partial", ["window"], True)
    server.routes["/feed"] = rss(item(3), item(2))
    for _ in range(4):
        assert codes(project.look()) == ["window"]
    assert project.alerts() == [("hook", "added", "https://acme.example/3")]
    assert set(project.states().values()) == {"active"}
    assert project.json("status")[0]["health"] == "healthy"


def test_atom(project, server, follow):
    server.routes["/feed"] = ATOM
    follow("feed", "/feed")
    (job,) = project.json("jobs")
    assert (job["id"], job["title"]) == ("tag:acme,1", "R&D lead")
    assert (job["url"], job["description"]) == ("https://acme.example/jobs/1", "One\n\nTwo")
    assert job["posted_at"].startswith("2025-03-01T09:00:00")


def test_atom_text_is_plain_unless_it_says_otherwise(project, server, follow):
    server.routes["/feed"] = b"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Dev</title>
    <link href="https://acme.example/1"/><summary>List&lt;T&gt; &amp;amp;</summary>
    </entry></feed>"""
    follow("feed", "/feed")
    assert project.json("jobs")[0]["description"] == "List<T> &amp;"


def test_a_stray_character_does_not_stop_a_feed(project, server, follow):
    titles = {
        "Sales & Service at AT&T": "Sales & Service at AT&T",
        "Lead &raquo; Sales&nbsp;Team": "Lead » Sales Team",
        "A&#0;B&#xD800;C&#27;&#99999999;": "ABC",
        "R&D; &#60;b&#x3e; &amp;lt; caf&#233;": "R&D; <b> < café",
        "Cook < 20 hours": "Cook < 20 hours",
        "<![CDATA[Q&A &raquo; < 5]]>": "Q&A » < 5",
    }
    link = "https://acme.example/job?id={}&copy=1"
    server.routes["/feed"] = rss(
        *(
            f"<item><title>{title}</title><link>{link.format(number)}</link></item>"
            for number, title in enumerate(titles)
        )
    )
    assert codes(follow("feed", "/feed")) == ["window"]
    assert {job["url"]: job["title"] for job in project.json("jobs")} == {
        link.format(number): title for number, title in enumerate(titles.values())
    }


def test_rss_1(server, follow):
    server.routes["/feed"] = RDF % item(1).encode()
    assert follow("feed", "/feed")["listed"] == 1


def test_an_entry_is_known_by_its_guid_unless_others_share_it(project, server, follow):
    shared = [item(number, "<guid>job</guid>") for number in (3, 4)]
    server.routes["/feed"] = rss(item(1, "<guid>https://a.example/7?utm_id=1</guid>"), *shared)
    assert follow("feed", "/feed")["listed"] == 3
    server.routes["/feed"] = rss(item(2, "<guid>https://a.example/7?utm_id=2</guid>"), *shared)
    assert changed(project.look()) == {"modified": 1, "unchanged": 2}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (rss(item(1), item(2))[:-30], "bad_format"),
        (page(body='<input type="password">'), "challenge"),
        (rss(item("1 & 2"), item(2))[:-16], "bad_format"),
        (page(body="Back soon"), "bad_format"),
        (b"<error>busy</error>", "bad_format"),
        (b"<rss/>", "bad_format"),
        (b"", "empty_body"),
        (rss(), "empty_unconfirmed"),
        (rss("<item/>", "<item/>", item(1)), "rows_invalid"),
        (b'<!DOCTYPE rss [<!ENTITY a "aaaa">]>' + rss(item("&a;")), "limit_exceeded"),
    ],
)
def test_anything_but_a_whole_feed_is_degraded(project, server, follow, body, code):
    server.routes["/feed"] = body
    run = follow("feed", "/feed")
    assert (run["outcome"], codes(run)[-1], project.json("jobs")) == ("degraded", code, [])
