"""Open postings over time, as coordinates for an SVG. What we did not see is never drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from itertools import count
from typing import NamedTuple

from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.postings.figures import longest_pause
from jobmonitor.core.shapes import RunPoint
from jobmonitor.core.times import DAY, HOUR, MINUTE

_TICK_STEPS = (
    *(n * MINUTE for n in (1, 2, 5, 15, 30)),
    *(n * HOUR for n in (1, 2, 3, 6, 12)),
    *(n * DAY for n in (1, 2, 4, 7, 14, 21, 42, 91)),
)


class ChartGap(NamedTuple):
    start: float
    end: float
    causes: tuple[str, ...]  # Reason codes. With none, no run was made.


class Stretch(NamedTuple):
    """Runs with no gap between them, as (time, open postings)."""

    proved: bool
    steps: list[tuple[float, int]]


@dataclass(frozen=True, slots=True)
class Chart:
    """Coordinates run from 0 to 100, from the top left."""

    start: float
    end: float
    stretches: list[Stretch]
    gaps: list[ChartGap]
    levels: list[int]  # Where the grid's lines are, from zero to the top.

    def x(self, at: float) -> float:
        return round(100 * (max(at, self.start) - self.start) / (self.end - self.start), 3)

    def y(self, postings: int) -> float:
        return round(100 - 100 * postings / self.levels[-1], 2)

    def line(self, stretch: Stretch) -> str:
        (first, level), *rest = stretch.steps
        path = f"M{self.x(first)} {self.y(level)}"
        for at, postings in rest:
            if postings != level:
                path += f"H{self.x(at)}V{self.y(level := postings)}"
        return f"{path}H{self.x(stretch.steps[-1][0])}"

    def dots(self) -> list[tuple[float, float]]:
        """The stretches that are too short to show as a line, such as a lone run."""
        ends = ((stretch.steps[0], stretch.steps[-1]) for stretch in self.stretches)
        return [(self.x(b[0]), self.y(b[1])) for a, b in ends if self.x(b[0]) - self.x(a[0]) < 1]

    def area(self, stretch: Stretch) -> str:
        return f"{self.line(stretch)}V100H{self.x(stretch.steps[0][0])}Z"

    def ticks(self, zone: tzinfo) -> list[tuple[float, str]]:
        """Up to six round times, and their labels."""
        step = next((s for s in _TICK_STEPS if (self.end - self.start) / s <= 6), _TICK_STEPS[-1])
        at = datetime.fromtimestamp(self.start, zone)
        at, found = at.replace(hour=0, minute=0, second=0, microsecond=0), []
        while at.timestamp() <= self.end:
            if 2 <= (x := self.x(at.timestamp())) <= 97:
                found.append((x, f"{at:%H:%M}" if at.hour or at.minute else f"{at.day} {at:%b}"))
            at += timedelta(seconds=step)
        return found


def draw(points: Sequence[RunPoint], since: float, now: float, interval: float) -> Chart | None:
    """`points` are the runs that looked, oldest first. None when there are none."""
    if not points:
        return None
    end = max(now, points[-1].at)
    stretches, gaps = _trace(points, end, longest_pause([point.at for point in points], interval))
    start = min(max(since, points[0].at), end - MINUTE)
    stretches = [stretch for stretch in stretches if stretch.steps[-1][0] >= start]
    highest = max((n for stretch in stretches for _, n in stretch.steps), default=0)
    return Chart(
        start, end, stretches, [gap for gap in gaps if gap.end > start], round_levels(highest)
    )


def _trace(
    points: Sequence[RunPoint], end: float, patience: float
) -> tuple[list[Stretch], list[ChartGap]]:
    stretches: list[Stretch] = []
    gaps = []
    seen_at, causes = points[0].at, dict[str, None]()
    for point in points:
        if point.outcome == Outcome.DEGRADED:
            causes.update(dict.fromkeys(reason["code"] for reason in point.reasons))
            continue
        proved, step = point.outcome == Outcome.COMPLETE, (point.at, point.open)
        if causes or point.at - seen_at > patience:
            gaps.append(ChartGap(seen_at, point.at, tuple(causes)))
            stretches.append(Stretch(proved, [step]))
        elif stretches and stretches[-1].proved == proved:
            stretches[-1].steps.append(step)
        elif stretches and proved:  # The way to a proved count is itself unproved.
            stretches[-1].steps.append(step)
            stretches.append(Stretch(proved, [step]))
        else:
            stretches.append(Stretch(proved, [*(s.steps[-1] for s in stretches[-1:]), step]))
        seen_at, causes = point.at, {}
    if causes or end - seen_at > patience:
        gaps.append(ChartGap(seen_at, end, tuple(causes)))
    return stretches, gaps


def round_levels(highest: int) -> list[int]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step > highest)
    return list(range(0, highest + step + 1, step))
