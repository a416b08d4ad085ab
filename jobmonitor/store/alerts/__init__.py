"""The outbox: queueing alerts with their cause, and recording their delivery."""
