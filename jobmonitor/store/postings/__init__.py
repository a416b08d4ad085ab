"""Postings: writing their history, and listing, searching and marking them."""
