"""Whether two rows are one job. Relinks, repairs, reposts and twins are all decided here.

A row that no open posting has the key of is a posting that is no longer listed, if one of these
holds. They go from the surest to the least sure.

1. Its link is the same but for noise, or its key was its name or its bare link until now.
2. The board gave several postings new ids, under the same links.
3. Its link kept an id or a slug that no other link has, and the titles agree. Beside an id, the
   title may be edited. Where most titles changed at once, they were translated.
4. Its text and place are the same, and only the title was edited, with the slug that repeats it.
5. It says just the same, and links do not last: most changed at once, or none stayed.
6. Its title is the same, and the whole board was worded anew, read anew or repaired.

It is another job, whatever else agrees, if it has another id in its link, is in another place, or
is dated after the posting was last listed. Only a kept id outweighs the last two.

An open posting goes before a closed one. Between candidates of one rule, the place, department,
date and text decide. A pairing is sure if it is the one best for both sides. Rows that nothing
tells apart are paired in order, but never with a posting that the user has marked. In doubt a row
is new, and so is announced.

The reverse is asked of a row under a known key, in `is_replaced`. `is_repost` asks whether a new
posting repeats a closed one, and the last two functions whether two listed postings are twins.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from itertools import groupby, product
from typing import NamedTuple

from jobmonitor.core import links, titles
from jobmonitor.core.identity import views
from jobmonitor.core.identity.link_changes import LinkChange, LinkChanges
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.times import DAY

_MOST_PAIRS_TRIED = 400  # Of rows and postings that have one thing in common.
_SHORT_ID, _ID_THAT_IS_NO_ACCIDENT = 3, 5  # Characters. Two hosts may well both have a job 12.
_LONG_GONE = 30 * DAY
_SHORTEST_TELLING_TEXT, _SHORTEST_FULL_TEXT = 3, 6  # Words.

_Keys = list[tuple[str, str]]
_Changes = Mapping[tuple[str, str], LinkChange]


class Ground(Enum):
    """The rules above, in their order."""

    SAME_LINK = "the same link, but for noise"
    EARLIER_KEY = "the same title, now with a link of its own"
    NEW_ID = "a new id on the same link and text"
    KEPT_ID = "the link kept its id or slug"
    SAME_TEXT = "the same text and place, under an edited title"
    SAME_ROW = "the same row, where links do not last"
    SAME_TITLE = "the same title, on a board that is worded anew"


_RANKS = {ground: -rank for rank, ground in enumerate(Ground)}


@dataclass(slots=True)
class Matches:
    keys: dict[str, str] = field(default_factory=dict)  # From a row's key to its posting's id.
    reasons: dict[str, str] = field(default_factory=dict)  # By the row's key.
    translated: set[str] = field(default_factory=set)
    noise: set[str] = field(default_factory=set)  # Parts of links that will differ again.


class _Pair(NamedTuple):
    row: Traits
    old: Traits
    link: LinkChange | None  # None unless the two links have something of their own in common.

    @property
    def has_same_title(self) -> bool:
        return (
            titles.same(self.row.title, self.old.title)
            or self.row.bare_title == self.old.bare_title
        )

    @property
    def says_the_same(self) -> bool:
        """Under one title. A field that one of them lacks, as after a redesign, does not count."""
        row, old = self.row, self.old
        if row.has_same_row(old) or (self.has_same_title and row.has_same_text(old)):
            return True
        lost_its_text = bool(old.description) and not row.description
        return (
            self.has_same_title and lost_its_text and bool(row.places) and row.places == old.places
        )


def match(
    listed: Mapping[str, Traits],
    known: Mapping[str, Traits],
    *,
    marked: Collection[str] = (),
    is_repair: bool = False,
) -> Matches:
    """Pair the `listed` rows under new keys with the `known` postings that are not listed."""
    listing, found = _Listing(listed, known, is_repair), Matches()
    weighed = [
        ((not pair.old.is_closed, _RANKS[ground], *_closeness(pair)), ground, pair)
        for pair in listing.pairs
        if (ground := listing.ground_for(pair))
    ]
    weighed.sort(key=lambda each: each[0], reverse=True)
    taken: set[str] = set()
    contested: set[str] = set()  # Keys with a rival as good. They stay so when it has been paired.
    changes = []
    for _, group in groupby(weighed, key=lambda each: each[0]):
        equals = [
            (g, p) for _, g, p in group if p.row.key not in found.keys and p.old.key not in taken
        ]
        claims = Counter(key for _, pair in equals for key in (pair.row.key, pair.old.key))
        for _, pair in equals:
            keys = pair.row.key, pair.old.key
            if keys in listing.in_order or claims[keys[0]] + claims[keys[1]] > 2:
                contested.update(keys)
        for ground, pair in equals:
            key, was = pair.row.key, pair.old.key
            is_sure = key not in contested and was not in contested
            if not is_sure and was in marked:
                taken.add(was)
            if key in found.keys or was in taken or not (is_sure or pair.has_same_title):
                continue
            taken.add(was)
            found.keys[key], found.reasons[key] = was, ground.value
            if pair.link:
                changes.append(pair.link)
                if listing.is_translation(pair, pair.link):
                    found.translated.add(key)
    found.noise = listing.links.noise_in(changes)
    return found


def _closeness(pair: _Pair) -> tuple[float, ...]:
    row, old = pair.row, pair.old
    return (
        pair.has_same_title,
        row.has_same_row(old),
        row.places == old.places or bool(row.cities and row.cities == old.cities),
        round(row.likeness(old) + (bool(row.department) and row.department == old.department), 2),
        bool(row.posted_at) and (row.posted_at or "")[:10] == (old.posted_at or "")[:10],
        old.missed_since or float("inf"),
    )


class _Listing:
    """The candidates, and what happened to the listing as a whole."""

    def __init__(
        self, listed: Mapping[str, Traits], known: Mapping[str, Traits], is_repair: bool
    ) -> None:
        # Oldest first: of two rows that say the same, the later one is the opening.
        by_date = sorted(listed.items(), key=lambda item: item[1].posted_at or "~")
        new = {key: row for key, row in by_date if key not in known or known[key].is_closed}
        gone = {key: old for key, old in known.items() if key not in listed}
        stayed = {key: row for key, row in listed.items() if key not in new}
        self.links = LinkChanges(
            new, {k: old for k, old in gone.items() if not old.is_closed}, stayed
        )
        tried, in_order = _candidates(*_still_in_question(new, gone, self.links.found))
        keys = dict.fromkeys([*tried, *sorted(self.links.found)])
        self.in_order = set(in_order) - keys.keys()  # Their rivals were too many to try.
        keys |= dict.fromkeys(in_order)
        self.pairs = [_Pair(new[k], gone[was], self.links.found.get((k, was))) for k, was in keys]
        self._is_repair, self._listed, self._stayed = is_repair, listed, stayed
        self._closed = known.keys() & new.keys()
        self._no_link_stayed = not any(map(links.is_link, stayed))
        self._layouts = set(map(links.layout, listed))
        self._earlier_titles = {old.title for old in gone.values() if old.missed_since}
        self._urls = [Counter(each.url for each in side.values()) for side in (listed, known)]
        self._texts = Counter(
            row.description or known.get(k, row).description for k, row in listed.items()
        )

        relinked = [(pair, pair.link) for pair in self.pairs if pair.link]
        self._rewordings = Counter((link.lost, link.gained) for _, link in relinked)
        self._moves = sum("host" in link.swapped for _, link in relinked)
        self._language_changes = sum(link.has_other_language for _, link in relinked)
        retitled = sum(not titles.same(row.title, known[key].title) for key, row in stayed.items())
        retitled += sum(_is_retitled(pair, link) for pair, link in relinked)
        self._most_were_retitled = retitled > 1 and 2 * retitled > len(listed)

        leavers = [old for old in gone.values() if not old.missed_since]
        of_leavers = [pair for pair in self.pairs if not pair.old.missed_since]
        same_rows = {p.old.key: p.old.title for p in of_leavers if p.says_the_same}
        same_titles = {p.old.key: p.old.title for p in of_leavers if p.has_same_title}
        most_left = len(stayed) < len(leavers) and len(set(same_titles.values())) > 1
        self._links_changed = most_left and 2 * len(same_rows) > len(leavers)
        # If most rows still say what they said, one that shares only its title is another job.
        is_reworded = 2 * len(same_rows) <= len(same_titles) or len(same_rows) < 2
        self._is_reworded = is_reworded and most_left and 2 * len(same_titles) > len(leavers)
        has_new_reader = all(old.has_other_reader for old in leavers or gone.values())
        self._is_read_anew = is_reworded and not stayed and has_new_reader
        self._namesakes = len(same_titles)

        new_ids = [pair for pair in of_leavers if pair.row.has_id and pair.has_same_title]
        self._ids_on_same_dates = sum(pair.row.link_hash == pair.old.link_hash for pair in new_ids)
        on_same_rows = sum(pair.row.row_hash == pair.old.row_hash for pair in new_ids)
        self._most_ids_changed = 2 * on_same_rows > len(stayed) + len(leavers)

    def ground_for(self, pair: _Pair) -> Ground | None:
        """The first rule by which the two are one job."""
        row, old, link = pair
        if old.is_closed and row.key in self._closed:
            return None
        if (row.address and row.address == old.address) or self._has_its_page(pair):
            return Ground.SAME_LINK
        if old.is_closed and not (links.is_link(old.key) and old.key in row.earlier_keys):
            return None
        if link and self._link_shows_it(pair, link):
            return Ground.KEPT_ID
        if row.was_posted_since(old) or row.is_elsewhere(old, as_spelt=not self._is_repair):
            return None
        if old.key in row.earlier_keys and pair.has_same_title:
            return Ground.EARLIER_KEY
        if not pair.has_same_title:
            return Ground.SAME_TEXT if self._text_shows_it(pair) else None
        if row.has_id and not old.missed_since and self._has_a_new_id(pair):
            return Ground.NEW_ID
        if pair.says_the_same and self._links_do_not_last(pair):
            return None if row.has_unlike_text(old) and not self._is_repair else Ground.SAME_ROW
        return Ground.SAME_TITLE if self._titles_suffice(pair) else None

    def is_translation(self, pair: _Pair, link: LinkChange) -> bool:
        if link.has_other_language:  # The others may have changed while this was not listed.
            is_widespread = (
                self._language_changes > 1 or {link.languages[1]} == self.links.languages
            )
            if is_widespread or pair.has_same_title:
                return True
        if not _is_retitled(pair, link):
            return False
        row, old, _ = pair
        has_kept_its_id = any(link.ids.values()) and not row.is_elsewhere(old, as_spelt=False)
        return self._most_were_retitled or (has_kept_its_id and _was_translated_unseen(row, old))

    def _has_its_page(self, pair: _Pair) -> bool:
        """A link that several postings have, or that a lone one has, may be the list's own."""
        url, is_lone = pair.row.url, min(urls.total() for urls in self._urls) < 2
        is_own = bool(url) and url == pair.old.url and all(urls[url] == 1 for urls in self._urls)
        return self._is_repair and is_own and not is_lone

    def _link_shows_it(self, pair: _Pair, link: LinkChange) -> bool:
        row, old, _ = pair
        is_translation = self.is_translation(pair, link)
        names_another = any(links.names_a_posting(name) for name in link.swapped)
        if link.has_other_id or (names_another and link.lost and link.gained):
            return False
        if "host" in link.swapped and not (is_translation or self._may_change_host(pair, link)):
            return False
        is_retitled = bool(row.title and old.title) and not (pair.has_same_title or is_translation)
        is_elsewhere = row.is_elsewhere(old, as_spelt=not (is_translation or self._is_repair))
        if link.ids and is_retitled:
            if link.may_be_a_postal_code and not (row.description and old.description):
                return False
            is_plain_id, is_alike = any(link.ids.values()), titles.alike(row.title, old.title)
            if is_plain_id and is_alike:
                return not (is_elsewhere or row.has_unlike_text(old))
            return (is_plain_id or is_alike) and not (is_elsewhere or row.has_other_text(old))
        if link.ids:
            return not is_elsewhere or any(link.ids.values())
        if is_retitled or is_elsewhere or not link.slugs or row.was_posted_since(old):
            return False
        # `/berlin/nurse` and `/munich/nurse` are two jobs, unless the board moved several that way.
        is_widespread = self._rewordings[link.lost, link.gained] > 1
        if link.lost and link.gained:
            is_same = row.has_same_row(old) or is_translation or not row.title
            return (
                is_widespread and is_same and not (row.has_unlike_text(old) and not is_translation)
            )
        return is_widespread or row.has_same_row(old) or not (link.lost or link.gained)

    def _may_change_host(self, pair: _Pair, link: LinkChange) -> bool:
        if self._moves > 1 or (pair.has_same_title and link.longest_id >= _ID_THAT_IS_NO_ACCIDENT):
            return True
        return (
            self._no_link_stayed
            and link.longest_id >= _SHORT_ID
            and pair.row.has_same_row(pair.old)
        )

    def _text_shows_it(self, pair: _Pair) -> bool:
        row, old, _ = pair
        if not row.has_same_text(old) or self._texts[row.description] > 1:
            return False  # A text that several postings have is about the employer.
        if not titles.alike(row.title, old.title) or row.has_other_department(old):
            return False
        if self._is_repair or self._links_changed:
            return not _is_renumbered(pair)
        return not row.has_id and not links.have_other_ids(row.key, old.key)

    def _has_a_new_id(self, pair: _Pair) -> bool:
        if self._most_ids_changed:
            return pair.row.row_hash == pair.old.row_hash
        return self._ids_on_same_dates > 1 and pair.row.link_hash == pair.old.link_hash

    def _links_do_not_last(self, pair: _Pair) -> bool:
        row, old, _ = pair
        if self._links_changed and not old.missed_since:
            # The same jobs under new numbers were posted again, unless that is the board's habit.
            return not _is_renumbered(pair) or old.title in self._earlier_titles
        if row.has_id or links.have_other_ids(row.key, old.key):
            return False
        if old.missed_since and links.layout(old.key) not in self._layouts:
            return True
        return self._no_link_stayed and (len(self._listed) > 1 or self._has_a_new_token(pair))

    def _has_a_new_token(self, pair: _Pair) -> bool:
        """Of a board's only row. A token that may be its id must have changed before."""
        tokens = links.changed_tokens(pair.row.key, pair.old.key)
        is_a_habit = not pair.old.missed_since and pair.old.title in self._earlier_titles
        return bool(tokens) and (is_a_habit or all(map(links.is_session, tokens, tokens.values())))

    def _titles_suffice(self, pair: _Pair) -> bool:
        row, old, _ = pair
        if not row.title or (row.has_other_department(old) and row.has_unlike_text(old)):
            return False
        if self._is_repair:
            return True
        if self._is_read_anew and old.has_other_reader:
            is_relinked = bool(self.links.found) and links.have_other_ids(row.key, old.key)
            return not is_relinked and (self._namesakes > 1 or not _is_renumbered(pair))
        are_names = not (row.has_id or links.is_link(row.key) or links.is_link(old.key))
        is_moved = are_names or links.layout(row.key) != links.layout(old.key)
        return self._is_reworded and is_moved and not old.missed_since


