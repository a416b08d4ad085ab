"""`repair`, from a board that works, through its redesign or move, to the alerts that follow."""

import json

import pytest

from jobmonitor.core.errors import UserError
from jobmonitor.services.repairs import apply_repair, find_repair
from jobmonitor.testing.server import Answer, Server
from tests.kit.board import Board
from tests.kit.project import HOOK

# No title names a role that `add` knows, so only the known postings can show where the list is.
JOBS = {
    101: ("Bäcker", "Berlin"),
    102: ("Bäcker", "Hamburg"),
    103: ("Konditorin", "Berlin"),
    104: ("Fahrer & Packer", "Leipzig"),
    105: ("Lagerkraft", "Hamburg"),
    106: ("Verkauf", "Dresden"),
}
MENU = (
    '<ul class="top"><li><a href="/about">Über uns</a></li><li><a href="/shop">Shop</a></li></ul>'
)


def page(body):
    return f"<html><body>{MENU}{body}</body></html>"


def each(jobs, form):
    return "".join(form.format(id=key, **job) for key, job in jobs.items())


def cards(jobs):
    row = (
        '<div class="card"><b class="name">{title}</b><i class="where">{place}</i>'
        '<a href="/stellen/x{id}y">Mehr</a></div>'
    )
    return page(f'<section id="offen">{each(jobs, row)}</section>')


def table(jobs):
    row = '<tr><td>{place}</td><td><a href="/acme/job?id={id}">{title}</a></td></tr>'
    return page(f"<table><tr><th>Ort</th><th>Was</th></tr>{each(jobs, row)}</table>")


def generated_classes(jobs):
    row = '<a class="css-1x2y3" href="/s/{id}"><span>{title}</span><span>{place}</span></a>'
    return page(f'<div class="css-9z8y7">{each(jobs, row)}</div>')


def by_place(jobs):
    row = '<li><a href="/s/{id}">{title} <em>{place}</em></a></li>'
    places = dict.fromkeys(job["place"] for job in jobs.values())
    groups = ({k: job for k, job in jobs.items() if job["place"] == place} for place in places)
    lists = "".join(f'<div class="group"><ul>{each(group, row)}</ul></div>' for group in groups)
    return page(f"<main>{lists}</main>")


def in_a_script(jobs):
    rows = [
        {"id": k, "was": job["title"], "wo": {"stadt": job["place"]}} for k, job in jobs.items()
    ]
    data = json.dumps({"props": {"liste": rows}})
    return page(f'<script id="__NEXT_DATA__" type="application/json">{data}</script>')


def lever(jobs):
    return [
        {
            "id": f"lever-{key}",
            "text": job["title"].upper(),
            "hostedUrl": f"https://jobs.lever.co/acme/lever-{key}",
            "categories": {"location": f"{job['place']}, Germany"},
            "descriptionPlain": "Worded anew.",
        }
        for key, job in jobs.items()
    ]


@pytest.fixture
def board(server):
    made = Board(server, 0)
    made.jobs |= {k: {"title": t, "place": p, "text": f"Work {k}."} for k, (t, p) in JOBS.items()}
    return made


@pytest.fixture
def watch(project):
    def start(source):
        rule = {"on": ["added", "restored", "modified", "deleted"], "channels": ["hook"]}
        project.configure(sources={"acme": source}, channels={"hook": HOOK}, alerts={"all": rule})
        assert project.look()["outcome"] == "complete"

    return start


def meanwhile(board):
    """A baker's job closes, and one opens in another city."""
    board.close(102)
    board.jobs[107] = {"title": "Bäcker", "place": "Munich", "text": "Work 107."}


def news(project):
    changes = [each for each in project.json("changes") if not each["silent"]]
    kinds = [(c["change"], (c["after"] or c["before"])["locations"][0]) for c in changes
             if c["change"] != "pending_delete"]  # fmt: skip
    assert len([each for each in project.alerts() if each[2] != "acme"]) == len(kinds)
    return [(kind, place.partition(",")[0]) for kind, place in kinds]


def repair(project, *flags, code=0):
    (found,) = project.json("repair", "acme", *flags, code=code)
    return found


def assert_carried_over(project):
    assert [project.look()["outcome"] for _ in range(3)] == ["complete"] * 3
    assert news(project) == [("added", "Munich"), ("deleted", "Hamburg")]
    assert [job["baseline"] for job in project.json("jobs")].count(True) == 5


@pytest.mark.parametrize("design", [cards, table, generated_classes, by_place, in_a_script])
@pytest.mark.slow
def test_a_redesign_is_mended_and_only_the_real_news_is_told(project, board, watch, design):
    watch(board.site())
    meanwhile(board)
    board.faults["page 1"] = design(board.jobs)
    assert project.look()["outcome"] == "degraded"
    written = project.path.read_bytes()

    found = repair(project)
    assert (found["result"], found["known"], found["recovered"]) == ("proposed", 6, 5)
    assert (found["listed"], found["new"], found["missing"]) == (6, ["Bäcker"], ["Bäcker"])
    assert project.path.read_bytes() == written
    assert repair(project, "--apply")["result"] == "applied"
    assert_carried_over(project)
    assert repair(project, "--apply")["result"] == "works"


