"""Reading a spider and a board from a careers, job or API URL.

A board is spliced into the URLs that its spider asks for, so each vendor's `shape` admits
nothing that could lead to another host or path.
"""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit


class Board(NamedTuple):
    spider: str
    board: str


class NoBoard(ValueError):
    """A vendor's URL that does not say whose board it is."""

    def __init__(self, spider: str) -> None:
        example = _VENDORS[spider].example
        super().__init__(
            f"this {spider} address names no board; open the company's list of jobs and copy "
            f"that address, which looks like https://{example}"
        )
        self.spider = spider


class _Vendor(NamedTuple):
    domain: str  # The vendor's hosts, subdomains aside.
    places: tuple[str, ...]  # Where in `host/path` the board is: the groups, joined by slashes.
    shape: str
    example: str
    tidy: Callable[[str], str] = str


def _whole_host(usual: str) -> Callable[[str], str]:
    return lambda board: board.lower() if "." in board else f"{board.lower()}.{usual}"


def _lower_but_last(board: str) -> str:
    start, slash, last = board.rpartition("/")
    return start.lower() + slash + last


_TOKEN = r"[A-Za-z0-9_-][A-Za-z0-9_.-]*"
_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?"
_HOST = rf"(?:{_LABEL}\.)+[a-z](?:[a-z0-9-]*[a-z0-9])"
_PART = r"([^/]+)"
_OURS = r"www|app|api|apply|jobs|careers|help|support|docs|developers?|status|blog|resources"
_ASSETS = r"(?:[a-z]+-)?(?:cdn|assets?|static|scripts|images?|media)(?:-[a-z]+)?"
_TENANT = rf"(?!(?:{_OURS}|{_ASSETS})\.)[^./]+"
_LOCALE = r"(?:[a-z]{2}-(?:[a-z]{2}|419|han[st])|(?-i:ar|de|en|es|fr|he|ja|ko|nl|pt|zh))(?=/|$)"
_WORKDAY_SITE = rf"(?!{_LOCALE}|(?:wday|job|robots\.txt)(?:/|$)){_PART}"
_WORKDAY = r"myworkday(?:jobs|site)\.com"
_ORACLE = r"oraclecloud\d*\.(?:com|eu)"

_VENDORS = {
    "ashby": _Vendor(
        r"ashbyhq\.com",
        (
            rf"jobs\.[^/]+/(?!api/|embed/){_PART}",
            rf"api\.[^/]+/posting-api/job-board/{_PART}",
        ),
        r"[\w-][\w .&'+,()!-]*",
        "jobs.ashbyhq.com/NAME",
    ),
    "bamboohr": _Vendor(
        r"bamboohr\.(?:com|co\.uk)",
        (rf"({_TENANT})\.bamboohr\.",),
        _LABEL,
        "NAME.bamboohr.com/careers",
        str.lower,
    ),
    "breezy": _Vendor(
        r"breezy\.hr", (rf"({_TENANT})\.breezy\.",), _LABEL, "NAME.breezy.hr", str.lower
    ),
    "greenhouse": _Vendor(
        r"greenhouse\.io",
        (
            rf"(?:job-)?boards\.[^/]+/embed/.*\?for={_PART}",
            rf"(?:boards-api|api|boards)\.[^/]+/v1/boards/{_PART}",
            rf"(?:job-)?boards\.[^/]+/(?!(?:embed|v1)(?:/|$)){_PART}",
        ),
        _TOKEN,
        "job-boards.greenhouse.io/NAME",
    ),
    "lever": _Vendor(
        r"lever\.co",
        (rf"jobs\.(?:(eu)\.)?[^/]+/{_PART}", rf"api\.(?:(eu)\.)?[^/]+/v0/postings/{_PART}"),
        rf"(?:eu/)?{_TOKEN}",
        "jobs.lever.co/NAME",
        _lower_but_last,
    ),
    "oracle": _Vendor(
        rf"fa\.(?:[^.]+\.)*{_ORACLE}",
        (
            rf"{_PART}/hcmUI/CandidateExperience/(?:[^/]+/)?sites/{_PART}",
            rf"{_PART}/.*\?siteNumber={_PART}",
        ),
        rf"{_HOST}/{_TOKEN}",
        "NAME.fa.REGION.oraclecloud.com/hcmUI/CandidateExperience/en/sites/SITE",
        _lower_but_last,
    ),
    "personio": _Vendor(
        r"personio\.(?:de|com)",
        (r"([^./]+\.jobs\.personio\.\w+)/",),
        _HOST,
        "NAME.jobs.personio.de",
        _whole_host("jobs.personio.de"),
    ),
    "pinpoint": _Vendor(
        r"pinpointhq\.com",
        (rf"({_TENANT})\.pinpointhq\.",),
        _LABEL,
        "NAME.pinpointhq.com",
        str.lower,
    ),
    "recruitee": _Vendor(
        r"recruitee\.com",
        (rf"({_TENANT})\.recruitee\.",),
        rf"{_LABEL}|{_HOST}",
        "NAME.recruitee.com",
        str.lower,
    ),
    "rippling": _Vendor(
        r"rippling\.com",
        (
            rf"(?:api|ats)\.[^/]+/(?:platform/)?api/(?:ats/)?v\d/board/{_PART}",
            rf"ats\.[^/]+/(?:{_LOCALE}/(?!jobs/))?(?:embed/)?(?!{_LOCALE}/$|api/|embed/){_PART}",
        ),
        _TOKEN,
        "ats.rippling.com/NAME/jobs",
    ),
    "smartrecruiters": _Vendor(
        r"smartrecruiters\.com",
        (
            rf"api\.[^/]+/v1/companies/{_PART}",
            rf"[^/]+/(?:oneclick-ui|external-referrals)/company/{_PART}",
            r"(?:careers|jobs)\.[^/]+/(?:ni/)?"
            rf"(?!(?:oneclick-ui|external-referrals|my-applications|sr-jobs|ni)/){_PART}",
        ),
        _TOKEN,
        "careers.smartrecruiters.com/NAME",
    ),
    "teamtailor": _Vendor(
        r"teamtailor\.com",
        (rf"((?!(?:na|au|eu)\.){_TENANT}\.(?:[a-z]{{2}}\.)?teamtailor\.com)/",),
        _HOST,
        "NAME.teamtailor.com",
        _whole_host("teamtailor.com"),
    ),
    "workable": _Vendor(
        r"workable\.com",
        (
            rf"(?:apply|www)\.[^/]+/api/(?:v\d/)?(?:widget/)?accounts/{_PART}",
            rf"apply\.[^/]+/(?!(?:j|api|oops)/){_PART}",
            rf"({_TENANT})\.workable\.",
        ),
        _TOKEN,
        "apply.workable.com/NAME",
    ),
    "workday": _Vendor(
        _WORKDAY,
        (
            rf"{_PART}/wday/cxs/{_PART}/{_PART}",
            rf"([^/]+site\.com)/(?:{_LOCALE}/)?recruiting/{_PART}/{_PART}",
            rf"(([^./]+)\.[^./]+\.myworkdayjobs\.com)/(?:{_LOCALE}/)?{_WORKDAY_SITE}",
        ),
        rf"{_HOST}/{_TOKEN}/{_TOKEN}",
        "NAME.wd5.myworkdayjobs.com/en-US/SITE",
        _lower_but_last,
    ),
}

