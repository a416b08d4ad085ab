"""Item pipelines: validate (700), dedupe (750), diff (800) and outbox (850).

- Each passes every item on, and none drops one.
- Nothing is stored until the run has its verdict. Then diff plans the changes, and outbox commits
  them with their alerts in one transaction.
- A user's pipeline that comes before diff may edit a posting, or drop it as unwanted. Any other
  item or row that fails to reach diff makes the run partial.
"""
