"""An RSS or Atom feed. A feed shows only its latest entries, so it is always a window."""

import re
from collections import defaultdict
from dataclasses import replace
from html import escape

from lxml import etree

from jobmonitor.config.generic import FeedSource
from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import canonical
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.documents import parse_xml
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import BoardSpider, Fetch, Page, Reason, Reply, Row, Source, Unreadable
from jobmonitor.spiders.pages import Walk

Element = etree._Element

_ENTRIES = {"rss": "{*}channel/{*}item", "feed": "{*}entry", "RDF": "{*}item"}
_MEDIA = "{http://search.yahoo.com/mrss"  # Its `title` and `content` are a picture's.
_ATOM_TEXTS = ("{http://www.w3.org/2005/Atom}content", "{http://www.w3.org/2005/Atom}summary")
# The elements that may hold each field, the best first.
_NAMES = {
    "id": ("guid", "id"),
    "company": ("company", "company_name", "companyname", "employer"),
    "location": ("location", "job_location", "joblocation", "region", "city"),
    "department": ("department", "job_function"),
    "employment_type": ("job_type", "jobtype", "employment_type", "employmenttype", "type"),
    "workplace": ("workplace", "workplace_type", "workplacetype"),
    "salary": ("salary",),
    "posted_at": ("pubdate", "published", "issued", "date"),
}
_LAST_DAY = ("validthrough", "valid_through", "expires_at", "expiry_date", "expirationdate")


class FeedSpider(BoardSpider):
    name = "feed"
    proof = "None is possible: a feed is a window. Its body must be one whole RSS or Atom document."
    limits = "Closings are never seen, nor is an entry that comes and goes between two runs."

    def walk(self, source: Source) -> Walk:
        yield Fetch(source.url or "")
        return Reason("window", "it is a feed")

    def read_page(self, source: Source, reply: Reply) -> Page:
        assert isinstance(source, FeedSource)
        root = parse_xml(reply.body, forgiving=True)
        kind = _name(root)
        if kind not in _ENTRIES or (kind != "feed" and root.find("{*}channel") is None):
            name = shortened(kind, 40)
            raise Unreadable("bad_format", f"the XML is <{name}>, and not a whole feed")
        rows = [_row(source, entry, reply) for entry in root.iterfind(_ENTRIES[kind])]
        return Page(_without_shared_ids(rows))


def _row(source: FeedSource, entry: Element, reply: Reply) -> Row:
    parts: dict[str, list[Element]] = defaultdict(list)
    for child in entry.iterchildren("*"):
        if not child.tag.startswith(_MEDIA) and (len(child) or clean(child.text)):
            parts[_name(child).lower()].append(child)

    def best(*names: str) -> list[Element]:
        return next((parts[name] for name in names if parts[name]), [])

    values: dict[str, object] = {
        field: [_words(each) for each in best(*names)] for field, names in _NAMES.items()
    }
    title = fields.first_text([_title(each) for each in best("title")])
    split = re.fullmatch(source.title_pattern, title) if source.title_pattern and title else None
    values |= {
        "title": title,
        "url": _link(entry, best("link"), best("guid", "id"), reply.url),
        "description": [_markup(e) for e in best("encoded", "content", "description", "summary")],
        **({name: text for name, text in split.groupdict().items() if text} if split else {}),
    }
    places = [place for group in best("locations") for place in group.iterchildren("*")]
    if places:
        values["location"] = [_place_name(place) for place in places]
    status = fields.first_text([_words(each) for each in best("remotestatus")])
    values["workplace"] = values["workplace"] or status
    ends = fields.first_text([_words(each) for each in best(*_LAST_DAY)])
    extra = {
        "places": fields.addresses(map(_address, places or [entry])),
        "remote_status": status and status[:100],
        "valid_through": parse_date(ends),
    }
    job = fields.job_from(values, reply.url, reply.at)
    job = replace(job, extra={k: v for k, v in extra.items() if v})
    guid = fields.first_text(values["id"])
    return Row(job, guid and canonical(guid, source.ignore_params))


def _address(place: Element) -> tuple[str | None, str | None, str | None]:
    region = place.findtext("{*}state") or place.findtext("{*}province")
    return place.findtext("{*}city"), region, place.findtext("{*}country")


def _place_name(place: Element) -> str | None:
    return fields.place(*_address(place)) or place.findtext("{*}name") or place.text


def _link(entry: Element, written: list[Element], ids: list[Element], url: str) -> str | None:
    atom = [e for e in entry.iterfind("{*}link") if e.get("rel", "alternate") == "alternate"]
    links = [(each, each.get("href")) for each in atom] + [(e, _words(e)) for e in written]
    links += [
        (each, text)
        for each in ids
        if each.get("isPermaLink") != "false" and (text := _words(each).strip()).startswith("http")
    ]
    found = (fields.link(href, fields.link(each.base, url) or url) for each, href in links)
    return next(filter(None, found), None)


def _title(element: Element) -> str | None:
    return html_to_text(_words(element)) if element.get("type") == "html" else _words(element)


def _markup(element: Element) -> str:
    """The element as HTML. Atom's text is plain unless its `type` says otherwise."""
    if len(element):  # The HTML is written as elements of the feed itself.
        inner = "".join(etree.tostring(child, encoding="unicode") for child in element)
        return escape(element.text or "") + inner
    is_plain = element.tag in _ATOM_TEXTS and element.get("type", "text") in ("text", "text/plain")
    return escape(element.text or "") if is_plain else element.text or ""


def _without_shared_ids(rows: list[Row]) -> list[Row]:
    """Drop an id that entries with different titles share, so that their links identify them."""
    titles = defaultdict(set)
    for row in rows:
        titles[row.id].add(row.job.title)
    return [row if len(titles[row.id]) == 1 else replace(row, id=None) for row in rows]


def _words(element: Element) -> str:
    return " ".join(map(str, element.itertext()))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
