"""`[market]`, and the source that one of its boards is read as."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from jobmonitor.config.sources import Origin, Policy, Source
from jobmonitor.config.values import Table, Texts, nearest
from jobmonitor.config.vendors import VENDORS
from jobmonitor.core.market_names import TAG, board_name, is_board_name, spider_in

PRESET = "ats-scrapers"
PRESET_URL = "https://storage.stapply.ai/jobhive/v1/manifest.json"
PRESET_CREDIT = "ats-scrapers (github.com/kalil0321/ats-scrapers, MIT licence)"

POSSIBLE_SPIDERS = tuple(
    name for name, vendor in VENDORS.items() if vendor.domains and not vendor.needs_permission
)
"""A directory is trusted only with addresses on a vendor's own domains."""
DEFAULT_SPIDERS = tuple(name for name in POSSIBLE_SPIDERS if VENDORS[name].in_market)


class Market(Table):
    directories: Annotated[Texts, Field(min_length=1)] = (PRESET,)
    spiders: Annotated[Texts, Field(min_length=1)] = DEFAULT_SPIDERS
    exclude: Texts = ()
    budget: dict[str, Annotated[int, Field(ge=1)]] = Field(default_factory=dict)
    origin: Origin | None = None

    @field_validator("spiders", "budget")
    @classmethod
    def _only_vendors(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if name not in POSSIBLE_SPIDERS:
                hint = nearest(name, POSSIBLE_SPIDERS)
                raise ValueError(f'the market cannot read "{name}"; {hint}')
        return names

    @field_validator("exclude")
    @classmethod
    def _only_boards(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not all(map(could_be_in_market, names)):
            raise ValueError('name each board as SPIDER:BOARD, such as "greenhouse:acme"')
        return names

    def daily_budget(self, spider: str) -> int:
        return self.budget.get(spider, VENDORS[spider].daily_budget)


class MarketSource(Source):
    """A board that a directory lists, and the user does not. It is built when its turn comes."""


def market_source(name: str, company: str | None, market: Market, defaults: Policy) -> MarketSource:
    """`name` is `SPIDER:BOARD`. The market's own schedule takes the place of `interval`."""
    spider, _, board = name.partition(":")
    return MarketSource.model_construct(
        **{key: value for key, value in defaults if key != "interval"},
        name=name,
        spider=spider,
        board=board,
        company=company,
        origin=market.origin,
        tags=(TAG,),
        thin=True,
    )


def preset_url(market: Market | None) -> str:
    """With an `origin`, no request of the market's leaves for anywhere else."""
    return market.origin + urlsplit(PRESET_URL).path if market and market.origin else PRESET_URL


def could_be_in_market(name: str) -> bool:
    return is_board_name(name) and spider_in(name) in POSSIBLE_SPIDERS


def board_key(name: str) -> str:
    """Equal for two spellings of one `SPIDER:BOARD`."""
    spider, _, board = name.partition(":")
    return board_name(spider, VENDORS[spider].key(board))
