"""What several commands take: the workspace, and shared options."""

import click

from jobmonitor.services.workspace import Workspace

pass_workspace = click.make_pass_decorator(Workspace)


def duration(_: click.Context, __: click.Parameter, value: str | None) -> float | None:
    """A `callback` that reads an option such as `--older-than 30d` as seconds."""
    from jobmonitor.config.values import seconds

    try:
        return None if value is None else seconds(value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def as_origin(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    from jobmonitor.core.urls import canonical, is_web_url, origin_of

    if value is not None and not (is_web_url(value) and canonical(value) == origin_of(value)):
        raise click.BadParameter("give a scheme, host and port, such as http://127.0.0.1:8000")
    return value and origin_of(value)


def complete_source(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    from jobmonitor.config import load_config
    from jobmonitor.core.errors import UserError

    try:
        names = load_config(ctx.find_root().params.get("config")).sources
    except UserError:
        return []
    return [name for name in names if name.startswith(start)]


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON array, uncut.")
source = click.option(
    "--source",
    metavar="NAME",
    shell_complete=complete_source,
    help="Only this source.",
)
origin = click.option(
    "--origin",
    metavar="URL",
    callback=as_origin,
    help="Send the vendor boards' requests to this scheme, host and port.",
)
since = click.option(
    "--since",
    metavar="AGE",
    help="Only what is newer than an age (7d) or a date (2026-05-01).",
)
limit = click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    help="Only the latest so many. Tables default to 50; --json to all.",
)
