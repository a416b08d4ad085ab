"""The authorities that a board's certificate may come from, on Windows and macOS.

There, Twisted's OpenSSL finds none by itself, and would refuse every https address.
"""

import os
import ssl
import sys
from contextlib import suppress

import certifi
from OpenSSL import SSL, crypto

FINDS_ITS_OWN = sys.platform not in ("win32", "darwin")


def add_authorities(context: SSL.Context) -> None:
    """Mozilla's, and those that Python finds: on Windows, an employer's or a virus scanner's."""
    if FINDS_ITS_OWN or os.environ.get("SSL_CERT_FILE"):
        return
    context.load_verify_locations(certifi.where())
    store = context.get_cert_store()
    assert store is not None
    for certificate in ssl.create_default_context().get_ca_certs(binary_form=True):
        with suppress(crypto.Error):
            store.add_cert(crypto.load_certificate(crypto.FILETYPE_ASN1, certificate))
