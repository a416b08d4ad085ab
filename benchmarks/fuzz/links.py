"""Target for links: resolving one, its canonical form and parts, and identity over a listing."""

import json
from collections.abc import Sequence

from benchmarks.fuzz.choices import Choices, stretched
from jobmonitor.core import links as parts
from jobmonitor.core import urls
from jobmonitor.core.identity.keys import RowIdentity
from jobmonitor.extract.fields import link
from tests.kit.listings import SITE, Listings, row

STARTS = [
    "/jobs/",
    "/job?id=",
    "/roles#",
    "#/jobs/",
    "?",
    "//",
    "https://",
    "HTTP://",
    f"{SITE}/",
    "",
]
PIECES = """
    {id} {id} {slug} {slug} {position} {token} {language} / / ? & # = - . .. ; : @ ! , + % %2F %23
    %3F %ff %C3%A9 %20 ?position= &page= ?sig= ?lang= &vacancy= &loc= utm_source= ;jsessionid= apply
    careers www. acme.example :443 :80 :0 :99999 [::1] [v1.a] [fe80::1%25A] 0 1 2026 http:// //
"""
WORDS = PIECES.split()
TITLES = ["Weaver", "Dyer", "Senior Weaver", "Weaver NEW", "R&amp;D 2", "Färber", "織工", "-"]
PLACES = [None, "Leeds", "Oslo"]


def links(data: bytes) -> None:
    choose = Choices(data)
    if choose.one_in(4):
        check_listings(choose)
        return
    base = link(form_of(choose), SITE) or SITE
    href = stretched(choose.damaged(form_of(choose), WORDS), data)
    check_canonical(href)  # An id may be any text, and is treated as a link if it looks like one.
    if url := link(href, base):
        assert urls.is_web_url(url), url
        assert link(url, base) == url, url
        url.encode()
        check_canonical(url)
        check_parts(urls.canonical(url, keep_fragment=True), choose)
        assert Listings([row(url, "Weaver")]).look([row(url, "Weaver")]) == {}, url


def form_of(choose: Choices) -> str:
    return choose.pick(STARTS) + choose.text(WORDS, 10)


def check_canonical(url: str) -> None:
    for keep_fragment in (False, True):
        key = urls.canonical(url, ["page"], keep_fragment=keep_fragment)
        assert urls.canonical(key, ["page"], keep_fragment=keep_fragment) == key, (url, key)
        assert urls.host_of(key) == urls.host_of(url), (url, key)


def check_parts(key: str, choose: Choices) -> None:
    assert parts.is_link(key), key
    noise = [name for name in parts.parts_of(key) if choose.one_in(2)]
    rest = parts.without(key, noise)
    assert parts.without(rest, noise) == rest, (key, noise)
    left = parts.parts_of(rest)
    assert not any(parts.is_parameter(name) and name in left for name in noise), (key, noise)


def check_listings(choose: Choices) -> None:
    """A board whose jobs and links change. Whatever it shows, showing it again is no news."""
    forms = [form_of(choose)]
    titles = [None] if choose.one_in(8) else TITLES  # A sitemap has only links.
    jobs = {number: job_of(choose, titles) for number in range(1, 2 + choose.below(6))}
    source = Listings(listing(forms, jobs, 0, "en"))
    for look in range(1, 2 + choose.below(3)):
        if choose.one_in(3):
            forms = [choose.damaged(forms[0], WORDS), *forms[: choose.below(2)]]
        if choose.one_in(2):
            jobs = {10 + look: job_of(choose, titles)} | jobs
        if choose.one_in(2):
            jobs[choose.pick(list(jobs))] = job_of(choose, titles)
        if choose.one_in(2) and len(jobs) > 1:
            del jobs[choose.pick(list(jobs))]
        if choose.one_in(8):
            source.reader = f"reader {look}"
        rows = listing(forms, jobs, look, choose.pick(["en", "en", "de"]))
        source.look(rows)
        found = source.found
        assert len(found.keys) == len(rows), rows
        assert all(found.keys), rows
        assert len(set(found.renames.keys.values())) == len(found.renames.keys), rows
        json.dumps(found.reasons(rows))
    told = source.look(rows)
    # Rows alike in title and place may be one posting or two, and either answer can be right.
    has_twins = titles is TITLES and len(set(jobs.values())) < len(jobs)
    assert has_twins or not told.keys() & {"added", "pending_delete"}, (told, found, source.found)


def job_of(choose: Choices, titles: Sequence[str | None]) -> tuple[str | None, str | None]:
    return choose.pick(titles), choose.pick(PLACES)


def listing(
    forms: list[str], jobs: dict[int, tuple[str | None, str | None]], look: int, language: str
) -> list[RowIdentity]:
    rows = []
    for position, (number, (title, place)) in enumerate(jobs.items(), 1):
        href = forms[number % len(forms)]
        for name, value in {
            "{id}": str(1000 + number),
            "{slug}": (title or "job").lower().replace(" ", "-"),
            "{position}": str(position),
            "{token}": f"{hash((look, number)) % 16**12:012x}",
            "{language}": language,
        }.items():
            href = href.replace(name, value)
        url = link(href, f"{SITE}/careers")
        # A row that only links back to its page is no posting, and never gets this far.
        is_bare = not url or urls.canonical(url) == f"{SITE}/careers"
        rows.append(row(url, title or ("Porter" if is_bare else None), place))
    return rows
