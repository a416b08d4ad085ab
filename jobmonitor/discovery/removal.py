"""Removing, pausing and resuming sources."""

from collections.abc import Iterable

from jobmonitor.config.editing import ConfigFile, Tables
from jobmonitor.config.values import nearest
from jobmonitor.core.errors import UserError
from jobmonitor.discovery.additions import key_of, known_sources
from jobmonitor.discovery.addresses import web_address


def find_sources(file: ConfigFile, words: Iterable[str]) -> list[str]:
    """The sources that `words` mean: each is a name, or a URL as `add` took it."""
    sources = {name for name, table in file.section("sources").items() if isinstance(table, dict)}
    known = {} if sources.issuperset(words) else known_sources(file)
    names = []
    for word in words:
        key = key_of({"url": web_address(word)}, file.vendors())
        name = word if word in sources else known.get(key)
        if name is None:
            raise UserError(f'There is no source "{word}" in {file.path}; {nearest(word, sources)}')
        names.append(name)
    return list(dict.fromkeys(names))


def remove(file: ConfigFile, names: list[str]) -> list[str]:
    """Also takes them out of the alert rules that list them, and returns those rules."""
    rules = []
    for rule, table in file.section("alerts").items():
        listed = table.get("sources") if isinstance(table, dict) else None
        listed = listed if isinstance(listed, list) else [listed]
        if all(name not in names for name in listed):
            continue
        if all(name in names for name in listed):
            raise UserError(
                f"[alerts.{rule}] in {file.path} would be left with no source. Delete that rule "
                "or give it another source first, or use `jobmonitor pause`."
            )
        rules.append(rule)

    def unlist(alerts: Tables, rule: str) -> None:
        for name in names:
            while name in alerts[rule]["sources"]:
                alerts[rule]["sources"].remove(name)

    if rules:
        file.change("alerts", rules, unlist)
    file.change("sources", names, lambda sources, name: sources.pop(name))
    return rules


def set_paused(file: ConfigFile, names: list[str], paused: bool) -> list[str]:
    """Returns the sources that were not so already."""

    def switch(sources: Tables, name: str) -> None:
        if paused:
            sources[name]["paused"] = True
        else:
            del sources[name]["paused"]

    sources = file.section("sources")
    changed = [name for name in names if bool(sources[name].get("paused")) != paused]
    if changed:
        file.change("sources", changed, switch)
    return changed
