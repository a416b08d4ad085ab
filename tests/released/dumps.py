"""Databases as SQL text, and back. Restoring needs none of the programs that dumping does."""

import re
import sqlite3
import subprocess
from contextlib import closing

# Comments, psql's own commands, and settings that an older server does not know.
_NOISE = re.compile(r"^(--.*|\\(un)?restrict .*|SET \w+_timeout = 0;|)\n", re.MULTILINE)


def dump(database):
    if "://" in database:
        options = ("--inserts", "--no-owner", "--no-privileges")
        return _NOISE.sub("", _output("pg_dump", *options, database))
    pragmas = "".join(
        f"PRAGMA {name}={_output('sqlite3', database, f'PRAGMA {name}').strip()};\n"
        for name in ("page_size", "journal_mode")
    )
    return pragmas + _output("sqlite3", database, ".dump")


def restore(sql, database):
    if "://" in database:
        import psycopg

        with psycopg.connect(database) as conn:
            conn.execute(sql)
    else:
        with closing(sqlite3.connect(database)) as conn:
            conn.executescript(sql)


def _output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
