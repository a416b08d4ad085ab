"""The years of experience that a posting asks for."""

import re
from itertools import islice

from jobmonitor.core.words import fold
from jobmonitor.facts.prose import Prose, QuotedValue, anchors, one_of, quote, whole

_MOST_YEARS = 20  # More than this is a company's age.
_MOST_SPANS = 4  # In one sentence.
_ANCHORS = anchors("year yrs yoe _lat_ _lata_ _år _лет _год 年 년 שנים שנות")
_FOREIGN_ANCHORS = anchors("jahr jähr _ans _an_d année _año _ano _anni_ _anno_ jaar")

_NUMBER_NAMES = (
    "one ein einem eins un une uno um een",
    "two zwei deux dos dois twee due",
    "three drei trois tres drie tre",
    "four vier quatre cuatro quatro quattro",
    "five funf cinq cinco vijf cinque",
    "six sechs seis zes sei",
    "seven sieben sept siete sete zeven sette",
    "eight acht huit ocho oito otto",
    "nine neun neuf nueve nove negen",
    "ten zehn dix diez dez tien dieci",
)
_NUMBERS = {name: value for value, names in enumerate(_NUMBER_NAMES, 1) for name in names.split()}
_NUMBERS |= {"zero": 0, "twelve": 12, "fifteen": 15}
_NUMBER = rf"(?:\d\d?(?:[.,]\d)?|{'|'.join(_NUMBERS)})"
_UNIT = one_of(r"""
    years? yrs? yoe jahr(?:en?|es)? jahrige\w? ans? annees? anos? ann[io] jaar lata? ar[s]? лет
    года? שנים שנות
""")
_SPAN = re.compile(
    rf"(?<![a-z\d.,$€£])(?P<least>{_NUMBER})(?: ?\(\d+\+?\))?\+?"
    rf"(?: ?(?:[-‐‑–—~/]|to|or|bis|a|à|et|y|e|and|tot|ou|o) ?{_NUMBER}(?: ?\(\d+\))?)?"
    rf"(?: ?\+| or more| plus| ou plus| o mas| ou mais)?\)?[ -]?(?:{_UNIT}\b|[年년])"
)
_EXPERIENCE = re.compile(
    r"experien|expertise de|\bexpe?\b|\byoe\b|erfahrung|praxis|ervaring|esperienz|track record"
    r"|background|doswiadcz|erfarenhet|erfaring|опыт|経験|经验|經驗|경력|ני?סיון"
)
_AT_WORK = re.compile(r"'? (?:of|in|as|with|at|\w+ing|professional|relevant|hands)\b")
_OPENS_ITEM = re.compile(r"[\W_]*(?:(?:you have|you bring|have|minimum|min|of|at least|an?)\W+)*")
_LEADS_TO_OTHER_TIME = one_of(r"""
    last past next first within every after for_over for_more_than
    seit letzten nach depuis hace ultimos sinds
""")
_OTHER_TIME_BEFORE = re.compile(rf"\b{_LEADS_TO_OTHER_TIME}\W+(?:the |uber |plus de |mas de )?$")
_AT_MOST = re.compile(
    r"\b(?:up to|under|max(?:imum|imal|\.)?(?: of)?|(?:less|fewer|not? more) than|bis zu|jusqu'a"
    r"|moins de|hasta|ate|fino a) $"
)
_FOLLOWS_OTHER_TIME = one_of(r"""
    old of_age ago in_a_row running contract fixed term degree college university bachelor
    program warranty vesting of_(?:service|college|study|studies|residen\w+|history|growth)
    of_(?:undergraduate|university|education|coursework|school) alt de_edad d'etudes
""")
_OTHER_TIME_AFTER = re.compile(rf"\W*{_FOLLOWS_OTHER_TIME}\b")
_BOAST = re.compile(
    r"\b(?:we have|we bring|we've|our (?:\w+ ){1,2}(?:has|have|brings?)|founded|combined|collective"
    r"|(?:mentors|colleagues|experts) (?:with|who)|wir (?:haben|sind)|nous avons|forte? de"
    r"|somos|contamos|sabbatical)\b[^,:]*$"
    r"|^\W*(?:with|backed by|built on|mit|avec|con|com|met) (?:over|more than|nearly|uber|plus de"
    r"|mas de|mais de|ruim|meer dan|oltre) $"
)
_WISH = whole(r"""
    preferred nice_to_haves? nice-to-haves? bonus a_plus desir(?:ed|able) wunschenswert von_vorteil
    un_plus atout deseable valorable desejavel diferencia(?:l|is) een_pre preferenziale stand_out
    good_to_have great_if extra_credit pluses an_(?:advantage|asset) (?:is|be)_ideal יתרון
""")
_WISH_BEFORE = re.compile(
    r"\b(?:preferably|ideally|idealerweise|vorzugsweise|idealement|de preference|preferiblemente"
    r"|idealmente|preferencialmente|bij voorkeur|preferibilmente)\b,?(?: \w+){0,4} $"
)
_IS_HEADING = re.compile(
    r".{0,50}:\W*|\W*(?:\w+ )?(?:qualifications|requirements|nice.to.haves?|about .{0,20})\W*"
)
_LIST_REACH = 500
_DEMAND = whole(r"required minimum basic must")
_DEGREE = whole(r"bachelor\w* master\w* ph\.?d degree diploma [bm]\.?sc? level in_lieu")
_OR = re.compile(
    r"[,;] or\b|\b(?:or|oder|ou|o|oppure)\b(?:[\w ]{0,20}$|.*(?:master|ph\.?d|degree))"
)


