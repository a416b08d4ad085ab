"""Which Scrapy components a board spider runs with. Ours are listed in `jobmonitor.settings`.

- Ours are added to whatever a project, a spider or `-s` lists.
- A subclass of one of ours takes its place.
- Turning one of ours off, or changing their order, is refused.
- The parts of Scrapy that ours replace stay off.
"""

from collections.abc import Mapping
from importlib import import_module
from itertools import pairwise
from typing import Any

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.misc import load_object

from jobmonitor.core.errors import UserError
from jobmonitor.settings import BOARD_COMPONENTS

# A runner merges its settings into the crawler's once more, and `-s` would then replace our lists.
_ABOVE_ALL = SETTINGS_PRIORITIES["cmdline"] + 1

_WHY_NEEDED = {
    "ITEM_PIPELINES": "a run is checked, recorded and announced by our four pipelines together",
    "EXTENSIONS": "our extensions start each run, pace it, guard its secrets and judge it",
    "DOWNLOADER_MIDDLEWARES": "our middlewares fetch pages within a board's hosts and rules",
    "DOWNLOAD_HANDLERS": "it keeps each host's pace, and refuses private addresses",
}


def install(settings: BaseSettings) -> None:
    """Add our components to the settings. Raises UserError for settings that cannot work."""
    for name, ours in BOARD_COMPONENTS.items():
        chosen = settings.getdict(name)
        if name == "DOWNLOAD_HANDLERS":
            merged = _with_our_handlers(chosen, ours)
        else:
            merged = _with_our_components(name, chosen, ours)
        settings.set(name, merged, priority=_ABOVE_ALL)
    # As these two load, they inspect every frame of the call stack. That takes half as long again
    # from deep inside the imports of the download handler, where they would be loaded otherwise.
    import_module("scrapy.core.downloader.tls")
    import_module("scrapy.core.downloader.contextfactory")


def _with_our_handlers(chosen: dict[str, Any], ours: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**chosen, **ours}
    for scheme, path in ours.items():
        if path and chosen.get(scheme, path) != path:
            if path not in _class_and_bases(chosen[scheme]):
                raise _turned_off("DOWNLOAD_HANDLERS", path)
            merged[scheme] = chosen[scheme]
    return merged


def _with_our_components(
    name: str, chosen: dict[Any, Any], ours: Mapping[str, Any]
) -> dict[Any, Any]:
    # Scrapy takes a class or its path. With paths alone, none of ours is listed twice.
    merged = {**ours}
    for component, order in chosen.items():
        path = _path_of(component) if isinstance(component, type) else component
        merged[path if path in ours else component] = order
    theirs = [each for each, order in merged.items() if each not in ours and order is not None]
    bases = {each: _class_and_bases(each) for each in theirs}

    in_use = []
    for path, usual_order in ours.items():
        subclass = next((each for each in theirs if path in bases[each]), None)
        if usual_order is None:
            merged[path] = None
        elif subclass:
            del merged[path]
            in_use.append((path, merged[subclass]))
        elif merged[path] is None:
            raise _turned_off(name, path)
        else:
            in_use.append((path, merged[path]))

    for (earlier, first), (later, second) in pairwise(in_use):
        if ours[earlier] < ours[later] and first >= second:
            raise UserError(
                f"{name} must have {earlier} before {later}. Give them, or their subclasses, "
                f"the numbers {ours[earlier]} and {ours[later]}."
            )
    return merged


def _class_and_bases(component: Any) -> list[str]:
    """Their import paths. Empty for what cannot be imported, which Scrapy reports itself."""
    try:
        return [_path_of(each) for each in load_object(component).__mro__]
    except (ImportError, NameError, ValueError, TypeError, AttributeError):
        return []


def _path_of(component: type) -> str:
    return f"{component.__module__}.{component.__qualname__}"


def _turned_off(name: str, path: str) -> UserError:
    return UserError(
        f"{name} turns off {path}, which is needed: {_WHY_NEEDED[name]}. "
        "Leave it on, or name a subclass of it that can be imported."
    )
