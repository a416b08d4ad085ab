"""What a rule can say of a thin posting, which is stored without its text.

- It `could_match` unless it fails a condition that the rest of the posting cannot turn.
- The text can add words, a sponsorship, a pay and the like. It can say which side a plain
  "Software Engineer" works on, and that a job is remote, or is not after all.
- A field that the list leaves out, such as the department, may be anything.
- When in doubt it could match: that costs a text, whereas the opposite loses an alert.
"""

from dataclasses import replace

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.postings.content import ONLY_A_ROW, thinness
from jobmonitor.matching.findings import explain, matches, place_findings
from jobmonitor.matching.reading import Reading, Spot

_ASK_FOR_WORDS = ("description", "search", "require")
_PLACE_KEYS = ("location", "near", "remote_from")
_PLAIN_SOFTWARE = ["software"]


def could_match(rule: Rule, source: str, reading: Reading, now: float) -> bool:
    """For a whole posting, this is whether it matches."""
    if not thinness(reading.content):
        return matches(rule, source, reading, now)
    return all(
        finding.holds or _may_turn(finding.key, rule, reading)
        for finding in explain(rule, source, reading, now)
    )


def surely_matches(rule: Rule, source: str, reading: Reading, now: float) -> bool:
    """Whether a thin posting matches, whatever its text says."""
    return not text_may_exclude(rule) and matches(rule, source, reading, now)


def text_may_exclude(rule: Rule) -> bool:
    """Whether the rule has a condition that a posting passes for as long as its text is unknown."""
    excluded_words = any(word.startswith("-") for word in (rule.search or "").split())
    facts = rule.max_years is not None or rule.sponsorship or rule.min_salary or rule.employment
    return bool(excluded_words or facts or "not_description" in rule.terms)


def _may_turn(key: str, rule: Rule, reading: Reading) -> bool:
    """Whether the condition `key`, which the thin posting fails, may hold for the whole one."""
    content, facts = reading.content, reading.facts
    if key in _ASK_FOR_WORDS or key == "max_years":
        return True
    if key in ("company", "department"):
        return not content.get(key)
    if key == "role":
        return may_have_a_role_of(rule, reading)
    if key == "not_role":
        return facts["roles"] in ([], _PLAIN_SOFTWARE)
    if key in ("level", "not_level"):  # A posting's own page may have a field for it.
        return facts["level"] is None and thinness(content) == ONLY_A_ROW
    if key == "sponsorship":
        return facts["sponsorship"] is None
    if key == "employment":
        return not content.get("employment_type")
    if key in ("workplace", "not_location"):  # The text may take back a "Remote".
        return any(spot.remote for spot in reading.places)
    if key in _PLACE_KEYS:
        return _may_be_there(rule, reading)
    return False


def may_have_a_role_of(rule: Rule, reading: Reading) -> bool:
    """Whether its text or department, which are not known, could give it one that is wanted."""
    return any(_may_be_role(term, reading) for term in rule.terms["role"])


def _may_be_role(term: str, reading: Reading) -> bool:
    from jobmonitor.facts.roles.posting import roles_from_text
    from jobmonitor.matching.roles import role_term

    wanted, roles = role_term(term), reading.facts["roles"]
    if not wanted.roles.isdisjoint(roles):
        return bool(wanted.needs)  # As "Python developer" needs Python somewhere.
    if not roles and not reading.content.get("department"):
        return True
    return not wanted.roles.isdisjoint(roles_from_text(roles))


def _may_be_there(rule: Rule, reading: Reading) -> bool:
    if not any(spot.keys for spot in reading.places):
        return True  # Its offices may say where it is.
    if reading.workplace is not None:
        return False
    as_remote = replace(reading, places=tuple(map(_as_remote, reading.places)))
    findings = place_findings(rule, as_remote)
    return all(finding.holds for finding in findings if finding.key in _PLACE_KEYS)


def _as_remote(spot: Spot) -> Spot:
    return spot._replace(remote=True, vague=False)
