"""A bundled board, a mail sink, and a story to take the real spiders through."""
