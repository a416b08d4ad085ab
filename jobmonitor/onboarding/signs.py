"""The vendor behind an employer's own address, by the signs that its spider declares."""

import re

from parsel import Selector

from jobmonitor.config.addresses import split_url
from jobmonitor.config.vendor import Vendor
from jobmonitor.config.vendors import Hint, Vendors
from jobmonitor.extract.fields import link
from jobmonitor.extract.selectors import base_url
from jobmonitor.onboarding.companies import site_of
from jobmonitor.onboarding.findings import Table

_HOST = re.compile(r"(?://|\\/\\/)([a-z0-9.-]{4,200})", re.IGNORECASE)
_MOST_HOSTS = 3


def suggested_by_url(url: str, vendors: Vendors) -> list[Table]:
    """`url`'s own host, as a board of each vendor whose addresses look like it."""
    tables = (_on_own_host(vendors[hint.spider], url) for hint in vendors.hints_in(url))
    return [table for table in tables if table]


def suggested_by_page(page: Selector, url: str, vendors: Vendors) -> list[Table]:
    """The boards that may serve this page, by its assets, its markers and its postings' links."""
    assets = " ".join(page.xpath("//script/@src | //link/@href").getall())
    markup = page.get()
    tables: list[Table | None] = []
    hinted = [(vendors[hint.spider], url) for hint in vendors.hints_in(url)]
    hinted += [(vendors[hint.spider], target) for target, hint in _linked(page, url, vendors)]
    for vendor, address in hinted:
        tables += _on_vendors_hosts(vendor, address, markup)
    for vendor in vendors:
        has_assets = any(sign in assets for sign in vendor.asset_signs)
        if has_assets or any(sign in markup for sign in vendor.page_signs):
            linked = (_on_own_host(vendor, address) for each, address in hinted if each is vendor)
            tables.append(_on_own_host(vendor, url) or next(filter(None, linked), None))
    tables += [_on_own_host(vendor, address) for vendor, address in hinted]
    return [table for table in tables if table]


def postings_linked(page: Selector, url: str, vendors: Vendors) -> list[Hint]:
    """For each vendor, the first of its postings that the page links to on its own site."""
    return [hint for _, hint in _linked(page, url, vendors) if hint.posting_id]


def _linked(page: Selector, url: str, vendors: Vendors) -> list[tuple[str, Hint]]:
    base, site = base_url(page, url), site_of(url)
    first: dict[str, tuple[str, Hint]] = {}
    for href in page.xpath("//a/@href").getall():
        if (target := link(href, base)) and site_of(target) == site:
            for hint in vendors.hints_in(target):
                first.setdefault(hint.spider, (target, hint))
    return list(first.values())


def _on_own_host(vendor: Vendor, url: str) -> Table | None:
    if not vendor.has_boards:
        return {"spider": vendor.name, "url": url}
    board = vendor.board_on_own_host(split_url(url))
    return {"spider": vendor.name, "board": board} if board else None


def _on_vendors_hosts(vendor: Vendor, url: str, markup: str) -> list[Table]:
    """Where the URL names a site, and the page names the vendor's host that has it."""
    site = re.search(vendor.site_sign, url) if vendor.site_sign else None
    if not site:
        return []
    hosts = dict.fromkeys(host.lower() for host in _HOST.findall(markup))
    theirs = [host for host in hosts if vendor.owns(host)][:_MOST_HOSTS]
    boards = (vendor.spelt(f"{host}/{site[1]}") for host in [*theirs, split_url(url).host])
    return [{"spider": vendor.name, "board": board} for board in boards if board]
