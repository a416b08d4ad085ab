"""A user's folder: a config, a database, and the commands run on them."""

import json
import os
import subprocess
import sys
import tempfile
import uuid
from functools import cache
from pathlib import Path

import tomli_w
from click.testing import CliRunner

from jobmonitor.cli import cli
from jobmonitor.config import load_config
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings.content import Job
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.runtime.crawls import crawl
from jobmonitor.runtime.gate import Pace
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import leases, open_store
from jobmonitor.store.sources import recording
from jobmonitor.store.sources.roster import follow_config
from tests.kit.system import OWN_CONSOLE

HOOK = {"type": "webhook", "url": "http://127.0.0.1:9/never-called"}


def job(key, **fields):
    """A posting's content."""
    usual = {"title": f"Engineer {key}", "url": f"https://jobs.example/{key}"}
    return Job(**(usual | fields)).as_content()


def codes(run):
    return [reason["code"] for reason in run["reasons"]]


def changed(run):
    return {kind: count for kind, count in run["changes"].items() if count}


def record(store, lease, terms, routing, run):
    """Plan a run and commit it, as the diff and outbox pipelines do."""
    return recording.record(store, lease, routing, plan(lease.known, lease.schedule, terms, run))


@cache
def _new_database():
    """The bytes of a new SQLite database. Writing them is far quicker than creating its tables."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "new.db")
        open_store(str(path)).close()
        return path.read_bytes()


class _LentWorkspace(Workspace):
    """Gives a command the project's open database, which then stays open."""

    @classmethod
    def over(cls, project):
        config = project.config
        follow_config(config, project.store, adopt=False)
        return cls.of(config, project.store)

    def close(self):
        pass


class Project:
    def __init__(self, folder, clock, database=None):
        self.folder, self.clock = folder, clock
        self.path = folder / "jobmonitor.toml"
        self.database = database or str(folder / "jobmonitor.db")
        self.tables = {"database": self.database, "defaults": {"delay": "0s", "retries": 0}}
        self._store = None
        self._new_database = _new_database()  # Now, before a test can patch how one is made.
        self.configure()

    def configure(self, **tables):
        """Add to the config. A table's entries replace those of the same name."""
        for key, value in tables.items():
            is_table = isinstance(value, dict)
            self.tables[key] = self.tables.get(key, {}) | value if is_table else value
        self.path.write_text(tomli_w.dumps(self.tables), encoding="utf-8")

    @property
    def config(self):
        return load_config(self.path)

    @property
    def store(self):
        if self._store is None:
            if "://" not in self.database and not os.path.exists(self.database):
                Path(self.database).write_bytes(self._new_database)
            self._store = open_store(self.database, self.clock)
        return self._store

    @property
    def workspace(self):
        return Workspace.of(self.config, self.store)

    def close(self):
        if self._store:
            self._store.close()

    def observe(self, source, postings, reasons=(), run_id=None, evidence=None):
        """Record a run without crawling. `postings` maps ids to content, or None for a failure."""
        config = self.config
        policy = config.sources.get(source, config.defaults)
        seen = {
            key: ListedPosting(DetailStatus.READ, content)
            if content
            else ListedPosting(DetailStatus.FAILED)
            for key, content in postings.items()
        }
        verdict = Verdict(tuple(Reason(code) for code in reasons), len(seen))
        run_id = run_id or uuid.uuid4().hex[:12]
        run = JudgedRun(run_id, self.clock(), verdict, seen, evidence=evidence)
        terms = RunPolicy(
            "test", policy.confirm_gap, policy.collapse_hold, policy.interval, policy.broken_after
        )
        lease = leases.acquire(self.store, source)
        return record(self.store, lease, terms, config.routing, run)

    def crawl(self, *names, settings=None):
        """Crawl through the real engine. Waits move the test's clock instead of taking time."""
        config = self.config
        sources = [config.source(name) for name in names or config.sources]
        pace = Pace(self.clock, self.clock.sleep)
        return crawl(config, self.store, sources, pace=pace, settings=settings).reports

    def look(self, after="30m", **options):
        """Let time pass, then crawl the only source. Returns its run."""
        self.clock.advance(after)
        (run,) = self.crawl(**options)
        return run

    def cli(self, *args, code=0, workspace=None, **options):
        """Run a command in this process, on the test's clock."""
        words = ["--config", str(self.path), *map(str, args)]
        workspace = workspace or Workspace(self.clock)
        result = CliRunner().invoke(cli, words, obj=workspace, catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    def json(self, *args, code=0):
        """What a command prints with `--json`. Most tests ask often, so lists share our store."""
        is_a_list = args[0] in ("jobs", "changes", "runs") and code == 0 and self._store
        workspace = _LentWorkspace.over(self) if is_a_list else None
        return json.loads(self.cli(*args, "--json", code=code, workspace=workspace).stdout)

    def states(self, source=None):
        only = ("--source", source) if source else ()
        return {row["id"]: row["state"] for row in self.json("jobs", "--state", "all", *only)}

    def alerts(self):
        """The outbox, oldest first, as (channel, kind, posting id or source)."""
        from jobmonitor.store.schema import outbox

        with self.store.read() as conn:
            rows = conn.execute(outbox.select().order_by(outbox.c.id)).all()
        return [(r.channel, r.kind, r.payload.get("posting", {}).get("id", r.source)) for r in rows]

    def start(self, *args, module="jobmonitor", env=None, **options):
        """Start `jobmonitor` or `scrapy` as a process in the project's folder."""
        return subprocess.Popen(
            [sys.executable, "-m", module, *map(str, args)],
            cwd=self.folder,
            env=os.environ | {"SCRAPY_SETTINGS_MODULE": "jobmonitor.settings"} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            creationflags=OWN_CONSOLE,
            **options,
        )

    def spawn(self, *args, code=0, **options):
        """Run such a process to its end."""
        with self.start(*args, **options) as process:
            try:
                out, err = process.communicate(timeout=120)
            finally:
                process.kill()
        assert process.returncode == code, out + err
        return subprocess.CompletedProcess(args, process.returncode, out, err)
