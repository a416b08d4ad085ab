"""Plain causes for what goes wrong in a download."""

import re

from scrapy import exceptions

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.times import span
from jobmonitor.extract.decompress import too_large

_CERTIFICATE = re.compile(r"certificate|VerificationError|DNSMismatch|IPAddressMismatch", re.I)


def explain(error: Exception, host: str, timeout: float) -> Unreadable:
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
        return Unreadable("connection_failed", f"the name {host} was not found")
    if _CERTIFICATE.search(text):
        return Unreadable("bad_certificate", host)
    if "SSL" in text:
        return Unreadable("connection_failed", f"no secure connection could be made to {host}")
    if isinstance(error, exceptions.DownloadFailedError):
        return Unreadable("connection_failed", f"{host} closed it without a proper answer")
    return Unreadable("connection_failed", f"{host}: {error or type(error).__name__}")
