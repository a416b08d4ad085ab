"""How requests are made: where they may go, when, and what counts as an answer.

- Every request, retries and redirects included, stays on its source's hosts and obeys robots.txt.
- A host is asked no faster than `delay`, its Crawl-delay and its Retry-After allow.
- A failure is raised as `Unreadable`, with its cause. Nothing is dropped silently.
"""
