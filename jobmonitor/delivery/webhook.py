"""The JSON webhook, signed as Standard Webhooks does."""

import base64
import hmac
from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import Any

import orjson

from jobmonitor.config.channels import WebhookChannel
from jobmonitor.core.alerts.messages import Message, OutboxAlert
from jobmonitor.core.times import Clock
from jobmonitor.delivery.http import Endpoint
from jobmonitor.delivery.transport import Transport

LARGEST_BODY = 1_000_000  # Just under what nginx takes unless it is told otherwise.


class Webhook(Transport):
    def __init__(self, channel: WebhookChannel, clock: Clock) -> None:
        self._endpoint = Endpoint(channel.url.get_secret_value(), channel.timeout)
        self._keys = channel.signing_keys()
        self._clock = clock

    def room_for(self, alerts: Sequence[OutboxAlert]) -> int:
        sizes = accumulate(len(orjson.dumps(_alert_json(alert))) + 1 for alert in alerts)
        return len(list(takewhile(lambda size: size <= LARGEST_BODY, sizes)))

    def send(self, message: Message) -> None:
        body = orjson.dumps({"id": message.id, "alerts": list(map(_alert_json, message.alerts))})
        stamp = str(int(self._clock()))
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": message.id,
            "webhook-id": message.id,
            "webhook-timestamp": stamp,
        }
        if self._keys:
            signed = f"{message.id}.{stamp}.".encode() + body
            digests = (base64.b64encode(hmac.digest(key, signed, "sha256")) for key in self._keys)
            headers["webhook-signature"] = " ".join(f"v1,{digest.decode()}" for digest in digests)
        reply = self._endpoint.call(body, headers)
        if not reply.ok:
            raise reply.as_error(self._endpoint.host, self._clock())


def _alert_json(alert: OutboxAlert) -> dict[str, Any]:
    return {
        "id": alert.id,
        "kind": alert.kind,
        "source": alert.source,
        "opening": alert.opening,
        **{key: alert.payload.get(key) for key in ("posting", "before", "health")},
        **{key: alert.payload[key] for key in ("unread", "held_back") if key in alert.payload},
    }


TRANSPORT = Webhook
