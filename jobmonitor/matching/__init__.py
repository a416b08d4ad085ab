"""Whether a posting fits a rule: the one filter behind alerts and every query.

- `findings` has the last word. A query first narrows the postings with a `shortlist`, which may
  hold too many and never too few.
- A posting that does not state its place, pay or the like passes that condition, unless the rule
  has `require`.
"""
