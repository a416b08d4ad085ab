"""The shortcut for a one-page board that answers 304, or sends the very body it sent before.

Either is a fresh observation of the page last verified. That page is remembered only by a run
that read it without a fault, and only for the same settings and code, so the shortcut can repeat
a good verdict and nothing else.
"""

from collections.abc import Collection
from dataclasses import fields
from email.utils import parsedate_to_datetime
from typing import Any

from xxhash import xxh3_64_hexdigest

from jobmonitor.core.completeness.evidence import End, RowCount
from jobmonitor.core.postings import details
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting, State
from jobmonitor.core.times import DAY
from jobmonitor.extract.more import header_controls, header_counts
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.pages import Fetch
from jobmonitor.spiders.reply import Reply

_TRUSTED_FOR = DAY  # A server that is stuck on 304 hides nothing for longer.
_TRUSTED_IF_THIN = 15 * DAY  # Such a source may be read only weekly.
_PAGE_FIELDS = ("body_hash", "rows", "stubs", "total", "empty")
_END_FIELDS = [field.name for field in fields(End)]


class UnchangedPage:
    def __init__(self, run: SourceRun, fetch: Fetch, has_details: bool) -> None:
        self.run = run
        self._key = fingerprint([fetch.url, fetch.json, run.reader, run.source.settings_hash])
        refreshes = has_details and not run.source.thin
        self._detail_status = DetailStatus.DEFERRED if refreshes else DetailStatus.SAME
        self._validators: dict[str, str] = {}
        self._listed = [key for key, posting in run.known.items() if posting.seen_at is None]
        self._saved = self._usable(run.profile.last_page)
        self._repeated = False
        self._place = ""  # Where the page came from, after redirects.
        self._paging = ""  # What its headers say of more pages.

    def headers(self) -> dict[str, str]:
        return dict(self._saved["validators"]) if self._saved else {}

    def repeats(self, reply: Reply) -> bool:
        """If `reply` stands for the remembered page, write that page's evidence down again."""
        saved, run = self._saved, self.run
        self._validators = _validators(reply) if reply.fetch.json is None else {}
        self._place = fingerprint(reply.url)
        self._paging = fingerprint([header_controls(reply.headers), header_counts(reply.headers)])
        if not saved or self._place != saved["place"]:
            return False
        if reply.status == 304 and saved["validators"]:
            self._validators = saved["validators"]
        elif reply.status != 200 or xxh3_64_hexdigest(reply.body) != saved["body_hash"]:
            return False
        if reply.status == 200 and self._paging != saved.get("paging"):
            return False
        self._paging = saved.get("paging", "")
        page = run.evidence.pages[0]
        for name in _PAGE_FIELDS:
            setattr(page, name, saved[name])
        page.status, page.ids, page.verified = reply.status, self._listed, True
        run.evidence.end = saved["end"] and End(**saved["end"])
        run.evidence.rows = RowCount(**saved["row_count"])
        run.evidence.closes_html = run.profile.closes_html
        run.evidence.signs = run.profile.signs or []
        run.evidence.unread_job = run.profile.unread_job
        run.evidence.blank_rows = run.profile.blank_rows
        if saved["window"] is not None:
            run.add_reason("window", saved["window"])
        run.listed = dict.fromkeys(self._listed, ListedPosting(self._detail_status))
        self._repeated = True
        return True

    def to_remember(self, were_read: Collection[str]) -> dict[str, Any] | None:
        """What the next run may rely on, once this one is judged."""
        run, evidence = self.run, self.run.evidence
        assert run.verdict is not None
        if len(evidence.pages) != 1 or not run.verdict.codes <= {"window"}:
            return None
        if evidence.failed_details:
            return None
        if not self._repeated and not all(map(self._is_current, run.listed.keys() - were_read)):
            return None
        page = evidence.pages[0]
        by_validator = self._repeated and self._saved and page.status == 304
        return {
            "key": self._key,
            "at": self._saved["at"] if self._saved and by_validator else run.started_at,
            "validators": self._validators,
            "place": self._place,
            "paging": self._paging,
            "listed": len(run.listed),
            "row_count": evidence.rows.as_json(),
            "end": evidence.end and {name: getattr(evidence.end, name) for name in _END_FIELDS},
            "window": run.verdict.reasons[0].detail if run.verdict.reasons else None,
            **{name: getattr(page, name) for name in _PAGE_FIELDS},
        }

    def _is_current(self, key: str) -> bool:
        """Whether a posting that this run did not read is stored as its row has it."""
        listed_as = self.run.listed[key]
        if listed_as.detail is not DetailStatus.DEFERRED:
            return True
        known = self.run.known.get(key)
        return known is not None and known.row_hash == listed_as.row_hash

    def _usable(self, saved: dict[str, Any] | None) -> dict[str, Any] | None:
        run = self.run
        if not saved or run.eager or saved["key"] != self._key:
            return None
        postings = [run.known[key] for key in self._listed]
        if len(postings) != saved["listed"] or {p.state for p in postings} - {State.ACTIVE}:
            return None
        if run.source.thin and any(posting.text_asked for posting in postings):
            return None
        trusted_for = _TRUSTED_IF_THIN if run.source.thin else _TRUSTED_FOR
        if not 0 <= run.started_at - saved["at"] < trusted_for:
            return None
        if self._detail_status is DetailStatus.DEFERRED:
            rows = {posting.id: posting.row_hash or "" for posting in postings}
            refresh = run.source.detail_refresh
            if details.due(rows, run.known, now=run.started_at, refresh=refresh, limit=1):
                return None
        return saved


def _validators(reply: Reply) -> dict[str, str]:
    tag, modified = reply.headers.get("etag", ""), reply.headers.get("last-modified", "")
    if tag:
        return {"If-None-Match": tag} if tag.isascii() and tag.isprintable() else {}
    try:
        # A date counts seconds, so one from this very second could also stand for a later edit.
        settled = parsedate_to_datetime(modified) < parsedate_to_datetime(reply.headers["date"])
    except (KeyError, ValueError, TypeError, OverflowError):
        return {}
    return {"If-Modified-Since": modified} if settled and modified.isprintable() else {}
