"""Which postings' own pages a run fetches."""

from collections.abc import Mapping

from jobmonitor.core.posting import Posting


def due(
    rows: Mapping[str, str],
    known: Mapping[str, Posting],
    *,
    now: float,
    refresh: float,
    limit: int,
) -> list[str]:
    """The keys to fetch, most urgent first. `rows` maps each listed key to its row's hash."""
    ranked = []
    for key, row_hash in rows.items():
        posting = known.get(key)
        if posting is None:
            ranked.append((0, 0.0, key))
            continue
        if posting.is_set_aside:
            if _deserves_another_look(posting, row_hash, now, refresh):
                ranked.append((5, posting.tried_at or 0.0, key))
            continue
        if not posting.is_open:
            urgency = 1
        elif posting.read_at is None:
            urgency = 3
        elif posting.row_hash != row_hash:
            urgency = 2
        elif now - posting.read_at >= refresh:
            urgency = 4
        else:
            continue
        if posting.tried_at is not None and (posting.is_open or posting.waits > 2):
            urgency = 4  # Pages that keep failing take turns, or they would use up every run.
        ranked.append((urgency, posting.tried_at or posting.read_at or 0.0, key))
    ranked.sort(key=lambda entry: entry[:2])
    return [key for _, _, key in ranked[:limit]]


def _deserves_another_look(page: Posting, row_hash: str, now: float, refresh: float) -> bool:
    """On the next run, in case the page was only down, and then ever more rarely."""
    tried_at = page.tried_at or page.first_seen
    wait = 4 * (tried_at - page.first_seen)
    return now - tried_at >= (wait if page.row_hash == row_hash else min(wait, refresh))
