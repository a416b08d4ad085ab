"""The old home of `Reloader`."""

from jobmonitor.config.reloading import Reloader

__all__ = ["Reloader"]
