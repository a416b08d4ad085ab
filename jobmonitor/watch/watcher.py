"""`watch`'s loop. It only starts chores, each on a thread, so that none holds up another."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from jobmonitor.config import Config
from jobmonitor.config.loading import Reloader
from jobmonitor.config.sharing import share
from jobmonitor.core.errors import DatabaseGone, StoreError, UserError
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import MINUTE
from jobmonitor.delivery.heartbeat import beat_if_working
from jobmonitor.delivery.sender import send_due
from jobmonitor.fleet.dispatch import Dispatched, dispatch
from jobmonitor.fleet.nodes import has_nodes
from jobmonitor.market import turns
from jobmonitor.market.directories import needs_a_download, problems_of
from jobmonitor.matching.terms import refuse_unknown_places
from jobmonitor.scheduling import rest_after
from jobmonitor.store import Store
from jobmonitor.store.alerts.moves import sources_to_search_for
from jobmonitor.store.alerts.outbox import backlogs
from jobmonitor.store.maintenance.pruning import prune_if_due
from jobmonitor.store.market import ranking
from jobmonitor.store.market.health import board_counts
from jobmonitor.store.postings import arrivals
from jobmonitor.store.sources.health import check_writable
from jobmonitor.store.sources.roster import before_round
from jobmonitor.watch.market import download_directories
from jobmonitor.watch.process import GRACE
from jobmonitor.watch.supervisor import Supervisor

TICK = 0.2
LOOK_EVERY = 1.0
SEND_EVERY = 10.0
IDLE_BEAT_EVERY = 5 * MINUTE
TIDY_EVERY = 5 * MINUTE
RANK_EVERY = MINUTE

_ROUND, _OUTBOX, _HEARTBEAT, _MARKET = "round", "outbox", "heartbeat", "market"


class Voice(Protocol):
    def ran(self, run: Json) -> None: ...
    def dispatched(self, report: Dispatched) -> None: ...
    def swept(self, on_time: int, boards: int) -> None: ...
    def sent(self, channel: str, alerts: int) -> None: ...
    def tell(self, text: str) -> None: ...
    def trouble(self, subject: str, text: str | None) -> None:
        """How `subject` stands; None where all is well. Repeats are the listener's to drop."""


def pause_of(config: Config) -> float:
    """Between dispatches, so that sources share a job, and the least between heartbeats."""
    shortest = min((s.interval for s in config.sources.values() if not s.paused), default=900)
    return min(max(shortest / 30, LOOK_EVERY), 30)


