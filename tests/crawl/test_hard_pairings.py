"""Rows that are easily taken for the wrong posting: links used again, and rows that look alike."""

from email.utils import formatdate

import pytest

from jobmonitor.core.identity.matcher import match
from jobmonitor.core.identity.traits import Traits
from tests.kit.project import HOOK

TRADES = ["Weaver", "Dyer", "B2B Fuller", "Spinner", "Carder"]
FIELDS = {"title": "title", "url": "url", "location": "place", "description": "text"}


def job(title, link, place="Leeds", **more):
    text = f"{title} wanted: a good {title} does what a {title} must."
    return {
        "title": title,
        "url": f"https://acme.example{link}",
        "place": place,
        "text": text,
    } | more


def numbered(shape):
    return [job(title, shape.format(101 + at)) for at, title in enumerate(TRADES)]


@pytest.fixture
def show(project, server):
    """List the jobs and look."""

    def look(jobs, **fields):
        server.routes["/list"] = {"jobs": jobs}
        source = {"spider": "json", "url": f"{server.origin}/list", "container": "jobs"}
        project.configure(
            sources={"acme": source | {"fields": FIELDS | fields}},
            channels={"hook": HOOK},
            alerts={"all": {"on": ["added", "restored", "deleted"]}},
        )
        project.look("1h")

    return look


def kinds(project):
    return [kind for _, kind, _ in project.alerts()]


def test_a_job_that_is_back_in_a_feed_under_a_later_date_is_announced(project, server):
    def look(dates):
        items = (
            f"<item><title>{title}</title><link>https://acme.example/jobs/{title}</link>"
            f"<pubDate>{formatdate(at)}</pubDate></item>"
            for title, at in dates.items()
        )
        server.routes["/feed"] = f"<rss><channel>{''.join(items)}</channel></rss>".encode()
        project.look("1h")

    source = {"spider": "feed", "url": f"{server.origin}/feed"}
    project.configure(sources={"acme": source}, channels={"hook": HOOK})
    then = project.clock()
    for dates in ({"Dyer": then, "Cook": then}, {"Cook": then}) * 2:
        look(dates)
    assert kinds(project) == []
    look({"Dyer": project.clock(), "Cook": then})
    assert kinds(project) == ["added"]


def test_an_id_that_is_used_again_is_news_while_the_links_gain_noise(project, show):
    show(numbered("/jobs/{}"))
    show(numbered("/jobs/{}/3dbdc05b90a7b9"))
    show(
        [*numbered("/jobs/{}/670479a3fcfe77")[1:], job("Cook", "/jobs/101/670479a3fcfe77", "Oslo")]
    )
    assert kinds(project) == ["added"]


def test_an_id_that_is_used_again_is_news_just_after_an_edit_of_the_fields(project, show):
    show(numbered("/jobs/{}"))
    show([*numbered("/jobs/{}")[1:], job("Cook", "/jobs/101", "Oslo")], department="team")
    assert kinds(project) == ["added"]


@pytest.mark.parametrize(
    ("text", "told"),
    [({}, []), ({"text": "Mind our vats by night, for good pay."}, ["added", "deleted"])],
)
def test_a_link_with_no_id_that_is_back_with_another_text_is_news(project, show, text, told):
    dyer, *others = (job(title, f"/jobs/{title}") for title in ("Dyer", "Cook", "Carder"))
    for jobs in ([dyer, *others], others, [dyer | text, *others]):
        show(jobs)
    assert kinds(project) == told


def test_a_digit_in_one_anchor_does_not_make_the_others_go_by_their_position(project, show):
    for titles in (TRADES, TRADES[1:], TRADES[1:]):
        anchors = (title.lower().replace(" ", "-") for title in titles)
        links = [f"/roles?position={at}#{anchor}" for at, anchor in enumerate(anchors, 1)]
        show(list(map(job, titles, links)))
    assert kinds(project) == ["deleted"]


def test_an_open_posting_goes_before_a_closed_one_that_had_the_link():
    said = {"title": "Nurse", "hashes": frozenset({"row"})}
    key = "https://www.acme.example/jobs/nurse"
    closed = Traits(key.replace("www.", ""), address="//a", is_closed=True, missed_since=1, **said)
    still_open = Traits("https://acme.example/jobs/nurse?ref=mail", **said)
    known = {each.key: each for each in (closed, still_open)}
    listed = {key: Traits(key, address="//a", earlier_keys=(closed.key,), **said)}
    assert match(listed, known).keys == {key: still_open.key}


def test_the_last_of_several_rows_that_look_alike_gets_no_mark():
    def each(*keys, **more):
        said = {"title": "Nurse", "hashes": frozenset({"row"}), "address": "//same"}
        return {key: Traits(key, **said, **more) for key in keys}

    known = each("plain") | each("marked", missed_since=1)
    assert match(each("one", "other"), known, marked={"marked"}).keys == {"one": "plain"}


@pytest.mark.parametrize("fields", [{}, {"id": "title"}], ids=["by link", "by id"])
def test_why_finds_a_posting_by_each_link_that_it_has_had(project, show, fields):
    shapes = ["/jobs/{}", "/careers/{}?lang=en", "/work/with-us/{}"]
    for shape in shapes:
        show(numbered(shape), **fields)
    for shape in shapes:
        (fate,) = project.json("why", f"https://acme.example{shape.format(102)}")
        assert (fate["title"], fate["url"]) == ("Dyer", "https://acme.example/work/with-us/102")
    assert project.json("why", "https://acme.example/jobs/999")[0]["stage"] == "not_listed"
