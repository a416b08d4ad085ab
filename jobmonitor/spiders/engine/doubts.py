"""What every listing page is checked for beyond its rows: an older copy, and signs of more."""

from dataclasses import replace

from xxhash import xxh3_64_hexdigest

from jobmonitor.core.completeness import signs, stale_pages
from jobmonitor.core.completeness.signs import Signs
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.pages import Page
from jobmonitor.spiders.reply import Reply

_PAGES_REMEMBERED = 200


class Doubts:
    def __init__(self, reader: RowReader) -> None:
        self.reader, self.run = reader, reader.run
        self._shown: list[Signs] = []

    def check_age(self, reply: Reply) -> None:
        """Raises Unreadable for an older copy of a page than the one last read."""
        run, now, kept = self.run, self.run.started_at, self.run.evidence.copies
        key = fingerprint([reply.fetch.url, reply.fetch.json, reply.fetch.step])
        last = stale_pages.PageAge(*run.profile.copies[key]) if key in run.profile.copies else None
        copy = stale_pages.copy_of(xxh3_64_hexdigest(reply.body), reply.headers, now)
        if reply.status == 304 and last:
            copy = last._replace(made_at=copy.made_at)
        elif reply.status not in (200, 203):
            return
        if last and (why := stale_pages.why_older(copy, last, now)):
            raise Unreadable("older_copy", why)
        if len(kept) < _PAGES_REMEMBERED:
            kept[key] = list(stale_pages.to_keep(copy, last, now))

    def note(self, page: Page) -> None:
        """Take in a verified page. Raises Unreadable if it is an error that only looks empty."""
        shown = page.signs
        signs.check_error(shown.error, self.run.evidence.pages)
        controls = [*shown.controls, *filter(None, [page.goes_on])]
        links = [*shown.links, *page.other_links]
        self._shown.append(replace(shown, controls=controls, links=links))

    def sum_up(self) -> None:
        """Write down what the walk, which has ended, leaves in doubt."""
        run, evidence = self.run, self.run.evidence
        found = signs.of_walk(self._shown, evidence.pages)
        evidence.signs = [run.secrets.redact(sign) for sign in found]
        if run.left_view:  # The user narrowed the source, so the page's own count exceeds ours.
            run.profile = replace(run.profile, signs=None)
        listed = {*run.inventory, *run.renames.values(), *run.left_view}
        unlisted = [posting for key, posting in run.known.items() if key not in listed]
        if not unlisted:
            return
        has_total = any(page.total is not None for page in evidence.pages)
        links = {link for shown in self._shown for link in shown.links}
        evidence.suspicion = signs.suspicion(
            unlisted,
            signs.worth_heeding(evidence.signs, run.profile, has_total=has_total),
            {self.reader.key_of(link, run.source.url or "") for link in links},
            {label for shown in self._shown for label in shown.labels},
        )
