"""The database as a whole: its format, migrations, copies and pruning."""
