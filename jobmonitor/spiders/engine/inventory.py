"""The rows that a run has met: which posting each is, and whether it can be read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import orjson
from lxml import etree
from xxhash import xxh3_64_hexdigest, xxh32_intdigest

from jobmonitor.core import limits
from jobmonitor.core.content import JOB_FIELDS, Job
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.identity import bounded, name_key, url_key
from jobmonitor.core.urls import canonical, parameters, without_parameters
from jobmonitor.core.validity import problem_with
from jobmonitor.extract.text import clean
from jobmonitor.spiders.engine.run import Run
from jobmonitor.spiders.pages import Row

if TYPE_CHECKING:
    from jobmonitor.spiders.base import BoardSpider

_STAND_IN = "it has no link, unlike earlier postings; if it is real, run `jobmonitor accept`"
_WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, Unreadable)


@dataclass(slots=True)
class Entry:
    """`job` is None for a row that was not read, being the very row that was read before."""

    row: Any
    digest: str
    job: Job | None = None
    problem: str | None = None


class Inventory:
    def __init__(self, spider: "BoardSpider", run: Run) -> None:
        self.spider, self.run, self.source = spider, run, run.source
        self.entries: dict[str, Entry] = {}
        self.has_details = spider.has_details(run.source)
        self.read_rows = False  # Whether rows came as `Row`, and so may be known by their links.
        self._seed = xxh32_intdigest(run.reader.encode())
        self._needs_title = spider.rows_have_titles or not self.has_details
        self._secret_names = {
            name
            for name, value in parameters(self.source.url or "")
            if run.secrets.redact(value) != value
        }
        self.ignored = {*self.source.ignore_params, *self._secret_names}

    def add(self, rows: Sequence[Any], page_url: str) -> tuple[list[str], list[str]]:
        """Take in a page's rows. Returns their keys, and a problem for each row that has one."""
        if len(self.entries) + len(rows) > limits.ROWS:
            raise Unreadable("limit_exceeded", f"it lists more than {limits.ROWS:,} postings")
        if rows and isinstance(rows[0], Row):
            self.read_rows = True
            found = self._from_read_rows(rows, page_url)
        else:
            found = [self._from_raw(row) for row in rows]
        keys, problems = [], []
        for key, entry in found:
            if entry.problem:
                problems.append(entry.problem)
            if key is not None:
                keys.append(key)
                earlier = self.entries.setdefault(key, entry)
                if earlier.digest != entry.digest:
                    self.entries[key] = self._merged(earlier, entry)
        return keys, problems

    def finished(self, job: Job) -> Job:
        """`job` with what the source adds to it, and without the source's secrets."""
        if self.source.company:
            job = replace(job, company=self.source.company)
        if job.url and self._secret_names:
            job = replace(job, url=without_parameters(job.url, self._secret_names))
        return job

    def _from_raw(self, row: Any) -> tuple[str | None, Entry]:
        try:
            key = _key(self.spider.row_id(row))
        except _WRONG_SHAPE:
            key = None
        if key is None:
            self.run.evidence.nameless_rows += 1
            return None, Entry(row, "", problem="it has no id")
        if self.has_details:
            return key, self._read(row)
        digest = self._digest(row)
        known = self.run.known.get(key)
        if known and known.row_hash == digest and known.is_open and not self.run.eager:
            return key, Entry(row, digest)
        return key, self._read(row, digest)

    def _read(self, row: Any, digest: str | None = None) -> Entry:
        try:
            job = self.finished(self.spider.read_row(self.source, row))
        except _WRONG_SHAPE as error:
            problem = f"it is not in the usual shape ({type(error).__name__}: {str(error)[:80]})"
            return Entry(row, digest or "", Job(), problem)
        return self._entry(row, job, digest)

    def _entry(self, row: Any, job: Job, digest: str | None = None) -> Entry:
        problem = problem_with(job, needs_title=self._needs_title)
        if digest is None:
            # Tracking noise and "posted 3 days ago" must not make a posting's page due.
            url = canonical(job.url, self.ignored) if isinstance(job.url, str) else None
            steady = replace(job, url=url, posted_at=None)
            digest = self._digest([steady, self.spider.row_stamp(row)])
        return Entry(row, digest, job, problem)

    def _digest(self, value: Any) -> str:
        try:
            data = orjson.dumps(value, default=_as_text)
        except TypeError:
            data = ascii(value).encode()
        return xxh3_64_hexdigest(data, self._seed)

    def _merged(self, *entries: Entry) -> Entry:
        """One posting from two differing rows, the same whichever came first."""
        read = [entry if entry.job else self._read(entry.row) for entry in entries]
        good = [(entry, entry.job) for entry in read if entry.job and not entry.problem]
        if not good:
            return read[0]
        best, job = max(good, key=lambda pair: _fullness(pair[1]))
        places = sorted({place for _, other in good for place in other.locations})
        return self._entry(best.row, replace(job, locations=tuple(places)))

    def _from_read_rows(self, rows: Sequence[Row], page: str) -> list[tuple[str | None, Entry]]:
        _check_ids_differ(rows)
        shared = _shared_links(rows)
        keys = [self._row_key(row, page, row.job.url in shared) for row in rows]
        orphans = self._orphans(keys)
        stand_ins = self._are_stand_ins(rows, keys)
        found: list[tuple[str | None, Entry]] = []
        for key, row in zip(keys, rows, strict=True):
            if row.hidden and key not in self.run.known:
                continue
            entry = self._entry(row, self.finished(replace(row.job, url=row.job.url or page)))
            lost_its_link = key not in self.run.known and not (row.id or row.job.url)
            if key is None:
                self.run.evidence.blank_rows += 1
                entry.problem = "it has no title, link or id"
            elif lost_its_link and row.job.title in orphans:
                key, entry.problem = orphans[row.job.title], "its link is gone from the list"
            elif stand_ins:
                self.run.evidence.blank_rows += 1
                key, entry.problem = None, _STAND_IN
            found.append((key, entry))
        return found

    def _row_key(self, row: Row, page: str, shared: bool) -> str | None:
        if key := _key(row.id):
            return key
        known, name = self.run.known, name_key(row.job)
        link = url_key(row.job.url, page, self.ignored) if row.job.url else None
        if link is None or name is None:
            return link or name
        if shared:
            return link if link in known and known[link].title == row.job.title else name
        return name if name in known and known[name].is_open and link not in known else link

    def _are_stand_ins(self, rows: Sequence[Row], keys: Sequence[str | None]) -> bool:
        """Whether all that is left of a list of links is rows such as "Loading" or "Sorry"."""
        known = self.run.known
        if self.entries or not self.run.habits.page_count or any(row.id for row in rows):
            return False
        if any(key and (key in known or "://" in key) for key in keys):
            return False
        linked = ["://" in key for key, posting in known.items() if posting.is_open]
        return 2 * sum(linked) > len(linked)

    def _orphans(self, keys: Sequence[str | None]) -> dict[str | None, str]:
        """Open postings that are known by their link and not listed so far, by title."""
        if all(key is None or "://" in key for key in keys):
            return {}
        listed = {*keys, *self.entries}
        return {
            posting.title: key
            for key, posting in self.run.known.items()
            if posting.is_open and "://" in key and key not in listed
        }


