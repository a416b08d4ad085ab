"""What becomes of each name and URL given to `add`, and what a new source is called."""

import re
import unicodedata
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, Literal
from urllib.parse import urlsplit

from jobmonitor.config import removal
from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.values import as_list
from jobmonitor.config.vendors import BUILT_IN, NoBoard, Vendor, Vendors
from jobmonitor.core.companies import name_key
from jobmonitor.core.display import without_colours
from jobmonitor.core.urls import canonical
from jobmonitor.discovery.addresses import web_address
from jobmonitor.discovery.companies import is_name
from jobmonitor.discovery.findings import Candidate, SourceTable
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.discovery.ownership import ListedPostings, name_in_text

BoardKey = tuple[str, str]

_PREVIEW_ROWS = 10
_PROPOSED_SPIDERS = ("html", "json", "jsonld", "feed", "sitemap")


@dataclass
class Addition:
    entry: CompanyRow
    address: str | None = None  # The entry's URL in full, while it is worth a look.
    table: SourceTable | None = None  # The source's keys, once we know how to read it.
    name: str | None = None
    result: Literal["added", "exists", "ambiguous", "unsure", "unrecognised"] = "unrecognised"
    message: str | None = None
    run: Mapping[str, Any] = field(default_factory=dict)  # Its trial, in `check`'s shape.
    candidates: list[Candidate] = field(default_factory=list)
    refused: str | None = None  # The reason code, where the board or its site keeps us out.
    listed_at: list[str] = field(default_factory=list)  # Its addresses in the directory.
    may_pass: bool = False  # It was not found, but a site or a vendor could not be asked.
    is_confirmed: bool = False  # The user said that its rows are the jobs.

    @property
    def is_a_name(self) -> bool:
        """Whether the company's name is all that we have."""
        return bool(self.entry.company) and not self.address

    @property
    def awaits_an_answer(self) -> bool:
        """Whether it was proposed from a company's own page, and the user has not checked it."""
        is_proposed = bool(self.run and self.table and self.table["spider"] in _PROPOSED_SPIDERS)
        return is_proposed and self.result in ("added", "unsure") and not self.is_confirmed

    @property
    def preview(self) -> list[dict[str, Any]]:
        """The first rows that its trial read."""
        postings = self.run.get("postings", ())[:_PREVIEW_ROWS]
        return [{key: each[key] for key in ("title", "locations", "url")} for each in postings]

    def take(self) -> None:
        """The user says that the proposal's rows are the jobs."""
        self.is_confirmed = True
        if self.result == "unsure":
            self.result, self.message = "added", None

    def as_json(self) -> dict[str, Any]:
        table = self.table or {}
        return {
            "url": self.entry.label,
            "company": self.entry.company or table.get("company"),
            "name": self.name,
            "spider": table.get("spider"),
            "board": table.get("board"),
            "result": self.result,
            "message": self.message,
            "refused": self.refused,
            "candidates": [candidate.as_json() for candidate in self.candidates],
            "preview": self.preview,
        }


def from_url(entry: CompanyRow, vendors: Vendors = BUILT_IN) -> Addition:
    """What the URL alone says."""
    entry = entry._replace(url=without_colours(entry.url))
    url = web_address(entry.url)
    if url is None:
        if name := next(filter(is_name, filter(None, (entry.company, entry.url))), None):
            message = "without --offline we look for a board under this name"
            return Addition(entry._replace(company=name), message=message)
        return Addition(entry, message="this is neither a web address nor a company's name")
    if login := urlsplit(url).netloc.rpartition("@")[0]:
        hidden = CompanyRow(url.replace(login, "***", 1))
        return Addition(hidden, message="it holds a login; give the address without one")
    try:
        found = vendors.recognise(url)
    except NoBoard as error:
        return Addition(entry, url, message=str(error))
    if found:
        return Addition(entry, url, found._asdict())
    message = "this is not a board we know by its address; without --offline we look at the page"
    if hints := vendors.hints_in(url):
        message = f"this looks like {hints[0].spider}; without --offline we find its board"
    return Addition(entry, url, message=vendors.with_problems(message))


def mark_known(additions: list[Addition], file: ConfigFile) -> None:
    """Point out what is in the config already, so that it needs no look."""
    known, vendors = known_sources(file), file.vendors()
    by_company = {
        name_key(table["company"]): name
        for name, table in reversed(file.section("sources").items())
        if isinstance(table, dict) and isinstance(table.get("company"), str)
    }
    for each in additions:
        name = known.get(key_of(each.table or {"url": each.address or ""}, vendors))
        if each.is_a_name and not each.table:
            name = by_company.get(name_key(each.entry.company or ""))
        if name:
            written = file.section("sources")[name]
            each.table = each.table or dict(written)
            each.name, each.result = name, "exists"
            each.message = f"paused; `jobmonitor resume {name}`" if written.get("paused") else None


