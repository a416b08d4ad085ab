"""The tables of the current format. A change here needs a step in `maintenance.migrations`.

Times are seconds since the epoch. Keys without `autoincrement` are handed out by the writer,
under `Store.take_turn`, so that they grow in commit order on both databases.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
    true,
)

from jobmonitor.core.market.boards import Priority
from jobmonitor.store.packing import ContentJson, PackedJson

metadata = MetaData()

_KEY = BigInteger().with_variant(Integer, "sqlite")
_JSON = JSON(none_as_null=True)


def _required(name: str, kind: Any, default: object = None) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default)


def _link(name: str, target: str) -> Column[Any]:
    return Column(name, _KEY, ForeignKey(target), nullable=False)


def _of_posting() -> Column[Any]:
    """The key of a table with rows for some postings."""
    target = ForeignKey("postings.pk")
    return Column("posting_pk", _KEY, target, primary_key=True, autoincrement=False)


def _lease() -> list[Column[Any]]:
    return [
        Column("lease_token", Text),
        Column("lease_holder", Text),
        Column("lease_until", Double),
    ]


def _partial(name: str, *columns: str, where: Any) -> Index:
    return Index(name, *columns, sqlite_where=where)


def create_tables(conn: Connection) -> None:
    if conn.dialect.name == "postgresql":  # Not sooner: naming a dialect imports it.
        for index in (index for table in metadata.tables.values() for index in table.indexes):
            index.dialect_options["postgresql"]["where"] = index.dialect_options["sqlite"]["where"]
    metadata.create_all(conn, checkfirst=False)


# A first run adds nothing to an index on these. A query must repeat the words to be served by it.
NOT_ACTIVE = text("state != 'active'")
NEWS = text("NOT silent")
HELD_BACK = text("held_back IS NOT NULL")
EDITED = text("change IN ('modified', 'restored')")
NOT_MARKET = text("NOT market")
WATCHED = text("watched")
NOT_WATCHED = text("NOT watched")

schema_version = Table("schema_version", metadata, _required("version", Integer))

# From `scope` to `reminded_at`, `last_good` and `failing_since`: `SourceSchedule`.
sources = Table(
    "sources",
    metadata,
    Column("id", _KEY, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("scope", Text),
    _required("baseline_done", Boolean, False),
    _required("partial_runs", Integer, 0),
    Column("last_applied", Double),
    Column("last_run", Double),
    Column("last_complete", Double),
    Column("next_run", Double),
    _required("degraded_runs", Integer, 0),
    _required("unhealthy_runs", Integer, 0),
    Column("broken_since", Double),
    Column("reminded_at", Double),
    Column("settings_hash", Text),
    Column("reasons", _JSON),
    Column("profile", _JSON),
    Column("evidence_digest", Text),
    _required("open", Integer, 0),
    _required("held", Integer, 0),
    Column("watched", Boolean, nullable=False, server_default=true()),
    Column("watched_by", Text),  # The config file that lists it.
    Column("last_good", Double),
    Column("failing_since", Double),
    Column("home", _JSON),  # See `store.postings.homes`.
    Column("address", Text),  # See `config.scopes.address_of`.
    Column("market", Boolean, nullable=False, server_default=false()),  # See `store.market`.
    *_lease(),
    _partial("ix_sources_own", "name", where=NOT_MARKET),
    _partial("ix_sources_unwatched", "id", where=NOT_WATCHED),
)

# Content, never rewritten: postings and changes point here.
versions = Table(
    "versions",
    metadata,
    Column("id", _KEY, primary_key=True, autoincrement=False),
    _required("content", ContentJson),
)

# From `id` to `text_asked`: the fields of `StoredPosting`.
postings = Table(
    "postings",
    metadata,
    _link("source_id", "sources.id"),
    _required("id", Text),
    _required("first_seen", Double),
    Column("pk", _KEY, primary_key=True, autoincrement=False),
    Column("version", _KEY, ForeignKey("versions.id")),
    _required("state", Text),
    Column("title", Text),
    _required("misses", Integer),
    Column("missed_at", Double),
    Column("closed_at", Double),
    _required("held", Boolean),
    _required("from_baseline", Boolean),
    _required("out_of_scope", Boolean),
    _required("unread_runs", Integer),
    Column("reader", Text),
    Column("row_hash", Text),
    Column("content_hash", Text),
    Column("link_hash", Text),
    Column("read_at", Double),
    Column("tried_at", Double),
    Column("seen_at", Double),
    Column("refreshed_at", Double),
    Column("page_state", Text),
    Column("no_news", Text),
    Column("text_asked", Boolean),
    Column("url_key", Text),  # Twins share this or `job_key`: see `core.identity.twins`.
    Column("repost_of", Text),
    Column("repost_since", Double),
    Column("baseline", Boolean, nullable=False, server_default=false()),  # Added in silence.
    Column("opened_at", Double),  # When it was added, or last restored.
    Column("job_key", Text),
    Column("held_back", _JSON),  # Why it was new and wanted, and yet not announced.
    Column("held_back_at", Double),
    Column("earlier_links", Text),  # Fingerprints of its last few links, the latest first.
    UniqueConstraint("source_id", "id"),
    Index("ix_postings_source", "source_id", "version"),
    Index("ix_postings_url_key", "url_key", "source_id"),
    Index("ix_postings_job_key", "job_key"),
    Index("ix_postings_first_seen", "first_seen"),
    Index("ix_postings_opened", "opened_at", "pk"),
    # Answers most conditions of a list without reading the posting's row.
    Index("ix_postings_listing", "version", "state", "source_id", "first_seen"),
    _partial("ix_postings_state", "state", "version", where=NOT_ACTIVE),
    _partial("ix_postings_held_back", "held_back_at", "version", where=HELD_BACK),
)

# What we make of a version's content. `postings.derived` fills it, and can fill it again.
facts = Table(
    "facts",
    metadata,
    Column("version", _KEY, ForeignKey("versions.id"), primary_key=True, autoincrement=False),
    _required("body", PackedJson),
    Column("places", PackedJson),
    Column("company", Text),
    _required("company_order", Text),
    _required("title_order", Text),
    _required("pay_order", Double),
    Index("ix_facts_company", "company_order", "version"),
    Index("ix_facts_title", "title_order", "version"),
    Index("ix_facts_pay", "pay_order", "version"),
)

# A posting's mark and note, either of which may be missing. `postings.marks` has the rules.
marks = Table(
    "marks",
    metadata,
    _of_posting(),
    Column("mark", Text),
    Column("note", Text),
    Column("at", Double),  # When it got the mark.
    _required("job", _KEY),  # Shared by a job's copies and reposts.
    Index("ix_marks_job", "job"),
)

# Each change of a job's mark, under the posting on which it was made.
mark_history = Table(
    "mark_history",
    metadata,
    _of_posting(),
    Column("action", _KEY, primary_key=True, autoincrement=False),  # 0 for a mark of format 2.
    Column("mark", Text),
    _required("at", Double),
)

# The user's latest actions, for undoing them.
actions = Table(
    "actions",
    metadata,
    Column("id", _KEY, primary_key=True, autoincrement=False),
    _required("at", Double),
    _required("said", Text),
    _required("steps", _JSON),
    _required("undone", Boolean, False),
)

# The latest change when the user last opened, marked or dismissed a posting.
seen = Table("seen", metadata, _of_posting(), _required("change", _KEY), _required("at", _KEY))

# The open matches that were news, read or not. `postings.arrivals` fills it.
inbox = Table(
    "inbox",
    metadata,
    _of_posting(),
    _required("job", _KEY),  # Shared by a job's copies.
    _required("change", _KEY),  # The one that brought it.
    _required("kind", Text),
    _required("arrived_at", Double),
    _required("batch", _KEY),
    _required("rank", _KEY),  # See `matching.fit`.
    Index("ix_inbox_job", "job"),
)

# Lists of companies that the dashboard was given.
lookups = Table(
    "lookups",
    metadata,
    Column("id", _KEY, primary_key=True, autoincrement=False),
    _required("owner", Text),  # The config file that it adds to.
    _required("notes", _JSON),
    _required("dismissed", Boolean, False),
)

# The fields of `lookups.LookupRow`.
lookup_rows = Table(
    "lookup_rows",
    metadata,
    Column("lookup_id", _KEY, ForeignKey("lookups.id"), primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("result", Text),
    _required("addition", _JSON),
    _required("tries", Integer),
    Column("due_at", Double),
)

key_values = Table(
    "key_values", metadata, Column("key", Text, primary_key=True), _required("value", _JSON)
)

# Sources that have had no answer since any host last gave one.
outages = Table(
    "outages",
    metadata,
    Column("name", Text, primary_key=True),
    _required("host", Text),
    _required("silence", Text),
    _required("since", Double),
    _required("told", Boolean, False),
)

# Quiet runs have equal evidence, so they share one row.
evidence = Table(
    "evidence", metadata, Column("digest", Text, primary_key=True), _required("body", _JSON)
)

runs = Table(
    "runs",
    metadata,
    Column("id", _KEY, primary_key=True),
    _link("source_id", "sources.id"),
    _required("run_id", Text),
    _required("outcome", Text),
    _required("baseline", Boolean),
    _required("started_at", Double),
    _required("finished_at", Double),
    _required("listed", Integer),
    Column("declared_total", BigInteger),
    _required("requests", Integer),
    _required("open", Integer),  # Open postings once the run was recorded.
    _required("reasons", _JSON),
    _required("changes", _JSON),
    Column("evidence_digest", Text),
    Column("left_open", _JSON),  # See `core.postings.left_open`.
    Column("input_hash", Text),
    Column("report", _JSON),  # An import's, for when it is replayed.
    Column("job_id", Text),
    Column("node", Text),
    Column("code_version", Text),
    # A row stands for several identical runs once they are folded: see `maintenance.pruning`.
    Column("repeats", Integer, nullable=False, server_default=text("1")),
    Column("last_started_at", Double),
    UniqueConstraint("run_id", "source_id"),
    Index("ix_runs_source", "source_id", "id"),
)

changes = Table(
    "changes",
    metadata,
    Column("id", _KEY, primary_key=True, autoincrement=False),
    _link("source_id", "sources.id"),
    _link("posting_pk", "postings.pk"),
    _required("run_id", Text),
    _required("change", Text),
    Column("before", _KEY),  # versions.id
    Column("after", _KEY),  # versions.id
    _required("at", Double),
    _required("silent", Boolean),  # In a baseline, or closed by a change of scope.
    Index("ix_changes_posting", "posting_pk"),
    Index("ix_changes_source", "source_id", "id"),
    Index("ix_changes_at", "at", "id"),
    _partial("ix_changes_edits", "at", "posting_pk", where=EDITED),
    _partial("ix_changes_news", "change", "at", where=NEWS),
    _partial("ix_changes_source_news", "source_id", "change", "at", where=NEWS),
)

# What each channel was last told about a posting: that it is open, and as what, or closed.
announced = Table(
    "announced",
    metadata,
    Column("posting_pk", _KEY, ForeignKey("postings.pk"), primary_key=True),
    Column("channel", Text, primary_key=True),
    _required("open", Boolean),
    Column("content_hash", Text),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", _KEY, primary_key=True),
    _required("channel", Text),
    _required("kind", Text),
    Column("source", Text),
    Column("run_id", Text),
    Column("posting_pk", _KEY, ForeignKey("postings.pk")),
    _required("opening", Boolean, False),
    _required("payload", _JSON),
    _required("status", Text, "pending"),
    _required("attempts", Integer, 0),
    Column("last_error", Text),
    _required("created_at", Double),
    Column("digest_at", Double),
    _required("due_at", Double),
    Column("message_id", Text),
    Column("failing_since", Double),
    Column("sent_at", Double),
    *_lease(),
    Column("taken_by", _JSON),  # See `core.alerts.messages.Message`.
    Index("ix_outbox_status", "status", "channel", "id"),
    Index("ix_outbox_message", "message_id"),
    Index("ix_outbox_posting", "posting_pk"),
    sqlite_autoincrement=True,  # Receivers see these ids, so none is ever used twice.
)

# After `name`: the fields of `core.alerts.messages.ChannelState`.
channels = Table(
    "channels",
    metadata,
    Column("name", Text, primary_key=True),
    _required("failures", Integer, 0),
    Column("failing_since", Double),
    Column("last_error", Text),
    Column("retry_at", Double),
    Column("not_before", Double),
    _required("reported", Boolean, False),
    Column("last_sent", Double),
)

host_waits = Table(
    "host_waits", metadata, Column("host", Text, primary_key=True), _required("until", Double)
)

# The last request to each host from any of the processes that `watch` and Scrapyd start.
host_turns = Table(
    "host_turns",
    metadata,
    Column("host", Text, primary_key=True),
    _required("at", Double),
    _required("gap", Double),
)

# The config as nodes read it: `config.sharing` says what is in it.
shared_settings = Table(
    "shared_settings", metadata, Column("digest", Text, primary_key=True), _required("body", _JSON)
)

source_settings = Table(
    "source_settings",
    metadata,
    Column("name", Text, primary_key=True),
    _required("spider", Text),
    _required("body", _JSON),
)

# Scrapyd jobs. The lease is the dispatcher's until the job is `running`, then the job's own.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    _required("node", Text),
    _required("state", Text),  # offered, queued, running
    Column("error", Text),
    Column("lease_holder", Text),
    Column("lease_until", Double),
)

# Sources that a job has yet to record. With no job, one that a job left unrecorded.
handed = Table(
    "handed",
    metadata,
    Column("source", Text, primary_key=True),
    Column("job_id", Text, index=True),
    _required("crashes", Integer, 0),
    _required("crashed_at", Double, 0),
)

# Nodes whose last job ended before it began.
failing_nodes = Table(
    "failing_nodes", metadata, Column("node", Text, primary_key=True), _required("error", Text)
)

robots = Table(
    "robots",
    metadata,
    Column("origin", Text, primary_key=True),
    _required("body", Text),
    _required("fetched_at", Double),
)

# From `size` on: `store.market.directories.DirectoryState`.
market_directories = Table(
    "market_directories",
    metadata,
    Column("key", Text, primary_key=True),
    _required("name", Text),
    _required("size", Integer),
    Column("digest", Text),
    _required("ends_in_newline", Boolean),
    Column("good_at", Double),
    Column("tried_at", Double),
    Column("error", Text),
    _required("told", Boolean),
    _required("boards", _JSON),  # The last good copy.
)

# Every board that a directory ever listed. From `priority` to `is_local`: `BoardSchedule`.
market_boards = Table(
    "market_boards",
    metadata,
    Column("name", Text, primary_key=True),
    Column("key", Text, nullable=False, unique=True),  # Equal for two spellings of the name.
    _required("spider", Text),
    Column("company", Text),
    Column("company_key", Text),
    _required("url", Text),
    _required("mentions", Integer),
    _required("listed", Boolean),
    Column("own", Text),  # The user's name for it, if it is in their config.
    _required("was_own", Boolean, False),  # Then its history outlasts the market.
    _required("watched", Boolean, False),
    _required("priority", Integer, Priority.UNREAD.value),
    _required("due_at", Double),
    Column("late_at", Double),
    Column("read_at", Double),
    _required("failures", Integer, 0),
    Column("failing_since", Double),
    _required("size", Integer, 0),
    _required("cost", Integer, 1),
    _required("has_matched", Boolean, False),
    _required("is_local", Boolean, False),
    _required("awaits_texts", Boolean, False),
    _required("changed", Boolean, False),  # Since those two were last worked out.
    Column("taken_by", Text),
    Column("taken_until", Double),
    Index("ix_market_company", "company_key"),
    _partial("ix_market_due", "spider", "priority", "due_at", where=WATCHED),
)

# After `spider`: the fields of `core.market.vendors.VendorState`.
market_vendors = Table(
    "market_vendors",
    metadata,
    Column("spider", Text, primary_key=True),
    _required("rest_until", Double),
    _required("pause_until", Double),
    _required("setbacks", Integer),
    _required("set_back_at", Double),
    _required("failures", Integer),
    _required("read_at", Double),
    Column("failing_since", Double),
    Column("error", Text),
    _required("told", Boolean),
)

market_requests = Table(
    "market_requests",
    metadata,
    Column("spider", Text, primary_key=True),
    Column("hour", Double, primary_key=True),  # Its start.
    _required("requests", Integer),
    _required("on_matched", Integer),
)
