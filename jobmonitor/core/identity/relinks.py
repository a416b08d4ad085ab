"""Finding, among a listing's newcomers, the leavers whose link has changed in part.

Two links are candidates when they have something in common that no other link has, such as an id
or a slug. Whether what differs between them may be overlooked is judged from all the candidates
and from the postings that stayed: a part that changed everywhere is noise, and one that other
postings kept may well be an id.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from jobmonitor.core import links, titles
from jobmonitor.core.identity.keys import RowIdentity, says_the_same
from jobmonitor.core.links import Parts, is_link
from jobmonitor.core.postings.posting import StoredPosting

_SEVERAL = 3
_ID_THAT_IS_NO_ACCIDENT = 5  # Characters. Two hosts may well both have a job 12.


@dataclass(slots=True)
class Relinks:
    keys: dict[str, str] = field(default_factory=dict)  # New key to known id.
    translated: set[str] = field(default_factory=set)
    noise: set[str] = field(default_factory=set)  # Parts that will differ again next time.


class Others(NamedTuple):
    """The rest of the listing."""

    stayed: Mapping[str, RowIdentity]  # The rows under a known key.
    paired: Collection[str]  # The keys of rows that have already found their posting.
    retitled: int  # How many of those that stayed have another title.


class _Pair(NamedTuple):
    key: str
    row: RowIdentity
    posting: StoredPosting
    was: Parts
    now: Parts
    shared: set[str]  # What these two links have, and no others.
    is_translated: bool = False  # Nearly every title on the board changed along with this one.

    @property
    def swapped(self) -> list[str]:
        return [name for name, value in self.now.items() if self.was.get(name, value) != value]

    @property
    def ids(self) -> set[str]:
        in_place = {name: v for name, v in self.now.items() if f"{name}={v}" in self.shared}
        anywhere = self.shared & links.numbers_in(self.was) & links.numbers_in(self.now)
        return anywhere | links.numbers_in(in_place, self.row.job.title)

    @property
    def has_long_id(self) -> bool:
        """A shorter number may only count the rows, or be a month or a level."""
        return any(len(number) >= 3 for number in self.ids)

    @property
    def has_same_title(self) -> bool:
        return self.is_translated or titles.same(self.row.job.title, self.posting.title)

    @property
    def changed_language(self) -> bool:
        return _languages(self.was) != _languages(self.now)


def find_relinks(
    new: Mapping[str, RowIdentity], gone: Mapping[str, StoredPosting], others: Others
) -> Relinks:
    """Pair the `new` rows with `gone` postings."""
    if not (any(map(is_link, new)) and any(map(is_link, gone))):
        return Relinks()
    listing = _Comparison(new, gone, others)
    accepted = [pair for pair in listing.candidates if listing.is_one_posting(pair)]
    found = Relinks()
    pairs = _unrivalled(accepted)
    for pair in pairs:
        found.keys[pair.key] = pair.posting.id
        if pair.changed_language or pair.is_translated:
            found.translated.add(pair.key)
    found.noise = listing.noise_in(pairs)
    return found


class _Comparison:
    """A listing's links before and after, with how widespread each kind of change is."""

    def __init__(
        self, new: Mapping[str, RowIdentity], gone: Mapping[str, StoredPosting], others: Others
    ) -> None:
        stayed = others.stayed
        kept, left, came = (_parts_by_key(keys) for keys in (stayed, gone, new))
        self._size = len(kept) + len(left)
        self._titled = [(key, row.job.title) for key, row in {**stayed, **new}.items()]
        self._steady = {name for parts in kept.values() for name in parts}
        sides = [*kept.values(), *left.values()], [*kept.values(), *came.values()]
        self._counters = links.counters(sides[0]) & links.counters(sides[1])
        self._counters |= links.row_numbers(sides[0]) & links.row_numbers(sides[1])
        self._uses = Counter(part for parts in (kept | left).values() for part in parts.items())
        self._labels = {name for (name, _), count in self._uses.items() if count > 1}
        self._is_needed: dict[str, bool] = {}

        page_url = next(iter(new.values())).page_url
        taken = _marks(links.parts_of(page_url)) if is_link(page_url) else set()
        settled = (kept | _parts_by_key(others.paired)).values()
        taken.update(*(_marks(links.less(parts, self._counters)) for parts in settled))
        before, after = (_own_marks(side, self._counters, taken) for side in (left, came))
        shared = defaultdict(set)
        for mark, key in after.items():
            if mark in before:
                shared[key, before[mark]].add(mark)
        pairs = [
            _Pair(key, new[key], gone[was], left[was], came[key], marks)
            for (key, was), marks in shared.items()
        ]
        self.candidates = _with_translations(pairs, len(kept) + len(came), others.retitled)

        likely = [pair for pair in self.candidates if pair.has_same_title or not pair.row.job.title]
        self._likely = len(likely)
        self._all_changed = not kept and len(likely) >= _SEVERAL
        self._swaps = Counter(name for pair in likely for name in pair.swapped)
        # Where no link stayed behind, one posting is enough to show that the board has moved.
        self._has_moved = self._swaps["host"] > 1 or (not kept and any(map(_only_moved, likely)))
        self._rewordings = Counter(_rewording(pair.was, pair.now) for pair in likely)
        translated = [pair for pair in self.candidates if pair.changed_language]
        self._translations = len(translated)
        if {_languages(pair.now) for pair in translated} == set(map(_languages, kept.values())):
            # These changed language on an earlier run, when the others were not listed.
            self._translations += len(kept)
        tokens = Counter(
            name
            for pair in likely
            for name in pair.swapped
            if links.is_token(pair.was[name]) or links.is_token(pair.now[name])
        )
        self._tokens = {name for name in tokens if 2 * tokens[name] > self._swaps[name]}
        self._tokens -= {"host", *self._steady}
        numbered = {key for mark, key in before.items() if links.has_digit(mark)}
        # Two numbered links are enough to trust a long id. A short one takes several.
        self._are_numbered = self._size > 1 and _have_ids(kept, left, numbered)
        self._links_have_ids = self._are_numbered and self._size >= _SEVERAL

    def is_one_posting(self, pair: _Pair) -> bool:
        overlooked = {name for name in pair.swapped if self._may_overlook(pair, name)}
        if any(links.is_parameter(name) for name in set(pair.swapped) - overlooked):
            return False
        if pair.ids:  # Parameters that came or went beside an id say nothing.
            one_sided = filter(links.is_parameter, pair.was.keys() ^ pair.now.keys())
            overlooked.update(name for name in one_sided if not links.names_a_posting(name))
        was, now = links.less(pair.was, overlooked), links.less(pair.now, overlooked)
        had, has = links.numbers_in(was, pair.posting.title), links.numbers_in(now, _title(pair))
        if self._all_changed and links.plain_ids(pair.key) & pair.ids:
            # A token may have moved along the path, as the links gained or lost a prefix.
            had, has = ({n for n in each if not links.is_token(n)} for each in (had, has))
        if had - has and has - had:
            return False  # One id has given way to another.
        if was["host"] != now["host"] and not self._may_change_host(pair):
            return False
        if pair.changed_language and self._translations > 1:
            return bool(pair.ids) or self._is_same_slug(pair, was, now)
        if pair.ids:
            return self._is_same_id(pair, was, now)
        return (pair.has_same_title or not _title(pair)) and self._is_same_slug(pair, was, now)

    def noise_in(self, pairs: Collection[_Pair]) -> set[str]:
        """The parts that changed in every link, where enough is left to know a posting by."""
        swaps = Counter(
            name
            for pair in pairs
            for name in pair.swapped
            if not links.is_language(name, pair.now[name])
        )
        have_ids = all(pair.ids for pair in pairs)
        noise = set()
        for name, count in swaps.items():
            is_everywhere = name not in self._steady and count >= (2 if have_ids else _SEVERAL)
            can_rotate = name in self._tokens or (have_ids and links.is_parameter(name))
            if name in self._counters or (is_everywhere and can_rotate):
                noise.add(name)
        return noise

    def _may_overlook(self, pair: _Pair, name: str) -> bool:
        """Whether another value in this part can still be the same posting's link."""
        was, now = pair.was[name], pair.now[name]
        if name in self._counters:
            return True
        is_widespread = self._swaps[name] >= (2 if pair.ids else _SEVERAL)
        is_borne_out = is_widespread or says_the_same(pair.row, pair.posting)
        if name in self._tokens:
            return is_borne_out or (self._swaps[name] > 1 and self._uses[name, was] > 1)
        if not links.is_parameter(name) or links.names_a_posting(name) or self._tells_apart(name):
            return False
        if links.is_language(name, now):
            return True
        if pair.ids:
            return is_borne_out or (self._links_have_ids and not now.isdigit())
        is_a_label = name in self._labels or not links.has_digit(was + now)
        return is_borne_out and is_a_label

    def _tells_apart(self, name: str) -> bool:
        if name not in self._is_needed:
            self._is_needed[name] = links.merges_titles(self._titled, {name})
        return self._is_needed[name]

    def _may_change_host(self, pair: _Pair) -> bool:
        if self._has_moved or (pair.changed_language and self._translations > 1):
            return True
        return pair.has_same_title and any(len(i) >= _ID_THAT_IS_NO_ACCIDENT for i in pair.ids)

    def _is_same_id(self, pair: _Pair, was: Parts, now: Parts) -> bool:
        lost, gained = _rewording(was, now)
        if pair.has_same_title:
            is_reworded = lost and gained and not self._links_have_ids
            is_borne_out = self._likely > 1 or says_the_same(pair.row, pair.posting)
            return is_borne_out or not is_reworded
        if _title(pair):
            is_alike = titles.alike(_title(pair), pair.posting.title)
        else:
            is_alike = not (lost and gained) or self._rewordings[lost, gained] > 1
        # A number at the end of a slug may be a postal code.
        leading = {word for value in now.values() for word in titles.words(value)[:1]}
        if pair.has_long_id:
            return is_alike or (self._are_numbered and bool(pair.ids & leading))
        return is_alike and (self._links_have_ids or bool(pair.ids & leading))

    def _is_same_slug(self, pair: _Pair, was: Parts, now: Parts) -> bool:
        in_title = titles.words(pair.posting.title)
        if self._size < 2 and not links.words_in(was).intersection(in_title):
            return False  # With no other link to compare, the rest may be just `/job`.
        lost, gained = _rewording(was, now)
        is_unchanged = says_the_same(pair.row, pair.posting)
        if pair.changed_language and all(links.is_language("", word) for word in lost | gained):
            return is_unchanged or self._translations > 1
        if not (lost and gained):
            return is_unchanged or self._likely > 1 or not (lost or gained)
        # `/berlin/nurse` and `/munich/nurse` are two jobs, unless the board moved many that way.
        count = self._rewordings[_rewording(pair.was, pair.now)]
        return count > 1 and (is_unchanged or (count >= _SEVERAL and 2 * count > self._size))


