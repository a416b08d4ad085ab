"""Alert rules: choosing, saving and removing them, and trying them on the stored postings.

A rule made from a list's filters, or drafted in a form, is checked as one in the config is.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import ValidationError

from jobmonitor import facts
from jobmonitor.config import Config
from jobmonitor.config.alerts import AlertConfig
from jobmonitor.config.conditions import KEYS
from jobmonitor.config.passwords import with_saved
from jobmonitor.config.validation import expand, plain_words
from jobmonitor.config.values import nearest
from jobmonitor.core.alerts.rules import FILTERS, Rule
from jobmonitor.core.companies import name_key
from jobmonitor.core.errors import UserError
from jobmonitor.core.market_names import TAG
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.core.urls import canonical, is_web_url
from jobmonitor.matching.findings import Finding, explain
from jobmonitor.matching.terms import Understood, refuse_unknown_places, understand
from jobmonitor.services.config_forms import (
    FormEdit,
    as_text,
    editing_config,
    entry_to_edit,
    existing,
)
from jobmonitor.services.floods import Forecast, forecast
from jobmonitor.services.texts import Unjudged, unjudged
from jobmonitor.services.workspace import UnknownName, Workspace, unknown_name
from jobmonitor.store import Store, key_values
from jobmonitor.store.market.boards import find_board
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import (
    ChangeFilter,
    count_postings,
    find_changes,
    find_postings,
    find_readings,
)
from jobmonitor.store.sources.health import find_runs

if TYPE_CHECKING:
    from jobmonitor.services.near_misses import MissGroup

_MOST_TERMS = 200
_LONGEST_TERM = 200
_PLACES_CHECKED = "places_checked"

_NO_LIMIT = 10**9
_MOST_READ = 2_000
_MOST_CHANGES = 5_000
_TRIED_FOR_MISSES = 500
_EXAMPLES = 5
_WEEK = 7 * DAY
_LOOKING_BACK = 4 * _WEEK
_LEAST_HISTORY = 3 * DAY


@dataclass
class RuleTrial:
    """How one rule fared."""

    rule: Rule
    tried: int = 0
    matched: int = 0
    examples: list[Json] = field(default_factory=list)
    unjudged: Unjudged | None = None
    flood: str | None = None


class RuleResult(NamedTuple):
    """Why one posting matches one rule, or does not."""

    rule: Rule
    matches: bool
    findings: list[Finding]


def chosen_rules(workspace: Workspace, name: str | None) -> list[Rule]:
    """The rule with that name, or without one all of them."""
    config = workspace.config()
    rules = {rule.name: rule for rule in config.routing.rules}
    if not rules:
        raise UserError(f"There are no rules yet; add an [alerts.NAME] table to {config.path}.")
    if name is not None and name not in rules:
        raise unknown_name("rule", name, rules)
    chosen = list(rules.values()) if name is None else [rules[name]]
    refuse_unknown_places(chosen)
    return chosen


def rule_from(workspace: Workspace, keys: Mapping[str, Any]) -> Rule:
    """The rule that these keys would make in the config, sending nowhere."""
    try:
        conditions = AlertConfig.model_validate(keys)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"`{problem['loc'][0]}`: {plain_words(problem)}") from None
    tags = {name: source.tags for name, source in workspace.config(required=False).sources.items()}
    rule = conditions.as_filter(FILTERS, tags)
    terms = [*rule.remote_from, *(near.place for near in rule.near)]
    terms += [term for some in rule.terms.values() for term in some]
    if len(terms) > _MOST_TERMS or any(len(term) > _LONGEST_TERM for term in terms):
        raise UserError(f"Give at most {_MOST_TERMS} terms, of {_LONGEST_TERM} characters each.")
    for name in rule.sources:
        workspace.known_source(name)
    known_tags = {tag.casefold() for own in tags.values() for tag in own}
    for tag in rule.tags:
        if tag.casefold() not in {*known_tags, TAG}:
            raise unknown_name("tag", tag, known_tags)
    refuse_unknown_places([rule])
    return rule


def check_places(config: Config, store: Store) -> None:
    """Refuse an unknown place in `near` or `remote_from`.

    Places that passed are remembered, so that a round with nothing new loads no gazetteer.
    """
    rules = [rule for rule in config.routing.rules if rule.near or rule.remote_from]
    checked = fingerprint([facts.VERSION, [(rule.near, rule.remote_from) for rule in rules]])
    if rules and key_values.get(store, _PLACES_CHECKED) != checked:
        refuse_unknown_places(rules)
        key_values.put(store, _PLACES_CHECKED, checked)


def try_rules(
    workspace: Workspace, rules: Sequence[Rule], source: str | None, most_examples: int
) -> list[RuleTrial]:
    store, every = workspace.store(), PostingFilter(source=workspace.known_source(source))
    tried, trials = count_postings(store, every, _NO_LIMIT), []
    for rule in rules:
        wanted = replace(every, rules=(rule,))
        matched = count_postings(store, wanted, _NO_LIMIT)
        examples = list(find_postings(store, wanted, most_examples)) if most_examples else []
        trials.append(RuleTrial(rule, tried, matched, examples, unjudged(workspace, wanted)))
        trials[-1].flood = from_market(workspace, rule).warning
    return trials


def verdicts(
    workspace: Workspace, rules: Iterable[Rule], source: str, posting_id: str, now: float
) -> list[RuleResult]:
    """How one stored posting fares with each rule."""
    wanted = PostingFilter(source=source, state="all", id=posting_id)
    stored = [reading for _, reading in find_readings(workspace.store(), wanted)]
    if not stored:
        raise UnknownName(f'The source "{source}" has no posting "{posting_id}".')
    explained = ((rule, list(explain(rule, source, stored[0], now))) for rule in rules)
    return [RuleResult(rule, all(f.holds for f in found), found) for rule, found in explained]


def postings_named(workspace: Workspace, id_or_link: str, source: str | None) -> list[Json]:
    """At least one. Several sources may use the same id or link."""
    store, source = workspace.store(), workspace.known_source(source)
    found = list(find_postings(store, PostingFilter(source=source, state="all", id=id_or_link)))
    if not found and is_web_url(id_or_link):
        stored = find_postings(store, PostingFilter(source=source, state="all"))
        link = canonical(id_or_link)
        found = [each for each in stored if canonical(each["url"] or "") == link]
    if not found:
        hint = "copy its link from `jobmonitor jobs`"
        if any(rule.name == id_or_link for rule in workspace.config().routing.rules):
            hint = f"for the rule, use --rule {id_or_link}"
        raise UserError(f'No stored posting has the id or link "{id_or_link}"; {hint}.')
    return found


class Weekly(NamedTuple):
    alerts: float
    days: int  # How far back it looks. 0 for a forecast from the market.
    by_posted_dates: bool  # We have not watched for long, and go by what the boards say.


class Preview(NamedTuple):
    rule: Rule
    terms: list[Understood]
    matched: int
    more: bool  # Counting stopped here.
    unread: int  # Boards that have had no run yet.
    weekly: Weekly | None
    matches: list[tuple[Json, RuleResult]]
    misses: "list[MissGroup]"
    unjudged: Unjudged | None
    flood: str | None


def save_rule(workspace: Workspace, name: str, edit: FormEdit) -> None:
    with editing_config(workspace) as file:
        written, changes = (
            entry_to_edit(file, "alerts", name, edit),
            _typed(workspace, edit.changes),
        )
        draft_rule(workspace, written, changes)
        file.set_keys("alerts", name, changes)


def sources_called(workspace: Workspace, term: str) -> list[str]:
    """The sources that a person means: by name, or by the company that pages show for them."""
    names, sources = workspace.source_names(), workspace.config(required=False).sources
    if term in names or find_board(workspace.store(), term):
        return [term]
    found = [
        name
        for name, source in sources.items()
        if name_key(term) in (name_key(name), name_key(source.company or name))
    ]
    if not found:
        wanted = PostingFilter(rules=(Rule(FILTERS, (), terms={"company": (term,)}),))
        postings = find_postings(workspace.store(), wanted, _MOST_READ)
        own = (p["source"] for p in postings if name_key(p["company"] or "") == name_key(term))
        found = sorted(sources.keys() & set(own))
    if not found:
        raise UserError(f'`sources`: there is no board "{term}"; {nearest(term[:100], names)}')
    return found


def _typed(workspace: Workspace, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A form's changes as the config takes them."""
    keys = {key: as_text(value) for key, value in changes.items()}
    if terms := keys.get("sources"):
        names = (name for term in terms for name in sources_called(workspace, term))
        keys["sources"] = list(dict.fromkeys(names))
    return keys


