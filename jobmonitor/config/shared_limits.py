"""The limits that some vendors set on an address across all their boards' hosts."""

import re
from typing import NamedTuple, Protocol

from jobmonitor.config.vendors import VENDORS

_LIMITING = [vendor for vendor in VENDORS.values() if vendor.shared_pace]


class Declaring(Protocol):
    """A spider, or a `Vendor`."""

    @property
    def name(self) -> str: ...
    @property
    def shared_pace(self) -> float: ...
    @property
    def pace_for_each(self) -> str: ...


class SharedLimit(NamedTuple):
    name: str  # Of its gate and its stored wait. It has a space, so it is no host's.
    gap: float  # Seconds between requests.


def shared_limit(spider: Declaring, host: str) -> SharedLimit | None:
    """The limit on `spider` at a board's `host`. A generic spider meets it on a vendor's domain."""
    vendor = spider if spider.shared_pace else next((v for v in _LIMITING if v.owns(host)), None)
    part = vendor and re.search(vendor.pace_for_each, host)
    if not (vendor and part):
        return None
    return SharedLimit(f"vendor {vendor.name} {part[0]}".strip(), 1 / vendor.shared_pace)
