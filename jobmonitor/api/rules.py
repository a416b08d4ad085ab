"""Trying alert rules on the stored postings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jobmonitor.api.workspace import Workspace, unknown_name
from jobmonitor.core.errors import UserError
from jobmonitor.core.rules import Rule, matches
from jobmonitor.core.urls import canonical, is_web_url
from jobmonitor.store.postings import PostingFilter, find_postings
from jobmonitor.store.shapes import Json


@dataclass
class Trial:
    """How one rule fared."""

    rule: Rule
    tried: int = 0
    matched: int = 0
    examples: list[Json] = field(default_factory=list)


def chosen_rules(workspace: Workspace, name: str | None) -> list[Rule]:
    """The rule with that name, or without one all of them."""
    config = workspace.config()
    rules = {rule.name: rule for rule in config.routing.rules}
    if not rules:
        raise UserError(f"There are no rules yet; add an [alerts.NAME] table to {config.path}.")
    if name is None:
        return list(rules.values())
    if name not in rules:
        raise unknown_name("rule", name, rules)
    return [rules[name]]


def try_rules(
    workspace: Workspace, rules: Sequence[Rule], source: str | None, most_examples: int
) -> list[Trial]:
    trials, now = [Trial(rule) for rule in rules], workspace.clock()
    wanted = PostingFilter(source=workspace.known_source(source))
    for posting in find_postings(workspace.store(), wanted):
        for trial in trials:
            trial.tried += 1
            if matches(trial.rule, posting["source"], posting, now):
                trial.matched += 1
                if trial.matched <= most_examples:
                    trial.examples.append(posting)
    return trials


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
