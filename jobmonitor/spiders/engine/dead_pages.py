"""Noticing that a posting's own page is that of a job which is over."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job
from jobmonitor.core.postings.details import GONE
from jobmonitor.core.secrets import shortened
from jobmonitor.extract.notices import Banner, notice_on, state_in
from jobmonitor.spiders.reply import Reply

_DOWN = re.compile(r"maintenance|log-?in|sign-?in", re.IGNORECASE)
_SHORTEST_TEXT = 200  # With less beside a banner, it is the banner's own "See our other jobs".


class DeadPage(Unreadable):
    """`is_sure` is False for what a wrong link or a page that is not up yet would also show."""

    def __init__(self, code: str, detail: str, state: str = GONE, *, is_sure: bool) -> None:
        super().__init__(code, detail)
        self.state, self.is_sure = state, is_sure


def notice_in(reply: Reply) -> Banner | None:
    return notice_on(reply.html.root) if reply.was_read_as_html else None


def without_notice(job: Job, notice: Banner) -> Job:
    """The posting that stands beside the banner. Raises DeadPage if the banner took its place."""
    text = " ".join((job.description or "").split())
    if state_in(job.title or "") or (
        notice.text in text and len(text) - len(notice.text) < _SHORTEST_TEXT
    ):
        raise _said(notice)
    if notice.text not in text:
        return job
    return replace(job, description=(job.description or "").replace(notice.text, "").strip())


def explain(reply: Reply, error: Unreadable) -> Unreadable:
    """Why a page gave no posting: a DeadPage, if that is the cause."""
    if isinstance(error, DeadPage):
        return error
    if reply.status in (404, 410):
        return DeadPage(error.code, error.detail, is_sure=reply.status == 410)
    if notice := notice_in(reply):
        return _said(notice)
    error = reply.explain(error)
    is_down = error.code == "challenge" or _DOWN.search(urlsplit(reply.url).path)
    if reply.status == 200 and reply.led_away and not is_down:
        return DeadPage(error.code, error.detail, is_sure=False)
    return error


def _said(notice: Banner) -> DeadPage:
    detail = f'the page says "{shortened(notice.text, 120)}"'
    return DeadPage("no_posting", detail, notice.state, is_sure=True)
