"""Marking postings."""

from collections.abc import Sequence
from urllib.parse import parse_qs, urlsplit

from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.posting import HIDDEN, MARKS
from jobmonitor.core.shapes import Json
from jobmonitor.core.urls import is_web_url
from jobmonitor.services.workspace import UnknownName, Workspace
from jobmonitor.store.postings import marks
from jobmonitor.store.postings.lists import postings_by_key

NONE = "none"
CHOICES = (*MARKS, NONE)
LONGEST_NOTE = 2_000


def mark(
    workspace: Workspace, keys: Sequence[tuple[str, str]], choice: str, note: str | None = None
) -> list[Json]:
    """Mark the postings with these sources and ids, and return them as they then are.

    Without a `note`, each keeps its own. `none` clears the mark and the note.
    """
    if choice not in CHOICES:
        raise UserError(f"A mark is one of {', '.join(CHOICES)}.")
    note = note and note.replace("\r\n", "\n").encode(errors="replace").decode().strip()
    if note and choice == NONE:
        raise UserError("A note needs a mark, such as saved. `none` clears both.")
    if note and len(note) > LONGEST_NOTE:
        raise UserError(f"The note has {len(note):,} characters; shorten it to {LONGEST_NOTE:,}.")
    store = workspace.store()
    known = postings_by_key(store, keys)
    for source, key in keys:
        if (source, key) not in known:
            raise UnknownName(f'The source "{source}" has no posting "{key}".')
    for source, key in keys:
        marks.set_mark(store, source, key, None if choice == NONE else choice, note)
    marked = postings_by_key(store, keys)
    return [marked[key] for key in keys]


def mark_with_copies(
    workspace: Workspace, keys: Sequence[tuple[str, str]], choice: str, note: str | None
) -> list[Json]:
    """Mark the first posting. The others are its copies, which are hidden and unhidden with it.

    A copy that has a mark or a note of its own is left alone. Returns them all as they then are.
    """
    before = postings_by_key(workspace.store(), keys)
    mark(workspace, keys[:1], choice, note)
    if (choice == HIDDEN) != (before[keys[0]]["mark"] == HIDDEN):
        old, new = (None, HIDDEN) if choice == HIDDEN else (HIDDEN, NONE)
        alike = [key for key in keys[1:] if key in before and before[key]["mark"] == old]
        mark(workspace, [key for key in alike if not before[key]["note"]], new)
    after = postings_by_key(workspace.store(), keys)
    return [after[key] for key in keys if key in after]


def counts(workspace: Workspace) -> dict[str, int]:
    """How many postings have each mark."""
    return marks.count_marks(workspace.store())


def keys_named(workspace: Workspace, name: str) -> list[tuple[str, str]]:
    """What a link or `SOURCE:ID` names: one posting, in each source that lists it."""
    store, name = workspace.store(), name.strip().encode(errors="replace").decode()
    # A source's name may hold a colon, and so may an id.
    sources = [source for source in workspace.source_names() if name.startswith(f"{source}:")]
    keys = [(source, name[len(source) + 1 :]) for source in sources] + _on_the_dashboard(name)
    if found := list(postings_by_key(store, keys)):
        return found[:1]
    found = marks.with_link(store, name) if is_web_url(name) else []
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


def _on_the_dashboard(link: str) -> list[tuple[str, str]]:
    """The posting whose page of the dashboard this is."""
    if not is_web_url(link) or urlsplit(link).path != "/posting":
        return []
    query = parse_qs(urlsplit(link).query)
    return list(zip(query.get("source", ()), query.get("id", ()), strict=False))
