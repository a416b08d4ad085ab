"""`channels test`."""

from concurrent.futures import ThreadPoolExecutor

import click

from jobmonitor.api.workspace import unknown_name
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import say
from jobmonitor.core.errors import UserError
from jobmonitor.core.exits import Exit
from jobmonitor.delivery.sample import send_sample


@click.group("channels")
def channels_command() -> None:
    """Try the channels."""


@channels_command.command("test")
@click.argument("names", nargs=-1)
@pass_app
def send_samples(app: App, names: tuple[str, ...]) -> None:
    """Send a sample alert to each channel, or to NAMES. Exits with 4 if one fails.

    Nothing is written to the database.
    """
    config = app.config()
    if not config.channels:
        raise UserError(f"There are no channels yet; add a [channels.NAME] table to {config.path}.")
    for name in names:
        if name not in config.channels:
            raise unknown_name("channel", name, config.channels)
    chosen = list(dict.fromkeys(names or config.channels))
    failed = False
    with ThreadPoolExecutor(len(chosen)) as pool:
        problems = pool.map(lambda name: send_sample(config, name, app.clock), chosen)
        for name, problem in zip(chosen, problems, strict=True):
            say(f"{name}: failed: {problem}" if problem else f"{name}: sample sent")
            failed |= bool(problem)
    if failed:
        click.get_current_context().exit(Exit.UNDELIVERED)
