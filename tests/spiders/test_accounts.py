"""For every spider: each row is a posting or left out, and each new posting is told or held."""

import random

import pytest
from sqlalchemy import select

from jobmonitor.spiders.loader import Loader
from jobmonitor.store.schema import outbox, postings


def shuffled(value, rng):
    """JSON in whose lists of objects one is repeated, and one has lost all its keys."""
    if isinstance(value, dict):
        return {key: shuffled(part, rng) for key, part in value.items()}
    if isinstance(value, list) and len(value) > 1 and all(isinstance(v, dict) for v in value):
        return rng.sample([*value, rng.choice(value), {}], len(value) + 2)
    return value


@pytest.mark.parametrize("spider", Loader().list())
def test_both_sums_hold(vendor, project, spider):
    board = vendor(spider)
    project.configure(sources={"twin": project.tables["sources"]["acme"]})
    for name in ("acme", "twin"):
        project.observe(name, {})  # Ends the baseline, so that every posting is new.
    project.crawl()
    rng = random.Random(spider)
    board.files = {name: shuffled(content, rng) for name, content in board.files.items()}
    project.crawl("acme")

    counted = [
        run for run in project.json("runs") if run["evidence"] and run["outcome"] != "degraded"
    ]
    assert len(counted) >= 2
    for run in counted:
        rows = run["evidence"]["rows"]
        assert rows["listed"] == rows["postings"] + sum(each["count"] for each in rows["left_out"])
        assert rows["postings"] == run["listed"] > 0
    with project.store.read() as conn:
        announced = set(conn.scalars(select(outbox.c.posting_pk).where(outbox.c.opening)))
        opened = set(conn.scalars(select(postings.c.pk).where(postings.c.opened_at.is_not(None))))
        held = set(conn.scalars(select(postings.c.pk).where(postings.c.held_back.is_not(None))))
    assert announced
    assert (announced | (held & opened), announced & held) == (opened, set())
