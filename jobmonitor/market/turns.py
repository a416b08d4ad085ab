"""Whose turn it is in the market. `watch`, a sweep and `dispatch` all ask here.

- Only a few boards of a vendor are out at a time, so none of the user's own waits long behind them.
- A board's source is built when its turn comes. Between turns it is one row in the database.
- The market is not read on GitHub Actions, whose machines and addresses are shared.
- Of the boards that were never read, one comes sooner if a rule names its company, if its name has
  a word of the work that is wanted, if its legal form is one of a country that is wanted, or if
  many of the directories' rows led to it.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from jobmonitor.config import Config
from jobmonitor.config.market import MarketSource, market_source
from jobmonitor.config.vendors import VENDORS
from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.market_names import spider_in
from jobmonitor.core.words import fold, mentions
from jobmonitor.market import directories
from jobmonitor.market.costs import gap_at
from jobmonitor.store import Store
from jobmonitor.store.market import ranking, schedule

NOT_ON_ACTIONS = (
    "The market is not read on GitHub Actions: it would take hours of a shared machine, and get "
    "its address refused. Watch it from your own computer or server."
)

_IN_ONE_PROCESS = (6.0, 100)
_FEWEST_OUT = 2

_COUNTRIES = {
    form: set(countries.split())
    for forms, countries in {
        "gmbh mbh ag kg ug": "DE AT CH",
        "bv nv": "NL BE",
        "sas sarl": "FR BE CH LU",
        "srl spa": "IT RO",
        "sl": "ES",
        "ab": "SE",
        "aps": "DK",
        "asa": "NO",
        "oy oyj": "FI",
        "ltd limited plc": "GB IE",
        "pty": "AU ZA",
        "pte": "SG",
        "pvt": "IN",
        "ltda": "BR",
        "inc llc corp": "US CA",
    }.items()
    for form in forms.split()
}
_WORD = re.compile(r"[^\W_]+")
_MOST_MENTIONS = 3


def is_on_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def is_read_here(config: Config) -> bool:
    return config.market is not None and not is_on_actions()


def prepare(config: Config, store: Store, *, refresh: bool = False) -> None:
    """Bring the boards and their order up to date. It may download, so call it now and then."""
    directories.follow(config, store, now=refresh)
    schedule.tidy(store)
    ranking.order_unread(store, _chances_for(ranking.rules_of(config)))
    ranking.rank(config, store)


def take(
    config: Config,
    store: Store,
    out: Collection[str],
    *,
    without: Collection[str] = (),
    ahead: tuple[float, int] = _IN_ONE_PROCESS,
    due_by: float | None = None,
    everything: bool = False,
) -> list[MarketSource]:
    """The boards to read next, beside those that are `out`, and of no spider in `without`.

    `ahead` is how much of one vendor may be out: in seconds of its pace, and in boards.
    `everything` lifts the budgets. A vendor that refused us still rests, and is then tried with
    one board.
    """
    market, now = config.market, store.clock()
    assert market is not None
    seconds, most = ahead
    counts, taken = Counter(map(spider_in, out)), []
    for spider, vendor in schedule.vendors_now(store, market).items():
        gap = gap_at(VENDORS[spider], config.defaults.delay)
        most_out = max(min(int(seconds / gap), most), _FEWEST_OUT) if gap else most
        room = most_out - counts[spider]
        waits_until = max(vendor.rest_until, 0 if everything else vendor.state.pause_until)
        if 3 * room < most_out or waits_until > now or spider in without:
            continue
        is_on_trial, has_refused = vendor.state.setbacks > 0, vendor.state.rest_until > 0
        if is_on_trial and (has_refused or not everything):
            room = 0 if counts[spider] else 1  # One board shows whether it works again.
        budget = None if everything else vendor.budget
        found = schedule.take(
            store, spider, room, due_by or now, out, budget, failed_last=is_on_trial
        )
        taken += [market_source(*board, market, config.defaults) for board in found.items()]
    return taken


def _chances_for(rules: Sequence[Rule]) -> Callable[[str, str | None, int], float]:
    """A function from a board's name, company and mentions to a whole number. Higher is sooner."""
    companies = [term for rule in rules for term in rule.terms.get("company", ())]
    work = [term for rule in rules for key in ("role", "title") for term in rule.terms.get(key, ())]
    places = [term for rule in rules for term in _places_of(rule)]
    words = {word for term in (*work, *places) for word in _WORD.findall(fold(term)) if word[3:]}
    countries = {country for term in places for country in _countries_of(term)}
    words |= {form for form, its in _COUNTRIES.items() if its & countries}

    def chance(name: str, company: str | None, times: int) -> float:
        text = fold(f"{company or ''} {name.partition(':')[2]}").replace(".", "")
        is_named = any(mentions(text, term) for term in companies)
        has_a_word = not words.isdisjoint(_WORD.findall(text))
        return 10 * is_named + 2 * has_a_word + min(times - 1, _MOST_MENTIONS)

    return chance


def _places_of(rule: Rule) -> list[str]:
    return [*rule.terms.get("location", ()), *rule.remote_from, *(near.place for near in rule.near)]


def _countries_of(term: str) -> Iterator[str]:
    from jobmonitor.matching import where  # It loads the gazetteer.

    return (area.country for area in where.location(term).areas if area.country)
