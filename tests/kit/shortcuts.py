"""Set-up that a library does once in a user's process, and would do thousands of times here.

Each shortcut gives the result that the library would. Processes that tests start take none.
"""

from copy import deepcopy

from scrapy.settings import BaseSettings, SettingsAttribute
from sqlalchemy import Engine, event
from werkzeug.routing import Rule


def take_shortcuts():
    _share_compiled_statements()
    _share_url_builders()
    BaseSettings.__deepcopy__ = _copy_of_settings


class _CacheByDialectName(dict):
    """SQLAlchemy's keys begin with the engine's own dialect object."""

    def get(self, key):
        dialect, *rest = key
        return super().get((dialect.name, *rest))

    def __setitem__(self, key, compiled):
        dialect, *rest = key
        super().__setitem__((dialect.name, *rest), compiled)


def _share_compiled_statements():
    """SQLAlchemy keeps a cache for each engine, and every test and command opens its own."""
    cache = _CacheByDialectName()
    event.listen(
        Engine, "engine_connect", lambda conn: conn.execution_options(compiled_cache=cache)
    )


def _share_url_builders():
    """Flask compiles two functions for each route of each app, and every test makes its own."""
    compile_builder, compiled = Rule._compile_builder, {}

    def compile_once(rule, append_unknown):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    Rule._compile_builder = compile_once


def _copy_of_settings(settings, memo):
    """Each Crawler copies its settings. `deepcopy` would take 400 of them apart to see how."""
    copy = object.__new__(type(settings))
    copy.frozen = settings.frozen
    copy.attributes = {k: _copy_of_setting(v, memo) for k, v in settings.attributes.items()}
    return copy


def _copy_of_setting(setting, memo):
    copy = object.__new__(SettingsAttribute)
    copy.value, copy.priority = setting.value, setting.priority
    if not isinstance(setting.value, str | int | float | None):
        copy.value = deepcopy(setting.value, memo)
    return copy
