"""Postings: writing their history, and listing, searching and marking them.

- What a posting says is a version, which is never rewritten. An edit adds a version and a change.
- Facts and the search index are derived from versions, and can be made again at any time.
- A list goes from `filters` (what is wanted) through `candidates` (the SQL) and `walking` (the
  rules) to `lists` (JSON).
"""
