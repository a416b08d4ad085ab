"""The egg that Scrapyd runs, made from the code that is running here.

It is written directly, because an installed package has no setup.py to build it with.
"""

import importlib.util
import io
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jobmonitor
from jobmonitor.config import Config
from jobmonitor.core.errors import UserError
from jobmonitor.spiders.loader import Loader

SHADOWED = "installed-copy-shadows-the-egg"
"""A spider that a node lists only then. Its list of spiders is all that Scrapyd lets us ask."""

_SETTINGS_MODULE = "jobmonitor_egg"
_SETTINGS = """\
import os

import scrapy

import jobmonitor
from jobmonitor.settings import *

SPIDER_MODULES = {modules!r}

if not jobmonitor.__file__.startswith(os.path.dirname(__file__)):
    SPIDER_MODULES.append(__name__)

    class Shadowed(scrapy.Spider):
        name = {shadowed!r}
"""
_UNCHECKED = (1).to_bytes(4, "little")  # A .pyc's flags for "do not compare me with my source".


class Egg(NamedTuple):
    data: bytes
    spiders: list[str]


def build_egg(config: Config) -> Egg:
    """Raises UserError for code that would not load on a node."""
    spiders = Loader.from_config(config).list()
    settings = _SETTINGS.format(modules=list(config.top.spider_modules), shadowed=SHADOWED)
    files = {
        "EGG-INFO/PKG-INFO": (
            f"Metadata-Version: 1.0\nName: jobmonitor\nVersion: {jobmonitor.__version__}\n"
        ).encode(),
        "EGG-INFO/entry_points.txt": f"[scrapy]\nsettings = {_SETTINGS_MODULE}\n".encode(),
        f"{_SETTINGS_MODULE}.py": settings.encode(),
    }
    for root in {Path(jobmonitor.__file__).parent, *_users_code(config)}:
        for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
            parts = file.relative_to(root.parent).parts
            if not any(part.startswith((".", "__pycache__")) for part in parts):
                is_dir = file.is_dir()
                files["/".join(parts) + "/" * is_dir] = b"" if is_dir else file.read_bytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as egg:
        for name, data in files.items():
            egg.writestr(name, data)
            if name.endswith(".py"):
                egg.writestr(f"{name}c", _compiled(name, data))
    return Egg(buffer.getvalue(), spiders)


def _users_code(config: Config) -> Iterator[Path]:
    """Each of `spider_modules` with its whole package, and what they import from our folder."""
    named = {module.partition(".")[0] for module in config.top.spider_modules}
    folder = config.path.parent if config.path else None
    for name, module in list(sys.modules.items()) if named else ():
        if "." not in name and not name.startswith("__"):
            places = vars(module).get("__path__") or [vars(module).get("__file__")]
            for path in map(Path, filter(None, places)):
                if name in named or path.parent == folder:
                    yield path


def _compiled(name: str, source: bytes) -> bytes:
    """Python cannot cache what it compiles from a zip. Another version of it takes the source."""
    try:
        code = compile(source, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise UserError(f"{name} is not valid Python: {error}. Mend it and deploy again.") from None
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source)
    return header + marshal.dumps(code)
