"""A run's past, for charts and the replay slider. However long the run, it stays the same size."""

from bisect import bisect_right
from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple

from upswing.learners import Gauge
from upswing.simulation import Agent
from upswing.tasks import AnyTask
from upswing.training import Record

_CAPACITY = 400
_MOST_WEIGHTS = 3_000_000  # in all the leaders that are kept
_BANDS = 8  # of a stacked chart. A part that has gone hands its band on to a new one


class _Point(NamedTuple):
    generation: int
    best: float
    median: float
    promoted: bool
    gauges: tuple[Gauge, ...]
    leader: Agent | None  # that generation's top scorer, unless it was before a resume


class Timeline:
    """Keeps every generation at first, then every second one, every fourth, and so on."""

    def __init__(self, task: AnyTask) -> None:
        self._task = task
        self._points: list[_Point] = []
        self._stride = 1
        self._since: list[Record] = []
        self._validations: list[tuple[int, dict[str, float]]] = []
        self._restarts: list[int] = []
        self._bands: dict[str, int] = {}

    def add(self, record: Record, find_leader: Callable[[], Agent] | None = None) -> None:
        """Take in a generation. A point's scores are means over the generations it stands for."""
        self._since.append(record)
        if len(self._since) == self._stride:
            best = sum(each.best_score for each in self._since) / self._stride
            median = sum(each.median_score for each in self._since) / self._stride
            promoted = any(each.event == "promoted" for each in self._since)
            gauges = tuple(self._banded(each) if each.stacked else each for each in record.gauges)
            leader = find_leader() if find_leader else None
            self._points.append(_Point(record.generation, best, median, promoted, gauges, leader))
            self._since = []
        if len(self._points) % 2 == 0 and len(self._points) >= self._capacity():
            pairs = zip(self._points[::2], self._points[1::2], strict=True)
            self._points = [a._replace(promoted=a.promoted or b.promoted) for a, b in pairs]
            self._stride *= 2
        if record.validation:
            self._validations.append((record.generation, self._task.shares(record.validation)))
            if len(self._validations) > _CAPACITY:
                self._validations = self._validations[::2]
        if record.event == "restart":
            self._restarts = [*self._restarts[-_CAPACITY:], record.generation]

    def leader(self, generation: int) -> tuple[int, Agent]:
        """Return the latest kept generation up to this one, and its top scorer."""
        kept = [(point.generation, point.leader) for point in self._points if point.leader]
        return kept[max(bisect_right(kept, generation, key=itemgetter(0)) - 1, 0)]

    def charts(self) -> dict[str, Any]:
        """Return the series, as columns."""
        points, generations = self._points, [point.generation for point in self._points]
        judged = [[generation for generation, _ in self._validations]]
        return {
            "scores": [generations, [p.best for p in points], [p.median for p in points]],
            "validation": [
                *judged,
                *zip(*(row.values() for _, row in self._validations), strict=True),
            ],
            "gauges": [
                {
                    **first._asdict(),
                    "values": {
                        name: [p.gauges[i].values[name] for p in points] for name in first.values
                    },
                }
                for i, first in enumerate(points[0].gauges if points else ())
            ],
            "kept": [point.generation for point in points if point.leader],
            "restarts": self._restarts,
            "promotions": [point.generation for point in points if point.promoted],
        }

    def _capacity(self) -> int:
        leader = self._points[-1].leader if self._points else None
        return min(_CAPACITY, max(_MOST_WEIGHTS // leader.policy.size, 16)) if leader else _CAPACITY

    def _banded(self, gauge: Gauge) -> Gauge:
        bands = self._bands = {name: at for name, at in self._bands.items() if name in gauge.values}
        sizes = [0.0] * _BANDS
        for name, size in gauge.values.items():
            taken = list(bands.values())
            sizes[bands.setdefault(name, min(range(_BANDS), key=taken.count))] += size
        return gauge._replace(values={str(band): size for band, size in enumerate(sizes)})
