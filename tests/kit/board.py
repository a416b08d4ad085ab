"""A board to inject faults into: one set of postings, as a paged site and as Greenhouse's API."""

import json
from html import escape

from jobmonitor.testing.server import Answer


class Board:
    """`faults` maps `page N`, `job N` or `api` to an Answer, or a function from the right body."""

    def __init__(self, server, count=6, name="acme"):
        self.server, self.name = server, name
        self.jobs, self.faults = {}, {}
        self.page_size, self.shows_total = 100, False
        self.link = lambda key: f"/{name}/job?id={key}"
        self.open(*range(1, count + 1))
        server.routes[f"/{name}"] = lambda asked: self._answer("page", asked.query.get("page", 1))
        server.routes[f"/{name}/job"] = lambda asked: self._answer("job", asked.query["id"])
        server.routes[f"/v1/boards/{name}/jobs"] = lambda _: self._answer("api")

    def open(self, *keys):
        for key in keys:
            self.jobs[key] = {"title": f"Engineer {key}", "place": "Lisbon", "text": f"Work {key}."}

    def close(self, *keys):
        for key in keys:
            del self.jobs[key]

    def key(self, number):
        """The id that the site's posting is stored under."""
        return f"{self.server.origin}/{self.name}/job?id={number}"

    def site(self, **keys):
        return {
            "spider": "html",
            "url": f"{self.server.origin}/{self.name}",
            "container": "ul.jobs",
            "item": "li.job",
            "next": "a[rel=next]",
            "empty": ".none",
            "fields": {"title": "h3", "url": "a::attr(href)", "location": ".place"},
            **({"total": ".count"} if self.shows_total else {}),
            **keys,
        }

    def greenhouse(self, **keys):
        return {"spider": "greenhouse", "board": self.name, "origin": self.server.origin, **keys}

    def _answer(self, kind, number=None):
        body = getattr(self, kind)(*(() if number is None else (int(number),)))
        fault = self.faults.get(kind if number is None else f"{kind} {number}", body)
        return fault(body) if callable(fault) else fault

    def page(self, number):
        keys = list(self.jobs)
        shown = keys[(number - 1) * self.page_size : number * self.page_size]
        more = number * self.page_size < len(keys)
        return (
            "<!doctype html><html><head><title>Careers</title></head><body>"
            + (f'<p class="count">{len(keys)} jobs</p>' if self.shows_total else "")
            + f'<ul class="jobs">{"".join(map(self.row, shown))}</ul>'
            + ("" if keys else '<p class="none">No openings right now.</p>')
            + (f'<a rel="next" href="/{self.name}?page={number + 1}">Next</a>' if more else "")
            + "</body></html>"
        )

    def row(self, key):
        job = self.jobs[key]
        link = f'<a href="{escape(self.link(key))}"><h3>{escape(job["title"])}</h3></a>'
        return f'<li class="job">{link}<span class="place">{job["place"]}</span></li>'

    def job(self, key):
        if key not in self.jobs:
            return Answer(status=404)
        job = self.jobs[key]
        markup = {"@type": "JobPosting", "title": job["title"], "description": job["text"]}
        return (
            f'<html><head><script type="application/ld+json">{json.dumps(markup)}</script></head>'
            f"<body><h1>{escape(job['title'])}</h1><main>{job['text']}</main></body></html>"
        )

    def api(self):
        jobs = [
            {
                "id": key,
                "title": job["title"],
                "absolute_url": f"https://{self.name}.example/jobs/{key}",
                "location": {"name": job["place"]},
                "content": escape(f"<p>{job['text']}</p>"),
            }
            for key, job in self.jobs.items()
        ]
        return {"jobs": jobs, "meta": {"total": len(jobs)}}
