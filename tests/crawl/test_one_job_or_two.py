"""Whether a row is a posting that we know, through the whole engine."""

import json
from email.utils import formatdate

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.mail import text_of
from tests.kit.markup import page
from tests.kit.project import HOOK, changed
from tests.repair.test_repair import lever

EVERYTHING = {"all": {"on": ["added", "restored", "modified", "deleted"]}}
WEAVING = "Weave the cloth for our coats, and keep four looms running through the day."
QUARRYING = "Blast and cut stone at the quarry, where you lead a crew of six."
OTHERS = [
    {"url": "/jobs/night-porter", "title": "Night Porter", "place": "York", "text": "Keep watch."},
    {"url": "/jobs/dyer", "title": "Dyer", "place": "York", "text": "Dye wool in vats."},
]


def job(url, title, place="Leeds", text=None, **more):
    return {"url": url, "title": title, "place": place, "text": text, **more}


@pytest.fixture(params=["rows", "own pages"])
def lists(request, project, server):
    """Show these jobs, with their texts in the rows or on their own pages, and look."""
    fields = {"title": "h3", "url": "a::attr(href)", "location": "i"}
    texts = {"description": "p"}
    has_pages = request.param == "own pages"
    keys = {"fields": fields, "detail": texts} if has_pages else {"fields": fields | texts}
    source = {"spider": "html", "url": f"{server.origin}/list", "container": "ul", "item": "li"}
    project.configure(sources={"acme": source | keys}, channels={"hook": HOOK}, alerts=EVERYTHING)

    def show(*jobs):
        row = '<li><a href="{url}"><h3>{title}</h3></a><i>{place}</i><p>{text}</p></li>'
        jobs = [each | {"text": each["text"] or f"About {each['title']}."} for each in jobs]
        server.routes["/list"] = page(
            body=f"<ul>{''.join(row.format(**each) for each in jobs)}</ul>"
        )
        for each in jobs:
            server.routes[each["url"]] = page(body=f"<p>{each['text']}</p>")
        return changed(project.look())

    return show


def news(project):
    return sorted(kind for _, kind, _ in project.alerts())


def marked(project, mark="applied"):
    return [(each["title"], each["state"]) for each in project.json("jobs", "--mark", mark)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/jobs/b2b-sales-manager", "/jobs/b2b-marketing-manager"),
        ("/jobs/3d-character-artist", "/jobs/3d-environment-artist"),
        ("/jobs/2nd-shift-welder", "/jobs/2nd-shift-supervisor"),
        ("/stores/1042/cashier", "/stores/1042/store-manager"),
        ("/stores/1042/cashier", "/stores/1042/head-cashier"),
        ("/10115-berlin/verkaeufer", "/10115-berlin/buchhalter"),
        ("/2026/11/youth-worker", "/2026/11/youth-support-worker"),
        ("/jobs/360-recruiter", "/jobs/360-recruitment-lead"),
    ],
)
def test_a_shared_number_that_is_no_id_joins_no_jobs(project, server, lists, before, after):
    old, new = (link.rpartition("/")[2].replace("-", " ").title() for link in (before, after))
    lists(job(before, old), *OTHERS)
    project.cli("mark", server.origin + before, "applied")
    for _ in range(2):
        lists(job(after, new), *OTHERS)
    assert (news(project), marked(project)) == (["added", "deleted"], [(old, "deleted")])


def test_the_same_titles_in_another_town_are_other_jobs(project, lists):
    def in_town(town):
        return [job(f"/jobs/{town}/{t}".lower(), t, town) for t in ("Cook", "Nurse", "Porter")]

    lists(*in_town("London"), OTHERS[0])
    assert lists(*in_town("Leeds"), OTHERS[0]) == {"added": 3, "pending_delete": 3, "unchanged": 1}


def test_another_job_under_a_link_with_an_id_is_announced(project, server, lists):
    lists(job("/jobs/4702", "Engineer 2", "Lisbon", WEAVING), *OTHERS)
    project.cli("mark", f"{server.origin}/jobs/4702", "applied")
    for _ in range(3):
        lists(job("/jobs/4702", "Quarry Engineer", "Oslo", QUARRYING), *OTHERS)
    assert (news(project), marked(project)) == (["added", "deleted"], [("Engineer 2", "deleted")])


def test_a_new_title_and_slug_over_the_same_text_is_an_edit(project, server, lists):
    lists(job("/jobs/weaver", "Weaver", text=WEAVING), *OTHERS)
    project.cli("mark", f"{server.origin}/jobs/weaver", "applied")
    for _ in range(2):
        lists(job("/jobs/senior-weaver", "Senior Weaver", text=WEAVING), *OTHERS)
    assert (news(project), marked(project)) == (["modified"], [("Senior Weaver", "active")])


def test_a_text_that_every_posting_has_joins_no_jobs(project, lists):
    others = [each | {"text": WEAVING} for each in OTHERS]
    lists(job("/jobs/weaver", "Weaver", text=WEAVING), *others)
    lists(job("/jobs/senior-weaver", "Senior Weaver", text=WEAVING), *others)
    assert news(project) == ["added"]


@pytest.mark.parametrize("text", [WEAVING, QUARRYING])
def test_a_feed_may_use_a_link_again(project, server, text):
    def show(*entries):
        item = "<item><title>{}</title><link>{}</link><description>{}</description>{}</item>"
        date = f"<pubDate>{formatdate(project.clock())}</pubDate>"
        items = "".join(item.format(*entry, date) for entry in entries)
        server.routes["/feed"] = f"<rss><channel>{items}</channel></rss>".encode()
        project.look()

    source = {"spider": "feed", "url": f"{server.origin}/feed"}
    project.configure(sources={"acme": source}, channels={"hook": HOOK})
    cook = ("Cook", "/jobs/cook", "Cook soup.")
    show(cook, ("Nurse", "/jobs/nurse", WEAVING))
    show(cook)
    project.clock.advance("180d")
    for _ in range(2):
        show(cook, ("Nurse", "/jobs/nurse", text))
    assert project.alerts() == [("hook", "added", f"{server.origin}/jobs/nurse")]


