"""What the crawls of one process share: the session, the ledger, the gates and the reactor."""
