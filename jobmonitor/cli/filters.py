"""The flags that choose postings, for every command that lists or counts them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from jobmonitor.cli import options
from jobmonitor.cli.output import say
from jobmonitor.config.conditions import KEYS, takes_many
from jobmonitor.core.postings.posting import MARKS, STATES
from jobmonitor.matching.terms import understand
from jobmonitor.services.queries import ORDERS, JobQuery
from jobmonitor.services.workspace import Workspace

Callback = TypeVar("Callback", bound=Callable[..., None])

_OWN = [
    click.option("--rule", metavar="NAME", help="Only what this alert rule matches."),
    options.source,
    click.option("--state", type=click.Choice(STATES), help="Default: all but deleted."),
    options.since,
    click.option("--as-of", metavar="TIME", help="What was open at a date, a time or an age."),
    click.option("--mark", type=click.Choice(MARKS), multiple=True, help="What you marked so."),
    click.option("--held-back", is_flag=True, default=None, help="New matches that got no alert."),
    click.option("--order", type=click.Choice(ORDERS), help="Default: changed, the latest first."),
]


class SearchCommand(click.Command):
    """Takes `-word` for a word of the search, unless it is one of the command's options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        flags = {flag for option in own for flag in option.opts}
        take_a_value = {flag for option in own if not option.is_flag for flag in option.opts}

        def protected(before: str, word: str) -> str:
            excludes = word.startswith("-") and not word.startswith("--") and word not in flags
            return f" {word}" if excludes and before not in take_a_value else word

        return super().parse_args(ctx, list(map(protected, ["", *args], args)))


def job_filters(command: Callback) -> Callback:
    """Adds the flags. The command takes them as `**given`, and hands them to `job_query`."""
    for option in reversed([*_OWN, *map(_rule_key, KEYS)]):
        command = option(command)
    return command


def job_query(workspace: Workspace, given: Mapping[str, Any]) -> JobQuery:
    query = JobQuery(workspace, given)
    for rule in query.wanted.rules:
        for key, term, meaning, known in understand(rule, workspace.clock()):
            if not known:
                say(f'{key}: "{term}" is {meaning}', err=True)
    return query


def flags_in(given: Mapping[str, Any]) -> list[str]:
    """The flags that were used."""
    return [_flag(name) for name, value in given.items() if value not in (None, ())]


def _rule_key(key: str) -> Callable[[Callback], Callback]:
    meaning = KEYS[key].description
    if KEYS[key].annotation is bool:
        return click.option(f"{_flag(key)}/{_flag(f'no_{key}')}", default=None, help=meaning)
    return click.option(_flag(key), multiple=takes_many(key), help=meaning)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
