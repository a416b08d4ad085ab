import pytest

from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import page_of_postings
from tests.kit.project import job

BOARD = {
    "cpp": job("cpp", title="C++ Developer", locations=("Montréal",)),
    "c": job("c", title="Embedded C Developer", company="Zürich Robotics"),
    "sharp": job("sharp", title="C#/.NET Developer", description="We also use Node.js daily."),
    "js": job("js", title="JavaScript Engineer", locations=("Indianapolis",)),
    "zh": job("zh", title="后端工程师", locations=("上海",)),
    "audit": job("audit", title="Internal Auditor", description='Say "no" OR ask; 100% remote.'),
}
SEARCHES = {
    "c++": {"cpp"},
    "C": {"c"},
    "c#": {"sharp"},
    ".net": {"sharp"},
    "node.js": {"sharp"},
    "java": set(),
    "java*": {"js"},
    "c* dev*": {"cpp", "c", "sharp"},
    "zz*": set(),
    "intern": set(),
    "india": set(),
    "montreal": {"cpp"},
    "MONTRÉAL developer": {"cpp"},
    "zurich": {"c"},
    "developer": {"cpp", "c", "sharp"},
    "工程师": {"zh"},
    "上海": {"zh"},
    "前端": set(),
    '"no" OR': {"audit"},
    "100%": {"audit"},
    "developer OR auditor": set(),
    "'; DROP TABLE postings": set(),
    "title:* & !(": set(),
    "*": set(),
    "  ": set(BOARD),
}


def ids(project, *args):
    return [found["id"] for found in project.json(*args)]


def test_search_finds_whole_words_whatever_their_case_accents_or_script(any_project):
    any_project.observe("acme", BOARD)
    assert {text: set(ids(any_project, "jobs", text)) for text in SEARCHES} == SEARCHES
    within = {text: set(ids(any_project, "jobs", text, "--source", "acme")) for text in SEARCHES}
    assert within == SEARCHES


def test_search_sees_only_what_a_posting_says_now(any_project):
    any_project.observe("acme", {"1": job("1", title="Baker")})
    any_project.observe("acme", {"1": job("1", title="Brewer")})
    assert ids(any_project, "jobs", "baker", "--state", "all") == []
    assert ids(any_project, "jobs", "brewer") == ["1"]


@pytest.fixture
def lived(any_project, clock):
    """`gone` closed nine days ago, `old` stays, and `new` opened just now."""
    any_project.observe("acme", {"old": job("old"), "gone": job("gone")})
    any_project.observe("globex", {"other": job("other"), "unread": None})
    for _ in range(2):
        clock.advance("1d")
        any_project.observe("acme", {"old": job("old")})
    clock.advance("9d")
    any_project.observe("acme", {"old": job("old"), "new": job("new")})
    return any_project


def test_jobs_filters_by_source_state_and_age(lived):
    for search in ((), ("engineer",), ("eng*",)):
        jobs = ("jobs", *search)
        assert ids(lived, *jobs) == ["new", "other", "old"]
        assert ids(lived, *jobs, "--source", "acme") == ["new", "old"]
        assert ids(lived, *jobs, "--state", "deleted") == ["gone"]
        assert ids(lived, *jobs, "--state", "pending_delete") == []
        assert ids(lived, *jobs, "--state", "all", "--source", "acme") == ["new", "gone", "old"]
        assert ids(lived, *jobs, "--since", "7d") == ["new"]
        assert ids(lived, *jobs, "--since", "2027-01-01") == []
        assert ids(lived, *jobs, "--limit", 1) == ["new"]
    assert ids(lived, "jobs", "--state", "remembered") == ["unread"]


def test_changes_filters_by_source_kind_and_age(lived):
    assert ids(lived, "changes", "--kind", "deleted") == ["gone"]
    assert ids(lived, "changes", "--source", "globex", "--kind", "added") == ["other"]
    assert ids(lived, "changes", "--since", "1d") == ["new"]
    assert ids(lived, "changes", "--limit", 2) == ["gone", "new"]
    assert lived.cli("changes", "--kind", "restored").stdout == "No change matches.\n"


def test_pages_hold_every_match_once_when_there_are_many(any_project, clock):
    any_project.observe("acme", {f"old{n}": job(n) for n in range(30)})
    clock.advance("1d")
    board = {f"old{n}": job(n) for n in range(30)} | {f"new{n}": job(n) for n in range(520)}
    any_project.observe("acme", board)
    any_project.observe("globex", {"1": job("1", title="Baker")})
    for wanted in (
        PostingFilter("engineer", since=clock()),
        PostingFilter("engin*", "acme", since=clock()),
        PostingFilter(news_only=True),
    ):
        found, cursor = [], None
        while not found or cursor:
            items, cursor, _ = page_of_postings(any_project.store, wanted, cursor, 130)
            found += [posting["id"] for posting in items]
        assert found == [f"new{n}" for n in reversed(range(520))]
    assert ids(any_project, "jobs", "engineer", "--source", "globex") == []
    assert sorted(ids(any_project, "jobs", "51*")) == ["new51", *(f"new51{n}" for n in range(10))]
    assert len(ids(any_project, "jobs", "4*")) == 1 + 111  # More endings than are spelt out.


def test_a_mistyped_filter_says_what_to_write(project):
    project.observe("acme", BOARD)
    assert 'did you mean "acme"' in project.cli("jobs", "--source", "acne", code=2).output
    assert "30d" in project.cli("jobs", "--since", "lately", code=2).output
