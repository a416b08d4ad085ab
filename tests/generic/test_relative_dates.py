"""A date such as "3 days ago" counts from the run's own clock."""

import pytest

from tests.kit.markup import page

AGO = "3 days ago"
LIST = page(body=f'<ul><li><a href="/j/1">Cook</a><i>{AGO}</i></li></ul>')
FEED = f"<rss><channel><item><title>Cook</title><pubDate>{AGO}</pubDate></item></channel></rss>"
HTML = {"container": "ul", "item": "li", "fields": {"title": "a", "url": "a"}}
JSON = {"container": "@", "fields": {"title": "name", "posted_at": "age"}}
CASES = {
    "row": ("html", LIST, HTML | {"fields": HTML["fields"] | {"posted_at": "i"}}),
    "own page": ("html", LIST, HTML | {"detail": {"description": "main", "posted_at": "i"}}),
    "json": ("json", [{"name": "Cook", "age": AGO}], JSON),
    "feed": ("feed", FEED, {}),
}


@pytest.mark.parametrize(("spider", "body", "keys"), CASES.values(), ids=CASES)
def test_in_each_generic_spider(project, server, follow, spider, body, keys):
    server.routes |= {"/jobs": body, "/j/1": page(body=f"<main>Cook for us.</main><i>{AGO}</i>")}
    follow(spider, "/jobs", **keys)
    assert [job["posted_at"][:10] for job in project.json("jobs")] == ["2026-02-27"]
