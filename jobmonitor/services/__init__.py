"""The work behind the commands, the dashboard and `jobmonitor.open`.

Each module does one kind of work on a `Workspace`, and returns JSON objects. `cli` and `web` show
those, and `Monitor` gives them to a program as typed results. Only the names in
`jobmonitor.__all__` are public.
"""
