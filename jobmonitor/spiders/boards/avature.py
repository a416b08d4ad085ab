"""An Avature portal's search pages: `SearchJobs`, or else `OpenRoles`.

A posting is known by the number in its link. A portal lists one kind of record, a job, a folder or
a pipeline, which names both those links and the offset of its pages.
"""

import re
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from parsel import Selector

from jobmonitor.core.urls import without_parameters
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.more import total_in
from jobmonitor.extract.text import join_html
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Source,
    Unreadable,
    Walk,
    by_routes,
)
from jobmonitor.spiders.boards._cards import Card, cards
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import labelled, marked_up, text_in, whole_page
from jobmonitor.spiders.paging import is_not_offered

_LAST_OFFSET = 2_000  # Past it comes an error page, with status 200.
_LISTS = ("SearchJobs", "OpenRoles")
_KINDS = ("Job", "Folder", "Pipeline")
_OFFSET = re.compile(r"[?&]((?:job|folder|pipeline)Offset)=(\d{1,9})")
_FIELD = ".article__content__view__field"
_NO_LIST = "the page is not the portal's search"


class _Position(NamedTuple):
    url: str
    offset: int
    kind: str


class AvatureSpider(BoardSpider):
    name = "avature"
    proof = (
        "The postings add up to the declared total. On a portal that declares none, "
        "the last page has postings and leads to no other."
    )
    limits = (
        "Only the first 2,000 postings or so can be reached, and a larger portal is partial. "
        "A portal that has moved to the employer's host needs that address."
    )

    tested_on = "recordings"
    requests_per_run = "1 for each page, and details"
    example = "NAME.avature.net/careers/SearchJobs"
    public_board = "https://bloomberg.avature.net/careers/SearchJobs"
    board_forms = "`HOST/PORTAL` or `HOST/LOCALE/PORTAL`"
    shared_pace = 1
    limit_statuses = (406,)
    domains = ("avature.net",)
    addresses = (
        r"^(?!(?:www\.)?avature\.net/)({host})/(?:([a-z]{2}_[a-z]{2})/)?"
        r"(?!(?:ASSET|portal|portalpacks|_\w+|[a-z]{2}_[a-z]{2})/)([\w-]+)/(?!.*\.\w{2,5}/$)",
    )
    paths_on_any_host = True
    board_shape = r"{host}/(?:[a-z]{2}_[a-z]{2}/)?[A-Za-z0-9_-]+"
    same_board_without = r"/[a-z]{2}_[a-z]{2}(?=/)"
    name_part = 0
    robots_names_boards = True
    page_signs = ("avature.portal.id",)
    url_signs = (
        r"/(?:SearchJobs|OpenRoles)\b",
        r"/(?:Job|Folder|Pipeline)Detail/(?:[^/?#]+/)?(\d+)",
    )
    names_company = False

    def walk(self, source: Source) -> Walk:
        portal = re.sub(r"(?<=/[a-z]{2}_)[a-z]{2}/", lambda c: c[0].upper(), source.board or "")
        routes = (_pages(f"https://{portal}/{name}/") for name in _LISTS)
        return by_routes(*routes, when=lambda e: is_not_offered(e) or e.detail == _NO_LIST)

    def read_page(self, source: Source, reply: Reply) -> Page:
        page, at = whole_page(reply), reply.fetch.meta["position"]
        if not any(name.lower() in urlsplit(reply.url).path.lower() for name in _LISTS):
            raise Unreadable("redirected", _NO_LIST)
        total, kind, rows = _total(page), at.kind, []
        says_empty = text_in(page.css(".article--result")).startswith("No jobs found")
        # Beside a portal's jobs, or its notice of none, a pipeline is its talent community.
        for kind in [at.kind] if at.offset or says_empty or total == 0 else _KINDS:
            links = ((_id_in(a.get("href", ""), kind), a) for a in page.root.iter("a"))
            if rows := [_row(card, reply.url) for card in cards(links)]:
                break
        if not rows and total is None:
            if not says_empty:
                raise Unreadable("container_missing", "the page has no links to jobs")
            return Page([], empty="Avature says that no jobs were found")
        following = _linked(page, reply.url, at._replace(kind=kind))
        offset = at.offset + len(rows)
        if not following and (page.css(".paginationNextLink") or offset < (total or 0)):
            url = f"{at.url.partition('?')[0]}?{kind.lower()}Offset={offset}"
            following = _Position(url, offset, kind)
        return Page(rows, total, next=following)

    def read_row(self, source: Source, row: Any) -> Job:
        return Job(
            title=row["title"],
            url=row["url"],
            locations=fields.locations(row["places"] or _place_in(row["subtitle"])),
            department=row["department"],
            posted_at=parse_date(row["posted"]),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        host = (source.board or "").partition("/")[0]
        return Fetch(urlsplit(job.url or "")._replace(netloc=host).geturl())

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup, values, texts = marked_up(reply) or Job(), [], []
        for field in reply.html.css(_FIELD):
            label, value = text_in(field.css(f"{_FIELD}__label")), field.css(f"{_FIELD}__value")
            if len(text := text_in(value)) < 200 and label:
                values.append((label, text))
            elif text != job.title:
                texts += value.getall()
        older_theme = reply.html.css(".jobDescription, .jobDetailDescription").getall()
        description = join_html(*texts) or markup.description or join_html(*older_theme)
        if not description or not (
            markup.description or re.search(f"(?:{'|'.join(_KINDS)})Detail", reply.url)
        ):
            raise Unreadable("container_missing", "the page has no description")
        place = labelled(values, r"location(?! type)|standort|lieu|ubicaci") or fields.place(
            *(labelled(values, f"^{part}") for part in ("city", "state", "country"))
        )
        kind = labelled(values, r"(?:employment|job|time|contract) type|working time")
        stated = Job(
            title=job.title,
            locations=job.locations or fields.locations(place),
            department=labelled(values, r"department|business area|category|career area"),
            employment_type=fields.employment_type(kind),
            workplace=fields.workplace(labelled(values, r"work(?:place| mode| arrangement)")),
            description=description,
            extra=extra(
                level=labelled(values, r"(?:career|experience|job) level|seniority"),
                requisition=labelled(values, r"^ref\b|^req|job id"),
            ),
        )
        return replace(stated.over(markup), url=None)


def _pages(address: str) -> Walk:
    at, found = _Position(f"{address}?jobOffset=0", 0, _KINDS[0]), 0
    while at.offset <= _LAST_OFFSET:
        page = yield Fetch(at.url, meta={"position": at})
        found += page.fresh
        if page.total is not None and found >= page.total:
            return End("the declared total was reached")
        if not (page.rows and page.next):
            return End("the last page leads to no other")
        at = page.next
    return Reason("capped", f"it stops at {_LAST_OFFSET:,}")


def _linked(page: Selector, base: str, at: _Position) -> _Position | None:
    """The page's own link with the next greater offset. Past the end, its links lead back."""
    onward = []
    for href in page.css("a::attr(href)").getall():
        offset = max((int(number) for _, number in _OFFSET.findall(href)), default=0)
        if offset > at.offset and (link := fields.link(href, base)) and "Detail" not in link:
            # A link may name another host of the portal, and robots.txt refuses any with `qtvc`.
            query = urlsplit(without_parameters(link, {"qtvc"})).query
            url = urlsplit(at.url)._replace(query=query).geturl()
            onward.append(at._replace(url=url, offset=offset))
    return min(onward, key=lambda each: each.offset, default=None)


def _id_in(href: str, kind: str) -> str | None:
    before_id = rf"/(?:[^/?#]*/)?|/?\?(?:[^#]*&)?{kind.lower()}Id="
    link = rf"[^?#]*/{kind}Detail(?:{before_id})(\d+)/?(?:[?&#]|$)"
    return found[1] if (found := re.match(link, f"/{href}")) else None


def _row(card: Card, base: str) -> dict[str, Any]:
    posted = re.search(r"Posted:? (\w+[- ]\w+,?[- ]\d{4})", text_of(card.element) or "")
    return {
        "id": card.id,
        "url": fields.link(card.links[0].get("href"), base),
        "title": card.title,
        "places": card.values("location"),
        "department": card.value("department|category"),
        "subtitle": card.value("subtitle") or "",
        "posted": posted and posted[1].replace("-", " "),
    }


def _place_in(subtitle: str) -> str | None:
    """The place in a line with no labels, such as "Lyon , France , Ref #12"."""
    found = re.match(r"((?:[^\d,•·|]{1,60}, ){2,3})Ref\b", subtitle)
    return fields.place(*found[1].split(",")) if found else None


def _total(page: Selector) -> int | None:
    """From a legend such as "1-12 of 436 results". That of an empty list has only its label."""
    for legend in page.css("[class*=legend], [class*=Legend]"):
        text = text_in(legend)
        if re.search(r"\d ?[-–] ?\d", text):
            return total_in(text)
        if re.fullmatch(r"\d+ \w+", label := text or legend.attrib.get("aria-label", "")):
            return total_in(label)
    return None
