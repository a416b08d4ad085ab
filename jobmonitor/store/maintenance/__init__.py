"""The database as a whole: its format, migrations, copies and pruning.

- A database of any released format opens whole. Its migrations run in one transaction.
- SQLite migrates when it is opened. PostgreSQL may be shared, so it waits for `db upgrade`.
- A database that is newer, or not ours, is refused untouched.
"""
