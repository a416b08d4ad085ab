"""Judging the ways to read a page's jobs against the jobs that the page shows a visitor.

- A way must list what the page shows. One that is cut short by its trial need only overlap.
- Of those that do, the better has no doubt, follows the pager, and has links, places and text.
- A sitemap keeps closed jobs, so it may hold more than the page only if the page's list goes on.
- A feed never shows a closing, so it comes last.
"""

from collections.abc import Sequence

from jobmonitor.core.postings.content import Job
from jobmonitor.discovery.findings import SearchResult
from jobmonitor.proposals.known import Known

_MOST = 0.8


def share_listed(listed: Sequence[Job], shown: Sequence[Job]) -> float:
    """The share of the `shown` jobs that are among the `listed`, by title or link."""
    wanted = Known([{"title": job.title, "url": job.url} for job in shown])
    return wanted.count_among(listed) / len(shown) if shown else 1


def covers(listed: Sequence[Job], shown: Sequence[Job]) -> bool:
    """A page and its data may word a few titles differently."""
    return len(listed) >= len(shown) and share_listed(listed, shown) >= _MOST


def reads_the_page(found: SearchResult, shown: Sequence[Job]) -> bool:
    listed = jobs_in(found)
    if found.run["discovery_complete"] and len(listed) >= found.run["listed"]:
        return covers(listed, shown)
    has_enough = max(found.run["listed"], found.run.get("declared_total") or 0) >= len(shown)
    return has_enough or share_listed(listed, shown) > 0


def jobs_in(found: SearchResult) -> list[Job]:
    return [Job(title=each["title"], url=each["url"]) for each in found.postings]


def richness(jobs: Sequence[Job], *, has_text: bool) -> tuple[bool, bool, bool]:
    """Whether most have links of their own, whether any has a place, and `has_text`."""
    has_links = 2 * len({job.url for job in jobs if job.url}) > len(jobs)
    return has_links, any(job.locations for job in jobs), has_text
