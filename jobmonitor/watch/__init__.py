"""`watch`: a loop that has what is due crawled in a long-lived worker process.

- `watcher` starts the chores, `supervisor` keeps a worker supplied, and `worker` crawls.
- The loop itself crawls no source, so a crawl that crashes or hangs does not stop it.
"""
