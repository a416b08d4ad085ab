"""What a spider is written with. docs/adding-a-spider.md is the guide."""

from jobmonitor.config import Source
from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job, Salary
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.pages import Fetch, Page, Row, Walk, at, each, grouped, rows_at
from jobmonitor.spiders.paging import (
    LinkSpider,
    OffsetSpider,
    OnePageSpider,
    by_offset,
    is_not_there,
    look_up,
)
from jobmonitor.spiders.reply import BadStatus, Reply

__all__ = [
    "BadStatus",
    "BoardSpider",
    "End",
    "Fetch",
    "Job",
    "LinkSpider",
    "OffsetSpider",
    "OnePageSpider",
    "Page",
    "Reason",
    "Reply",
    "Row",
    "Salary",
    "Source",
    "Unreadable",
    "Walk",
    "at",
    "by_offset",
    "each",
    "grouped",
    "is_not_there",
    "look_up",
    "rows_at",
]
