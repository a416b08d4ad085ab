"""`init`, `remove`, `pause` and `resume`, which write the config; and `completion`."""

import os
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from jobmonitor.cli import options
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.config.editing import editing
from jobmonitor.config.loading import named_or_here
from jobmonitor.config.passwords import FOLDER, is_saved_name
from jobmonitor.core.errors import UserError
from jobmonitor.install import workflow
from jobmonitor.install.service import variables_in
from jobmonitor.install.workflow import check_package, own_package
from jobmonitor.services import boards
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.saving import replace_file

_sources = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=options.complete_source
)

_SHELLS = ("bash", "zsh", "fish")


@click.command("init")
@click.option("--github", is_flag=True, help="Also write a workflow that runs daily on GitHub.")
@click.option(
    "--publish",
    type=click.Choice(["readme", "page"]),
    help="Have it publish a rule's matches, in README.md or on GitHub Pages.",
)
@click.option("--rule", metavar="NAME", help="The rule to publish, if there are several.")
@click.option("--package", metavar="URL", help="Where it installs jobmonitor from.")
@click.option("--force", is_flag=True, help="Replace the workflow if there is one.")
@pass_workspace
def init_command(
    workspace: Workspace,
    github: bool,
    publish: str | None,
    rule: str | None,
    package: str | None,
    force: bool,
) -> None:
    """Write a short config to start from. One that is there is never overwritten."""
    if not github and (publish or rule or package or force):
        raise click.UsageError("--publish, --rule, --package and --force go with --github.")
    if rule and not publish:
        raise click.UsageError("--rule names what to publish, so it needs --publish.")
    path = named_or_here(workspace.config_path)
    if github:
        publishing = workflow.Publishing(publish, rule) if publish else None
        _for_github(path, check_package(package) if package else own_package(), publishing, force)
        return
    with editing(path, create=True) as file:
        if not file.is_new:
            raise UserError(
                f"{file.path} is there already. Add to it with `jobmonitor add URL`, "
                "or name another file with --config."
            )
    say(f"Wrote {file.path}.")
    say("Next: `jobmonitor add URL`, then `jobmonitor run`. For alerts, fill in a channel.")


def _for_github(
    path: Path, package: str | None, publishing: workflow.Publishing | None, force: bool
) -> None:
    path = path.parent.resolve() / path.name
    target = workflow.workflow_path(path)
    if target.exists() and not force:
        raise UserError(f"{target} is there already. To write it anew, add --force.")
    with editing(path, create=True) as file:
        file.config()  # A faulty one is better reported here than on GitHub.
        text = workflow.render(file, package, publishing)
    workflow.ignore_database(file)
    replace_file(target, text.encode())
    say(f"Wrote {path} and {target}." if file.is_new else f"Wrote {target}.")

    variables = variables_in(file.tables)
    say("In the repository's settings, under Secrets and variables, Actions:")
    say(f"  add the secret {workflow.KEY}: 20 random characters or more, which you keep too")
    for name in variables:
        where = f": it is in {FOLDER}/{name}" if is_saved_name(name) else ""
        say(f"  add the secret {name}{where}")
    if not package:
        say("  add the variable JOBMONITOR_PACKAGE: git+ and the URL of jobmonitor's repository")
    if publishing and publishing.to == "page":
        say("Under Pages, choose GitHub Actions as the source.")
        say(
            "A Pages site is public, even if its repository is private, and on the Free plan a "
            "private repository has no Pages. To keep your matches private, use --publish readme."
        )
    if not file.section("sources"):
        say("Add boards with `jobmonitor add URL`, and fill in a channel.")
    say("Whenever the config gains a ${NAME}, run this again with --force. Then commit and push.")
    say("In a public repository, anyone can read the config and the runs' logs.")
    for key in dict.fromkeys(workflow.written_secrets(file.tables)):
        say(
            f"Warning: {key} looks like a secret. Write it as ${{NAME}} before you commit.",
            err=True,
        )


@click.command("remove")
@_sources
@pass_workspace
def remove_command(workspace: Workspace, sources: tuple[str, ...]) -> None:
    """Take each SOURCE, a name or a URL, out of the config. Its history stays in the database."""
    path, names, rules = boards.remove(workspace, sources)
    also = "".join(f", and from [alerts.{rule}]" for rule in rules)
    say(f"Removed {', '.join(names)} from {path}{also}. The database keeps what was seen.")


@click.command("pause")
@_sources
@pass_workspace
def pause_command(workspace: Workspace, sources: tuple[str, ...]) -> None:
    """Stop crawling each SOURCE, a name or a URL, until `resume`."""
    _set_paused(workspace, sources, True)


@click.command("resume")
@_sources
@pass_workspace
def resume_command(workspace: Workspace, sources: tuple[str, ...]) -> None:
    """Crawl each paused SOURCE again."""
    _set_paused(workspace, sources, False)


def _set_paused(workspace: Workspace, sources: tuple[str, ...], paused: bool) -> None:
    done, needless = ("Paused", "was paused already") if paused else ("Resumed", "was not paused")
    for name, changed in boards.set_paused(workspace, sources, paused).items():
        say(f"{done} {name}." if changed else f"{name} {needless}.")


@click.command("completion")
@click.argument("shell", type=click.Choice(_SHELLS), required=False)
@click.pass_context
def completion_command(ctx: click.Context, shell: str | None) -> None:
    """Print the script that completes commands, options and source names.

    \b
    bash, in ~/.bashrc:   eval "$(jobmonitor completion bash)"
    zsh, in ~/.zshrc:     eval "$(jobmonitor completion zsh)"
    fish, in config.fish: jobmonitor completion fish | source
    """
    shell = shell or Path(os.environ.get("SHELL", "")).name
    completer = get_completion_class(shell) if shell in _SHELLS else None
    if completer is None:
        raise UserError("Name your shell: `jobmonitor completion bash`, `zsh` or `fish`.")
    click.echo(
        completer(ctx.find_root().command, {}, "jobmonitor", "_JOBMONITOR_COMPLETE").source()
    )
