"""The Dockerfile's command and health check, run without Docker."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.kit.postgres import free_port
from tests.kit.waiting import until

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text(encoding="utf-8")


def last(instruction, port):
    """Its words, for loopback and a free port."""
    words = re.findall(rf"^{instruction} [^[]*(.*)", DOCKERFILE, re.MULTILINE)[-1]
    return json.loads(words.replace("0.0.0.0", "127.0.0.1").replace("8765", str(port)))


def test_it_starts_on_an_empty_volume_and_becomes_healthy(project, monkeypatch):
    port = free_port()
    check = [sys.executable, *last("HEALTHCHECK", port)[1:]]

    def is_healthy():
        return subprocess.run(check, capture_output=True).returncode == 0

    monkeypatch.setenv("JOBMONITOR_TOKEN", "a" * 48)
    project.path.unlink()
    assert not is_healthy()
    with project.start(*last("CMD", port), "--port", port) as process:
        try:
            until(is_healthy)
            monkeypatch.setenv("JOBMONITOR_TOKEN", "b" * 48)
            assert not is_healthy()
        finally:
            process.kill()
    assert project.path.exists()
