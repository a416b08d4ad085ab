"""Sources: recording their runs, their health and their schedule.

- A run is recorded in one transaction with its postings, changes and alerts.
- Only the holder of a source's lease may change its postings.
- A source that leaves the config keeps its history, and one that is renamed takes it along.
"""