def read_years(prose: Prose) -> QuotedValue[int] | None:
    """The least with which one meets every demand: of "5 years, 2 with Go", 5.

    Of a range or of alternatives it is the lowest. A wish is no demand.
    """
    demands: list[QuotedValue[int]] = []
    by_degree: list[QuotedValue[int]] = []
    for start, end in prose.sentences_with(_ANCHORS, _FOREIGN_ANCHORS):
        sentence = fold(prose.text[start:end])
        if not (spans := _spans(sentence)):
            continue
        between = sentence[spans[0].end() : spans[-1].start()]
        are_alternatives = _OR.search(
            between.replace(" of ", " or ") if "jaar" in sentence else between
        )
        if "including" in between:  # "10 years in law or finance, including 3 as a manager"
            are_alternatives = None
        years = min(map(_least, spans)) if are_alternatives else _least(spans[0])
        reading = QuotedValue(years, quote(prose.text[start:end]))
        if _is_wish(sentence, spans[0], prose, start):
            continue
        if _DEGREE.search(sentence):
            by_degree.append(reading)
        else:
            demands.append(reading)
    if by_degree:  # "A bachelor's and 5 years" and "a master's and 3" are alternatives too.
        demands.append(min(by_degree))
    return max(demands, default=None)


def _spans(sentence: str) -> list[re.Match[str]]:
    """The lengths of time in a sentence that are the applicant's experience."""
    found = []
    for span in islice(_SPAN.finditer(sentence), _MOST_SPANS):
        before, after = sentence[: span.start()], sentence[span.end() :]
        if _least(span) > _MOST_YEARS or _BOAST.search(before):
            continue
        if _OTHER_TIME_BEFORE.search(before[-30:]) or _OTHER_TIME_AFTER.match(after):
            continue
        is_named = _EXPERIENCE.search(sentence, max(span.start() - 80, 0), span.end() + 100)
        if is_named or (
            _AT_WORK.match(after) and ("+" in span[0] or _OPENS_ITEM.fullmatch(before))
        ):
            found.append(span)
    return found


def _least(span: re.Match[str]) -> int:
    if _AT_MOST.search(span.string, max(span.start() - 20, 0), span.start()):
        return 0
    least = span["least"]
    return _NUMBERS[least] if least in _NUMBERS else int(float(least.replace(",", ".")))


def _is_wish(sentence: str, span: re.Match[str], prose: Prose, start: int) -> bool:
    # In "5 years in sales, SaaS preferred", the wish is about something else.
    clause = sentence[: span.end()] + re.split(r"[,;(]", sentence[span.end() :])[0]
    if _WISH.search(clause) or _WISH_BEFORE.search(sentence, 0, span.start()):
        return True
    heading = fold(prose.heading_over(start))
    if not _WISH.search(heading):  # A list may have lost its bullets.
        above = prose.lines_before(start, _LIST_REACH)
        heading = next((line for line in above if _IS_HEADING.fullmatch(line)), "")
    return bool(_WISH.search(heading)) and not _DEMAND.search(heading)
