"""`/outbox`."""

from flask import Blueprint, render_template

from jobmonitor.core.alerts.messages import UNSENT
from jobmonitor.services import alerts
from jobmonitor.services.status import channel_statuses
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("outbox", __name__)

_PER_PAGE = 100


@routes.get("/outbox")
def outbox() -> str:
    workspace, status = site().workspace, arguments.choice("status", UNSENT)
    channels = channel_statuses(workspace)
    return render_template(
        "outbox.html",
        page=alerts.page(
            workspace, status, arguments.text("channel"), arguments.cursor(), _PER_PAGE
        ),
        held_up={each.channel: each.why for each in alerts.held_up(workspace)},
        channels=channels,
        totals={s: sum(channel.unsent[s] for channel in channels.values()) for s in UNSENT},
    )
