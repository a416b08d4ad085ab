import pytest

from tests.kit.project import HOOK


@pytest.fixture
def follow(project, server):
    """Configure one source at a path of the server, with a channel. Returns its first run."""

    def start(spider, path, **keys):
        source = {"spider": spider, "url": server.origin + path, **keys}
        project.configure(sources={"acme": source}, channels={"hook": HOOK})
        return project.look()

    return start
