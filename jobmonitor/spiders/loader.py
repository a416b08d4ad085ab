"""Finding spiders by name: ours, and those in the user's own modules."""

import builtins
import pkgutil
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Self

from scrapy import Request, Spider
from scrapy.settings import BaseSettings
from scrapy.utils.misc import walk_modules_iter
from scrapy.utils.spider import iter_spider_classes

from jobmonitor.config import Config, find_config
from jobmonitor.config.loading import parse_toml
from jobmonitor.config.validation import spider_modules_in
from jobmonitor.config.values import nearest
from jobmonitor.core.errors import UserError
from jobmonitor.spiders import boards, generic
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.system.files import read_text


class Loader:
    """Scrapy's spider loader. Ours are imported only when asked for, and a user's come first."""

    def __init__(self, modules: Iterable[str] = (), folder: Path | None = None) -> None:
        self._modules = builtins.list(modules)
        self._folder = folder
        self._users: dict[str, type[Spider]] | None = None

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        path = find_config(settings.get("JOBMONITOR_CONFIG"))
        return cls([*settings.getlist("SPIDER_MODULES"), *_modules_named_in(path)], path.parent)

    @classmethod
    def from_config(cls, config: Config) -> Self:
        return cls(config.top.spider_modules, config.path.parent if config.path else None)

    def list(self) -> builtins.list[str]:
        return sorted({*_built_in(), *self.users_spiders()})

    def load(self, spider_name: str) -> type[Spider]:
        if spider_name in self.users_spiders():
            return self.users_spiders()[spider_name]
        module = import_module(_built_in()[spider_name])
        return next(each for each in iter_spider_classes(module) if each.name == spider_name)

    def board_spider(self, name: str) -> type[BoardSpider]:
        if name not in self.list():
            raise UserError(
                f'There is no spider "{name}"; {nearest(name, self.list())} '
                "(For one of your own, name its module in `spider_modules`.)"
            )
        spider = self.load(name)
        if not issubclass(spider, BoardSpider):
            raise UserError(f'Base the spider "{name}" on a class from jobmonitor.spiders.')
        return spider

    def find_by_request(self, request: Request) -> builtins.list[str]:
        return []

    def users_spiders(self) -> dict[str, type[Spider]]:
        if self._users is None:
            modules = [module for name in self._modules for module in self._import(name)]
            self._users = {s.name: s for module in modules for s in iter_spider_classes(module)}
        return self._users

    def _import(self, name: str) -> builtins.list[ModuleType]:
        if self._folder and str(self._folder) not in sys.path:
            sys.path.append(str(self._folder))
        try:
            return builtins.list(walk_modules_iter(name))
        except Exception as error:
            raise UserError(
                f'Cannot load the spider module "{name}": {type(error).__name__}: {error}. '
                "Mend it, or take it out of `spider_modules`."
            ) from None


@cache
def _built_in() -> dict[str, str]:
    return {
        module.name: f"{package.__name__}.{module.name}"
        for package in (boards, generic)
        for module in pkgutil.iter_modules(package.__path__)
        if not module.name.startswith("_")
    }


def _modules_named_in(path: Path) -> tuple[str, ...]:
    """Lenient, because `scrapy list` has to work with no config; a crawl reports a bad one."""
    try:
        text = read_text(path)
        return spider_modules_in(parse_toml(text, path)) if "spider_modules" in text else ()
    except UserError:
        return ()


def is_built_in(spider: type) -> bool:
    return spider.__module__.startswith("jobmonitor.")