def _with_translations(pairs: list[_Pair], rows: int, retitled_in_place: int) -> list[_Pair]:
    """Where most rows kept an id or a slug and lost their title, the board changed its language."""

    def is_retitled(pair: _Pair) -> bool:
        if not _title(pair) or pair.has_same_title or pair.was["host"] != pair.now["host"]:
            return False
        own = pair.shared.intersection(pair.now.values())
        has_slug = any(len(titles.words(value)) > 1 for value in own)  # One word may be a place.
        return pair.has_long_id or has_slug

    marked = [pair._replace(is_translated=is_retitled(pair)) for pair in pairs]
    count = retitled_in_place + sum(pair.is_translated for pair in marked)
    return marked if count > 1 and 2 * count > rows else pairs


def _only_moved(pair: _Pair) -> bool:
    """Whether its row says the same, with the same id, on another host."""
    return "host" in pair.swapped and pair.has_long_id and says_the_same(pair.row, pair.posting)


def _languages(parts: Parts) -> frozenset[str]:
    return frozenset(value for name, value in parts.items() if links.is_language(name, value))


def _title(pair: _Pair) -> str | None:
    return pair.row.job.title


def _parts_by_key(keys: Iterable[str]) -> dict[str, Parts]:
    return {key: links.parts_of(key) for key in keys if is_link(key)}


