"""Scrapy extensions, which run beside a crawl.

- `rounds` starts and ends every run. A spider starts none by itself.
- `completeness` alone decides whether a run was complete.
- `throttle` slows down for a slow host, and `process_hooks` guards the log and name lookups.
"""
