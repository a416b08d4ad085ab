"""Postings' own pages: which a run fetches, and what they show.

New postings are fetched first, then reopened and changed ones, then routine refreshes. A page that
says the job is over marks the posting with a `page_state`, and never closes it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from enum import IntEnum, auto

from jobmonitor.core.postings.content import Job
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.times import DAY


class Urgency(IntEnum):
    NEW = auto()
    REOPENED = auto()
    ROW_CHANGED = auto()
    NEVER_READ = auto()
    ROUTINE = auto()
    SET_ASIDE = auto()


def due(
    rows: Mapping[str, str],
    known: Mapping[str, StoredPosting],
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
            ranked.append((Urgency.NEW, 0.0, key))
            continue
        if posting.is_set_aside:
            if _deserves_another_look(posting, row_hash, now, refresh):
                ranked.append((Urgency.SET_ASIDE, posting.tried_at or 0.0, key))
            continue
        if not (posting.is_open or posting.is_unwanted):
            urgency = Urgency.REOPENED
        elif posting.read_at is None:
            urgency = Urgency.NEVER_READ
        elif posting.row_hash != row_hash:
            urgency = Urgency.ROW_CHANGED
        elif now - posting.read_at >= refresh:
            urgency = Urgency.ROUTINE
        else:
            continue
        if posting.tried_at is not None and (posting.is_open or posting.unread_runs > 2):
            # Pages that keep failing take turns, or they would use up every run.
            urgency = Urgency.ROUTINE
        ranked.append((urgency, posting.tried_at or posting.read_at or 0.0, key))
    ranked.sort(key=lambda entry: entry[:2])
    return [key for _, _, key in ranked[:limit]]


def sort_links(
    links: Collection[str],
    known: Mapping[str, StoredPosting],
    gave_posting: Mapping[str, bool],
    set_aside: Collection[str],
) -> tuple[int, int]:
    """Of a list of bare links: how many lead to a posting, and how many to some other page.

    `gave_posting` and `set_aside` tell of the pages fetched in this run, and `known` of the rest.
    """
    postings = others = 0
    for key in links:
        stored = known.get(key)
        was_read = stored is not None and (stored.is_open or stored.is_unwanted)
        was_readable = was_read and stored is not None and stored.tried_at is None
        if gave_posting.get(key, was_readable):
            postings += 1
        elif key in set_aside or (stored and stored.is_set_aside):
            others += 1
    return postings, others


def is_settled_aside(page: StoredPosting | None, row_hash: str) -> bool:
    """Whether a page has given no posting more than once, and is listed as it was then."""
    if page is None or not page.is_set_aside or page.page_state:
        return False
    return page.row_hash == row_hash and page.tried_at != page.first_seen


def folder_of(link: str) -> str | None:
    """A link less its last part. None at the top of a site, where pages of every kind stand."""
    folder = re.split(r"[?#]", link)[0] if "?" in link else link.rstrip("/").rpartition("/")[0]
    return folder if folder.count("/") > 2 else None


def folders_of_postings(known: Iterable[StoredPosting]) -> set[str]:
    """The folders in which more pages have given a posting than have not."""
    lead: Counter[str] = Counter()
    for page in known:
        if folder := folder_of(page.id):
            lead[folder] += (page.read_at is not None) - (page.is_set_aside and not page.page_state)
    return {folder for folder, count in lead.items() if count > 0}


def _deserves_another_look(page: StoredPosting, row_hash: str, now: float, refresh: float) -> bool:
    """On the next run, in case the page was only down, and then ever more rarely."""
    tried_at = page.tried_at or page.first_seen
    wait = 4 * (tried_at - page.first_seen)
    return now - tried_at >= (wait if page.row_hash == row_hash else min(wait, refresh))


GONE, EXPIRED = "gone", "expired"
_GRACE = 1.5 * DAY  # A bare date lasts until that day has ended in every time zone.
_MOST = 0.8


def by_date(job: Job, now: float) -> str | None:
    """EXPIRED once `valid_through` has passed. One that is not after `posted_at` is a filler."""
    last, posted = _moment(job.extra.get("valid_through")), _moment(job.posted_at)
    if last is None or last < DAY or (posted is not None and last <= posted):
        return None
    return EXPIRED if now > last + _GRACE else None


def are_telling(listed: Iterable[StoredPosting]) -> bool:
    """False on a board whose template makes nearly every page look dead."""
    states = [each.page_state for each in listed if each.read_at or each.page_state]
    marked = sum(map(bool, states))
    return marked < 2 or marked < _MOST * len(states)


def _moment(text: object) -> float | None:
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
