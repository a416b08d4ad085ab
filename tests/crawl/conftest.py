import pytest

from tests.kit.board import Board
from tests.kit.project import HOOK


@pytest.fixture
def board(server):
    return Board(server)


@pytest.fixture
def watch(project):
    """Configure one source with a channel, and give it a complete baseline."""

    def start(source):
        project.configure(sources={"acme": source}, channels={"hook": HOOK})
        run = project.look()
        assert (run["outcome"], run["baseline"]) == ("complete", True), run["reasons"]
        assert project.alerts() == []
        return run

    return start
