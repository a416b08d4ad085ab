"""The pages and routes that change the config and the outbox."""

from jobmonitor.web.edit import boards, channels, repairs, rules, setup, unsent

BLUEPRINTS = tuple(each.routes for each in (setup, boards, repairs, rules, channels, unsent))
