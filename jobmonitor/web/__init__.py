"""The read-only dashboard, with its API, feed and metrics. `server.serve` starts it."""
