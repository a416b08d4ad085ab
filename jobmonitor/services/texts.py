"""The texts of thin postings: what a search could not judge without them, and asking for them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from jobmonitor.core.display import counted
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings import texts
from jobmonitor.store.postings.filters import PostingFilter, Thin
from jobmonitor.store.postings.lists import Key, pks_of

MOST_FOR_A_SEARCH = 200


class Unjudged(NamedTuple):
    """The thin postings that may or may not pass a filter."""

    postings: int
    more: bool  # Counting stopped here, and none was asked for.

    @property
    def message(self) -> str:
        if self.more:
            return (
                f"Over {self.postings:,} postings could not be judged, since their texts are not "
                "stored. Narrow this by title or place, or save it as a rule, to have them fetched."
            )
        return (
            f"{counted(self.postings, 'posting')} could not be judged from title and place alone. "
            "The texts are fetched by `start`, `watch` or the next `market sweep`."
        )


def unjudged(workspace: Workspace, wanted: PostingFilter) -> Unjudged | None:
    """If they are few, their texts are asked for. None if the filter has judged every posting."""
    has_conditions = wanted.has_rules or (wanted.text or "").strip()
    if not has_conditions or wanted.as_of is not None or wanted.state not in (None, "all"):
        return None
    store, still_open = workspace.store(), replace(wanted, state=None, order="changed")
    found = texts.thin_postings(store, still_open, Thin.UNDECIDED, MOST_FOR_A_SEARCH + 1)
    if len(found) > MOST_FOR_A_SEARCH:
        return Unjudged(MOST_FOR_A_SEARCH, more=True)
    texts.ask(store, found)
    return Unjudged(len(found), more=False) if found else None


def ask(workspace: Workspace, keys: Iterable[Key]) -> bool:
    """For postings that the user opens or marks. Whether any of them has yet to get its text."""
    store = workspace.store()
    with store.read() as conn:
        pks = pks_of(conn, keys).values()
    return texts.ask(store, pks) > 0