VENDORS = tuple(_VENDORS)
CUSTOM_DOMAINS = ("personio", "recruitee", "teamtailor")
"""Vendors whose board may be a host of the employer's own."""

_CASE_MATTERS = ("lever",)
_DOMAINS = "|".join(f"(?P<{name}>{vendor.domain})" for name, vendor in _VENDORS.items())
_NAMING_PARAMETER = r"(?:^|[?&;,])(for|siteNumber)=([^&;,]+)"


def recognise(url: str) -> Board | None:
    """The board that `url` names, or None for a URL that is no vendor's.

    Raises NoBoard, a ValueError that says what to do, for a vendor's URL that names none.
    """
    host, address = _address(url)
    domain = re.search(rf"(?:^|\.)(?:{_DOMAINS})$", host)
    if not domain or not (spider := domain.lastgroup):
        return None
    if board := _board_in(address, _VENDORS[spider]):
        return Board(spider, board)
    raise NoBoard(spider)


def normal_board(spider: str, board: str) -> str:
    """`board` in the one spelling that `recognise` gives. Raises ValueError if it cannot be one."""
    vendor = _VENDORS[spider]
    written = board.strip()
    host, address = _address(written)
    is_url = "://" in written
    try:
        found = recognise(written)
    except NoBoard:
        if is_url or "/" not in written.strip("/"):
            raise
        found = None  # Perhaps `host/tenant/site`, which is no URL of the vendor's.
    if found and found.spider != spider:
        raise ValueError(f'that is a {found.spider} board; set spider = "{found.spider}"')
    plain = not is_url and _fitted(unquote(written).strip("/"), vendor)
    if spider == "workday" and plain and not re.search(f"/{_LOCALE}|/job/", written, re.I):
        return plain  # Read as a URL, its tenant would be taken for the site.
    own_domain = spider in CUSTOM_DOMAINS and "." in host and _fitted(host, vendor)
    elsewhere = is_url and spider in ("oracle", "workday") and _board_in(address, vendor)
    if result := (found and found.board) or plain or own_domain or elsewhere:
        return result
    raise ValueError(
        f"{written[:80]!r} cannot be a {spider} board; give its address, "
        f"which looks like https://{vendor.example}"
    )


def board_key(spider: str, board: str) -> Board:
    """Equal for two spellings of one board."""
    if spider == "personio":
        board = re.sub(r"\.personio\.com$", ".personio.de", board)
    elif spider == "workday":
        board = board.partition("/")[2]  # A tenant is one tenant on either of Workday's domains.
    return Board(spider, board if spider in _CASE_MATTERS else board.casefold())


def _address(url: str) -> tuple[str, str]:
    """The host, and `host/path/` followed by the one parameter that can name a board."""
    try:
        parts = urlsplit(url.strip() if "://" in url else f"//{url.strip()}")
        host = (parts.hostname or "").rstrip(".")
    except ValueError:
        return "", ""
    address = "/".join([host, *filter(None, parts.path.split("/")), ""])
    query = "&".join(f"{name}={value}" for name, value in parse_qsl(parts.query))
    if named := re.search(_NAMING_PARAMETER, query):
        address += f"/?{named[1]}={named[2]}"
    return host, address


def _board_in(address: str, vendor: _Vendor) -> str | None:
    for place in vendor.places:
        if found := re.match(place, address, re.IGNORECASE):
            parts = [unquote(part).strip() for part in found.groups() if part]
            return None if "/" in "".join(parts) else _fitted("/".join(parts), vendor)
    return None


def _fitted(board: str, vendor: _Vendor) -> str | None:
    board = vendor.tidy(board)
    return board if len(board) < 300 and re.fullmatch(vendor.shape, board) else None
