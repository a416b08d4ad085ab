"""Postings' own pages that are dead, or have no markup."""

import pytest

from jobmonitor.core.times import DAY, iso
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.notices import notice_on
from jobmonitor.testing.server import Answer
from tests.health.kit import healths
from tests.kit.markup import page, posting
from tests.kit.project import changed

BANNER = "<div>This position has been filled.</div>"
PAST = "2020-03-01"


@pytest.fixture
def lists(server):
    def answer(asked):
        number = asked.path.rpartition("/")[2]
        return page(posting(f"Engineer {number}")) if number.isdigit() else page(body="Careers")

    def publish(*paths):
        entries = "".join(f"<url><loc>{server.origin}{path}</loc></url>" for path in paths)
        server.routes["/map.xml"] = f"<urlset>{entries}</urlset>"

    server.fallback = answer
    server.routes["/robots.txt"] = Answer(status=404)
    return publish


def stored(project, title):
    (found,) = (job for job in project.json("jobs") if job["title"] == title)
    return found


DEATHS = {
    "410": (Answer(status=410), "gone"),
    "banner alone": (page(body="<h1>Diese Stellenanzeige ist abgelaufen</h1>"), "expired"),
    "banner beside": (page(posting("Engineer 2"), body=BANNER), "gone"),
    "date": (page(posting("Engineer 2", validThrough=PAST)), "expired"),
}
SIGNS = {
    **DEATHS,
    "404": (Answer(status=404), "gone"),
    "redirect": (Answer(status=302, headers={"Location": "/careers"}), "gone"),
    "500": (Answer(status=500), None),
}


@pytest.mark.parametrize(("answer", "state"), SIGNS.values(), ids=SIGNS)
def test_a_dead_page_marks_its_posting_which_stays(project, server, lists, follow, answer, state):
    lists("/jobs/1", "/jobs/2")
    follow("sitemap", "/map.xml", detail_refresh="0s")
    server.routes["/jobs/2"] = answer
    assert project.look()["outcome"] == "complete"
    job = stored(project, "Engineer 2")
    assert (job["state"], job["page_state"]) == ("active", state)
    assert job["description"] == "Be our Engineer 2."
    del server.routes["/jobs/2"]
    assert changed(project.look()) == {"unchanged": 2}
    assert (stored(project, "Engineer 2")["page_state"], project.alerts()) == (None, [])


@pytest.mark.parametrize("answer", [answer for answer, _ in DEATHS.values()], ids=DEATHS)
def test_a_job_dead_on_arrival_is_announced_only_if_it_revives(
    project, server, lists, follow, answer
):
    lists("/jobs/1")
    follow("sitemap", "/map.xml")
    lists("/jobs/1", "/jobs/2")
    server.routes["/jobs/2"] = answer
    assert [project.look()["outcome"] for _ in range(2)] == ["complete"] * 2
    assert project.alerts() == []
    del server.routes["/jobs/2"]
    project.look("3h")
    assert project.alerts() == [("hook", "added", f"{server.origin}/jobs/2")]


def test_a_template_that_makes_every_page_look_dead_hides_no_opening(
    project, server, lists, follow
):
    server.fallback = lambda asked: page(posting(asked.path, validThrough=PAST), body=BANNER)
    lists("/jobs/1", "/jobs/2")
    follow("sitemap", "/map.xml")
    lists("/jobs/1", "/jobs/2", "/jobs/3")
    assert changed(project.look())["added"] == len(project.alerts()) == 1


def test_a_last_day_that_is_today_or_a_filler_hides_no_opening(project, server, follow):
    server.routes["/jobs"] = page(posting("Cook"))
    follow("jsonld", "/jobs")
    today, yesterday = (iso(project.clock() - back)[:10] for back in (0, DAY))
    server.routes["/jobs"] = page(
        posting("Cook", validThrough=PAST),
        posting("Baker", validThrough=today),
        posting("Driver", validThrough=PAST, datePosted=yesterday),
        posting("Porter", validThrough=PAST),
    )
    project.look()
    assert [key for _, _, key in project.alerts()] == ["Baker", "Driver"]
    assert stored(project, "Cook")["page_state"] == "expired"


def test_a_banner_does_not_become_the_description(project, server, follow):
    server.routes["/jobs"] = page(body='<ul><li><a href="/j/1">Cook</a></li></ul>')
    server.routes["/j/1"] = page(body="<main>Cook for us.</main>")
    keys = {"container": "ul", "item": "li", "fields": {"title": "a", "url": "a"}}
    follow("html", "/jobs", detail={"description": "main"}, **keys)
    server.routes["/j/1"] = page(body="<main>Sorry, this job is no longer available.</main>")
    project.look("25h")
    job = stored(project, "Cook")
    assert (job["description"], job["page_state"]) == ("Cook for us.", "gone")


def notice(markup):
    return notice_on(parse_html(page(body=markup).encode(), None, "https://a.test").root)


