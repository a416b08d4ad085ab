"""Decompression that refuses a cut stream, and stops at the size limit."""

import zlib
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.limits import RESPONSE_BYTES

_STEP = 1024 * 1024
_MOST_MEMBERS = 10_000


def decompress(body: bytes, encodings: str) -> bytes:
    """`encodings` is a Content-Encoding. A name that is no compression, like `utf-8`, is noise."""
    for name in reversed(encodings.lower().replace(" ", "").split(",")[:5]):
        if body and name in _DECODERS:
            pieces, size = [], 0
            try:
                for piece in _DECODERS[name](body):
                    pieces.append(piece)
                    size += len(piece)
                    if size > RESPONSE_BYTES:
                        raise too_large()
            except Unreadable:
                raise
            except Exception as error:  # Each library has an error class of its own.
                raise Unreadable("body_cut", f"its {name} data is damaged: {error}") from None
            body = b"".join(pieces)
    return body


def too_large() -> Unreadable:
    return Unreadable("limit_exceeded", f"a response is over {RESPONSE_BYTES // 2**20} MB")


def _cut() -> Unreadable:
    return Unreadable("body_cut", "its compressed data stops before the end")


def _frames(data: bytes, start: Callable[[], Any], magic: bytes | None) -> Iterator[bytes]:
    """Streams of the `zlib` kind. Another may follow the first, if it begins with `magic`."""
    for _ in range(_MOST_MEMBERS):
        stream = start()
        while not stream.eof:
            piece = stream.decompress(data, _STEP)
            data = getattr(stream, "unconsumed_tail", b"")
            if not (piece or data or stream.eof):
                raise _cut()
            yield piece
        data = stream.unused_data
        if not (magic and data and magic.startswith(data[: len(magic)])):
            return
    raise Unreadable("limit_exceeded", f"a response has over {_MOST_MEMBERS:,} compressed parts")


def _gzip(data: bytes) -> Iterator[bytes]:
    return _frames(data, lambda: zlib.decompressobj(16 + zlib.MAX_WBITS), b"\x1f\x8b")


def _deflate(data: bytes) -> Iterator[bytes]:
    has_header = data[0] & 0x0F == 8 and int.from_bytes(data[:2]) % 31 == 0
    bits = zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS
    return _frames(data, lambda: zlib.decompressobj(bits), None)


def _zstd(data: bytes) -> Iterator[bytes]:
    try:
        zstd = import_module("compression.zstd")
    except ImportError:
        zstd = import_module("backports.zstd")
    return _frames(data, zstd.ZstdDecompressor, b"\x28\xb5\x2f\xfd")


def _brotli(data: bytes) -> Iterator[bytes]:
    stream = import_module("brotli").Decompressor()
    while not stream.is_finished():
        piece = stream.process(data, output_buffer_limit=_STEP)
        data = b""
        if not piece and not stream.is_finished():
            raise _cut()
        yield piece


_DECODERS = {"gzip": _gzip, "x-gzip": _gzip, "deflate": _deflate, "br": _brotli, "zstd": _zstd}
