"""Watches job boards and fails closed."""

__version__ = "0.1.0"
