"""The pages and routes that change the config and the outbox."""

from jobmonitor.web.edit import unsent

BLUEPRINTS = (unsent.routes,)
