"""Which listed rows are which postings, also when a board changes its ids or links."""
