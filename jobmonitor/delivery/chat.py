"""Slack, Discord, Telegram, ntfy and the rest, through Apprise.

A retry skips the targets that took the message. Apprise's plugins ask `is_delivered` before each
target, and call `mark_delivered` after it. Its own answers last for one call, so ours are kept with
the message in the outbox.
"""

import hashlib
import json
import threading
from collections.abc import Sequence

from apprise import Apprise, NotifyBase, NotifyFormat, OverflowMode

from jobmonitor.config.channels import AppriseChannel, as_apprise_reads_it
from jobmonitor.core.alerts.messages import Message, OutboxAlert
from jobmonitor.core.times import Clock
from jobmonitor.delivery import markup, wording
from jobmonitor.delivery.http import unlogged
from jobmonitor.delivery.overhearing import overhear
from jobmonitor.delivery.transport import FailureKind, SendError, Transport
from jobmonitor.delivery.wording import Notice


def skip_those_served(plugin: NotifyBase, url: str, taken_by: set[str]) -> None:
    """Make `plugin` leave out the targets in `taken_by`, and add to it those that it reaches."""

    def digest(target: object) -> str:
        # A target may be a secret. It may also be a mere position, which holds only for this URL.
        return hashlib.sha256(repr((url, target)).encode()).hexdigest()[:16]

    # `per_message` marks a preparation, such as an upload, whose result a later try would lack.
    def is_delivered(key: object, per_message: bool = False) -> bool:
        return not per_message and digest(key) in taken_by

    def mark_delivered(key: object, per_message: bool = False) -> None:
        if not per_message:
            taken_by.add(digest(key))

    vars(plugin).update(is_delivered=is_delivered, mark_delivered=mark_delivered)


NTFY_BYTES = 4_000  # It turns a longer message into an attachment.
AROUND_TITLE = 16  # What a plugin may add to join the title to the body.

# Services that cut or refuse a text sooner than Apprise says, or that count its bytes.
MOST_BYTES = {
    "bark": 3_500,  # Apple's push service takes 4 KB in all.
    "cisco webex teams": 7_439,
    "dingtalk": 19_000,
    "feishu": 19_000,
    "lark (feishu)": 19_000,
    "signal api": 2_000,
    "slack": 8_000,  # Apprise sends an attachment, whose text is cut without an error.
    "threema gateway": 3_500,
    "vapid web push notifications": 3_900,
    "wechat (wecom)": 2_048,
    "wecom bot": 2_048,
}

_SHOW_MARKDOWN = {"discord", "guilded", "mattermost", "revolt", "zulip"}
_MARKUPS = {"text": markup.TEXT, "markdown": markup.MARKDOWN, "html": markup.HTML}
_LOADING = threading.Lock()


class Chat(Transport):
    def __init__(self, channel: AppriseChannel, clock: Clock) -> None:
        url = channel.url.get_secret_value()
        with _LOADING, unlogged():
            plugin = Apprise.instantiate(as_apprise_reads_it(url))
        if plugin is None:
            raise SendError("Apprise does not understand `url`; check it against Apprise's manual")
        if "cto=" not in url and "rto=" not in url:
            plugin.socket_connect_timeout = plugin.socket_read_timeout = channel.timeout
        if "redirect=" not in url:  # A redirected POST becomes a GET, which would pass for sent.
            plugin.redirects = False
        self._plugin, self._url, self._clock = plugin, url, clock
        self._service = str(plugin.service_name)
        self._format = plugin.resolve_format(NotifyFormat.TEXT)
        self._markup = _MARKUPS[self._format.value]
        if self._markup is markup.TEXT and self._service.lower() in _SHOW_MARKDOWN:
            self._markup = markup.LIGHT_MARKDOWN
        self._is_ntfy = self._service.lower() == "ntfy"
        own_limit = NTFY_BYTES if self._is_ntfy else plugin.body_maxlen
        self._limit: int = channel.max_length or own_limit
        self._most_bytes = MOST_BYTES.get(self._service.lower())
        if self._most_bytes:
            self._limit = min(self._limit, self._most_bytes)
        if plugin.overflow_mode == OverflowMode.SPLIT:
            # We do the splitting, so that each target has either all of a message or none of it.
            plugin.overflow_mode = OverflowMode.UPSTREAM
            self._limit = min(self._limit, own_limit)

    def send(self, message: Message) -> None:
        if len(message.alerts) > 1 and not self.fits(message.alerts):
            # It was put together under another limit. This has it halved.
            raise SendError(f"the message is too long for {self._service}", FailureKind.MESSAGE)
        notices = wording.notices_for(message.alerts)
        title = wording.heading(message.alerts, notices)
        room = self._room(title)
        groups = wording.by_group(notices).values()
        blocks = [self._fitted(notice, room) for group in groups for notice in group]
        body = (2 * self._markup.newline).join(blocks)
        with_footer = body + self._footer(message.alerts)
        body = with_footer if self._size(with_footer) <= room else body
        skip_those_served(self._plugin, self._url, message.taken_by)
        with overhear(self._service, self._clock()) as heard:
            if self._plugin.notify(body=body, title=title, body_format=self._format):
                return
        raise heard.error or SendError(
            f"{self._service} did not take the message; check `url`", FailureKind.UNCLEAR
        )

    def fits(self, alerts: Sequence[OutboxAlert]) -> bool:
        notices = wording.notices_for(alerts)
        blocks = [self._markup.render(notice) + 2 * self._markup.newline for notice in notices]
        blocks += filter(None, [self._footer(alerts)])
        if 0 < self._plugin.body_max_line_count < sum(block.count("\n") for block in blocks):
            return False
        return sum(map(self._size, blocks)) <= self._room(wording.heading(alerts, notices))

    def _footer(self, alerts: Sequence[OutboxAlert]) -> str:
        footer = wording.footer(alerts)
        return footer and 2 * self._markup.newline + self._markup.escape(footer)

    def _fitted(self, notice: Notice, room: int) -> str:
        for shorter in markup.ever_shorter(notice):
            if self._size(block := self._markup.render(shorter)) <= room:
                break
        return block

    def _room(self, title: str) -> int:
        return (
            self._limit - (len(title.encode()) if self._most_bytes else len(title)) - AROUND_TITLE
        )

    def _size(self, text: str) -> int:
        """As the service counts, after Apprise's own escaping."""
        if self._is_ntfy:
            return len(json.dumps(text))
        escaped = self._plugin.dialect_convert(text, self._format)
        if self._most_bytes:
            return max(len(form.encode()) for form in (text, escaped))
        return max(len(form.encode("utf-16-le")) // 2 for form in (text, escaped))


TRANSPORT = Chat
