"""Removing, pausing and resuming sources."""

from jobmonitor.config.editing import ConfigFile, Tables
from jobmonitor.core.errors import UserError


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
