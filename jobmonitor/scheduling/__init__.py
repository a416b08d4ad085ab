"""Deciding what is due, and having it crawled here or on Scrapyd."""
