"""Identity over a whole listing: what must be paired, and the near twins that must not."""

import random
import uuid

import pytest

from tests.kit.listings import SITE, Listings, row

TITLES = ["Weaver", "Dyer", "Fuller", "Spinner", "Loom Fitter", "Carder", "Weaver", "Night Porter"]
REPLACED = {"added": 1, "pending_delete": 1}


def listing(form, jobs, chance, titled=True):
    """`jobs` are numbers. Two of every eight have one title, in different places."""
    session = f"{chance.getrandbits(128):032x}"
    rows = []
    for position, number in enumerate(jobs, 1):
        title = TITLES[number % 8]
        link = form.format(
            id=1000 + number,
            small=number,
            slug=f"{title.lower().replace(' ', '-')}-x{chr(97 + number)}",
            position=position,
            page=(position + 2) // 3,
            token=f"{chance.getrandbits(56):014x}",
            uuid=uuid.UUID(int=random.Random(number).getrandbits(128)),
            session=session,
            time=chance.randrange(1_700_000_000, 1_800_000_000),
        )
        rows.append(row(link, title, f"Town {number}") if titled else row(link))
    return rows


FORMS = [
    *("/jobs/{id}", "/jobs/{slug}", "/jobs/{uuid}", "/job?vacancy={id}", "/roles#{slug}"),
    *("/jobs/{id}?position={position}", "/jobs/{slug}?position={position}&page={page}"),
    *(
        "/job?id={small}&page={page}",
        "/jobs/{id}?n={position}",
        "/jobs/{slug}?n={position}",
        "/jobs/{uuid}?pos={position}",
    ),
    *("/jobs/{id}/{token}", "/jobs/{id}?token={token}", "/jobs/{slug}?sig={token}"),
    *("/s/{session}/jobs/{id}", "/(S({session}))/job.aspx?id={id}", "/jobs/{id}?t={time}"),
    *("/jobs/{id}-{slug}?refId={token}&position={position}", "/#/jobs/{id}?sid={session}"),
]


@pytest.mark.slow
@pytest.mark.parametrize("form", [*FORMS, "/view?position={position}", "/careers#tab-{position}"])
@pytest.mark.parametrize("seed", range(3))
def test_openings_and_closings_are_told_through_any_noise(form, seed):
    chance, jobs = random.Random(seed), list(range(1, 8))
    source = Listings(listing(form, jobs, chance))
    jobs.insert(0, 8)
    assert source.look(listing(form, jobs, chance)) == {"added": 1}
    for number in range(9, 21):
        opens, closes = chance.random() < 0.6, chance.random() < 0.4 and len(jobs) > 4
        if closes:
            jobs.remove(chance.choice(jobs))
        if opens:
            jobs.insert(chance.randrange(len(jobs)), number)
        told = source.look(listing(form, jobs, chance))
        counts = [told.get(kind, 0) for kind in ("added", "pending_delete", "modified", "restored")]
        assert counts == [opens, closes, 0, 0], number


@pytest.mark.parametrize("form", [form for form in FORMS if "#" not in form])
def test_bare_links_are_told_apart_through_noise(form):
    chance = random.Random(1)
    source = Listings(listing(form, range(1, 8), chance, titled=False))
    assert source.look(listing(form, [8, *range(1, 7)], chance, titled=False)) == REPLACED
    assert source.look(listing(form, [8, *range(1, 7)], chance, titled=False)) == {"deleted": 1}


@pytest.mark.slow
@pytest.mark.parametrize("before", FORMS)
def test_any_form_of_link_may_give_way_to_any_other(before):
    chance = random.Random(2)
    for after in [*FORMS, "https://jobs.example/o/{uuid}", "/en/careers/{slug}"]:
        source = Listings(listing(before, range(1, 9), chance))
        told = source.look(listing(after, [11, *range(2, 9)], chance))
        assert (told, source.opened) == (REPLACED, ["Spinner"]), after
        assert source.look(listing(after, [11, *range(2, 9)], chance)) == {"deleted": 1}, after


