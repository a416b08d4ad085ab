"""Why a run was not complete, and what to do about it.

Codes are stable; docs/reasons.md is this catalogue.
"""

import shlex
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple


class Outcome(StrEnum):
    COMPLETE = "complete"
    PARTIAL = "partial"
    DEGRADED = "degraded"
    SKIPPED = "skipped"


class Explanation(NamedTuple):
    outcome: Outcome
    what: str
    advice: str


_WAIT = "Nothing, unless it lasts: the board is tried again by itself."
_LOOK = "Open the board in a browser; if it has moved or changed, update the source."
_REPORT = "Run `jobmonitor check` on the source and report the output as a bug."

_DEGRADED = {
    "http_error": ("The board answered with an error", _WAIT),
    "not_found": ("The board was not found", "Check the address; the company may have moved it."),
    "access_refused": (
        "The board refused us",
        "Ask the site's owner for access, or pause the source. It is tried again, less often.",
    ),
    "challenge": (
        "The board showed a bot check or a login page",
        "Ask the site's owner for access, or look for a feed. It is tried again, less often.",
    ),
    "rate_limited": (
        "The board asked us to slow down",
        "Raise `delay` or `interval` if it happens often.",
    ),
    "timeout": ("The board did not answer in time", "Raise `timeout` if it happens often."),
    "connection_failed": ("The connection failed", "Check the address and your network."),
    "bad_certificate": (
        "The site's certificate could not be verified",
        "Wait for the site to mend it. For a private authority, set SSL_CERT_FILE.",
    ),
    "body_cut": (
        "The page arrived cut short",
        "If it lasts and the page looks whole in a browser, run `jobmonitor accept` on the source.",
    ),
    "empty_body": ("The board sent an empty page", _WAIT),
    "bad_format": ("The reply is not in the board's usual format", _LOOK),
    "container_missing": ("The list of postings is not on the page", _LOOK),
    "rows_invalid": ("Most rows could not be read as postings", _LOOK),
    "page_empty": ("A page that should hold postings held none", _WAIT),
    "older_copy": ("The board sent an older copy of a page than we had already read", _WAIT),
    "empty_unconfirmed": (
        "No postings were found, and nothing confirms that there are none",
        "Check the board. If it really is empty, set `empty` or `allow_empty = true`.",
    ),
    "redirected": (
        "The board sent us somewhere else",
        "If it has moved, update the source. If the place is right, add it to `allowed_hosts`.",
    ),
    "host_not_allowed": (
        "A link leads away from the source's own site",
        "If the place is right, add it to `allowed_hosts`.",
    ),
    "private_address": (
        "A public source led to a private address",
        "If the board is on your own network, set `allow_private = true`.",
    ),
    "robots_denied": (
        "The site's robots.txt keeps us out",
        "Ask the site's owner; if they agree, write that down as `permission`.",
    ),
    "robots_unreadable": ("The site's robots.txt could not be read, so we stayed out", _WAIT),
    "limit_exceeded": (
        "The board went over one of our safety limits",
        "Narrow the source's address, or set `max_pages`.",
    ),
    "time_limit": ("The run took too long", "Raise `max_run_time`, or narrow the source."),
    "browser_failed": (
        "The browser could not show the list",
        "Check that Chromium is installed and that the page loads in it.",
    ),
    "request_lost": (
        "A page was asked for but never arrived",
        "Remove Scrapy settings that drop requests, such as DEPTH_LIMIT.",
    ),
    "crawl_stopped": (
        "The crawl was closed before the board was read",
        "Remove Scrapy settings that close it, such as CLOSESPIDER_TIMEOUT.",
    ),
    "cannot_run": (
        "The source could not be run",
        "Mend that, on every node if there are several; it is tried again by itself.",
    ),
    "interrupted": ("The crawl was interrupted", "Run it again."),
    "internal_error": ("A spider or pipeline failed", _REPORT),
}

