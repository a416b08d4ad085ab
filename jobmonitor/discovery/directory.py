"""A table of companies' names and their careers addresses, of the user's choosing."""

from jobmonitor.config.vendors import Vendors
from jobmonitor.core.companies import name_key
from jobmonitor.core.errors import UserError
from jobmonitor.discovery.additions import BoardKey, from_url, key_of
from jobmonitor.discovery.lists.rows import read_list

MOST_FOR_A_NAME = 5


class Directory:
    def __init__(self, data: bytes, name: object, vendors: Vendors) -> None:
        self._vendors = vendors
        self._urls: dict[str, dict[BoardKey, str]] = {}
        for entry in read_list(data, name, vendors).entries:
            if entry.company and (row := from_url(entry, vendors)).address:
                board = key_of(row.table or {"url": row.address}, vendors)
                self._urls.setdefault(name_key(entry.company), {}).setdefault(board, row.address)
        if not self._urls:
            raise UserError(
                f"{name} is no directory. Give it a column of companies' names and one of URLs."
            )

    def urls_of(self, company: str) -> list[str]:
        """One for each of its boards; or, if it has none, its other pages."""
        urls = list(self._urls.get(name_key(company), {}).values())
        boards = [url for url in urls if self._vendors.board_of(url)]
        return boards[:MOST_FOR_A_NAME] or urls[:1]
