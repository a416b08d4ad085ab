"""The steps from format 1 onward: `STEPS[0]` makes format 2, and so on.

A new database is created from `schema.py`. A released step never changes, and never imports the
schema, which moves on. Functions, not Alembic's script folder, which fails in a Scrapyd egg.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alembic.operations import Operations

STEPS: list[Callable[["Operations"], None]] = []
