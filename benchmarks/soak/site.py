"""A careers site with no ids: how it looks, and the pages that it serves for some jobs."""

import codecs
import json
import random
import re
from dataclasses import dataclass
from email.utils import formatdate
from functools import cache
from html import escape
from typing import NamedTuple

ROLES = {
    "Weaver": "Weber",
    "Dyer": "Färber",
    "Nurse": "Pflegekraft",
    "Driver": "Fahrer",
    "Baker": "Bäcker",
    "Data Engineer": "Dateningenieur",
    "Sales Lead": "Vertriebsleiter",
    "R&D Chemist": "Chemiker Forschung",
    "Accountant": "Buchhalter",
    "Loom Fitter": "Webstuhlmonteur",
    "Warehouse Planner": "Lagerplaner",
    "Customer Adviser": "Kundenberater",
    "B2B Sales Manager": "B2B Vertriebsmanager",
    "B2B Marketing Manager": "B2B Marketingmanager",
    "3D Character Artist": "3D Figurenkünstler",
    "3D Environment Artist": "3D Umgebungskünstler",
}
LEVELS = ("", "Senior ", "Junior ", "Principal ")
PLACES = ("Berlin", "Leeds", "Lisbon", "Oslo", "Porto", "Lyon")

LINKS_WITH_IDS = {
    "id": "/jobs/{number}",
    "id and slug": "/jobs/{number}-{slug}",
    "parameter": "/job?vacancy={number}",
}
LINKS_WITH_SLUGS = {
    "slug": "/jobs/{slug}-{place}",
    "anchor": "/roles#{slug}-{place}",
    "town": "/jobs/{place}/{slug}",
    "shop": "/stores/{shop}/{slug}",
    "month": "/2026/11/{slug}-{place}",
}
LINKS = LINKS_WITH_IDS | LINKS_WITH_SLUGS | {"one for all": "/apply", "none": ""}
NOISES = (None, "position", "page", "token", "token in the path", "campaign", "tracking")

# Each pager's markup, and the `next` that follows it.
PAGERS = {
    "rel": ('<a rel="next" href="{url}">Next</a>', "a[rel=next]"),
    "class": ('<a class="next" href="{url}">›</a>', "a.next"),
    "more": ('<a class="more" href="{url}">Load more jobs</a>', "a.more"),
    "numbers": (
        '<div class="pager"><b>{page}</b> <a href="{url}">{following}</a></div>',
        ".pager b + a",
    ),
}
# The names of the list and of its rows, in HTML or in JSON.
TEMPLATES = (("jobs", "job"), ("roles", "role"), ("openings", "card"))
FEED_LENGTH = 6
TEST = "TEST - DO NOT APPLY "  # As a job's level, it makes a test posting.

_ABOUT_US = "We are a family firm, and have made good things for good people since 1921."
_TASKS = """plan check build repair sort pack weigh count order clean lead train record inspect"""
_THINGS = """looms vans ovens ledgers shelves samples contracts rotas dyes orders models accounts"""


class Job(NamedTuple):
    number: int
    level: str
    role: str
    place: str
    team: str  # "office" or "field": an unpaged HTML page has a list for each.
    posted: float
    work: int  # Decides its text. A job that is posted again has that of the first.
    id: int  # In its link. A site may use one again.


@dataclass(frozen=True, slots=True)
class Look:
    """All that a site can change without opening or closing a job."""

    spider: str
    links: str
    host: str
    prefix: str = ""
    noise: str | None = None
    language: str = "en"
    language_in_links: bool = False
    template: int = 0
    restyled: frozenset[int] = frozenset()  # Jobs whose rows have other markup.
    marked: frozenset[int] = frozenset()  # Jobs whose rows are hidden, or called sponsored.
    lost: str | None = None  # A field that its rows have lost: "place" or "text".
    page_size: int | None = None
    pager: str = "rel"
    newest_first: bool = True
    shows_total: bool = False
    by_team: bool = False


class Shown(NamedTuple):
    job: Job
    link: str
    title: str
    place: str | None
    text: str | None


class Page(NamedTuple):
    rows: list[Shown]
    look: Look
    total: int
    following: int | None


def title_of(job, language="en"):
    return job.level + (ROLES[job.role] if language == "de" else job.role)


@cache
def text_of(work, language):
    """A third of it is the same in every posting. The other language has other words."""
    rng = random.Random(work)
    tasks = (
        f"You {rng.choice(_TASKS.split())} our {rng.choice(_THINGS.split())}." for _ in range(7)
    )
    text = " ".join([_ABOUT_US, *tasks])
    return text if language == "en" else codecs.encode(text, "rot13")


def name_in_link(job, look):
    """The part of its link that is the job's own, or None."""
    if look.links in LINKS_WITH_IDS:
        return job.id
    return f"{_slug(title_of(job))}-{job.place}" if look.links in LINKS_WITH_SLUGS else None