class Watcher:
    """Call `run`, on any thread; or call `tick` often and `stop` at the end."""

    def __init__(
        self,
        reloader: Reloader,
        store: Store,
        voice: Voice,
        search: Callable[[Config, Store], None],
    ) -> None:
        """`search` looks for the new boards of sources that went empty."""
        self._search = search
        self._reloader, self._store, self._voice = reloader, store, voice
        self._check(self._config)
        self._supervisor = Supervisor(store, voice.ran, voice.tell)
        self._stopping = threading.Event()
        self._chores: dict[str, threading.Thread] = {}
        self._began: dict[str, float] = {}
        self._failures: dict[str, int] = {}
        self._wanted: set[str] = set()  # Chores that should not wait for their time.
        self._pause = pause_of(self._config)
        self._beat_is_owed = False
        self._sending_is_owed = False
        self._tidied: tuple[Config, float] | None = None  # For which config, and when.
        self._prepared: tuple[Config, float] | None = None  # The same, of the market.
        self._last_round = 0.0
        self._store_error: StoreError | None = None  # Kept until a write succeeds.

    @property
    def _config(self) -> Config:
        return self._reloader.good[0]

    def run(self, until: threading.Event) -> bool:
        """Watch until the event is set, then `stop` and return its result."""
        try:
            while not until.is_set():
                self.tick()
                until.wait(TICK)
        finally:
            stopped = self.stop()
        return stopped

    def tick(self) -> None:
        """Raises DatabaseGone, after which there is nothing to do but `stop`."""
        if isinstance(self._store_error, DatabaseGone):
            raise self._store_error
        self._reload()
        if self._supervisor.check_workers():
            self._wanted.add(_ROUND)
        if self._supervisor.take_progress():
            self._beat_is_owed = self._sending_is_owed = True
        look_every = self._pause if has_nodes(self._config) else LOOK_EVERY
        if self._is_time(_ROUND, look_every):
            self._start(_ROUND, self._round)
        if turns.is_read_here(self._config) and self._is_time(_MARKET, RANK_EVERY):
            self._start(_MARKET, self._tend_market)
        # Waiting for the runs in progress lets their alerts share a message.
        if self._sending_is_owed and not self._supervisor.is_busy_with_own():
            self._sending_is_owed = False
            self._wanted.add(_OUTBOX)
            self._start("inbox", partial(arrivals.catch_up, self._config, self._store))
        if self._is_time(_OUTBOX, min(self._pause, SEND_EVERY)):
            self._start(_OUTBOX, self._start_sending)
        if self._beat_is_owed and self._is_time(_HEARTBEAT, self._pause):
            self._beat_is_owed = False
            self._wanted.add(_HEARTBEAT)
        if _HEARTBEAT in self._wanted:
            self._start(_HEARTBEAT, self._beat)

    def has_chores(self) -> bool:
        return any(chore.is_alive() for chore in list(self._chores.values()))

    def is_idle(self) -> bool:
        """Whether no chore is under way, and no crawl."""
        return not self.has_chores() and not self._supervisor.is_busy()

    def stop(self) -> bool:
        """Ends within seconds. False if a chore is stuck, as on a database that does not answer."""
        self._stopping.set()
        deadline = time.monotonic() + GRACE
        self._supervisor.stop(deadline)
        for chore in list(self._chores.values()):
            chore.join(max(deadline - time.monotonic(), 0))
        if not self.has_chores():
            with suppress(StoreError):  # Those boards are then read again.
                self._supervisor.market.note_ended(self._config)
        return self.is_idle()

    def _reload(self) -> None:
        try:
            if self._reloader.has_new_edit() and self._reloader.refresh(self._check):
                self._pause = pause_of(self._config)
                self._wanted.update([_ROUND, _MARKET])
                self._voice.tell("The config was edited, and is now in force.")
                self._voice.trouble("config", None)
        except UserError as error:
            self._voice.trouble("config", f"{error}\nThe last good config stays in force.")

    def _check(self, config: Config) -> None:
        """Raises UserError for a valid config that this watcher still cannot use."""
        refuse_unknown_places(config.routing.rules)
        if has_nodes(config):
            share(config)  # Refuses what may not go to the nodes.
        if config.database != self._config.database:
            raise UserError(f"`database` has changed in {config.path}. That needs a restart.")

    def _is_time(self, name: str, pause: float) -> bool:
        if name in self._wanted or name not in self._began:
            return True
        rest = min(rest_after(self._failures.get(name, 0)), MINUTE)
        return not 0 <= self._store.clock() - self._began[name] < max(pause, rest)

    def _start(self, name: str, work: Callable[[], bool | None]) -> None:
        """Unless it is still under way. `work` returns False to ask for a rest."""
        if self._stopping.is_set() or (name in self._chores and self._chores[name].is_alive()):
            return
        self._wanted.discard(name)
        self._began[name] = self._store.clock()
        chore = threading.Thread(target=self._do, args=(name, work), name=name, daemon=True)
        chore.start()
        self._chores[name] = chore

    def _do(self, name: str, work: Callable[[], bool | None]) -> None:
        problem = None
        try:
            failed = work() is False
        except DatabaseGone as error:
            self._store_error = error
            return
        except StoreError as error:
            failed, self._store_error = True, error
            self._voice.trouble("database", str(error))
        except Exception as error:  # Said aloud, and tried again after a rest.
            failed, problem = True, str(error)
            if not isinstance(error, UserError):
                problem = f"Unexpected error: {type(error).__name__}: {error}"
        self._failures[name] = self._failures.get(name, 0) + 1 if failed else 0
        self._voice.trouble(name, problem)

    def _round(self) -> bool:
        config, text = self._reloader.good
        self._supervisor.look_after(config)
        self._tidy(config)
        if has_nodes(config):
            report = dispatch(config, self._store)
            self._voice.dispatched(report)
            if report.stranded or len(report.failing) == report.live:
                return False
            if report.jobs and not report.lost:
                self._wanted.add(_HEARTBEAT)
        else:
            self._supervisor.hand_out_due(config, text)
        self._try_writing()
        if self._supervisor.is_quiet() and self._is_time(_HEARTBEAT, IDLE_BEAT_EVERY):
            self._wanted.add(_HEARTBEAT)
        return True

    def _tidy(self, config: Config) -> None:
        """After an edit of the config, when the clock was set back, and now and then."""
        now = self._store.clock()
        went_back, self._last_round = now < self._last_round, now
        for_config, at = self._tidied or (None, 0.0)
        if for_config is not config or went_back or now - at > TIDY_EVERY:
            self._tidied = None
            before_round(config, self._store)
            self._tidied = config, now
            self._start("pruning", partial(prune_if_due, self._store, self._stopping))

    def _tend_market(self) -> None:
        """A chore of its own, since it may download a directory or look at every posting."""
        config, now = self._config, self._store.clock()
        for_config, at = self._prepared or (None, 0.0)
        if not config.market:
            return
        if for_config is not config or not 0 <= now - at < TIDY_EVERY:
            if needs_a_download(config, self._store):
                download_directories(config, self._stopping)
            if self._stopping.is_set():
                return
            turns.prepare(config, self._store)
            self._prepared = config, now
            self._supervisor.market.wake()
            self._wanted.add(_ROUND)
            self._voice.trouble("directories", "\n".join(problems_of(config, self._store)))
        if self._supervisor.market.take_progress() or has_nodes(config):
            ranking.rank(config, self._store)
            arrivals.catch_up(config, self._store)
            counts = board_counts(self._store).values()
            living = sum(each.boards - each.dead for each in counts)
            self._voice.swept(sum(each.on_time for each in counts), living)

    def _try_writing(self) -> None:
        """Reading works on a full disk, so only a write shows whether the database is well."""
        if self._store_error or self._supervisor.crashed:
            check_writable(self._store)
        if self._store_error and not self._supervisor.crashed:
            self._store_error = None
            self._voice.trouble("database", None)

    def _beat(self) -> None:
        if not self._store_error:
            self._voice.trouble("beat", beat_if_working(self._config, self._store))

    def _start_sending(self) -> None:
        config = self._config
        if sources_to_search_for(self._store):
            self._start("search", partial(self._search, config, self._store))
        for name in backlogs(self._store).keys() & config.channels:
            self._start(f"channel {name}", partial(self._send, config, name))

    def _send(self, config: Config, name: str) -> None:
        alone = replace(config, channels={name: config.channels[name]})
        report = send_due(alone, self._store, stop=self._stopping)
        self._voice.sent(name, report.sent)
        error = None if self._stopping.is_set() else report.errors.get(name)
        # The time left to wait is cut off, or the same error would be reported each time.
        cause = error and error.partition("; it asked us to wait")[0]
        self._voice.trouble(f"sending to {name}", cause and f"Channel {name}: {cause}")
