"""A run's past, for charts and the replay slider. However long the run, it stays the same size."""

from bisect import bisect_right
from typing import Any, NamedTuple

from upswing.learners import Generation
from upswing.simulation import Agent
from upswing.training import Record

_CAPACITY = 400


class _Point(NamedTuple):
    generation: int
    best: float
    median: float
    leader: Agent  # that generation's top scorer


class Timeline:
    """Keeps every generation at first, then every second one, every fourth, and so on."""

    def __init__(self) -> None:
        self._points: list[_Point] = []
        self._stride = 1
        self._since: list[Record] = []
        self._validations: list[tuple[int, float | None, float | None]] = []
        self._restarts: list[int] = []

    def add(self, record: Record, generation: Generation) -> None:
        """Take in a generation. A point's scores are means over the generations it stands for."""
        self._since.append(record)
        if len(self._since) == self._stride:
            best = sum(each.best_score for each in self._since) / self._stride
            median = sum(each.median_score for each in self._since) / self._stride
            population = generation.population
            top = population.weights[:, generation.scores.values.argmax()].astype(float)
            self._points.append(_Point(record.generation, best, median, population.using(top)))
            self._since = []
        if len(self._points) > _CAPACITY:
            self._points, self._stride = self._points[::2], self._stride * 2
        if results := record.validation:
            self._validations.append(
                (record.generation, results["recovery"], results["from_hanging"])
            )
            if len(self._validations) > _CAPACITY:
                self._validations = self._validations[::2]
        if record.event == "restart":
            self._restarts = [*self._restarts[-_CAPACITY:], record.generation]

    def leader(self, generation: int) -> tuple[int, Agent]:
        """Return the latest kept generation up to this one, and its top scorer."""
        index = bisect_right(self._points, generation, key=lambda point: point.generation)
        point = self._points[max(index - 1, 0)]
        return point.generation, point.leader

    def charts(self) -> dict[str, Any]:
        """Return the series, as columns."""
        return {
            "scores": [[point[i] for point in self._points] for i in range(3)],
            "validation": [[row[i] for row in self._validations] for i in range(3)],
            "restarts": self._restarts,
        }
