"""Keeping secrets out of what we log, store and show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, quote_plus

_URL_PASSWORD = re.compile(r"(://[^/:@\s]*:)[^/\s]+@")
_SHORTEST = 5  # Anything shorter, such as a port, would blank out ordinary text.


@dataclass(frozen=True, slots=True)
class Secrets:
    """Secret values, each with the placeholder to show for it."""

    placeholders: Mapping[str, str] = field(default_factory=dict, repr=False)

    def redact(self, text: str) -> str:
        for value in sorted(self.placeholders, key=len, reverse=True):
            if len(value) >= _SHORTEST:
                for form in (value, quote(value), quote(value, safe=""), quote_plus(value)):
                    text = text.replace(form, self.placeholders[value])
        return _URL_PASSWORD.sub(r"\1***@", text) if "@" in text else text

    def redact_all(self, value: Any) -> Any:
        """Redact every string in a structure that JSON could hold."""
        if isinstance(value, str):
            return self.redact(value)
        if isinstance(value, list):
            return [self.redact_all(part) for part in value]
        if isinstance(value, dict):
            return {key: self.redact_all(part) for key, part in value.items()}
        return value
