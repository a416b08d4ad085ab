"""URLs as people paste them."""

import re
from functools import lru_cache
from urllib.parse import quote, urlsplit

from jobmonitor.core.urls import host_of, is_local_name, is_web_url

INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)

_WRAPPING = "\"'<>“”‘’«»`"
_SCHEME = re.compile(r"https?://", re.IGNORECASE)
_LOCAL = r"localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\]"
_BARE = re.compile(
    rf"(?://)?(?:({_LOCAL})|(?:[\w-]+\.)+[^\W\d_][\w-]+)(?::\d+)?(?:[/?#]|$)", re.IGNORECASE
)


def has_scheme(text: str) -> bool:
    return bool(_SCHEME.match(text.lstrip(_WRAPPING)))


@lru_cache(maxsize=256)  # Reading a list asks about each cell several times.
def web_address(text: str) -> str | None:
    """`text` as a full URL, or None if it is not one."""
    url = INVISIBLE.sub("", text).strip().rstrip(",;").strip(_WRAPPING).strip()
    if not _SCHEME.match(url):
        if not (bare := _BARE.match(url)):
            return None
        url = f"{'http' if bare[1] else 'https'}://{url.removeprefix('//')}"
    if not url.isprintable() or " " in url.split("/")[2] or not is_web_url(url):
        return None
    # Braces are quoted so that the config never reads a pasted `${NAME}` from the environment.
    return re.sub(r"[ {}]", lambda found: quote(found[0]), url)


def is_local(url: str) -> bool:
    return is_local_name(urlsplit(f"//{host_of(url)}").hostname or "")
