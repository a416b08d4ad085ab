"""Names for a new source: a short one to type, and its company's."""

import re
import unicodedata
from collections.abc import Container, Mapping
from itertools import chain, count
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.config.vendor import Vendor
from jobmonitor.config.vendors import Vendors
from jobmonitor.onboarding.ownership import Postings, name_in_text

_GENERIC = {"www", "jobs", "job", "careers", "career", "karriere", "apply", "work", "join"}
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_SUFFIXES = {"co", "com", "org", "net", "ac", "gov", "edu"}


def source_name(table: Mapping[str, Any], taken: Container[str], vendors: Vendors) -> str:
    """The employer's name. If that is taken, with a word that tells the two apart, or a number."""
    spider, company = table["spider"], _slug(table.get("company", ""))
    if board := table.get("board"):
        name, apart = _from_board(vendors[spider], board, company)
    else:
        address = urlsplit(table["url"])
        name = company or _owner(address.hostname or "")
        apart = address.path.rstrip("/").rpartition("/")[2] or spider
    name = _slug(name) or company or spider
    choices = chain([name, _slug(f"{name} {apart}")], (f"{name}-{n}" for n in count(2)))
    return next(choice for choice in choices if choice not in taken)


def company_name(table: Mapping[str, Any], postings: Postings, vendors: Vendors) -> str | None:
    """For a board whose vendor states none: as its postings write it, else from its address."""
    board = table.get("board")
    if not board or (vendor := vendors[table["spider"]]).names_company:
        return None
    if vendor.boards_are_codes:
        return None
    name = _from_board(vendor, board, "")[0]
    words = [word for word in re.split(r"[\s_-]+", name) if word]
    words = [word for word in words if word.lower() not in ("careers", "jobs")] or words
    return name_in_text(name, postings) or " ".join(word[0].upper() + word[1:] for word in words)


def _from_board(vendor: Vendor, board: str, company: str) -> tuple[str, str]:
    """The employer, and what tells this board from its others: its site, or else the vendor."""
    name = vendor.employer_in(board)
    may_be_own_host = vendor.host_is_board or vendor.paths_on_any_host
    if vendor.boards_are_codes and company:
        name = company
    elif _UUID.fullmatch(name):
        name = f"{vendor.name} {name[:8]}"
    elif may_be_own_host and "." in name and board.startswith(name):
        name = _owner(name)
    later_parts = board.split("/")[vendor.name_part :][1:]
    return name, later_parts[-1] if later_parts else vendor.name


def _owner(host: str) -> str:
    """ "acme" for careers.acme.co.uk."""
    if not re.search(r"[a-z]", host) or ":" in host:
        return "site"
    labels = host.split(".")[:-1] or [host]
    return next((x for x in reversed(labels) if x not in _GENERIC | _SUFFIXES), labels[0])


def _slug(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[a-z0-9]+", "".join(letters).casefold()))[:60].rstrip("-")
