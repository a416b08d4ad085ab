"""How a command gets the config, the database and the clock."""

import click

from jobmonitor.api.workspace import Workspace

App = Workspace
pass_app = click.make_pass_decorator(App)
