"""Reading spiders' declarations from their source, since importing a spider imports Scrapy."""

import ast
import importlib.util
import pkgutil
import re
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from jobmonitor.config.declarations import DECLARED

Declared = dict[str, Any]
"""A spider's `name`, and the declarations that it makes."""

_WANTED = ("name", *DECLARED)
_CLASS_HEAD = re.compile(r"^class .*\n(?:(?!    (?:def |async |@))(?: .*)?\n)+", re.MULTILINE)


def built_in_declarations() -> Iterator[Declared]:
    """Only each class's head is parsed, which is several times quicker than its whole module."""
    for module, source in _sources("jobmonitor.spiders.boards", None):
        name = module.rpartition(".")[2]
        for head in _CLASS_HEAD.findall(source):
            if f'name = "{name}"' in head:
                yield _literals(ast.parse(head).body[0])


def users_sources(modules: Sequence[str], folder: Path | None) -> dict[str, str]:
    """The source of `spider_modules` and their submodules, if any of them speaks of addresses."""
    sources = {name: text for module in modules for name, text in _sources(module, folder)}
    return sources if any("addresses" in text for text in sources.values()) else {}


def users_declarations(module: str, source: str, folder: Path | None) -> list[Declared]:
    """The module is imported only if it computes a declaration, or may inherit one."""
    try:
        return _read(ast.parse(source))
    except ValueError:
        return _imported(module, folder)


def _read(tree: ast.Module) -> list[Declared]:
    """Raises ValueError where the source alone does not tell."""
    ours = {
        alias.asname or alias.name
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("jobmonitor.")
        for alias in node.names
    }
    spiders = []
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and "name" in (declared := _literals(node)):
            if any(ast.unparse(base) not in ours for base in node.bases):
                raise ValueError("a base may declare more")
            spiders.append(declared)
    return spiders


def _literals(definition: ast.AST) -> Declared:
    """Raises ValueError for a declaration that is computed."""
    declared = {}
    for node in ast.iter_child_nodes(definition):
        match node:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ) if name in _WANTED:
                declared[name] = ast.literal_eval(value)
    return declared


def _imported(module: str, folder: Path | None) -> list[Declared]:
    if folder and str(folder) not in sys.path:
        sys.path.append(str(folder))
    return [
        _attributes(each)
        for each in vars(importlib.import_module(module)).values()
        if isinstance(each, type) and each.__module__ == module and getattr(each, "name", None)
    ]


def _attributes(spider: type) -> Declared:
    """A spider that is based on a built-in one does not take over that one's addresses."""
    classes = [each for each in spider.__mro__ if not each.__module__.startswith("jobmonitor.")]
    own = {name for each in classes for name in vars(each)} | {"name"}
    return {name: getattr(spider, name) for name in _WANTED if name in own}


def _sources(module: str, folder: Path | None) -> Iterator[tuple[str, str]]:
    """Nothing for a module that is not found: the spider loader reports that."""
    top, *rest = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except ValueError:
        return
    if spec is None and folder:
        spec = PathFinder.find_spec(top, [str(folder)])
    for part in rest:
        spec = spec and PathFinder.find_spec(part, list(spec.submodule_search_locations or ()))
    yield from _walk(module, spec)


def _walk(module: str, spec: ModuleSpec | None) -> Iterator[tuple[str, str]]:
    """The module's own loader gives its source, from a zipped egg as from a folder."""
    if spec is None:
        return
    get_source = getattr(spec.loader, "get_source", None)
    try:
        source = get_source(spec.name) if get_source else None
    except (ImportError, SyntaxError, UnicodeError):
        source = None
    yield module, source or ""
    places = list(spec.submodule_search_locations or ())
    for child in pkgutil.iter_modules(places):
        yield from _walk(f"{module}.{child.name}", PathFinder.find_spec(child.name, places))
