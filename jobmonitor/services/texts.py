"""The texts of thin postings: what a search could not judge without them, and asking for them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from jobmonitor.core.display import counted
from jobmonitor.core.errors import StoreError
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings import texts
from jobmonitor.store.postings.filters import PostingFilter, Thin
from jobmonitor.store.postings.lists import PostingKey, pks_of

MOST_FOR_A_SEARCH = 200


class Unjudged(NamedTuple):
    """The thin postings that may or may not pass a filter."""

    postings: int
    more: bool  # Counting stopped here.
    were_asked_for: bool

    @property
    def message(self) -> str:
        some = f"{'Over ' if self.more else ''}{counted(self.postings, 'posting')}"
        said = f"{some} could not be judged without texts that are not stored."
        if self.were_asked_for:
            return f"{said} They are fetched by `start`, `watch` or the next `market sweep`."
        if self.more:
            return f"{said} A narrower search fetches them, and so does a saved rule."
        return said


def unjudged(workspace: Workspace, wanted: PostingFilter, *, fetch: bool = True) -> Unjudged | None:
    """None if the filter has judged every posting. Texts are asked for only if they are few."""
    has_conditions = wanted.has_rules or (wanted.text or "").strip()
    if not has_conditions or wanted.as_of is not None or wanted.state not in (None, "all"):
        return None
    store, still_open = workspace.store(), replace(wanted, state=None, order="changed")
    found = texts.thin_postings(store, still_open, Thin.UNDECIDED, MOST_FOR_A_SEARCH + 1)
    if not found:
        return None
    if len(found) > MOST_FOR_A_SEARCH:
        return Unjudged(MOST_FOR_A_SEARCH, more=True, were_asked_for=False)
    if fetch:
        with suppress(StoreError):  # A database that cannot be written can still be searched.
            texts.ask(store, found, urgent=True)
    return Unjudged(len(found), more=False, were_asked_for=fetch)


def ask(workspace: Workspace, keys: Iterable[PostingKey]) -> None:
    """For postings that the user opens or marks."""
    store = workspace.store()
    with store.read() as conn:
        pks = pks_of(conn, keys).values()
    texts.ask(store, pks, urgent=True)
