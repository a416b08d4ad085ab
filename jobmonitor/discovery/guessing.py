"""Finding a company's board by trying its name's spellings at the vendors."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from jobmonitor.config.vendors import Vendor, Vendors
from jobmonitor.discovery import ownership
from jobmonitor.discovery.companies import Company, spellings
from jobmonitor.discovery.findings import (
    MAY_PASS,
    NO_SUCH_BOARD,
    Asking,
    Candidate,
    NothingFound,
    SearchResult,
    SourceTable,
    Steps,
)
from jobmonitor.discovery.ownership import OwnershipSigns, Sign

# A vendor is asked once a second. So 150 names take at most 3 * 150 + 60 seconds of its time.
SPELLINGS_EACH = 3
SPARE_SPELLINGS = 60
MOST_SPELLINGS = 8
_MOST_FAILURES = 5
_SHOWN_TITLES = 3

Weighed = tuple[SearchResult, OwnershipSigns]


class Guesser:
    """One serves a whole list, whose names share the vendors' time."""

    def __init__(self, vendors: Vendors) -> None:
        self._vendors = vendors
        self._spare = SPARE_SPELLINGS
        self._failures: Counter[str] = Counter()  # In a row, by spider.
        self._last_failures: dict[str, SearchResult] = {}

    def by_name(self, company: Company) -> Steps:
        """The one board that is shown to be the company's. NothingFound has any candidates."""
        seen: list[Weighed] = []
        unasked: dict[str, SearchResult] = {}
        asked = 0
        for tables in _guesses(company, [v for v in self._vendors if v.is_common]):
            if asked >= SPELLINGS_EACH and not self._take_spare():
                break
            asked += 1
            seen += yield from self._weigh(company, tables, unasked)
            if _proved(seen):
                break
        self._spare += max(0, SPELLINGS_EACH - asked)
        if not _proved(seen):
            seen += yield from self._weigh(company, _rarer_guesses(company, self._vendors), unasked)
        nothing = NothingFound("no board was found under this name; give its careers URL")
        if not seen and unasked:
            failed = next(iter(unasked.values()))
            nothing = NothingFound(
                f"no board was found, but {', '.join(unasked)} could not be asked: "
                + failed.why_it_failed,
                refused=failed.refused,
                may_pass=any(each.failure in MAY_PASS for each in unasked.values()),
            )
        return choose(seen, self._vendors, nothing)

    def by_posting(
        self, company: Company, vendor: Vendor, posting_id: str, which: slice
    ) -> Asking[SearchResult | None]:
        """The board that lists that posting, or whose postings are on the company's site."""
        for (table,) in list(_guesses(company, [vendor]))[which]:
            for found, evidence in (yield from self._weigh(company, [table], {})):
                if found.lists(posting_id):
                    return found._replace(message=f"it lists posting {posting_id}")
                if evidence.sign is Sign.LINKS:
                    return found._replace(message=evidence.why)
        return None

    def _take_spare(self) -> bool:
        if self._spare == 0:
            return False
        self._spare -= 1
        return True

    def _weigh(
        self, company: Company, tables: list[SourceTable], unasked: dict[str, SearchResult]
    ) -> Asking[list[Weighed]]:
        """The boards among `tables` that exist. Vendors that did not answer go into `unasked`."""
        given_up = {spider for spider, n in self._failures.items() if n >= _MOST_FAILURES}
        unasked |= {spider: self._last_failures[spider] for spider in sorted(given_up)}
        tables = [table for table in tables if table["spider"] not in given_up]
        boards = []
        for found in map(SearchResult, tables, (yield tables)):
            spider = found.table["spider"]
            if found.failure in (None, "empty_unconfirmed"):
                boards.append((found, weigh(company, found, self._vendors)))
            elif found.failure == "robots_denied" and self._vendors[spider].has_tenant_hosts:
                boards.append((found, OwnershipSigns(Sign.NONE, "its robots.txt keeps us out")))
            elif found.failure not in NO_SUCH_BOARD:
                self._failures[spider] += 1
                self._last_failures[spider] = unasked[spider] = found
                continue
            self._failures[spider] = 0
        return boards


def weigh(company: Company, found: SearchResult, vendors: Vendors) -> OwnershipSigns:
    board = found.table.get("board")
    employer = vendors[found.table["spider"]].employer_in(board) if board else ""
    return ownership.weigh(company, employer, found.postings, vendors)


def choose(seen: list[Weighed], vendors: Vendors, nothing: NothingFound) -> SearchResult:
    """The board with the best evidence, if no other has as good. Raises `nothing` for no board."""
    if not seen:
        raise nothing
    best = _proved(seen)
    if len(best) == 1:
        return best[0][0]._replace(message=best[0][1].why)
    ranked = sorted(seen, key=lambda each: (each[1].sign, each[0].run["listed"]), reverse=True)
    message = "several boards go by this name" if best else "nothing shows that a board is its own"
    raise NothingFound(
        message, candidates=[candidate_for(each[0], each[1].why, vendors) for each in ranked]
    )


def _proved(seen: list[Weighed]) -> list[Weighed]:
    """The boards with the strongest evidence, if that is enough."""
    strongest = max([Sign.NAME, *(evidence.sign for _, evidence in seen)])
    return [each for each in seen if each[1].sign is strongest]


def _guesses(company: Company, vendors: list[Vendor]) -> Iterator[list[SourceTable]]:
    """Each vendor's likeliest spelling, then each one's second, and so on."""
    for tables in zip_longest(*(_tables(company, vendor) for vendor in vendors)):
        yield [table for table in tables if table]


def _rarer_guesses(company: Company, vendors: Vendors) -> list[SourceTable]:
    """One spelling at the other vendors, and in the common ones' other regions."""
    tables = []
    for vendor in vendors:
        for table in _tables(company, vendor)[:1]:
            if not vendor.is_common:
                tables.append(table)
            tables += [table | {"board": start + table["board"]} for start, _ in vendor.regions]
    return tables


def _tables(company: Company, vendor: Vendor) -> list[SourceTable]:
    if not vendor.name_joiners:
        return []
    spelt = spellings(company, vendor.name_joiners, with_capitals=vendor.case_matters)
    boards = dict.fromkeys(filter(None, map(vendor.spelt, spelt)))
    return [{"spider": vendor.name, "board": board} for board in boards][:MOST_SPELLINGS]


def candidate_for(found: SearchResult, evidence: str, vendors: Vendors) -> Candidate:
    table, postings = found.table, found.postings
    board = table.get("board")
    page = vendors[table["spider"]].page_of(board) if board else table["url"]
    return Candidate(
        table,
        url=page or next((posting["url"] for posting in postings), None),
        company=ownership.stated_name(postings) or ownership.name_in_text(board or "", postings),
        postings=found.run["listed"],
        titles=tuple(found.titles[:_SHOWN_TITLES]),
        evidence=evidence,
    )
