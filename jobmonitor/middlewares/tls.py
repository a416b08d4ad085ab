"""One TLS context for every connection.

Scrapy builds one for each, and each reads the system's certificates again: about 15 ms, which is
more than the rest of a quiet board's run. The host name is still checked for each connection.
"""

from typing import Any

from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer


@implementer(IPolicyForHTTPS)
class SharedContext:
    def __init__(self, policy: Any) -> None:
        self._policy = policy
        self._first: Any = None

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        self._first = self._first or self._policy.creatorForNetloc(hostname, port)
        if not hasattr(self._first, "_createConnection"):  # Twisted's own, and so it may go.
            return self._policy.creatorForNetloc(hostname, port)
        return type(self._first)(self._first._createConnection, hostname.decode("ascii"))
