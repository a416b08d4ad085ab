"""What the crawls of one process share: the session, the run store, the gates and the reactor."""
