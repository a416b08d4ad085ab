"""Telling "we are offline" from "they are down", by what our own crawls show.

A source is silent if it has had no answer since the last time that any host did answer.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.times import MINUTE

# What the detail of a `connection_failed` says when the request never left for the board.
NO_ROUTE = "this machine has no network route"
NO_NAME_SERVICE = "no name service answered"
NAME_NOT_FOUND = "was not found"

SOONEST_RETRY = MINUTE
LATEST_RETRY = 15 * MINUTE

NO_ANSWER = {"connection_failed", "timeout", "bad_certificate"}
_ANSWERS = {"http_error", "not_found", "access_refused", "rate_limited", "robots_unreadable"}


class Silence(StrEnum):
    """How a run came to have no answer. Each points more to our own network than the last."""

    TURNED_AWAY = "turned_away"  # Something refused or closed the connection.
    UNREACHED = "unreached"  # A timeout, or a false certificate such as a hotel's Wi-Fi shows.
    NO_NAME = "no_name"  # macOS and Windows say this of every name when they are offline.
    CUT_OFF = "cut_off"  # No route, or no name service.


class Silent(NamedTuple):
    """A source that used to work."""

    host: str
    silence: Silence
    since: float


def got_an_answer(verdict: Verdict, statuses: Collection[int | None]) -> bool:
    """`statuses` are those of the run's pages."""
    return any(statuses) or bool(verdict.codes & _ANSWERS)


def silence_in(verdict: Verdict) -> Silence | None:
    """For a run that got no answer. None if the network had no part in that."""
    return next((_silence(r) for r in verdict.reasons if r.code in NO_ANSWER), None)


def _silence(reason: Reason) -> Silence:
    if reason.code != "connection_failed":
        return Silence.UNREACHED
    if NO_ROUTE in reason.detail or NO_NAME_SERVICE in reason.detail:
        return Silence.CUT_OFF
    return Silence.NO_NAME if NAME_NOT_FOUND in reason.detail else Silence.TURNED_AWAY


def is_a_witness(was: SourceSchedule) -> bool:
    """A source that never worked, or is known to be broken, says nothing of our network."""
    return was.last_good is not None and was.broken_since is None


def point_to_us(silent: Collection[Silent]) -> bool:
    """One silent source may just be down, and so may one host that turns its sources away."""
    unreached = [each for each in silent if each.silence != Silence.TURNED_AWAY]
    return (
        any(each.silence == Silence.CUT_OFF for each in silent)
        or len(unreached) > 1
        or len({each.host for each in silent}) > 1
    )


def is_our_outage(was: SourceSchedule, silent: Collection[Silent]) -> bool:
    """Whether the silence points to us, and no host has answered since this source began to fail.

    Dead boards among live ones are silent together too, and seem so from one round to the next
    if a live one came first in that round and comes last in this. That never lasts two rounds.
    """
    if was.failing_since is None or not point_to_us(silent):
        return False
    is_cut_off = any(each.silence == Silence.CUT_OFF for each in silent)
    began = was.last_run if is_cut_off else was.failing_since
    return min(each.since for each in silent) <= (began or 0)


def may_retry_early(was: SourceSchedule, silence: Silence | None) -> bool:
    """A laptop wakes before its Wi-Fi does. Tries that never reach the board cost it nothing."""
    return is_a_witness(was) and silence in (Silence.NO_NAME, Silence.CUT_OFF)


def is_early_retry(was: SourceSchedule, interval: float, now: float) -> bool:
    """Whether the run fell due between two rounds. Such a one does not count as a bad look."""
    if was.failing_since is None or was.next_run is None or was.last_run is None:
        return False
    return was.next_run <= now < was.last_run + 0.9 * interval


def next_try(after: SourceSchedule, interval: float, now: float) -> float:
    """The wait doubles as the failure lasts."""
    lasted = now - (after.failing_since or now)
    return now + min(max(lasted, SOONEST_RETRY), LATEST_RETRY, interval)
