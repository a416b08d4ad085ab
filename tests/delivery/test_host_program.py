"""Sending leaves the rest of the program's `requests` and logging alone."""

import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from requests.adapters import HTTPAdapter

from jobmonitor.delivery.overhearing import overhear
from jobmonitor.delivery.transport import SendError


def test_nothing_stays_wrapped_or_filtered_after_a_send(project, hook):
    url = f"json://127.0.0.1:{hook.port}/"
    project.configure(channels={"chat": {"type": "apprise", "url": url}, "hook": hook.channel})
    hook.answer = 429, {"Retry-After": "60"}
    assert project.cli("channels", "test", code=4).stdout.count("answered 429") == 2
    assert HTTPAdapter.send.__module__ == "requests.adapters"
    assert logging.getLogger("urllib3.connectionpool").filters == []


def test_other_threads_are_not_disturbed_during_a_send(hook, caplog):
    caplog.set_level("DEBUG")
    hook.answer = 429, {"Retry-After": "60"}

    def another_send():
        with overhear("Other", 0):
            pass

    with overhear("Chat", 0) as heard, ThreadPoolExecutor(1) as host:
        assert host.submit(requests.get, f"{hook.url}/theirs").result().status_code == 429
        assert heard.error is None
        host.submit(another_send).result()
        with pytest.raises(SendError, match="Chat answered 429"):
            requests.get(f"{hook.url}/t0ken")
    assert "/theirs" in caplog.text
    assert "t0ken" not in caplog.text
