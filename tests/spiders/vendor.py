"""A vendor's board on loopback, as the only source of a project."""

import json
from pathlib import Path

from jobmonitor.testing.fixtures import first_for, load_fixtures
from jobmonitor.testing.server import Answer
from tests.kit.project import HOOK

ROOT = Path(__file__).resolve().parents[2]
EVERYTHING = {"all": {"on": ["added", "restored", "modified", "deleted"]}}


class Vendor:
    """Serves a spider's fixtures. `files` has their JSON for a test to edit; routes come first."""

    def __init__(self, project, server, spider, **keys):
        self.project, self.server = project, server
        self.folder = ROOT / "fixtures" / spider
        self.fixtures = load_fixtures(self.folder)
        self.path = self.fixtures.normal[0].path
        self.files = {p.name: json.loads(p.read_bytes()) for p in self.folder.glob("*.json")}
        server.fallback = self._answer
        source = self.fixtures.source | {"spider": spider, "origin": server.origin} | keys
        project.configure(sources={"acme": source}, channels={"hook": HOOK}, alerts=EVERYTHING)

    def lists(self, answer):
        self.server.routes[self.path] = answer

    def look(self, after="30m"):
        self.server.asked.clear()
        return self.project.look(after)

    def baseline(self):
        run = self.look()
        assert (run["outcome"], run["baseline"]) == ("complete", True), run["reasons"]
        return run

    @property
    def postings(self):
        return {posting["id"]: posting for posting in self.project.json("jobs")}

    def _answer(self, asked):
        reply = first_for(asked, self.fixtures.normal)
        if reply is None:
            return Answer(status=404)
        return self.files[reply.file] if reply.file in self.files else reply.answer(self.folder)
