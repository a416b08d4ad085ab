"""Columns that no one element holds, as they are cut from a line or picked from among tags.

A piece is known by its position in the line. Where the place stands now here and now there, it is
the piece that is nothing else, or the name after words such as "Office:" or "based in".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jobmonitor.extract.queries import as_xpath
from jobmonitor.extract.text import clean
from jobmonitor.proposals.columns import SEPARATOR, SEPARATORS, Column, names_a_place, place_score
from jobmonitor.proposals.jobwords import role_share, share

LONGEST_LINE = 160

_MOST_TAGS = 6
_CAPITALISED = r"[^\W\d_a-zß-ÿ][\w’-]*"
_NAME = rf"{_CAPITALISED}(?:(?:,|\.(?<=St\.)| or| and| am| de| /)? {_CAPITALISED})*"
_AFTER_A_COLON = r"(?<=: ).+?(?=(?<!St)\. |\.$| [|·]|$)"
_LABELS_END = " ?(?:[:：]| [-–] |$)"
_LABEL = re.compile(rf"(?:^|[.|·] )([^\W\d][\w ]{{1,24}}?){_LABELS_END}")
_BASED_IN = re.compile(
    r"\b((?:[Bb]ased|[Ll]ocated) (?:in|at)(?: our| the)?|[Bb]asée?s? à"
    rf"|Standort|[Ss]ede d[ie]|(?:time|[A-Z]\w+zeit) in) ({_NAME})"
)
_MARK = r"(?:[|·•,()]| [-–—/] )"
_NEVER_A_PLACE = (
    r"[^|·•,(–-]*\d|(?:Full|Part|Voll|Teil|Permanent|Contract|Tempor|Intern|CD[ID]|Hybrid|On.?s)"
)
# What to keep of a line such as "Full-time, Berlin".
_PIECES = (r"^\W*([^,]+),", r"^\W*[^,]+, (.+)", r"^\W*(.+), ", r"\b(?:in|at|à|en|Standort) (.+)")
BEFORE_ITS_PLACE = r"^(.+(?= [-–—|] )|.+)"


def matched(query: str, pattern: str) -> str:
    """An XPath for the pattern's first group in the text that `query` finds."""
    return f"(string(re:match(normalize-space({query}), '{pattern}')[2]))"


def pieces_of(column: Column) -> Iterator[Column]:
    """A column for each piece of a line that holds several facts."""
    if any(len(texts) > 1 for texts in column.values):
        return
    lines = [texts[0] if texts else "" for texts in column.values]
    if not column.query.startswith((".", "(")) or max(map(len, lines)) > LONGEST_LINE:
        return
    if all(map(_is_a_sentence, filter(None, lines))):
        return
    # Of a line such as "Sales · Berlin (hybrid)": the first piece, the next three, and the last.
    mark = "|".join(each for each in SEPARATORS if share(re.compile(each), lines))
    first = rf"^\W*(.+?)(?:{mark}|$)" if mark else r"^\W*(.+)"
    later = [rf"^\W*(?:.+?(?:{mark})+){{{n}}}(.+?)(?:{mark}| [-–—]$|$)" for n in (1, 2, 3)]
    later.append(rf".*(?:{mark})(\w.*?)\W*$")
    patterns = [first, *(later if mark else ()), *_PIECES]
    if others := _no_place([split(line) for line in lines]):
        patterns.append(_first_name(rf"(?:^\W*|{_MARK} ?)", others))
    for pattern in patterns:
        keeps_its_name = pattern == first or column.name == "group"
        piece = _cut(column, pattern, column.name if keeps_its_name else "")
        if any(piece.values) and piece.values != column.values:
            yield piece


def place_among_tags(tags: Column) -> str | None:
    """Where each row has several like tags, a selector for those that may be places."""
    if 1 < max(map(len, tags.values)) <= _MOST_TAGS and (others := _no_place(tags.values)):
        return f"({as_xpath(tags.query)})[not(re:test(normalize-space(), '^(?:{others})'))]"
    return None


