"""Databases that cannot be used are refused in plain words, and left as they were."""

import sqlite3

import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from jobmonitor.core.errors import StoreError
from jobmonitor.store import key_values, open_store, schema
from jobmonitor.store.maintenance import migrations, versioning
from tests.kit.project import job


def refused(project, *words):
    result = project.cli(*words or ("status",), code=2)
    assert "Traceback" not in result.output
    return result.stderr


@pytest.fixture
def filled(project):
    project.observe("acme", {str(key): job(key) for key in range(50)})
    project.close()
    return project.folder / "jobmonitor.db"


def test_a_newer_database_is_refused_untouched(project, filled):
    with sqlite3.connect(filled) as database:
        database.execute("UPDATE schema_version SET version = version + 1")
    database.close()
    before = filled.read_bytes()
    assert "Upgrade jobmonitor" in refused(project)
    assert filled.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"not a database" * 99, lambda data: data[:200] + bytes(len(data) - 200)],
)
def test_a_damaged_database_is_refused_untouched(project, filled, damage):
    filled.write_bytes(before := damage(filled.read_bytes()))
    assert "Restore a backup" in refused(project)
    assert filled.read_bytes() == before


def test_another_programs_database_is_left_alone(project):
    with sqlite3.connect(project.database) as database:
        database.execute("CREATE TABLE recipes (name)")
    database.close()
    before = (project.folder / "jobmonitor.db").read_bytes()
    assert "is not jobmonitor's" in refused(project)
    assert (project.folder / "jobmonitor.db").read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(project):
    project.configure(database=str(project.path / "inside-a-file.db"))
    assert "that you may write there" in refused(project)


def test_a_server_that_is_away_is_named_without_its_password(project, postgres):
    project.configure(database=f"postgresql://me:hunter2x@/db?host={project.folder}")
    said = refused(project)
    assert "can be reached" in said
    assert "hunter2x" not in said


def test_sqlite_runs_in_wal_with_foreign_keys(project):
    with project.store.read() as conn:
        pragmas = ("journal_mode", "foreign_keys", "busy_timeout")
        found = [conn.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    assert found == ["wal", 1, 60_000]


def test_a_write_that_failed_leaves_nothing_to_the_next_and_closing_lets_go_of_the_file(project):
    def add(name, *, then=lambda: None):
        with project.store.write() as conn:
            conn.execute(sa.insert(schema.sources), {"name": name})
            then()

    add("first")
    with pytest.raises(ZeroDivisionError):
        add("lost", then=lambda: 1 / 0)
    add("last")
    with project.store.read() as conn:
        assert set(conn.scalars(sa.select(schema.sources.c.name))) == {"first", "last"}
    project.close()
    assert not list(project.folder.glob("*-wal"))


class TestMigrations:
    @pytest.fixture
    def behind(self, any_project, monkeypatch):
        any_project.observe("acme", {"1": job(1)})

        def step(operations):
            operations.add_column("sources", sa.Column("note", sa.Text))

        monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])
        return any_project

    def columns(self, project):
        with project.store.read() as conn:
            return [column["name"] for column in sa.inspect(conn).get_columns("sources")]

    def test_a_step_runs_once_and_keeps_the_data(self, behind):
        if not behind.store.is_sqlite:
            with pytest.raises(StoreError, match="jobmonitor db upgrade"):
                open_store(behind.database)
            versioning.upgrade(behind.store)
        for _ in range(2):
            open_store(behind.database).close()
        assert "note" in self.columns(behind)
        assert behind.states() == {"1": "active"}

    def test_a_step_that_fails_leaves_the_old_format_whole(self, behind):
        migrations.STEPS.append(lambda operations: operations.drop_table("no_such_table"))
        with pytest.raises(StoreError):
            versioning.upgrade(behind.store)
        assert "note" not in self.columns(behind)
        with behind.store.read() as conn:
            assert conn.scalar(sa.select(schema.schema_version)) == versioning.current_version() - 2


def test_an_sqlite_that_could_send_no_alert_is_refused(project, monkeypatch):
    project.configure()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    said = " ".join(project.cli("send", code=2).stderr.split())
    assert "has SQLite 3.34.1, and jobmonitor needs 3.35 or later" in said
    assert not list(project.folder.glob("*.db"))


@pytest.mark.parametrize(
    ("key", "title", "migrated"),
    [
        ("R&amp;D | Lead | Oslo", "R&D | Lead", "R&D | Lead | Oslo"),
        ("R&amp;D&nbsp;Lead", "R&amp;D&nbsp;Lead", "R&D Lead"),
        ("R&amp;D | Tyne &amp; Wear", "R&D", "R&D | Tyne &amp; Wear"),  # Runs decode no place.
        ("a&amp;b", "Cook", "a&amp;b"),  # The board's own id.
        ("Q&amp;A", "Q&A", "Q&amp;A"),  # Another posting has the decoded one.
    ],
)
def test_only_the_title_in_an_id_loses_its_entities(project, key, title, migrated):
    project.observe("acme", {key: job("a", title=title), "Q&A": job("b", title="Q&A")})
    with project.store.write() as conn:
        migrations._decode_titles_in_ids(Operations(MigrationContext.configure(conn)))
    assert project.states().keys() == {migrated, "Q&A"}


@pytest.mark.parametrize(
    ("version", "has_race"),
    [((3, 40, 1), True), ((3, 44, 6), False), ((3, 50, 6), True), ((3, 51, 3), False)],
)
def test_where_checkpoints_can_race_a_write_we_make_our_own(
    tmp_path, monkeypatch, version, has_race
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    with open_store(str(tmp_path / "jobs.db")) as store:
        for number in range(30):
            with store.write() as conn:
                key_values.put_in(store, conn, f"filler {number}", "x" * 1_000_000)
                is_automatic = conn.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar()
        assert bool(is_automatic) != has_race
        assert (tmp_path / "jobs.db-wal").stat().st_size < 11_000_000
        assert (tmp_path / "jobs.db").stat().st_size > 20_000_000
