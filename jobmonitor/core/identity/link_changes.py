"""How the links that left a listing differ from those that came. `matcher` weighs that.

Two links are compared if they have an id or a slug that no other link has. Parts that count rows,
name a language, or hold a token or a campaign are left out of the comparison.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from jobmonitor.core import links, titles
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.links import Parts

_SEVERAL = 3
_POSTAL = re.compile(r"\d{5}")

_Ids = dict[str, bool]  # As `links.job_ids` gives them.


class LinkChange(NamedTuple):
    ids: _Ids  # The ids that it kept.
    slugs: set[str]  # What else it kept.
    lost: frozenset[str]  # Words.
    gained: frozenset[str]
    swapped: dict[str, tuple[str, str]]  # The parts that have another value, noise included.
    languages: tuple[frozenset[str], frozenset[str]]

    @property
    def has_other_id(self) -> bool:
        return all(any(map(links.has_digit, words)) for words in (self.lost, self.gained))

    @property
    def has_other_language(self) -> bool:
        return self.languages[0] != self.languages[1]

    @property
    def may_be_a_postal_code(self) -> bool:
        """Whether its only ids are such as that of `/cook-10115`."""
        return all(not is_plain and _POSTAL.fullmatch(word) for word, is_plain in self.ids.items())

    @property
    def longest_id(self) -> int:
        return max(map(len, self.ids), default=0)


class LinkChanges:
    """`found` has a change for each pair of a new key and an old one that is worth comparing."""

    def __init__(
        self, new: Mapping[str, Traits], gone: Mapping[str, Traits], stayed: Mapping[str, Traits]
    ) -> None:
        kept, left, came = (_parts_by_key(side) for side in (stayed, gone, new))
        self._steady = {name for parts in kept.values() for name in parts}
        self.languages = set(map(_languages, kept.values()))  # Of the links that stayed.
        self.found: dict[tuple[str, str], LinkChange] = {}
        last_listed = [parts for key, parts in left.items() if gone[key].missed_since is None]
        self._counters: set[str] = set()
        for side in ([*kept.values(), *last_listed], [*kept.values(), *came.values()]):
            self._counters |= links.counters(side) | links.row_numbers(side)

        old_ids, new_ids = self._ids(left, gone), self._ids(came, new)
        before, after = self._own_marks(left, old_ids, gone), self._own_marks(came, new_ids, new)
        in_both = after.keys() & before.keys()
        if in_both:
            for key, ids in self._ids(kept, stayed).items():
                in_both -= self._marks(kept[key], ids)
        shared = defaultdict(set)
        for mark in in_both:
            shared[after[mark], before[mark]].add(mark)
        swaps = Counter(name for key, was in shared for name in _swapped(left[was], came[key]))
        for (key, was), marks in shared.items():
            had, has = old_ids[was], new_ids[key]
            ids = {word: had[word] and has[word] for word in had.keys() & has.keys() & marks}
            if len(kept) + len(left) < 2:  # With no other link, the rest may be just `/job`.
                telling = set(titles.words(gone[was].title))
                marks = {m for m in marks if links.has_digit(m) or telling & set(titles.words(m))}
            if ids or marks:
                old = self._words(left[was], came[key], swaps if ids else {})
                now = self._words(came[key], left[was], swaps if ids else {})
                self.found[key, was] = LinkChange(
                    ids,
                    marks - had.keys() - has.keys(),
                    old - now - _numbers_in(gone[was].title),
                    now - old - _numbers_in(new[key].title),
                    _swapped(left[was], came[key]),
                    (_languages(left[was]), _languages(came[key])),
                )

    def noise_in(self, changes: Collection[LinkChange]) -> set[str]:
        """The parts that changed in every link, where enough is left to know a posting by."""
        values = defaultdict(list)
        for change in changes:
            for name, (_, value) in change.swapped.items():
                if name != "host" and not links.is_language(name, value):
                    values[name].append(value)
        have_ids = all(change.ids for change in changes)
        noise = set()
        for name, found in values.items():
            is_everywhere = name not in self._steady and len(found) >= (2 if have_ids else _SEVERAL)
            are_tokens = 2 * sum(map(links.is_token, found)) > len(found)
            can_rotate = are_tokens or (have_ids and links.is_parameter(name))
            if name in self._counters or (is_everywhere and can_rotate):
                noise.add(name)
        return noise

    def _ids(self, side: Mapping[str, Parts], traits: Mapping[str, Traits]) -> dict[str, _Ids]:
        """With a token at its end, a link may have its id before that."""
        found = {}
        for key, whole in side.items():
            parts = links.less(whole, self._counters)
            found[key] = links.job_ids(parts, traits[key].title)
            if (plain := _without_tokens(parts)) != parts:
                found[key] |= links.job_ids(plain, traits[key].title)
        return found

    def _marks(self, parts: Parts, ids: _Ids) -> set[str]:
        """What two links can have in common: an id, a parameter, or the end of the path."""
        marks = set(ids)
        parts = links.less(parts, self._counters)
        marks.update(f"{name}={v}" for name, v in parts.items() if links.is_parameter(name))
        for path in (links.path_in(parts), links.path_in(_without_tokens(parts))):
            marks.update("/" + "/".join(path[-length:]) for length in (1, 2, 3) if path)
        return marks

    def _own_marks(
        self, side: Mapping[str, Parts], ids: Mapping[str, _Ids], traits: Mapping[str, Traits]
    ) -> dict[str, str]:
        """Each mark that only one link has, with that link. One listed last goes before others."""
        holders = defaultdict(list)
        for key, parts in side.items():
            for mark in self._marks(parts, ids[key]):
                holders[mark].append(key)
        own = {}
        for mark, keys in holders.items():
            latest = [key for key in keys if traits[key].missed_since is None] or keys
            if len(latest) == 1:
                own[mark] = latest[0]
        return own

    def _words(self, parts: Parts, other: Parts, swaps: Mapping[str, int]) -> frozenset[str]:
        """The words of a link that say which job it is. `swaps` is given beside a kept id."""

        def is_noise(name: str, value: str) -> bool:
            if name in self._counters or links.is_language(name, value):
                return True
            if links.is_token(value):
                return name not in self._steady and value not in other.values()
            if not links.is_parameter(name) or links.names_a_posting(name):
                return False
            # `?x=101` may be an id, unless it changed in several links that have another.
            return not value.isdigit() or name not in other or swaps.get(name, 0) > 1

        return frozenset(links.words_in({n: v for n, v in parts.items() if not is_noise(n, v)}))


def _parts_by_key(keys: Iterable[str]) -> dict[str, Parts]:
    return {key: links.parts_of(key) for key in keys if links.is_link(key)}


def _without_tokens(parts: Parts) -> Parts:
    return {name: value for name, value in parts.items() if not links.is_token(value)}


def _swapped(was: Parts, now: Parts) -> dict[str, tuple[str, str]]:
    return {
        name: (was[name], value) for name, value in now.items() if was.get(name, value) != value
    }


def _languages(parts: Parts) -> frozenset[str]:
    return frozenset(value for name, value in parts.items() if links.is_language(name, value))


def _numbers_in(title: str | None) -> set[str]:
    """A slug may repeat these, as in `cook-80`. They are no ids."""
    return {word for word in titles.words(title) if links.has_digit(word) and len(word) < 3}
