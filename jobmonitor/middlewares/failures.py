"""Plain causes for what goes wrong in a download."""

import errno
import re
import socket

from scrapy import exceptions
from twisted.internet.error import ConnectError, NoRouteError

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.health import offline
from jobmonitor.core.times import span
from jobmonitor.extract.decompress import too_large

_CERTIFICATE = re.compile(r"certificate|VerificationError|DNSMismatch|IPAddressMismatch", re.I)
_NO_ROUTE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL)


def name_not_found(name: str, error: OSError | None = None) -> Unreadable:
    detail = f"the name {name} {offline.NAME_NOT_FOUND}"
    if isinstance(error, TimeoutError) or (error and error.errno == socket.EAI_AGAIN):
        detail += f", because {offline.NO_NAME_SERVICE}"
    return Unreadable("connection_failed", detail)


def explain(error: Exception, host: str, timeout: float) -> Unreadable:
    for reason in getattr(error.__cause__, "reasons", ()):  # What stopped Twisted's parser.
        if isinstance(reason.value, Unreadable):
            return Unreadable(reason.value.code, reason.value.detail)
    text = f"{error} {error.__cause__!r} {getattr(error.__cause__, 'reasons', '')}"
    if isinstance(error, exceptions.DownloadTimeoutError | TimeoutError):
        return Unreadable("timeout", f"{host} took over {span(timeout)}")
    if isinstance(error, exceptions.ResponseDataLossError):
        return Unreadable("body_cut", "the connection closed before the whole page had come")
    if isinstance(error, exceptions.DownloadCancelledError):
        return too_large()
    if isinstance(error, exceptions.DownloadConnectionRefusedError):
        return Unreadable("connection_failed", f"{host} refused it")
    if isinstance(error, exceptions.CannotResolveHostError):
        return name_not_found(host)
    if isinstance(error, NoRouteError) or (
        isinstance(error, ConnectError) and error.osError in _NO_ROUTE
    ):
        return Unreadable("connection_failed", f"{offline.NO_ROUTE} to {host}")
    if _CERTIFICATE.search(text):
        return Unreadable("bad_certificate", host)
    if "SSL" in text:
        return Unreadable("connection_failed", f"no secure connection could be made to {host}")
    if isinstance(error, exceptions.DownloadFailedError):
        return Unreadable("connection_failed", f"{host} closed it without a proper answer")
    return Unreadable("connection_failed", f"{host}: {error or type(error).__name__}")
