"""`/outbox`."""

from flask import Blueprint, render_template

from jobmonitor.core.alerts.messages import UNSENT, ChannelState
from jobmonitor.services.alerts import held_up
from jobmonitor.services.status import channel_healths
from jobmonitor.store.alerts.outbox import channel_states, page_of_alerts
from jobmonitor.store.sources.health import unsent_alerts
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("outbox", __name__)

_PER_PAGE = 100


@routes.get("/outbox")
def outbox() -> str:
    store, status = site().store, arguments.choice("status", UNSENT)
    page = page_of_alerts(store, status, arguments.text("channel"), arguments.cursor(), _PER_PAGE)
    states, unsent = channel_states(store), unsent_alerts(store)
    names = dict.fromkeys([*site().config.channels, *(channel for channel, _ in unsent)])
    return render_template(
        "outbox.html",
        page=page,
        held_up={each.channel: each.why for each in held_up(arguments.workspace())},
        channels={name: states.get(name, ChannelState()) for name in names},
        healths=channel_healths(site().config, store),
        unsent=unsent,
        totals={s: sum(unsent.get((name, s), 0) for name in names) for s in UNSENT},
    )
