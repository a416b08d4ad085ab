"""Spiders that are set up by config alone, each in a module of its name."""
