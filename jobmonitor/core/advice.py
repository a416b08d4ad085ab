"""What to do about a source whose fault has lasted."""

import shlex
from collections.abc import Collection
from dataclasses import replace

from jobmonitor.core.reasons import CATALOGUE, Reason

_LASTING = {
    "host_wait": (
        "This has lasted. Raise `delay` or `interval` for the host's sources, or watch fewer."
    ),
    "rate_limited": "This has lasted. Raise `delay` or `interval`, or ask the site's owner.",
}
_LOOK_INTO_IT = (
    "This has lasted. Open the board in a browser: if it has moved, update the source; if it "
    "is gone, remove the source; if it works, report the output of `jobmonitor check` as a bug."
)
# What a redesign of the board, or its move to another vendor, looks like.
_REPAIRABLE = {
    "bad_format",
    "container_missing",
    "empty_unconfirmed",
    "no_posting",
    "not_found",
    "redirected",
    "row_unidentified",
    "rows_invalid",
    "still_linked",
}


def once_it_has_lasted(reason: Reason) -> Reason:
    """The same reason, without the advice to wait and see."""
    if reason.advice or reason.code == "window":
        return reason
    if reason.code in _LASTING:
        return replace(reason, advice=_LASTING[reason.code])
    if CATALOGUE[reason.code].advice.startswith("Nothing"):
        return replace(reason, advice=_LOOK_INTO_IT)
    return reason


def repair_command(source: str, codes: Collection[str]) -> str | None:
    """None where finding new selectors or a new address would not help."""
    return None if _REPAIRABLE.isdisjoint(codes) else f"jobmonitor repair {shlex.quote(source)}"
