"""URLs and hosts: a link's canonical form, and which addresses are public or this machine's.

A canonical URL is a key for telling postings apart, never an address to fetch or show.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import parse_qsl, quote, unquote, unquote_to_bytes, urlencode, urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NOISE = re.compile(
    r"utm_.*|gh_src|lever-(source|origin|via)(\[\])?|gclid|gclsrc|dclid|gbraid|wbraid|fbclid"
    r"|msclkid|twclid|ttclid|yclid|igshid|li_fat_id|mc_cid|mc_eid|_ga|_gl|_hsenc|_hsmi|hsctatracking"
    r"|mkt_tok|trk|trackingid|jsessionid|phpsessid|aspsessionid.*|sessionid|cfid|cftoken",
    re.IGNORECASE,
)
_ALREADY_CANONICAL = re.compile(r"https?://[a-z0-9.-]*[a-z0-9](?:/[A-Za-z0-9_.~-]+)*")
_PLAIN_HOST = re.compile(r"https?://([a-z0-9.-]*[a-z0-9])/")
_PATH_SESSION = re.compile(r";(jsessionid|phpsessid|sessionid)=[^/;]*", re.IGNORECASE)
# `#apply` is a place on a page; `#/jobs/1`, `#jobDetails=1` and `#job-17` name a page.
_ROUTE = re.compile(r"[/=!\d]")


@lru_cache(maxsize=256)
def host_of(url: str) -> str:
    """The host name, with the port where it is not the scheme's own. Empty for a bad URL."""
    if plain := _PLAIN_HOST.match(url):
        return plain[1]
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return ""
    if not name:
        return ""
    if ":" in name:
        name = f"[{name}]"
    return name if port in (None, _DEFAULT_PORTS.get(parts.scheme)) else f"{name}:{port}"


def is_web_url(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and bool(host_of(url))


def origin_of(url: str) -> str:
    return f"{urlsplit(url).scheme}://{host_of(url)}"


def parameters(url: str) -> list[tuple[str, str]]:
    query = url.partition("#")[0].partition("?")[2]
    return parse_qsl(query, keep_blank_values=True, errors="surrogateescape")


def without_parameters(url: str, names: Collection[str]) -> str:
    """`url` less those parameters, and otherwise as it was written."""
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if unquote(pair.partition("=")[0]) not in names]
    return parts._replace(query="&".join(kept)).geturl()


def with_parameter(url: str, name: str, value: object) -> str:
    """`url` with that parameter set, and otherwise as it was written."""
    parts = urlsplit(url)
    pair = f"{quote(name, safe='[]$')}={quote(str(value), safe='')}"
    pairs = [pair if unquote(p.partition("=")[0]) == name else p for p in parts.query.split("&")]
    query = "&".join(filter(None, pairs if pair in pairs else [*pairs, pair]))
    return parts._replace(query=query).geturl()


def canonical(url: str, ignore: Collection[str] = (), *, keep_fragment: bool = False) -> str:
    """`url` without tracking and session noise, or the parameters named in `ignore`."""
    if _ALREADY_CANONICAL.fullmatch(url):
        return url
    return _canonical(url, frozenset(ignore), keep_fragment)


@lru_cache(maxsize=1024)  # A run asks about each link several times.
def _canonical(url: str, ignore: frozenset[str], keep_fragment: bool) -> str:
    if not is_web_url(url):
        return url
    parts = urlsplit(url.strip())
    segments = _PATH_SESSION.sub("", parts.path).rstrip("/").split("/")
    path = "/".join(quote(unquote_to_bytes(part), safe=":@!$&'()*+,;=") for part in segments)
    result = f"{parts.scheme}://{host_of(url)}{path}"
    if query := _without_noise(parts.query, ignore):
        result += f"?{query}"
    route, _, route_query = parts.fragment.partition("?")
    route, route_query = route.rstrip("/"), _without_noise(route_query, ignore)
    if "=" in route and not route.startswith(("/", "!")):
        route = _without_noise(route, ignore)
    if route_query or _ROUTE.search(route) or (keep_fragment and route):
        result += f"#{route}?{route_query}" if route_query else f"#{route}"
    return result


def _without_noise(query: str, ignore: Collection[str]) -> str:
    if not query:
        return ""
    kept = {
        (name, value)
        for name, value in parameters(f"?{query}")
        if name not in ignore and not _NOISE.fullmatch(name)
    }
    return urlencode(sorted(kept), errors="surrogateescape")


_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_NAT64 = ip_network("64:ff9b::/96")


@lru_cache(maxsize=1024)  # Every request asks.
def is_public(address: str) -> bool:
    """Raises ValueError for what is not an IP address."""
    found = ip_address(address)
    if isinstance(found, IPv6Address):
        inside = ip_address(int(found) & 0xFFFFFFFF) if found in _NAT64 else None
        found = inside or found.ipv4_mapped or found.sixtofour or found
    return found.is_global and not found.is_multicast


def is_local_name(name: str) -> bool:
    """Whether a host is private on its face, so that whoever wrote it down meant a private one."""
    try:
        return not is_public(name)
    except ValueError:
        return "." not in name or name.endswith(_LOCAL_ENDINGS)


def is_loopback(host: str) -> bool:
    """Whether a host is this machine. No name is looked up: its owner could point it anywhere."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"
