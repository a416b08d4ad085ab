"""`/market`, with its cost or its health, and `/hiring`: who hires for a rule."""

import math

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from jobmonitor.config.market import PRESET, PRESET_CREDIT
from jobmonitor.core.display import counted
from jobmonitor.services import floods, hiring, market
from jobmonitor.services.market import MarketHealth
from jobmonitor.services.queries import ANY_RULE, has_rules
from jobmonitor.services.stats import TooMany
from jobmonitor.web import arguments
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, only_once, writes

routes = Blueprint("market", __name__)

_PER_PAGE = 50


@routes.app_template_global()
def market_health() -> MarketHealth | None:
    """None while the market is off."""
    return market.health(site().workspace) if site().config.market else None


@routes.get("/market")
def overview() -> str:
    workspace, config = site().workspace, site().config
    is_preset = not config.market or PRESET in config.market.directories
    return render_template(
        "market.html",
        health=market_health(),
        cost=None if config.market else market.cost(config),
        credit=PRESET_CREDIT if is_preset else None,
        has_rules=has_rules(workspace),
        floods=floods.warnings(workspace) if has_rules(workspace) else [],
        setup=1 if "setup" in request.args and site().editable else None,
    )


@writes(routes, "/market/on")
def turn_on() -> Response:
    """The page has said what it costs."""
    market.turn_on(site().workspace, {"origin": site().editing.origin}, lambda cost: True)
    if "setup" in request.args:
        return done("The market is on.", url_for("setup.matches"))
    return done("The market is on.", url_for("market.overview"))


@writes(routes, "/market/off")
def turn_off() -> Response:
    deleted = counted(market.turn_off(site().workspace) or 0, "posting")
    said = f"The market is off. Deleted {deleted}; those that you marked are kept."
    return done(said, url_for("market.overview"))


@routes.get("/hiring")
def hirers() -> str:
    workspace, page = site().workspace, arguments.page()
    rule, found, problem = arguments.text("rule") or ANY_RULE, [], None
    try:
        found = hiring.hirers(workspace, rule) if has_rules(workspace) else []
    except TooMany as error:
        problem = str(error)
    return render_template(
        "hiring.html",
        rule=rule,
        rules=list(site().config.written.get("alerts", {})),
        hirers=found[(page - 1) * _PER_PAGE : page * _PER_PAGE],
        total=len(found),
        problem=problem,
        days=hiring.LATELY_DAYS,
        page=page,
        pages=math.ceil(len(found) / _PER_PAGE),
    )


@writes(routes, "/market/watch")
@only_once
def watch() -> Response:
    name = hiring.watch_closely(site().workspace, request.form.get("name", ""))
    said = f"{name} is now one of your own boards, with its history."
    return done(said, url_for("sources.source", name=name))


@writes(routes, "/market/exclude")
def exclude() -> Response:
    name = request.form.get("name", "")
    hiring.set_excluded(site().workspace, name, excluded=True)
    said = f"Excluded {name}. The market's page can let it in again."
    return done(said, url_for("market.overview"))


@writes(routes, "/market/include")
def include() -> Response:
    name = request.form.get("name", "")
    hiring.set_excluded(site().workspace, name, excluded=False)
    return done(f"{name} is in the market again.", url_for("market.overview"))
