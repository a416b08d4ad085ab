"""`repair`: finding the postings that we know on a board that has changed, or moved."""