def _marks(parts: Parts) -> set[str]:
    """What two links can have in common: a value, a number, or the end of the path."""
    marks = {value for name, value in parts.items() if name != "host"} | links.numbers_in(parts)
    marks.update(f"{name}={value}" for name, value in parts.items() if name != "host")
    segments = [value for name, value in parts.items() if name.startswith("segment")]
    marks.update("/" + "/".join(segments[-length:]) for length in (2, 3, len(segments)))
    return marks


def _own_marks(side: Mapping[str, Parts], skip: Collection[str], taken: set[str]) -> dict[str, str]:
    """Each mark that only one link has, with that link."""
    holders = defaultdict(list)
    for key, parts in side.items():
        for mark in _marks(links.less(parts, skip)) - taken:
            holders[mark].append(key)
    return {mark: keys[0] for mark, keys in holders.items() if len(keys) == 1}


def _have_ids(kept: Mapping[str, Parts], left: Mapping[str, Parts], numbered: set[str]) -> bool:
    """Whether nearly every link has a number that the others lack."""
    numbers = [frozenset(links.numbers_in(parts)) for parts in kept.values()]
    return 10 * (len(set(filter(None, numbers))) + len(numbered)) >= 8 * (len(kept) + len(left))


def _rewording(was: Parts, now: Parts) -> tuple[frozenset[str], frozenset[str]]:
    """The words without digits that a link lost, and those that it gained."""
    had, has = (
        frozenset(word for word in links.words_in(parts) if not links.has_digit(word))
        for parts in (was, now)
    )
    return had - has, has - had


def _unrivalled(pairs: Collection[_Pair]) -> list[_Pair]:
    """The pairs that alone claim their row and their posting. Equal titles have the first claim."""
    settled: list[_Pair] = []
    for claims in ([pair for pair in pairs if pair.has_same_title], pairs):
        taken = {key for pair in settled for key in (pair.key, pair.posting.id)}
        free = [pair for pair in claims if taken.isdisjoint((pair.key, pair.posting.id))]
        uses = Counter(key for pair in free for key in (pair.key, pair.posting.id))
        settled += [pair for pair in free if uses[pair.key] == uses[pair.posting.id] == 1]
    return settled