def in_order(jobs, look):
    if look.spider == "feed":
        return jobs[::-1][:FEED_LENGTH]
    return jobs[::-1] if look.newest_first else jobs


def page_of(jobs, look, number, now, rng):
    listed = in_order(jobs, look)
    size = look.page_size or len(listed)
    start = (number - 1) * size
    rows, token = [], rng.getrandbits(64)
    for position, job in enumerate(listed[start : start + size], start + 1):
        if look.links != "anchor":  # Anchors lead into one page, which has one token.
            token = rng.getrandbits(64)
        link = _link(job, look, position, number, now, token)
        place = None if look.lost == "place" else job.place
        text = None if look.lost == "text" else text_of(job.work, look.language)
        rows.append(Shown(job, link, title_of(job, look.language), place, text))
    return Page(rows, look, len(listed), number + 1 if start + size < len(listed) else None)


def body_of(page):
    return _BODIES[page.look.spider](*page)


@cache
def _slug(text):
    return re.sub(r"\W+", "-", text.lower())


def _link(job, look, position, page, now, token):
    if look.links == "none":
        return ""
    language = look.language if look.links == "id and slug" else "en"
    slug = _slug(title_of(job, language)).replace("ä", "ae")
    place = {"place": job.place.lower(), "shop": 1040 + PLACES.index(job.place)}
    link = LINKS[look.links].format(number=job.id, slug=slug, **place)
    link, _, anchor = link.partition("#")
    path, _, query = link.partition("?")
    parameters = [query] if query else []
    if look.noise == "token in the path":
        path += f"/{token >> 8:014x}"
    elif look.links == "one for all" and look.noise in ("position", "page"):
        pass  # `/apply?position=3` would be a link with an id.
    elif look.noise:
        values = {
            "position": f"position={position}",
            "page": f"page={page}",
            "token": f"token={token:016x}",
            "campaign": f"ref=day{int(now // 86_400) % 1_000}",
            "tracking": f"utm_campaign={token % 1_000}",
        }
        parameters.append(values[look.noise])
    if look.language_in_links and look.language != "en":
        parameters.append(f"lang={look.language}")
    query = "?" + "&".join(parameters) if parameters else ""
    return f"https://{look.host}{look.prefix}{path}{query}{anchor and '#' + anchor}"


def _pager(look, following):
    if not following:
        return ""
    markup, _ = PAGERS[look.pager]
    return markup.format(url=f"?page={following}", page=following - 1, following=following)


def _html(rows, look, total, following):
    box, item = TEMPLATES[look.template]

    def row(job, link, title, place, text):
        heading = f"<h3>{escape(title)}</h3>"
        name = "featured" if job.number in look.restyled else item
        linked = f'<a href="{escape(link)}">{heading}</a>' if link else heading
        start = f'<li class="{name}">'
        if job.number in look.marked:
            start = (
                f'<li class="{name}" hidden>'
                if job.number % 2
                else f'<li class="{name} sponsored">'
            )
        return f"{start}{linked}<i>{place or ''}</i><u>{job.team}</u><p>{text or ''}</p></li>"

    teams = ("office", "field") if look.by_team else ("all",)
    lists = "".join(
        f'<ul class="{box} {team}">'
        + "".join(row(*each) for each in rows if team in ("all", each.job.team))
        + "</ul>"
        for team in teams
    )
    count = f'<p class="count">{total} jobs</p>' if look.shows_total else ""
    return f"<html><body>{count}{lists}{_pager(look, following)}</body></html>"


def _json(rows, look, total, following):
    jobs = [
        {"title": title, "url": link or None, "place": place, "team": job.team, "text": text}
        for job, link, title, place, text in rows
    ]
    body = {TEMPLATES[look.template][0]: jobs}
    if look.shows_total:
        body["total"] = total
    if following:
        body["next"] = f"?page={following}"
    return body


def _jsonld(rows, look, total, following):
    postings = [
        {
            "@context": "https://schema.org",
            "@type": "JobPosting",
            "title": title,
            "jobLocation": {"address": {"addressLocality": place}},
            "description": text,
            **({"url": link} if link else {}),
        }
        for _, link, title, place, text in rows
    ]
    script = f'<script type="application/ld+json">{json.dumps(postings)}</script>'
    return f"<html><body>{script}{_pager(look, following)}</body></html>"


def _feed(rows, look, total, following):
    items = "".join(
        f"<item><title>{escape(title)}</title><link>{escape(link)}</link>"
        f"<location>{place or ''}</location><description>{text or ''}</description>"
        f"<pubDate>{formatdate(job.posted)}</pubDate></item>"
        for job, link, title, place, text in rows
    )
    return f'<rss version="2.0"><channel><title>Jobs</title>{items}</channel></rss>'.encode()


_BODIES = {"html": _html, "json": _json, "jsonld": _jsonld, "feed": _feed}
