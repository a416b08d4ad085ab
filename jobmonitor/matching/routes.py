"""Which channels hear of a change, and when.

Matching can be slow, so `event_of` does it all, before the run's transaction begins.
"""

from collections.abc import Collection
from typing import NamedTuple

from jobmonitor.core.alerts.rules import Routing, Rule
from jobmonitor.core.money import figures
from jobmonitor.core.postings.content import Content, comparable, thinness
from jobmonitor.core.postings.held_back import is_test
from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.matching.findings import explain
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.thin import could_match, may_have_a_role_of

# For each field, the keys of a rule that cannot be decided without it.
_DECIDED_BY = {
    "title": ("title", "all_title", "role", "search", "level"),
    "company": ("company",),
    "department": ("department",),
    "locations": ("location", "near", "remote_from", "require"),
    "description": ("description", "search", "sponsorship", "require"),
    "salary": ("require",),
    "workplace": ("remote_from", "require"),
    "employment_type": ("require",),
}


class Event(NamedTuple):
    """A change worth telling. UNCHANGED stands for a detail that was filled in."""

    change: ChangeKind
    before: Reading | None
    after: Reading
    matching: list[Rule]  # The rules that match it now.
    matched: list[Rule]  # For an edit, those that matched it before, or could have.
    unread: tuple[str, ...] = ()  # Fields that could not be read, and so keep it out of no rule.


class Route(NamedTuple):
    channel: str
    kind: str
    opening: bool  # To this channel, the posting is news.
    digest_at: float | None


def event_of(
    routing: Routing,
    source: str,
    change: ChangeKind,
    readings: tuple[Reading | None, Reading],
    unread: tuple[str, ...],
    now: float,
) -> Event:
    """`readings` are the posting before the change and after it."""
    before, after = readings
    undecided = {key for name in unread for key in _DECIDED_BY[name]}
    lacks_what_tells_roles = "description" in unread or "department" in unread

    def may_match(rule: Rule) -> bool:
        failed = {each.key for each in explain(rule, source, after, now) if not each.holds}
        if "role" in failed and lacks_what_tells_roles and may_have_a_role_of(rule, after):
            failed.remove("role")
        return failed <= undecided

    matching = list(filter(may_match, routing.rules))
    if thinness(after.content) and change is not ChangeKind.DELETED:
        # Its text was wanted and never came, so it is told for what it may be.
        possible = [rule for rule in routing.rules if could_match(rule, source, after, now)]
        matching = [rule for rule in routing.rules if rule in matching or rule in possible]
        unread = tuple(dict.fromkeys([*unread, "description"]))
    matched = []
    is_edit = change in (ChangeKind.MODIFIED, ChangeKind.UNCHANGED)
    if is_edit and before is not None and not is_test(before.content):
        matched = [rule for rule in routing.rules if could_match(rule, source, before, now)]
    return Event(change, before, after, matching, matched, unread)


def route(routing: Routing, event: Event, announced: Collection[str], now: float) -> list[Route]:
    """At most one alert for each channel. `announced` are those that know the posting as open."""
    change, before, after = event[:3]
    routes = _gather(
        [rule for rule in event.matching if change in rule.on],
        change,
        opening=change in (ChangeKind.ADDED, ChangeKind.RESTORED),
        now=now,
    )
    edited = change in (ChangeKind.MODIFIED, ChangeKind.UNCHANGED)
    if edited and before is not None and not only_lost(before.content, after.content):
        knew = {*announced}
        for rule in event.matched:
            if ChangeKind.ADDED in rule.on:
                knew.update(rule.channels)
        kind = ChangeKind.MODIFIED if change is ChangeKind.MODIFIED else ChangeKind.ADDED
        late = _gather(
            [r for r in event.matching if ChangeKind.ADDED in r.on], kind, opening=True, now=now
        )
        for channel, found in late.items():
            if channel not in knew:
                soonest = min(found, routes.get(channel, found), key=_when)
                routes[channel] = found._replace(digest_at=soonest.digest_at)
    return list(routes.values())


def route_followed(
    routing: Routing, event: Event, announced: Collection[str], now: float
) -> list[Route]:
    """For a posting that the user follows: a closing, a reopening or new pay is told at once.

    Health channels are the user's own, so they hear of it even if no rule matches the posting.
    """
    change, before, after = event[:3]
    routes = {found.channel: found for found in route(routing, event, announced, now)}
    has_new_pay = before is not None and figures(before.facts["pay"]) != figures(after.facts["pay"])
    if change in (ChangeKind.DELETED, ChangeKind.RESTORED) or (
        change is ChangeKind.MODIFIED and has_new_pay
    ):
        rules = event.matching if event.matching or routing.health_channels else routing.rules
        for channel in (*routing.health_channels, *(c for rule in rules for c in rule.channels)):
            routes[channel] = Route(channel, change.value, change is ChangeKind.RESTORED, None)
    return list(routes.values())


def only_lost(before: Content, after: Content) -> bool:
    """Rules let an unstated field pass, so a board that dropped one would match them all anew."""
    had, has = comparable(before), comparable(after)
    return has.items() < had.items()


def _gather(rules: list[Rule], kind: ChangeKind, *, opening: bool, now: float) -> dict[str, Route]:
    """The soonest route to each channel."""
    routes: dict[str, Route] = {}
    for rule in rules:
        at = rule.digest.next_after(now) if rule.digest else None
        for channel in rule.channels:
            if channel not in routes or (at or 0) < _when(routes[channel]):
                routes[channel] = Route(channel, kind.value, opening, at)
    return routes


def _when(found: Route) -> float:
    return found.digest_at or 0
