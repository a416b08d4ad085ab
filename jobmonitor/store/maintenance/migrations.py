"""The steps from format 1 onward: `STEPS[0]` makes format 2, and so on.

- A step calls one function for each of its changes, in order. Add a change to the last step
  until that is released. After that the step never changes.
- No step imports `store.schema`, which describes only the current format.
- A step that rewrites keys makes them with `core`, so that they are the keys a run looks for.

They are plain functions, because Alembic's script folder cannot be read from a Scrapyd egg.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from jobmonitor.core.identity.twins import page_of
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.titles import without_entities

if TYPE_CHECKING:
    from alembic.operations import Operations

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_ROWS_AT_ONCE = 5_000


def _to_format_2(op: "Operations") -> None:
    _add_source_health(op)
    _add_posting_dates(op)
    _add_facts(op)
    op.add_column("postings", sa.Column("job_key", sa.Text))
    op.create_index("ix_postings_job_key", "postings", ["job_key"])
    op.create_table(
        "marks",
        _key_to("postings.pk", "posting_pk"),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("note", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "key_values",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
    op.add_column("outbox", sa.Column("taken_by", sa.JSON))
    op.create_index("ix_changes_at", "changes", ["at", "id"])
    edited = sa.text("change IN ('modified', 'restored')")
    op.create_index(
        "ix_changes_edits",
        "changes",
        ["at", "posting_pk"],
        sqlite_where=edited,
        postgresql_where=edited,
    )


def _add_source_health(op: "Operations") -> None:
    op.add_column("sources", _flag("watched", sa.true()))
    op.add_column("sources", sa.Column("watched_by", sa.Text))
    op.add_column("sources", sa.Column("last_good", sa.Double))
    op.add_column("sources", sa.Column("failing_since", sa.Double))
    op.execute("""
        UPDATE sources SET
            last_good = CASE WHEN unhealthy_runs = 0 THEN last_applied ELSE last_complete END,
            failing_since = broken_since""")
    op.create_table(
        "outages",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("silence", sa.Text, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("told", sa.Boolean, nullable=False),
    )


def _add_posting_dates(op: "Operations") -> None:
    op.add_column("postings", sa.Column("page_state", sa.Text))
    op.add_column("postings", _flag("baseline", sa.false()))
    op.add_column("postings", sa.Column("opened_at", sa.Double))
    op.execute("""
        UPDATE postings SET
            baseline = EXISTS (
                SELECT 1 FROM changes WHERE posting_pk = pk AND change = 'added' AND silent),
            opened_at = (
                SELECT max(at) FROM changes
                WHERE posting_pk = pk AND change IN ('added', 'restored'))""")
    op.create_index("ix_postings_opened", "postings", ["opened_at", "pk"])
    op.drop_index("ix_postings_version")
    listing = ["version", "state", "source_id", "first_seen"]
    op.create_index("ix_postings_listing", "postings", listing)


def _add_facts(op: "Operations") -> None:
    """Left empty: opening the database fills it."""
    op.create_table(
        "facts",
        _key_to("versions.id", "version"),
        sa.Column("body", sa.JSON, nullable=False),
        sa.Column("places", sa.JSON),
        sa.Column("company", sa.Text),
        sa.Column("company_order", sa.Text, nullable=False),
        sa.Column("title_order", sa.Text, nullable=False),
        sa.Column("pay_order", sa.Double, nullable=False),
    )
    for name in ("company", "title", "pay"):
        op.create_index(f"ix_facts_{name}", "facts", [f"{name}_order", "version"])


def _to_format_3(op: "Operations") -> None:
    _rename_columns(op)
    _decode_titles_in_ids(op)
    _rewrite_url_keys(op)
    _add_home_countries(op)
    _give_marks_a_history(op)
    _add_inbox(op)
    _spread_seen_of_all(op)
    _add_held_back(op)
    _add_folded_runs(op)
    _fill_opened_at(op)
    _add_lookups(op)
    _add_addresses(op)
    _add_left_open(op)
    _add_text_asked(op)
    _add_market(op)
    _pack_facts(op)
    _add_earlier_links(op)


def _add_earlier_links(op: "Operations") -> None:
    op.add_column("postings", sa.Column("earlier_links", sa.Text))


def _pack_facts(op: "Operations") -> None:
    """They are derived again when the database is next opened."""
    op.execute("DELETE FROM facts")
    op.execute("DELETE FROM key_values WHERE key = 'derived'")
    with op.batch_alter_table("facts") as facts:
        for name in ("body", "places"):
            facts.alter_column(name, type_=sa.LargeBinary, postgresql_using="''::bytea")


def _add_text_asked(op: "Operations") -> None:
    op.add_column("postings", sa.Column("text_asked", sa.Boolean))


def _add_home_countries(op: "Operations") -> None:
    """They are learnt when the facts are next derived."""
    op.add_column("sources", sa.Column("home", sa.JSON))


def _rename_columns(op: "Operations") -> None:
    op.execute("ALTER TABLE postings RENAME COLUMN covered TO from_baseline")
    op.execute("ALTER TABLE postings RENAME COLUMN retired TO out_of_scope")
    op.execute("ALTER TABLE postings RENAME COLUMN waits TO unread_runs")
    op.execute("ALTER TABLE sources RENAME COLUMN habits TO profile")
    keys = {
        "short_since": "hold_since",
        "short_code": "hold_reason",
        "short_size": "hold_page_size",
    }
    sources = sa.table("sources", sa.column("id"), sa.column("profile", sa.JSON))
    conn = op.get_bind()
    for source_id, profile in conn.execute(sa.select(sources)).all():
        if profile:
            renamed = {keys.get(key, key): value for key, value in profile.items()}
            conn.execute(sources.update().where(sources.c.id == source_id).values(profile=renamed))


def _decode_titles_in_ids(op: "Operations") -> None:
    """A posting with no id or link is known by its title, which format 1 kept as `R&amp;D`."""
    postings = sa.table(
        "postings", *map(sa.column, ("pk", "source_id", "id", "title", "reader", "repost_of"))
    )
    conn = op.get_bind()
    is_crawled = postings.c.reader.is_distinct_from("import")
    query = sa.select(postings).where(postings.c.id.like("%&%;%"), is_crawled)
    for row in conn.execute(query.order_by(postings.c.pk.desc())).all():
        new_id = _with_decoded_title(row.id, row.title or "")
        of_source = postings.c.source_id == row.source_id
        if conn.execute(sa.select(postings.c.pk).where(of_source, postings.c.id == new_id)).first():
            continue  # The id is unchanged, or another posting has it.
        conn.execute(postings.update().where(postings.c.pk == row.pk).values(id=new_id))
        reposts = postings.update().where(of_source, postings.c.repost_of == row.id)
        conn.execute(reposts.values(repost_of=new_id))


def _with_decoded_title(key: str, title: str) -> str:
    """Such a key is `title | place | place`, and the title may itself hold a bar."""

    def decoded(text: str) -> str:
        return " ".join(without_entities(text).split())

    parts = key.split(" | ")
    for length in range(1, len(parts) + 1):
        if decoded(" | ".join(parts[:length])) == decoded(title):
            return " | ".join([decoded(title), *parts[length:]])
    return key


def _rewrite_url_keys(op: "Operations") -> None:
    """Format 1 made `url_key` from the canonical link, and format 2 left those keys in place."""
    postings = sa.table("postings", *map(sa.column, ("pk", "version", "url_key")))
    versions = sa.table("versions", sa.column("id"), sa.column("content", sa.JSON))
    query = (
        sa.select(postings.c.pk, postings.c.url_key, versions.c.content["url"].as_string())
        .join_from(postings, versions, versions.c.id == postings.c.version)
        .order_by(postings.c.pk)
        .limit(_ROWS_AT_ONCE)
    )
    rewrite = postings.update().where(postings.c.pk == sa.bindparam("posting"))
    conn, last = op.get_bind(), -1
    while rows := conn.execute(query.where(postings.c.pk > last)).all():
        changed = []
        for pk, old_key, url in rows:
            new_key = url and fingerprint(page_of(url))
            if new_key != old_key:
                changed.append({"posting": pk, "url_key": new_key})
        if changed:
            conn.execute(rewrite, changed)
        last = rows[-1].pk


def _add_addresses(op: "Operations") -> None:
    """The next round fills them from the config."""
    op.add_column("sources", sa.Column("address", sa.Text))


def _add_left_open(op: "Operations") -> None:
    op.add_column("runs", sa.Column("left_open", sa.JSON))


def _add_lookups(op: "Operations") -> None:
    op.create_table(
        "lookups",
        sa.Column("id", _KEY, primary_key=True, autoincrement=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("notes", sa.JSON, nullable=False),
        sa.Column("dismissed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "lookup_rows",
        _key_to("lookups.id", "lookup_id"),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("result", sa.Text),
        sa.Column("addition", sa.JSON, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double),
    )


def _give_marks_a_history(op: "Operations") -> None:
    """`marks` is made anew, since SQLite cannot make a column optional."""
    conn = op.get_bind()
    rows = conn.execute(sa.text("SELECT posting_pk, mark, note, at FROM marks")).mappings().all()
    op.drop_table("marks")
    marks = op.create_table(
        "marks",
        _key_to("postings.pk", "posting_pk"),
        sa.Column("mark", sa.Text),
        sa.Column("note", sa.Text),
        sa.Column("at", sa.Double),
        sa.Column("job", _KEY, nullable=False),
    )
    op.create_index("ix_marks_job", "marks", ["job"])
    op.bulk_insert(marks, [{**row, "job": row["posting_pk"]} for row in rows])
    op.create_table(
        "mark_history",
        _key_to("postings.pk", "posting_pk"),
        sa.Column("action", _KEY, primary_key=True, autoincrement=False),
        sa.Column("mark", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.execute("INSERT INTO mark_history SELECT posting_pk, 0, mark, at FROM marks")
    if rows:  # Finding their copies needs facts, so `marks.share_old_marks` does that later.
        op.execute("INSERT INTO key_values (key, value) VALUES ('unshared_marks', '[true]')")
    op.create_table(
        "actions",
        sa.Column("id", _KEY, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("said", sa.Text, nullable=False),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
    )


def _add_inbox(op: "Operations") -> None:
    """The first look at it fills it. A marked posting was seen as it was when it was marked."""
    op.create_table(
        "inbox",
        _key_to("postings.pk", "posting_pk"),
        sa.Column("job", _KEY, nullable=False),
        sa.Column("change", _KEY, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("arrived_at", sa.Double, nullable=False),
        sa.Column("batch", _KEY, nullable=False),
        sa.Column("rank", _KEY, nullable=False),
    )
    op.create_index("ix_inbox_job", "inbox", ["job"])
    op.create_table(
        "seen",
        _key_to("postings.pk", "posting_pk"),
        sa.Column("change", _KEY, nullable=False),
        sa.Column("at", _KEY, nullable=False),
    )
    op.execute("""
        INSERT INTO seen
        SELECT marks.posting_pk, max(changes.id), CAST(max(marks.at) AS BIGINT)
        FROM marks JOIN changes ON changes.posting_pk = marks.posting_pk
        WHERE changes.at < marks.at OR changes.change = 'added'
        GROUP BY marks.posting_pk""")


def _spread_seen_of_all(op: "Operations") -> None:
    """Format 2 kept "Mark all as seen" as one change, where `seen` has a row for each posting.

    A posting whose own page is still to be read is left unseen, since it may yet come to match.
    """
    stored = sa.table("key_values", sa.column("key"), sa.column("value", sa.JSON))
    conn, is_it = op.get_bind(), stored.c.key == "inbox_seen"
    wrapped = conn.scalar(sa.select(stored.c.value).where(is_it))
    if not wrapped:
        return
    change, at = wrapped[0]
    latest = conn.scalar(sa.text("SELECT max(id) FROM changes")) or 0
    spread = sa.text("""
        INSERT INTO seen
        SELECT pk, :change, :at FROM postings
        WHERE read_at IS NOT NULL AND EXISTS (
            SELECT 1 FROM changes WHERE posting_pk = pk AND changes.id <= :change AND NOT silent)
        ON CONFLICT (posting_pk) DO UPDATE SET change = excluded.change, at = excluded.at
        WHERE seen.change < excluded.change""")
    conn.execute(spread, {"change": min(change, latest), "at": int(at)})
    conn.execute(stored.delete().where(is_it))


def _add_held_back(op: "Operations") -> None:
    op.add_column("postings", sa.Column("no_news", sa.Text))
    op.add_column("postings", sa.Column("held_back", sa.JSON))
    op.add_column("postings", sa.Column("held_back_at", sa.Double))
    held_back = sa.text("held_back IS NOT NULL")
    op.create_index(
        "ix_postings_held_back",
        "postings",
        ["held_back_at", "version"],
        sqlite_where=held_back,
        postgresql_where=held_back,
    )


def _add_folded_runs(op: "Operations") -> None:
    repeats = sa.Column("repeats", sa.Integer, nullable=False, server_default=sa.text("1"))
    op.add_column("runs", repeats)
    op.add_column("runs", sa.Column("last_started_at", sa.Double))


def _fill_opened_at(op: "Operations") -> None:
    """A run of format 1 that was under way during the upgrade to format 2 left it empty."""
    op.execute("""
        UPDATE postings SET
            baseline = EXISTS (
                SELECT 1 FROM changes WHERE posting_pk = pk AND change = 'added' AND silent),
            opened_at = (
                SELECT max(at) FROM changes
                WHERE posting_pk = pk AND change IN ('added', 'restored'))
        WHERE opened_at IS NULL""")


def _add_market(op: "Operations") -> None:
    def required(kind: Any, names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names.split()]

    def optional(kind: Any, names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind) for name in names.split()]

    def partial_index(name: str, table: str, columns: list[str], condition: str) -> None:
        where = sa.text(condition)
        op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)

    op.add_column("sources", _flag("market", sa.false()))
    partial_index("ix_sources_own", "sources", ["name"], "NOT market")
    partial_index("ix_sources_unwatched", "sources", ["id"], "NOT watched")
    op.create_table(
        "market_directories",
        sa.Column("key", sa.Text, primary_key=True),
        *required(sa.Text, "name"),
        *required(sa.Integer, "size"),
        *required(sa.Boolean, "ends_in_newline told"),
        *optional(sa.Text, "digest error"),
        *optional(sa.Double, "good_at tried_at"),
        *required(sa.JSON, "boards"),
    )
    op.create_table(
        "market_boards",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        *required(sa.Text, "spider url"),
        *required(sa.Integer, "mentions priority failures size cost"),
        *required(sa.Boolean, "listed was_own watched has_matched is_local awaits_texts changed"),
        *required(sa.Double, "due_at"),
        *optional(sa.Text, "company company_key own taken_by"),
        *optional(sa.Double, "late_at read_at failing_since taken_until"),
    )
    op.create_index("ix_market_company", "market_boards", ["company_key"])
    partial_index("ix_market_due", "market_boards", ["spider", "priority", "due_at"], "watched")
    op.create_table(
        "market_vendors",
        sa.Column("spider", sa.Text, primary_key=True),
        *required(sa.Double, "rest_until pause_until set_back_at read_at"),
        *required(sa.Integer, "setbacks failures"),
        *required(sa.Boolean, "told"),
        *optional(sa.Double, "failing_since"),
        *optional(sa.Text, "error"),
    )
    op.create_table(
        "market_requests",
        sa.Column("spider", sa.Text, primary_key=True),
        sa.Column("hour", sa.Double, primary_key=True),
        *required(sa.Integer, "requests on_matched"),
    )


def _flag(name: str, default: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=default)


def _key_to(target: str, name: str) -> sa.Column[int]:
    return sa.Column(name, _KEY, sa.ForeignKey(target), primary_key=True, autoincrement=False)


STEPS: list[Callable[["Operations"], None]] = [_to_format_2, _to_format_3]
