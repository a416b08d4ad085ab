"""Item pipelines: validate, dedupe, diff and outbox, in that order."""
