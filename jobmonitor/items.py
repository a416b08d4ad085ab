"""What spiders emit: an inventory item for each listing page, and a detail item for a posting."""

from dataclasses import dataclass, field, fields, make_dataclass
from typing import Any, TypedDict

from itemadapter import ItemAdapter

from jobmonitor.core.postings.content import Job, Salary

_JOB_FIELDS = fields(Job)
_JOB_NAMES = [each.name for each in _JOB_FIELDS]


class InventoryRow(TypedDict):
    """One row of a listing page. A row that is unchanged or unreadable has only `id` and `hash`."""

    id: str  # The board's own id, else the canonical link, else the title and places.
    link: str | None  # As the board wrote it.
    title: str | None
    places: list[str]
    hash: str


@dataclass(slots=True)
class InventoryItem:
    """One listing page.

    The spider puts in `ids` what the board calls each row: its id, else its link or title. The
    dedupe pipeline leaves in `ids` and `rows` the postings that the run has not listed before.
    """

    source: str
    run_id: str
    page: str
    ids: list[str]
    declared_total: int | None = None
    rows: list[InventoryRow] = field(default_factory=list)


def is_inventory(item: ItemAdapter) -> bool:
    """Items are told apart by their fields, since a pipeline may have turned one into a dict."""
    return "ids" in item


def _copy_of(declared: Any) -> Any:
    return field(default=declared.default, default_factory=declared.default_factory)


DetailItem: Any = make_dataclass(
    "DetailItem",
    [
        *[(name, str) for name in ("source", "run_id", "id")],
        *[(each.name, each.type, _copy_of(each)) for each in _JOB_FIELDS],
        ("error", str | None, field(default=None)),
    ],
    slots=True,
)
DetailItem.__module__ = __name__
DetailItem.__doc__ = "One posting: the fields of `Job`, or in `error` why it could not be read."


def detail_item(source: str, run_id: str, key: str, job: Job) -> Any:
    values = {name: getattr(job, name) for name in _JOB_NAMES}
    return DetailItem(source=source, run_id=run_id, id=key, **values)


def job_in(item: ItemAdapter) -> Job:
    """The posting that a detail item holds, even if a pipeline has turned it into a dict."""
    values = {name: value for name in _JOB_NAMES if (value := item.get(name)) is not None}
    if isinstance(values.get("salary"), dict):
        values["salary"] = Salary(**values["salary"])
    return Job(**values)
