"""Remembering which of an Apprise URL's targets took a message, so that a retry skips them.

Apprise's plugins ask `is_delivered` before each target, and call `mark_delivered` after it. Its own
answers last for one call. Ours are kept with the message in the outbox.
"""

import hashlib

from apprise import NotifyBase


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
