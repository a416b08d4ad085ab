"""Saving and removing rules, and what a rule would do before it is saved."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from jobmonitor.api.boards import active_boards
from jobmonitor.api.entries import as_text, editing_config, entry_to_edit, existing
from jobmonitor.api.rules import Verdict, rule_from
from jobmonitor.api.workspace import Workspace
from jobmonitor.config.conditions import KEYS
from jobmonitor.config.passwords import with_saved
from jobmonitor.config.validation import expand
from jobmonitor.core.rules import Rule
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.matching.findings import explain
from jobmonitor.matching.terms import Understood, understand
from jobmonitor.store.health import find_runs
from jobmonitor.store.postings import ChangeFilter, PostingFilter, find_changes, find_readings
from jobmonitor.store.shapes import Json

_MOST_READ = 2_000
_MOST_CHANGES = 5_000
_TRIED_FOR_MISSES = 300
_EXAMPLES = 5
_WEEK = 7 * DAY
_LOOKING_BACK = 4 * _WEEK
_LEAST_HISTORY = 3 * DAY


class Weekly(NamedTuple):
    alerts: float
    days: int  # How far back it looks.
    by_posted_dates: bool  # We have not watched for long, and go by what the boards say.


class Preview(NamedTuple):
    rule: Rule
    terms: list[Understood]
    matched: int
    more: bool  # Counting stopped here.
    unread: int  # Boards that have had no run yet.
    weekly: Weekly | None
    matches: list[tuple[Json, Verdict]]
    misses: list[tuple[Json, Verdict]]  # Of the latest postings, those that came closest.


def save_rule(
    workspace: Workspace, name: str, changes: Mapping[str, Any], version: str | None
) -> None:
    """`changes` has the keys to set, and None for those to take out."""
    with editing_config(workspace) as file:
        written = entry_to_edit(file, "alerts", name, version)
        draft_rule(workspace, written, changes)
        file.set_keys("alerts", name, {key: as_text(value) for key, value in changes.items()})


def remove_rule(workspace: Workspace, name: str) -> None:
    with editing_config(workspace) as file:
        existing(file, "alerts", name)
        file.change("alerts", [name], lambda rules, _: rules.pop(name))


def draft_rule(
    workspace: Workspace, written: Mapping[str, Any], changes: Mapping[str, Any]
) -> Rule:
    """The conditions and occasions of a rule in the config, after these changes."""
    env = with_saved(os.environ, workspace.config().path)
    keys = expand(dict(written), "", env)[0] | {k: as_text(value) for k, value in changes.items()}
    rule = rule_from(workspace, {k: v for k, v in keys.items() if k in KEYS and v is not None})
    on = keys.get("on") or rule.on
    return replace(rule, on=(on,) if isinstance(on, str) else tuple(on))


def preview(workspace: Workspace, rule: Rule) -> Preview:
    store, now = workspace.store(), workspace.clock()
    matches: list[tuple[Json, Verdict]] = []
    dates = []
    for posting, reading in find_readings(store, PostingFilter(rules=(rule,))):
        dates.append(reading.posted)
        if len(matches) < _EXAMPLES:
            findings = list(explain(rule, posting["source"], reading, now))
            matches.append((posting, Verdict(rule, True, findings)))
        if len(dates) > _MOST_READ:
            break
    return Preview(
        rule=rule,
        terms=list(understand(rule, now)),
        matched=min(len(dates), _MOST_READ),
        more=len(dates) > _MOST_READ,
        unread=sum(board["last_run"] is None for board in active_boards(workspace)),
        weekly=_by_history(workspace, rule) or _by_posted_dates(dates, now),
        matches=matches,
        misses=_near_misses(workspace, rule),
    )


def _near_misses(workspace: Workspace, rule: Rule) -> list[tuple[Json, Verdict]]:
    misses, latest = [], find_readings(workspace.store(), PostingFilter())
    for _, (posting, reading) in zip(range(_TRIED_FOR_MISSES), latest, strict=False):
        findings = list(explain(rule, posting["source"], reading, workspace.clock()))
        if failed := sum(not finding.holds for finding in findings):
            # One with the right title in the wrong place tells more than the reverse.
            wrong_title = any(f.key in ("title", "all_title") and not f.holds for f in findings)
            misses.append(((failed, wrong_title), posting, Verdict(rule, False, findings)))
    misses.sort(key=lambda miss: miss[0])
    return [(posting, verdict) for _, posting, verdict in misses[:_EXAMPLES]]


def _by_history(workspace: Workspace, rule: Rule) -> Weekly | None:
    """The changes that the rule is `on`, of the postings that match it as they are today."""
    store, now = workspace.store(), workspace.clock()
    first_run = next(find_runs(store), None)
    start = max(from_iso(first_run["finished_at"]), now - _LOOKING_BACK) if first_run else now
    if now - start < _LEAST_HISTORY:
        return None
    changes = list(find_changes(store, ChangeFilter(kinds=rule.on, since=start), _MOST_CHANGES))
    if len(changes) == _MOST_CHANGES and not changes[0]["silent"]:
        start = min(from_iso(changes[0]["at"]), now - DAY)
    # Each was young when it was announced, whatever its age today.
    wanted = PostingFilter(state="all", rules=(replace(rule, max_age=None),))
    found = zip(range(_MOST_CHANGES), find_readings(store, wanted), strict=False)
    matching = {(posting["source"], posting["id"]) for _, (posting, _) in found}
    sent = sum(not c["silent"] and (c["source"], c["id"]) in matching for c in changes)
    return Weekly(sent * _WEEK / (now - start), round((now - start) / DAY), by_posted_dates=False)


def _by_posted_dates(dates: list[float | None], now: float) -> Weekly | None:
    stated = [date for date in dates if date is not None]
    if not stated:
        return None
    recent = sum(date >= now - _LOOKING_BACK for date in stated)
    return Weekly(recent * _WEEK / _LOOKING_BACK, round(_LOOKING_BACK / DAY), by_posted_dates=True)
