"""What the user has seen of the Inbox, and what became of the jobs that they follow.

"Mark all as seen" is kept in the database, so it holds for every browser.
"""

from typing import NamedTuple

from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import key_values
from jobmonitor.store.postings import history, marks
from jobmonitor.store.postings.lists import postings_by_key

_SEEN = "inbox_seen"
_UPDATES_STAY = 7 * DAY


class InboxView(NamedTuple):
    """A moment at which the user looked."""

    change: int  # The latest one that was recorded by then.
    at: int


NEVER = InboxView(0, 0)


def view_now(workspace: Workspace) -> InboxView:
    return InboxView(history.latest_change(workspace.store()), int(workspace.clock()))


def marked_seen(workspace: Workspace) -> InboxView:
    """When the user last chose "Mark all as seen"."""
    return InboxView(*(key_values.get(workspace.store(), _SEEN) or NEVER))


def mark_seen(workspace: Workspace, up_to: int) -> None:
    """`up_to` is the latest change that the page knew of, so what came since stays new."""
    now = view_now(workspace)
    key_values.put(workspace.store(), _SEEN, [min(up_to, now.change), now.at])


def followed_updates(
    workspace: Workspace, last_view: InboxView | None
) -> list[tuple[marks.Update, Json]]:
    """Each stays for a week and until it has been seen, unless the user clears it sooner."""
    store, cleared, now = workspace.store(), marked_seen(workspace), workspace.clock()
    seen = (last_view or NEVER).change
    found = [
        update
        for update in marks.updates(store)
        if update.number > cleared.change
        and (update.number > seen or now - update.at < _UPDATES_STAY)
    ]
    postings = postings_by_key(store, [(update.source, update.id) for update in found])
    return [(update, postings[update.source, update.id]) for update in found]
