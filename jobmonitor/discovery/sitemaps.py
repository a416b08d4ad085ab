"""Narrowing a site's sitemap to its jobs, so that a run need not read every page of the site."""

import re
from collections import Counter
from urllib.parse import urlsplit

from jobmonitor.core.errors import Unreadable
from jobmonitor.extract.fields import link
from jobmonitor.proposals.jobwords import ARTICLE, JOB, POSTING
from jobmonitor.spiders import Reply


def sitemaps_in(robots: str, url: str) -> list[str]:
    """The sitemaps that a robots.txt names, those about jobs first."""
    named = (link(each, url) for each in re.findall(r"(?im)^\s*sitemap\s*:\s*(\S+)", robots))
    return sorted(dict.fromkeys(filter(None, named)), key=lambda each: not _is_about_jobs(each))


def job_part(index: Reply) -> str | None:
    """The one sitemap of an index that is about jobs."""
    parts = list(filter(_is_about_jobs, _locations(index, "sitemap")))
    return parts[0] if len(parts) == 1 else None


def job_pattern(sitemap: Reply) -> str | None:
    """A `pattern` for the folder that holds the jobs, where other pages are listed too."""
    paths = [urlsplit(each).path for each in _locations(sitemap, "url")]
    folders = Counter(
        folder
        for path in paths
        if not ARTICLE.match(path)
        for folder in set(re.findall(r"/([\w-]+)(?=/[^/])", path))
        if JOB.search(folder)
    )
    best = max(folders, key=lambda name: (bool(POSTING.search(name)), folders[name]), default=None)
    return f"/{best}/." if best and folders[best] < len(paths) else None


def _locations(sitemap: Reply, kind: str) -> list[str]:
    try:
        entries = sitemap.xml.iterfind(f"{{*}}{kind}")
    except Unreadable:
        return []
    return [url for entry in entries if (url := link(entry.findtext("{*}loc"), sitemap.url))]


def _is_about_jobs(url: str) -> bool:
    return bool(JOB.search(urlsplit(url).path))