_PARTIAL = {
    "window": (
        "Only the latest postings are visible, so closings cannot be seen",
        "Nothing: new postings are still found.",
    ),
    "end_not_seen": ("Nothing showed that the last page was reached", _REPORT),
    "total_mismatch": ("The postings found do not add up to the board's own total", _WAIT),
    "total_missing": (
        "The board's total could not be read",
        "If the source sets `total`, check it or remove it. Otherwise report a bug if it lasts.",
    ),
    "board_moved": ("The board changed while we were reading it", _WAIT),
    "page_repeated": (
        "Paging led back to postings already read",
        "Check the source's paging settings.",
    ),
    "paging_shrank": (
        "The link to the next page is gone from a full page",
        "Check the source's `next`. If the board really shrank, run `jobmonitor accept` on it.",
    ),
    "paging_unread": (
        "The list seems to go on beyond what we read",
        "Set the source's `next`. If there is no more, run `jobmonitor accept` on it.",
    ),
    "jobs_unread": (
        "The page shows jobs that the source's rows leave out",
        "Run `jobmonitor repair` on it. If you do not want those, run `jobmonitor accept` on it.",
    ),
    "still_linked": (
        "Postings are missing from the rows, though the list still links to them",
        "Check the source's `item`. If they really closed, run `jobmonitor accept` on it.",
    ),
    "capped": (
        "The board shows only part of its postings",
        "Split it into narrower sources. New postings in the visible part are still found.",
    ),
    "row_unidentified": ("Some rows have no id or link, so they cannot be tracked", _LOOK),
    "no_posting": (
        "The listed pages give no postings",
        "Run `jobmonitor check` on the source. Pages that a script draws need `html`.",
    ),
    "postings_unreadable": (
        "The list is read, but the postings' own pages are not",
        "Open one in a browser, and run `jobmonitor check` on the source to see why they fail.",
    ),
    "field_blank": (
        "The postings have lost a field, so they keep its stored values",
        "Run `jobmonitor check` on the source, and mend its selectors if it has any. "
        "If the board really dropped the field, run `jobmonitor accept` on it.",
    ),
    "board_emptied": (
        "The board went empty and has stayed so",
        "The company may have moved its jobs: run `jobmonitor repair` on the source. "
        "If it is not hiring, run `jobmonitor accept` on it.",
    ),
    "stale_copy": (
        "A cache keeps serving an old copy of the list",
        "Nothing, unless it lasts: new jobs are found once the cache is renewed.",
    ),
    "item_lost": (
        "A pipeline dropped part of what was read",
        "Have it return every item, or raise DropItem for a DetailItem only.",
    ),
    "cached": ("Pages may have come from Scrapy's cache", "Turn off HTTPCACHE_ENABLED."),
    "unstable_links": (
        "The board changes its links on every visit",
        "Set `fields.id`, or name the changing parameter in `ignore_params`.",
    ),
    "snapshot_incomplete": (
        "The snapshot says that it is not complete",
        "Import a complete one to count absences.",
    ),
}

_SKIPPED = {
    "source_busy": ("Another process is reading this source", "Nothing."),
    "host_wait": ("The host asked us to wait", "Nothing: it is read once the wait is over."),
    "vendor_refused": (
        "The vendor refused a request of the market's, and is given a rest",
        "Nothing: it is read once the rest is over.",
    ),
    "superseded": (
        "A later run of this source was recorded first",
        "Nothing, unless it lasts: then check this machine's clock.",
    ),
}

CATALOGUE = {
    code: Explanation(outcome, *texts)
    for outcome, group in (
        (Outcome.DEGRADED, _DEGRADED),
        (Outcome.PARTIAL, _PARTIAL),
        (Outcome.SKIPPED, _SKIPPED),
    )
    for code, texts in group.items()
}

REFUSALS = frozenset({"access_refused", "challenge", "rate_limited", "robots_denied"})
MAY_BE_A_LIMIT = (
    "This vendor also answers so when one address asks its boards too often. Raise `delay` or "
    "`interval` for all of them. If this one alone keeps failing, open it in a browser: it may "
    "have moved, or its owner may have to let you in."
)


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    detail: str = ""
    advice: str = ""  # Replaces the catalogue's.

    def __post_init__(self) -> None:
        if self.code not in CATALOGUE:
            raise ValueError(f"unknown reason code {self.code!r}")

    @property
    def outcome(self) -> Outcome:
        return CATALOGUE[self.code].outcome

    @property
    def message(self) -> str:
        _, what, advice = CATALOGUE[self.code]
        advice = self.advice or advice.replace("Nothing", "No action is needed", 1)
        return f"{what} ({self.detail}). {advice}" if self.detail else f"{what}. {advice}"

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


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
    "board_emptied",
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
