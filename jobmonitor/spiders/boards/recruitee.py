"""Recruitee's offers: `/api/offers/`, or the XML feed where that needs a token.

A posting is known by its `id`. The feed is turned into the JSON's shape, so one reader serves both.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from lxml import etree

from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean, join_html
from jobmonitor.spiders import (
    BadStatus,
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Walk,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import children

_FEED = "/api/feeds/offers.xml"
_NAMES_IN_JSON = {
    "reference": "id",
    "url": "careers_url",
    "company": "company_name",
    "date": "published_at",
    "contract_type": "employment_type_code",
    "employment_type": "employment_type_code",
    "experience": "experience_code",
}


class RecruiteeSpider(BoardSpider):
    name = "recruitee"
    proof = "One reply holds the board: whole JSON, or after a 401 the whole XML feed."
    limits = "No total to count against. The XML feed was tested on mocks alone."
    empty_reply = "Recruitee sent no offers"
    version = 2
    text_keys = ("description", "requirements")

    tested_on = "recordings"
    requests_per_run = "1, or 2 once the JSON needs a token"
    example = "NAME.recruitee.com"
    daily_budget = 4_000
    in_market = True
    public_board = "https://bunq.recruitee.com"
    board_forms = "`NAME`, or the employer's own host"
    shared_pace = 4
    domains = ("recruitee.com",)
    addresses = ("{board}.recruitee.com",)
    host_is_board = True
    board_shape = "{label}|{host}"
    url_signs = (r"^(?:/l/[a-z]{2})?/o/[\w-]+/?(?:$|[?#]|c/new)",)
    asset_signs = ("recruiteecdn.com",)
    name_joiners = ("",)

    def walk(self, source: Source) -> Walk:
        board = source.board or ""
        site = f"https://{board}" if "." in board else f"https://{board}.recruitee.com"
        try:
            yield Fetch(f"{site}/api/offers/")
        except BadStatus as refusal:
            if refusal.status != 401:
                raise
            yield Fetch(site + _FEED)
        return End("one reply holds the whole board")

    def read_page(self, source: Source, reply: Reply) -> Page:
        if not reply.fetch.url.endswith(_FEED):
            return Page(rows_at(reply.json, "offers"))
        names = ("jobs", "job") if reply.xml.tag == "jobs" else ("offers", "offer")
        return Page([_offer(element) for element in children(reply.xml, *names)])

    def renamed(self, new: Mapping[str, Any], gone: Mapping[str, StoredPosting]) -> dict[str, str]:
        """Should the feed name a posting by something other than its number, its title tells."""
        rows = [(key, clean(at(row, "title"))) for key, row in new.items() if not key.isdigit()]
        numbered = [(key, was.title) for key, was in gone.items() if key.isdigit() and was.is_open]
        former = _by_sole_title(numbered)
        return {
            key: former[title] for title, key in _by_sole_title(rows).items() if title in former
        }

    def read_row(self, source: Source, row: Any) -> Job:
        pay = (at(row, "salary", key) for key in ("min", "max", "currency", "period"))
        kinds = [
            kind for kind in ("remote", "hybrid", "on_site") if row.get(kind) in (True, "true")
        ]
        places = fields.locations(*map(_place, each(row.get("locations"))))
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("careers_url"), ""),
            company=clean(row.get("company_name")),
            locations=places or fields.locations(_place(row) or row.get("location")),
            department=clean(row.get("department")),
            employment_type=fields.employment_type(row.get("employment_type_code")),
            workplace=fields.workplace(" or ".join(kinds)),
            salary=salary_from(*pay),
            description=join_html(row.get("description"), row.get("requirements")),
            posted_at=parse_date(row.get("published_at") or row.get("created_at")),
            extra=extra(
                places=map(_address, each(row.get("locations")) or [row]),
                level=row.get("experience_code"),
                language=_only_language(row.get("translations")),
                valid_through=row.get("close_at"),
                remote_status=" or ".join(kinds),
            ),
        )


def _by_sole_title(titled: list[tuple[str, Any]]) -> dict[str, str]:
    counts = Counter(title for _, title in titled)
    return {title: key for key, title in titled if counts[title] == 1}


def _place(place: Any) -> object:
    if not isinstance(place, dict):
        return place
    state = place.get("state") or place.get("state_name")
    return fields.place(place.get("city"), state, place.get("country")) or place.get("name")


def _address(place: Any) -> tuple[object, object, object]:
    """The country's name is in the board's language, and its code is not."""
    state = at(place, "state") or at(place, "state_name")
    return at(place, "city"), state, at(place, "country_code") or at(place, "country")


def _only_language(translations: object) -> object:
    languages = list(translations) if isinstance(translations, dict) else []
    return languages[0] if len(languages) == 1 else None


def _offer(element: etree._Element) -> Any:
    offer = _value(element)
    if not isinstance(offer, dict):
        return None
    return {name: offer[other] for other, name in _NAMES_IN_JSON.items() if other in offer} | offer


def _value(element: etree._Element) -> Any:
    inner = element.findall("*")
    if element.tag == "locations":
        return [_value(child) for child in inner]
    if inner and element.tag not in ("description", "requirements"):
        return {child.tag: _value(child) for child in inner}
    markup = "".join(etree.tostring(child, encoding="unicode") for child in inner)
    return ((element.text or "") + markup).strip() or None