def _still_in_question(
    new: Mapping[str, Traits], gone: Mapping[str, Traits], changes: _Changes
) -> tuple[dict[str, Traits], dict[str, Traits]]:
    """A row that kept its id and says the same has no better candidate, so none is looked for."""
    rows, postings = dict(new), dict(gone)
    for (key, was), link in changes.items():
        if link.ids and not link.has_other_id and new[key].has_same_row(gone[was]):
            rows.pop(key, None)
            postings.pop(was, None)
    return rows, postings


def _candidates(new: Mapping[str, Traits], gone: Mapping[str, Traits]) -> tuple[_Keys, _Keys]:
    """The keys of each row and posting that have anything in common, their links' parts aside.

    Where very many have it, they are only taken in order. Those come in the second list.
    """
    if not (new and gone):
        return [], []
    # Reading a text word by word is slow, and needless if the other side has it verbatim.
    verbatim = {r.description for r in new.values()} & {o.description for o in gone.values()}

    def marks(each: Traits, keys: Collection[str]) -> list[Hashable]:
        title = each.bare_title
        by_title = [title, (title, each.places), (title, each.cities)] if title else []
        text = each.description if each.description in verbatim else each.text
        return [each.address, each.url, *keys, *sorted(each.hashes), text, *by_title]

    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for key, old in gone.items():
        for mark in filter(None, marks(old, [key])):
            groups[mark][1].append(key)
    for key, row in new.items():
        for mark in filter(groups.__contains__, marks(row, row.earlier_keys)):
            groups[mark][0].append(key)
    tried: _Keys = []
    in_order: _Keys = []
    for rows, postings in groups.values():
        if len(rows) * len(postings) <= _MOST_PAIRS_TRIED:
            tried += product(rows, postings)
        else:
            in_order += zip(rows, postings, strict=False)
    return tried, in_order


