from tests.discovery.conftest import _only_loopback, sources

__all__ = ["_only_loopback", "sources"]
