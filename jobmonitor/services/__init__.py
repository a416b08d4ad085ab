"""The work behind the commands, the dashboard and `jobmonitor.open`.

- Each module does one kind of work on a `Workspace`: a config, its database and a clock.
- A service checks its input, and returns data or raises `UserError`. It prints nothing.
- `cli` and `web` only show that data. They reach the store through the services alone.
- `Monitor` gives the same data to a program as typed results. Only the names in
  `jobmonitor.__all__` are public.
"""
