"""What spiders emit: an inventory item for each listing page, and a detail item for a posting."""

from dataclasses import dataclass, field, fields, make_dataclass
from typing import Any, TypeAlias, TypedDict

from itemadapter import ItemAdapter

from jobmonitor.core.postings.content import Job, Salary, job_values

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
    return DetailItem(source, run_id, key, *job_values(job), job.extra)


class _OwnFields:
    """As much of an `ItemAdapter` as our pipelines use. Making a real one costs more than that."""

    def __init__(self, item: Any) -> None:
        self._item = item

    def __getitem__(self, name: str) -> Any:
        return getattr(self._item, name)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self._item, name, value)

    def __contains__(self, name: str) -> bool:
        return hasattr(self._item, name)

    def get(self, name: str, default: Any = None) -> Any:
        return getattr(self._item, name, default)


ItemFields: TypeAlias = ItemAdapter | _OwnFields


def fields_of(item: Any) -> ItemFields | None:
    """An item's fields, to read or set. None if an earlier pipeline passed on no item."""
    if type(item) in (DetailItem, InventoryItem):
        return _OwnFields(item)
    return ItemAdapter(item) if ItemAdapter.is_item(item) else None


def is_inventory(item: ItemFields) -> bool:
    """Items are told apart by their fields, since a pipeline may have turned one into a dict."""
    return "ids" in item


def job_in(item: ItemFields) -> Job:
    """The posting that a detail item holds, even if a pipeline has turned it into a dict."""
    values = {name: value for name in _JOB_NAMES if (value := item.get(name)) is not None}
    if isinstance(values.get("salary"), dict):
        values["salary"] = Salary(**values["salary"])
    return Job(**values)
