"""Turns what boards send into plain fields. Raise `VERSION` whenever the output changes."""

VERSION = 3
