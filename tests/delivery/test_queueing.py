"""Which changes become alerts, for whom, and when."""

import pytest

from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.planning import JudgedRun, RunPolicy
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.store import leases
from tests.kit.project import HOOK, job, record

ALL = ["added", "restored", "modified", "deleted"]
TEXT = {"title": "Analyst", "company": "Acme", "locations": ("Oslo",), "description": "Count."}


def kinds(project):
    return [kind for _, kind, _ in project.alerts()]


def test_several_rules_give_one_alert_per_channel(project, board):
    rules = {"one": {"title": "engineer"}, "two": {"title": "a", "channels": "x"}}
    project.configure(channels={"x": HOOK, "y": HOOK}, alerts=rules)
    board(project).post("a")
    assert project.alerts() == [("x", "added", "a"), ("y", "added", "a")]


def test_a_posting_edited_into_a_match_alerts_then_and_once(project, board, hook):
    project.configure(channels={"hook": hook.channel}, alerts={"mine": {"title": "python"}})
    acme = board(project)
    for title in ("Developer", "Python Developer", "Python Lead", "Lead", "Python Lead"):
        acme.post("a", title=title)
    project.cli("send")
    (alert,) = hook.alerts
    assert (alert["kind"], alert["opening"]) == ("modified", True)
    assert (alert["before"]["title"], alert["posting"]["title"]) == (
        "Developer",
        "Python Developer",
    )


def test_losing_a_field_does_not_make_a_match(project, board):
    project.configure(channels={"x": HOOK}, alerts={"mine": {"location": "berlin"}})
    acme = board(project)
    for places in (("Paris",), (), ("Paris",)):
        acme.post("a", locations=places)
    assert project.alerts() == []
    acme.post("a", locations=("Berlin",))
    assert project.alerts() == [("x", "modified", "a")]


def test_a_detail_that_arrives_late_can_make_a_match(project, board):
    project.configure(channels={"x": HOOK}, alerts={"mine": {"description": "rust"}})
    acme = board(project)
    for turn in range(3):
        seen = {
            "old": ListedPosting(DetailStatus.SAME),
            "a": ListedPosting(DetailStatus.FAILED, job("a")),
        }
        run = JudgedRun(f"r{turn}", project.clock(), Verdict((), 2), seen)
        lease, terms = leases.acquire(project.store, "acme"), RunPolicy("test", 0, 0, 0, 3)
        record(project.store, lease, terms, project.config.routing, run)
    assert (project.states()["a"], project.alerts()) == ("active", [])
    acme.post("a", description="We write Rust.")
    assert project.alerts() == [("x", "added", "a")]


def test_a_new_rule_or_channel_gets_no_backlog(project, board):
    project.configure(channels={"x": HOOK}, alerts={"none": {"title": "chef"}})
    acme = board(project)
    acme.post("a")
    project.configure(channels={"y": HOOK}, alerts={"all": {}})
    acme.post("a", description="Edited.")
    assert not project.alerts()


def test_a_closing_goes_only_where_the_rules_match(project, board):
    rules = {
        "x": {"channels": "x", "on": ALL, "title": "engineer"},
        "y": {"channels": "y", "on": ALL, "title": "chef"},
        "z": {"channels": "z"},
    }
    project.configure(channels=dict.fromkeys("xyz", HOOK), alerts=rules)
    acme = board(project)
    acme.post("a")
    acme.close("a")
    assert project.alerts() == [("x", "added", "a"), ("z", "added", "a"), ("x", "deleted", "a")]


def test_twins_tell_each_thing_once(project, board):
    project.configure(channels={"x": HOOK}, alerts={"all": {"on": ALL}})
    both = board(project), board(project, "feed")
    for step in (
        lambda each: each.post("a", url=f"https://jobs.example/a?utm_source={each.name}"),
        lambda each: each.post("a", description="Edited."),
        lambda each: each.close("a"),
        lambda each: each.post("a"),
    ):
        for each in both:
            step(each)
    assert kinds(project) == ["added", "modified", "deleted", "restored"]


def test_a_channel_told_of_a_closing_hears_of_the_return(project, board):
    project.configure(channels={"x": HOOK}, alerts={"all": {"on": ALL}})
    acme, feed = board(project), board(project, "feed")
    acme.post("a")
    feed.post("a")
    for _ in range(2):
        acme.close("a")
        acme.post("a")
    assert kinds(project) == ["added", "deleted", "restored", "deleted", "restored"]


def test_postings_that_share_a_page_are_twins_only_by_title(project, board):
    project.configure(channels={"x": HOOK})
    both = board(project), board(project, "feed")
    for key in "ab":
        for each in both:
            each.post(key, url="https://jobs.example/careers")
    assert project.alerts() == [("x", "added", "a"), ("x", "added", "b")]


def test_a_repost_is_marked_with_the_date_first_seen(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    acme = board(project)
    acme.post("a", **TEXT)
    for old, new in ("ab", "bc"):
        acme.close(old)
        project.clock.advance("20d")
        acme.post(new, **TEXT)
    project.cli("send")
    assert "Repost: first seen on 2026-03-02" in mail.texts[0]
    assert project.json("jobs")[0]["repost"] == {"id": "b", "first_seen": "2026-03-02T09:00:00Z"}


@pytest.mark.parametrize(
    ("first", "second", "later"),
    [
        (TEXT, TEXT | {"description": "Other work."}, "1d"),
        (TEXT, TEXT | {"locations": ("Bergen",)}, "1d"),
        (TEXT | {"description": None}, TEXT | {"description": None}, "1d"),
        (TEXT, TEXT, "91d"),
        (TEXT, TEXT, None),
    ],
)
def test_what_is_no_repost(project, board, first, second, later):
    acme = board(project)
    acme.post("a", **first)
    if later:
        acme.close("a")
        project.clock.advance(later)
    acme.post("b", **second)
    assert not any(posting["repost"] for posting in project.json("jobs"))


def test_a_digest_is_one_message_a_day_by_company(project, board, mail):
    rules = {"daily": {"digest": "08:00"}, "urgent": {"title": "now"}}
    project.configure(timezone="Asia/Tokyo", channels={"mail": mail.channel}, alerts=rules)
    acme, globex = board(project), board(project, "globex")
    for each, key in ((globex, "a"), (acme, "b"), (globex, "c"), (acme, "now")):
        each.post(key)
        project.cli("send", "--now")
    project.clock.advance("839m")
    project.cli("send")
    assert [message["Subject"] for message in mail.messages] == ["New: Engineer now at acme"]
    project.clock.advance("1m")
    acme.post("tomorrow")
    project.cli("send")
    assert len(mail.messages) == 2
    assert mail.messages[1]["Subject"] == "Daily digest: 3 new postings at globex and acme"
    lines = [line for line in mail.texts[1].splitlines() if line[:1].isalpha()]
    assert lines == ["acme", "Engineer b", "globex", "Engineer a", "Engineer c"]


def test_a_digest_rule_does_not_delay_an_edit_wanted_at_once(project, board, hook):
    rules = {"daily": {"digest": "08:00 UTC", "title": "lead"}, "edits": {"on": "modified"}}
    project.configure(channels={"hook": hook.channel}, alerts=rules)
    acme = board(project)
    acme.post("a")
    acme.post("a", title="Lead")
    project.cli("send")
    assert [(alert["kind"], alert["opening"]) for alert in hook.alerts] == [("modified", True)]
