"""The Inbox, which works like a mailbox: a match is unread until it is opened, marked or dismissed.

What is unread is kept in the database, so it is the same in every browser and for `mcp`.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.errors import StoreError, UserError
from jobmonitor.core.secrets import shortened
from jobmonitor.core.shapes import Json
from jobmonitor.matching import fit
from jobmonitor.matching.findings import explain
from jobmonitor.matching.terms import refuse_unknown_places
from jobmonitor.services.marking import postings_with
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings import arrivals, history, inbox
from jobmonitor.store.postings.inbox import InboxMatch, Position, Update

_SUBJECTS = {"all_title": "title", "description": "text", "max_years": "experience in years"}


class MatchedRule(NamedTuple):
    name: str
    findings: list[tuple[str, str]]  # Each key that the posting meets in so many words, and how.
    unstated: list[str]  # What the rule asks about, and the posting does not state.


class InboxJob(NamedTuple):
    copies: list[Json]
    kind: str  # `added`, `restored`, or else it came to match later.
    arrived_at: float
    rules: list[MatchedRule]


class InboxPage(NamedTuple):
    jobs: list[InboxJob]
    cursor: str | None  # Of the next page.
    unread: int
    read: int
    up_to: str  # For `read_all`.


def catch_up(workspace: Workspace) -> None:
    """Take in what was recorded since the last look, and any edit to the rules."""
    config = workspace.config(required=False)
    refuse_unknown_places(arrivals.rules_of(config))
    arrivals.catch_up(config, workspace.store())


def page(workspace: Workspace, cursor: str | None, size: int, *, unread: bool = True) -> InboxPage:
    """Unread jobs come by fit and freshness, and read ones by when they were read."""
    store = workspace.store()
    change = history.latest_change(store)
    with suppress(StoreError):  # A database that we may not write is caught up by its crawler.
        catch_up(workspace)
    up_to = _as_text((arrivals.latest_batch(store), change))
    after = _numbers(cursor) if cursor else None
    found = inbox.find_matches(store, unread=unread, after=after, size=size + 1)
    following = _as_text(found[size - 1].position) if len(found) > size else None
    jobs = [_explained(workspace, match) for match in found[:size]]
    return InboxPage(jobs, following, *inbox.count_jobs(store), up_to)


def counts(workspace: Workspace) -> tuple[int, int]:
    """How many jobs are unread, and how many read."""
    return inbox.count_jobs(workspace.store())


def updates(workspace: Workspace) -> list[Update]:
    return inbox.find_updates(workspace.store())


def note_opened(workspace: Workspace, source: str, posting_id: str) -> None:
    with suppress(UserError):  # The page is worth showing even if this cannot be written.
        catch_up(workspace)  # Its copies are then known.
        inbox.note_opened(workspace.store(), (source, posting_id))


def set_read(workspace: Workspace, keys: Sequence[tuple[str, str]], *, read: bool) -> None:
    """`keys` are the postings of one job."""
    first = postings_with(workspace, keys)[0]
    job = f'"{shortened(first["title"] or first["id"], 100)}"'
    said = f"Dismissed {job}." if read else f"Marked {job} unread."
    inbox.set_read(workspace.store(), keys, said, read=read)


def read_all(workspace: Workspace, up_to: str) -> None:
    """`up_to` comes from the page that the user saw, so what has arrived since stays unread."""
    inbox.set_all_read(workspace.store(), *_numbers(up_to), "Marked all as read.")


def take_over_look(workspace: Workspace, cookie: str) -> None:
    """0.2.0 kept the last two visits in a cookie, each as its latest change and its time."""
    change, _ = _numbers(cookie.split(".", 2)[-1])
    if change <= history.latest_change(workspace.store()):  # Or it was at another database.
        catch_up(workspace)
        said = "Marked as read what had arrived by your last visit before the upgrade."
        inbox.set_read_up_to(workspace.store(), change, said)


def _explained(workspace: Workspace, match: InboxMatch) -> InboxJob:
    rules, source = [], match.copies[0]["source"]
    for rule in arrivals.rules_of(workspace.config(required=False)):
        # As on arriving: a job stays unread though it outlives a rule's `max_age`.
        found = list(explain(rule, source, match.reading, match.arrived_at))
        if all(finding.holds for finding in found):
            stated = [
                (key, workspace.redact(_in_a_phrase(rule, key, why)))
                for key, _, why in found
                if not key.startswith(("not_", "require")) and "stated" not in why
            ]
            rules.append(MatchedRule(rule.name, stated, fit.unstated(rule, match.reading)))
    return InboxJob(match.copies, match.kind, match.arrived_at, rules)


def _in_a_phrase(rule: Rule, key: str, why: str) -> str:
    """A finding that can stand without its key: `title has "baker"`."""
    if key == "tags":
        return f"its board is tagged {' or '.join(rule.tags)}"
    if not why.startswith("it "):
        return why
    subject = _SUBJECTS.get(key, key.replace("_", " "))
    return f"{subject} {why.removeprefix('it ').partition(', from ')[0]}"


def _as_text(numbers: Position) -> str:
    return "{}.{}".format(*numbers)


def _numbers(text: str) -> Position:
    first, _, second = text.partition(".")
    if not all(part.isdecimal() and len(part) < 19 for part in (first, second)):
        raise UserError("That is no place in the Inbox. Start again from its first page.")
    return int(first), int(second)
