"""How well a posting fits the rules that it matches, which orders the Inbox.

- A rule lets in a posting that says nothing of its place, pay and so on. One that states them
  is the better fit.
- So is one that matches several rules.
- Each such step is worth `DAYS_A_STEP` of freshness, so a good fit does not stay on top for ever.
"""

from collections.abc import Sequence

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.times import DAY
from jobmonitor.matching.findings import REQUIRABLE
from jobmonitor.matching.reading import Reading

DAYS_A_STEP = 2


def unstated(rule: Rule, reading: Reading) -> list[str]:
    """The facts that the rule asks about, and the posting does not state."""
    asked = {
        "location": rule.terms.get("location") or rule.near,
        "salary": rule.min_salary,
        "workplace": rule.workplace,
        "level": rule.level or rule.not_level,
        "years": rule.max_years is not None,
        "sponsorship": rule.sponsorship,
        "employment": rule.employment,
    }
    return [name for name, is_asked in asked.items() if is_asked and not REQUIRABLE[name](reading)]


def rank(matched: Sequence[Rule], reading: Reading, arrived_at: float) -> int:
    """A time in seconds. The posting with the latest comes first."""
    doubts = min((len(unstated(rule, reading)) for rule in matched), default=0)
    further_rules = max(len(matched) - 1, 0)
    return int(arrived_at + (further_rules - doubts) * DAYS_A_STEP * DAY)
