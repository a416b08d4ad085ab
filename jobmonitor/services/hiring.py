"""Who hires for a rule, and what can be done about one of the market's boards."""

from typing import NamedTuple

from jobmonitor.config.market import board_key, could_be_in_market
from jobmonitor.config.values import as_list
from jobmonitor.core.errors import UserError
from jobmonitor.core.market_names import TAG
from jobmonitor.discovery.additions import Addition, settle
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.services.boards import tell_database
from jobmonitor.services.config_forms import editing_config
from jobmonitor.services.stats import stats
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.market.boards import companies_of, find_board

LATELY_DAYS = 30
_MOST_POSTINGS = 50_000


class Hirer(NamedTuple):
    """One board of a company."""

    company: str
    source: str
    open: int
    opened: int  # Lately, and while we watched.
    is_in_market: bool


def hirers(workspace: Workspace, rule: str) -> list[Hirer]:
    """Those with the most open matches first."""
    filters = {"rule": rule, "since": f"{LATELY_DAYS}d"}
    rows = stats(workspace, filters, "company", split="source", most=_MOST_POSTINGS)
    own = workspace.config().sources
    in_market = companies_of(workspace.store(), [row["source"] for row in rows])
    found = [
        Hirer(row["company"], row["source"], row["open"], row["opened"], row["source"] in in_market)
        for row in rows
        if (row["open"] or row["opened"]) and (row["source"] in own or row["source"] in in_market)
    ]
    return sorted(found, key=lambda each: (-each.open, -each.opened))


def watch_closely(workspace: Workspace, name: str) -> str:
    """Put a board of the market into the config, with its history. Returns its name there."""
    config, board = workspace.config(), find_board(workspace.store(), name)
    if config.market is None or board is None:
        raise _no_such_board(name)
    spider, _, token = board.name.partition(":")
    # The rules that wanted it as part of the market go on wanting it.
    tags = (TAG,) if any(rule.has_market_tag for rule in config.routing.rules) else ()
    entry = CompanyRow("", board.company, tags=tags)
    addition = Addition(entry, table={"spider": spider, "board": token})
    with editing_config(workspace) as file:
        settle([addition], file, config.market.origin)
        assert addition.name is not None
        for rule, table in dict(file.section("alerts")).items():
            listed = as_list(table.get("sources"))
            if board.name in listed and addition.name not in listed:
                file.set_keys("alerts", rule, {"sources": [*listed, addition.name]})
    tell_database(workspace)
    return addition.name


def set_excluded(workspace: Workspace, name: str, *, excluded: bool) -> None:
    """An excluded board is not read, and its postings leave the lists."""
    if not could_be_in_market(name) or (excluded and not find_board(workspace.store(), name)):
        raise _no_such_board(name)
    with editing_config(workspace) as file:
        if "market" not in file.tables:
            raise _no_such_board(name)
        table = dict(file.section("market"))
        was = as_list(table.pop("exclude", None))
        names = [each for each in was if board_key(each) != board_key(name)] + [name] * excluded
        file.set_table("market", table | ({"exclude": names} if names else {}))
    tell_database(workspace)


def _no_such_board(name: str) -> UserError:
    return UserError(f'The market has no board "{name[:100]}". Reload the page.')