def place_in_titles(titles: Column) -> Column | None:
    """The places of titles such as "Cook - Leeds" and "Leeds: Cook", if many have one."""
    lines = [texts[0] if texts else "" for texts in titles.values]
    if role_share(lines) < 0.5:
        return None
    patterns = [rf"^({_NAME})(?::| [-–—|] )", rf" in ({_NAME})"]
    if others := _no_place([split(line)[1:] for line in lines]):
        patterns.insert(0, _first_name(f"{_MARK} ?", others))
    for pattern in patterns:
        places = _cut(replace(titles, query=as_xpath(titles.query)), pattern, "")
        if _are_often_places(places.values):
            return places
    return None


def split(line: str) -> list[str]:
    return [piece for each in re.split(_MARK, f" {line} ") if (piece := each.strip())]


def stated_places(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each label or phrase that announces a place in a row's texts, with that place."""
    for line, after in zip(lines, [*lines[1:], ""], strict=False):
        for label in _LABEL.finditer(line):
            is_marked = label[0] != label[1] or after.startswith(":")
            name = re.match(rf"\W*({_NAME})", line[label.end() :] or after)
            if is_marked and name and names_a_place(label[1]):
                yield label[1] + _LABELS_END, name[1]
        for phrase, place in _BASED_IN.findall(line):
            if place_score(place) >= 0.6:
                yield phrase, place


def stated_place_query(rows: Sequence[Sequence[str]], texts: str) -> str | None:
    """Reads the name after any words by which these rows announce a place, in a row's `texts`."""
    leads = "|".join(dict.fromkeys(lead for lines in rows for lead, _ in stated_places(lines)))
    if not leads:
        return None
    node = rf"({texts}[re:test(normalize-space(), '\b(?:{leads})')])[1]"
    after = rf"{node}[re:test(., '(?:{leads})\W*$')]/following::text()[re:test(., '\w')][1]"
    leads = leads.replace(_LABELS_END, "")
    return matched(f"concat({node}, ' ', {after})", rf"(?:{leads})\W+({_AFTER_A_COLON}|{_NAME})")


def _cut(column: Column, pattern: str, name: str) -> Column:
    found = (re.search(pattern, texts[0]) if texts else None for texts in column.values)
    values = [[piece] if (piece := match and clean(match[1])) else [] for match in found]
    return Column(matched(column.query, pattern), name, values, is_piece=True)


def _no_place(rows: Sequence[Sequence[str]]) -> str | None:
    """A pattern for what stands beside the places that we know. None if few rows have one."""
    if not _are_often_places(rows):
        return None
    placed = [row for row in rows if any(place_score(text) >= 0.7 for text in row)]
    others = {text for row in placed for text in row if place_score(text) < 0.5}
    plain = (text for text in others if re.fullmatch(r"[\w &/-]{1,30}", text))
    names = sorted(rf"{text}\b" for text in plain if not re.match(_NEVER_A_PLACE, text))
    return "|".join([_NEVER_A_PLACE, *names])


def _first_name(start: str, others: str) -> str:
    return rf"{start}(?!{others})({_NAME}|remote)(?= ?{_MARK}|$)"


def _are_often_places(rows: Sequence[Sequence[str]]) -> bool:
    """The other rows may have villages that the gazetteer lacks."""
    scores = [max(map(place_score, row), default=0) for row in rows]
    # A small town's name may be any word, but not in nearly every row.
    small_towns = {text for row in rows for text in row if place_score(text) >= 0.45}
    if len(small_towns) > 2 and sum(score >= 0.45 for score in scores) >= 0.8 * len(rows):
        return True
    return sum(score >= 0.7 for score in scores) >= max(0.4 * len(rows), min(len(rows), 2))


def _is_a_sentence(line: str) -> bool:
    start = re.split(SEPARATOR, line)[0].split()
    return sum(word.islower() for word in start) > 3
