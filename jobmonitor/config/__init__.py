"""The config file as validated settings. Every problem is reported at once, and no secret is."""

from jobmonitor.config.loading import find_config, load_config
from jobmonitor.config.model import Config
from jobmonitor.config.sources import Source

__all__ = ["Config", "Source", "find_config", "load_config"]
