"""Deriving a `json` source from where a document holds the postings that we know."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from jobmonitor.core.postings.content import Job
from jobmonitor.discovery.proposals.html_source import Proposal
from jobmonitor.discovery.proposals.json_lists import Columns, Rows, columns_of, lists_in
from jobmonitor.discovery.proposals.json_source import fields_in, link_pattern
from jobmonitor.discovery.repair.known import FURTHER_FIELDS, Known, agrees
from jobmonitor.extract import paths
from jobmonitor.extract.fields import first_text, job_from

_SAMPLE = 200


def derive_paths(
    known: Known, data: Any, url: str, links: Sequence[str], _name: str
) -> Proposal | None:
    """Given `known`, this is a `scripted.Propose`."""
    guesses = (_judged(at, rows, url, known, links) for at, rows in lists_in(data))
    return max(filter(None, guesses), key=lambda guess: guess.score, default=None)


def _judged(at: str, rows: Rows, url: str, known: Known, links: Sequence[str]) -> Proposal | None:
    columns = columns_of(rows[:_SAMPLE])
    titled = {
        path: known.count_among(Job(title=first_text(each)) for each in values)
        for path, values in columns.items()
    }
    title = max(titled, key=titled.__getitem__, default="")
    fields = fields_in(rows, url, links)
    if titled.get(title):
        fields |= {"title": title, **_by_value(columns, title, url, known)}
    if "title" not in fields:
        return None
    if "url" not in fields and (built := _former_links(columns, rows, fields["title"], url, known)):
        fields["url"] = built
    jobs = [paths.read_job(row, fields, url)[0] for row in rows]
    # Among lists with the same known postings, the longer one has those that opened meanwhile.
    recovered = known.count_among(jobs)
    score = recovered + len(jobs) / (len(jobs) + 1) + len(fields) / 100
    fields = {"title": fields["title"]} | fields
    return Proposal({"container": at, "fields": fields}, jobs, score) if recovered else None


def _former_links(columns: Columns, rows: Rows, title: str, url: str, known: Known) -> str | None:
    """An expression that gives the known postings the links that they had."""
    built = link_pattern(columns, [each["url"] or "" for each in known.postings], url, None)
    if built is None:
        return None
    jobs = [paths.read_job(row, {"title": title, "url": built}, url)[0] for row in rows]
    right = sum(each in known.titled(job.title) for job in jobs for each in known.linked(job.url))
    return built if 2 * right > known.count_among(jobs) else None


def _by_value(columns: Columns, title: str, url: str, known: Known) -> dict[str, str]:
    """The paths that give the known postings the values that they had."""
    postings = [known.titled(first_text(each)) for each in columns[title]]
    votes: dict[str, Counter[str]] = {field: Counter() for field in ("id", "url", *FURTHER_FIELDS)}
    compared = [at for at, found in enumerate(postings) if found][:20]
    for path, values in columns.items():
        for at in compared if path != title else ():
            value = values[at]
            votes["id"][path] += any(first_text(value) == each["id"] for each in postings[at])
            votes["url"][path] += bool(known.linked(job_from({"url": value}, url).url))
            for field in FURTHER_FIELDS:
                votes[field][path] += agrees(field, job_from({field: value}, url), postings[at])
    return {
        field: path
        for field, counted in votes.items()
        for path, count in counted.most_common(1)
        if count * 2 > len(compared)
    }
