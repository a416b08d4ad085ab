"""The invented boards that the kept databases were made from.

A kept database is crawled against these replies again, so add boards and postings freely, but
never change how an existing one is shown. `make.py` runs this file under released code too.
"""

import json
import re
from html import escape

from jobmonitor.testing.server import Answer

SECRET_NAME, SECRET = "BOARD_KEY", "k3y-of-the-boards"
REPOST = 1000  # Posting 1003 repeats posting 3 under a new id.

_ROLES = ["R&D Engineer", "C++ Developer", "Café Manager", "后端工程师", "Analyst (m/w/d)"]
_PLACES = ["Lisbon", "Montréal, QC", "Remote"]
# For boards without ids, where the link tells postings apart. Each board shows every form.
_LINKS = [
    "/jobs/{}",
    "/jobs/view?id={}&lang=en&utm_source=list",
    "/jobs/{}/?ref=board#apply",
    "/jobs/caf%C3%A9-{};jsessionid=A1B2?gh_src=x",
    "/jobs/#/opening/{}",
]


def title(number):
    return f"{_ROLES[number % len(_ROLES)]} {number % REPOST}"


def _place(number):
    return _PLACES[number % REPOST % len(_PLACES)]


def _link(board, number):
    return f"https://{board}.example/{board}{_LINKS[number % len(_LINKS)].format(number)}"


def _greenhouse_link(number):
    return f"https://acme.example/careers?gh_jid={number}"


def _page(body, markup=None):
    script = f'<script type="application/ld+json">{json.dumps(markup)}</script>' if markup else ""
    return f"<!doctype html><html><head>{script}</head><body>{body}</body></html>"


def _xml(text):
    body = f'<?xml version="1.0" encoding="UTF-8"?>{text}'.encode()
    return Answer(body, headers={"Content-Type": "application/xml"})


