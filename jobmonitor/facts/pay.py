"""A posting's pay: the board's own figures, else those of the title or the text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from jobmonitor.core.money import CURRENCIES, PERIODS_A_YEAR, exponent, format_salary
from jobmonitor.core.postings.content import Content, Period, Salary
from jobmonitor.core.words import fold
from jobmonitor.extract.salary import ADVERBS, SHARED_SIGNS, SIGNS, figure_at, parse_salary, plain
from jobmonitor.facts.prose import Prose, QuotedValue, one_of, quote, whole

_MOST_FIGURES = 80  # Of a text with more, which is a price list, the rest is not read.
_NUMBER = re.compile(r"[0-9][0-9.,]*+")
_COUNT = re.compile(
    r"(?:[a-z,-] |\n\n)[0-9]{1,2}(?:%|\+? (?!euro)[a-z]{4})"
)  # As in "for 3 years".
_MARK_BEFORE = re.compile(r"(?:[^\W\d]+\.?|[^\w\s])(?=\s?$)")
_MARK_AFTER = re.compile(
    r"[-–]?[\s\u200c\u200d]{0,2}(?:[kK](?![rč])\s?|万|萬|만\s?)?([円元원]|[^\W\d]+|[^\w\s])"
)
_GLUED = re.compile(r"(?<=\d)(?=[A-Z][a-z]{3})")  # Where a board lost a line break.
_REST_OF_RANGE = re.compile(r"\n{0,2}[-–—]\n{1,2}\S{1,20}(?: [A-Z]{3})?")
_MARKS = {*SIGNS, *SHARED_SIGNS, *CURRENCIES}

# Each begins a word, but for those of languages that join their words together.
_PAY_WORDS = one_of(r"""
    salar pay(?:s|ing)?\b paid\b(?!_[a-z]{3}) compensat wages?\b rates?\b ote\b target_earnings
    base\b remunera comp\b ctc\b (?:hiring|hourly|annual|expected)_range earn\b range_for_th
    tagessatz salaire gratification tjm\b sueldo retribu ral\b stipendio compenso wynagrodz stawka
    mzda plat\b lon\b palkka fizetes зарплат заплата оклад доход
""")
_PAY = re.compile(
    rf"\b{_PAY_WORDS}|gehalt|vergutung|lo[ho]n\b|entgelt|verdienst|salaris"
    r"|給与|年[収俸]|[月時]給|薪|연봉|급여|שכר"
)
_OTHER_WORDS = one_of(r"""
    bonus sign.?on signing equity stock rsus?\b commission relocation allowance budget referral
    voucher funding funded raised revenue reimburs 401 valuation valued arr\b invest stipends?\b
    credits?\b insurance tuition match donat quota deals?\b acv\b contracts?_(?:value|size|worth)
    portfolio spend sav(?:e|ed|ings)\b worth discount gift fees?\b costs?\b prize award differential
    premium assistance wellness meals?\b lunch learning equipment turnover assets loans?\b coverage
    contribut benefit per_diem average_(?:salary|income) ticket primes?\b chiffre_d levee cheque
    hra\b hsa\b fsa\b fertility adoption childcare pension retirement perks?\b incentives?\b tips\b
    variable\b subsid scholarship grants?\b bono\b vales?\b auxilio ayuda factura fatura fattura
    buoni overtime profit.shar supplement sacrifice interessement participation seguro comision
    comiss plr\b premio welfare customers_pay clients_pay
