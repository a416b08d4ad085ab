"""One pass over one channel: claim a message, try it, write down what happened, and again.

- A message that is refused is split, until the alert at fault stands alone and is marked failed.
- If the channel itself fails, the pass ends and the channel backs off. Its messages stay in order.
- If it is unclear which is at fault, only the message backs off, and the least tried one goes next.
  A second unclear error in a row ends the pass.
"""

import random
import threading
import time
from collections.abc import Sequence
from contextlib import closing

from jobmonitor.config import Config
from jobmonitor.core.alerts.messages import LONGEST_BACK_OFF, Message, back_off
from jobmonitor.delivery.transport import (
    TIMEOUTS_PER_ATTEMPT,
    Attempt,
    FailureKind,
    Result,
    SendError,
    Transport,
    shown,
    transport_for,
)
from jobmonitor.store import Store
from jobmonitor.store.alerts import channels
from jobmonitor.store.alerts.claims import Claims
from jobmonitor.store.leases import RENEW_SECONDS

GRACE = 2.0  # For a message on its way when we are told to stop: cutting it may mean a repeat.
MOST_REFUSALS_IN_A_ROW = 30  # Beyond what halving needs to find a few bad alerts.
ATTEMPTS_BEFORE_SPLITTING = 5


class Pass:
    def __init__(
        self, config: Config, store: Store, name: str, hurry: bool, stops: Sequence[threading.Event]
    ) -> None:
        self.sent = 0
        self.refused = 0
        self.error: str | None = None
        self.over = False
        self._channel = config.channels[name]
        self._secrets = config.secrets
        self._stops = stops
        others = [other for other in config.routing.health_channels if other != name]
        self._claims = Claims(store, name, hurry, others)
        self._in_a_row: list[SendError] = []
        self._blamed = 0  # Of those, errors of messages that others have overtaken.

    def run(self) -> None:
        try:
            transport = transport_for(self._channel, self._claims.store.clock)
        except SendError as error:
            self.error, self._in_a_row = self._text(error), [error]
        else:
            with closing(transport):
                self._drain(transport)
        self.over = bool(self._in_a_row)
        if len(self._in_a_row) > self._blamed:
            self._note_failure(self._in_a_row[-1])

    def _drain(self, transport: Transport) -> None:
        while not self._stopped() and not self._is_down():
            # After an unclear error, an untried message shows whether the channel is at fault.
            unclear = self._count(FailureKind.UNCLEAR) > 0
            message = self._claims.take(transport.pack, least_tried=unclear)
            if message is None:
                return
            result = self._attempt(transport, message)
            if result is None:
                self._claims.put_back(message, "sending was stopped", 0)
            elif result.error:
                self._in_a_row.append(result.error)
                self._settle(message, result.error)
            else:
                self._claims.mark_sent(message, result.caveat and self._text(result.caveat))
                self.sent += len(message.alerts)
                self._in_a_row, self._blamed = [], 0
                if result.caveat:
                    self.error = self.error or self._text(result.caveat)

    def _attempt(self, transport: Transport, message: Message) -> Result | None:
        """None if we were stopped first."""
        limit = TIMEOUTS_PER_ATTEMPT * self._channel.timeout
        attempt = Attempt(lambda: transport.send(message), limit)
        renewed = time.monotonic()
        while not attempt.is_over(0.1):
            if self._stopped() and not attempt.is_over(GRACE):
                return None
            if time.monotonic() - renewed >= RENEW_SECONDS:
                self._claims.renew(message)
                renewed = time.monotonic()
        return attempt.result()

    def _settle(self, message: Message, error: SendError) -> None:
        text = self._text(error)
        if len(message.alerts) > 1 and self._is_to_blame(message, error):
            self._claims.split(message, text)
            return
        self.error = text
        if error.fault is FailureKind.MESSAGE:
            self._claims.mark_failed(message, text)
            self.refused += len(message.alerts)
        elif error.fault is FailureKind.UNCLEAR:
            self._blamed += message.is_overtaken(self._claims.last_sent)
            self._claims.put_back(message, text, back_off(message.attempts, random.random()))
        else:  # The whole channel backs off, so that its messages stay in order.
            self._claims.put_back(message, text, 0)

    def _is_to_blame(self, message: Message, error: SendError) -> bool:
        """Whether it was refused, or keeps failing on a channel that takes other messages."""
        if error.fault is not FailureKind.UNCLEAR:
            return error.fault is FailureKind.MESSAGE
        last_sent = self._claims.last_sent
        return (
            message.attempts >= ATTEMPTS_BEFORE_SPLITTING
            and message.is_overtaken(last_sent)
            and self._claims.store.clock() - (last_sent or 0) < 2 * LONGEST_BACK_OFF
        )

    def _note_failure(self, error: SendError) -> None:
        if self.sent and not self._is_down():
            return
        self.error = self._text(error)
        claims = self._claims
        # After unclear errors the messages back off, not the channel: a new one may well go.
        rests = self._is_down() and error.fault is not FailureKind.UNCLEAR
        jitter = random.random() if rests else None
        channels.note_failure(
            claims.store, claims.channel, self.error, claims.others, jitter, error.retry_after
        )

    def _is_down(self) -> bool:
        return (
            self._count(FailureKind.CHANNEL) >= 1
            or self._count(FailureKind.UNCLEAR) >= 2
            or self._count(FailureKind.MESSAGE) >= MOST_REFUSALS_IN_A_ROW
        )

    def _count(self, fault: FailureKind) -> int:
        return sum(error.fault is fault for error in self._in_a_row)

    def _stopped(self) -> bool:
        return any(stop.is_set() for stop in self._stops)

    def _text(self, problem: object) -> str:
        return shown(problem, self._secrets)
