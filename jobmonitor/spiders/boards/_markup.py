"""What the vendors that send HTML have in common."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from parsel import Selector, SelectorList

from jobmonitor.extract import jobposting
from jobmonitor.extract.jsonld import posting_nodes, read_blocks
from jobmonitor.extract.text import clean, join_html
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


def described(reply: Reply, css: str = "") -> Job:
    """A posting's page by its markup, else by the description at `css`. Raises Unreadable."""
    if job := marked_up(reply):
        return job
    if text := css and join_html(*reply.html.css(css).getall()):
        return Job(description=text)
    raise Unreadable("container_missing", "the page has no description")


def posting_node(reply: Reply) -> dict[str, Any]:
    """The page's JSON-LD JobPosting as it was written, for a vendor whose markup needs mending."""
    nodes = posting_nodes(read_blocks(whole_page(reply))[0])
    return dict(nodes[0]) if nodes else {}


def text_in(elements: Selector | SelectorList[Selector]) -> str:
    return clean(" ".join(elements.xpath("string()").getall())) or ""


def labelled(values: Iterable[tuple[str, str]], label: str) -> str | None:
    """The first value whose label holds the expression `label`. Tenants word their own labels."""
    return next((text for name, text in values if text and re.search(label, name, re.I)), None)
