"""`watch`: a loop that has what is due crawled in a long-lived worker process."""
