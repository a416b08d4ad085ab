"""What must not be in a recording: the user's secrets, and the tokens that a board hands out.

Each gets a stand-in of its own, the same in requests and in replies, so that they still fit.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import unquote, unquote_plus, urlsplit

from jobmonitor.config import Source
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.urls import is_web_url, origin_of, parameters

_NAME = r"token|secret|passw(?:or)?d|api.?key|access.?key|authori[sz]ation|[cx]srf|session.?id"
_SECRET_NAME = re.compile(rf"{_NAME}|^(?:key|auth|sig|signature)$", re.IGNORECASE)
_VALUE = r"([\w.~+/=%-]{12,})"
_IN_TEXT = (
    re.compile(rf"""(?:{_NAME})\\?["']?\s?[:=]\s?\\?["']{_VALUE}\\?["']""", re.IGNORECASE),
    re.compile(rf"(?:{_NAME})=([\w.~+%-]{{12,}})", re.IGNORECASE),
    re.compile(rf"""(?:{_NAME})["'][^<>]{{0,80}}(?:content|value)=["']{_VALUE}""", re.IGNORECASE),
    re.compile(r"(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+)"),  # A JSON Web Token.
)
_PLAIN_HEADERS = ("Accept", "Accept-Language", "Content-Type", "Origin", "Referer", "User-Agent")
_SHORTEST_IN_A_HEADER = 8


def secrets_of(source: Source, known: Iterable[str], texts: Sequence[str]) -> Secrets:
    """`known` are values that the config or the run holds secret. `texts` are the replies."""
    in_replies = [
        value
        for text in texts
        for pattern in _IN_TEXT
        for value in pattern.findall(text)
        # A board's id is sometimes called a token, and a word with no digit is a name in a script.
        if re.search(r"\d", value) and value not in (source.board or "")
    ]
    stand_ins: dict[str, str] = {}
    for value in [*known, *_in_source(source), *in_replies]:
        stand_in = f"redacted{len(stand_ins) + 1}x"
        if not is_web_url(value):
            for spelling in (value, unquote(value), unquote_plus(value)):  # As a server reads it.
                stand_ins.setdefault(spelling, stand_in)
        elif len(rest := "/".join(value.split("/", 3)[3:])) > 1:  # The address must stay one.
            stand_ins.setdefault(value, f"{origin_of(value)}/{stand_in}")
            stand_ins.setdefault(f"/{rest}", f"/{stand_in}")
    return Secrets(stand_ins)


def _in_source(source: Source) -> Iterator[str]:
    """Secrets that were written into the config as they are."""
    address = urlsplit(source.url or "")
    yield from map(unquote, filter(None, (address.username, address.password)))
    for name, value in getattr(source, "headers", {}).items():
        if name not in _PLAIN_HEADERS:
            parts = [value, *re.split(r"[\s;=]+", value)]
            yield from (part for part in parts if len(part) >= _SHORTEST_IN_A_HEADER)
    sent = [dict(parameters(source.url or "")), getattr(source, "body", None), source.options]
    yield from (value for value in _named_secret(sent) if value not in (source.board or ""))


def _named_secret(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for part in value:
            yield from _named_secret(part)
    elif isinstance(value, dict):
        for name, part in value.items():
            if isinstance(part, str) and _SECRET_NAME.search(name):
                yield part
            yield from _named_secret(part)
