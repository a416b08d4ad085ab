"""A short, typeable name for a new source."""

import re
import unicodedata
from collections.abc import Container, Mapping
from itertools import chain, count
from typing import Any
from urllib.parse import urlsplit

_GENERIC = {"www", "jobs", "job", "careers", "career", "karriere", "apply", "work", "join"}
_SUFFIXES = {"co", "com", "org", "net", "ac", "gov", "edu"}


def source_name(table: Mapping[str, Any], taken: Container[str]) -> str:
    spider, parts = table["spider"], table.get("board", "").split("/")
    company = _slug(table.get("company", ""))
    if spider == "workday":
        name, apart = parts[1:]
    elif spider == "oracle":
        name, apart = company or parts[0].partition(".")[0], parts[1]
    elif spider in ("personio", "recruitee", "teamtailor"):
        name = parts[0].partition(".")[0] if f".{spider}." in parts[0] else _owner(parts[0])
        apart = spider
    elif parts[-1]:
        name, apart = parts[-1], spider
    else:
        address = urlsplit(table["url"])
        name = company or _owner(address.hostname or "")
        apart = address.path.rstrip("/").rpartition("/")[2] or spider
    name = _slug(name) or company or spider
    choices = chain([name, _slug(f"{name} {apart}")], (f"{name}-{n}" for n in count(2)))
    return next(choice for choice in choices if choice not in taken)


def _owner(host: str) -> str:
    """ "acme" for careers.acme.co.uk."""
    if not re.search(r"[a-z]", host) or ":" in host:
        return "site"
    labels = host.split(".")[:-1] or [host]
    return next((x for x in reversed(labels) if x not in _GENERIC | _SUFFIXES), labels[0])


def _slug(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[a-z0-9]+", "".join(letters).casefold()))[:60].rstrip("-")
