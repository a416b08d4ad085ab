"""The outbox: queueing alerts with their cause, and recording their delivery.

- An alert is queued in the transaction that records its cause, so none is lost (`queueing`).
- A channel is told nothing twice, also where a job has twins (`announcements`).
- A message gets its id before it is sent, and is marked as sent only afterwards. A crash between
  the two repeats it under the same id (`claims`).
"""