def test_the_edit_is_small_and_keeps_comments_and_variables(project, board, watch, monkeypatch):
    monkeypatch.setenv("KEY", "opensesame")
    watch(board.site(url=board.site()["url"] + "?key=${KEY}", tags=["top"]))
    text = project.path.read_text().replace('"ul.jobs"', '"ul.jobs"  # the list')
    text = text.replace("[sources.acme]", "# Ours\n[sources.acme]")
    project.path.write_text(text)
    board.faults["page 1"] = lambda body: body.replace('class="jobs"', 'class="roles"')
    said = project.cli("repair", "acme", "--apply").stdout
    assert "recovers 6 of 6 known postings" in said
    assert '+ container = "ul.roles"' in said
    assert "opensesame" not in said
    lines = project.path.read_text().splitlines()
    kept = [line for line in lines if not line.startswith("repaired = ")]
    assert kept == text.replace('"ul.jobs"', '"ul.roles"').splitlines()


def test_a_json_reply_in_another_shape(project, server, board, watch, sources):
    def old(_):
        rows = [{"id": k, "title": j["title"], "city": j["place"]} for k, j in board.jobs.items()]
        return {"jobs": rows, "count": len(rows)}

    def new(asked):
        assert (asked.headers["X-Key"], asked.json["all"]) == ("k", True)
        rows = [{"n": {"nr": k, "a": j["title"], "b": j["place"]}} for k, j in board.jobs.items()]
        at = asked.json["skip"]
        return {"data": {"edges": rows[at : at + 4], "totalCount": len(rows)}}

    server.routes["/api"] = old
    request = {"headers": {"X-Key": "k"}, "body": {"all": True}, "offset_param": "skip"}
    paths = {"container": "jobs", "fields": {"id": "id", "title": "title", "location": "city"}}
    watch({"spider": "json", "url": f"{server.origin}/api", "total": "count", **request, **paths})
    meanwhile(board)
    server.routes["/api"] = new
    repair(project, "--apply")
    assert sources()["acme"]["fields"] == {"id": "n.nr", "title": "n.a", "location": "n.b"}
    assert sources()["acme"]["total"] == "data.totalCount"
    assert_carried_over(project)


def test_a_page_that_now_embeds_a_vendor(project, server, board, watch, sources):
    watch(board.site(permission="They said yes", company="Acme"))
    meanwhile(board)
    board.faults["page 1"] = page('<iframe src="https://jobs.lever.co/acme"></iframe>')
    server.routes["/v0/postings/acme"] = lever(board.jobs)
    repair(project, "--apply", "--origin", server.origin)
    assert sources()["acme"].keys() == {"spider", "board", "company", "origin", "repaired"}
    assert_carried_over(project)


@pytest.mark.parametrize("way", ["its postings' site", "--url", "its name"])
@pytest.mark.slow
def test_a_move_from_one_vendor_to_another(project, server, board, watch, way):
    watch(board.greenhouse())
    meanwhile(board)
    board.faults["api"] = Answer(status=404)
    name = "acme" if way == "its name" else "brot"
    server.routes[f"/v0/postings/{name}"] = lever(board.jobs)
    if way == "its postings' site":
        server.routes["/jobs"] = page('<a href="https://jobs.lever.co/brot">Stellen</a>')
    flags = ["--url", "jobs.lever.co/brot"] * (way == "--url")
    assert repair(project, "--apply", *flags)["after"]["board"] == name
    assert_carried_over(project)


def test_another_companys_board_of_that_name_is_not_proposed(project, server, board, watch):
    watch(board.greenhouse())
    board.faults["api"] = Answer(status=404)
    theirs = {1: board.jobs[105], 2: board.jobs[106], 3: {"title": "Pilot", "place": "Oslo"}}
    server.routes["/v0/postings/acme"] = lever(theirs)
    written = project.path.read_bytes()
    assert "--url" in project.cli("repair", "acme", "--apply", code=3).stdout
    assert project.path.read_bytes() == written


def test_a_board_left_empty_for_days_is_followed_too(project, server, board, watch):
    watch(board.greenhouse())
    jobs, board.jobs = board.jobs, {}
    for _ in range(3):
        project.look("1d")
    assert project.json("jobs") == []
    jobs[107] = {"title": "Müller", "place": "Munich"}
    server.routes["/v0/postings/acme"] = lever(jobs)
    repair(project, "--apply")
    project.look()
    assert [each for each in news(project) if each[0] != "deleted"] == [("added", "Munich")]
    assert len(project.json("jobs", "--state", "all")) == len(project.json("jobs")) == 7


