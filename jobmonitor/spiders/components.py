"""Which Scrapy components a board spider runs with. The lists are in `jobmonitor.settings`."""

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings, Settings

from jobmonitor import settings as ours

# A runner merges its settings into the crawler's once more, and `-s` would then replace our lists.
_ABOVE_ALL = SETTINGS_PRIORITIES["cmdline"] + 1


def install(settings: BaseSettings) -> None:
    """Keep our components in place, whatever a spider or `-s` sets beside them."""
    always = ("ITEM_PIPELINES", "EXTENSIONS", "DOWNLOAD_HANDLERS")
    for needed in ({name: getattr(ours, name) for name in always}, ours.BOARD_COMPONENTS):
        for name, components in needed.items():
            settings.set(name, settings.getdict(name) | components, priority=_ABOVE_ALL)


class LeanSettings(Settings):
    """Settings that give the same components as Scrapy's, without importing those turned off.

    Scrapy imports a component that is set to None, to see if another path names the same class.
    For its own components that is needless, and those imports are a tenth of a short run.
    """

    def get_component_priority_dict_with_base(self, name: str) -> BaseSettings:
        base = f"{name}_BASE"
        defaults, chosen = self.getdict(base), self.getdict(name)
        for path in defaults.keys() & chosen.keys():
            if chosen[path] is None:
                del defaults[path], chosen[path]
        rest = BaseSettings({base: defaults, name: chosen})
        return rest.get_component_priority_dict_with_base(name)