def _is_renumbered(pair: _Pair) -> bool:
    return links.is_renumbered(pair.row.key, pair.old.key)


def _is_retitled(pair: _Pair, link: LinkChange) -> bool:
    """Under the same id or slug. A slug of one word may be a place."""
    has_slug = any(len(titles.words(slug.rpartition("/")[2])) > 1 for slug in link.slugs)
    has_both_titles = bool(pair.row.title and pair.old.title)
    return (
        has_both_titles and not pair.has_same_title and (has_slug or link.longest_id >= _SHORT_ID)
    )


def is_replaced(row: Traits, old: Traits, now: float) -> bool:
    """Whether another job has taken a posting's key, as when a site uses a link again."""
    if old.missed_since and not old.is_closed and _is_back_as_another(row, old, now):
        return True
    if titles.same(row.title, old.title) or not links.is_link(old.key):
        return False
    if row.is_elsewhere(old):
        return not titles.alike(row.title, old.title) or row.has_unlike_text(old)
    return titles.are_unrelated(row.title, old.title) and _is_other_work(row, old)


def _is_back_as_another(row: Traits, old: Traits, now: float) -> bool:
    """For a posting that left the list. Under an id, it must have been away for a while."""
    has_id = row.has_id or (links.is_link(row.key) and links.is_page_of_a_job(row.key))
    if not has_id and row.was_posted_since(old):
        return True
    if not has_id and not old.has_other_reader and _is_other_work(row, old):
        return True
    away = now - (old.missed_since or now)
    if away <= DAY:
        return False
    is_rewritten = not titles.same(row.title, old.title) or row.text != old.text
    if row.posted_at:
        return row.was_posted_since(old) and (is_rewritten or away > _LONG_GONE)
    return is_rewritten and away > _LONG_GONE


