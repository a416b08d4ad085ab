"""How many alerts a rule would send from the market, so that a flood is pointed out beforehand.

- About one in fifty open postings is new on a day. So a rule sends a fiftieth of its open matches,
  scaled up by the boards that are still to be read.
- Until enough boards are read, a rule that leaves out either the work or the place is suspect.
"""

from dataclasses import replace
from typing import NamedTuple

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.postings.posting import OPENINGS
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.market.health import board_counts
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import count_postings

_NEW_IN_A_DAY = 0.02
_TOO_MANY_A_DAY = 100
_ENOUGH_BOARDS = 100
_MOST_COUNTED = 10_000
_ADVICE = "Narrow it by role, place or level, or give it a daily digest."
_NAME_THE_WORK = ("role", "title", "all_title", "company", "department", "description")


class Forecast(NamedTuple):
    alerts_a_day: float | None  # None while too little of the market is read.
    warning: str | None


def forecast(workspace: Workspace, rule: Rule) -> Forecast:
    """As if the market were on."""
    if not rule.reaches_market or set(rule.on).isdisjoint(OPENINGS):
        return Forecast(None, None)
    counts = board_counts(workspace.store()).values()
    unread = sum(each.unread for each in counts)
    read = sum(each.boards for each in counts) - unread
    if not read or (unread > read and read < _ENOUGH_BOARDS):
        return Forecast(None, _by_its_keys(rule))
    wanted = PostingFilter(rules=(replace(rule, max_age=None),))  # Each is young when it is new.
    matched = count_postings(workspace.store(), wanted, _MOST_COUNTED)
    daily = matched * (read + unread) / read * _NEW_IN_A_DAY
    if daily < _TOO_MANY_A_DAY:
        return Forecast(daily, None)
    many = f"{'over' if matched == _MOST_COUNTED else 'about'} {round(daily, -1):,.0f}"
    return Forecast(daily, f"It would send {many} alerts a day from the market. {_ADVICE}")


def warnings(workspace: Workspace) -> list[str]:
    """A line for each rule in the config that would flood."""
    config = workspace.config()
    rules = config.routing.rules if config.written.get("alerts") else ()
    found = ((rule.name, forecast(workspace, rule).warning) for rule in rules)
    return [f'The rule "{name}" is broad. {warning}' for name, warning in found if warning]


def _by_its_keys(rule: Rule) -> str | None:
    if rule.sources or "company" in rule.terms:
        return None
    lacks = []
    if not (rule.search or any(key in rule.terms for key in _NAME_THE_WORK)):
        lacks.append("no role")
    if not (rule.near or rule.remote_from or "location" in rule.terms):
        lacks.append("no place")
    if not lacks:
        return None
    return f"It names {' and '.join(lacks)}, so it may send hundreds of alerts a day. {_ADVICE}"