""")
_OTHER_MONEY = re.compile(
    rf"\b{_OTHER_WORDS}|budget|bonus|zu(?:schuss|lage|schlag)|pramie|gutschein|umsatz"
    r"|(?:urlaubs|weihnachts)geld|provision|vergoeding|toeslag|omzet|uitkering"
)
# "Salary, not counting bonus: $90k" and "base plus commission is $90k" are still about pay.
_ASIDE = re.compile(
    r"\([^()]*\)|(?:\b(?:plus|and|including|excluding|exclusive of|inclusive of|before)|[+&])"
    r"(?: [a-z-]+,?){0,3} (?:bonus\w*|equity|commissions?|benefits)\b"
)
# But in "salary plus bonus of up to $9k" and "salary + bonus ($9k)", the sum is the bonus.
_OWNER = re.compile(
    r"[a-z]+(?: [a-z]+)? ?(?:\((?:up to|bis zu|jusqu'a|max\w*|approx\w*|worth)?|(?:of )?up to|of"
    r"|worth) ?$"
)
# Whatever it is called, a small sum that comes after "and" is not the salary before it.
_ADDED = re.compile(
    r"(?:[+,]|\b(?:plus|and|with|includ\w+|und|dazu|sowie|et|avec|y|mas|e|mais|en|piu)) [^:]{4,}$"
)
_MOST_ADDED = 25_000
_FOR_EACH = re.compile(r" for (?:each|every) (?!hour|day|week|month|year)")
_NAMED_AFTER = re.compile(
    r"\+?(?: ?/ ?\w+| (?:per|an?|pro|par) \w+)?"
    r"(?: (?!plus|with|and|incl|excl|base|before|or\b|depend|ote|salary|mit|avec|und|et\b)"
    r"[a-z&-]+){0,3}"
)
_IS_FOR = re.compile(r"(?: (?:an?|per) \w+|/\w+)? (?:for|towards?|to|in|fur|pour|para|voor) ")
_NAMES_A_PERK = re.compile(r"[a-z]{3}[ (]+(?:up to|bis zu|jusqu'a|hasta|worth) $|[a-z]{3} \($")
_SAID_OF_PAY = re.compile(
    r"\W*(?:(?:depend\w+|based) (?:up)?on (?:your )?experience|doe\b|selon (?:profil|experience)"
    r"|je nach (?:erfahrung|qualifikation)|(?:plus )?(?:\w+ )?benefits\b)"
)
_LABELLED_PAY = re.compile(r"(?:salary|pay|range|rate|wage)(?::| is| of) $")
_TOO_LARGE = re.compile(r" ?(?:b|bn|t|mm|mrd|mld|billion|trillion|mil+[ij]\w+)\b")
_PERIOD_WORD = re.compile(r"[^\W\d]{4,}|\bral\b|[年月時时][収俸給薪]")
_ODD_PERIOD = whole(
    r"bi.?weekly semi.?monthly fortnight\w* per_(?:visit|session|mile|shift|project)"
)

# Pay for a year lies between these, in the currencies of about a dollar's worth.
_DOLLAR_LIKE = ("AUD", "CAD", "CHF", "EUR", "GBP", "NZD", "SGD", "USD")
_LEAST_TARGET_MINOR = 20_000_00
_LEAST_A_YEAR, _MOST_A_YEAR = 3_000, 2_000_000
# In these countries `$` is the peso, but employers also offer US dollars. The size tells which.
_LEAST_PESOS_A_MONTH = {
    "ARS": 200_000,
    "CLP": 200_000,
    "COP": 500_000,
    "DOP": 15_000,
    "MXN": 8_000,
    "UYU": 20_000,
}


def read_pay(
    content: Content, title: Prose, text: Prose, countries: Collection[str]
) -> QuotedValue[Content] | None:
    """`countries` settle a bare `$` or `kr`, unless the board names the currency."""
    stated = content.get("salary") or {}
    if stated.get("min_minor") or stated.get("max_minor"):
        salary = Salary(**stated)
        if not (content.get("extra") or {}).get("currency_stated"):
            salary = _in_local_currency(salary, countries)
        return QuotedValue(_as_content(salary), quote(salary.text or format_salary(stated) or ""))
    # An older reader may have stored only the words.
    reread = parse_salary(stated.get("text")) if stated else None
    if reread and (reread.min_minor or reread.max_minor):
        return QuotedValue(
            _as_content(_in_local_currency(reread, countries)), quote(reread.text or "")
        )
    for prose in (title, text) if text.text else (title,):
        found = [
            QuotedValue(salary, because)
            for written, because in _pay_in(prose, is_title=prose is title)
            if _is_plausible(salary := _in_local_currency(written, countries))
        ]
        if found:
            return _widest(found, countries)
    return None


def _pay_in(prose: Prose, *, is_title: bool) -> Iterator[QuotedValue[Salary]]:
    read_to, left = 0, _MOST_FIGURES
    for number in _NUMBER.finditer(prose.text):
        if number.start() < read_to or not _has_currency(prose.text, number):
            continue
        start, read_to = prose.sentence_at(number.start())
        if (left := left - len(_NUMBER.findall(prose.text, start, read_to))) < 0:
            return
        # A range may be set out over lines: "$90,000", "—", "$120,000 USD".
        if broken := _REST_OF_RANGE.match(prose.text, read_to):
            read_to = broken.end()
        sentence = _GLUED.sub(" ", plain(" ".join(prose.text[start:read_to].split())))
        lines = prose.lines_before(start, 600)
        for salary in _pay_in_sentence(sentence, lines, is_title=is_title):
            yield QuotedValue(salary, quote(sentence))


def _has_currency(text: str, number: re.Match[str]) -> bool:
    if _COUNT.match(text, max(number.start() - 2, 0)):
        return False
    before = _MARK_BEFORE.search(text[max(number.start() - 5, 0) : number.start()])
    after = _MARK_AFTER.match(text, number.end(), number.end() + 10)
    return bool((before and _is_currency(before[0])) or (after and _is_currency(after[1])))


def _is_currency(mark: str) -> bool:
    return mark in _MARKS or mark.lower() in _MARKS


def _introduces_pay(lines: list[str]) -> bool:
    """Whether the nearest of these lines that says what follows says that it is pay."""
    for line in lines[:6]:
        if _PAY.search(fold(line)):
            return True
        if len(line) > 80 or _OTHER_MONEY.search(fold(line)):
            return False
    return False


def _pay_in_sentence(sentence: str, lines: list[str], *, is_title: bool) -> Iterator[Salary]:
    """`lines` are those before the sentence, nearest first."""
    end, follows_pay = 0, False
    while number := _NUMBER.search(sentence, end):
        since = end
        salary, end = figure_at(sentence, max(number.start() - 6, end))
        if not salary or not salary.text:
            continue
        before = fold(sentence[since : end - len(salary.text)])
        after = fold(sentence[end : end + 80])
        if _is_other_money(before, after, follows_pay=follows_pay) or _is_added(salary, before):
            follows_pay = False
            continue
        # Under "Pay and benefits", a sum with a name of its own is one of the benefits.
        has_both_ends = (
            salary.min_minor and salary.max_minor and salary.min_minor < salary.max_minor
        )
        is_named = not (is_title or has_both_ends) and _NAMES_A_PERK.search(before)
        is_range = salary.min_minor != salary.max_minor and not is_named
        is_short = len(sentence) - len(salary.text) < 70
        stands_alone = is_range or (is_short and not is_named and not _IS_FOR.match(after))
        follows_pay = bool(
            follows_pay
            or _PAY.search(f"{before} {after[:30]}")
            or (salary.period in ("hour", "year") and is_range and is_short)
            or (salary.period == "hour" and is_short)
            or (stands_alone and (is_title or _introduces_pay(lines)))
            or (has_both_ends and _is_a_bare_salary(salary, before, after, lines))
        )
        if follows_pay and not _ODD_PERIOD.search(f"{before} {after[:30]}"):
            lead = f"{_label_above(lines)} {sentence[: end - len(salary.text)].lower()}"
            period = (
                salary.period or _period_in(lead, salary) or _period_of_target(sentence, salary)
            )
            yield replace(salary, period=period, text=_with_code(salary, sentence))


def _is_a_bare_salary(salary: Salary, before: str, after: str, lines: list[str]) -> bool:
    """A salary-sized range that is alone on its line, or followed by "+ benefits" or the like."""
    low, high = salary.min_minor or 0, salary.max_minor or 0
    if salary.currency not in _DOLLAR_LIKE or low < _LEAST_TARGET_MINOR or high > 2 * low:
        return False
    if _SAID_OF_PAY.match(after):
        return True
    above = fold("".join(lines[:1]))
    is_labelled = above.endswith(":") or _OTHER_MONEY.search(above)
    return not re.search(r"[a-z]", before + after) and not is_labelled


def _label_above(lines: list[str]) -> str:
    """The line before, if it speaks of pay. "20 leads monthly." lends no period."""
    line = "".join(lines[:1])[-80:]
    return line if _PAY.search(fold(line)) or len(line.split()) <= 2 else ""


def _period_of_target(sentence: str, salary: Salary) -> Period | None:
    """On-target earnings are a year's, unless they are too small for that."""
    is_large = (salary.max_minor or salary.min_minor or 0) >= _LEAST_TARGET_MINOR
    return "year" if is_large and re.search(r"\bOTE\b", sentence) else None


