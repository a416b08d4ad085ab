"""What spiders emit: an inventory item for each listing page, and a detail item for a posting."""

from dataclasses import dataclass

from jobmonitor.core.content import Job, Salary, Workplace, job_values


@dataclass(slots=True)
class InventoryItem:
    """One verified listing page. An id is the board's own, else the posting's canonical URL."""

    source: str
    run_id: str
    page: str
    ids: list[str]
    declared_total: int | None = None


@dataclass(slots=True)
class DetailItem:
    """The result of reading one posting: its fields, or in `error` why it could not be read."""

    source: str
    run_id: str
    id: str
    title: str | None = None
    url: str | None = None
    company: str | None = None
    locations: tuple[str, ...] = ()
    department: str | None = None
    employment_type: str | None = None
    workplace: Workplace | None = None
    salary: Salary | None = None
    description: str | None = None
    posted_at: str | None = None
    error: str | None = None

    def job(self) -> Job:
        return Job(*job_values(self))
