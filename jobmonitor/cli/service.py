"""`service`."""

import sys

import click

from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.config import find_config
from jobmonitor.config.loading import no_config
from jobmonitor.core.errors import Exit
from jobmonitor.install.log import last_lines
from jobmonitor.install.service import Service
from jobmonitor.services.workspace import Workspace


@click.group("service")
def service_command() -> None:
    """Keep `watch` running for you, under systemd, launchd or Task Scheduler."""


@service_command.command("install")
@click.option("--print", "only_print", is_flag=True, help="Show its definition. Changes nothing.")
@click.option("--force", is_flag=True, help="Even from a folder that macOS keeps services out of.")
@pass_workspace
def install(workspace: Workspace, only_print: bool, force: bool) -> None:
    """Run `watch` now and at each login.

    The variables that the config names are copied from this shell to a file that only you can
    read. Run this again when one changes, and after an upgrade.
    """
    service, path = Service(), find_config(workspace.config_path)
    if not path.exists():
        raise no_config(path)
    if only_print:
        click.echo(service.definition(path), nl=False)
        say(f"This would be {service.manager.file}.", err=True)
        return
    before = service.config_path()
    config = service.install(path, force=force)
    say(f"{service.manager.name} now keeps `watch` running on {path}.")
    if before not in (None, path):
        say(f"You have one service, so it no longer watches {before}.")
    say(f"Its log is {service.log}. To check on it, run `jobmonitor service status`.")
    if not config.channels:
        say("The config has no channel yet, so no alert will be sent.")
    if service.manager.advice:
        say(service.manager.advice)


@service_command.command("status")
def status() -> None:
    """Say whether it runs, and show the end of its log. Exits with 3 unless all is well."""
    service = Service()
    if not service.is_installed():
        say("No service is installed. `jobmonitor service install` sets one up.")
        sys.exit(Exit.DEGRADED)
    running, problem = service.manager.is_running(), service.problem()
    say(f"{'Running' if running else 'Installed, but not running,'} under {service.manager.name}.")
    say(f"Config: {service.config_path() or 'not known'}")
    say(f"Log: {service.log}")
    for line in last_lines(service.log, 10):
        say(f"  {line}")
    if not running and (errors := service.manager.errors) and (lines := last_lines(errors, 5)):
        say(f"Errors on starting: {errors}")
        for line in lines:
            say(f"  {line}")
    if problem:
        for line in f"It cannot start as things are. {problem}".splitlines():
            say(line)
    if problem or not running:
        say("Once the cause is mended, run `jobmonitor service install` again.")
        sys.exit(Exit.DEGRADED)


@service_command.command("uninstall")
def uninstall() -> None:
    """Stop it, and delete its copy of your secrets. The config, database and log stay."""
    service = Service()
    was_installed = service.is_installed()
    service.uninstall()
    say("Stopped and removed the service." if was_installed else "No service was installed.")