def _is_other_money(before: str, after: str, *, follows_pay: bool) -> bool:
    """Whether the nearest word that names a figure names something other than pay."""
    named = None if _LABELLED_PAY.search(before) else _NAMED_AFTER.match(after)
    if (
        _TOO_LARGE.match(after)
        or _FOR_EACH.match(after)
        or (named and _OTHER_MONEY.search(named[0]))
    ):
        return True
    if follows_pay and re.search(r"\+|\b(?:plus|additional|extra)\b", before):
        return True
    if (owner := _OWNER.search(before[-60:])) and _OTHER_MONEY.search(owner[0]):
        return True
    before = _ASIDE.sub("", before)
    last_other = max((word.end() for word in _OTHER_MONEY.finditer(before)), default=None)
    return last_other is not None and not _PAY.search(before, last_other)


def _is_added(salary: Salary, before: str) -> bool:
    """Whether it is small for a year's pay, and follows the word for pay only after an "and"."""
    low, high = salary.min_minor, salary.max_minor
    if salary.period != "year" or (low and low != high):
        return False
    if (high or 0) > _MOST_ADDED * 10 ** exponent(salary.currency):
        return False
    ends = [word.end() for word in _PAY.finditer(before)]
    return bool(ends and _ADDED.search(before, ends[-1]))


