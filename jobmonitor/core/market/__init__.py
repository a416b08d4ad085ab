"""The market's decisions: when each board is read, and how much a vendor is asked.

`boards` gives each board its wait, shortest where the matches are. `vendors` bounds the requests
that all of one vendor's boards may make together.
"""
