"""The Scrapy settings of the user's project, for crawls that we start ourselves.

- The settings module is found as `scrapy crawl` finds it: SCRAPY_SETTINGS_MODULE, else scrapy.cfg
  in the working folder or above it.
- With no scrapy.cfg there, the one by the config file counts, since cron and services start
  elsewhere.
- What the module leaves unset is as in `jobmonitor.settings`.

Scrapy's `get_project_settings` is not called, because it writes what it finds into the
environment, and a program may open several projects.
"""

import configparser
import os
import sys
from pathlib import Path

from scrapy.settings import Settings
from scrapy.utils.conf import closest_scrapy_cfg, get_config

from jobmonitor.core.errors import UserError
from jobmonitor.system.files import read_text

OUR_MODULE = "jobmonitor.settings"

NO_OUTPUT: dict[str, dict[str, object]] = {"ITEM_PIPELINES": {}, "FEEDS": {}}
"""Settings that leave out a project's own pipelines and feeds, for a crawl that is only a trial."""


def project_settings(config_path: Path | None) -> Settings:
    """`SETTINGS_MODULE` names the module that was read. Raises UserError."""
    module = _find_module(config_path)
    settings = Settings({"SETTINGS_MODULE": module})
    settings.setmodule(OUR_MODULE, priority="project")
    try:
        settings.setmodule(module, priority="project")
    except Exception as error:  # The user's code may raise anything.
        raise UserError(
            f'Cannot load the Scrapy settings "{module}": {type(error).__name__}: {error}. '
            "Mend that module, or its name in scrapy.cfg or SCRAPY_SETTINGS_MODULE."
        ) from None
    return settings


def find_scrapy_cfg(config_path: Path | None) -> str:
    """Its path, or "" if there is none."""
    return closest_scrapy_cfg() or (closest_scrapy_cfg(config_path.parent) if config_path else "")


def _find_module(config_path: Path | None) -> str:
    """Also makes the project's folder importable, as Scrapy does."""
    path = find_scrapy_cfg(config_path)
    module = os.environ.get("SCRAPY_SETTINGS_MODULE") or _module_named_in(path)
    if path and module != OUR_MODULE and str(Path(path).parent) not in sys.path:
        sys.path.append(str(Path(path).parent))
    return module


def _module_named_in(path: str) -> str:
    project = os.environ.get("SCRAPY_PROJECT", "default")
    try:
        cfg = get_config(use_closest=False)
        if path:
            cfg.read_string(read_text(Path(path)), path)
        return cfg.get("settings", project, fallback="") or OUR_MODULE
    except configparser.Error as error:
        raise UserError(f"Cannot read scrapy.cfg: {error}\nMend that line.") from None
