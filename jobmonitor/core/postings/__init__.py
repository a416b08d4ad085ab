"""A posting: what it says, what is remembered of it, and how it opens and closes."""
