"""Proposing how a broken source can be read again, and writing that down when asked to."""

import re
from collections.abc import Mapping
from typing import Any

from jobmonitor.config.editing import Tables, editing, inline
from jobmonitor.config.validation import vendors_of
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.discovery.additions import with_origin
from jobmonitor.discovery.addresses import web_address
from jobmonitor.discovery.findings import NothingFound, SourceTable
from jobmonitor.discovery.repair.keeping import on_origin, sent_to
from jobmonitor.discovery.repair.known import RepairTrial
from jobmonitor.discovery.repair.search import RepairSearch
from jobmonitor.discovery.searches import Discovery
from jobmonitor.proposals.known import Known
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import find_postings


def find_repair(
    workspace: Workspace, name: str, url: str | None = None, origin: str | None = None
) -> Json:
    """Crawls, and changes nothing. `url` is the careers page, and `origin` is as for `add`."""
    config = workspace.config()
    source, written = config.source(name), config.written["sources"][name]
    page = web_address(url) if url else None
    if url and (not page or "@" in page.split("/")[2]):
        raise UserError("Give the careers page as a web address, with no login in it.")
    table, known = dict(config.top.sources[name]), _last_listed(workspace, name)
    search = RepairSearch(source, table, known, vendors_of(config))
    origin = origin or source.origin
    report: Json = {"result": "not_found", "before": written, "after": None}
    try:
        Discovery(config, origin).carry_out(sent_to(source.origin, search.steps(page)))
    except NothingFound as error:
        report |= {"message": f"Nothing is proposed: {error}.", **_figures(known, None)}
        return {"source": name, **config.secrets.redact_all(report)}
    current, best = search.current, search.best
    if best and best.is_convincing and (best.merit > current.merit or _has_moved(best, table, url)):
        new = on_origin(source.origin, with_origin(best.found.table, origin))
        report |= {"result": "proposed", "after": _as_written(written, table, new)}
        report |= {"message": _about(best, current), **_figures(known, best)}
    elif not current.faults and (current.is_convincing or not known):
        report |= {"result": "works", "message": "It works as it is.", **_figures(known, current)}
    else:
        report |= {"message": _why_not(search, url), **_figures(known, None)}
    return {"source": name, **config.secrets.redact_all(report)}


def new_board_of(workspace: Workspace, name: str) -> str | None:
    """Where a source's postings are now, in a sentence. Crawls, and changes nothing."""
    found = find_repair(workspace, name)
    if found["result"] != "proposed":
        return None
    table = found["after"]
    where = (
        table["url"] if "board" not in table else f'the {table["spider"]} board "{table["board"]}"'
    )
    share = f"{found['recovered']:,} of {found['known']:,}"
    return f"Its jobs seem to have moved to {where}, which lists {share} of them."


def apply_repair(workspace: Workspace, found: Json) -> Json:
    """Write what `find_repair` proposed into the config. The source's next run does the rest."""
    config, name = workspace.config(), found["source"]
    if found["result"] != "proposed" or config.path is None:
        raise UserError(f"No repair of {name} was proposed, so there is none to apply.")
    before, after = found["before"], found["after"] | {"repaired": iso(workspace.clock())}
    with editing(config.path) as file:
        if config.secrets.redact_all(file.section("sources").get(name)) != before:
            raise UserError(f"{name} was edited meanwhile. Nothing was changed; repair it again.")
        file.change("sources", [name], lambda sources, _: _edit(sources[name], before, after))
    return found | {"result": "applied", "after": after}


def _edit(table: Tables, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    """Key by key, so that the others keep their comments, and their secrets."""
    for key in before.keys() - after.keys():
        del table[key]
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            _edit(table[key], before[key], value)
        elif value != before.get(key):
            table[key] = inline(value)


def _last_listed(workspace: Workspace, name: str) -> Known:
    """The open postings. A board that was left behind empty has closed them all together."""
    store = workspace.store()
    if postings := list(find_postings(store, PostingFilter(source=name))):
        return Known(postings[::-1])
    closed = list(find_postings(store, PostingFilter(source=name, state="deleted")))
    last = max((each["last_seen"] for each in closed), default=None)
    return Known([each for each in reversed(closed) if each["last_seen"] == last])


def _has_moved(best: RepairTrial, table: SourceTable, careers_page: str | None) -> bool:
    """An old board may go on working for a while, though the careers page shows another."""
    is_another = any(best.found.table.get(key) != table.get(key) for key in ("spider", "url"))
    return bool(careers_page) and (is_another or "board" in best.found.table)


def _as_written(written: SourceTable, filled_in: SourceTable, new: SourceTable) -> SourceTable:
    """`new`, with each `${NAME}` of the values that stay, and without what is off by default."""
    kept = {key: written[key] for key in written if key in new and new[key] == filled_in[key]}
    order = [*(key for key in written if key in new), *new]
    return {key: kept.get(key, new[key]) for key in order if key in kept or new[key] is not False}


def _figures(known: Known, trial: RepairTrial | None) -> Json:
    if trial is None:
        return {"known": len(known), "recovered": 0, "listed": 0} | {
            key: [] for key in ("new", "quiet", "missing")
        }
    titles = {each["id"]: each["title"] for each in trial.found.postings}
    found = set(trial.carried.same.values())
    return {
        "known": len(known),
        "recovered": trial.recovered,
        "listed": trial.listed,
        "new": [titles[key] for key in trial.carried.new],
        "quiet": [titles[key] for key in trial.carried.quiet],
        "missing": [each["title"] for each in known.postings if each["id"] not in found],
    }


def _about(best: RepairTrial, current: RepairTrial) -> str:
    said = _causes(current)[:1]
    said.append(f"{_name_of(best)} {_recovers(best)}.")
    said += filter(None, [best.found.message, *best.faults])
    if signs := (best.found.run["evidence"] or {}).get("signs_of_more"):
        said.append(f"The list may go on ({signs[0]}): compare it with the page.")
    elif not best.found.run["discovery_complete"] and not best.faults:
        said.append("It reads only a part of the list, so it will see no closings.")
    return " ".join(said)


def _why_not(search: RepairSearch, careers_page: str | None) -> str:
    said = _causes(search.current)[:1]
    if search.may_be_down and not careers_page:
        said.append("The board may only be down.")
    elif search.best and search.best.listed:
        said.append(f"{_name_of(search.best)} {_recovers(search.best)}, which is too few.")
        said.append("If it is right all the same, `jobmonitor add` it as a new source.")
    else:
        said.append("Its postings were found nowhere else.")
    return " ".join(said)


def _causes(trial: RepairTrial) -> list[str]:
    """Without the advice that follows a reason's first sentence: this is the next step."""
    faults = [re.split(r"(?<=\.) (?=[A-Z])", fault)[0] for fault in trial.faults]
    return faults or ([] if trial.is_convincing else [f"It {_recovers(trial)}."])


def _name_of(trial: RepairTrial) -> str:
    table = trial.found.table
    if "board" in table:
        return f'The {table["spider"]} board "{table["board"]}"'
    return f"Reading {table['url']} with `{table['spider']}`"


def _recovers(trial: RepairTrial) -> str:
    if not trial.known:
        return f"lists {trial.listed:,}, and no earlier postings are known to compare them with"
    return f"recovers {trial.recovered:,} of {len(trial.known):,} known postings"
