"""Sources: recording their runs, their health and their schedule."""
