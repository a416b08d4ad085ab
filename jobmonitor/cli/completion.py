"""`completion`."""

import os
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from jobmonitor.core.errors import UserError

_SHELLS = ("bash", "zsh", "fish")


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
