"""A second look at which rows are which postings, once both are known in full.

The listing was settled on rows alone. Now the new postings have been read and the stored ones can
be loaded, so places, dates and texts count too:

- The matcher is asked again, and its answer stands.
- A posting whose key another job has taken keeps its history and its mark under another id.
- After a repair, the stored postings are paired with those of the new listing.
- Old postings that only slid into a window are held back, as are unpaired translations.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from jobmonitor.core import titles
from jobmonitor.core.identity import views
from jobmonitor.core.identity.inventory import tally
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity
from jobmonitor.core.identity.matcher import is_replaced, match
from jobmonitor.core.identity.repairs import carry_over, former_id
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.planning import JudgedRun
from jobmonitor.core.postings.content import Content, Job, content_hash
from jobmonitor.core.postings.held_back import HeldBack
from jobmonitor.core.postings.posting import DetailStatus
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, iso

_WINDOWS = {"window", "capped"}
_OPEN_TEXTS = 10
_NO_ROW = RowIdentity(None, Job())


@dataclass
class Review:
    run: JudgedRun
    context: IdentityContext
    rows: Mapping[str, RowIdentity]  # Empty where a vendor's own ids are taken at their word.
    last_applied: float | None
    facts_of: Callable[[Content], Json]  # Gives its `cities` and `countries`.

    def wanted(self) -> set[str]:
        """The ids of the stored postings whose content `apply` needs."""
        known, seen = self.context.known, self.run.seen
        wanted = {*self._reread, *self.run.renames.values()}
        if self.run.profile.runs_to_carry_over:
            wanted.update(self._before_repair())
        elif self.rows and (self._new or self._back):
            # On a list of only the latest jobs, older ones never close, and so pile up.
            is_window = not _WINDOWS.isdisjoint(self.run.verdict.codes)
            wanted.update(
                key
                for key, old in known.items()
                if key not in seen and (old.seen_at is None or (old.is_open and not is_window))
            )
            # A text that open postings have too is about the employer.
            stayed = [key for key in seen if key in known and not self._description_of(key)]
            wanted.update(stayed[:_OPEN_TEXTS] if any(map(self._description_of, self._new)) else ())
        if self._may_have_slid():
            wanted.update(key for key in seen.keys() & known.keys() if not self._date_of(key))
        return {key for key in wanted if known[key].content_hash}

    def apply(self, stored: Mapping[str, Content], marked: Collection[str]) -> JudgedRun:
        """The run as it is to be planned. `marked` are the ids that the user has marked."""
        if self.run.profile.runs_to_carry_over:
            return self._carried_over(stored, marked)
        run, reasons = self.run, {}
        if self.rows and (self._new or self._back) and self.context.known.keys() - run.seen.keys():
            listed = {key: self._row(key) for key in run.seen}
            known = {key: self._stored(key, stored) for key in self.context.known}
            found = match(listed, known, marked=marked)
            run = replace(run, renames=found.keys, translated=found.translated)
            reasons = {f"{was} -> {key}": found.reasons[key] for key, was in found.keys.items()}
        replaced = self._replaced(run, stored)
        # A posting that was to get a new key keeps its old one, if another job has the new.
        kept = {key: was for key, was in run.renames.items() if key not in replaced}
        replaced = [key for key in replaced if key not in run.renames]
        run = self._in_another_language(replace(run, renames=kept), stored)
        taken = [*replaced, *(key for key in self._back if key in run.renames)]
        slid = self._slid_in(run, stored)
        run = replace(
            run,
            renames={**run.renames, **{former_id(key, run.started_at): key for key in taken}},
            came_into_view={**run.came_into_view, **dict.fromkeys(slid, HeldBack.SLID_INTO_VIEW)},
        )
        return _with_evidence(
            run,
            paired=reasons,
            replaced=dict.fromkeys(replaced, "another job has taken its link"),
            came_into_view=dict.fromkeys(slid, "older than the rest of the window"),
        )

    @cached_property
    def _new(self) -> list[str]:
        return [key for key in self.run.seen if key not in self.context.known]

    @cached_property
    def _back(self) -> list[str]:
        known = self.context.known
        return [key for key in self.run.seen if key in known and known[key].is_closed]

    @cached_property
    def _reread(self) -> list[str]:
        """The known postings that now say something else, or are back after an absence."""
        return [
            key
            for key, listed in self.run.seen.items()
            if listed.detail is DetailStatus.READ and (old := self.context.known.get(key))
            if old.seen_at or content_hash(listed.content or {}) != old.content_hash
        ]

    def _row(self, key: str) -> Traits:
        row = self.rows.get(key, _NO_ROW._replace(id=key))
        traits, content = Traits.of_row(key, row, self.context), self.run.seen[key].content
        if content is None and key in self.context.known:
            return traits
        content = content or row.job.as_content()
        return traits.saying(content, self.facts_of(content))

    def _stored(self, key: str, stored: Mapping[str, Content]) -> Traits:
        traits = Traits.of_stored(self.context.known[key], self.context)
        return traits.saying(stored[key], self.facts_of(stored[key])) if key in stored else traits

    def _replaced(self, run: JudgedRun, stored: Mapping[str, Content]) -> list[str]:
        """The keys of the rows that are another job than the posting that had their link."""
        known = self.context.known
        ids = {key: key for key in self._reread} | dict(run.renames) if self.rows else {}
        ids = {key: was for key, was in ids.items() if was in stored and key not in run.translated}
        retitled = {
            k for k, was in ids.items() if not titles.same(known[was].title, self._title(k))
        }
        in_rows = sum(
            not titles.same(row.job.title, known[key].title)
            for key, row in self.rows.items()
            if key in known and row.job.title and retitled
        )
        most = max(len(retitled), in_rows)
        if most > 1 and 2 * most > len(self.rows):
            retitled = self._not_translated({key: ids[key] for key in retitled}, stored)
        elif 2 * most >= len(self.rows):  # Too few others show that new selectors read as the old.
            retitled = {key for key in retitled if known[ids[key]].reader == self.context.reader}
        return [
            key
            for key, was in ids.items()
            if known[was].seen_at or key in retitled
            if is_replaced(self._row(key), self._stored(was, stored), run.started_at)
        ]

    def _not_translated(self, ids: Mapping[str, str], stored: Mapping[str, Content]) -> set[str]:
        """Where most titles changed at once, the rows that a new language does not explain."""
        pairs = {key: (self._row(key), self._stored(was, stored)) for key, was in ids.items()}
        if any(old.has_other_reader for _, old in pairs.values()):
            return set()
        before, now = ([pair[side].description for pair in pairs.values()] for side in (1, 0))
        if views.is_same_language(before, now):
            return set(pairs)
        return {key for key, (row, old) in pairs.items() if row.is_elsewhere(old, as_spelt=False)}

    def _in_another_language(self, run: JudgedRun, stored: Mapping[str, Content]) -> JudgedRun:
        """With no link to go by, nothing shows which translation is which posting, or is new."""
        came = [key for key in (*self._new, *self._back) if key not in run.renames]
        if not self.rows or len(came) < 2 or 2 * len(came) <= len(run.seen):
            return run
        listed, known = {*run.seen, *run.renames.values()}, self.context.known
        left = [key for key in stored if key not in listed and known[key].is_open]
        before = (stored[key].get("description") or "" for key in left)
        if not views.is_another_language(before, (self._description_of(k) or "" for k in came)):
            return run
        why = "the board changed its language"
        run = replace(
            run,
            came_into_view={**run.came_into_view, **dict.fromkeys(came, HeldBack.CAME_INTO_VIEW)},
            left_view={*run.left_view, *left},
        )
        return _with_evidence(
            run, came_into_view=dict.fromkeys(came, why), left_view=dict.fromkeys(left, why)
        )

    def _title(self, key: str) -> str | None:
        return (self.run.seen[key].content or {}).get("title")

    def _description_of(self, key: str) -> str | None:
        stated: str | None = (self.run.seen[key].content or {}).get("description")
        return stated or self.rows.get(key, _NO_ROW).job.description

    def _date_of(self, key: str) -> str | None:
        stated: str | None = (self.run.seen[key].content or {}).get("posted_at")
        return stated or self.rows.get(key, _NO_ROW).job.posted_at

    def _may_have_slid(self) -> bool:
        """A vendor's dates must be loaded, which is needless for a job that was just posted."""
        if _WINDOWS.isdisjoint(self.run.verdict.codes) or not self.context.known:
            return False
        lately = iso(self.run.started_at - (0 if self.rows else DAY)) or ""
        return any((self._date_of(key) or lately) < lately for key in self._new)

    def _slid_in(self, run: JudgedRun, stored: Mapping[str, Content]) -> list[str]:
        if not self._may_have_slid():
            return []
        known, dates, newcomers = self.context.known, [], {}
        for key in run.seen:
            old = known.get(run.renames.get(key, key))
            if old is None or old.is_closed:
                newcomers[key] = self._date_of(key)
            elif date := self._date_of(key) or stored.get(old.id, {}).get("posted_at"):
                dates.append(date)
        listed = {*run.seen, *run.renames.values()}
        room = sum(old.seen_at is None and key not in listed for key, old in known.items())
        first_look = min(old.first_seen for old in known.values())
        return views.slid_in(newcomers, min(dates), room, first_look) if dates else []

    def _before_repair(self) -> list[str]:
        """The open postings that the old settings read. If all have closed, the last listed."""
        known, reader = self.context.known, self.context.reader
        former = [old for old in known.values() if old.content_hash and old.reader != reader]
        if any(old.is_open for old in known.values()):
            return [old.id for old in former if old.is_open]
        last = max((old.seen_at or 0 for old in former), default=0)
        return [old.id for old in former if old.seen_at == last]

    def _carried_over(self, stored: Mapping[str, Content], marked: Collection[str]) -> JudgedRun:
        run, known = self.run, self.context.known
        former = {key: self._stored(key, stored) for key in self._before_repair()}
        listed = {
            key: self._row(key)
            for key in run.seen
            if key in former or key not in known or known[key].is_closed
        }
        last_seen = max((known[key].seen_at or self.last_applied or 0 for key in former), default=0)
        found = carry_over(listed, former, last_seen, marked)
        renames = {key: was for key, was in found.same.items() if key != was}
        # The new board may use a stored id for another job.
        in_the_way = (key for key in listed if key in renames or key in former)
        for key in {key for key in in_the_way if key in known} - set(found.same.values()):
            renames[former_id(key, run.started_at)] = key
        unread = [key for key in found.new if not listed[key].title]
        quiet: dict[str, str | None] = dict.fromkeys(found.same)
        quiet |= dict.fromkeys([*found.quiet, *unread], HeldBack.CAME_INTO_VIEW)
        is_whole = run.verdict.discovery_complete or "window" in run.verdict.codes
        runs_left = 0 if is_whole else run.profile.runs_to_carry_over - 1
        profile = replace(run.profile, runs_to_carry_over=runs_left)
        run = replace(run, renames=renames, came_into_view=quiet, profile=profile)
        pairs = (f"{was} -> {key}" for key, was in found.same.items() if key != was)
        return _with_evidence(run, paired=dict.fromkeys(pairs, "it was carried over by a repair"))


def _with_evidence(run: JudgedRun, **reasons: Mapping[str, str]) -> JudgedRun:
    if run.evidence is None or not any(reasons.values()):
        return run
    identity = dict(run.evidence.get("identity", {}))
    for name, found in reasons.items():
        if found:
            identity[name] = [*identity.get(name, ()), *tally(found)]
    return replace(run, evidence=run.evidence | {"identity": identity})