def _key(value: object) -> str | None:
    if type(value) is int:
        return str(value)
    text = clean(value) if isinstance(value, str) and len(value) <= limits.ID_CHARS else None
    return bounded(text) if text else None


def _as_text(value: object) -> str:
    if isinstance(value, etree._Element):
        return etree.tostring(value, encoding="unicode", with_tail=False)
    raise TypeError


def _fullness(job: Job) -> tuple[int, str]:
    steady = replace(job, locations=(), url=None, posted_at=None)
    return sum(bool(getattr(job, name)) for name in JOB_FIELDS), repr(steady)


def _check_ids_differ(rows: Sequence[Row]) -> None:
    """One id on every row would merge the board into one posting, and close the rest."""
    ids, titles = {row.id for row in rows}, {row.job.title for row in rows}
    if len(ids) == 1 and rows[0].id and len(titles) > 2:
        raise Unreadable("rows_invalid", f'they all have the id "{rows[0].id[:40]}"')


def _shared_links(rows: Sequence[Row]) -> set[str]:
    """Links that unlike postings have in common, such as one application form for all."""
    uses = Counter(row.job.url for row in rows)
    titles = defaultdict(set)
    for row in rows:
        if row.job.url and row.job.title and uses[row.job.url] > 1:
            titles[row.job.url].add(row.job.title.casefold())
    return {
        url for url, names in titles.items() if any(min(names, key=len) not in n for n in names)
    }
