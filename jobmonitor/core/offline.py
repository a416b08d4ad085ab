"""Telling "we are offline" from "they are down", by what our own crawls show.

A host is silent if it has failed to answer since the last time that any host did answer.
"""

from collections.abc import Collection

from jobmonitor.core.planning import Observation
from jobmonitor.core.standing import Standing

LEAST_SILENT_HOSTS = 2  # One silent host may just be down.

_NO_ANSWER = {"connection_failed", "timeout"}
_ANSWERS = {"http_error", "not_found", "access_refused", "rate_limited", "robots_unreadable"}


def got_an_answer(run: Observation) -> bool:
    if run.host is None:
        return False
    pages = run.evidence["pages"] if run.evidence else ()
    return any(page["status"] for page in pages) or bool(run.verdict.codes & _ANSWERS)


def met_silence(run: Observation) -> bool:
    return bool(run.host and run.verdict.codes & _NO_ANSWER) and not got_an_answer(run)


def is_a_witness(was: Standing) -> bool:
    """A source that never worked, or is known to be broken, says nothing of our network."""
    return was.last_good is not None and was.broken_since is None


def is_our_outage(was: Standing, silent_since: Collection[float]) -> bool:
    """Whether several hosts are silent, and none has answered since this source last failed.

    Dead boards among live ones are silent together too, but never from one round to the next.
    """
    if len(silent_since) < LEAST_SILENT_HOSTS or was.failing_since is None:
        return False
    return min(silent_since) <= (was.last_run or 0)
