import tomllib

import pytest

from jobmonitor.discovery.inquiry import Inquiry


@pytest.fixture
def sources(project):
    """Reads the sources as the file has them now."""
    return lambda: tomllib.loads(project.path.read_text("utf-8-sig")).get("sources", {})


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    """Real pages link to real sites, and names lead to real vendors. Fail before asking one."""
    run = Inquiry.run

    def run_here(inquiry, spider, source):
        assert (source.origin or source.url or "").startswith("http://127.0.0.1:")
        return run(inquiry, spider, source)

    monkeypatch.setattr(Inquiry, "run", run_here)
