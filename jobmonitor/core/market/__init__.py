"""The market's decisions: when each board is read, and how much a vendor is asked."""
