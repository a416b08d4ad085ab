"""The parts of a canonical link, and what each kind of part says about a posting."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from urllib.parse import unquote, unquote_plus, urlsplit

from jobmonitor.core import titles
from jobmonitor.core.urls import canonical, is_web_url, parameters

Parts = dict[str, str]
"""By name: `host`, `segment 2 of 3`, `?page` and `fragment`. Escapes stay as written."""

_NAMES_A_JOB = re.compile(
    r"\?(?:id|gh_jid|jid|jk|pid|token|(?:job|req|jobreq|requisition|vacancy|vacature|posting|post"
    r"|position|opening|offer|role|stelle|advert)[_-]?(?:id|no|nr|number|code|ref)?)",
    re.IGNORECASE,
)
_NAMES_A_PLACE = re.compile(r"\?(?:loc|location|city|office|store|country)(?:_?id)?", re.IGNORECASE)
_NAMES_A_COUNT = re.compile(
    r"\?(?:position|pos|index|idx|rank|offset|start|page|pg|page_?(?:num|no|number))", re.IGNORECASE
)
_NAMES_A_LANGUAGE = re.compile(r"\?(?:lang|language|locale|hl|lng|culture)", re.IGNORECASE)
_LANGUAGE = re.compile(
    r"(?:ar|bg|cs|da|de|el|en|es|et|fi|fr|he|hr|hu|it|ja|ko|lt|lv|nb|nl|no|pl|pt|ro|ru|sk|sl|sv|tr"
    r"|uk|zh)(?:[-_][a-z]{2})?",
    re.IGNORECASE,
)
_LOCALE = re.compile(r"([a-z]{2})(?:[-_][A-Za-z]{2})?")
_TOKEN = re.compile(r"[0-9a-fA-F]{10}|\d[A-Za-z]+\d+[A-Za-z]|(?:[a-z][A-Z]+[a-z]?\d*){4}")
_SHORTEST_TOKEN = 6
_TOKEN_SHOWS_WITHIN = 80
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"20[1-4]\d")
_DATE = re.compile(r"(?<!\d)20[1-4]\d(?:[-_/.]?(?:0[1-9]|1[0-2])(?:[-_/.]?[0-3]\d)?)?(?!\d)")
_DATED_FOLDERS = re.compile(r"/20[1-4]\d/[01]?\d(?:/[0-3]?\d)?(?=/[^/?#]*[^\W\d])")
_HOLDS_JOBS = re.compile(
    r"[jop]|jobs?|careers?|vacanc(?:y|ies)|positions?|openings?|postings?|roles?|offers?|view|details?"
    r"|stellen?|vacatures?|offres?|empleos?|vagas?",
    re.IGNORECASE,
)
_NUMBERED_PLACE = re.compile(
    r"\b(?:store|shop|branch|site|unit|ward|depot|filiale|markt|magasin|tienda|loja)[-_]\d+",
    re.IGNORECASE,
)
_SHORT_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)")


def is_link(key: str) -> bool:
    return key.startswith(("http://", "https://"))


def parts_of(link: str) -> Parts:
    address, _, fragment = link.partition("#")
    address, _, query = address.partition("?")
    route, _, route_query = fragment.partition("?")
    if "=" in route and not route.startswith(("/", "!")):
        route, route_query = "", f"{route}&{route_query}"
    host, *segments = address.split("/")[2:]
    parts = {"host": host.removeprefix("www.")}
    for number, segment in enumerate(segments, 1):
        parts[_segment_name(number, len(segments))] = segment
    for pair in filter(None, f"{query}&{route_query}".split("&")):
        name, _, value = pair.partition("=")
        name = f"?{name}"
        parts[name] = f"{parts[name]},{value}" if name in parts else value
    if route:
        parts["fragment"] = route
    return parts


def without(link: str, noise: Collection[str]) -> str:
    """`link` less the parameters in `noise`, and with `*` for the segments in it."""
    if not noise or not is_link(link):
        return link
    if "?" in link or "#" in link:
        names = [unquote_plus(n[1:], errors="surrogateescape") for n in filter(is_parameter, noise)]
        link = canonical(link, names, keep_fragment=True)
    address = link.partition("#")[0].partition("?")[0]
    scheme, _, host, *segments = address.split("/")
    for index, segment in enumerate(segments):
        if len(segment) >= _SHORTEST_TOKEN and _segment_name(index + 1, len(segments)) in noise:
            segments[index] = "*"
    return "/".join([scheme, "", host, *segments]) + link[len(address) :]


def is_parameter(name: str) -> bool:
    return name.startswith("?")


def names_a_posting(name: str) -> bool:
    """Whether another value of this parameter means another job, as with `?vacancy=`."""
    return bool(_NAMES_A_JOB.fullmatch(name) or _NAMES_A_PLACE.fullmatch(name))


@lru_cache(maxsize=1024)
def is_language(name: str, value: str) -> bool:
    if name == "host":
        return bool(_LANGUAGE.fullmatch(value.partition(".")[0]))
    if is_parameter(name):
        return bool(_NAMES_A_LANGUAGE.fullmatch(name))
    return bool(_LANGUAGE.fullmatch(value))


def language_in(url: str) -> str:
    """From `/de/jobs/2` or `?lang=de`. Many templates state one language on every page."""
    if not is_web_url(url):
        return ""
    given = [value for name, value in parameters(url) if is_language(f"?{name}", value)]
    for word in [*given, *urlsplit(url).path.split("/")[1:2]]:
        if found := _LOCALE.fullmatch(word):
            return found[1]
    return ""


def last_segment(link: str) -> str:
    return urlsplit(link).path.rpartition("/")[2] if is_web_url(link) else ""


def ends_in_id(link: str) -> bool:
    return has_digit(last_segment(link) + link.partition("?")[2])


@lru_cache(maxsize=1024)
def is_token(value: str) -> bool:
    """Whether it looks made by a machine, as a session id, a signature or a timestamp does."""
    return len(value) >= _SHORTEST_TOKEN and bool(_TOKEN.search(value[:_TOKEN_SHOWS_WITHIN]))


def has_digit(text: str) -> bool:
    return bool(_DIGIT.search(text))


def words_in(parts: Parts) -> set[str]:
    """The words after the host."""
    values = (value for name, value in parts.items() if name != "host")
    return set(titles.words(unquote(" ".join(values))))


def numbers_in(parts: Parts) -> set[str]:
    """The words that could be an id. In a slug, a year is none."""
    found: set[str] = set()
    for name, value in parts.items():
        if name == "host" or not has_digit(value):
            continue
        words = titles.words(unquote(value))
        if len(words) > 1:
            words = [word for word in words if not _YEAR.fullmatch(word)]
        found.update(filter(has_digit, words))
    return found


def plain_ids(link: str) -> set[str]:
    """The numbers in a link that are surely no session, campaign or position in the list."""
    parts = {
        name: value
        for name, value in parts_of(link).items()
        if not is_token(value) and not _NAMES_A_COUNT.fullmatch(name)
        if not is_parameter(name) or names_a_posting(name)
    }
    return set(filter(_is_number, numbers_in(parts)))


def job_ids(parts: Parts, title: str | None) -> dict[str, bool]:
    """The numbers that stand where a job's id does, each with whether it can be little else.

    A shop's number in `/stores/1042/cashier` or `/cashier-store-1042`, a date, and the `b2b` of a
    title are no ids. The end of `/cook-10115` may be one, or a postal code.
    """
    found = {v.lower(): True for name, v in parts.items() if _NAMES_A_JOB.fullmatch(name)}
    path, in_title = path_in(parts), titles.words(title)
    for before, segment in pairwise(["", *path]):
        is_last = segment == path[-1]
        if is_token(segment) and not set(titles.words(segment)) & set(in_title):
            found[segment.lower()] = is_last
        elif segment.isalnum():
            is_in_a_folder_of_jobs = _HOLDS_JOBS.fullmatch(before) and not _YEAR.fullmatch(segment)
            if is_last or is_in_a_folder_of_jobs:
                found[segment.lower()] = is_last
        elif is_last:
            words = titles.words(_NUMBERED_PLACE.sub("", _DATE.sub("", unquote(segment))))
            found |= {w: False for w in words if len(w) > 2 and w not in in_title}
            if words and words[0] not in in_title:
                before_title = any(word.startswith(tuple(words[1:2])) for word in in_title)
                found[words[0]] = before_title or not in_title or len(words) == 1
    return {word: is_plain for word, is_plain in found.items() if _is_number(word)}


def is_page_of_a_job(link: str) -> bool:
    """Whether it has an id where a job's stands. `/forms/4711` may serve any number of jobs."""
    parts = parts_of(link)
    path = path_in(parts)
    is_among_jobs = len(path) == 1 or any(map(_HOLDS_JOBS.fullmatch, path))
    return any(job_ids(parts, None).values()) and (
        is_among_jobs or any(map(names_a_posting, parts))
    )


