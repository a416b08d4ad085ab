"""Reading a listing page's rows. Which posting each is, `inventory` decides."""

import json
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import orjson
from lxml import etree
from xxhash import xxh3_64_hexdigest, xxh32_intdigest

from jobmonitor.config import Source
from jobmonitor.core import limits, links
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.identity import views
from jobmonitor.core.identity.keys import bounded, url_key
from jobmonitor.core.postings.content import JOB_FIELDS, Job, Salary, problem_with
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.secrets import Secrets, shortened
from jobmonitor.core.titles import without_entities
from jobmonitor.core.urls import canonical, is_web_url, parameters, without_parameters
from jobmonitor.extract.text import clean
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.engine import faults
from jobmonitor.spiders.engine.run import ListedRow, SourceRun
from jobmonitor.spiders.pages import Link, Row
from jobmonitor.spiders.paging import OnePageSpider
from jobmonitor.spiders.reply import Reply

BARE_LINK = "link"
"""The hash of a row that is a `Link`, and so says nothing of its posting."""

_WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, Unreadable)


class RowReader:
    def __init__(self, spider: BoardSpider, run: SourceRun) -> None:
        self.spider, self.run, self.source = spider, run, run.source
        self.has_details = spider.has_details(run.source)
        self._unread_keys = spider.text_keys if run.source.thin else ()
        self.fault: faults.Fault | None = None  # From the first row on which the spider raised.
        self._seed = xxh32_intdigest(run.reader.encode())
        self._needs_title = spider.rows_have_titles or not self.has_details
        self._secret_names = {
            name
            for name, value in parameters(self.source.url or "")
            if run.secrets.redact(value) != value
        }
        self.ignored = {*self.source.ignore_params, *self._secret_names}
        self._path_secrets = _in_the_path(run.secrets, self.source)
        self._sent_secrets = run.secrets.sent_in(_what_is_sent(self.source))
        self.noise = frozenset(run.profile.identity.get("noise", ()))
        self.view = run.secrets.redact_all(_view_settings(self.source))
        self._former_source = _before_edit(self.source, self.view, run.profile.identity)

    def read_all(self, rows: Sequence[Any], page_url: str) -> list[ListedRow]:
        """Raises Unreadable for a page that cannot be a list of postings."""
        self._check_count(len(rows))
        if not (rows and isinstance(rows[0], Row)):
            return [self._from_raw(row) for row in rows]
        _check_ids_differ(rows)
        return [self._from_read(row, page_url) for row in rows]

    @property
    def needs_rows_again(self) -> bool:
        """Whether the spider has a method that is shown a raw row after `read_row` was."""
        return (
            self.has_details
            or self.source.thin
            or any(
                getattr(type(self.spider), name) is not getattr(OnePageSpider, name)
                for name in ("walk", "renamed", "row_stamp")
            )
        )

    def use_up(self, rows: deque[Any]) -> list[ListedRow]:
        """As `read_all`, but it lets go of each raw row that it has read."""
        self._check_count(len(rows))
        found = []
        while rows:
            listed = self._from_raw(rows.popleft())
            if listed.job:
                listed.row = None
            found.append(listed)
        return found

    def former_rows(self, reply: Reply) -> list[ListedRow] | None:
        """After an edit to `container` or `item`, the rows that the page gives without it."""
        if self._former_source is None:
            return None
        try:
            page = self.spider.read_page(self._former_source, reply)
            return self.read_all(page.rows, self.without_secrets(reply.url))
        except Unreadable:
            return []

    def key_of(self, link: str, page_url: str) -> str | None:
        """The key of a row that has this link for its own."""
        link, page_url = self.without_secrets(link), self.without_secrets(page_url)
        return url_key(link, page_url, self.ignored, self.noise)

    def read(self, key: str | None, row: Any, digest: str | None = None) -> ListedRow:
        """Have the spider read one of its raw rows. On a thin source, the text may be left out."""
        if not (self._unread_keys and isinstance(row, dict)):
            return self.read_whole(key, row, digest)
        rest = {name: value for name, value in row.items() if name not in self._unread_keys}
        listed = self.read_whole(key, rest, digest)
        listed.row = row
        return listed

    def with_text(self, listed: ListedRow) -> ListedRow:
        if not self._unread_keys or listed.problem:
            return listed
        return self.read_whole(listed.key, listed.row, listed.digest)

    def id_of(self, row: Any) -> str | None:
        try:
            return _as_id(self.spider.row_id(row))
        except _WRONG_SHAPE:
            return None

    def is_stored(self, known: StoredPosting | None, digest: str) -> bool:
        """Whether the row's posting is open, and as much of it is stored as is wanted."""
        if known is None or known.row_hash != digest or not known.is_open or self.run.eager:
            return False
        return not known.is_thin or (self.source.thin and not known.text_asked)

    def read_whole(self, key: str | None, row: Any, digest: str | None = None) -> ListedRow:
        try:
            job = self.finished(self.spider.read_row(self.source, row))
        except _WRONG_SHAPE as error:
            problem = f"it is not in the usual shape ({self._describe(error)})"
            return ListedRow(key, row, digest or "", Job(), problem)
        return self.listed(key, row, job, digest)

    def listed(self, key: str | None, row: Any, job: Job, digest: str | None = None) -> ListedRow:
        problem = problem_with(job, needs_title=self._needs_title and not isinstance(row, Link))
        if digest is None:
            # Tracking noise and "posted 3 days ago" must not make a posting's page due.
            url = canonical(job.url, self.ignored) if isinstance(job.url, str) else None
            steady = {name: getattr(job, name) for name in JOB_FIELDS}
            steady.update(url=None, posted_at=None)
            link = self._digest(url and links.without(url, self.noise))[:8]
            digest = f"{self._digest([steady, self.spider.row_stamp(row)])}.{link}"
        return ListedRow(key, row, digest, job, problem)

    def finished(self, job: Job) -> Job:
        """`job` with what the source adds to it, and without the source's secrets."""
        if self.source.company:
            job = replace(job, company=self.source.company)
        if job.url and (self._secret_names or self._path_secrets):
            job = replace(job, url=self.without_secrets(job.url))
            if link := job.extra.get("canonical"):
                job = replace(job, extra=job.extra | {"canonical": self.without_secrets(link)})
        if self._sent_secrets.placeholders:
            job = _without(self._sent_secrets, job)
        for name in ("title", "company", "department"):
            text = getattr(job, name)
            if isinstance(text, str) and "&" in text:
                decoded: dict[str, Any] = {name: clean(without_entities(text))}
                job = replace(job, **decoded)
        return job

    def without_secrets(self, link: str) -> str:
        """`link` less secret parameters, and with `${NAME}` for any other secret."""
        if self._secret_names:
            link = without_parameters(link, self._secret_names)
        if self._path_secrets and is_web_url(link):
            *origin, rest = link.split("/", 3)
            link = "/".join([*origin, self._path_secrets.redact(rest)]) if origin[2:] else link
        return str(self._sent_secrets.replace_in(link))

    def to_fetch(self, listed: ListedRow) -> Job:
        """The row's job, with the link as the board gave it if that holds a secret."""
        job = listed.job or Job()
        has_secrets = self._path_secrets or self._sent_secrets.placeholders
        if (
            has_secrets
            and isinstance(listed.row, Row)
            and listed.row.job.url
            and "${" in (job.url or "")
        ):
            return replace(job, url=listed.row.job.url)
        return job

    def _check_count(self, more: int) -> None:
        if len(self.run.inventory) + more > limits.ROWS:
            raise Unreadable("limit_exceeded", f"it lists more than {limits.ROWS:,} postings")

    def _from_read(self, row: Row, page_url: str) -> ListedRow:
        job = self.finished(replace(row.job, url=row.job.url or page_url))
        key = self._sent_secrets.replace_in(_as_id(row.id))
        return self.listed(
            key and self.without_secrets(key) if is_web_url(key or "") else key, row, job
        )

    def _from_raw(self, row: Any) -> ListedRow:
        try:
            key = _as_id(self.spider.row_id(row))
        except _WRONG_SHAPE as error:
            return ListedRow(None, row, "", problem=f"it has no id ({self._describe(error)})")
        if key is None:
            return ListedRow(None, row, "", problem="it has no id")
        if self.has_details:
            return self.read(key, row, BARE_LINK if isinstance(row, Link) else None)
        digest = self._digest(row)
        if self.is_stored(self.run.known.get(key), digest):
            return ListedRow(key, row, digest)
        return self.read(key, row, digest)

    def _describe(self, error: Exception) -> str:
        fault = faults.describe(error, self.spider)
        if self.fault is None:
            self.fault = fault
            faults.show_traceback(error, self.run.secrets)
        return fault.detail

    def _digest(self, value: Any) -> str:
        try:
            data = orjson.dumps(value, default=_as_text)
        except TypeError:
            data = ascii(value).encode()
        return xxh3_64_hexdigest(data, self._seed)


