"""Running with nobody there: as a service of the user's, or on GitHub Actions."""
