"""Jobs that could go unannounced, in several languages and link shapes: `run`, a webhook, `why`."""

from html import escape

import pytest

FIELDS = {"title": "h3", "url": "a::attr(href)", "location": "i", "department": "u"}
PROSE = "Wir weben Tuch für feine Mäntel, und das seit langer Zeit in unserem Haus am Fluss. " * 4


def row(title, link, place="Köln", team="Werk", text="", attributes=""):
    cells = f"<h3>{escape(title)}</h3></a><i>{place}</i><u>{team}</u><p>{escape(text)}</p>"
    return f'<li {attributes}><a href="{link}">{cells}</li>'


def staff(count=4, **cells):
    titles = ("Weber", "Färber", "Fahrer", "Bäcker", "Maler", "Gärtner")[:count]
    return [row(title, f"/stellen/{701 + at}", **cells) for at, title in enumerate(titles)]


class Site:
    def __init__(self, project, server, hook):
        self.project, self.server, self.hook = project, server, hook

    def watch(self, rule=(), **keys):
        source = {"spider": "html", "url": f"{self.server.origin}/liste", "container": "ul"}
        source |= {"item": "li", "fields": FIELDS | {"description": "p"}}
        self.project.configure(
            sources={"acme": source | keys},
            channels={"hook": self.hook.channel},
            alerts={"mine": {"on": ["added", "restored"], **dict(rule)}},
        )

    def run(self, *rows):
        self.server.routes["/liste"] = f"<html><body><ul>{''.join(rows)}</ul></body></html>"
        self.project.clock.advance("1h")
        self.project.cli("run")

    @property
    def told(self):
        return [alert["posting"]["title"] for alert in self.hook.alerts if alert["posting"]]

    def stage(self, link):
        """Of the latest posting with the link."""
        return self.project.json("why", self.server.origin + link)[-1]["stage"]


@pytest.fixture
def site(project, server, hook):
    found = Site(project, server, hook)
    found.watch()
    return found


def test_a_sentence_in_a_description_is_no_banner(site):
    sentences = [
        "Die Stelle ist nicht mehr befristet, sobald die Probezeit abgelaufen ist.",
        "Ce poste est fermé le dimanche, et vous retirez les produits expirés.",
        "El puesto ha sido cubierto hasta ahora por una agencia.",
        "Once this position has been filled, we will notify all applicants.",
        "We will be no longer accepting applications after 1 May.",
        "This job is closed to agencies.",
    ]
    site.watch(detail=True, fields=FIELDS)
    rows = [row(f"Koch {at}", f"/stellen/{at}") for at in range(100, 103 + len(sentences))]
    for at, sentence in enumerate(["", "", "", *sentences], 100):
        page = f"<main><h1>Koch {at}</h1><p>{sentence}</p><p>{PROSE}</p></main>"
        site.server.routes[f"/stellen/{at}"] = f"<html><body>{page}</body></html>"
    site.run(*rows[:3])
    site.run(*rows)
    assert sorted(site.told) == [f"Koch {at}" for at in range(103, 103 + len(sentences))]


