"""The last word on a posting that SQL has chosen: the code that decides alerts, asked sparingly."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Row

from jobmonitor.core.content import title_of
from jobmonitor.core.rules import FILTERS, Rule
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import Reading, restore
from jobmonitor.store.filters import PostingFilter

_NO_CONDITION = Rule(FILTERS, ())
_MOST_REMEMBERED = 10_000


class _Part(NamedTuple):
    """Some of a rule's keys. Postings with the same `subject` fare alike with them."""

    rule: Rule
    subject: Callable[[Row[Any]], Hashable]
    needs_content: bool
    verdicts: dict[Hashable, bool]


class Check:
    def __init__(self, wanted: PostingFilter, now: float, *, is_shortlisted: bool) -> None:
        """SQL has decided the sources of `wanted.rules` and, if shortlisted, most facts."""
        self._now, self._any_rule = now, wanted.any_rule
        self._parts = [
            part
            for rule in wanted.rules
            for part in _parts(_unsettled(rule) if is_shortlisted else rule)
            if part.rule != _NO_CONDITION
        ]
        self.is_needed = bool(self._parts or self._any_rule)
        self.needs_content = bool(self._any_rule) or any(p.needs_content for p in self._parts)

    def passes(self, row: Row[Any]) -> bool:
        reading = None
        for rule, subject, _, verdicts in self._parts:
            key = subject(row) if row.facts else row.pk
            if key not in verdicts:
                if len(verdicts) >= _MOST_REMEMBERED:
                    verdicts.clear()
                reading = reading or reading_of(row)
                verdicts[key] = matches(rule, row.name, reading, self._now)
            if not verdicts[key]:
                return False
        if not self._any_rule:
            return True
        reading = reading or reading_of(row)
        return any(matches(rule, row.name, reading, self._now) for rule in self._any_rule)


def reading_of(row: Row[Any]) -> Reading:
    return restore(row.content or {}, row.facts, row.places)


def _unsettled(rule: Rule) -> Rule:
    from jobmonitor.matching.shortlist import unsettled

    return unsettled(rule)


def _parts(rule: Rule) -> Iterator[_Part]:
    """Together they match what the rule does. Many postings share a place, a pay or a title."""
    places = {key: terms for key, terms in rule.terms.items() if key.endswith("location")}
    titles = {key: terms for key, terms in rule.terms.items() if key.endswith("title")}
    where = replace(
        _NO_CONDITION,
        terms=places,
        near=rule.near,
        remote_from=rule.remote_from,
        require=("location",) if "location" in rule.require else (),
    )
    yield _Part(where, lambda row: orjson.dumps(row.places), False, {})
    pay = replace(_NO_CONDITION, min_salary=rule.min_salary, convert_pay=rule.convert_pay)
    yield _Part(pay, lambda row: orjson.dumps(row.facts["pay"]), False, {})
    yield _Part(replace(_NO_CONDITION, terms=titles), lambda row: title_of(row.content), True, {})
    rest = replace(
        rule,
        name=FILTERS,
        channels=(),
        on=_NO_CONDITION.on,
        digest=None,
        sources=(),
        tags=(),
        tagged=frozenset(),
        terms={key: terms for key, terms in rule.terms.items() if key not in places | titles},
        near=(),
        remote_from=(),
        min_salary=None,
        convert_pay=False,
        require=tuple(name for name in rule.require if name != "location"),
    )
    yield _Part(rest, lambda row: row.pk, True, {})
