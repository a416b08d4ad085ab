"""The open postings that a run did not find and did not close, with its reason at the time.

A run keeps this, since the postings go on to close or return, and the waits may be edited.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from enum import StrEnum

from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.shapes import Json

_MOST_UNSEEN = 100  # A board that is never seen whole would repeat its list in every run.


class OpenReason(StrEnum):
    UNCONFIRMED = "unconfirmed"  # A later run must miss it too.
    COLLAPSE = "collapse"  # So many vanished at once that closing is on hold.
    INCOMPLETE = "incomplete"  # The run did not see the whole board.


def left_open(
    steps: Iterable[Step],
    listed: Container[str],
    *,
    complete: bool,
    confirm_gap: float,
    collapse_hold: float,
) -> list[Json]:
    """Groups with `why`, `since` their first miss, `until` they can close, `count` and `pks`."""
    groups: dict[tuple[str, float | None, float | None], list[int]] = defaultdict(list)
    for posting in (step.new for step in steps if step.new.is_open and step.new.id not in listed):
        if not complete:
            groups[OpenReason.INCOMPLETE.value, None, None].append(posting.pk)
            continue
        why = OpenReason.COLLAPSE if posting.held else OpenReason.UNCONFIRMED
        wait, since = collapse_hold if posting.held else confirm_gap, posting.missed_at
        groups[why.value, since, since and since + wait].append(posting.pk)
    most = None if complete else _MOST_UNSEEN
    return [
        {"why": why, "since": since, "until": until, "count": len(pks), "pks": pks[:most]}
        for (why, since, until), pks in groups.items()
    ]
