"""Two invented companies: a careers site with paging and detail pages, and a Greenhouse board."""

import json
from dataclasses import dataclass
from html import escape
from typing import Any

from jobmonitor.testing.server import Answer, Asked, Server

_PAGE_SIZE = 3


@dataclass
class Opening:
    title: str
    place: str
    pay: tuple[int, int]
    page_is_down: bool = False


class CareersSite:
    """Fernhill Robotics. The story edits `jobs`, and sets `is_down` and `is_redesigned`."""

    def __init__(self, server: Server) -> None:
        self.jobs = {
            1: Opening("Backend Engineer, Python", "Berlin", (70_000, 90_000)),
            2: Opening("Controls Engineer", "Munich", (68_000, 85_000)),
            3: Opening("Product Designer", "Remote, Europe", (60_000, 78_000)),
            4: Opening("Field Technician", "Hamburg", (45_000, 55_000)),
        }
        self.is_down = self.is_redesigned = False
        server.routes |= {"/careers": self._listing, "/careers/job": self._posting}
        self.source = {
            "spider": "html",
            "url": f"{server.origin}/careers",
            "company": "Fernhill Robotics",
            "container": "ul.jobs",
            "item": "li",
            "next": "a[rel=next]",
            "total": ".count",
            "detail": True,
            "fields": {"title": "a", "url": "a::attr(href)", "location": ".place"},
        }

    def _listing(self, asked: Asked) -> Answer:
        if self.is_down:
            return Answer(_page("<h1>Back soon</h1>"), status=503)
        number = int(asked.query.get("page", 1))
        rows = "".join(
            f'<li><a href="/careers/job?id={key}">{escape(job.title)}</a> '
            f'<span class="place">{job.place}</span></li>'
            for key, job in list(self.jobs.items())[(number - 1) * _PAGE_SIZE :][:_PAGE_SIZE]
        )
        more = number * _PAGE_SIZE < len(self.jobs)
        return Answer(
            _page(
                f'<p class="count">{len(self.jobs)} open roles</p>'
                f'<ul class="{"roles-v2" if self.is_redesigned else "jobs"}">{rows}</ul>'
                + f'<a rel="next" href="/careers?page={number + 1}">Next</a>'
                * more
            )
        )

    def _posting(self, asked: Asked) -> Answer:
        job = self.jobs[int(asked.query["id"])]
        if job.page_is_down:
            return Answer(status=500)
        pay = {"minValue": job.pay[0], "maxValue": job.pay[1], "unitText": "YEAR"}
        markup = {
            "@type": "JobPosting",
            "title": job.title,
            "description": f"<p>Help us build robots that weed fields, as our {job.title}.</p>",
            "employmentType": "FULL_TIME",
            "baseSalary": {"currency": "EUR", "value": pay},
        }
        return Answer(_page(f'<script type="application/ld+json">{json.dumps(markup)}</script>'))


def greenhouse_board(server: Server) -> dict[str, Any]:
    """Tidewater Maps, where nothing ever happens. Returns its source's table."""
    roles = (("Cartographer", "Lisbon"), ("iOS Engineer", "Remote"), ("Support Lead", "Porto"))
    jobs = [
        {
            "id": key,
            "title": title,
            "company_name": "Tidewater Maps",
            "absolute_url": f"https://tidewater.example/jobs/{key}",
            "location": {"name": place},
            "content": escape(f"<p>We chart coastlines, and need a {title}.</p>"),
        }
        for key, (title, place) in enumerate(roles, start=101)
    ]
    server.routes["/v1/boards/tidewater/jobs"] = {"jobs": jobs, "meta": {"total": len(jobs)}}
    source = {"spider": "greenhouse", "board": "tidewater", "company": "Tidewater Maps"}
    return source | {"origin": server.origin}


def _page(body: str) -> str:
    return f"<!doctype html><html><title>Fernhill Robotics</title><body>{body}</body></html>"
