""" "Not this company" and "Not this role": turning jobs like one away, in every rule."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from jobmonitor.config.values import as_list
from jobmonitor.core.errors import UserError
from jobmonitor.core.secrets import shortened
from jobmonitor.core.shapes import Json
from jobmonitor.services.companies import employers_of
from jobmonitor.services.config_forms import as_text, editing_config
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings import actions

_FIRST_RULE = "mine"
_LONGEST_TERM = 200


class Exclusion(NamedTuple):
    key: str  # Of a rule.
    terms: tuple[str, ...]
    words: str  # What is turned away, for a button or a notice.


def exclusions(workspace: Workspace, posting: Json) -> dict[str, Exclusion]:
    """What "company" and "role" mean for this posting."""
    sources = workspace.config(required=False).sources
    stated = posting["company"], posting["source"]
    own = sources[stated[1]].company if stated[1] in sources else None
    # Its other boards, and the postings there that name no company.
    boards = [name for name, source in sources.items() if own and source.company == own]
    alike = Counter([stated, *((company, name) for name in boards for company in (own, None))])
    employer = employers_of(alike, sources)[stated]
    return {
        "company": Exclusion("not_company", employer.terms, employer.name),
        "role": _role(workspace, posting),
    }


def _role(workspace: Workspace, posting: Json) -> Exclusion:
    """Its narrowest role. If it has none, or a rule asks for that very role, its title."""
    from jobmonitor.facts.roles.vocabulary import vocabulary
    from jobmonitor.matching.remedies import wanted_roles

    rules = workspace.config(required=False).routing.rules
    wanted = {role for rule in rules for role in wanted_roles(rule)}
    family_of = vocabulary().family_of
    kept = wanted | {family_of[role] for role in wanted} | {"software"}
    if roles := [role for role in (posting["facts"] or {}).get("roles", ()) if role not in kept]:
        role = max(roles, key=lambda role: family_of[role] != role)
        return Exclusion("not_role", (role,), role.replace("-", " "))
    title = (posting["title"] or posting["id"])[:_LONGEST_TERM].replace("*", " ").strip()
    return Exclusion("not_title", (title,), f'titles with "{shortened(title, 60)}"')


def exclude(workspace: Workspace, posting: Json, what: str) -> None:
    """Where there is no rule, one is made that wants everything else."""
    offered = exclusions(workspace, posting)
    if what not in offered:
        raise UserError(f"`what` must be one of {', '.join(offered)}.")
    key, terms, words = offered[what]
    added = {}
    with editing_config(workspace) as file:
        is_new = not file.section("alerts")
        if is_new and "market" in file.tables:
            raise UserError(
                "A rule that only leaves this out would announce all else in the market. "
                "Say what you are looking for first, under Rules."
            )
        for name, table in dict(file.section("alerts") or {_FIRST_RULE: {}}).items():
            own = as_list(table.get(key))
            if new := [term for term in as_text(list(terms)) if term not in own]:
                file.set_keys("alerts", name, {key: [*own, *new]})
                added[name] = new
    if added:
        steps = {"excluded": {"key": key, "terms": added, "made_a_rule": is_new}}
        actions.record_alone(workspace.store(), f"Your rules now leave out {words}.", steps)


def let_in_again(workspace: Workspace, excluded: Mapping[str, Any]) -> None:
    """Undo `exclude`, and keep whatever else was edited since."""
    key = excluded["key"]
    with editing_config(workspace) as file:
        for name, terms in excluded["terms"].items():
            if name not in file.section("alerts"):
                continue
            kept = [t for t in as_list(file.section("alerts")[name].get(key)) if t not in terms]
            file.set_keys("alerts", name, {key: kept or None})
            if excluded["made_a_rule"] and not file.section("alerts")[name]:
                file.change("alerts", [name], lambda rules, own: rules.pop(own))
