"""One module for each vendor, named as its spider is."""