def path_in(parts: Parts) -> list[str]:
    """The segments, and then those of a route after `#`, less any that were noise."""
    named = (value for name, value in parts.items() if name.startswith(("segment", "fragment")))
    return [piece for value in named for piece in value.split("/") if piece not in ("", "*", "!")]


def layout(key: str) -> Hashable:
    """What all the links of one board tend to have in common. None for a key that is no link."""
    if not is_link(key):
        return None
    parts = parts_of(key)
    folders = [value for name, value in parts.items() if name.startswith("segment")][:-1]
    return parts["host"], *parts, *(name for name in folders[:1] if not has_digit(name))


def is_renumbered(key: str, was: str) -> bool:
    """Whether two keys differ in nothing but a short number."""
    differing = set(titles.words(key)) ^ set(titles.words(was))
    if any(map(is_token, differing)):
        return False
    return _SHORT_NUMBER.sub("", key) == _SHORT_NUMBER.sub("", was)


def have_other_ids(key: str, was: str) -> bool:
    """Folders such as `/2026/11/` count as an id only against other such folders."""
    if not (_DATED_FOLDERS.search(key) and _DATED_FOLDERS.search(was)):
        key, was = _DATED_FOLDERS.sub("", key), _DATED_FOLDERS.sub("", was)
    has, had = (plain_ids(each) if is_link(each) else set() for each in (key, was))
    return bool(has - had and had - has)


