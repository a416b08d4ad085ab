"""Slack, Discord, Telegram, ntfy and the rest, through Apprise."""

import json
import threading
from bisect import bisect_left
from collections.abc import Sequence

from apprise import Apprise, NotifyFormat

from jobmonitor.config.channels import AppriseChannel
from jobmonitor.core.messages import Alert, Message
from jobmonitor.core.times import Clock
from jobmonitor.delivery import markup, wording
from jobmonitor.delivery.overhearing import overhear
from jobmonitor.delivery.transport import Fault, SendError, Transport
from jobmonitor.delivery.unlogged import unlogged
from jobmonitor.delivery.wording import Notice

NTFY_BYTES = 4_000  # It turns a longer message into an attachment.
AROUND_TITLE = 16  # What a plugin may add to join the title to the body.

_SHOW_MARKDOWN = {"discord", "guilded", "mattermost", "revolt", "zulip"}
_MARKUPS = {"text": markup.TEXT, "markdown": markup.MARKDOWN, "html": markup.HTML}
_LOADING = threading.Lock()


class Chat(Transport):
    def __init__(self, channel: AppriseChannel, clock: Clock) -> None:
        url = channel.url.get_secret_value()
        with _LOADING, unlogged():
            plugin = Apprise.instantiate(url)
        if plugin is None:
            raise SendError("Apprise does not understand `url`; check it against Apprise's manual")
        if "cto=" not in url and "rto=" not in url:
            plugin.socket_connect_timeout = plugin.socket_read_timeout = channel.timeout
        if "redirect=" not in url:  # A redirected POST becomes a GET, which would pass for sent.
            plugin.redirects = False
        self._plugin, self._clock = plugin, clock
        self._service = str(plugin.service_name)
        self._format = plugin.resolve_format(NotifyFormat.TEXT)
        self._markup = _MARKUPS[self._format.value]
        if self._markup is markup.TEXT and self._service.lower() in _SHOW_MARKDOWN:
            self._markup = markup.LIGHT_MARKDOWN
        self._is_ntfy = self._service.lower() == "ntfy"
        own_limit = NTFY_BYTES if self._is_ntfy else plugin.body_maxlen
        self._limit: int = channel.max_length or own_limit

    def room_for(self, alerts: Sequence[Alert]) -> int:
        # Few alerts fit, so doubling finds the range before halving finds the number.
        most = 1
        while most < len(alerts) and self._fits(alerts[:most]):
            most *= 2
        counts = range(1, min(most, len(alerts)) + 1)
        return bisect_left(counts, True, lo=most // 2, key=lambda n: not self._fits(alerts[:n]))

    def send(self, message: Message) -> None:
        notices = wording.notices_for(message.alerts)
        title = wording.heading(message.alerts, notices)
        room = self._room(title)
        groups = wording.by_group(notices).values()
        blocks = [self._fitted(notice, room) for group in groups for notice in group]
        body = (2 * self._markup.newline).join(blocks)
        with overhear(self._service, self._clock()) as heard:
            if self._plugin.notify(body=body, title=title, body_format=self._format):
                return
        raise heard.error or SendError(
            f"{self._service} did not take the message; check `url`", Fault.UNCLEAR
        )

    def _fits(self, alerts: Sequence[Alert]) -> bool:
        notices = wording.notices_for(alerts)
        blocks = [self._markup.render(notice) + 2 * self._markup.newline for notice in notices]
        if 0 < self._plugin.body_max_line_count < sum(block.count("\n") for block in blocks):
            return False
        return sum(map(self._size, blocks)) <= self._room(wording.heading(alerts, notices))

    def _fitted(self, notice: Notice, room: int) -> str:
        for shorter in markup.ever_shorter(notice):
            if self._size(block := self._markup.render(shorter)) <= room:
                break
        return block

    def _room(self, title: str) -> int:
        return self._limit - len(title) - AROUND_TITLE

    def _size(self, text: str) -> int:
        """As the service counts, after Apprise's own escaping."""
        if self._is_ntfy:
            return len(json.dumps(text))
        escaped = self._plugin.dialect_convert(text, self._format)
        return max(len(form.encode("utf-16-le")) // 2 for form in (text, escaped))


TRANSPORT = Chat