def settle(additions: list[Addition], file: ConfigFile, origin: str | None) -> None:
    """Name what is new and put it into `file`."""
    mark_known(additions, file)
    _tag_known(additions, file)
    vendors = file.vendors()
    taken = {name.casefold() for name in file.section("sources")}
    names: dict[BoardKey, str] = {}
    new: dict[str, SourceTable] = {}
    removed = {key_of(b.table, vendors): b for b in reversed(removal.removed_boards(file.path))}
    for each in additions:
        if each.table is None or each.result in ("exists", "unsure"):
            continue
        if (key := key_of(each.table, vendors)) in names:
            each.name, each.result, each.message = names[key], "exists", None
            _add_tags(new[names[key]], each.entry.tags)
            continue
        if key in removed:
            each.table = _as_it_was(removed[key].table, each.table)
        postings = each.run.get("postings", ())
        stated = each.entry.company or (key in removed and each.table.get("company"))
        if company := stated or company_name(each.table, postings, vendors):
            each.table["company"] = _as_text(company)
        _add_tags(each.table, each.entry.tags)
        if each.table["spider"] in vendors and vendors[each.table["spider"]].needs_permission:
            each.refused = each.refused or (None if each.run else "robots_denied")
        each.table = with_origin(each.table, origin)
        each.name, each.result = source_name(each.table, taken, vendors), "added"
        if key in removed and removed[key].name.casefold() not in taken:
            each.name = removed[key].name
        taken.add(each.name.casefold())
        names[key], new[each.name] = each.name, each.table
    file.add_sources(new)
    for key in names.keys() & removed.keys():
        removal.list_again(file, names[key], removed[key].rules)


def _as_it_was(removed: SourceTable, found: SourceTable) -> SourceTable:
    """A board that is added again keeps its settings. A page is read as was found just now."""
    is_board = "board" in found and "url" not in removed
    kept = {key: value for key, value in removed.items() if is_board or key == "company"}
    kept.pop("paused", None)
    tags = {"tags": as_list(removed["tags"])} if "tags" in removed else {}
    return kept | found | tags


def _tag_known(additions: list[Addition], file: ConfigFile) -> None:
    """Give the sources that are there already the tags that the list has for them."""
    written = file.section("sources")
    tables: dict[str, SourceTable] = {}
    for each in additions:
        if each.result == "exists" and each.name in written and each.entry.tags:
            own = as_list(written[each.name].get("tags"))
            table = tables.setdefault(each.name, {"tags": own})
            if new := [tag for tag in each.entry.tags if not _has_tag(table, tag)]:
                _add_tags(table, tuple(new))
                each.message = "; ".join(filter(None, [each.message, f"tagged {', '.join(new)}"]))
    file.set_keys_of("sources", tables)


def _has_tag(table: SourceTable, tag: str) -> bool:
    return _as_text(tag).casefold() in map(str.casefold, table["tags"])


def _add_tags(table: SourceTable, tags: tuple[str, ...]) -> None:
    if tags:
        table["tags"] = list(dict.fromkeys([*table.get("tags", ()), *map(_as_text, tags)]))


def _as_text(text: str) -> str:
    """The config would read `${NAME}` from the environment."""
    return text.replace("${", "$ {")


def with_origin(table: SourceTable, origin: str | None) -> SourceTable:
    return table | {"origin": origin} if origin and "board" in table else table


def known_sources(file: ConfigFile) -> dict[BoardKey, str]:
    known: dict[BoardKey, str] = {}
    vendors = file.vendors()
    for name, table in file.section("sources").items():
        if isinstance(table, dict):
            known.setdefault(key_of(table, vendors), name)
            known.setdefault(key_of({"url": table.get("url", "")}, vendors), name)
    known.pop(key_of({}, vendors), None)
    return known


def key_of(table: Mapping[str, Any], vendors: Vendors) -> BoardKey:
    """Equal for two sources that read the same board or page."""
    spider, board, url = (str(table.get(key) or "") for key in ("spider", "board", "url"))
    if spider in vendors and vendors[spider].has_boards:
        with suppress(ValueError):
            return vendors.board_key(spider, vendors.normal_board(spider, board or url))
    elif not spider and (found := vendors.board_of(url)):
        return vendors.board_key(*found)
    return "", canonical(url).partition("://")[2].removeprefix("www.")


def notices(additions: list[Addition], vendors: Vendors) -> list[str]:
    """What the spiders of the added boards want their users to know."""
    added = {each.table["spider"] for each in additions if each.table and each.result == "added"}
    return [vendor.notice for vendor in vendors if vendor.notice and vendor.name in added]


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


def company_name(
    table: Mapping[str, Any], postings: ListedPostings, vendors: Vendors
) -> str | None:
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
