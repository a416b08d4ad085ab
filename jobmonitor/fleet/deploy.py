"""Building the egg that Scrapyd runs, putting it on a node, and making sure that it works there.

- The egg is written directly from the code that is running here, because an installed package has
  no setup.py to build it with.
- A node runs under the Scrapy settings that `run` would use here. So the egg has the user's
  settings module, their spiders, and what those import or name from the project's folder.
"""

import importlib.util
import io
import marshal
import re
import sys
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

import jobmonitor
from jobmonitor.config import Config
from jobmonitor.core.errors import UserError
from jobmonitor.fleet.nodes import Node, NodeError, on_each
from jobmonitor.runtime.project import OUR_MODULE, find_scrapy_cfg, project_settings
from jobmonitor.spiders.loader import Loader

SHADOWED = "installed-copy-shadows-the-egg"
"""A spider that a node lists only then. Its list of spiders is all that Scrapyd lets us ask."""

_SETTINGS_MODULE = "jobmonitor_egg"
_SETTINGS = """\
import os
from importlib import import_module

import scrapy

import jobmonitor
from jobmonitor.settings import *

_project = vars(import_module({project!r}))
globals().update({{name: value for name, value in _project.items() if name.isupper()}})

# `run` reads none of these three, so they may not change what a node runs either.
from jobmonitor.settings import COMMANDS_MODULE, SPIDER_LOADER_CLASS

SPIDER_MODULES = {modules!r}

if not jobmonitor.__file__.startswith(os.path.dirname(__file__)):
    SPIDER_MODULES.append(__name__)

    class Shadowed(scrapy.Spider):
        name = {shadowed!r}
"""
_CLASS_PATH = re.compile(r"((?:\w+\.)*\w+)\.[A-Z]\w*")
_UNCHECKED = (1).to_bytes(4, "little")  # A .pyc's flags for "do not compare me with my source".


class Egg(NamedTuple):
    data: bytes
    spiders: list[str]


def build_egg(config: Config) -> Egg:
    """Raises UserError for code that would not load on a node."""
    loader, project = Loader.from_config(config), project_settings(config.path)
    module, spider_modules = project["SETTINGS_MODULE"], list(config.top.spider_modules)
    own_modules = spider_modules if module == OUR_MODULE else [*spider_modules, module]
    folders = {Path(file).parent for file in (config.path, find_scrapy_cfg(config.path)) if file}
    spiders_settings = [spider.custom_settings for spider in loader.users_spiders().values()]
    _import_components([project.copy_to_dict(), spiders_settings], folders)
    settings = _SETTINGS.format(project=module, modules=spider_modules, shadowed=SHADOWED)
    files = {
        "EGG-INFO/PKG-INFO": (
            f"Metadata-Version: 1.0\nName: jobmonitor\nVersion: {jobmonitor.__version__}\n"
        ).encode(),
        "EGG-INFO/entry_points.txt": f"[scrapy]\nsettings = {_SETTINGS_MODULE}\n".encode(),
        f"{_SETTINGS_MODULE}.py": settings.encode(),
    }
    for root in {Path(jobmonitor.__file__).parent, *_users_code(own_modules, folders)}:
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
    return Egg(buffer.getvalue(), loader.list())


def _import_components(setting: object, folders: Collection[Path]) -> None:
    """Import the modules in `folders` whose classes a setting names, as in "filters.NoAgencies"."""
    if isinstance(setting, Mapping | list | tuple):
        for part in setting.items() if isinstance(setting, Mapping) else setting:
            _import_components(part, folders)
    elif isinstance(setting, str) and (path := _CLASS_PATH.fullmatch(setting)):
        package = path[1].partition(".")[0]
        if package != "jobmonitor" and PathFinder.find_spec(package, list(map(str, folders))):
            try:
                importlib.import_module(path[1])
            except Exception as error:  # The user's code may raise anything.
                raise UserError(
                    f'Cannot load "{setting}", which the Scrapy settings name: '
                    f"{type(error).__name__}: {error}. Mend it and deploy again."
                ) from None


def _users_code(modules: Sequence[str], folders: Collection[Path]) -> Iterator[Path]:
    """Each of `modules` with its whole package, and all that has been imported from `folders`."""
    named = {module.partition(".")[0] for module in modules}
    for name, module in list(sys.modules.items()) if named else ():
        if "." not in name and not name.startswith("__"):
            places = vars(module).get("__path__") or [vars(module).get("__file__")]
            for path in map(Path, filter(None, places)):
                if name in named or path.parent in folders:
                    yield path


def _compiled(name: str, source: bytes) -> bytes:
    """Python cannot cache what it compiles from a zip. Another version of it takes the source."""
    try:
        code = compile(source, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise UserError(f"{name} is not valid Python: {error}. Mend it and deploy again.") from None
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


class Deployed(NamedTuple):
    error: str | None = None
    shadowed: bool = False
    outranked_by: str | None = None  # A version that Scrapyd takes for newer, and so runs instead.


def deploy(nodes: Sequence[Node], egg: Egg, now: float) -> tuple[str, dict[Node, Deployed]]:
    """The version, and how each node fared. Versions are times, as scrapyd-deploy's are."""
    known = [version for versions in on_each(nodes, _versions).values() for version in versions]
    version = str(max([int(now), *(int(each) + 1 for each in known if each.isdecimal())]))
    return version, on_each(nodes, lambda node: _deploy_to(node, egg, version))


def _versions(node: Node) -> list[str]:
    try:
        return list(node.call("listversions")["versions"])
    except NodeError:
        return []


def _deploy_to(node: Node, egg: Egg, version: str) -> Deployed:
    try:
        node.call("addversion", post=True, egg=egg.data, version=version)
        listed = node.call("listspiders", _version=version)["spiders"]
        if missing := sorted(set(egg.spiders) - set(listed)):
            hint = "; an installed copy of jobmonitor shadows the egg" * (SHADOWED in listed)
            raise NodeError(f"it does not list the spiders {', '.join(missing)}{hint}")
    except NodeError as error:
        with suppress(NodeError):  # Scrapyd keeps a broken egg as the newest, and runs it.
            node.call("delversion", post=True, version=version)
        return Deployed(str(error))
    newest = [version, *_versions(node)][-1]
    return Deployed(None, SHADOWED in listed, None if newest == version else newest)