@pytest.mark.parametrize("can_be_told_apart", [True, False])
def test_a_mark_follows_a_repair_only_to_its_own_job(project, server, board, can_be_told_apart):
    teams = {1: ("Payments", WEAVING), 2: ("Games", QUARRYING)}
    for each in board.jobs.values():
        each["place"] = "Berlin"
    for key, (_, text) in teams.items():
        board.jobs[key] = {"title": "Software Engineer", "place": "Berlin", "text": text}
    project.configure(sources={"acme": board.greenhouse()}, channels={"hook": HOOK})
    project.look()
    project.cli("mark", "acme:1", "interviewing")
    board.faults["api"] = Answer(status=404)
    moved = lever(board.jobs)
    for row, (team, text) in zip(moved, teams.values() if can_be_told_apart else (), strict=False):
        row["categories"]["department"], row["descriptionPlain"] = team, f"{text} Join us."
        row["description"] = row["descriptionPlain"]
    server.routes["/v0/postings/acme"] = moved[::-1]
    project.cli("repair", "acme", "--apply")
    project.look()
    (mine,) = project.json("jobs", "--mark", "interviewing")
    assert mine["id"] == ("lever-1" if can_be_told_apart else "1")


def test_a_job_with_two_pages_is_told_once(project, server):
    def publish(*paths):
        entries = "".join(f"<url><loc>{server.origin}{path}</loc></url>" for path in paths)
        server.routes["/map.xml"] = f"<urlset>{entries}</urlset>"
        project.look()

    for path, title in {
        "/vacancy/1": "Cook",
        "/vacancy/2": "Dyer",
        "/nl-be/vacancy/2": "Verver",
    }.items():
        markup = {
            "@type": "JobPosting",
            "title": title,
            "description": title,
            "identifier": path[-1],
        }
        server.routes[path] = (
            f'<html><head><link rel="canonical" href="/vacancy/{path[-1]}">'
            f'<script type="application/ld+json">{json.dumps(markup)}</script></head></html>'
        )
    source = {"spider": "sitemap", "url": f"{server.origin}/map.xml"}
    project.configure(sources={"acme": source}, channels={"hook": HOOK})
    publish("/vacancy/1")
    publish("/vacancy/1", "/nl-be/vacancy/2", "/vacancy/2")
    assert project.alerts() == [("hook", "added", f"{server.origin}/vacancy/2")]


@pytest.mark.parametrize(
    ("title", "text", "is_a_repost"),
    [
        ("Loom Mechanic", f"{WEAVING} Apply by 1 February.", True),
        ("Loom Mechanic", f"{WEAVING} Apply by Monday, March 2nd, 2027. Ref: A-77", True),
        ("Weaving Machine Technician", f"{WEAVING} Apply by 1 December.", True),
        ("Loom Mechanic", f"{QUARRYING} Apply by 1 December.", False),
        ("Loom Mechanic", f"{WEAVING.replace('day', 'night')} Apply by 1 December.", False),
    ],
)
def test_a_hidden_jobs_repost_is_held_back(project, board, watch, title, text, is_a_repost):
    board.jobs[1] |= {"title": "Loom Mechanic", "text": f"{WEAVING} Apply by 1 December."}
    watch(board.greenhouse())
    project.cli("mark", "acme:1", "hidden")
    board.jobs[7] = board.jobs.pop(1) | {"title": title, "text": text}
    project.look()
    held = [
        (j["repost"]["id"], j["held_back"]["code"]) for j in project.json("jobs", "--held-back")
    ]
    assert (held, news(project)) == (([("1", "hidden")], []) if is_a_repost else ([], ["added"]))


def test_a_repost_says_that_you_applied_to_the_earlier_one(project, board, mail):
    project.configure(sources={"acme": board.greenhouse()}, channels={"mail": mail.channel})
    project.look()
    project.cli("mark", "acme:1", "applied")
    board.jobs[7] = board.jobs.pop(1)
    project.cli("run")
    assert "You marked the earlier posting applied." in text_of(mail.messages[0])


@pytest.mark.parametrize("link", ["/jobs/nurse", "/jobs/nurse-2"])
def test_a_hidden_job_that_a_feed_has_again_is_held_back(project, server, link):
    def show(*entries):
        item = "<item><title>{}</title><link>{}</link><description>{}</description>{}</item>"
        date = f"<pubDate>{formatdate(project.clock())}</pubDate>"
        items = "".join(item.format(*entry, date) for entry in entries)
        server.routes["/feed"] = f"<rss><channel>{items}</channel></rss>".encode()
        project.look("5d")

    source = {"spider": "feed", "url": f"{server.origin}/feed"}
    project.configure(sources={"acme": source}, channels={"hook": HOOK})
    cook = ("Cook", "/jobs/cook", "Cook soup.")
    show(cook, ("Nurse", "/jobs/nurse", WEAVING))
    project.cli("mark", f"{server.origin}/jobs/nurse", "hidden")
    for _ in range(2):
        show(cook)
    show(cook, ("Nurse", link, WEAVING))
    assert project.alerts() == []
    assert [job["held_back"]["code"] for job in project.json("jobs", "--held-back")] == ["hidden"]
