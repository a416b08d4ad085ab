"""Calls to a Scrapyd node, with a mock in its place."""

import json

import pytest

from jobmonitor.fleet.nodes import Node, NodeError
from tests.kit.hook import HookServer


def test_a_private_authority_is_trusted_only_if_named(tls, monkeypatch, tmp_path):
    with HookServer(tls) as scrapyd:
        scrapyd.body = b'{"status": "ok", "running": [{"id": "a"}]}'
        node = Node(scrapyd.url)
        assert node.survey().running == {"a"}
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
        assert "SSL_CERT_FILE names" in node.survey().error
        monkeypatch.delenv("SSL_CERT_FILE")
        assert "certificate is not trusted" in node.survey().error


def test_a_password_is_hidden_where_the_quotation_cuts_it(hook):
    hook.body = json.dumps({"status": "error", "message": "." * 288 + "correct-horse-9"}).encode()
    with pytest.raises(NodeError, match=r"\.\*\*\*…$"):
        Node(hook.url, ("me", "correct-horse-9")).call("listjobs")
