"""A company that hires, changes its site and has outages, and the user who watches it."""

import random
from dataclasses import replace
from email.utils import formatdate
from typing import NamedTuple

from benchmarks.soak import site
from benchmarks.soak.site import Job, Look
from jobmonitor.testing.server import Answer

FEWEST_JOBS, MOST_JOBS = 4, 10
PAGE_SIZES = (None, None, 4, 5)
OUTAGES = (
    Answer(status=500),
    Answer(status=403),
    Answer("<html><title>Just a moment...</title></html>"),
    Answer({"error": "backend timeout", "jobs": []}),
    Answer(b""),
)


class Copy(NamedTuple):
    """The site as it was at some time."""

    jobs: list[Job]
    look: Look
    at: float


class Company:
    def __init__(self, seed, number, now, *, reads_text=True):
        """Its site may change at any time, also before its last change was seen."""
        self.reads_text = reads_text
        self.name, self.rng = f"c{number}", random.Random(f"{seed} {number}")
        self.story = []  # What happened in this round, in words.
        self.shown = []  # The rows that were served in it.
        self.jobs, self.left = [], []
        self._number = self.rng.choice((100, 4_700, 880_000))
        self._tokens = random.Random(f"{seed} {number} tokens")
        self.look = self._first_look()
        for age in range(self.rng.randint(6, 8), 0, -1):
            self._open(now - age * 86_400)
        self.served = Copy(self.jobs, self.look, now)
        self._recent = [self.served]
        self.now = now
        self._outage = None
        self._cached_rounds = self._restyled_rounds = self._lost_rounds = 0
        self.cache_shows_age = True
        # The config, as the user has written it.
        self.template, self.narrowed, self.reads_team = 0, False, False
        self.pager = self.look.pager if self.look.page_size and self._chance(0.8) else None
        self.has_total = self.look.shows_total and bool(self.pager or not self.look.page_size)

    @property
    def is_cached(self):
        return self._cached_rounds > 0

    def source(self, origin):
        """The source's table in the config."""
        spider = self.look.spider
        table = {"spider": spider, "url": f"{origin}/{self.name}/careers", "company": self.name}
        box, item = site.TEMPLATES[self.template]
        if spider == "html":
            table["container"] = f"ul.{box}.office" if self.narrowed else f"ul.{box}"
            table["item"] = f"li.{item}"
            table["fields"] = {"title": "h3", "url": "a::attr(href)", "location": "i"}
            optional = {"total": self.has_total and ".count"}
            optional["next"] = self.pager and site.PAGERS[self.pager][1]
        elif spider == "json":
            table["container"] = box
            table["fields"] = {"title": "title", "url": "url", "location": "place"}
            optional = {"total": self.has_total and "total", "next": self.pager and "next"}
        else:
            return table
        if self.reads_text:
            table["fields"]["description"] = "p" if spider == "html" else "text"
        if self.reads_team:
            table["fields"]["department"] = "u" if spider == "html" else "team"
        return table | {key: value for key, value in optional.items() if value}

    def wanted(self):
        """The open jobs that the source is meant to show."""
        return list(filter(self.is_in_view, site.in_order(self.jobs, self.look)))

    def is_in_view(self, job):
        return job.team == "office" or not self.narrowed

    def serve(self, number):
        """An Answer whose body is a `site.Page`, unless that page fails."""
        jobs, look, at = self.served
        if self._outage and self._outage[0] == number:
            return self._outage[1]
        page = site.page_of(jobs, look, number, at, self._tokens)
        self.shown += page.rows
        if self.is_cached and self.cache_shows_age:
            age = {"age": str(int(self.now - at)), "last-modified": formatdate(at, usegmt=True)}
            return Answer(page, headers=age)
        return Answer(page)

    def live_a_round(self, now, health, *, is_calm):
        """`health` is the source's, as its user sees it. A calm round only mends things."""
        self.story, self.shown, self._outage, self.now = [], [], None, now
        self._cached_rounds = 0 if is_calm else max(0, self._cached_rounds - 1)
        self._restyled_rounds = 0 if is_calm else max(0, self._restyled_rounds - 1)
        if self.look.restyled and not self._restyled_rounds:
            self._change(restyled=frozenset())
        self._lost_rounds = 0 if is_calm else max(0, self._lost_rounds - 1)
        if self.look.lost and not self._lost_rounds:
            self._change(lost=None)
        if is_calm or (health == "broken" and self._chance(0.5)):
            self._mend()
        if not is_calm:
            for event in self._some_of([*self._everyday_events(), *self._changes()]):
                event()
        self._recent = [*self._recent[-3:], Copy(self.jobs, self.look, now)]
        if not self.is_cached:
            self.served = self._recent[-1]

    def _everyday_events(self):
        return (
            (self._close, 0.2),
            (lambda: self._open(self.now), 0.2),
            (self._retitle, 0.02),
            (self._post_again, 0.01),
            (self._use_an_id_again, 0.005),
            (self._post_a_test, 0.005),
            (self._fail, 0.05),
        )

    def _changes(self):
        return (
            (self._change_noise, 0.02),
            (self._move, 0.015),
            (self._relaunch, 0.005),
            (self._translate, 0.01),
            (self._change_paging, 0.015),
            (self._redesign, 0.01),
            (self._restyle, 0.01),
            (self._mark_rows, 0.01),
            (self._lose_a_field, 0.005),
            (self._cache, 0.02),
            (self._edit_config, 0.02),
        )

    def _some_of(self, events):
        return [event for event, chance in events if self._chance(chance)]

    def _chance(self, share):
        return self.rng.random() < share

    def _first_look(self):
        rng = self.rng
        spider = rng.choice(("html", "html", "html", "json", "json", "jsonld", "feed"))
        look = Look(spider, self._some_links(spider), f"{self.name}.example")
        look = replace(look, noise=rng.choice((None, None, *site.NOISES)))
        look = replace(look, newest_first=self._chance(0.7), language_in_links=self._chance(0.7))
        if spider == "html" and self._chance(0.2):
            return replace(look, by_team=True)
        if spider in ("html", "json"):
            paging = {"page_size": rng.choice(PAGE_SIZES), "pager": self._some_pager(spider)}
            return replace(look, shows_total=self._chance(0.3), **paging)
        return look

    def _some_links(self, spider):
        kinds = [*site.LINKS_WITH_IDS, *site.LINKS]
        links = self.rng.choice(kinds[:-1] if spider == "feed" else kinds)
        # The jsonld spider takes a link that all postings share for none.
        return "none" if (spider, links) == ("jsonld", "one for all") else links

    def _some_pager(self, spider):
        return self.rng.choice([*site.PAGERS]) if spider == "html" else "class"

    def _change(self, **values):
        self.look = replace(self.look, **values)
        self.story.append(f"the site has {values}")

    # What the company does.

    def _is_taken(self, job):
        return any(other[1:4] == job[1:4] for other in self.jobs)

    def _open(self, now, like=None, **own):
        rng = self.rng
        self._number += rng.randint(1, 3)
        kinds = (site.LEVELS, [*site.ROLES], site.PLACES, ("office", "office", "field"))
        work = like.work if like else rng.getrandbits(32)
        values = like[1:5] if like else map(rng.choice, kinds)
        job = Job(self._number, *values, now, work, id=self._number)._replace(**own)
        if len(self.jobs) < MOST_JOBS and not self._is_taken(job):
            self.jobs = [*self.jobs, job]
            self.story.append(f"opened {job}")

    def _close(self):
        job = self.rng.choice(self.jobs)
        others = [other for other in self.jobs if other is not job]
        if len(others) >= FEWEST_JOBS and sum(other.team == "office" for other in others) > 1:
            self.jobs, self.left = others, [*self.left[-3:], job]
            self.story.append(f"closed {job}")

    def _post_again(self):
        if self.left:
            self._open(self.now, like=self.rng.choice(self.left))

    def _use_an_id_again(self):
        """A job closes, and the site gives its id to the next, whatever that is."""
        before = self.jobs
        self._close()
        if self.jobs is not before:
            self._open(self.now, id=self.left[-1].id)

    def _post_a_test(self):
        self._open(self.now, level=site.TEST)

    def _retitle(self):
        job = self.rng.choice(self.jobs)
        edited = job._replace(level=self.rng.choice(site.LEVELS))
        if job.level != site.TEST and not self._is_taken(edited):
            self.jobs = [edited if other is job else other for other in self.jobs]
            self.story.append(f"retitled {edited}")

    # What happens to its site.

    def _change_noise(self):
        self._change(noise=self.rng.choice(site.NOISES))

    def _move(self):
        if self._chance(0.5):
            self._change(prefix=self.rng.choice(("", "/careers", "/company/work")))
        else:
            self._change(host=self.rng.choice(("", "www.", "jobs.")) + f"{self.name}.example")

    def _relaunch(self):
        """A list that loses its links is broken until its user steps in, so none does here."""
        if (links := self._some_links(self.look.spider)) != "none":
            self._change(links=links)

    def _translate(self):
        self._change(language="de" if self.look.language == "en" else "en")

    def _change_paging(self):
        look = self.look
        if look.spider != "feed" and not look.by_team:
            self._change(page_size=self.rng.choice(PAGE_SIZES), pager=self._some_pager(look.spider))

    def _redesign(self):
        if self.look.spider in ("html", "json"):
            self._change(template=self.rng.randrange(len(site.TEMPLATES)))

    def _restyle(self):
        if self.look.spider == "html":
            self._restyled_rounds = self.rng.randint(1, 5)
            self._change(restyled=frozenset(job.number for job in self.rng.sample(self.jobs, 2)))

    def _mark_rows(self):
        self._change(marked=frozenset({self.rng.choice(self.jobs).number, self._number + 1}))

    def _lose_a_field(self):
        self._lost_rounds = self.rng.randint(1, 5)
        self._change(lost=self.rng.choice(("place", "text")))

    def _cache(self):
        if not self.is_cached:
            self.served = self.rng.choice(self._recent)
            self._cached_rounds = self.rng.randint(1, 3)
            self.cache_shows_age = self._chance(0.9)
            self.story.append(f"a cache serves an old copy; with its age: {self.cache_shows_age}")

    def _fail(self):
        self._outage = self.rng.choice((1, 1, 2)), self.rng.choice(OUTAGES)
        self.story.append(f"this page fails: {self._outage}")

    # What the user does.

    def _edit_config(self):
        if self.look.by_team and self._chance(0.7):
            self.narrowed = not self.narrowed
        elif self._chance(0.5):
            self.reads_team = not self.reads_team
        else:
            self._mend()
        self.story.append(f"the user edits: narrowed {self.narrowed}, team {self.reads_team}")

    def _mend(self):
        look = self.look
        if look.spider == "jsonld" and look.page_size:  # It cannot page, so the site relents.
            self._change(page_size=None)
        pager = look.pager if self.look.page_size else self.pager
        if (self.template, self.pager) != (look.template, pager):
            self.template, self.pager = look.template, pager
            self.story.append(f"the user mends the config: template {self.template}, {pager}")
