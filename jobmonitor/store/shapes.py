"""Rows as the JSON objects that commands, the API and webhooks show."""

from collections.abc import Mapping
from typing import Any

from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.postings.content import JOB_FIELDS, PRODUCT_FIELDS, Content, thinness, title_of
from jobmonitor.core.postings.posting import ChangeKind, State
from jobmonitor.core.secrets import link_to_show
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.facts import derive


def posting_json(
    source: str, row: Mapping[Any, Any], content: Content | None, last_applied: float | None
) -> Json:
    """`row` has the columns of `postings`, and what it has of `facts`, `watched` and the mark."""
    stored, was_read = content or {}, content and row["state"] != State.REMEMBERED
    repost = row.get("repost_of") and {
        "id": row["repost_of"],
        "first_seen": iso(row["repost_since"]),
    }
    facts = row.get("facts") or (derive(content) if content else None)
    return {
        "source": source,
        "id": row["id"],
        **{name: stored.get(name) for name in JOB_FIELDS},
        **{name: stored[name] for name in PRODUCT_FIELDS if name in stored},
        "title": title_of(stored) or None,
        "url": link_to_show(stored.get("url")),
        "locations": stored.get("locations") or [],
        "state": str(row["state"]),
        "misses": row["misses"],
        "first_seen": iso(row["first_seen"]),
        "last_seen": iso(row["seen_at"] or last_applied),
        "last_refreshed": iso(row["refreshed_at"] or last_applied) if was_read else None,
        "repost": repost or None,
        "thin": bool(thinness(content)),
        "page_state": row.get("page_state"),
        "held_back": row.get("held_back"),
        "opened_at": iso(row.get("opened_at")),
        "closed_at": iso(row["closed_at"]),
        "baseline": row.get("baseline", False),
        "watched": row.get("watched", True),
        "mark": row.get("mark"),
        "note": row.get("note"),
        "marked_at": iso(row.get("marked_at")),
        "deadline": facts["deadline"] if facts else None,
        "facts": facts,
        **identifying(stored),
    }


def identifying(content: Content) -> dict[str, str | None]:
    """The vendor's further fields that show which postings are copies of one job."""
    extra = content.get("extra") or {}
    names = {"requisition": "requisition", "language": "language", "canonical_url": "canonical"}
    return {key: str(extra[name]) if extra.get(name) else None for key, name in names.items()}


def shown_content(content: Content | None) -> Content | None:
    """Stored content without the vendor's further fields, which are no part of the interface."""
    return content and {name: value for name, value in content.items() if name != "extra"}


def run_json(source: str, row: Mapping[Any, Any]) -> Json:
    """`row` has the columns of `runs`."""
    return {
        "source": source,
        "run_id": row["run_id"],
        "outcome": row["outcome"],
        "discovery_complete": row["outcome"] == Outcome.COMPLETE,
        **{name: row[name] for name in ("baseline", "listed", "declared_total", "requests")},
        "reasons": row["reasons"],
        "changes": {change.value: row["changes"].get(change.value, 0) for change in ChangeKind},
        "open": row["open"],
        "started_at": iso(row["started_at"]),
        "finished_at": iso(row["finished_at"]),
        **{name: row[name] for name in ("job_id", "node", "code_version")},
        "repeats": row.get("repeats", 1),
        "last_started_at": iso(row.get("last_started_at") or row["started_at"]),
    }