def remove_rule(workspace: Workspace, name: str) -> None:
    with editing_config(workspace) as file:
        existing(file, "alerts", name)
        file.change("alerts", [name], lambda rules, _: rules.pop(name))


def draft_rule(
    workspace: Workspace, written: Mapping[str, Any], changes: Mapping[str, Any]
) -> Rule:
    """The conditions and occasions of a rule in the config, after these changes."""
    env = with_saved(os.environ, workspace.config().path)
    keys = expand(dict(written), "", env)[0] | _typed(workspace, changes)
    checked = {k: v for k, v in keys.items() if k in (*KEYS, "digest") and v is not None}
    rule = rule_from(workspace, checked)
    on = keys.get("on") or rule.on
    return replace(rule, on=(on,) if isinstance(on, str) else tuple(on))


def from_market(workspace: Workspace, rule: Rule) -> Forecast:
    return forecast(workspace, rule) if workspace.config().market else Forecast(None, None)


def preview(workspace: Workspace, rule: Rule) -> Preview:
    from jobmonitor.services.boards import active_boards  # It loads `discovery`.
    from jobmonitor.services.near_misses import near_misses  # It loads the readers.

    store, now = workspace.store(), workspace.clock()
    matches: list[tuple[Json, RuleResult]] = []
    dates = []
    for posting, reading in find_readings(store, PostingFilter(rules=(rule,))):
        dates.append(reading.posted)
        if len(matches) < _EXAMPLES:
            findings = list(explain(rule, posting["source"], reading, now))
            matches.append((posting, RuleResult(rule, True, findings)))
        if len(dates) > _MOST_READ:
            break
    daily, flood = from_market(workspace, rule)
    weekly = None if daily is None else Weekly(7 * daily, 0, by_posted_dates=False)
    return Preview(
        rule=rule,
        terms=list(understand(rule, now)),
        matched=min(len(dates), _MOST_READ),
        more=len(dates) > _MOST_READ,
        unread=sum(board["last_run"] is None for board in active_boards(workspace)),
        weekly=weekly or _by_history(workspace, rule) or _by_posted_dates(dates, now),
        flood=flood,
        matches=matches,
        misses=near_misses(workspace, rule, most_tried=_TRIED_FOR_MISSES),
        unjudged=unjudged(workspace, PostingFilter(rules=(rule,))),
    )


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
