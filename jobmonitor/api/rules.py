"""Rules: choosing one, making one from filters, and trying them on the stored postings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from jobmonitor import facts
from jobmonitor.api.workspace import UnknownName, Workspace, unknown_name
from jobmonitor.config import Config
from jobmonitor.config.conditions import Conditions
from jobmonitor.core.content import fingerprint
from jobmonitor.core.errors import UserError
from jobmonitor.core.rules import FILTERS, Rule
from jobmonitor.core.urls import canonical, is_web_url
from jobmonitor.matching.findings import Finding, explain, matches
from jobmonitor.matching.terms import refuse_unknown_places
from jobmonitor.store import Store, key_values
from jobmonitor.store.postings import PostingFilter, find_postings, find_readings
from jobmonitor.store.shapes import Json

_MOST_TERMS = 200
_LONGEST_TERM = 200
_PLACES_CHECKED = "places_checked"


@dataclass
class Trial:
    """How one rule fared."""

    rule: Rule
    tried: int = 0
    matched: int = 0
    examples: list[Json] = field(default_factory=list)


class Verdict(NamedTuple):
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
        conditions = Conditions.model_validate(keys)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "string_pattern_mismatch":
            cause = "it must not be blank"
        raise UserError(f"`{problem['loc'][0]}`: {cause}") from None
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
        if tag.casefold() not in known_tags:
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
) -> list[Trial]:
    trials, now = [Trial(rule) for rule in rules], workspace.clock()
    wanted = PostingFilter(source=workspace.known_source(source))
    for posting, reading in find_readings(workspace.store(), wanted):
        for trial in trials:
            trial.tried += 1
            if matches(trial.rule, posting["source"], reading, now):
                trial.matched += 1
                if trial.matched <= most_examples:
                    trial.examples.append(posting)
    return trials


def verdicts(
    workspace: Workspace, rules: Iterable[Rule], source: str, posting_id: str, now: float
) -> list[Verdict]:
    """How one stored posting fares with each rule."""
    wanted = PostingFilter(source=source, state="all", id=posting_id)
    stored = [reading for _, reading in find_readings(workspace.store(), wanted)]
    if not stored:
        raise UnknownName(f'The source "{source}" has no posting "{posting_id}".')
    explained = ((rule, list(explain(rule, source, stored[0], now))) for rule in rules)
    return [Verdict(rule, all(f.holds for f in found), found) for rule, found in explained]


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
