"""Handing what is due to the Scrapyd nodes, and taking back what dead jobs had.

- A queued job is given up when its node is down or no longer lists it. One that has begun is given
  up when it stops renewing its hold, or when its node says that it has finished.
- A node whose jobs end before they begin gets one source at a time, while other nodes work.
- A source is blamed for crashes only when it was the last one left in its job.
"""

import uuid
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from jobmonitor import scheduling
from jobmonitor.config import Config, Source
from jobmonitor.config.market import MarketSource
from jobmonitor.config.sharing import share
from jobmonitor.core.market_names import spider_in
from jobmonitor.fleet.nodes import PROJECT, Node, NodeError, Survey, nodes_of, on_each
from jobmonitor.market import turns
from jobmonitor.store import Store
from jobmonitor.store.market.schedule import crash_report, note_runs
from jobmonitor.store.sources import fleet

_MARKET_JOB_SECONDS = 300.0


class Handed(NamedTuple):
    node: str
    job_id: str
    spider: str
    sources: int


@dataclass
class Dispatched:
    jobs: list[Handed] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)  # By node.
    lost: list[str] = field(default_factory=list)  # A line for each job that was taken back.
    out: int = 0  # Sources that earlier jobs still have.
    waiting: int = 0  # Due, but their host is busy, or their crawls crash.
    stranded: int = 0  # Due, but no node took them.
    live: int = 0
    failing: dict[str, str] = field(default_factory=dict)  # Live, but their jobs do not begin.


def dispatch(config: Config, store: Store) -> Dispatched:
    nodes = nodes_of(config)
    fleet.publish(store, *share(config))
    report = Dispatched()
    jobs = fleet.open_jobs(store)  # First, or a job queued meanwhile would seem to have vanished.
    surveys = on_each(nodes, Node.survey)
    report.passed_over = {node.url: seen.error for node, seen in surveys.items() if seen.error}
    live = {node: seen for node, seen in surveys.items() if not seen.error}
    for job in jobs:
        node = next((node for node in live if node.url == job.node), None)
        if _is_over(job, live[node] if node else None):
            _take_back(config, store, job, node, report)

    failing = fleet.failing(store)
    sound = [node for node in live if node.url not in failing]
    report.live = len(live)
    report.failing = {node.url: failing[node.url] for node in live if node not in sound}
    out, crashed = fleet.handed_out(store)
    due = scheduling.find_due(config, store, out, crashed)
    report.out, report.waiting = len(out), due.waiting
    load = Counter({node: len(live[node].pending | live[node].running) for node in live})
    work = scheduling.for_nodes(due.ready, len(sound)) + scheduling.parted(due.suspects)
    if live and turns.is_read_here(config):
        work += scheduling.for_nodes(_from_market(config, store, out), len(sound))
    # While others are sound, a failing node is tried with one source at a time.
    for node in live if sound else ():
        spare = work and len(work[0]) > 1 and node not in sound and not load[node]
        if spare and _hand_over(store, work[0][-1:], [node], load, report):
            work[0].pop()
    for batch in work:
        if not _hand_over(store, batch, sound or list(live), load, report):
            report.stranded += len(batch)
    return report


def _from_market(config: Config, store: Store, out: set[str]) -> list[MarketSource]:
    """A vendor has one job of a few minutes, and none while an earlier job has its boards."""
    busy = {config.sources[n].spider if n in config.sources else spider_in(n) for n in out}
    return turns.take(
        config, store, (), without=busy, ahead=(_MARKET_JOB_SECONDS, scheduling.BATCH)
    )


def _is_over(job: fleet.ScrapydJob, seen: Survey | None) -> bool:
    """`seen` is None where the node is down. A job that is running may outlive its Scrapyd."""
    if not job.left:
        return True
    if job.state == fleet.QUEUED:
        return seen is None or job.id not in seen.pending | seen.running
    return job.lapsed or (seen is not None and job.id in seen.finished)


def _take_back(
    config: Config, store: Store, job: fleet.ScrapydJob, node: Node | None, report: Dispatched
) -> None:
    gone = fleet.withdraw(store, job.id)
    if not gone.left:
        return
    report.lost.append(
        f"Job {job.id} on {job.node} is given up; {len(gone.left):,} of its sources are due again."
    )
    if gone.began:  # Each comes back at its own time, so one that kills its process is soon alone.
        boards = [name for name in gone.left if name not in config.sources]
        note_runs(config, store, map(crash_report, boards))
    if node is None:
        return
    log = f"{node.url}/logs/{PROJECT}/"
    if gone.began:
        with suppress(NodeError):  # In case it only hangs.
            node.call("cancel", post=True, job=job.id, signal="KILL")
        _blame_if_alone(config, store, gone.left, f"its process keeps dying; see {log}")
    elif job.state == fleet.QUEUED:
        why = gone.error or f"check its JOBMONITOR_DATABASE, and see {log}"
        fleet.note_failing(store, node.url, f"its last job ended before it began: {why}")


def _blame_if_alone(config: Config, store: Store, left: Mapping[str, int], why: str) -> None:
    (name, crashes), *others = left.items()
    if not others and crashes >= scheduling.CRASHES_BEFORE_BLAME and name in config.sources:
        scheduling.give_up(config, store, config.sources[name], why)


def _hand_over(
    store: Store, batch: list[Source], nodes: list[Node], load: Counter[Node], report: Dispatched
) -> bool:
    """Give the batch to the least busy node that takes it."""
    spider = batch[0].spider
    for node in sorted(nodes, key=load.__getitem__):
        if node.url in report.passed_over:
            continue
        job_id = uuid.uuid4().hex
        if not (taken := fleet.offer(store, job_id, node.url, [source.name for source in batch])):
            return True  # Another dispatcher was quicker.
        try:
            node.call(
                "schedule", post=True, spider=spider, jobid=job_id, _batch=job_id, _node=node.url
            )
        except NodeError as error:
            fleet.withdraw(store, job_id)
            if str(error).startswith("spider '"):  # It may well have the other batches' spiders.
                report.lost.append(f"{node.url}: {error}.")
            else:
                report.passed_over[node.url] = str(error)
        else:
            fleet.mark_queued(store, job_id)
            load[node] += 1
            report.jobs.append(Handed(node.url, job_id, spider, taken))
            return True
    return False
