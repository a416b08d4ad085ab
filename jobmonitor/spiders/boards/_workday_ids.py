"""What a Workday posting is known by. Its path ends in `TITLE_REQUISITION`, perhaps with `-1`."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from jobmonitor.core.posting import Posting
from jobmonitor.extract.text import clean
from jobmonitor.spiders import each

_COPY_NUMBER = re.compile(r"-\d{1,2}$")
_CODE = re.compile(r"[A-Z0-9]+(?:-[A-Z0-9]+)*|[A-Za-z]{1,3}")


def posting_id(row: Any) -> str:
    """Titles and requisition numbers may both hold underscores. A bullet usually settles it."""
    if found := _bullet_in_path(row):
        return found[1]
    *before, last = _slug(row).split("_")
    parts = [last]
    while len(before) > 1 and _CODE.fullmatch(before[-1]):
        parts.insert(0, before.pop())
    return "_".join(parts)


def requisition(row: Any) -> str | None:
    found = _bullet_in_path(row)
    return found[2] if found else None


def former_ids(new: Mapping[str, Any], gone: Mapping[str, Posting]) -> dict[str, str]:
    """Pair each new row with the one posting that it can be, if no other row can be that too."""
    open_by_requisition = defaultdict(set)
    for key, posting in gone.items():
        if posting.is_open:
            open_by_requisition[key].add(key)
            open_by_requisition[_COPY_NUMBER.sub("", key)].add(key)
    claims = defaultdict(list)
    for key, row in new.items():
        # Posting a requisition anew, as a change of title does, gives it another copy number.
        fitting = open_by_requisition.get(requisition(row) or "", set())
        # A database may know the posting by the last part of its id alone.
        last_part = key.rpartition("_")[2]
        if last_part in gone and gone[last_part].title == clean(row.get("title")):
            fitting = {last_part}
        if len(fitting) == 1:
            claims[next(iter(fitting))].append(key)
    return {keys[0]: was for was, keys in claims.items() if len(keys) == 1}


def _slug(row: Any) -> str:
    slug: str = row["externalPath"].rpartition("/")[2]
    return slug


def _bullet_in_path(row: Any) -> re.Match[str] | None:
    """The longest bullet that ends the path: with its copy number, and without."""
    bullets = [bullet for bullet in each(row.get("bulletFields")) if isinstance(bullet, str)]
    slug = _slug(row)
    for bullet in sorted(filter(None, bullets), key=len, reverse=True):
        if bullet in slug and (found := re.search(rf"_(({re.escape(bullet)})(?:-\d+)?)$", slug)):
            return found
    return None
