"""A posting: what it says, what is remembered of it, and how it opens and closes.

- `content` is what it says, and `posting` is what we remember between runs.
- `lifecycle` decides each change. Only a complete run can miss a posting.
- A new posting that a rule wants is announced, unless `held_back` gives a reason.
"""
