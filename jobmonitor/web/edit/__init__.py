"""The pages and routes that change the config and the outbox."""

from jobmonitor.web.edit import boards, channels, rules, setup, unsent

BLUEPRINTS = (setup.routes, boards.routes, rules.routes, channels.routes, unsent.routes)
