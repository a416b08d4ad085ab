"""Watching every board that a directory lists. `core.market` has the schedule's rules.

`directories` keeps the boards up to date, and `turns` says which are read next. `watch`, `sweep`
and `dispatch` all take their boards from there.
"""