class Boards:
    """`listed` maps each board to its postings' numbers.

    The postings in `edited` have a longer text. Those in `down` answer 500 for their own page,
    and so do the boards named there. `padding` goes into each text and HTML row: markup there
    is no edit, but has the row read again.
    """

    def __init__(self, server, listed, edited=(), down=()):
        self.listed = {board: list(numbers) for board, numbers in listed.items()}
        self.edited, self.down = list(edited), list(down)
        self.padding = ""
        oracle = "/hcmRestApi/resources/latest/recruitingCEJobRequisition"
        server.fallback = self._own_page
        server.routes |= {
            "/v1/boards/acme/jobs": lambda _: self._greenhouse("greenhouse"),
            "/v1/boards/broken/jobs": lambda _: self._greenhouse("broken"),
            "/v0/postings/lever": lambda _: self._lever("lever"),
            "/v0/postings/emptied": lambda _: self._lever("emptied"),
            "/v0/postings/removed": lambda _: self._lever("removed"),
            "/wday/cxs/orrery/Careers/jobs": self._workday,
            f"{oracle}s": self._oracle,
            f"{oracle}Details": self._oracle_detail,
            "/xml": self._personio,
            "/html": lambda _: self._html("html"),
            "/detailed": lambda _: self._html("detailed"),
            "/linkless": lambda _: self._html("linkless"),
            "/moved": lambda _: self._html("moved"),
            "/json": self._json,
            "/jsonld": self._jsonld,
            f"/feed/{SECRET}/jobs.rss": self._feed,
            "/sitemap.xml": self._sitemap,
            "/sitemap/about": _page("<h1>About us</h1>"),
        }

    @property
    def state(self):
        """The arguments that make these boards again."""
        return {"listed": self.listed, "edited": self.edited, "down": self.down}

    def _text(self, number):
        more = "<p>Now with a sabbatical.</p>" if number in self.edited else ""
        text = f"<p>Build gears &amp; clocks, lot {number % REPOST}.</p><ul><li>SQL</li></ul>"
        return text + more + self.padding

    def _greenhouse(self, board):
        if board in self.down:
            return Answer("Something went wrong", status=500)
        pay = {"min_cents": 6000000, "max_cents": 8000000, "currency_type": "EUR"}
        jobs = [
            {
                "id": number,
                "title": title(number),
                "absolute_url": _greenhouse_link(number),
                "company_name": "Acme",
                "location": {"name": _place(number)},
                "departments": [{"name": "Works"}],
                "pay_input_ranges": [pay | {"title": "Annual pay"}],
                "first_published": "2026-02-01T10:00:00-05:00",
                "content": escape(self._text(number)),
            }
            for number in self.listed[board]
        ]
        return {"jobs": jobs, "meta": {"total": len(jobs)}}

    def _lever(self, board):
        pay = {"min": 40, "max": 55, "currency": "USD", "interval": "per-hour-wage"}
        return [
            {
                "id": f"0a1b2c3d-{number}",
                "text": title(number),
                "hostedUrl": f"https://jobs.lever.co/{board}/0a1b2c3d-{number}",
                "categories": {"location": _place(number), "commitment": "Full-time"},
                "workplaceType": "hybrid",
                "salaryRange": pay,
                "description": self._text(number),
                "createdAt": 1770000000000,
            }
            for number in self.listed[board]
        ]

    def _workday(self, _):
        rows = [
            {
                "title": title(number),
                "externalPath": f"/job/Oslo/Opening_R{number}",
                "locationsText": "2 Locations",
                "bulletFields": [f"R{number}"],
            }
            for number in self.listed["workday"]
        ]
        return {"total": len(rows), "jobPostings": rows, "facets": []}

    def _workday_detail(self, number):
        info = {
            "title": title(number),
            "location": _place(number),
            "additionalLocations": ["Oslo"],
            "timeType": "Full time",
            "startDate": "2026-02-03",
            "jobDescription": self._text(number),
        }
        return {"jobPostingInfo": info, "hiringOrganization": {"name": "Orrery AS"}}

    def _oracle_row(self, number):
        return {
            "Id": str(number),
            "Title": title(number),
            "PrimaryLocation": _place(number),
            "PostedDate": "2026-02-04",
            "WorkplaceTypeCode": "ORA_ON_SITE",
        }

    def _oracle(self, _):
        rows = [self._oracle_row(number) for number in self.listed["oracle"]]
        return {"items": [{"TotalJobsCount": len(rows), "requisitionList": rows}]}

    def _oracle_detail(self, asked):
        number = int(re.search(r'Id="(\d+)"', asked.query["finder"])[1])
        text = {"ExternalDescriptionStr": self._text(number)}
        return {"items": [self._oracle_row(number) | text]}

    def _personio(self, _):
        rows = "".join(
            f"<position><id>{number}</id><name>{escape(title(number))}</name>"
            f"<office>{_place(number)}</office><employmentType>permanent</employmentType>"
            "<schedule>part-time</schedule><jobDescriptions><jobDescription><name>Tasks</name>"
            f"<value><![CDATA[{self._text(number)}]]></value></jobDescription></jobDescriptions>"
            "</position>"
            for number in self.listed["personio"]
        )
        return _xml(f"<workzag-jobs>{rows}</workzag-jobs>")

    def _html(self, board):
        rows = ""
        for number in self.listed[board]:
            heading = f"<h3>{escape(title(number)).replace('é', '&eacute;')}</h3>"
            if board != "linkless":
                link = _link(board, number).removeprefix(f"https://{board}.example")
                heading = f'<a href="{escape(link)}">{heading}</a>'
            place = f'<span class="place">{_place(number)}</span>'
            rows += f'<li class="job">{heading}{place}{self.padding}</li>'
        return _page(f'<ul class="jobs">{rows}</ul>')

    def _json(self, asked):
        if asked.query.get("key") != SECRET:
            return Answer(status=403)
        rows = [
            {
                "name": escape(title(number)),
                "link": _link("json", number) if number % 10 != 5 else None,
                "city": _place(number),
                "text": self._text(number),
            }
            for number in self.listed["json"]
        ]
        return {"positions": rows, "count": len(rows)}

    def _markup(self, number):
        pay = {"minValue": 4000, "maxValue": 5000, "unitText": "MONTH"}
        return {
            "@context": "https://schema.org",
            "@type": "JobPosting",
            "title": escape(title(number)),
            "description": self._text(number),
            "datePosted": "2026-02-05",
            "employmentType": "FULL_TIME",
            "hiringOrganization": {"@type": "Organization", "name": "Tern & Co"},
            "jobLocation": {"@type": "Place", "address": {"addressLocality": _place(number)}},
            "baseSalary": {"@type": "MonetaryAmount", "currency": "EUR", "value": pay},
        }

    def _jsonld(self, _):
        postings = [
            self._markup(number) | ({"url": _link("jsonld", number)} if number % 10 != 5 else {})
            for number in self.listed["jsonld"]
        ]
        return _page("<h1>Jobs</h1>", postings)

    def _feed(self, _):
        """Also lists postings of the Greenhouse board, by their links there."""
        items = ""
        for number in self.listed["feed"]:
            is_twin = number in self.listed["greenhouse"]
            link = _greenhouse_link(number) if is_twin else _link("feed", number)
            items += (
                f"<item><title>{escape(title(number))}</title><link>{escape(link)}</link>"
                f"<description>{escape(self._text(number))}</description>"
                "<pubDate>Fri, 06 Feb 2026 08:00:00 GMT</pubDate></item>"
            )
        return _xml(f'<rss version="2.0"><channel><title>Jobs</title>{items}</channel></rss>')

    def _sitemap(self, _):
        links = [_link("sitemap", number) for number in self.listed["sitemap"]]
        links.append("https://sitemap.example/sitemap/about")
        urls = "".join(f"<url><loc>{escape(link)}</loc></url>" for link in links)
        return _xml(f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>')

    def _own_page(self, asked):
        found = re.search(r"(?:/jobs/|id=|%A9-|_R)(\d+)", asked.target)
        if not found:
            return Answer(status=404)
        number = int(found[1])
        if number in self.down:
            return Answer(status=500)
        if asked.path.startswith("/wday/"):
            return self._workday_detail(number)
        return _page(f"<h1>{escape(title(number))}</h1>", self._markup(number))
