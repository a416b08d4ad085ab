"""Watches job boards and fails closed. The Python API starts at `open`; see docs/commands.md.

Every module imports this one, so it loads the API only on first use. Type checkers and editors
read the same names from `__init__.pyi`.
"""

from importlib import import_module

__version__ = "0.3.0.dev0"

_MODULES = {
    "open": "services.monitor",
    "Monitor": "services.monitor",
    "Change": "services.results",
    "Delivery": "services.results",
    "Posting": "services.results",
    "Run": "services.results",
    "Status": "services.results",
    "UserError": "core.errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
