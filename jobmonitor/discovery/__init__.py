"""`add` and `repair`: from a name, a pasted URL or a list of companies to sources in the config.

A source is proposed only after a trial run has read it. Every request keeps a crawl's manners.
"""
