"""What a posting needs before it may be stored."""

import json

from jobmonitor.core import limits
from jobmonitor.core.content import Job

_LONGEST = {
    **dict.fromkeys(("title", "company", "department", "employment_type"), limits.FIELD_CHARS),
    "url": limits.URL_CHARS,
    "description": limits.DESCRIPTION_CHARS,
    "posted_at": 40,
}
_EXTRA_CHARS = 20_000


def problem_with(job: Job, *, needs_title: bool = True) -> str | None:
    if needs_title and not job.title:
        return "it has no title"
    for name, longest in _LONGEST.items():
        if (value := getattr(job, name)) is not None and (found := _text(name, value, longest)):
            return found
    if not isinstance(job.locations, tuple | list) or len(job.locations) > limits.LOCATIONS:
        return f"its locations are not a list of at most {limits.LOCATIONS:,}"
    short = [("location", place) for place in job.locations]
    short += [("salary", job.salary.text)] if job.salary and job.salary.text else []
    for name, value in short:
        if found := _text(name, value, limits.FIELD_CHARS):
            return found
    if job.url is not None and not job.url.lower().startswith(("https://", "http://")):
        return "its link is not a web address"
    return None if job.extra == {} else _extra(job.extra)


def _extra(extra: object) -> str | None:
    if not isinstance(extra, dict) or not all(isinstance(name, str) for name in extra):
        return "its extra is not a dict with text for keys"
    try:
        written = json.dumps(extra, ensure_ascii=False, allow_nan=False, sort_keys=True)
        written.encode()  # Fails on half a surrogate pair, which no database stores.
    except (TypeError, ValueError, RecursionError):
        return "its extra holds a value that JSON cannot"
    if "\\u0000" in written.replace("\\\\", ""):
        return "its extra holds a NUL character"
    return _text("extra", written, _EXTRA_CHARS)


def _text(name: str, value: object, longest: int) -> str | None:
    if not isinstance(value, str) or "\0" in value:
        return f"its {name} is not text"
    return (
        f"its {name} is over the limit of {longest:,} characters" if len(value) > longest else None
    )
