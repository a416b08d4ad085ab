"""A secret that a board echoes stays out of what we quote, wherever the quotation is cut."""

import pytest
from sqlalchemy import select

from jobmonitor.core.secrets import Secrets, shortened
from jobmonitor.discovery.lists.rows import read_list
from jobmonitor.store.schema import evidence, runs

TOKEN = "zq9/Xv 7Kp&2mWb4Tn8Lc5Rd3Hy"


def test_a_cut_at_any_place_leaves_no_part_of_a_secret():
    secrets = Secrets({TOKEN: "${KEY}"})
    for longest in range(8, 32):
        assert secrets.redact(shortened(f"Bad {TOKEN} sent", longest)) == "Bad ${KEY}…"
    assert secrets.redact(shortened("Nothing of the kind", 8)) == "Nothing…"


@pytest.mark.parametrize(
    "body",
    [f"{'x' * 44}{TOKEN}", f"{'x' * 1_985}{TOKEN}", f"<html><title>{'x' * 105}{TOKEN}</title>"],
    ids=["start", "excerpt", "title"],
)
def test_an_echoed_token_is_not_stored(project, server, monkeypatch, body):
    monkeypatch.setenv("KEY", TOKEN)
    server.routes["/api"] = body
    source = {"spider": "json", "url": f"{server.origin}/api", "headers": {"X-Key": "${KEY}"}}
    project.configure(sources={"acme": source | {"container": "@", "fields": {"title": "name"}}})
    assert project.look()["outcome"] == "degraded"
    with project.store.read() as conn:
        written = str([conn.execute(select(table)).all() for table in (runs, evidence)])
    assert "${KEY}" in written
    assert TOKEN[:3] not in written


def test_a_skipped_row_of_a_list_shows_no_password():
    rows = f"ftp://me:{'hunter2' * 8}@files.example\n\nurl,company\nhttps://acme.example,Acme\n"
    assert read_list(rows.encode(), "list.csv").skipped == ["row 1 (ftp://me:***@files.example)"]