def _in_the_path(secrets: Secrets, source: Source) -> Secrets | None:
    """The secrets in the path of a source's address. A vendor's board name is no secret."""
    path = "" if source.board else urlsplit(source.url or "").path
    found = {
        value: shown for value, shown in secrets.placeholders.items() if value and value in path
    }
    return Secrets(found) if found else None


def _what_is_sent(source: Source) -> str:
    """All of a source's requests but the host and the board's name, which are no secrets."""
    address = urlsplit(source.url or "")
    parts = [address.username, address.password, address.query]
    parts += [getattr(source, name, None) for name in ("headers", "body")]
    return json.dumps([*parts, None if source.board else address.path], default=str)


def _without(secrets: Secrets, job: Job) -> Job:
    values = {name: secrets.replace_in(getattr(job, name)) for name in (*JOB_FIELDS, "extra")}
    if isinstance(job.salary, Salary):
        values["salary"] = replace(job.salary, text=secrets.replace_in(job.salary.text))
    return Job(**values)


def _view_settings(source: Source) -> dict[str, Any]:
    names, values = (*views.ROW_SETTINGS, *views.PAGING_SETTINGS), vars(source)
    return {name: values[name] for name in names if values.get(name)}


def _before_edit(source: Source, now: dict[str, Any], learned: dict[str, Any]) -> Source | None:
    """The source with the row selectors of its last run, if they differ and can be tried."""
    settings = learned.get("settings")
    if not settings or now.get("browser") or not views.differ(settings, now, views.ROW_SETTINGS):
        return None
    if any((name in settings) != (name in now) for name in views.ROW_SETTINGS):
        return None  # It had another spider.
    return source.model_copy(update={n: settings[n] for n in views.ROW_SETTINGS if n in settings})


def _as_id(value: object) -> str | None:
    if type(value) is int:
        return str(value)
    text = clean(value) if isinstance(value, str) and len(value) <= limits.ID_CHARS else None
    return bounded(text) if text else None


def _as_text(value: object) -> str:
    if isinstance(value, etree._Element):
        return etree.tostring(value, encoding="unicode", with_tail=False)
    raise TypeError


def _check_ids_differ(rows: Sequence[Row]) -> None:
    """One id on every row would merge the board into one posting, and close the rest."""
    ids, titles = {row.id for row in rows}, {row.job.title for row in rows}
    if len(ids) == 1 and rows[0].id and len(titles) > 2:
        raise Unreadable("rows_invalid", f'they all have the id "{shortened(rows[0].id, 40)}"')
