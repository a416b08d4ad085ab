"""The same companies over HTTP, through Scrapy, the database, the outbox and a webhook."""

import random
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlalchemy import select

from benchmarks.soak import site
from benchmarks.soak.company import Company
from benchmarks.soak.truth import CALM_ROUNDS, Said, Truth, wait
from jobmonitor.core.times import from_iso
from jobmonitor.delivery.sender import send_due
from jobmonitor.services.status import statuses
from jobmonitor.store.schema import outbox, postings
from jobmonitor.store.sources import roster
from jobmonitor.testing.server import Server
from tests.kit.clock import Clock
from tests.kit.hook import HookServer
from tests.kit.project import Project

YEAR = 365 * 86_400


def soak(seed, numbers, rounds, *, reads_text=True):
    """Returns the counts of what happened, and the errors in words."""
    with ExitStack() as stack:
        hook, server = stack.enter_context(HookServer()), stack.enter_context(Server())
        project = Project(Path(stack.enter_context(tempfile.TemporaryDirectory())), Clock())
        stack.callback(project.close)
        project.configure(
            channels={"hook": hook.channel | {"health": False}},
            alerts={"all": {"on": ["added", "restored", "deleted"]}},
        )
        truths = [
            Truth(Company(seed, number, project.clock(), reads_text=reads_text))
            for number in numbers
        ]
        for truth in truths:
            server.routes[f"/{truth.company.name}/careers"] = partial(_answer, truth.company)
        _live(project, server, hook, truths, rounds, random.Random(f"{seed} {numbers} clock"))
        for truth in truths:
            stored = project.json("jobs", "--source", truth.company.name, "--copies")
            truth.check_end([Said.of(None, posting) for posting in stored])
            _check_the_sums(project, truth)
    errors = [error for truth in truths for error in truth.errors]
    return sum((truth.counts for truth in truths), Counter()), errors


def _check_the_sums(project, truth):
    """Every row is a posting or left out, and every new posting is announced or held back."""
    name = truth.company.name
    for run in project.json("runs", "--source", name):
        if run["outcome"] in ("complete", "partial"):
            truth.check_rows(run["evidence"])
    first_runs = {
        run["run_id"] for run in project.json("runs", "--source", name) if run["baseline"]
    }
    added = project.json("changes", "--source", name, "--kind", "added")
    stored = {each["id"]: each for each in project.json("jobs", "--source", name, "--state", "all")}
    query = select(postings.c.id).join(outbox).where(outbox.c.source == name, outbox.c.opening)
    with project.store.read() as conn:
        announced = set(conn.scalars(query))
    new = {change["id"] for change in added if change["run_id"] not in first_runs}
    reasons = (stored[key]["held_back"] or {} for key in new - announced)
    truth.check_accounted_for(reason.get("code") for reason in reasons)


def _live(project, server, hook, truths, rounds, rng):
    clock, companies, health = project.clock, [truth.company for truth in truths], {}
    for count in range(rounds):
        is_calm = count >= rounds - CALM_ROUNDS
        if count:
            clock.advance(wait(rng, is_calm=is_calm))
            for company in companies:
                company.live_a_round(clock(), health[company.name], is_calm=is_calm)
        project.configure(sources={each.name: each.source(server.origin) for each in companies})
        is_fast = count and not is_calm and rng.random() < 0.02
        clock.advance(YEAR if is_fast else 0)
        roster.before_round(project.config, project.store)
        outcomes = {run["source"]: run["outcome"] for run in project.crawl()}
        found = {row["source"]: row for row in statuses(project.workspace)}
        health = {name: row["health"] for name, row in found.items()}
        alerts = _deliver(project, hook)
        for truth in truths:
            name = truth.company.name
            seen_until = None
            if health[name] == "healthy":
                seen_until = from_iso(found[name]["last_good"]) - (YEAR if is_fast else 0)
            truth.check_round(
                alerts[name], now=clock(), outcome=outcomes[name], seen_until=seen_until
            )
        clock.advance(-YEAR if is_fast else 0)
        server.asked.clear()


def _deliver(project, hook):
    hook.accepted.clear()
    send_due(project.config, project.store)
    alerts = defaultdict(list)
    for alert in hook.alerts:
        named = [alert["posting"]] if alert["posting"] else alert["health"]["postings"]
        alerts[alert["source"]] += (Said.of(alert["kind"], posting) for posting in named)
    return alerts


def _answer(company, asked):
    answer = company.serve(int(asked.query.get("page", 1)))
    is_a_page = isinstance(answer.body, site.Page)
    return replace(answer, body=site.body_of(answer.body)) if is_a_page else answer