def _is_other_work(row: Traits, old: Traits) -> bool:
    if not row.has_other_text(old) or _was_translated_unseen(row, old):
        return False
    return min(len(each.text.split()) for each in (row, old)) >= _SHORTEST_FULL_TEXT


def _was_translated_unseen(row: Traits, old: Traits) -> bool:
    was_unlisted = bool(old.missed_since)
    return was_unlisted and views.is_another_language([old.description], [row.description])


def is_repost(new: Traits, closed: Traits, other_texts: Collection[str]) -> bool:
    """Whether a new posting repeats one that left. `other_texts` are those of open postings."""
    if not new.has_same_text(closed) or new.has_other_department(closed):
        return False
    if new.places != closed.places and not (new.cities and new.cities == closed.cities):
        return False
    if new.bare_title == closed.bare_title:
        return True
    return new.text not in other_texts and len(new.text.split()) >= _SHORTEST_TELLING_TEXT


class TwinTraits(NamedTuple):
    """A posting as one of several that may list the same job. `twins` makes these.

    Twins are decided while a run commits, so their texts are never read word by word.
    """

    traits: Traits
    source: str
    anchor: str
    page: str  # Its link, without what says where the visitor came from.
    job: str  # The employer's number for it on that host, or else its canonical page.
    stated_page: str  # The page that it names as its canonical one.
    language: str
    company: str


