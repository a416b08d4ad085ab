"""`serve`."""

import click

from jobmonitor.cli.app import App, pass_app


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=8765,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. Anything but loopback needs a token.",
)
@click.option(
    "--token",
    envvar="JOBMONITOR_TOKEN",
    help="Demand this of every request. Better set JOBMONITOR_TOKEN, which `ps` does not show.",
)
@pass_app
def serve_command(app: App, port: int, host: str, token: str | None) -> None:
    """Serve the read-only dashboard, its API, feed and metrics, until Ctrl-C."""
    from jobmonitor.web.server import serve

    store = app.store()
    serve(app.config(required=False), store, host=host, port=port, token=token)
