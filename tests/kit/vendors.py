"""Small boards of many kinds on one server. Each lists one old posting, and later the `new` one.

A function takes the server, a name, and that posting's fields in the vendor's own terms. It
returns the source's table and a function that makes the posting appear.
"""

from jobmonitor.testing.server import Answer
from tests.kit.markup import page, posting


def _serve(server, path, old, new, whole):
    rows = [old]
    server.routes[path] = lambda _: whole(rows)
    return lambda: rows.append(new)


def _vendor(server, spider, board):
    return {"spider": spider, "board": board, "origin": server.origin}


def greenhouse(server, name, place="Oslo", **new):
    def row(key, title):
        link = f"https://job-boards.greenhouse.io/{name}/jobs/{key}"
        return {"id": key, "title": title, "absolute_url": link, "location": {"name": place}}

    def whole(rows):
        return {"jobs": rows, "meta": {"total": len(rows)}}

    gain = _serve(server, f"/v1/boards/{name}/jobs", row(1, "Old"), row(2, "Dyer") | new, whole)
    return _vendor(server, "greenhouse", name), gain


def ashby(server, name, **new):
    old, row = (
        {"id": t, "title": t, "jobUrl": f"https://{name}.example/{t}"} for t in ("Old", "Dyer")
    )
    path = f"/posting-api/job-board/{name}"
    return _vendor(server, "ashby", name), _serve(
        server, path, old, row | new, lambda r: {"jobs": r}
    )


def lever(server, name, place, **new):
    old, row = (
        {"id": t, "text": t, "hostedUrl": f"https://{name}.example/{t}"} for t in ("Old", "Dyer")
    )
    row |= {"categories": {"location": place}, **new}
    return _vendor(server, "lever", name), _serve(server, f"/v0/postings/{name}", old, row, list)


def recruitee(server, name, **new):
    old, row = (
        {"id": t, "title": t, "careers_url": f"https://{name}.example/{t}"} for t in ("Old", "Dyer")
    )
    gain = _serve(server, "/api/offers/", old, row | new, lambda rows: {"offers": rows})
    return _vendor(server, "recruitee", name), gain


def workday(server, name, tenant=None, slug="Dyer_R10002", **new):
    host = f"{tenant or name}.wd1.myworkdayjobs.com"
    api, rows = f"/wday/cxs/{tenant or name}/{name}", []
    for path, more in ((f"Old_R{name}", {}), (slug, new)):
        title, number = path.partition("-")[0].split("_")
        rows.append({"title": title, "externalPath": f"/job/{path}", "bulletFields": [number]})
        info = {
            "title": title,
            "jobDescription": "Dye wool.",
            "location": "Oslo",
            "jobReqId": number,
        }
        server.routes[f"{api}/job/{path}"] = {"jobPostingInfo": info | more}
    gain = _serve(server, f"{api}/jobs", *rows, lambda r: {"total": len(r), "jobPostings": r})
    return _vendor(server, "workday", f"{host}/{tenant or name}/{name}"), gain


def jsonld(server, name, **new):
    old, row = (posting(title, url=f"/{name}/{title}") for title in ("Old", "Dyer"))
    gain = _serve(server, f"/{name}", old, row | new, lambda rows: page(*rows))
    return {"spider": "jsonld", "url": f"{server.origin}/{name}"}, gain


def json(server, name, **new):
    old, row = ({"title": title, "url": f"/{name}/{title}"} for title in ("Old", "Dyer"))
    gain = _serve(server, f"/{name}", old, row | new, lambda rows: {"jobs": rows})
    fields = {key: key for key in ("title", "url", *new)}
    table = {"spider": "json", "url": f"{server.origin}/{name}", "container": "jobs"}
    return table | {"fields": fields}, gain


def _rss(server, path, name, more):
    old, new = (
        f"<item><title>{title}</title><link>https://{name}.example/{title}</link>{rest}</item>"
        for title, rest in (("Old", ""), ("Dyer", more))
    )

    def whole(items):
        opening = '<rss version="2.0" xmlns:tt="https://teamtailor.com/locations"><channel>'
        return Answer(body=f"{opening}<title>Jobs</title>{''.join(items)}</channel></rss>")

    return _serve(server, path, old, new, whole)


def feed(server, name, xml):
    return {"spider": "feed", "url": f"{server.origin}/{name}"}, _rss(server, f"/{name}", name, xml)


def teamtailor(server, name, xml):
    old, row = (
        {"id": t, "title": t, "url": f"https://{name}.example/{t}"} for t in ("Old", "Dyer")
    )
    gains = (
        _rss(server, "/jobs.rss", name, xml),
        _serve(server, "/jobs.json", old, row, lambda rows: {"items": rows}),
    )
    return _vendor(server, "teamtailor", f"{name}.teamtailor.com"), lambda: [g() for g in gains]


def sitemap(server, name, languages):
    """The new posting has a page in each language, and the English one is canonical."""

    def link(language, number):
        return f"{server.origin}/{language}/{name}/{number}"

    def entry(language, number):
        markup = page(
            posting(f"Dyer ({language})" if number == 2 else "Old", identifier=f"Q{number}")
        )
        canonical = f'<link rel="canonical" href="{link("en", number)}"></head>'
        server.routes[f"/{language}/{name}/{number}"] = markup.replace("</head>", canonical)
        return f"<url><loc>{link(language, number)}</loc></url>"

    def whole(entries):
        space = "http://www.sitemaps.org/schemas/sitemap/0.9"
        return Answer(body=f'<urlset xmlns="{space}">{"".join(entries)}</urlset>')

    new = "".join(entry(language, 2) for language in languages)
    gain = _serve(server, f"/{name}.xml", entry("en", 1), new, whole)
    return {"spider": "sitemap", "url": f"{server.origin}/{name}.xml"}, gain
