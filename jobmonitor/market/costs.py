"""What a market will cost in requests, disk and time. These are estimates."""

from collections.abc import Mapping
from typing import NamedTuple

from jobmonitor.config import Config
from jobmonitor.config.vendors import VENDORS, Vendor
from jobmonitor.core.display import counted, lasting
from jobmonitor.core.market.vendors import NEW_HOST_GAP
from jobmonitor.core.times import DAY

PRESET_BOARDS = {
    "greenhouse": 6_000,
    "bamboohr": 5_600,
    "workable": 4_300,
    "workday": 3_500,
    "ashby": 3_400,
    "personio": 2_500,
    "lever": 2_400,
    "rippling": 1_900,
    "teamtailor": 1_500,
    "breezy": 1_400,
    "recruitee": 1_200,
    "gem": 500,
}
"""Roughly, in 2026."""

_POSTINGS_ON_A_BOARD = 33
_BYTES_OF_A_POSTING = 1_500
_REQUESTS_FOR_A_PAGED_LIST = 15


class MarketCost(NamedTuple):
    boards: int
    vendors: int
    first_requests: int
    first_seconds: float
    daily_requests: int  # At most.
    disk_bytes: int

    def lines(self) -> dict[str, str]:
        """In words, by subject."""
        megabytes = max(self.disk_bytes / 1e6, 1)
        disk = f"{megabytes / 1000:.1f} GB" if megabytes >= 1000 else f"{megabytes:.0f} MB"
        return {
            "Boards": f"about {self.boards:,}, at {counted(self.vendors, 'vendor')}",
            "Requests": f"about {self.first_requests:,} for the first sweep; after that as many as "
            f"your rules call for, up to {self.daily_requests:,} a day",
            "Disk": f"about {disk}, and more as postings come and go",
            "Time": f"{lasting(self.first_seconds)} for the first sweep, which may be stopped at "
            "any time; matches show as it goes",
        }


def gap_at(vendor: Vendor, delay: float) -> float:
    """About how many seconds lie between two requests to a vendor."""
    if not (vendor.shared_pace and delay):
        return delay
    shared = min(delay, 1) / vendor.shared_pace
    return shared if vendor.has_tenant_hosts else max(shared, delay)


def cost_of(listed: Mapping[str, int], config: Config) -> MarketCost:
    """`listed` has the number of boards for each spider."""
    market = config.market
    assert market is not None
    boards = {spider: listed[spider] for spider in market.spiders if listed.get(spider)}
    hosts = sum(count for spider, count in boards.items() if VENDORS[spider].has_tenant_hosts)
    times, requests = [hosts * NEW_HOST_GAP], hosts  # Each host is asked for its robots.txt.
    for spider, count in boards.items():
        vendor = VENDORS[spider]
        its = count * (1 if vendor.in_market else _REQUESTS_FOR_A_PAGED_LIST)
        gap = gap_at(vendor, config.defaults.delay)
        days, rest = divmod(its - 1, market.daily_budget(spider))
        times.append(days * DAY + rest * gap)
        requests += its
    total = sum(boards.values())
    return MarketCost(
        total,
        len(boards),
        requests,
        max(times),
        sum(map(market.daily_budget, boards)),
        total * _POSTINGS_ON_A_BOARD * _BYTES_OF_A_POSTING,
    )
