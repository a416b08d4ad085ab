"""`remove`, `pause` and `resume`: the commands that edit the config."""

import click

from jobmonitor.cli import options
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import say
from jobmonitor.config import find_config
from jobmonitor.config.editing import editing
from jobmonitor.onboarding import removal

_sources = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=options.complete_source
)


@click.command("remove")
@_sources
@pass_app
def remove_command(app: App, sources: tuple[str, ...]) -> None:
    """Take each SOURCE, a name or a URL, out of the config. Its history stays in the database."""
    with editing(find_config(app.config_path)) as file:
        names = removal.find_sources(file, sources)
        rules = removal.remove(file, names)
    also = "".join(f", and from [alerts.{rule}]" for rule in rules)
    say(f"Removed {', '.join(names)} from {file.path}{also}. The database keeps what was seen.")


@click.command("pause")
@_sources
@pass_app
def pause_command(app: App, sources: tuple[str, ...]) -> None:
    """Stop crawling each SOURCE, a name or a URL, until `resume`."""
    _set_paused(app, sources, True)


@click.command("resume")
@_sources
@pass_app
def resume_command(app: App, sources: tuple[str, ...]) -> None:
    """Crawl each paused SOURCE again."""
    _set_paused(app, sources, False)


def _set_paused(app: App, sources: tuple[str, ...], paused: bool) -> None:
    with editing(find_config(app.config_path)) as file:
        names = removal.find_sources(file, sources)
        changed = removal.set_paused(file, names, paused)
    done, needless = ("Paused", "was paused already") if paused else ("Resumed", "was not paused")
    for name in names:
        say(f"{done} {name}." if name in changed else f"{name} {needless}.")
