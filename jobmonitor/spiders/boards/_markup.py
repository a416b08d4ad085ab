"""What the vendors that send HTML have in common."""

from dataclasses import replace

from parsel import Selector

from jobmonitor.extract import jobposting
from jobmonitor.spiders import Job, Reply, Unreadable


def whole_page(reply: Reply) -> Selector:
    """The page of a vendor whose templates end in `</html>`, so that one without it was cut."""
    page = reply.html
    if not reply.closes_html:
        raise Unreadable("body_cut", "the page does not end in </html>")
    return page


def marked_up(reply: Reply) -> Job | None:
    """The JobPosting on a posting's own page, less its link, which the row already has."""
    found = jobposting.postings(whole_page(reply), reply.url)
    return replace(found[0].job, url=None) if found and found[0].job.description else None
