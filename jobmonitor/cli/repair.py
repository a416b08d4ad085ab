"""`repair`."""

import shlex
import sys
from difflib import ndiff

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.config.editing import as_toml
from jobmonitor.core.errors import Exit
from jobmonitor.core.shapes import Json
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import terminate_as_interrupt

_SHOWN_TITLES = 5
_FATES = {
    "new": "New, and will be announced",
    "quiet": "Beyond what the source covered, and will be recorded with no alert",
    "missing": "Not found, and will close unless they return",
}


@click.command("repair")
@click.argument("name", metavar="SOURCE", shell_complete=options.complete_source)
@click.option("--apply", is_flag=True, help="Write the proposal into the config.")
@click.option("--url", metavar="URL", help="The careers page, or the new board's address.")
@options.origin
@options.as_json
@pass_workspace
def repair_command(
    workspace: Workspace, name: str, apply: bool, url: str | None, origin: str | None, as_json: bool
) -> None:
    """Find SOURCE's known postings again, after a redesign or a move to another vendor.

    It proposes new selectors or the new address, and changes nothing without --apply.
    """
    from jobmonitor.services.repairs import apply_repair, find_repair

    if sys.stderr.isatty():
        say(f"Looking for the postings of {name}...", err=True)
    with terminate_as_interrupt():
        found = find_repair(workspace, name, url, origin)
    if apply and found["result"] == "proposed":
        found = apply_repair(workspace, found)
    if as_json:
        output.print_json([found])
    else:
        _show(found)
        _say_what_is_next(found, {"--url": url, "--origin": origin})
    sys.exit(Exit.DEGRADED if found["result"] == "not_found" else Exit.FINE)


def _show(found: Json) -> None:
    say(f"{found['source']}: {found['message']}")
    if not found["after"]:
        return
    say()
    before, after = (as_toml(found["source"], found[key]) for key in ("before", "after"))
    for line in ndiff(before.splitlines(), after.splitlines()):
        if not line.startswith("?"):
            say(f"  {line}")
    say()
    for key, fate in _FATES.items():
        if titles := found[key]:
            say(f"{fate}: {len(titles):,}")
            for title in titles[:_SHOWN_TITLES]:
                say(f"  - {title}")
            if len(titles) > _SHOWN_TITLES:
                say(f"  and {len(titles) - _SHOWN_TITLES:,} more")


def _say_what_is_next(found: Json, flags: dict[str, str | None]) -> None:
    name = shlex.quote(found["source"])
    given = "".join(f" {flag} {shlex.quote(value)}" for flag, value in flags.items() if value)
    if found["result"] == "applied":
        say(f"Applied. Known postings keep their history. Next: `jobmonitor run {name}`.")
    elif found["result"] == "proposed":
        say(f"Nothing was written. To take this: `jobmonitor repair {name}{given} --apply`.")
    elif found["result"] == "not_found" and not flags["--url"]:
        say(f"Nothing was written. To look elsewhere: `jobmonitor repair {name} --url URL`.")
    else:
        say("Nothing was written.")
