"""Keeping secrets out of what we log, store and show."""

import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import quote, quote_plus

_URL_PASSWORD = re.compile(r"(://[^/:@\s]*:)[^/\s]+@")
_SHORTEST = 5  # Anything shorter, such as a port, would blank out ordinary text.
_CUT = "…"
_SHORTEST_START = 3
_NAMES_A_SECRET = re.compile(
    r"KEY|TOKEN|SECRET|PASS|PWD|AUTH|SIG|CRED|COOKIE|SESSION", re.IGNORECASE
)
_ORDINARY = re.compile(r"\d{1,6}|[^\W\d_]{1,15}(?:[ ,_+-]+[^\W\d_]{1,15})*")
_IN_A_PATH = re.compile(r"https?://[^/?#]+/(?=[^?#]*\$\{\w+\})")


def shortened(text: str, longest: int) -> str:
    """A quotation of at most so many characters. `redact` finds a secret that this cuts in two."""
    return text if len(text) <= longest else text[: longest - 1] + _CUT


def link_to_show(link: str | None) -> str | None:
    """A link with `${NAME}` in its path does not open, so it gives way to its site's address."""
    site = _IN_A_PATH.match(link) if link and "${" in link else None
    return site[0] if site else link


@dataclass(frozen=True, slots=True)
class Secrets:
    """Secret values, each with the placeholder to show for it."""

    placeholders: Mapping[str, str] = field(default_factory=dict, repr=False)

    def redact(self, text: str) -> str:
        text = self._replaced(text)
        if _CUT in text:
            *cut, rest = text.split(_CUT)
            text = _CUT.join([*map(self._without_last_start, cut), rest])
        return _URL_PASSWORD.sub(r"\1***@", text) if "@" in text else text

    def sent_in(self, request: str) -> "Secrets":
        """Those that a board is sent, and may repeat. A town in `${CITY}` is left as it is."""
        sent = {
            value: shown
            for value, shown in self.placeholders.items()
            if len(value) >= _SHORTEST and any(form in request for form in _forms(value))
            if _NAMES_A_SECRET.search(shown) or not _ORDINARY.fullmatch(value)
        }
        return Secrets(sent)

    def replace_in(self, value: Any) -> Any:
        """A posting's field with each whole secret replaced, and nothing else touched."""
        if isinstance(value, dict):
            return {key: self.replace_in(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self.replace_in, value))
        return self._replaced(value) if isinstance(value, str) else value

    def _replaced(self, text: str) -> str:
        for value in sorted(self.placeholders, key=len, reverse=True):
            if len(value) >= _SHORTEST:
                for form in _forms(value):
                    text = text.replace(form, self.placeholders[value])
        return text

    def _without_last_start(self, text: str) -> str:
        """`text` with a placeholder for the longest start of a secret that it ends in."""
        starts = [
            (length, placeholder)
            for value, placeholder in self.placeholders.items()
            if len(value) >= _SHORTEST
            for form in _forms(value)
            if form[:_SHORTEST_START] in text[-len(form) :]
            for length in range(_SHORTEST_START, len(form))
            if text.endswith(form[:length])
        ]
        if not starts:
            return text
        length, placeholder = max(starts)
        return text[:-length] + placeholder

    def redact_all(self, value: Any) -> Any:
        """Redact every string in a structure that JSON could hold."""
        if isinstance(value, str):
            return self.redact(value)
        if isinstance(value, list):
            return [self.redact_all(part) for part in value]
        if isinstance(value, dict):
            return {key: self.redact_all(part) for key, part in value.items()}
        return value


@lru_cache(maxsize=4096)
def _forms(value: str) -> tuple[str, ...]:
    """The secret as it is, and as a URL, a page or JSON would echo it."""
    in_json = json.dumps(value)[1:-1]
    in_urls = (quote(value), quote(value, safe=""), quote_plus(value))
    in_bodies = (html.escape(value), in_json, in_json.replace("/", "\\/"))
    return tuple(dict.fromkeys((value, *in_urls, *in_bodies)))
