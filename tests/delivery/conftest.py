import socket
import ssl

import pytest
import trustme

from tests.kit.project import job


class Board:
    """A source past its baseline, whose postings a test opens, edits and closes."""

    def __init__(self, project, name="acme"):
        self.project, self.name, self.postings = project, name, {"old": job(f"{name}-old")}
        self.look()

    def look(self):
        return self.project.observe(self.name, self.postings)

    def post(self, *keys, **fields):
        self.postings |= {key: job(key, **fields) for key in keys}
        self.look()

    def close(self, *keys):
        for key in keys:
            del self.postings[key]
        self.look()
        self.project.clock.advance("10m")
        self.look()


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    """Apprise knows real services' addresses; no test may reach one."""
    resolve = socket.getaddrinfo

    def loopback_only(host, *args, **options):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror(socket.EAI_NONAME, "not loopback")
        return resolve(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def board():
    return Board


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def tls(authority, tmp_path, monkeypatch):
    """A server's context, whose authority this process trusts."""
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context
