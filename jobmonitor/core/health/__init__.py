"""Whether a new job would have been announced, and when a source is next tried.

- `status` judges sources and channels, and `schedule` sets the waits between runs.
- A failure of our own network is not held against a board: see `offline`.
- A source's history follows its board through edits to the config: see `roster`.
"""
