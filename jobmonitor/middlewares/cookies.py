"""Cookies for the spiders that need them: one jar for each run, which ends with that run.

Scrapy's own middleware downloads the Public Suffix List. Here a cookie needs no such check, since
a run reaches only its board's hosts.
"""

from scrapy import Request
from scrapy.http import Response

from jobmonitor.middlewares.robots import ROBOTS
from jobmonitor.runtime.session import Component, run_of, spider_of

_SHORTEST_TOKEN = 8  # A shorter value is a setting, such as a language.


class CookiesMiddleware(Component):
    def process_request(self, request: Request) -> None:
        if self._applies(request):
            request.headers.pop("Cookie", None)  # Left from before a retry or a redirect.
            shown = self._as_shown(request)
            run_of(self.crawler, request).cookies.add_cookie_header(shown)
            if cookie := shown.headers.get("Cookie"):
                request.headers["Cookie"] = cookie

    def process_response(self, request: Request, response: Response) -> Response:
        if self._applies(request) and "Set-Cookie" in response.headers:
            run = run_of(self.crawler, request)
            run.cookies.extract_cookies(response, self._as_shown(request))
            values = (cookie.value or "" for cookie in run.cookies)
            run.hide(value for value in values if len(value) >= _SHORTEST_TOKEN)
        return response

    def _applies(self, request: Request) -> bool:
        return spider_of(self.crawler).keeps_cookies and not request.meta.get(ROBOTS)

    def _as_shown(self, request: Request) -> Request:
        """Under `origin`, a cookie's domain and `Secure` are still about the board's own host."""
        return Request(run_of(self.crawler, request).site.shown(request.url))
