"""Carrying out many searches at once, through the crawler and with its manners."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from jobmonitor.config import Config
from jobmonitor.config.validation import build_source, vendors_of
from jobmonitor.crawling import crawls
from jobmonitor.onboarding.additions import Addition, Table, with_origin
from jobmonitor.onboarding.search import NothingFound, Search, Steps, try_board
from jobmonitor.store import hosts

MOST_TRIALS = 20
"""Boards share their vendor's host, so trying a long list would take as long as a run."""


def look_at(
    additions: Sequence[Addition], config: Config, origin: str | None, tell: Callable[[str], None]
) -> None:
    """Fill in each addition that is new with what its page or its board shows."""
    fresh = [each for each in additions if each.address and each.result != "exists"]
    boards = [each for each in fresh if each.table]
    if len(boards) > MOST_TRIALS:
        tell(f"Taking {len(boards):,} boards by their address; the first run will try them.")
        fresh = [each for each in fresh if not each.table]
    if fresh:
        tell(f"Looking at {fresh[0].address if len(fresh) == 1 else f'{len(fresh):,} addresses'}")
    going: list[tuple[Addition, Steps, Any]] = [
        (each, _steps(each, config), None) for each in fresh
    ]
    waits = hosts.stored_waits(config.database, time.time) if going else {}
    while going:
        asking = [(each, steps, _advance(each, steps, answer)) for each, steps, answer in going]
        asking = [each for each in asking if each[2] is not None]
        answers = _answers([question for _, _, question in asking], config, origin, waits)
        going = [(each, steps, answers[at]) for at, (each, steps, _) in enumerate(asking)]


def _steps(addition: Addition, config: Config) -> Steps:
    if addition.table:
        return try_board(addition.table)
    return Search(addition.address or "", vendors_of(config)).steps()


def _advance(addition: Addition, steps: Steps, answer: Any) -> Any:
    """The search's next question, or None once it has ended."""
    try:
        return steps.send(answer)
    except StopIteration as end:
        addition.table, addition.run, addition.message = end.value
    except NothingFound as error:
        addition.table, addition.message = None, str(error)
    return None


def _glance(table: Table) -> Table:
    """Limits that keep a trial short. A sitemap has no titles, and may be an index of others."""
    is_sitemap = table["spider"] == "sitemap"
    return {"max_pages": 5, "max_details": 5} if is_sitemap else {"max_pages": 1, "max_details": 0}


def _answers(
    questions: list[str | Table], config: Config, origin: str | None, waits: Mapping[str, float]
) -> dict[int, Any]:
    answers: dict[int, Any] = {}
    urls = {at: url for at, url in enumerate(questions) if isinstance(url, str)}
    moved = {at: url for at, url in urls.items() if origin and vendors_of(config).knows(url)}
    direct = {at: url for at, url in urls.items() if at not in moved}
    for group, keys in ((direct, {}), (moved, {"origin": origin})):
        if distinct := list(dict.fromkeys(group.values())):
            replies = dict(
                zip(distinct, crawls.fetch(config, distinct, waits, **keys), strict=True)
            )
            answers |= {at: replies[url] for at, url in group.items()}
    sources = [
        build_source(str(at), with_origin(table, origin) | _glance(table), config)
        for at, table in enumerate(questions)
        if isinstance(table, dict)
    ]
    if sources:
        answers |= {int(run["source"]): run for run in crawls.check(config, sources, waits)}
    return answers
