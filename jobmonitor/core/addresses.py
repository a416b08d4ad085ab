"""Which addresses are on the public internet, and which are this machine."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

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
