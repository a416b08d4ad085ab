"""What a job is: its occupations, such as `account-executive`, and their families, such as `sales`.

`data/roles.toml` holds the words, `vocabulary` finds them in a title, and `title` weighs them.
"""

from jobmonitor.facts.roles.posting import read_roles
from jobmonitor.facts.roles.title import roles_of_title

__all__ = ["read_roles", "roles_of_title"]
