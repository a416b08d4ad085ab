"""A careers site with no ids: how it looks, and the pages that it serves for some jobs."""

import json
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
}
LEVELS = ("", "Senior ", "Junior ", "Principal ")
PLACES = ("Berlin", "Leeds", "Lisbon", "Oslo", "Porto", "Lyon")

LINKS_WITH_IDS = {
    "id": "/jobs/{number}",
    "id and slug": "/jobs/{number}-{slug}",
    "parameter": "/job?vacancy={number}",
}
LINKS_WITH_SLUGS = {"slug": "/jobs/{slug}-{place}", "anchor": "/roles#{slug}-{place}"}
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


class Job(NamedTuple):
    number: int
    level: str
    role: str
    place: str
    team: str  # "office" or "field": an unpaged HTML page has a list for each.
    posted: float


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
    page_size: int | None = None
    pager: str = "rel"
    newest_first: bool = True
    shows_total: bool = False
    by_team: bool = False


class Shown(NamedTuple):
    job: Job
    link: str
    title: str


class Page(NamedTuple):
    rows: list[Shown]
    look: Look
    total: int
    following: int | None


def title_of(job, language="en"):
    return job.level + (ROLES[job.role] if language == "de" else job.role)


def name_in_link(job, look):
    """The part of its link that is the job's own, or None."""
    if look.links in LINKS_WITH_IDS:
        return job.number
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
        rows.append(Shown(job, link, title_of(job, look.language)))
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
    link = LINKS[look.links].format(number=job.number, slug=slug, place=job.place.lower())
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

    def row(job, link, title):
        heading = f"<h3>{escape(title)}</h3>"
        name = "featured" if job.number in look.restyled else item
        linked = f'<a href="{escape(link)}">{heading}</a>' if link else heading
        return f'<li class="{name}">{linked}<i>{job.place}</i><u>{job.team}</u></li>'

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
        {"title": title, "url": link or None, "place": job.place, "team": job.team}
        for job, link, title in rows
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
            "jobLocation": {"address": {"addressLocality": job.place}},
            **({"url": link} if link else {}),
        }
        for job, link, title in rows
    ]
    script = f'<script type="application/ld+json">{json.dumps(postings)}</script>'
    return f"<html><body>{script}{_pager(look, following)}</body></html>"


def _feed(rows, look, total, following):
    items = "".join(
        f"<item><title>{escape(title)}</title><link>{escape(link)}</link>"
        f"<location>{job.place}</location><pubDate>{formatdate(job.posted)}</pubDate></item>"
        for job, link, title in rows
    )
    return f'<rss version="2.0"><channel><title>Jobs</title>{items}</channel></rss>'.encode()


_BODIES = {"html": _html, "json": _json, "jsonld": _jsonld, "feed": _feed}