def changed_tokens(key: str, was: str) -> Parts:
    """The parts of `key` that differ from `was`. Empty unless each is one token for another."""
    has, had = (parts_of(each) if is_link(each) else {} for each in (key, was))
    changed = {name: value for name, value in has.items() if had.get(name) != value}
    if has.keys() != had.keys() or "host" in changed:
        return {}
    return changed if all(is_token(has[name]) and is_token(had[name]) for name in changed) else {}


def is_session(name: str, token: str) -> bool:
    """`?sig=9f3a…` is. A token in the path, in `?id=` or of digits alone may be a job's id."""
    is_no_id = name == "?token" or not names_a_posting(name)
    return is_parameter(name) and is_no_id and not token.isdigit()


def counters(links: Sequence[Parts]) -> set[str]:
    """The parameters that say where in the list a row stood, such as `?position=3`."""
    values = defaultdict(list)
    for parts in links:
        for name, value in parts.items():
            if _NAMES_A_COUNT.fullmatch(name):
                values[name].append(value)
    return {name for name, found in values.items() if _are_small(found, len(links))}


def row_numbers(links: Sequence[Parts]) -> set[str]:
    """Parameters of any name that give each row a number from 0 or 1 up, and are not needed."""
    counts = [set(map(str, range(first, first + len(links)))) for first in (0, 1)]
    return {
        name
        for name in (links[0] if len(links) > 2 else ())
        if is_parameter(name)
        and not names_a_posting(name)
        and {parts.get(name) for parts in links} in counts
        and len({tuple(less(parts, {name}).items()) for parts in links}) == len(links)
    }


def count_the_rows(links: Sequence[str]) -> bool:
    """Whether the links differ only in a number that goes up by one a row, from 0 or 1."""
    if len({re.sub(r"\d+", "", link) for link in links}) != 1:
        return False
    columns = zip(*(re.findall(r"\d+", link.split("/", 3)[-1]) for link in links), strict=False)
    counts = [tuple(map(str, range(first, first + len(links)))) for first in (0, 1)]
    return any(column in counts for column in columns)


def merges_titles(titled: Iterable[tuple[str, str | None]], noise: Collection[str]) -> bool:
    """Whether leaving out `noise` would give one link to rows that differ in link and title."""
    first: dict[str, tuple[str, str | None]] = {}
    for link, title in titled:
        other_link, other_title = first.setdefault(without(link, noise), (link, title))
        if link != other_link and not titles.same(title, other_title):
            return True
    return False


def less(parts: Mapping[str, str], names: Collection[str]) -> Parts:
    return {name: value for name, value in parts.items() if name not in names}


def _is_number(word: str) -> bool:
    """`17` and `jr50002` are, and `3d` and `2nd` are not."""
    return word.isdigit() or len(_DIGIT.findall(word)) >= 3 or is_token(word)


def _are_small(values: Sequence[str], rows: int) -> bool:
    if not all(value.isascii() and value.isdigit() and len(value) < 7 for value in values):
        return False
    numbers = list(map(int, values))
    return min(numbers) <= 2 and max(numbers) <= 2 * rows + 1


@lru_cache(maxsize=256)
def _segment_name(number: int, count: int) -> str:
    return f"segment {number} of {count}"
