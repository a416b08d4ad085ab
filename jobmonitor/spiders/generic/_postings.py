"""Reading a posting's own page, with proof that it is that posting's page and not a stand-in."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import canonical
from jobmonitor.extract import fields, jobposting, selectors
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.elements import text_of
from jobmonitor.spiders import Job, Reply, Unreadable
from jobmonitor.spiders.reply import NoMarkup

_PROBE = "jobmonitor-end"


def check_markup_is_whole(reply: Reply) -> None:
    """A page with no closing tags must not stop inside a tag, a script or a JobPosting."""
    if not reply.closes_html:
        probed = f"{reply.text}<{_PROBE}></{_PROBE}>".encode()
        page = parse_html(probed, "text/html; charset=utf-8", reply.url)
        if not page.xpath(f"//{_PROBE}[not(ancestor::*[contains(@itemtype, 'JobPosting')])]"):
            raise Unreadable("body_cut", "the page stops in the middle")


def read_marked_up(reply: Reply, row: Job) -> Job:
    """The page's schema.org JobPosting. The link stays the one that the list gave."""
    check_markup_is_whole(reply)
    found = [each.job for each in jobposting.postings(reply.html, reply.url)]
    if not found:
        if jobposting.broken_blocks(reply.html):
            raise Unreadable("bad_format", "the page's JobPosting markup cannot be read")
        raise NoMarkup
    if len(found) > 1 or _went_elsewhere(reply):
        here = {canonical(reply.fetch.url), canonical(reply.url)}
        by_title = [job for job in found if _alike(job.title, row.title)]
        by_link = [job for job in found if canonical(job.url or "") in here]
        exact = [job for job in by_link if job.title == row.title]
        found = exact or [job for job in by_link if job in by_title or not row.title] or by_title
        if not found or (not row.title and len(found) > 1):
            raise Unreadable("no_posting", "the page is about other postings")
    return replace(found[0], url=None).over(Job(extra=about_page(reply)))


def about_page(reply: Reply) -> dict[str, str]:
    """For `Job.extra`: the language and the canonical link that a posting's own page states."""
    page = reply.html
    own = fields.link(page.css("link[rel~=canonical]::attr(href)").get(), reply.url)
    # Some templates give every page the canonical link of the list above it.
    if own and _is_above(own, reply.url):
        own = None
    stated = {"canonical": own, "language": fields.language(page.root.get("lang"))}
    return {name: value for name, value in stated.items() if value}


def read_selected(reply: Reply, chosen: Mapping[str, str], row: Job) -> Job:
    page = reply.html
    job = selectors.read_fields(page, chosen, selectors.base_url(page, reply.url), reply.at)
    if job == Job() or ("description" in chosen and not job.description):
        missing = chosen.get("description") or ", ".join(chosen.values())
        raise Unreadable("container_missing", f'nothing matches "{missing}"')
    if not reply.closes_html and not reply.text.rstrip().endswith(">"):
        raise Unreadable("body_cut", "the page stops in the middle")
    if job.title and row.title and not _alike(job.title, row.title):
        raise Unreadable("bad_format", f'the page is titled "{shortened(job.title, 80)}"')
    if _went_elsewhere(reply) and not _alike(row.title, text_of(page.root)):
        raise Unreadable("bad_format", "the page is about something else")
    return job.over(Job(extra={**about_page(reply), **_marked_up_extra(reply)}))


def _marked_up_extra(reply: Reply) -> dict[str, Any]:
    found = jobposting.postings(reply.html, reply.url)
    return found[0].job.extra if len(found) == 1 else {}


def _is_above(link: str, url: str) -> bool:
    """Whether `link` lacks the part of `url` that names the posting, and has no id of its own."""
    upper, lower = urlsplit(link), urlsplit(url)
    if upper.query:
        return False
    path, below = upper.path.rstrip("/"), lower.path.rstrip("/")
    is_shorter = below.startswith(f"{path}/") or (path == below and bool(lower.query))
    return is_shorter and not re.search(r"\d", path.rpartition("/")[2])


def _went_elsewhere(reply: Reply) -> bool:
    return reply.redirected and canonical(reply.url) != canonical(reply.fetch.url)


def _alike(one: str | None, other: str | None) -> bool:
    """Whether half the words of the shorter text are in the other."""
    short, long = sorted(((one or "").casefold(), (other or "").casefold()), key=len)
    words = re.findall(r"\w+", short)
    return bool(words) and 2 * sum(word in long for word in words) >= len(words)
