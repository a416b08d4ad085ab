"""A posting's short fields, in one spelling whichever board they came from."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse, islice
from urllib.parse import urljoin, urlsplit

from jobmonitor.core.postings.content import Job, Salary, Workplace
from jobmonitor.core.urls import host_of
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary
from jobmonitor.extract.text import clean, join_html

_NO_PLACE = re.compile(
    r"(?:and |\+ ?)?(?:\d+\+?|multiple|various|several)(?: more| other)?"
    r" (?:locations?|places|offices|standorte|sites|ubicaciones|more)"
    r"|\+ ?\d+|n/a|unavailable|unknown|unspecified|not specified|null|undefined|[\W_]+",
    re.IGNORECASE,
)
_WORKPLACES: dict[Workplace, re.Pattern[str]] = {
    "hybrid": re.compile(r"\b(?:h[yií]brid[eoa]?|(?:partial|partly|partially) remote)\b"),
    "remote": re.compile(
        r"\b(?:remot[eoa]|telecommut\w+|work from home|wfh|home based|télétravail)\b|^fully$"
    ),
    "onsite": re.compile(r"\b(?:on ?site|in office|in person|office based|presencial)\b|^office$"),
}
_NEGATION = re.compile(r"\b(?:no|not|non)\b")
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8}){0,2}")
_MARK = re.compile(r"[\W_]")
_EMPLOYMENT_CODES = {
    "Full-time": "fulltime ft fulltimepermanent permanentfulltime regularfulltime fulltimeregular"
    " salariedft hourlyft fulltimeemployee",
    "Part-time": "parttime pt parttimepermanent permanentparttime regularparttime parttimeregular"
    " salariedpt hourlypt parttimeemployee",
    "Full-time, fixed-term": "fulltimefixedterm fixedtermfulltime",
    "Part-time, fixed-term": "parttimefixedterm fixedtermparttime",
    "Full-time, Part-time": "fullorparttime",
    "Contract": "contract contractor",
    "Internship": "intern internship",
    "Temporary": "temp temporary",
    "Fixed-term": "fixedterm",
    "Permanent": "permanent",
    "Freelance": "freelance freelancer",
    "Apprenticeship": "apprentice apprenticeship",
    "Traineeship": "trainee traineeship",
    "Working student": "workingstudent",
    "Seasonal": "seasonal",
    "Volunteer": "volunteer",
    "Per diem": "perdiem",
    "Other": "other",
}
_EMPLOYMENT = {code: name for name, codes in _EMPLOYMENT_CODES.items() for code in codes.split()}
_MOST_ADDRESSES, _LONGEST_NAME = 60, 60  # So that they fit in `Job.extra`.
_NOT_IN_URLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_URL = re.compile(r"https?://[a-z0-9][a-z0-9.-]*(?::\d{1,4})?/[!-~]*")


def locations(*values: object) -> tuple[str, ...]:
    """Each place once, in order. A count such as "3 Locations" is no place."""
    return _distinct(filterfalse(_NO_PLACE.fullmatch, _texts(values)))


def place(*parts: object) -> str | None:
    """City, region and country as one location. A region may repeat its city's name."""
    names = [name for part in parts for name in locations(part)]
    if len(names) < 3 or len(set(names)) == 1:
        names = list(_distinct(names))
    return ", ".join(names) or None


def workplace(value: object) -> Workplace | None:
    """None when the text names no kind of workplace, or a choice of them."""
    return _workplace(" ".join(_texts(value))[:200]) if value else None


def workplace_of(places: Iterable[str]) -> Workplace | None:
    """What places such as "Remote (US)" say, if they all say the same and offer no choice."""
    kinds = {None if " or " in place else workplace(place) for place in places}
    return kinds.pop() if len(kinds) == 1 else None


def language(value: object) -> str | None:
    """A language tag such as `de` or `pt-BR`. Anything else is None."""
    tag = (first_text(value) or "").replace("_", "-")
    return tag if _LANGUAGE.fullmatch(tag) else None


def addresses(found: Iterable[tuple[object, object, object]]) -> list[dict[str, str]]:
    """Cities with their regions and countries, as `Job.extra["places"]` holds them."""
    places: list[dict[str, str]] = []
    for parts in islice(found, _MOST_ADDRESSES):
        names = zip(("city", "region", "country"), map(locations, parts), strict=True)
        stated = {key: name[0] for key, name in names if name and len(name[0]) <= _LONGEST_NAME}
        if stated and stated not in places:
            places.append(stated)
    return places


def employment_type(value: object) -> str | None:
    """Common codes in one spelling; other text as it is. Several are sorted and joined."""
    if value is None:
        return None
    names = {_EMPLOYMENT.get(_MARK.sub("", text.lower()), text) for text in _texts(value)}
    return ", ".join(sorted(names)) or None


def link(href: object, base: str) -> str | None:
    """An absolute http(s) URL. A bare `#` leads nowhere, but `#/jobs/1` does."""
    if not isinstance(href, str):
        return None
    if _PLAIN_URL.fullmatch(href):
        return href
    href = _NOT_IN_URLS.sub("", href).strip()
    if href in ("", "#", "#!", "#0"):
        return None
    try:
        url = urljoin(base, href)
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and host_of(url) and parts.port != 0
    except ValueError:
        return None
    return url.replace(" ", "%20") if usable and " " not in parts.netloc else None


def job_from(values: Mapping[str, object], base: str, now: float | None = None) -> Job:
    """A job from values found by a user's selectors. Only the description is read as HTML.

    "3 days ago" counts from `now`, which is a run's `Reply.at`. Outside a run it is the present.
    """
    salary, stated = values.get("salary"), values.get("workplace")
    places = locations(values.get("location"))
    return Job(
        title=first_text(values.get("title")),
        url=next(filter(None, (link(href, base) for href in flatten(values.get("url")))), None),
        company=first_text(values.get("company")),
        locations=places,
        department=first_text(values.get("department")),
        employment_type=employment_type(values.get("employment_type")),
        workplace="remote" if stated is True else workplace(stated) or workplace_of(places),
        salary=salary if isinstance(salary, Salary) else parse_salary(first_text(salary)),
        description=join_html(*flatten(values.get("description"))),
        posted_at=parse_date(first_text(values.get("posted_at")), now or time.time()),
    )


def flatten(value: object) -> list[object]:
    """The members of a list of lists, in order; anything else as a list of one."""
    if not isinstance(value, (list, tuple)):
        return [] if value is None else [value]
    members: list[object] = []
    pending = [value]
    while pending:
        member = pending.pop()
        if isinstance(member, (list, tuple)):
            pending += reversed(member)
        elif member is not None:
            members.append(member)
    return members


def first_text(value: object) -> str | None:
    return None if value is None else next(_texts(value), None)


def _texts(value: object) -> Iterator[str]:
    return filter(None, map(clean, flatten(value)))


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(text.casefold(), text)
    return tuple(first.values())


@lru_cache(maxsize=256)
def _workplace(text: str) -> Workplace | None:
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", text).lower().strip()
    named = [kind for kind, pattern in _WORKPLACES.items() if pattern.search(words)]
    if not named or _NEGATION.search(words):
        return None
    # "Hybrid (2 days remote)" is hybrid; "Remote or hybrid" is the reader's choice.
    choice = " or " in words or named[0] != "hybrid"
    return None if len(named) > 1 and choice else named[0]
