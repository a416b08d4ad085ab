"""Every decision, as pure functions.

- Only the standard library is imported, and nothing here does I/O.
- Time is an argument: no function reads a clock.
- A decision returns what should happen. The caller stores it, or sends it.
"""