@pytest.mark.parametrize("form", ["/jobs/{id}", "/jobs/{slug}"])
@pytest.mark.parametrize("moved", [1, 3, 6])
def test_some_links_may_gain_a_prefix(form, moved):
    chance = random.Random(3)
    rows = listing(form, range(1, 9), chance)
    prefixed = listing(f"/careers{form}", range(1, 9), chance)
    assert Listings(rows).look(prefixed[:moved] + rows[moved:]) == {}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/jobs/{}", "/jobs/{}?lang=de"),
        ("/jobs/{}?lang=en", "/jobs/{}?lang=de"),
        ("/en/jobs/{}", "/de/stellen/{}"),
        ("https://en.acme.example/j/{}", "https://de.acme.example/j/{}"),
    ],
)
def test_another_language_is_no_news_either_way(before, after):
    english = [row(before.format(n), title) for n, title in enumerate(TITLES[:3], 1)]
    german = [row(after.format(n), t) for n, t in enumerate(["Weber", "Färber", "Walker"], 1)]
    source = Listings(english)
    assert source.look([*german, row(after.format(9), "Koch")]) == {"added": 1}
    assert source.look([*english, row(before.format(9), "Cook")]) == {}


OTHERS = [row(f"/jobs/{200 + n}?ref=site", title) for n, title in enumerate(TITLES[1:5])]


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        (("/jobs/1?ref=week0", "Cook"), ("/jobs/1?ref=week1", "Cook"), {}),
        (("/jobs/cook?ref=week0", "Cook"), ("/jobs/cook?ref=mail", "Cook"), {}),
        (("/jobs/4711-cook", "Cook"), ("/jobs/4711-head-cook", "Head Cook"), {"modified": 1}),
        (("/jobs/4711-cook", "Cook"), ("/jobs/4711-chef", "Chef"), {"modified": 1}),
        (("/jobs/7-cook-80", "Cook 80%"), ("/jobs/7-cook-60", "Cook 60%"), {"modified": 1}),
        (("/jobs/77", "Cook"), ("/jobs/77", "Chef"), {"modified": 1}),
        (("/jobs/cook", "Cook"), ("/jobs/cook", "Chef"), {"modified": 1}),
        (("/apply", "Baker"), ("/apply", "Senior Baker"), {"modified": 1}),
        (("/apply", "Baker"), ("/apply", "Driver"), REPLACED),
        (("/roles#baker", "Baker"), ("/roles#driver", "Driver"), REPLACED),
        (("/jobs/77", "Cook"), ("/jobs/78", "Cook"), REPLACED),
        (("/jobs/2026-cook", "Cook"), ("/jobs/2026-head-cook", "Head Cook"), REPLACED),
        (("/jobs/cook-10115", "Cook"), ("/jobs/driver-10115", "Driver"), REPLACED),
        (("/berlin/cook", "Cook"), ("/munich/cook", "Cook"), REPLACED),
        (("/jobs/cook?city=oslo", "Cook"), ("/jobs/cook?city=bergen", "Cook"), REPLACED),
        (("/jobs/cook?x=101", "Cook"), ("/jobs/cook?x=102", "Cook"), REPLACED),
        (("/firm/55/job/1", "Cook"), ("/firm/55/job/2", "Cook"), REPLACED),
        (("/firm/55/j?x=1", "Cook", "Oslo"), ("/firm/55/j?x=2", "Cook", "Bergen"), REPLACED),
    ],
)
def test_one_link_changes_among_steady_ones(before, after, told):
    source = Listings([*OTHERS, row(*before)])
    assert source.look([*OTHERS, row(*after)]) == told
    assert set(source.look([*OTHERS, row(*after)])) <= {"deleted"}


@pytest.mark.parametrize("place", ["Berlin", "Munich"])
@pytest.mark.parametrize(
    "form", ["/job?vacancy={}", "/nurse?vacancy={}", "/j?x={}", "/j/{}", "/job?position={}"]
)
def test_the_only_job_gives_way_to_one_with_its_title(form, place):
    source = Listings([row(form.format(101), "Nurse", "Berlin")])
    assert source.look([row(form.format(102), "Nurse", place)]) == REPLACED


