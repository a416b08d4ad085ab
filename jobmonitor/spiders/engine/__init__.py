"""What runs every spider and keeps its evidence. Nothing here is for a spider to call.

- `traversal` drives one run: the listing's pages in turn, then the postings that are due.
- `listing` records each page when it is requested, and marks it verified once it is read.
- `rows` reads a page's rows, and `inventory` gives each the key of its posting.
- `details` reads postings, and `unchanged` skips a page that is the same as last time.

The engine only gathers evidence and emits items. It never waits for a pipeline's answer, touches
the database, or declares a run complete.
"""
