"""Whether a new job would have been announced, and when a source is next tried."""