def test_a_row_that_is_hidden_or_promoted_is_announced(site):
    marks = [
        'aria-hidden="true"',
        'class="d-none"',
        'class="anzeige promoted"',
        'style="visibility: hidden"',
    ]
    rows = staff(6)
    site.run(*rows)
    for at, attributes in enumerate(marks):
        site.run(*rows, row(f"Koch {at}", f"/stellen/{800 + at}", attributes=attributes))
    assert site.told == [f"Koch {at}" for at in range(len(marks))]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            ("Verkäufer", "/filiale/0815/verkaeufer"),
            ("Verkäufer Backshop", "/filiale/0815/verkaeufer-backshop"),
        ),
        (
            ("Vendeur", "/offres/vendeur-75011"),
            ("Vendeur fromager", "/offres/vendeur-fromager-75011"),
        ),
        (
            ("Cashier", "/jobs/cashier-store-1042"),
            ("Head Cashier", "/jobs/head-cashier-store-1042"),
        ),
        (("Pflegekraft 100%", "/stellen/pflegekraft-100"), ("Koch 100%", "/stellen/koch-100")),
        (("看護師", "/採用/2026/看護師"), ("薬剤師", "/採用/2026/薬剤師")),
        (("S4HANA Berater", "/s4hana-berater"), ("S4HANA Entwickler", "/s4hana-entwickler")),
        (("ISO27001 Auditor", "/jobs/iso27001-auditor"), ("ISO27001 Lead", "/jobs/iso27001-lead")),
        (("Повар", "/job?store=12&role=povar"), ("Кассир", "/job?store=12&role=kassir")),
    ],
)
def test_a_shared_number_does_not_make_a_new_job_an_edit(site, old, new):
    site.run(*staff(), row(*old))
    site.project.cli("mark", site.server.origin + old[1], "applied")
    site.run(*staff(), row(*new))
    assert (site.told, site.stage(new[1])) == ([new[0]], "sent")
    marked = site.project.json("jobs", "--mark", "applied", "--state", "all")
    assert [job["title"] for job in marked] == [old[0]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("Ingénieur qualité", "Lyon"), ("Ingénieur qualité carrière", "Lille")),
        (("看護師", "東京"), ("薬剤師", "大阪")),
        (("Повар", "Москва"), ("Кассир", "Казань")),
    ],
)
def test_another_job_under_a_known_id_is_announced(site, old, new):
    site.run(*staff(), row(old[0], "/stellen/9", old[1], text="Contrôler nos tissus."))
    site.run(*staff(), row(new[0], "/stellen/9", new[1], text="Mesurer la pierre."))
    assert (site.told, site.stage("/stellen/9")) == ([new[0]], "sent")


def test_another_job_under_a_known_id_is_announced_in_a_script_with_no_spaces(site):
    site.run(
        *staff(), row("看護師", "/stellen/9", text="病棟での看護業務全般を担当していただきます。")
    )
    site.run(
        *staff(), row("薬剤師", "/stellen/9", text="調剤と服薬指導、在庫の管理をお願いします。")
    )
    assert site.told == ["薬剤師"]


def test_a_new_slug_over_the_same_text_is_an_edit(site):
    site.run(*staff(), row("Tisserand", "/offres/tisserand", text=PROSE))
    site.run(*staff(), row("Tisserand confirmé (H/F)", "/offres/tisserand-confirme", text=PROSE))
    assert (site.told, site.stage("/offres/tisserand")) == ([], "baseline")


@pytest.mark.parametrize("count", [2, 6])
def test_a_lost_field_loses_no_job(site, count):
    site.watch({"department": ["werk"]})
    site.run(*staff(count))
    site.run(*staff(count, team=""), row("Koch", "/stellen/900", team=""))
    assert site.project.json("status")[0]["reasons"][0]["code"] == "field_blank"
    site.run(*staff(count), row("Koch", "/stellen/900"))
    assert site.told == ["Koch"]


def test_test_postings_are_held_back_in_other_languages(site):
    tests = ["TEST – bitte nicht bewerben", "Offre test - ne pas postuler", "PRUEBA - NO APLICAR"]
    real = ["Testingenieur (m/w/d)", "Test Job Coordinator", "Crash Test Dummy Technician"]
    site.run(*staff())
    site.run(*staff(), *(row(title, f"/stellen/{at}") for at, title in enumerate(tests + real, 10)))
    assert sorted(site.told) == sorted(real)
    assert {site.stage(f"/stellen/{at}") for at in (10, 11, 12)} == {"held_back"}


@pytest.mark.parametrize(
    "text", ["Bewerbung bis {}. " + PROSE, "Candidatures jusqu'au {}. " + PROSE], ids=["de", "fr"]
)
def test_a_hidden_job_stays_hidden_under_a_new_deadline(site, text):
    site.run(*staff(), row("Koch", "/stellen/20", text=text.format("1. Dezember 2026")))
    site.project.cli("mark", f"{site.server.origin}/stellen/20", "hidden")
    site.run(*staff(), row("Koch", "/stellen/21", text=text.format("15 février 2027")))
    assert (site.told, site.stage("/stellen/21")) == ([], "held_back")


@pytest.mark.parametrize("value", ["undefined", "N/A", "-", "{{ job.team }}", "[object Object]"])
def test_a_field_that_a_broken_template_fills_is_lost(site, value):
    site.watch({"department": ["werk"]})
    site.run(*staff())
    site.run(*staff(team=value), row("Koch", "/stellen/900", team=value))
    assert site.project.json("status")[0]["reasons"][0]["code"] == "field_blank"
    assert {job["department"] for job in site.project.json("jobs")} == {"Werk", None}
    site.run(*staff(), row("Koch", "/stellen/900"))
    assert site.told == ["Koch"]


