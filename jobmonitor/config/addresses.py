"""The patterns in a spider's `addresses`, and URLs in the form that they are matched against."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

LOCALE = r"(?:[a-z]{2}-(?:[a-z]{2}|419|han[st])|(?-i:ar|de|en|es|fr|he|ja|ko|nl|pt|zh))(?=/|$)"

_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?"
_SERVICES = r"www|app|api|apply|jobs|careers|help|support|docs|developers?|status|blog|resources"
_ASSETS = r"(?:[a-z]+-)?(?:cdn|assets?|static|scripts|images?|media)(?:-[a-z]+)?"
_TENANT = rf"(?!(?:{_SERVICES}|{_ASSETS})\.)[^./]+"
_PLACEHOLDERS = {
    "{board}": r"([^/]+)",
    "{tenant}": _TENANT,
    "{locale}": LOCALE,
    "{token}": r"[A-Za-z0-9_-][A-Za-z0-9_.-]*",
    "{label}": _LABEL,
    "{host}": rf"(?:{_LABEL}\.)+[a-z](?:[a-z0-9-]*[a-z0-9])",
}
_QUERY = re.compile(r"\\?\?(\w+=\{board\}(?:&\w+=\{board\})*)$")


class Url(NamedTuple):
    host: str
    place: str  # `host/path/`, with no port and no empty segment.
    query: str


def split_url(url: str) -> Url:
    """`url` may lack its scheme. What is no URL gives empty parts."""
    try:
        parts = urlsplit(url.strip() if "://" in url else f"//{url.strip()}")
        host = (parts.hostname or "").rstrip(".")
    except ValueError:
        return Url("", "", "")
    place = "/".join([host, *filter(None, parts.path.split("/")), ""])
    return Url(host, place, "&".join(f"{name}={value}" for name, value in parse_qsl(parts.query)))


def expanded(expression: str) -> str:
    """A regular expression with its placeholders, such as `{token}`, written out."""
    for placeholder, meaning in _PLACEHOLDERS.items():
        expression = expression.replace(placeholder, meaning)
    return expression


class Address:
    """A template, or after `^` a regular expression. Raises ValueError for a faulty one."""

    def __init__(self, written: str, own_paths: Sequence[str] = ()) -> None:
        query = _QUERY.search(written)
        place = written[: query.start()] if query else written
        self._parameters = re.findall(r"(\w+)=", query[1]) if query else []
        try:
            expression = expanded(place) if place.startswith("^") else _template(place, own_paths)
            self._place = re.compile(expression, re.IGNORECASE)
        except (re.error, ValueError) as error:
            raise ValueError(f"the address {written!r} cannot be read: {error}") from None
        self.part_count = self._place.groups + len(self._parameters)
        if not self.part_count:
            raise ValueError(f"the address {written!r} needs {{board}} where the board stands")

    def parts_in(self, url: Url) -> list[str] | None:
        """The parts of the board that `url` names, or None if it is not such an address."""
        if not (found := self._place.match(url.place)):
            return None
        parts = [part for part in found.groups() if part]
        for name in self._parameters:
            # Some APIs pack several parameters into one, with commas and semicolons.
            if not (value := re.search(rf"(?:^|[?&;,]){name}=([^&;,]+)", url.query, re.I)):
                return None
            parts.append(value[1])
        return [unquote(part).strip() for part in parts]


def _template(template: str, own_paths: Sequence[str]) -> str:
    host, _, path = re.sub(r"^https?://", "", template).partition("/")
    host = re.sub(r":\d+$", "", host).removeprefix("www.")
    start = r"(?:www\.)?" + _translated(host, {"{board}": f"({_TENANT})", "*.": r"(?:[^./]+\.)*"})
    if not (path := path.strip("/")):
        return f"{start}/"
    if own_paths and path.startswith("{board}"):
        start += f"(?!/(?:{'|'.join(map(re.escape, own_paths))})/)"
    return f"{start}/{_translated(path, {'{board}': '([^/]+)', '*': '[^/]+'})}/"


def _translated(text: str, marks: dict[str, str]) -> str:
    """`text` as a regular expression, in which only `marks` and `(a|b)` are not literal."""
    marks = marks | {"(": "(?:", "|": "|", ")": ")"}
    pieces = re.split(f"({'|'.join(map(re.escape, marks))})", text)
    if any(set(piece) & set("{}?#*") for piece in pieces if piece not in marks):
        raise ValueError("only {board}, *, (a|b) and a last ?name={board} have a meaning in it")
    return "".join(marks.get(piece) or re.escape(piece) for piece in pieces)