def test_a_list_that_moved_to_another_host_takes_no_secret_along(project, server, board, watch):
    server.routes["/api"] = [{"t": job["title"], "p": job["place"]} for job in board.jobs.values()]
    keys = {"container": "@", "fields": {"title": "t", "location": "p"}, "headers": {"X-Key": "k"}}
    watch({"spider": "json", "url": f"{server.origin}/api", **keys})
    meanwhile(board)
    with Server() as other:
        other.routes["/stellen"] = cards(board.jobs)
        server.routes["/api"] = Answer(status=301, headers={"Location": f"{other.origin}/stellen"})
        repair(project, "--apply")
        assert_carried_over(project)
        assert not any(asked.headers["X-Key"] for asked in other.asked)


def test_a_postings_text_is_found_again(project, board, watch, sources):
    watch(board.site(detail={"description": "main"}))
    for key, job in board.jobs.items():
        board.faults[f"job {key}"] = page(f'<div><div class="copy">{job["text"]}</div>Apply</div>')
    repair(project, "--apply")
    assert sources()["acme"]["detail"] == {"description": "div.copy"}
    assert project.look()["changes"]["unchanged"] == 6


def test_a_much_longer_list_floods_nobody(project, board, watch):
    watch(board.site())
    board.open(*range(200, 230))
    board.faults["page 1"] = cards(board.jobs)
    found = repair(project, "--apply")
    assert (len(found["quiet"]), found["new"]) == (30, [])
    assert project.look()["open"] == 36
    assert (news(project), project.alerts()) == ([], [("hook", "came_into_view", "acme")])
    board.jobs[107] = {"title": "Müller", "place": "Munich"}
    board.faults["page 1"] = cards(board.jobs)
    project.look()
    assert news(project) == [("added", "Munich")]


def test_postings_that_the_first_run_missed_are_carried_over_later(project, server, board, watch):
    watch(board.site())
    meanwhile(board)

    def show(jobs):
        rows = [{"id": f"n{k}", "title": j["title"], "city": j["place"]} for k, j in jobs.items()]
        server.routes["/acme"] = {"jobs": rows, "total": 6}

    show(board.jobs)
    repair(project, "--apply")
    show(dict(list(board.jobs.items())[:3]))
    assert project.look()["outcome"] == "partial"
    show(board.jobs)
    assert_carried_over(project)


def test_an_id_that_the_new_board_gives_to_another_job_hides_no_opening(
    project, server, board, watch
):
    watch(board.greenhouse())
    board.faults["api"] = Answer(status=404)
    jobs = [*board.jobs.values(), {"title": "Müller", "place": "Munich"}]
    rows = [{"id": 107 - at, "title": j["title"], "city": j["place"]} for at, j in enumerate(jobs)]
    server.routes["/new"] = {"jobs": rows}
    repair(project, "--apply", "--url", f"{server.origin}/new")
    assert [project.look()["open"] for _ in range(2)] == [7, 7]
    assert [place for _, place in news(project)] == ["Munich"]


def test_a_later_edit_starts_a_baseline_as_ever(project, server, board, watch):
    watch(board.site())
    board.faults["page 1"] = cards(board.jobs)
    repair(project, "--apply")
    project.look()
    project.cli("accept", "acme")
    server.routes["/other"] = cards({1: {"title": "Pilot", "place": "Oslo"}})
    project.path.write_text(project.path.read_text().replace('/acme"', '/other"'))
    assert project.look()["baseline"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Answer(status=503), "may only be down"),
        (Answer(status=429, headers={"Retry-After": "900"}), "slow down"),
        (page("<p>Bald wieder da</p>"), "found nowhere else"),
        (cards({103: {"title": "Konditorin", "place": "Berlin"}}), "1 of 6 known postings, which"),
    ],
)
def test_nothing_is_applied_on_too_little_evidence(project, board, watch, answer, words):
    watch(board.site())
    board.faults["page 1"], written = answer, project.path.read_bytes()
    assert words in repair(project, "--apply", code=3)["message"]
    assert project.path.read_bytes() == written


def test_a_proposal_does_not_overwrite_a_later_edit(project, board, watch):
    watch(board.site())
    board.faults["page 1"] = cards(board.jobs)
    workspace = project.workspace
    found = find_repair(workspace, "acme")
    project.configure(sources={"acme": board.site(item="div.card")})
    with pytest.raises(UserError, match="edited meanwhile"):
        apply_repair(workspace, found)


def test_bad_input_is_explained(project, board, watch):
    watch(board.site())
    assert 'did you mean "acme"' in project.cli("repair", "acne", code=2).stderr
    assert "web address" in project.cli("repair", "acme", "--url", "no such", code=2).stderr
