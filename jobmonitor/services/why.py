"""What became of a job: how far it got on the way from a board to an alert.

The answer is read from what was stored at the time. Only for a posting that no rule matched are
today's rules tried, to name the condition that it fails. Nothing is crawled.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from jobmonitor.config import Source
from jobmonitor.config.market import market_source
from jobmonitor.config.validation import vendors_of
from jobmonitor.core import links
from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.errors import UserError
from jobmonitor.core.limits import URL_CHARS
from jobmonitor.core.market_names import board_name
from jobmonitor.core.postings.posting import OPENINGS, State
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.core.urls import canonical, host_of, is_web_url
from jobmonitor.matching.findings import explain
from jobmonitor.services.marking import on_the_dashboard
from jobmonitor.services.status import market_board, status_of
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.alerts import fates
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import find_readings, postings_by_key, with_link

STAGES = {
    "not_watched": "Not watched",
    "not_listed": "Not listed",
    "baseline": "Open before you watched",
    "no_match": "No rule matched",
    "held_back": "Held back",
    "waiting": "Waiting",
    "sent": "Sent",
}

_BARE_LINK = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]\S*)?")
_MOST_RULES_NAMED = 5


def fates_of(workspace: Workspace, name: str) -> list[Json]:
    """One object for each posting that a link or SOURCE:ID names, or one that says why none is."""
    name = name.strip().strip("<>\"'").encode(errors="replace").decode().replace("\0", "")
    if len(name) > URL_CHARS:
        raise UserError(f"That is over {URL_CHARS:,} characters long. Give the job's link alone.")
    name = workspace.config(required=False).secrets.redact(name)
    # A source's name may hold a colon, and so may an id.
    named = workspace.sources_at_start_of(name)
    keys = [(source, name[len(source) + 1 :]) for source in named] + on_the_dashboard(name)
    if found := postings_by_key(workspace.store(), keys):
        return [_fate_of(workspace, posting) for posting in found.values()]
    link = f"https://{name}" if _BARE_LINK.fullmatch(name) else name
    if is_web_url(link):
        return _fates_of_link(workspace, link)
    if named:
        return [_not_listed(workspace, named[-1], None)]
    if ":" not in name or "://" in name:
        raise UserError("Give the job's link, or SOURCE:ID as `jobmonitor jobs --json` has them.")
    message = f'There is no source "{name.partition(":")[0]}". `jobmonitor status` lists them.'
    return [_fate(None, None, "not_watched", message)]


def _fates_of_link(workspace: Workspace, link: str) -> list[Json]:
    store = workspace.store()
    found, sources = postings_by_key(store, with_link(store, link)), []
    if not found:
        sources = _sources_of(workspace, link)
        keys = [(source.name, key) for source in sources for key in _keys(workspace, source, link)]
        found = postings_by_key(store, keys)
        if not found:
            spellings = {canonical(link), *(key for _, key in keys if links.is_link(key))}
            spellings.add(canonical(link, keep_fragment=True))
            found = postings_by_key(store, fates.once_linked_as(store, link, spellings))
    if found:
        return [_fate_of(workspace, posting) for posting in found.values()]
    if sources:
        return [_not_listed(workspace, sources[0].name, link)]
    message = "No source reads this board. To watch it, run `jobmonitor add` with this link."
    return [_fate(link, None, "not_watched", message)]


def _sources_of(workspace: Workspace, link: str) -> list[Source]:
    """The sources that may list the link, the likeliest first."""
    config = workspace.config(required=False)
    vendors = vendors_of(config)
    if board := vendors.board_of(link):
        wanted = vendors.board_key(*board)
        same_vendor = (s for s in config.sources.values() if s.spider == board.spider and s.board)
        own = [s for s in same_vendor if vendors.board_key(s.spider, s.board or "") == wanted]
        if own:
            return own
        listed = market_board(workspace, board_name(*board))
        if config.market and listed and listed.watched:
            return [market_source(listed.name, listed.company, config.market, config.defaults)]
    shared: dict[str, int] = {}
    latest = fates.latest_links(workspace.store())  # Postings may be on another host than the list.
    for source in config.sources.values():
        for address in filter(None, [source.url, latest.get(source.name)]):
            if _site(address) == _site(link) and vendors.board_of(address) == board:
                length = len(set(address.split("/")) & set(link.split("/")))
                shared[source.name] = max(length, shared.get(source.name, 0))
    return [config.sources[name] for name in sorted(shared, key=lambda name: -shared[name])]


def _site(link: str) -> str:
    return host_of(link).removeprefix("www.")


def _keys(workspace: Workspace, source: Source, link: str) -> Iterator[str]:
    """What the source would know the link's posting by."""
    noise, _ = fates.last_look(workspace.store(), source.name)
    yield links.without(canonical(link, source.ignore_params), noise)
    if source.board:  # A vendor's links take several forms, and each holds the id.
        for name, value in links.parts_of(canonical(link)).items():
            if name != "host" and (links.names_a_posting(name) or not links.is_parameter(name)):
                ids = {unquote(value), value.rpartition("_")[2], value.partition("-")[0]}
                yield from (key for key in ids if key not in source.board.split("/"))


