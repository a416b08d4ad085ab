"""Open postings that fail exactly one of a rule's conditions, by what would let them in.

Each condition is left out in turn, so the search index finds them. Copies of a job count once.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from jobmonitor.core.alerts.rules import FILTERS, Rule
from jobmonitor.core.shapes import Json
from jobmonitor.core.titles import plain
from jobmonitor.matching.findings import Finding, explain
from jobmonitor.matching.remedies import Likelihood, Remedy, families_near, remedy_for, wanted_roles
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import find_readings

MOST_TRIED = 5_000
"""For each condition, of the latest postings that meet all the others."""

_NO_CONDITION = Rule(FILTERS, ())
_ALTERNATIVES = (("role", "title"), ("location", "near", "remote_from"))
_OTHER_KEYS = (
    "sources tags search workplace level not_level max_years sponsorship employment min_salary"
    " max_age require"
)


class NearMiss(NamedTuple):
    posting: Json
    finding: Finding  # The one that does not hold.
    likelihood: Likelihood


class MissGroup(NamedTuple):
    remedy: Remedy
    misses: list[NearMiss]


def near_misses(
    workspace: Workspace, rule: Rule, source: str | None = None, most_tried: int = MOST_TRIED
) -> list[MissGroup]:
    """The likeliest to be wanted come first, among groups and within each."""
    store, now, source = workspace.store(), workspace.clock(), workspace.known_source(source)
    groups: dict[Remedy, dict[tuple[str, str], NearMiss]] = {}
    for looser in _with_one_condition_less(rule):
        found = find_readings(store, PostingFilter(source=source, rules=(looser,)))
        for posting, reading in islice(found, most_tried):
            failed = [f for f in explain(rule, posting["source"], reading, now) if not f.holds]
            if len(failed) == 1:
                remedy, likelihood = remedy_for(rule, failed[0].key, posting["source"], reading)
                miss = NearMiss(posting, _with_years(failed[0], reading.facts), likelihood)
                job = (plain(posting["company"] or posting["source"]), plain(posting["title"]))
                groups.setdefault(remedy, {}).setdefault(job, miss)
    ranked = [
        MissGroup(remedy, sorted(jobs.values(), key=lambda miss: -miss.likelihood))
        for remedy, jobs in groups.items()
    ]
    return sorted(ranked, key=lambda group: (-group.misses[0].likelihood, -len(group.misses)))


def _with_one_condition_less(rule: Rule) -> Iterator[Rule]:
    # Among very many postings, the neighbouring roles might not be among the latest.
    if families := families_near(wanted_roles(rule)):
        yield replace(rule, terms={**rule.terms, "role": tuple(sorted(families))})
    grouped = {key for keys in _ALTERNATIVES for key in keys}
    single = [(key,) for key in (*rule.terms, *_OTHER_KEYS.split()) if key not in grouped]
    for keys in (*_ALTERNATIVES, *single):
        terms = {key: some for key, some in rule.terms.items() if key not in keys}
        unset = {key: getattr(_NO_CONDITION, key) for key in keys if hasattr(rule, key)}
        if (looser := replace(rule, terms=terms, **unset)) != rule:
            yield looser


def _with_years(finding: Finding, facts: dict[str, Any]) -> Finding:
    """Where a title states no level, the years that it asks for tell the most."""
    if finding.key == "level" and facts["level"] is None and facts["years"] is not None:
        return finding._replace(why=f"{finding.why}, and it asks for {facts['years']} years")
    return finding
