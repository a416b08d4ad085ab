"""Which way is tried for an addition, and what is tried next: directory, address and name."""

from contextlib import suppress

from jobmonitor.config.vendors import Vendors
from jobmonitor.discovery.additions import Addition, key_of
from jobmonitor.discovery.addresses import is_local, web_address
from jobmonitor.discovery.companies import Company, is_name, is_profile, site_of
from jobmonitor.discovery.findings import Asking, NothingFound, SearchResult, Steps, try_board
from jobmonitor.discovery.guessing import Guesser, Weighed, choose, weigh
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.discovery.ownership import OwnershipSigns, Sign
from jobmonitor.discovery.search import PageSearch
from jobmonitor.proposals.known import Example

_LISTED = "the directory lists it"


class Routes:
    def __init__(self, vendors: Vendors, *, has_origin: bool) -> None:
        self._vendors, self._has_origin = vendors, has_origin
        self._guesser = Guesser(vendors)

    def steps(self, addition: Addition) -> Steps:
        if addition.table:
            return (yield from try_board(addition.table))
        company = self._company(addition)
        listed = yield from self._in_directory(addition, company)
        if any(evidence.sign >= Sign.NAME for _, evidence in listed):
            return choose(listed, self._vendors, NothingFound(""))
        if addition.address:
            return (yield from self._by_address(addition.address, addition.entry, company))
        assert company is not None
        try:
            return (yield from self._guesser.by_name(company))
        except NothingFound as nothing:
            if nothing.candidates:
                raise
            if website := web_address(company.name):  # As "Credo.ai" is.
                with suppress(NothingFound):
                    return (yield from PageSearch(website, self._vendors, company.name).steps())
            return choose(listed, self._vendors, nothing)

    def _company(self, addition: Addition) -> Company | None:
        """What boards may be guessed from. A bare domain, such as "credo.ai", is a name too."""
        entry = addition.entry
        # The name of a site on the user's own network is not for the vendors to hear.
        if addition.address and is_local(addition.address) and not self._has_origin:
            return None
        urls = filter(None, (web_address(entry.website or ""), addition.address))
        own = [
            url
            for url in urls
            if not (self._vendors.knows(url) or is_local(url) or is_profile(url))
        ]
        name = entry.company or (entry.url if own and is_name(entry.url) else None)
        return Company(name, site_of(own[0]) if own else None) if name else None

    def _by_address(self, url: str, entry: CompanyRow, company: Company | None) -> Steps:
        """The page, else the company's name. A board under that name beats a doubtful page."""
        example = Example(entry.example) if entry.example else None
        may_guess = company and not (example or self._vendors.knows(url))
        try:
            found = yield from PageSearch(url, self._vendors, entry.company, example).steps()
        except NothingFound as on_page:
            if not (company and may_guess) or on_page.candidates:
                raise
            try:
                return (yield from self._guesser.by_name(company))
            except NothingFound as by_name:
                raise (by_name if by_name.candidates else on_page) from None
        if found.doubt and company and may_guess:
            with suppress(NothingFound):
                return (yield from self._guesser.by_name(company))
        return found

    def _in_directory(self, addition: Addition, company: Company | None) -> Asking[list[Weighed]]:
        """The user chose the directory, so its word is enough, unless the board says otherwise."""
        found: dict[object, SearchResult] = {}
        for url in addition.listed_at:
            with suppress(NothingFound):
                each = yield from PageSearch(url, self._vendors, addition.entry.company).steps()
                found.setdefault(key_of(each.table, self._vendors), each)
        return [(each, self._weigh(company, each)) for each in found.values()]

    def _weigh(self, company: Company | None, found: SearchResult) -> OwnershipSigns:
        if not found.run["listed"] and not found.failure:  # Perhaps the company has moved on.
            return OwnershipSigns(Sign.NONE, f"{_LISTED}, but it has no postings")
        evidence = weigh(company, found, self._vendors) if company else None
        if evidence and evidence.sign is Sign.LINKS:
            return evidence
        if evidence and evidence.sign is Sign.ANOTHER:
            return evidence._replace(why=f"{_LISTED}, but {evidence.why}")
        return OwnershipSigns(Sign.NAME, found.message or _LISTED)
