"""The gender forms of job titles: Entwickler, Entwicklerin and Entwickler:in are one word.

Both functions take text that went through `words.fold`.
"""

import re
from collections import defaultdict
from functools import lru_cache

# Each line lists endings that may stand for one another, after the fewest letters that must
# come before them. They are those of German, French, Spanish, Portuguese, Dutch and Italian.
_ENDINGS = """
    3 er erin erinnen ere
    4 er ster
    3 eur eurin eurinnen eure euse
    3 teur trice
    3 tore trice
    3 or ora orin orinnen
    3 ist istin istinnen
    3 ant ante antin antinnen
    2 ent ente entin entinnen
    3 ien ienne
    3 iere iera
    3 eiro eira
    3 ero era
    3 ario aria
    3 ico ica
    3 ado ada
    4 ato ata
    4 ivo iva
    4 eto eta
    4 ecto ecta
    4 etto etta
    3 esso essa
    4 aio aia
    3 logo loga
    3 grafo grafa
    3 erto erta
    4 tif tive
    4 ial iale
    4 nel nelle
    3 oint ointe
    3 pert perte pertin
    3 cat cate
    4 ge gee
    4 ye yee
    4 ue uee
    4 che chee
    3 mann frau person kraft leute
    3 man woman person vrouw
    3 oge ogin
    3 peut peutin peute
    3 ekt ektin
    4 and andin
    3 nom nomin
    3 graf grafin
    3 nde nder
    4 eiter eitende
    4 te ter
    4 ar arin
    3 aar ares
    0 leiter leiterin leitung
    0 arzt arztin
    0 anwalt anwaltin
    0 koch kochin
    0 wirt wirtin
    0 chef cheffe chefin
    0 cuoco cuoca
    0 mozo moza
    0 apprenti apprentie
"""
_GROUPS: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)  # By each of their endings.
for _shortest_stem, *_endings in map(str.split, _ENDINGS.strip().splitlines()):
    for _ending in _endings:
        _GROUPS[_ending].append((int(_shortest_stem), _endings))
_LONGEST_ENDING = max(map(len, _GROUPS))

_SECOND_ENDING = (
    "in|innen|e|es|a|as|o|r|n|ne|nne|se|euse|eure|trice|rice|ice|ere|iere|ve|ive|fe|le|ster|essa"
    "|frau|mann|vrouw|ת|ית|ה|ות|יות"
)
_MARKED_ENDING = re.compile(
    rf"(?=[*:_/·•⋅.( -])(?<=[^\W\d_]{{3}})(?:"
    rf"(?:[*:_/·•⋅.]-?| /-|/ -)(?:{_SECOND_ENDING})\b(?![-&'])"
    rf"| ?\(-?(?:{_SECOND_ENDING})\)"
    r"|\(st\)(?=er\b)"
    r"|-(?:e|ne|euse|trice|ere)\b(?!-)"
    r")"
)

# In Spanish and Portuguese, `@` and `x` may stand for both `o` and `a`.
_BOTH_ENDINGS = re.compile(
    r"(?<=[a-z]{4})@(?=s?(?![\w.]))|(?<=[a-z]{2}(?:[a-z](?:er|ir|ic|ad|iv|og|or)|ari))x(?=s?\b)"
)


def without_second_endings(folded: str) -> str:
    """Drops the ending that is added for the other gender: `(a)`, `/-in`, `·se`, `:mann`.

    An `@` or `x` that stands for both endings becomes `a`.
    """
    return _BOTH_ENDINGS.sub("a", _MARKED_ENDING.sub("", folded))


@lru_cache(maxsize=4096)
def gender_forms(word: str) -> tuple[str, ...]:
    """The word, then its other forms. Some of those are no words, and so match nothing."""
    forms = [word]
    for stem in range(max(len(word) - _LONGEST_ENDING, 0), len(word)):
        for shortest_stem, endings in _GROUPS.get(word[stem:], ()):
            if stem >= shortest_stem:
                forms += (word[:stem] + other for other in endings)
    return tuple(dict.fromkeys(forms))