def _period_in(lead: str, salary: Salary) -> Period | None:
    """The one period that the words before a figure name, if the figure's size allows it."""
    periods = {ADVERBS[word] for word in _PERIOD_WORD.findall(lead) if word in ADVERBS}
    fitting = [each for each in periods if _is_plausible(replace(salary, period=each))]
    return fitting[0] if len(fitting) == 1 else None


def _with_code(salary: Salary, sentence: str) -> str:
    """A figure's words, with its currency's code if that stands elsewhere in the sentence."""
    words, code = salary.text or "", salary.currency or ""
    return f"{words} {code}" if code not in words and code in sentence else words


def _is_plausible(salary: Salary) -> bool:
    top: float = (salary.max_minor or salary.min_minor or 0) / 10 ** exponent(salary.currency)
    a_year = top * PERIODS_A_YEAR[salary.period or "year"]
    if salary.currency not in _DOLLAR_LIKE:
        return a_year >= _LEAST_A_YEAR
    if not salary.period and salary.min_minor != salary.max_minor:
        return 7 <= top <= _MOST_A_YEAR  # A range named as pay may be for an hour or a month.
    return (_LEAST_A_YEAR if salary.period else 1_000) <= a_year <= _MOST_A_YEAR


def _in_local_currency(salary: Salary, countries: Collection[str]) -> Salary:
    """The same pay, with a sign that several currencies share read as the place's own."""
    if not salary.text or salary.currency not in (None, "USD", "JPY"):
        return salary
    # A currency's code begins with its country's.
    local = {code for codes in SHARED_SIGNS.values() for code in codes if code[:2] in countries}
    if len(local) != 1 or (code := local.pop()) in (salary.currency, "BRL"):
        return salary
    reread = parse_salary(salary.text, code)
    has_sign = re.search(r"[$¥￥]|(?<![a-z])(?:kr|rs)(?![a-z])", salary.text.lower())
    if not (has_sign and reread and reread.currency == code):
        return salary
    scale = 10.0 ** (exponent(code) - exponent(salary.currency))
    low, high = (each and round(each * scale) for each in (salary.min_minor, salary.max_minor))
    top = (high or low or 0) / 10 ** exponent(code)
    months = 1 if salary.period == "month" or (not salary.period and top < 30_000) else 30
    if top < _LEAST_PESOS_A_MONTH.get(code, 0) * months:
        return salary
    return replace(salary, min_minor=low, max_minor=high, currency=code)


def _widest(found: list[QuotedValue[Salary]], countries: Collection[str]) -> QuotedValue[Content]:
    """Ranges for several zones or grades as one, in the place's currency if that is among them."""

    def rank(reading: QuotedValue[Salary]) -> tuple[bool, bool]:
        salary = reading.value
        is_range = bool(salary.min_minor and salary.max_minor)
        is_local = (salary.currency or "")[:2] in countries
        return is_range and salary.min_minor != salary.max_minor, is_local

    best = max(found, key=rank)
    first = best.value
    size = first.max_minor or first.min_minor or 0
    readings = [
        each
        for each in found
        if rank(each) == rank(best)
        and each.value.currency == first.currency
        and each.value.period in (first.period, None)
        and size / 3 <= (each.value.max_minor or each.value.min_minor or 0) <= size * 3
    ]
    alike = [each.value for each in readings]
    widest = replace(
        first,
        min_minor=min((each.min_minor for each in alike if each.min_minor), default=None),
        max_minor=max((each.max_minor for each in alike if each.max_minor), default=None),
        text="; ".join(dict.fromkeys(each.text or "" for each in alike)),
    )
    return QuotedValue(
        _as_content(widest), quote(" … ".join(dict.fromkeys(each.because for each in readings)))
    )


def _as_content(salary: Salary) -> Content:
    """As `dataclasses.asdict`, which takes as long as reading the level."""
    return {name: getattr(salary, name) for name in Salary.__match_args__}