def is_listed_twice(one: TwinTraits, other: TwinTraits, *, is_own_link: bool) -> bool:
    """For postings of two sources that link to one page. No others share an own link."""
    first, second = one.traits, other.traits
    ids = links.job_ids(links.parts_of(one.page), first.title) if links.is_link(one.page) else {}
    if one.anchor and other.anchor and one.anchor != other.anchor and not ids:
        return False  # `/roles#weaver` and `/roles#dyer`.
    if ids and is_own_link:
        is_alike = titles.alike(first.title, second.title) or first.has_verbatim_text(second)
        is_one_page = is_alike or links.is_page_of_a_job(one.page)
        return is_one_page and not first.is_elsewhere(second, as_spelt=False)
    if not first.shares_the_place(second):
        return False
    if first.bare_title and first.bare_title in titles.bare_title(one.page):
        is_longer = is_own_link and first.bare_title in second.bare_title
        return is_longer or titles.same(first.title, second.title)
    # Any number of jobs may link to one form.
    has_other_employer = bool(one.company and other.company) and one.company != other.company
    has_texts = bool(first.description and second.description)
    is_other_work = has_other_employer or (has_texts and not first.has_verbatim_text(second))
    return titles.same(first.title, second.title) and (bool(ids) or not is_other_work)


def is_one_job(one: TwinTraits, other: TwinTraits, *, is_own_number: bool) -> bool:
    """For postings with one number or canonical link. Some sites put one on all their pages."""
    first, second = one.traits, other.traits
    same_source = one.source == other.source
    same_page = bool(one.stated_page) and one.stated_page == other.stated_page
    same_company = bool(one.company) and one.company == other.company
    is_translated = bool(one.language and other.language) and one.language != other.language
    has_number_too = one.job != one.stated_page
    if same_page and is_own_number and (is_translated or has_number_too):
        return not (first.cities and second.cities) or first.cities == second.cities
    if is_translated and is_own_number:
        return (same_source or same_company) and first.shares_the_place(second)
    same_text = first.has_verbatim_text(second)
    # In one source, a job that is posted anew keeps its number, and is news.
    is_tied = (same_page and same_text) if same_source else (same_company or same_text)
    return is_tied and titles.same(first.title, second.title) and first.shares_the_place(second)