@pytest.mark.parametrize("form", ["/jobs/{id}/{token}", "/jobs/{slug}?token={token}"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_tiny_listing_with_tokens_is_quiet(form, count):
    chance = random.Random(4)
    source = Listings(listing(form, range(count), chance))
    assert [source.look(listing(form, range(count), chance)) for _ in range(3)] == [{}] * 3
    assert source.look(listing(form, range(8, 8 + count), chance))["added"] == count


@pytest.mark.parametrize("form", ["/jobs/{uuid}", "/jobs/{id}", "/jobs/{slug}"])
def test_the_same_titles_in_other_places_are_other_jobs(form):
    chance = random.Random(5)
    source = Listings(listing(form, range(1, 6), chance))
    assert source.look(listing(form, range(9, 14), chance)) == {"added": 5, "pending_delete": 5}


def test_a_board_that_keeps_renumbering_its_jobs_floods_once():
    def numbered(first):
        return [row(f"/jobs/{first + n}", title) for n, title in enumerate(TITLES[:5])]

    source = Listings(numbered(100))
    assert [source.look(numbered(n)).get("added") for n in (200, 300, 400)] == [5, None, None]


@pytest.mark.parametrize("link", ["/apply", "/apply?utm_source=a", "/roles#apply"])
def test_titles_that_share_a_link_are_each_a_posting(link):
    rows = [row(link, "Engineer"), row(link, "Senior Engineer"), row(link, "Engineer - New!")]
    source = Listings(rows[:1])
    assert source.look([rows[0], rows[2]]).keys() <= {"modified"}
    assert source.look(rows[:2]).get("added") == 1
    assert source.look(rows[1:2]) == {"pending_delete": 1}


def test_anchors_tell_two_jobs_with_one_title_apart():
    source = Listings([row("/roles#cook-oslo", "Cook")])
    assert source.look([row(f"/roles#cook-{town}", "Cook") for town in ("oslo", "bergen")]) == {
        "added": 1
    }


def test_a_job_with_its_own_link_does_not_join_one_known_by_name():
    source = Listings([row(None, "Cook")])
    assert source.look([row("/jobs/11", "Cook"), row("/jobs/12", "Cook")]) == {"added": 1}


def test_noise_is_forgotten_when_it_comes_to_tell_postings_apart():
    chance = random.Random(6)
    source = Listings(listing("/jobs/{id}?k={token}", range(5), chance))
    source.look(listing("/jobs/{id}?k={token}", range(5), chance))
    assert source.noise == {"?k"}
    assert source.look(listing("/job?k={id}", range(6), chance)) == {"added": 1}
    assert not source.noise


def test_rows_that_earlier_code_merged_are_parted_silently():
    source = Listings([row("/roles", "Weaver")])
    source.reader = "upgraded"
    rows = [row(f"/roles#{title.lower()}", title) for title in TITLES[:4]]
    assert source.look([*rows[:3], row("/jobs/9", "Cook")]) == {"added": 1}
    assert source.known[f"{SITE}/roles#weaver"].first_seen == 1
    assert source.look([*rows, row("/jobs/9", "Cook")]) == {"added": 1}


def test_a_pinned_copy_with_its_own_token_never_closes():
    chance, form, jobs = random.Random(7), "/jobs/{id}/{token}", [3, 1, 2, 3, 4, 5]
    source = Listings(listing(form, jobs, chance))
    assert [source.look(listing(form, jobs, chance)) for _ in range(3)] == [{}] * 3
    assert sum(posting.is_open for posting in source.known.values()) == 5


def test_a_job_with_a_leavers_title_is_announced_while_every_link_moves():
    chance = random.Random(8)
    source = Listings(listing("/jobs/{id}", range(1, 6), chance))
    assert source.look(listing("https://jobs.example/{uuid}", [2, 3, 4, 5, 9], chance)) == REPLACED


@pytest.mark.parametrize("form", FORMS)
def test_a_posting_that_is_missed_once_is_known_on_its_return(form):
    chance = random.Random(9)
    source = Listings(listing(form, range(1, 8), chance))
    assert source.look(listing(form, range(2, 8), chance)) == {"pending_delete": 1}
    assert source.look(listing(form, [*range(2, 8), 1], chance)) == {}


def test_a_posting_known_by_name_moves_to_a_link_with_an_id():
    names = ["Weaver", "Dyer", "Fuller"]
    board = Listings([row("/apply", name) for name in names])
    linked = [row(f"/jobs/{101 + n}", name) for n, name in enumerate(names)]
    assert board.look(linked) == {}
    assert board.look([row("/jobs/101", "Loom Operator"), *linked[1:]]) == {"modified": 1}


def test_translated_titles_and_slugs_beside_the_same_ids_are_no_news():
    board = Listings([row("/jobs/119-driver", "Driver"), row("/jobs/114-baker", "Baker")])
    assert board.look([row("/jobs/119-fahrer", "Fahrer"), row("/jobs/114-koch", "Koch")]) == {}


def test_anchors_outlast_a_session_even_on_a_row_that_is_alone_on_its_page():
    def visit(*sessions):
        names = zip(sessions, ["Weaver", "Dyer", "Fuller"], strict=True)
        return [row(f"/roles?sid={sid * 6}#{name.lower()}", name) for sid, name in names]

    board = Listings(visit("a1", "a1", "b2"))
    assert board.look(visit("c3", "c3", "d4")) == board.look(visit("e5", "e5", "f6")) == {}


def test_a_posting_that_was_out_of_sight_while_the_links_changed_is_known_on_its_return():
    names = ["Weaver", "Dyer", "Fuller", "Carder"]
    board = Listings([row(f"/roles#{name.lower()}", name) for name in names])
    moved = [row(f"/jobs/{101 + n}", name) for n, name in enumerate(names)]
    assert board.look(moved[:3]) == {"pending_delete": 1}
    assert board.look(moved) == {}


@pytest.mark.parametrize("name", ["search+id", "search%20id", "s%FCche", "s[id]", "a%2Bb"])
def test_a_parameter_is_learned_as_noise_however_its_name_is_escaped(name):
    chance, form = random.Random(1), f"/jobs/{{id}}?{name}={{token}}"
    source = Listings(listing(form, range(1, 7), chance))
    assert source.look(listing(form, range(1, 7), chance)) == {}
    assert set(source.known) == {f"{SITE}/jobs/{number}" for number in range(1001, 1007)}


def test_a_job_known_by_name_is_not_merged_into_a_later_namesake_with_its_link():
    leeds, oslo = row("/apply", "Weaver", "Leeds"), row("/apply", "Weaver", "Oslo")
    source = Listings([leeds, row("/apply", "Dyer", "Leeds")])
    assert source.look([leeds, oslo]) == REPLACED
    assert source.look([leeds, oslo]) == {"deleted": 1}
    assert source.look([leeds]) == {"pending_delete": 1}
    assert source.known["Weaver | Leeds"].state == "active"


def test_a_title_edited_as_www_comes_is_an_edit():
    names = {101: "Weaver", 102: "Dyer", 103: "Principal Baker"}
    board = Listings([row(f"/jobs/{n}-{name[:3]}", name) for n, name in names.items()])
    names[103] = "Junior Baker"
    moved = [row(f"https://www.acme.example/jobs/{n}-{t[:3]}", t) for n, t in names.items()]
    assert board.look(moved) == {"modified": 1}


def test_a_slug_is_not_taken_for_the_token_that_once_stood_in_its_place():
    names = ["Weaver", "Fuller", "Carder"]

    def with_tokens(visit):
        return [row(f"/jobs/{name}/{visit}0a1b2c3d4e{n}", name) for n, name in enumerate(names)]

    board = Listings(with_tokens(1))
    assert (board.look(with_tokens(2)), board.noise) == ({}, {"segment 3 of 3"})
    board.look([row(f"/our/jobs/{name}?position={n}", name) for n, name in enumerate(names)])
    assert all(name in key for name, key in zip(names, board.known, strict=True))


def test_a_posting_that_was_out_of_sight_while_the_language_changed_is_known_on_its_return():
    names = {"weaver": "Weber", "dyer": "Färber", "fuller": "Walker", "baker": "Bäcker"}
    board = Listings([row(f"/jobs/{slug}", slug.title()) for slug in names])
    german = [row(f"/jobs/{slug}?lang=de", title) for slug, title in names.items()]
    assert board.look(german[:3]) == {"pending_delete": 1}
    assert board.look(german) == {}


def test_an_edit_is_known_while_the_tokens_move_along_the_path():
    def visit(prefix, titles):
        links = (f"{prefix}/{101 + n}/{len(prefix)}a1b2c3d4e5f{n}" for n in range(4))
        return [row(link, title) for link, title in zip(links, titles, strict=True)]

    board = Listings(visit("/jobs", TITLES[:4]))
    assert board.look(visit("/our/jobs", ["Senior Weaver", *TITLES[1:4]])) == {"modified": 1}


def test_new_selectors_that_read_the_same_do_not_pair_by_title_alone():
    def visit(number, last_place):
        places = zip(TITLES, ["Oslo", "Oslo", "Oslo", last_place], strict=False)
        return [row(f"/apply?t={number}a1b2c3d4e5f{n}", *each) for n, each in enumerate(places)]

    board = Listings(visit(1, "Oslo"))
    board.reader = "second"
    assert board.look(visit(2, "Lyon")) == REPLACED


def test_two_jobs_on_one_form_stay_two_when_a_third_leaves():
    jobs = [row("/forms/4711", title, "Oslo") for title in ("Weaver", "Senior Weaver", "Dyer")]
    board = Listings(jobs)
    assert board.look(jobs[:2]) == {"pending_delete": 1}
    assert board.found.keys == ["Weaver | Oslo", "Senior Weaver | Oslo"]


@pytest.mark.parametrize(("place", "postings"), [("Leeds", 2), ("Oslo, Norway", 1), (None, 1)])
def test_a_shorter_title_is_a_teaser_unless_it_is_in_another_place(place, postings):
    rows = [row("/forms/4711", "Senior Weaver", "Oslo"), row("/forms/4711", "Weaver", place)]
    assert len(Listings(rows).known) == postings


def test_what_every_link_has_does_not_pair_the_last_two_that_are_left_over():
    board = Listings([row(f"/roles?ref=day516#{title}", title) for title in TITLES[:5]])
    board.look([row(f"/roles?ref=day516#{title}", title) for title in TITLES[:4]])
    relaunched = [*TITLES[:4], "Senior Loom Fitter"]
    board.look([row(f"/jobs/{880 + n}?ref=day516", title) for n, title in enumerate(relaunched)])
    assert board.opened == ["Senior Loom Fitter"]


def test_a_board_of_two_moves_host_while_one_is_retitled():
    board = Listings([row("/jobs/4702", "Weaver"), row("/jobs/4753", "Dyer")])
    moved = "https://jobs.acme.example/jobs"
    rows = [row(f"{moved}/4702", "Weaver"), row(f"{moved}/4753", "Senior Dyer")]
    assert board.look(rows) == {"modified": 1}


def test_a_translation_is_known_although_only_some_rows_changed_their_position():
    def visit(jobs):
        places = enumerate(jobs.items(), 1)
        return [row(f"/jobs/{slug}-oslo?position={n}", title) for n, (slug, title) in places]

    german = {"weaver": "Weber", "dyer": "Färber", "nurse": "Pflegekraft", "baker": "Bäcker"}
    german |= {"driver": "Fahrer", "cook": "Koch", "porter": "Pförtner"}
    board = Listings(visit({slug: slug.title() for slug in german}))
    del german["baker"]
    told = board.look(visit(german))
    assert (board.opened, told["pending_delete"]) == ([], 1)


@pytest.mark.parametrize(("posted", "opened"), [("1969-12-31", []), ("2026-03-02", ["Weaver"])])
def test_a_namesake_with_a_link_is_new_if_it_was_posted_after_the_other_left(posted, opened):
    others = [row(f"/jobs/{101 + n}", title) for n, title in enumerate(TITLES[1:4])]
    board = Listings([row(None, "Weaver", "Oslo"), *others])
    board.look(others)
    board.look([row("/jobs/135", "Weaver", "Oslo", posted_at=posted), *others])
    assert board.opened == opened


def test_on_a_board_of_two_a_slug_may_change_behind_its_id():
    dyer = row("/jobs/133-dyer", "Dyer")
    board = Listings([row("/jobs/125-junior-weaver", "Junior Weaver"), dyer])
    assert board.look([row("/jobs/125-senior-weaver", "Senior Weaver"), dyer]) == {"modified": 1}


@pytest.mark.parametrize("form", ["/apply?token={token}", "/apply?sig={token}&sid={session}"])
@pytest.mark.parametrize("others", [0, 3])
def test_the_only_job_is_known_although_its_link_is_nothing_but_a_session(form, others):
    chance = random.Random(6)
    source = Listings(listing(form, range(1 + others), chance))
    looks = [source.look(listing(form, [0], chance)) for _ in range(4)]
    assert [look.get("added") for look in looks] == [None] * 4
    assert sum(look.get("deleted", 0) for look in looks) == others
    assert source.look(listing(form, [8], chance)) == REPLACED


@pytest.mark.parametrize("form", ["/apply/{token}", "/apply?id={token}", "/apply?t={time}"])
def test_the_only_job_is_announced_once_if_what_may_be_its_id_keeps_changing(form):
    chance = random.Random(7)
    source = Listings(listing(form, [0], chance))
    looks = [source.look(listing(form, [0], chance)) for _ in range(5)]
    assert [look.get("added") for look in looks] == [1, None, None, None, None]


@pytest.mark.parametrize("dated", ["/2026/11/{}", "/news/2026/11/03/{}/"])
@pytest.mark.parametrize("gains_dates", [True, False])
def test_a_date_is_no_id_of_a_posting_that_was_out_of_sight_while_the_links_changed(
    dated, gains_dates
):
    names = ["Weaver", "Dyer", "Fuller", "Carder"]
    by_id = [row(f"/jobs/{101 + n}", name) for n, name in enumerate(names)]
    by_date = [row(dated.format(name.lower()), name) for name in names]
    before, after = (by_id, by_date) if gains_dates else (by_date, by_id)
    board = Listings(before)
    assert board.look(after[:3]) == {"pending_delete": 1}
    assert board.look(after) == {}


def test_the_same_slug_under_a_later_month_is_another_job():
    source = Listings([*OTHERS, row("/2026/10/cook", "Cook")])
    assert source.look([*OTHERS, row("/2026/11/cook", "Cook")]) == REPLACED
