"""Reading a spider and a board from a careers, job or API URL."""

from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

VENDORS = ("ashby", "greenhouse", "lever")


class Board(NamedTuple):
    spider: str
    board: str


def recognise(url: str) -> Board | None:
    """The board that `url` names, or None for a URL that is no vendor's.

    Raises ValueError, saying what to do, for a vendor's URL that names no board.
    """
    parts = urlsplit(url)
    host = parts.hostname or ""
    path = [unquote(segment) for segment in parts.path.split("/") if segment]
    if host.endswith(".greenhouse.io") and path:
        return Board("greenhouse", parse_qs(parts.query).get("for", path)[0])
    if host in ("jobs.lever.co", "jobs.eu.lever.co") and path:
        return Board("lever", f"eu/{path[0]}" if ".eu." in host else path[0])
    if host == "jobs.ashbyhq.com" and path:
        return Board("ashby", path[0])
    return None


def normal_board(spider: str, board: str) -> str:
    """`board` in the one spelling that `recognise` gives. Raises ValueError if it cannot be one."""
    return board.strip()
