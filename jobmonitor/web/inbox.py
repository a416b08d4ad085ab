"""`/`: the Inbox, beside how the boards stand."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Blueprint, Response, after_this_request, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.errors import StoreError, UserError
from jobmonitor.core.health.status import Health
from jobmonitor.core.identity.entries import Entry, entries
from jobmonitor.core.shapes import Json
from jobmonitor.services import inbox, lookups, marking, unwanted
from jobmonitor.services.queries import ANY_RULE, Count, JobQuery, has_rules
from jobmonitor.services.status import channel_statuses
from jobmonitor.web import arguments, marks, sources
from jobmonitor.web.market import market_health
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, writes

routes = Blueprint("inbox", __name__)

_PER_PAGE = 25
_EARLIER_SHOWN = 8
_SOURCES_SHOWN = 20
_MOST_COUNTED = 2_000


class Listed(NamedTuple):
    """A count, and the address of the list that it counts."""

    size: Count
    url: str


@routes.app_template_global()
def exclusions(posting: Json) -> dict[str, unwanted.Exclusion]:
    return unwanted.exclusions(site().workspace, posting)


@routes.get("/")
def home() -> str:
    _take_over_old_look()
    workspace = site().workspace
    found = [status for status in sources.worst_first() if status["watched"]]
    channels, is_open = channel_statuses(workspace), _listed()
    market, updates = market_health(), [] if request.args else inbox.updates(workspace)
    if is_open.size.more:  # Too many to count here, and each source knows its own.
        total = sum(status["listed"] for status in found)
        total += market.total("postings") if market else 0
        is_open = is_open._replace(size=Count(total, more=False))
    return render_template(
        "home.html",
        statuses=found,
        market=market,
        shown=sources.with_runs(found[:_SOURCES_SHOWN]),
        healths=Counter(status["health"] for status in found),
        open=is_open,
        day=_listed(new="24h", order="opened"),
        week=_listed(new="7d", order="opened"),
        closed=_listed(closed="7d"),
        unfinished=lookups.unfinished(workspace) if site().editable else [],
        held_back=_listed(held_back=1),
        has_rules=has_rules(workspace),
        updates=updates,
        failed=sum(channel.unsent[AlertStatus.FAILED] for channel in channels.values()),
        down=[
            name
            for name, channel in channels.items()
            if channel.health in (Health.FAILING, Health.OVERDUE, Health.REMOVED)
        ],
        **_matches([copy for each in updates for copy in (*each.changed, *each.still_open)]),
    )


@writes(routes, "/inbox/read")
def read() -> ResponseReturnValue:
    """Dismiss one job, or with `unread` bring it back."""
    keys = marks.sent_keys()
    inbox.set_read(site().workspace, keys, read="unread" not in request.form)
    return marks.answer(keys, "/")


@writes(routes, "/inbox/read-all")
def read_all() -> ResponseReturnValue:
    inbox.read_all(site().workspace, request.form.get("up_to", ""))
    return done(None)


@writes(routes, "/inbox/not")
def leave_out() -> ResponseReturnValue:
    """`what` is the posting's company, or its role."""
    (posting, *_) = marking.postings_with(site().workspace, marks.sent_keys())
    unwanted.exclude(site().workspace, posting, request.form.get("what", ""))
    return done(None)


def _take_over_old_look() -> None:
    name = f"{site().cookie_name}-looked"
    if not site().editable or name not in request.cookies:
        return
    with suppress(UserError):  # It is tried again at the next look.
        inbox.take_over_look(site().workspace, request.cookies[name])

        @after_this_request
        def forget(response: Response) -> Response:
            response.delete_cookie(name)
            return response


def _listed(**filters: Any) -> Listed:
    size = JobQuery(site().workspace, filters).count(_MOST_COUNTED)
    return Listed(size, url_for("jobs.search", **filters))


def _matches(above: list[Json]) -> dict[str, Any]:
    """`above` are the postings that the page shows before these."""
    workspace, cursor = site().workspace, arguments.text("cursor")
    unread = arguments.choice("show", ("unread", "read")) != "read"
    mine: dict[str, Any] = {"rule": ANY_RULE} if has_rules(workspace) else {}
    mine["order"] = "opened"
    shown = {"unread": unread, "all_url": url_for("jobs.search", **mine), "earlier": []}
    try:
        query = JobQuery(workspace, mine)
    except StoreError:
        raise
    except UserError as error:
        return shown | {"page": None, "problem": arguments.refusal(error)[0]}
    page = inbox.page(workspace, cursor, _PER_PAGE, unread=unread)
    if unread and page.unread < _EARLIER_SHOWN:
        shown["earlier"] = _earlier(query, [*above, *(c for job in page.jobs for c in job.copies)])
    return shown | {"page": page, "problem": None}


def _earlier(query: JobQuery, on_the_page: list[Json]) -> list[Entry]:
    """The latest open matches that are not on the page."""
    shown = {(copy["source"], copy["id"]) for copy in on_the_page}
    latest = query.page(None, len(shown) + 5 * _EARLIER_SHOWN).items
    others = (each for each in latest if (each["source"], each["id"]) not in shown)
    return entries(others)[:_EARLIER_SHOWN]