@pytest.mark.parametrize(("left", "told"), [("Initiativbewerbung", 1), ("Koch", 0)])
def test_a_board_with_only_a_general_application_left_is_empty(site, left, told):
    site.run(*staff(), row(left, "/stellen/1"))
    for _ in range(3):
        site.project.clock.advance("1d")
        site.run(row(left, "/stellen/1"))
    assert [alert["kind"] for alert in site.hook.alerts] == ["source_broken"] * told


def test_a_text_that_is_mostly_about_the_employer_joins_no_jobs(site):
    about = " ".join(f"Wort{number}" for number in range(60))
    old = row("Fahrer", "/s/fahrer-45000-im-jahr", text=f"{about} {PROSE}")
    site.run(*staff(), old)
    night = "Sie beliefern nachts unsere Kunden, und pflegen danach den Wagen auf dem Hof."
    site.run(
        *staff(), row("Fahrer Nacht", "/s/fahrer-nacht-45000-im-jahr", text=f"{about} {night}")
    )
    assert site.told == ["Fahrer Nacht"]


def test_a_job_that_was_translated_while_unlisted_is_known_by_its_id(site):
    german = f"{PROSE} Sie färben Wolle und Seide, mischen Farben, prüfen jede Probe am Abend."
    english = (
        "We weave cloth for fine coats, as we have long done at our house by the river. "
        "You dye wool and silk, mix colours, and check each sample before night."
    )
    site.run(*staff(), row("Seidenfärber", "/stellen/88012-seidenfärber", text=german))
    site.run(*staff())
    site.run(*staff(), row("Silk Dyer", "/stellen/88012-silk-dyer", text=english))
    assert (site.told, len(site.project.json("jobs", "--state", "all"))) == ([], 5)


def test_two_links_that_are_used_again_at_once_are_two_new_jobs(site):
    def three(first, second):
        return row("Weber", "/stellen/4701"), row(*first), row(*second)

    site.run(*three(("Maler", "/stellen/4702", "Lisbon"), ("Fahrer", "/stellen/4703", "Porto")))
    site.project.cli("mark", f"{site.server.origin}/stellen/4702", "applied")
    site.run(*three(("Koch", "/stellen/4702", "Oslo"), ("Gärtner", "/stellen/4703", "Bergen")))
    assert sorted(site.told) == ["Gärtner", "Koch"]
    marked = site.project.json("jobs", "--mark", "applied", "--state", "all")
    assert [job["title"] for job in marked] == ["Maler"]


def test_one_row_that_still_has_a_lost_field_does_not_bring_it_back(site):
    site.watch({"department": ["werk"]})
    site.run(*staff(6), row("Chef", "/stellen/1"))
    site.run(*staff(6, team=""), row("Chef", "/stellen/1"))
    site.run(*staff(6, team=""), row("Chefin", "/stellen/1"))
    site.run(*staff(6, team=""), row("Chefin", "/stellen/1"), row("Koch", "/stellen/2", team=""))
    assert (site.told, site.project.json("status")[0]["health"]) == (["Koch"], "broken")
    site.run(*staff(6), row("Chefin", "/stellen/1"), row("Koch", "/stellen/2"))
    assert (site.told, site.project.json("status")[0]["health"]) == (["Koch"], "healthy")


def test_without_texts_a_role_that_only_a_text_could_tell_is_announced(site):
    site.watch({"role": ["backend engineer"]})
    site.run(*staff(text=PROSE))
    site.run(*staff(), row("Software Engineer", "/stellen/1"), row("Nurse", "/stellen/2"))
    assert site.told == ["Software Engineer"]


def test_a_board_that_empties_in_two_steps_is_told(site):
    site.watch(allow_empty=True)
    site.run(*staff(6))
    site.run(*staff(2))
    for _ in range(3):
        site.run()
        site.project.clock.advance("1d")
    assert [alert["kind"] for alert in site.hook.alerts] == ["source_broken"]


def test_why_knows_no_job_by_anothers_anchor(site):
    site.run(*(row(title, f"/liste#{title.lower()}") for title in ("Weber", "Maler")))
    assert (site.stage("/liste#maler"), site.stage("/liste#koch")) == ("baseline", "not_listed")