@pytest.mark.parametrize(
    "text",
    [
        "We're sorry, but the job you are looking for <b>is no longer available</b>.",
        "This job isn’t available anymore",
        "Thank you for your interest. This vacancy has now closed.",
        "No longer accepting applications",
        "Es tut uns leid, aber diese Stelle ist leider nicht mehr verfügbar.",
        "Cette offre n'est plus disponible.",
        "Ce poste a été pourvu",
        "Esta oferta ya no está disponible",
        "Deze vacature is inmiddels vervuld.",
        "Questo annuncio è scaduto",
        "Esta vaga foi encerrada.",
        "Tjänsten är tillsatt",
        "Stillingen er ikke længere tilgængelig",
        "Ogłoszenie wygasło",
        "This job has expired or has been removed.",
        "This position has been filled, but see our other openings.",
        "This vacancy has closed - thank you for your interest.",
    ],
)
def test_banners(text):
    assert notice(f"<p>{text}</p>")


@pytest.mark.parametrize(
    "markup",
    [
        "<p>We interview until the position has been filled.</p>",
        "<p>Die Anzeige bleibt online, bis die Stelle ist besetzt.</p>",
        "<p>This role is filled with variety.</p>",
        "<p>This position is closed to agencies.</p>",
        "<p>Tell us if this job has expired</p>",
        "<p>Posting Expired: 12/31/2030</p>",
        "<p>The position is closed-loop control engineer.</p>",
        "<p>The position is filled, as a rule, within a month.</p>",
        "<p>Our previous listing has expired.</p>",
        "<p>The vacancy was withdrawn and is now advertised again.</p>",
        "<p>The Berlin position has been filled; Munich is still open.</p>",
        f'<div v-if="closed">{BANNER}</div><div class="w-condition-invisible">{BANNER}</div>',
        "<p>You will call each customer whose offer has expired.</p>",
        f"<div hidden>{BANNER}</div><template>{BANNER}</template>",
        f'<ul><li><a href="/j/2">Baker</a>{BANNER}</li></ul>',
    ],
)
def test_words_that_are_no_banner(markup):
    assert notice(markup) is None


def bare(title, text="Weld things."):
    return page(body=f"<nav>Home</nav><main><h1>{title}</h1><p>{text}</p></main>")


@pytest.mark.parametrize("folder", ["/jobs", "/p"])
def test_new_pages_with_no_markup_are_announced(project, server, lists, follow, folder):
    lists(f"{folder}/1", "/about")
    follow("sitemap", "/map.xml")
    server.routes |= {f"{folder}/a": bare("Welder"), "/news/a": bare("We moved")}
    server.routes["/cook"] = bare("Cook", "Requirements: taste. Apply today.")
    lists(f"{folder}/1", "/about", f"{folder}/a", "/news/a", "/cook")
    assert changed(project.look()) == {"added": 2, "unchanged": 1}
    assert (len(project.alerts()), stored(project, "Welder")["description"]) == (2, "Weld things.")
    server.routes[f"{folder}/a"] = bare("Welder", "Weld more.")
    assert changed(project.look("25h")) == {"modified": 1, "unchanged": 2}


def test_a_page_that_loses_its_markup_keeps_what_was_stored(project, server, lists, follow):
    lists("/jobs/1", "/jobs/2")
    follow("sitemap", "/map.xml")
    server.routes["/jobs/2"] = bare("Engineer 2")
    assert changed(project.look("25h")) == {"fetch_failed": 1, "unchanged": 1}


@pytest.mark.parametrize("body", [page(body="<div id=app></div>"), bare("We'll be back soon")])
def test_new_pages_that_give_nothing_count_as_failures(project, server, lists, follow, body):
    lists("/p/1")
    follow("sitemap", "/map.xml")
    server.routes["/p/a"] = body
    lists("/p/1", "/p/a")
    project.look()
    assert changed(project.look()) == {"fetch_failed": 1, "unchanged": 1}


@pytest.mark.parametrize(
    ("answer", "dead", "health"),
    [
        (SIGNS["410"][0], 3, "healthy"),
        (SIGNS["404"][0], 3, "healthy"),
        (SIGNS["500"][0], 3, "broken"),
        (SIGNS["404"][0], 5, "broken"),  # That is rather a change in the site's links.
    ],
)
def test_pages_that_are_gone_are_no_failure_to_read(
    project, server, lists, follow, answer, dead, health
):
    paths = [f"/jobs/{number}" for number in range(5)]
    lists(*paths)
    follow("sitemap", "/map.xml", broken_after=1)
    server.routes |= dict.fromkeys(paths[:dead], answer)
    project.look("2d")
    project.look("3h")  # Only the pages that failed are asked for again.
    assert healths(project) == {"acme": health}


def test_newcomers_whose_pages_are_not_found_are(project, server, lists, follow):
    old, new = [f"/jobs/{number}" for number in range(5)], ["/jobs/7", "/jobs/8"]
    lists(*old)
    follow("sitemap", "/map.xml", broken_after=1)
    lists(*old, *new)
    server.routes |= dict.fromkeys(new, Answer(status=404))
    project.look()
    project.look("3h")
    assert healths(project) == {"acme": "broken"}
