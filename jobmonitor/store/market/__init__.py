"""The market in the database: its directories, its boards with their schedules, and its vendors.

A board's postings and runs are those of the source with its name. That source's row is made when
the board is first read, and has `market` set.
"""
