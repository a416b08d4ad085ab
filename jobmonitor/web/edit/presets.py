"""The mail providers and chat services that the channel form knows, and their fields as keys."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from jobmonitor.config.channels import as_apprise_reads_it
from jobmonitor.config.values import as_list
from jobmonitor.core.errors import UserError
from jobmonitor.system.files import read_table
from jobmonitor.web.edit.fields import whole_number
from jobmonitor.web.terms import join_terms, split_terms


class Preset(NamedTuple):
    label: str
    type: str
    help: str
    host: str = ""
    security: str = "starttls"
    address: str = ""  # A pattern for the service's own webhook addresses.


PRESETS = {
    kind: Preset(**table) for kind, table in read_table("jobmonitor.web.edit", "presets").items()
}
FOR_TYPE = {"smtp": "mail", "apprise": "apprise", "webhook": "webhook"}
"""The form in which a saved channel is edited."""

LABELS = {
    "from": "Your address",
    "to": "Send alerts to",
    "host": "Server",
    "port": "Port",
    "security": "Encryption",
    "username": "User name",
    "password": "Password",
    "url": "Address",
    "secret": "Signing secret",
}


def form_for(table: Mapping[str, Any]) -> dict[str, str]:
    """With no secret in it."""
    form = {key: str(table.get(key, "")) for key in ("from", "host", "port", "username")}
    to = as_list(table.get("to"))
    return form | {
        # Left empty, it follows the user's own address.
        "to": "" if to == [table.get("from")] else join_terms(to),
        "security": table.get("security", "starttls"),
        "health": "true" if table.get("health", True) else "",
    }


def keys_in(form: Mapping[str, str], kind: str) -> dict[str, Any]:
    """A channel's keys, None where they are empty. A secret left blank is left out, and so kept."""
    typed = {name: value.strip() for name, value in form.items()}
    keys: dict[str, Any] = {"type": PRESETS[kind].type}
    if keys["type"] == "smtp":
        keys |= _mail(typed, form.get("secret_password", ""))
    elif url := _address(typed, kind):
        keys["url"] = url
    if keys["type"] == "webhook" and typed.get("secret_key"):
        keys["secret"] = typed["secret_key"]
    return keys | {"health": None if typed.get("health") else False}


def with_new_login(keys: dict[str, Any], table: Mapping[str, Any]) -> dict[str, Any]:
    """A user name that was the old address, and was not edited, becomes the new address."""
    was_the_address = keys.get("username") == table.get("username") == _bare(table.get("from"))
    return (
        keys | {"username": _bare(keys["from"])}
        if was_the_address and keys.get("username")
        else keys
    )


def _bare(sender: str | None) -> str | None:
    """`me@example.org` for `Me <me@example.org>`."""
    return sender and sender.rpartition("<")[2].rstrip("> ")


def _mail(typed: Mapping[str, str], password: str) -> dict[str, Any]:
    sender, username = typed.get("from"), typed.get("username")
    keys = {
        "host": typed.get("host") or None,
        "port": whole_number(typed.get("port", "")),
        "security": None if typed.get("security") == "starttls" else typed.get("security"),
        "username": username or (_bare(sender) if password else None),
        "from": sender or None,
        "to": split_terms(typed.get("to", "")) or ([sender] if sender else None),
    }
    return keys | {"password": password or None} if password or not username else keys


def _address(typed: Mapping[str, str], kind: str) -> str:
    url, preset = typed.get("secret_url", ""), PRESETS[kind]
    if kind == "telegram":
        if not re.fullmatch(r"(bot)?\d+:[\w-]+", url):
            raise UserError("`url`: a bot's token is a number, a colon and a row of letters.")
        if not re.fullmatch(r"-?\d+|@\w+", typed.get("chat", "")):
            raise UserError("Give the chat's id: a number, which for a group starts with a minus.")
        return f"tgram://{url}/{typed['chat']}"
    if kind == "ntfy":
        return _ntfy(url)
    if not re.match(preset.address, url):
        raise UserError(f"`url`: that is not the address of a {preset.label} webhook.")
    return as_apprise_reads_it(url) if preset.type == "apprise" else url


def _ntfy(topic: str) -> str:
    topic = topic.removeprefix("https://ntfy.sh/").removeprefix("ntfy.sh/")
    if re.fullmatch(r"[\w-]{1,64}", topic, re.ASCII):
        return f"ntfys://{topic}"
    if re.fullmatch(r"https?://[\w.:@%-]+/[\w-]+", topic):
        scheme = "ntfys" if urlsplit(topic).scheme == "https" else "ntfy"
        return f"{scheme}://{topic.partition('://')[2]}?mode=private"
    raise UserError("`url`: give a topic of letters, digits, - and _, or its address on a server.")
