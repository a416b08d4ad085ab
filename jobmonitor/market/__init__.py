"""Watching every board that a directory lists. `core.market` has the schedule's rules."""
