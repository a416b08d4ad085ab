"""A vendor's board on loopback, as the only source of a project."""

import json
from dataclasses import replace
from pathlib import Path

from sqlalchemy import select

from jobmonitor.store.schema import versions
from jobmonitor.testing.fixtures import first_for, load_fixtures
from jobmonitor.testing.server import Answer
from tests.kit.project import HOOK, codes

ROOT = Path(__file__).resolve().parents[2]
EVERYTHING = {"all": {"on": ["added", "restored", "modified", "deleted"]}}


class Vendor:
    """Serves a spider's fixtures, unless a route answers first.

    `files` has them for a test to edit: JSON as values, and HTML and XML as text.
    """

    def __init__(self, project, server, spider, **keys):
        self.project, self.server = project, server
        self.folder = ROOT / "fixtures" / spider
        self.fixtures = load_fixtures(self.folder)
        self.path = next(r.path for r in self.fixtures.normal if not (r.detail or r.lookup))
        self.files = {path.name: _content(path) for path in self.folder.iterdir()}
        server.fallback = self._answer
        address = {} if keys.keys() & {"url", "board"} else self.fixtures.source
        source = address | {"spider": spider, "origin": server.origin} | keys
        project.configure(sources={"acme": source}, channels={"hook": HOOK}, alerts=EVERYTHING)

    def lists(self, answer):
        self.server.routes[self.path] = answer

    def edit(self, file, old, new):
        assert old in self.files[file]
        self.files[file] = self.files[file].replace(old, new)

    def look(self, after="30m"):
        self.server.asked.clear()
        return self.project.look(after)

    def baseline(self):
        run = self.look()
        reasons = ["window"] if self.fixtures.window else []
        assert (codes(run), run["baseline"]) == (reasons, True), run["reasons"]
        return run

    @property
    def postings(self):
        return {posting["id"]: posting for posting in self.project.json("jobs")}

    @property
    def extras(self):
        """The `extra` of each stored version of each posting."""
        with self.project.store.read() as conn:
            return [each.get("extra", {}) for each in conn.scalars(select(versions.c.content))]

    def _answer(self, asked):
        reply = first_for(asked, self.fixtures.normal)
        if reply is None:
            return Answer(status=404)
        answer = reply.answer(self.folder)
        return replace(answer, body=self.files[reply.file]) if reply.file else answer


def _content(path):
    text = path.read_text(encoding="utf-8")
    return json.loads(text) if path.suffix == ".json" else text
