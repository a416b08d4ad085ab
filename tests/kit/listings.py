"""Drives the identity and lifecycle decisions over listings, with no Scrapy and no database."""

from collections import Counter
from dataclasses import replace

from jobmonitor.core.identity import views
from jobmonitor.core.identity.inventory import settle
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity
from jobmonitor.core.postings import lifecycle
from jobmonitor.core.postings.content import Job, fingerprint
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting

SITE = "https://acme.example"


def row(link, title=None, place=None, id=None, **fields):
    url = link if link is None or "://" in link else SITE + link
    job = Job(title, url, locations=(place,) if place else (), **fields)
    text = fingerprint(replace(job, url=None, posted_at=None).as_content())
    return RowIdentity(id, job, page_url=f"{SITE}/careers", digest=f"{text}.{fingerprint(url)}")


class Listings:
    """One source's postings. Every look is complete, and a closing needs no gap."""

    def __init__(self, baseline):
        self.known, self.noise, self.now, self.reader = {}, (), 0, "first"
        self.look(baseline)

    def look(self, rows):
        """Returns how many changes of each kind it found, leaving out the silent and quiet."""
        self.now += 1
        self.found = found = settle(
            rows, IdentityContext(self.known, self.reader, noise=self.noise)
        )
        new_keys = {was: key for key, was in found.renames.keys.items()}
        known = {new_keys.get(key, key): posting for key, posting in self.known.items()}
        seen = {
            key: ListedPosting(DetailStatus.READ, each.job.as_content(), each.digest)
            for key, each in zip(found.keys, rows, strict=True)
        }
        placed = [views.Placed(key, known[key].id if key in known else None) for key in seen]
        context = lifecycle.Context(
            now=self.now,
            previous=self.now - 1,
            complete=True,
            baseline=self.now == 1,
            reader=self.reader,
            confirm_gap=0,
            collapse_hold=0,
            came_into_view=dict.fromkeys(
                views.after_rereading(placed, self.known, self.reader).came
            ),
            left_view=views.stored_twice(seen, known.keys() - seen.keys(), found.noise).left,
            translated=found.renames.translated,
        )
        steps = lifecycle.advance(known, seen, context)
        self.known, self.noise = {step.new.id: step.new for step in steps}, found.noise
        assert len(self.known) == len(steps)
        told = [s for s in steps if not s.silent and s.change not in ("unchanged", "still_absent")]
        self.opened = [s.new.title for s in told if s.change in ("added", "restored")]
        return dict(Counter(step.change.value for step in told))
