"""How requests are made: where they may go, when, and what counts as an answer."""
