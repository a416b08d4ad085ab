import tomllib

import pytest


@pytest.fixture
def sources(project):
    """Reads the sources as the file has them now."""
    return lambda: tomllib.loads(project.path.read_text("utf-8-sig")).get("sources", {})