def _not_listed(workspace: Workspace, source: str, link: str | None) -> Json:
    _, left_out = fates.last_look(workspace.store(), source)
    for group in left_out:
        if link and canonical(link) in map(canonical, group["examples"]):
            message = f"The page of {source} has this row, which was left out: {group['why']}."
            return _fate(link, source, "not_listed", message)
    status = status_of(workspace, source)
    if status is None or status["last_run"] is None:
        command = "market sweep" if market_board(workspace, source) else f"run {source}"
        message = f"The source {source} has not been read yet. Run `jobmonitor {command}`."
        return _fate(link, source, "not_listed", message)
    said = [f"The source {source} has never listed this job."]
    if status["health"] != "healthy":
        said.append(f"It is {status['health']}.")
    said += (reason["message"] for reason in status["reasons"])
    if status["last_good"]:
        said.append(f"Its last good look was at {_when(status['last_good'])}.")
    if not market_board(workspace, source):
        said.append(f"`jobmonitor check {source}` shows what it reads now.")
    elif status["next_run"]:
        said.append(f"The market reads it next at {_when(status['next_run'])}.")
    return _fate(link, source, "not_listed", " ".join(said))


def _fate_of(workspace: Workspace, posting: Json) -> Json:
    stage, message = _stage_of(workspace, posting)
    if posting["closed_at"]:
        message += f" It closed on {posting['closed_at'][:10]}."
    link = posting["url"] or (posting["id"] if is_web_url(posting["id"]) else None)
    named = {"id": posting["id"], "title": posting["title"]}
    return _fate(link, posting["source"], stage, message) | named


def _stage_of(workspace: Workspace, posting: Json) -> tuple[str, str]:
    store, key = workspace.store(), (posting["source"], posting["id"])
    if posting["held_back"]:
        return "held_back", posting["held_back"]["message"]
    if posting["state"] == State.REMEMBERED and fates.is_set_aside(store, *key):
        if posting["page_state"]:
            return "no_match", f"Its page is {posting['page_state']}, and no rule wants it."
        return "not_listed", "The source lists this link, but its page holds no posting."
    if posting["state"] == State.REMEMBERED and fates.has_left(store, *key):
        return "not_listed", "It was listed, but left the list before its own page could be read."
    if posting["state"] in (State.REMEMBERED, State.RESTORE_PENDING):
        return "waiting", "It is listed, and its own page has yet to be read."
    if alerts := fates.openings_told(store, *key):
        statuses = {alert.status for alert in alerts}
        stage = "held_back" if statuses == {AlertStatus.DROPPED} else "waiting"
        stage = "sent" if AlertStatus.SENT in statuses else stage
        return stage, " ".join(map(_about_alert, alerts))
    is_from_a_baseline = posting["baseline"] or posting["opened_at"] != posting["first_seen"]
    if is_from_a_baseline and fates.opened_in_silence(store, *key):
        return "baseline", (
            f"It was already listed at {_when(posting['opened_at'])}, when the source was first "
            "read as it is now set up. `jobmonitor rules send` sends the matches that are open."
        )
    return "no_match", _why_no_match(workspace, posting)


def _about_alert(alert: Any) -> str:
    if alert.status == AlertStatus.SENT:
        return f"It was sent to {alert.channel} at {_when(iso(alert.sent_at))}."
    cause = f": {alert.last_error}" if alert.last_error else ""
    if alert.status == AlertStatus.DROPPED:
        return f"Its alert to {alert.channel} was dropped{cause}."
    if alert.last_error:
        return f"Its alert has yet to reach {alert.channel}{cause}. See `jobmonitor outbox`."
    if alert.digest_at:
        return f"It is in the digest to {alert.channel} of {_when(iso(alert.digest_at))}."
    return f"Its alert to {alert.channel} is in the outbox. `jobmonitor send` sends it now."


def _why_no_match(workspace: Workspace, posting: Json) -> str:
    config, source = workspace.config(required=False), posting["source"]
    if not config.channels:
        return "There is no channel to send alerts to. Add one under [channels]."
    wanted = PostingFilter(source=source, state="all", id=posting["id"])
    ((_, reading),) = find_readings(workspace.store(), wanted)
    said = []
    for rule in config.routing.rules:
        failed = [f for f in explain(rule, source, reading, workspace.clock()) if not f.holds]
        if set(rule.on).isdisjoint(OPENINGS):
            said.append(f'The rule "{rule.name}" does not tell of openings.')
        elif failed:
            causes = "; ".join(f"{finding.key}: {finding.why}" for finding in failed)
            said.append(f'The rule "{rule.name}" fails on {causes}.')
        else:
            return (
                f'The rule "{rule.name}" matches it now, but no alert was due when it opened. '
                "`jobmonitor rules send` sends the matches that are open."
            )
    return " ".join(said[:_MOST_RULES_NAMED])


def _fate(url: str | None, source: str | None, stage: str, message: str) -> Json:
    return {
        "url": url,
        "source": source,
        "id": None,
        "title": None,
        "stage": stage,
        "message": message,
    }


def _when(moment: str | None) -> str:
    return f"{(moment or '')[:16].replace('T', ' ')} UTC"
