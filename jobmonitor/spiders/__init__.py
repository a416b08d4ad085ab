"""What a spider is written with. docs/adding-a-spider.md is the guide."""

from jobmonitor.config import Source
from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job, Salary
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.facets import Search
from jobmonitor.spiders.pages import (
    Fetch,
    Link,
    Page,
    Row,
    Sitemap,
    Walk,
    at,
    each,
    grouped,
    rows_at,
)
from jobmonitor.spiders.paging import (
    LinkSpider,
    OffsetSpider,
    OnePageSpider,
    by_offset,
    by_routes,
    is_not_there,
    look_up,
)
from jobmonitor.spiders.reply import BadStatus, Reply
from jobmonitor.spiders.sitemaps import by_sitemap

__all__ = [
    "BadStatus",
    "BoardSpider",
    "End",
    "Fetch",
    "Job",
    "Link",
    "LinkSpider",
    "OffsetSpider",
    "OnePageSpider",
    "Page",
    "Reason",
    "Reply",
    "Row",
    "Salary",
    "Search",
    "Sitemap",
    "Source",
    "Unreadable",
    "Walk",
    "at",
    "by_offset",
    "by_routes",
    "by_sitemap",
    "each",
    "grouped",
    "is_not_there",
    "look_up",
    "rows_at",
]
