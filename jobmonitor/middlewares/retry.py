"""Retries temporary failures, with a growing pause. A refusal is never retried."""

import random

from scrapy import Request
from scrapy.http import Response

from jobmonitor.core.errors import Unreadable
from jobmonitor.runtime.session import Component, gates_for, run_of
from jobmonitor.spiders.engine.run import SourceRun

FIRST_PAUSE = 0.5
LONGEST_PAUSE = 30.0
REDIRECT_STATUSES = (301, 302, 303, 307, 308)

_TEMPORARY = ("timeout", "connection_failed", "body_cut")
_TRIES = "jobmonitor_retries"
FINAL = "jobmonitor_final"
"""Set in `Request.meta` when a failure is not to be retried, as when it was that of robots.txt."""


class RetryMiddleware(Component):
    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if not _is_temporary(response):
            return response
        run = run_of(self.crawler, request)
        for name in gates_for(self.crawler, run, request.url):
            gate = self.session.gate(name)
            if response.status == 429 and "Retry-After" not in response.headers:
                gate.hold(min(2 * _pause(request), run.source.max_wait), "a 429", run)
            gate.refuse_if_held(run)
        return await self._again(request) or response

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        temporary = isinstance(exception, Unreadable) and exception.code in _TEMPORARY
        return await self._again(request) if temporary and not request.meta.get(FINAL) else None

    async def _again(self, request: Request) -> Request | None:
        run, tries = run_of(self.crawler, request), request.meta.get(_TRIES, 0)
        if not has_tries_left(run, request):
            return None
        with run.stoppable():
            await self.session.pace.sleep(_pause(request))
        return request.replace(meta={**request.meta, _TRIES: tries + 1})


def has_tries_left(run: SourceRun, request: Request) -> bool:
    return bool(request.meta.get(_TRIES, 0) < run.source.retries)


def _is_temporary(response: Response) -> bool:
    status = response.status
    if status in REDIRECT_STATUSES:  # Workday and Oracle now and then send one that leads nowhere.
        return not response.headers.get("Location")
    return status in (408, 429) or (status >= 500 and status != 501)


def _pause(request: Request) -> float:
    pause: float = min(FIRST_PAUSE * 2 ** request.meta.get(_TRIES, 0), LONGEST_PAUSE)
    return pause * random.uniform(0.5, 1)
