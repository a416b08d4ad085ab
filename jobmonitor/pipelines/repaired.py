"""The diff of a source that was just repaired: its known postings carry over to the new listing."""

from collections.abc import Mapping
from dataclasses import replace

from jobmonitor.core.identity.repairs import Sketch, carry_over
from jobmonitor.core.planning import JudgedRun
from jobmonitor.core.postings.content import Content
from jobmonitor.core.postings.posting import State, StoredPosting
from jobmonitor.facts import derive

Postings = Mapping[str, StoredPosting]


def read_before(known: Postings, reader: str) -> Postings:
    """The open postings that the old settings read. If all have closed, the last to be listed."""
    former = {key: each for key, each in known.items() if each.version and each.reader != reader}
    if any(each.is_open for each in known.values()):
        return {key: each for key, each in former.items() if each.is_open}
    last = max((each.seen_at or 0 for each in former.values()), default=0)
    return {key: each for key, each in former.items() if each.seen_at == last}


def carried_over(
    run: JudgedRun, known: Postings, former: Mapping[str, Content], last_applied: float | None
) -> tuple[JudgedRun, Postings]:
    """`run` and `known` as planning must see them. `former` has the content of `read_before`."""
    listed = {
        key: _sketch(listed_as.content or {})
        for key, listed_as in run.seen.items()
        if key in former or key not in known or known[key].is_closed
    }
    last_seen = max((known[key].seen_at or last_applied or 0 for key in former), default=None)
    before = {key: _sketch(content) for key, content in former.items()}
    found = carry_over(listed, before, last_seen, run.renames)
    # A stored id cannot be given away. Where the new board uses it for another job, the posting
    # stays with its id: in silence if that job is known too, and as an opening if it is not.
    renames = {k: was for k, was in found.same.items() if k not in known and was not in run.seen}
    reused = {key: known[key]._replace(state=State.DELETED) for key in found.new if key in former}
    unread = [key for key in found.new if not listed[key].title]
    quiet = {*found.same, *found.quiet, *unread}
    is_whole = run.verdict.discovery_complete or "window" in run.verdict.codes
    runs_left = 0 if is_whole else run.profile.runs_to_carry_over - 1
    profile = replace(run.profile, runs_to_carry_over=runs_left)
    run = replace(run, renames=renames, came_into_view=quiet, profile=profile)
    return run, {**known, **reused}


def _sketch(content: Content) -> Sketch:
    return Sketch.of(content, derive(content | {"description": None}) if content else None)
