"""Health covers what a board says, and not only whether it answers.

- A field is blank when the postings that had it lose it together. They keep their stored values,
  and a new posting that lacks it passes the conditions that need it. The source is unhealthy until
  the field returns or the user accepts its loss.
- A value such as "undefined" or "N/A", which a broken template prints, counts as none.
- Where postings are read a few at a time, a field that nearly all have had is treated so as soon
  as one lacks it, and is blank once three in a row have.
- A board of several jobs that goes empty, and stays so for `collapse_hold`, has probably moved. A
  general application that is left behind is no job.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from jobmonitor.core.completeness.evidence import ACCEPTED, BLANK, BoardProfile
from jobmonitor.core.planning import JudgedRun
from jobmonitor.core.postings.content import FIELD_WORDS, Content, title_of
from jobmonitor.core.postings.posting import DetailStatus, StoredPosting
from jobmonitor.core.times import DAY

_SEVERAL = 3
_NEARLY_ALL = 0.9
_LOST_FOR_EACH_KEPT = 4
_READINGS_REMEMBERED = 200
_LOSERS_REMEMBERED = 10
_EMPTIES_WITHIN = 2 * DAY  # A board that is given up may lose its jobs in steps.
_NO_VALUE = re.compile(
    r"null|none|nil|undefined|nan|n/?a|\[object \w+\]|\{\{.*\}\}|[\W_]*", re.IGNORECASE
)
_LONGEST_NO_VALUE = 80


class FieldCheck:
    """`stored` has the content of the known postings that the run found changed.

    `selected` are the fields that the source's own selectors name, if it has any.
    """

    def __init__(
        self,
        run: JudgedRun,
        known: Mapping[str, StoredPosting],
        stored: Mapping[str, Content],
        reader: str,
        selected: Collection[str] | None,
    ) -> None:
        self._run, self._known = run, known
        self._records = {name: dict(record) for name, record in run.profile.fields.items()}
        self._read = {
            key: listed.content
            for key, listed in run.seen.items()
            if listed.detail is DetailStatus.READ and listed.content
        }
        replaced = set(run.renames.values())
        ids = {key: run.renames.get(key, None if key in replaced else key) for key in self._read}
        earlier = {key: known[was] for key, was in ids.items() if was and was in known}
        self._open = {key for key, old in earlier.items() if old.is_open}
        self._before = {key: stored[earlier[key].id] for key in self._open if ids[key] in stored}
        self._watched = set(FIELD_WORDS)
        if any(earlier[key].reader not in (None, reader) for key in self._open):
            # New selectors or code may well leave a field out, unless the user asks for it.
            blank = {name for name, record in self._records.items() if record["state"]}
            self._watched &= blank if selected is None else set(selected)

    def wanted(self) -> list[str]:
        """If a field was lost, the unchanged postings: they show whether others still have it."""
        is_new_loss = any(
            self._lost(name) and not self._records.get(name, {}).get("state")
            for name in self._watched
        )
        seen = self._run.seen if is_new_loss else {}
        return [
            k
            for k, listed in seen.items()
            if listed.detail is DetailStatus.SAME and k in self._known
        ]

    def apply(self, unchanged: Collection[Content]) -> JudgedRun:
        """`unchanged` are the contents of the `wanted` postings."""
        if not self._read:
            return self._run
        missing = [name for name in FIELD_WORDS if self._is_missing(name, unchanged)]
        seen = dict(self._run.seen)
        for key, content in self._read.items() if missing else ():
            lacking = [name for name in missing if not _has(content, name)]
            if key in self._before:
                kept = {name: self._before[key].get(name) or content[name] for name in lacking}
                seen[key] = seen[key]._replace(content=content | kept)
            elif key not in self._open:
                unread = (name for name in lacking if self._records[name]["state"] != ACCEPTED)
                emptied: Content = {name: [] if name == "locations" else None for name in lacking}
                seen[key] = seen[key]._replace(content=content | emptied, unread=tuple(unread))
        return replace(
            self._run, seen=seen, profile=replace(self._run.profile, fields=self._records)
        )

    def _lost(self, name: str) -> list[str]:
        """The keys of the postings that had the field, and were just read without it."""
        return [
            key
            for key, had in self._before.items()
            if _has(had, name) and not _has(self._read[key], name)
        ]

    def _is_still_lost(self, keys: Iterable[str]) -> bool:
        """Whether most of the rows that lost a field still say just what they said then."""
        listed = [self._run.seen[key] for key in keys if key in self._run.seen]
        return 2 * sum(each.detail is DetailStatus.SAME for each in listed) > len(listed)

    def _is_missing(self, name: str, unchanged: Iterable[Content]) -> bool:
        """Bring the field's record up to date, and say whether the source has lost it."""
        if name not in self._watched or name not in self._records:
            self._records[name] = {"filled": 0, "read": 0, "lacking": 0, "state": None}
        record, listed = self._records[name], self._run.seen.values()
        filled = sum(_has(content, name) for content in self._read.values())
        losers = self._lost(name) if name in self._watched else []
        lost = len(losers)
        is_back = filled and filled >= lost and not self._is_still_lost(record.get("losers", ()))
        if record["state"] and not is_back:
            return True
        record.pop("losers", None)
        kept = filled + sum(_has(content, name) for content in unchanged)
        is_most = lost > 1 and 2 * lost >= len(listed)
        is_all = lost > 0 and len(listed) == len(self._read) > 1 and lost == len(self._open)
        if (lost >= _SEVERAL or is_most or is_all) and lost >= _LOST_FOR_EACH_KEPT * kept:
            record["state"], record["losers"] = BLANK, losers[:_LOSERS_REMEMBERED]
            return True
        is_usual = record["filled"] >= max(_SEVERAL, _NEARLY_ALL * record["read"])
        if is_usual and not filled and all(each.detail is not DetailStatus.SAME for each in listed):
            record["lacking"] += len(self._read)
            record["state"] = BLANK if record["lacking"] >= _SEVERAL else None
            return True
        older = 0.5 if record["read"] > _READINGS_REMEMBERED else 1
        record["filled"] = int(older * record["filled"]) + filled
        record["read"] = int(older * record["read"]) + len(self._read)
        record["lacking"], record["state"] = 0, None
        return False


def _has(content: Content, name: str) -> bool:
    value = content.get(name)
    text = " ".join(value) if isinstance(value, list) else value
    if isinstance(text, str) and len(text) <= _LONGEST_NO_VALUE:
        return not _NO_VALUE.fullmatch(text)
    return bool(value)


def note_emptiness(
    run: JudgedRun, known: Mapping[str, StoredPosting], is_talent_pool: Callable[[str], bool]
) -> BoardProfile:
    """The run's profile, which says since when a board that had several jobs has had none."""

    def is_a_job(key: str) -> bool:
        stored_title = known[key].title if key in known else None
        return not is_talent_pool(title_of(run.seen[key].content or {}) or stored_title or "")

    if not known or len(run.seen) >= _SEVERAL or any(map(is_a_job, run.seen)):
        return replace(run.profile, emptied=None) if run.profile.emptied else run.profile
    gone = [old for key, old in known.items() if key not in run.seen and old.content_hash]
    has_just_left = any(old.is_open and old.seen_at is None for old in gone)
    lately = run.started_at - _EMPTIES_WITHIN
    had = sum((old.seen_at or run.started_at) > lately and not old.out_of_scope for old in gone)
    if has_just_left and had >= _SEVERAL and not run.left_view:
        return replace(run.profile, emptied={"since": run.started_at, "had": had})
    return run.profile
