"""`spiders` and `new-spider`."""

import textwrap
from pathlib import Path
from typing import Any

import click

from jobmonitor.cli import options
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import plain, print_json, say
from jobmonitor.config import find_config
from jobmonitor.config.declarations import TESTED_ON
from jobmonitor.config.editing import editing
from jobmonitor.config.values import nearest
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.services.workspace import Workspace
from jobmonitor.testing.scaffold import PACKAGE, write_spider

_VENDORS = "jobmonitor.spiders.boards."
_NO_PROOF = "None is stated, so its runs are never complete."


@click.command("spiders")
@click.option(
    "--write-expected",
    metavar="SPIDER",
    help="Instead, save what SPIDER reads from its fixtures as their expected.json.",
)
@options.as_json
@pass_workspace
def spiders_command(workspace: Workspace, write_expected: str | None, as_json: bool) -> None:
    """List the spiders, yours too, with how each proves a run complete and what it cannot see."""
    spiders = _catalogue(
        find_config(workspace.config_path), named=workspace.config_path is not None
    )
    if write_expected is not None:
        _write_expected(write_expected, spiders, find_config(workspace.config_path).parent)
        return
    if as_json:
        print_json(spiders)
        return
    for spider in spiders:
        whose = "" if spider["built_in"] else f" (from {spider['module']})"
        click.echo(click.style(plain(spider["name"]), bold=True) + plain(whose))
        for label, text in _lines(spider).items():
            for line in textwrap.wrap(text or "", 68, break_on_hyphens=False):
                say(f"  {label:8}{line}")
                label = ""


def _lines(spider: dict[str, Any]) -> dict[str, str | None]:
    return {
        "Proof": spider["proof"] or _NO_PROOF,
        "Limits": spider["limits"],
        "Window": "Closings are never seen." if spider["window"] else None,
        "Needs": "The owner's `permission`." if spider["needs_permission"] else None,
        "Tested": spider["tested_on"] and f"On {TESTED_ON[spider['tested_on']]}, never live.",
    }


def _write_expected(name: str, spiders: list[dict[str, Any]], project: Path) -> None:
    from jobmonitor.testing.conformance import write_expected

    modules = {spider["name"]: spider["module"] for spider in spiders}
    if name not in modules:
        raise UserError(f'There is no spider "{name}"; {nearest(name, modules)}')
    path, count = write_expected(name, project, modules[name])
    say(f"Wrote {counted(count, 'posting')} to {_shown(path)}.")
    say("Compare them with the replies: the test now takes them to be right.")


@click.command("new-spider")
@click.argument("name")
@pass_workspace
def new_spider_command(workspace: Workspace, name: str) -> None:
    """Write a spider, its fixtures and a test beside the config, and name its module there."""
    config = find_config(workspace.config_path)
    if any(spider["name"] == name for spider in _catalogue(config)):
        raise UserError(f'There is already a spider "{name}". Choose another name.')
    for path in write_spider(name, config.parent):
        say(f"Wrote {_shown(path)}")
    try:
        with editing(config, create=True) as file:
            added = file.add_spider_module(PACKAGE)
        if added:
            say(f'Added "{PACKAGE}" to `spider_modules` in {_shown(config)}')
    except UserError as error:
        say(f'To use it, add "{PACKAGE}" to `spider_modules` at the top of the config.', err=True)
        say(f"That was not done for you: {error}", err=True)
    test = _shown(config.parent / "tests" / f"test_{name}.py")
    say(f"Next: run `python -m pytest {test}`, then fit the spider and fixtures to your board.")


def _catalogue(config: Path, *, named: bool = False) -> list[dict[str, Any]]:
    """Only `spider_modules` is read from the config, so a secret that is not set is no obstacle."""
    from scrapy.settings import Settings

    from jobmonitor.config.loading import no_config
    from jobmonitor.spiders import BoardSpider
    from jobmonitor.spiders.loader import Loader, is_built_in

    if named and not config.exists():
        raise no_config(config)
    loader = Loader.from_settings(Settings({"JOBMONITOR_CONFIG": str(config)}))
    return [
        {
            "name": spider.name,
            "module": spider.__module__,
            "built_in": is_built_in(spider),
            "proof": spider.proof or None,
            "limits": spider.limits or None,
            "window": spider.window,
            "needs_permission": spider.needs_permission,
            "tested_on": spider.tested_on if spider.__module__.startswith(_VENDORS) else None,
            "public_board": spider.public_board or None,
        }
        for spider in map(loader.load, loader.list())
        if issubclass(spider, BoardSpider)
    ]


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
