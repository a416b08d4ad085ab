"""Proposing a generic source for a page that is on no known vendor."""
