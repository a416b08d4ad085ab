"""Marking jobs, and undoing what the user did last. `store.postings.marks` has the rules."""

from collections.abc import Sequence
from urllib.parse import parse_qs, urlsplit

from jobmonitor.core.display import printable
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.posting import HIDDEN, MARKS
from jobmonitor.core.shapes import Json
from jobmonitor.core.urls import is_web_url
from jobmonitor.services import texts
from jobmonitor.services.unwanted import let_in_again
from jobmonitor.services.workspace import UnknownName, Workspace
from jobmonitor.store.postings import actions, marks
from jobmonitor.store.postings.lists import postings_by_key, with_link
from jobmonitor.store.postings.marks import NONE as NONE
from jobmonitor.store.postings.marks import ChangedElsewhere as ChangedElsewhere
from jobmonitor.store.postings.marks import MarkEdit as MarkEdit

CHOICES = (*MARKS, NONE)
LONGEST_NOTE = 2_000


def mark(workspace: Workspace, name: str, choice: str | None, note: str | None) -> list[Json]:
    """Mark the job that a link or `SOURCE:ID` names, and return the postings of that name.

    None keeps the mark, or the note. `none` without a note clears both.
    """
    keys = keys_named(workspace, name)
    edit(workspace, keys, MarkEdit(choice, "" if choice == NONE and note is None else note))
    return postings_with(workspace, keys)


def edit(workspace: Workspace, keys: Sequence[tuple[str, str]], wanted: MarkEdit) -> None:
    """Edit the mark or the note of the first posting's job. The others are copies of it."""
    if wanted.mark not in (*CHOICES, marks.UNHIDE, None):
        raise UserError(f"A mark is one of {', '.join(CHOICES)}.")
    note = tidy(wanted.note)
    if note and len(note) > LONGEST_NOTE:
        raise UserError(f"The note has {len(note):,} characters; shorten it to {LONGEST_NOTE:,}.")
    postings_with(workspace, keys)
    wanted = wanted._replace(note=note, shown_note=tidy(wanted.shown_note))
    marks.edit(workspace.store(), keys, wanted)
    if wanted.mark not in (HIDDEN, NONE):
        texts.ask(workspace, keys)


def tidy(note: str | None) -> str | None:
    return note and printable(note).strip()


def postings_with(workspace: Workspace, keys: Sequence[tuple[str, str]]) -> list[Json]:
    """In the order of their sources and ids. The first must be stored."""
    found = postings_by_key(workspace.store(), keys)
    if keys[0] not in found:
        raise UnknownName('The source "{}" has no posting "{}".'.format(*keys[0]))
    return [found[key] for key in keys if key in found]


def counts(workspace: Workspace) -> dict[str, int]:
    """How many jobs have each mark."""
    return marks.count_marks(workspace.store())


def marked_jobs(workspace: Workspace, mark: str, skip: int, size: int) -> list[list[Json]]:
    return marks.marked_jobs(workspace.store(), mark, skip, size)


def job_with(workspace: Workspace, source: str, posting_id: str) -> marks.StoredJob:
    """A stored posting's copies and reposts, and the marks that they have had."""
    return marks.job_with(workspace.store(), (source, posting_id))


def last_action(workspace: Workspace) -> actions.Action | None:
    return actions.find(workspace.store())


def undo(workspace: Workspace, number: int) -> str | None:
    """Returns what that action was, or None if it was undone already."""
    action = actions.find(workspace.store(), number)
    if action is None:
        return None
    if "excluded" in action.steps:
        let_in_again(workspace, action.steps["excluded"])
    marks.undo(workspace.store(), action)
    return action.said


def keys_named(workspace: Workspace, name: str) -> list[tuple[str, str]]:
    """What a link or `SOURCE:ID` names: one posting, in each source that lists it."""
    store, name = workspace.store(), name.strip().encode(errors="replace").decode()
    # A source's name may hold a colon, and so may an id.
    sources = workspace.sources_at_start_of(name)
    keys = [(source, name[len(source) + 1 :]) for source in sources] + on_the_dashboard(name)
    if found := list(postings_by_key(store, keys)):
        return found[:1]
    found = with_link(store, name) if is_web_url(name) else []
    if not found:
        raise UnknownName(
            f'No stored posting is "{name[:200]}". Give its link, as `jobmonitor jobs` shows it, '
            "or SOURCE:ID."
        )
    postings = postings_by_key(store, found)
    still_open = [key for key in found if not postings[key]["closed_at"]]
    found = still_open or found[-1:]
    if len({source for source, _ in found}) < len(found):
        some = "; ".join(f"{s}:{key} ({postings[s, key]['title']})" for s, key in found[:5])
        raise UserError(f"{len(found)} postings have that link. Name one as SOURCE:ID: {some}.")
    return found


def on_the_dashboard(link: str) -> list[tuple[str, str]]:
    """The posting whose page of the dashboard this is."""
    if not is_web_url(link) or urlsplit(link).path != "/posting":
        return []
    query = parse_qs(urlsplit(link).query)
    return list(zip(query.get("source", ()), query.get("id", ()), strict=False))
