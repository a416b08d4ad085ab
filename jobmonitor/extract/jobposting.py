"""schema.org JobPosting, as JSON-LD or microdata."""

import html
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from parsel import Selector

from jobmonitor.core.postings.content import Job, Salary, Workplace
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.jsonld import list_sizes, posting_items, posting_nodes, read_blocks
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.selectors import base_url
from jobmonitor.extract.text import clean, html_to_text

_ENTITY = re.compile(r"&#?\w{1,10};")
_MOST_AREAS, _LONGEST_NAME = 250, 45  # So that they fit in `Job.extra`.
_HOME_PATH = re.compile(r"/?(?:[a-z]{2}(?:[-_][a-z]{2})?/?)?(?:index\.\w+|home/?)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Found:
    """A posting on a page. Without a URL of its own, `job.url` is that page's."""

    job: Job
    identifier: str | None
    own_url: bool


def postings(page: Selector, url: str) -> list[Found]:
    """Each posting once, in the page's order, JSON-LD before microdata."""
    base = base_url(page, url)
    found = [_found(node, url, base) for node in posting_nodes(read_blocks(page)[0])]
    titles = {each.job.title for each in found}
    for item in posting_items(page):
        each = _found(item, url, base)
        if not titles or (each.job.title and each.job.title not in titles):
            found.append(each)
    return _told_apart(found, url)


def broken_blocks(page: Selector) -> int:
    """How many JSON-LD blocks mention JobPosting and could not be read."""
    return read_blocks(page)[1]


def declared_total(page: Selector) -> object:
    """The `numberOfItems` of the page's ItemList, where that one list holds all its postings."""
    values = read_blocks(page)[0]
    sizes = list_sizes(values)
    return sizes[0][0] if len(sizes) == 1 and sizes[0][1] == len(posting_nodes(values)) else None


def job_from_jsonld(node: Mapping[str, Any], url: str) -> Job:
    """The job in one JobPosting object, read from the page at `url`."""
    return _found(_object(node), url, url).job


def _found(node: Mapping[str, Any], url: str, base: str) -> Found:
    own = _own_url(node, base)
    places = _locations(node.get("jobLocation"))
    # An identifier's `name` is the employer's.
    identifier = _name(node.get("identifier"), "value")
    job = Job(
        title=_name(node.get("title")) or _name(node.get("name")),
        url=own or url,
        company=_name(node.get("hiringOrganization")),
        locations=places,
        department=_name(node.get("employmentUnit")) or _name(node.get("department")),
        employment_type=fields.employment_type(_names(node.get("employmentType"))),
        workplace=_workplace(node, places),
        salary=_salary(node),
        description=_description(node.get("description")),
        posted_at=parse_date(_name(node.get("datePosted"))),
        extra=_extra(node, identifier),
    )
    return Found(job, identifier, own is not None)


def _extra(node: Mapping[str, Any], identifier: str | None) -> dict[str, Any]:
    places = fields.flatten(node.get("jobLocation"))
    areas = fields.flatten(node.get("applicantLocationRequirements"))
    names = fields.locations([_name(area) or _address(area) for area in areas])
    is_own = identifier != _name(node.get("hiringOrganization")) and len(identifier or "") < 200
    extra = {
        "places": fields.addresses(map(_address_parts, places)),
        "applicant_places": [name for name in names if len(name) <= _LONGEST_NAME][:_MOST_AREAS],
        "requisition": identifier if is_own else None,
        "valid_through": parse_date(_name(node.get("validThrough"))),
        "language": fields.language(_name(node.get("inLanguage"), "alternateName")),
    }
    return {name: value for name, value in extra.items() if value}


def _address_parts(place: object) -> tuple[str | None, str | None, str | None]:
    address = _object(_object(place).get("address") or _object(place))
    city, region, country = (
        _name(address.get(f"address{part}")) for part in ("Locality", "Region", "Country")
    )
    return city, region, country


def _told_apart(found: list[Found], url: str) -> list[Found]:
    """Merge repeats. A URL or identifier that different postings share belongs to none of them."""
    distinct: dict[object, Found] = {}
    for each in found:
        key = (each.identifier, each.job.url, each.job.title, frozenset(each.job.locations))
        first = distinct.get(key, each)
        distinct[key] = replace(first, job=first.job.over(each.job))
    urls = Counter(each.job.url for each in distinct.values())
    identifiers = Counter(each.identifier for each in distinct.values())
    told = []
    for each in distinct.values():
        if urls[each.job.url] > 1:
            each = replace(each, job=replace(each.job, url=url), own_url=False)
        if identifiers[each.identifier] > 1:
            extra = {name: value for name, value in each.job.extra.items() if name != "requisition"}
            each = replace(each, job=replace(each.job, extra=extra), identifier=None)
        told.append(each)
    return told


def _own_url(node: Mapping[str, Any], base: str) -> str | None:
    own = fields.link(_name(node.get("url"), "@id"), base)
    if own is None:
        return None
    parts = urlsplit(own)
    query = [pair for pair in parts.query.split("&") if pair and not pair.startswith("utm_")]
    if _HOME_PATH.fullmatch(parts.path) and not query and not parts.fragment:
        return None
    employer = _object(node.get("hiringOrganization"))
    homes = _names([employer.get("url"), employer.get("sameAs")])
    return None if own.rstrip("/") in (home.rstrip("/") for home in homes) else own


def _locations(value: object) -> tuple[str, ...]:
    places = fields.flatten(value)
    names, addresses = [_name(each) for each in places], [_address(each) for each in places]
    # A name is often just "Head office", so addresses come first, unless the site gave every
    # place the address of one of them.
    if len(set(addresses)) == 1 < len(set(names)) and addresses[0]:
        town = addresses[0].partition(",")[0]
        if any(name and name.partition(",")[0] == town for name in names):
            return fields.locations(names)
    return fields.locations(
        [address or name for address, name in zip(addresses, names, strict=True)]
    )


def _address(place: object) -> str | None:
    given = _object(place).get("address") or _object(place)
    address = _object(given)
    if not address:
        return _name(given)
    parts = _address_parts(place)
    return fields.place(*parts) or _name(address.get("streetAddress")) or _name(address)


def _workplace(node: Mapping[str, Any], places: tuple[str, ...]) -> Workplace | None:
    if stated := fields.workplace(_names(node.get("jobLocationType"))):
        return stated
    anywhere = node.get("applicantLocationRequirements") and not places
    return "remote" if anywhere or "remote" in map(fields.workplace, places) else None


def _salary(node: Mapping[str, Any]) -> Salary | None:
    """Only the employer's own figure: `estimatedSalary` is somebody's guess."""
    pay = _object(node.get("baseSalary"))
    value = pay.get("value", pay.get("price")) if pay else node.get("baseSalary")
    amount = {**pay, "value": value, **_object(value)}
    currency = _name([amount.get("currency"), pay.get("priceCurrency"), node.get("salaryCurrency")])
    period = _name([amount.get("unitText"), pay.get("unitText")])
    low, high, exact = (_scalar(amount.get(key)) for key in ("minValue", "maxValue", "value"))
    if stated := salary_from(low, high, currency, period):
        return stated
    if re.fullmatch(r"[\d.]*", clean(exact) or ""):
        return salary_from(exact, exact, currency, period)
    return salary_from(None, None, currency, period, exact)


def _description(value: object) -> str | None:
    markup = _scalar(_object(value).get("@value", value))
    if isinstance(markup, str) and "&lt;" in markup and "<" not in markup:
        markup = _unescaped(markup)
    return html_to_text(markup)


def _object(value: object) -> Mapping[str, Any]:
    return next((each for each in fields.flatten(value) if isinstance(each, Mapping)), {})


def _scalar(value: object) -> object:
    return next((each for each in fields.flatten(value) if not isinstance(each, Mapping)), None)


def _names(value: object, key: str = "name") -> list[str]:
    """The text of each value: itself, or its `key` where it is an object."""
    texts = (
        _scalar(each.get(key) or each.get("@value")) if isinstance(each, Mapping) else each
        for each in fields.flatten(value)
    )
    cleaned = (clean(_unescaped(text) if isinstance(text, str) else text) for text in texts)
    return [text for text in cleaned if text]


def _name(value: object, key: str = "name") -> str | None:
    return next(iter(_names(value, key)), None)


def _unescaped(text: str) -> str:
    """Templates escape JSON-LD as if it were HTML. Only whole entities count: `&copy=1` stays."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text
