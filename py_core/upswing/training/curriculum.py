"""A way to a pendulum's real plant from an easy one, with weak gravity and thick air."""

from dataclasses import dataclass

import msgspec

from upswing.fuse import Work
from upswing.learners import Gauge, Generation
from upswing.simulation import Agent
from upswing.tasks import Task
from upswing.tasks.pendulum import Pendulum
from upswing.training.milestones import seconds_up

# The video's: gravity rises by 1% and drag falls by 0.00048 at each of 3,000 promotions.
_VIDEO_GRAVITY, _VIDEO_DRAG, _VIDEO_LEVELS = 0.01, 1.44, 3000

_FIRST_GRAVITY, _FIRST_DRAG = 0.2, 1.0  # a share of the real gravity; and 1/s, on top of the real
_EXAM_SECONDS, _PASS_SECONDS = 20, 8
_LEAST_STEP, _FIRST_STEP, _MOST_STEP = 0.01, 0.1, 0.25
_SLOW = 5  # exams failed in a row, after which the next steps are smaller


@dataclass
class Curriculum:
    """`level` runs from 0, the easiest plant, to 1, the real one."""

    kind: str  # "adaptive" or "video"
    target: float  # the video's: the best score that earns a promotion
    level: float = 0.0
    step: float = _FIRST_STEP
    failures: int = 0

    def eased(self, task: Pendulum) -> Pendulum:
        """Return the plant of the present level."""
        if self.level >= 1:
            return task
        if self.kind == "video":
            gravity = _VIDEO_GRAVITY * _power(1.01, round(self.level * _VIDEO_LEVELS))
            drag = _VIDEO_DRAG * (1 - self.level)
        else:
            gravity = task.gravity * (_FIRST_GRAVITY + (1 - _FIRST_GRAVITY) * self.level)
            drag = _FIRST_DRAG * (1 - self.level)
        return msgspec.structs.replace(
            task, gravity=min(gravity, task.gravity), drag=task.drag + drag
        )

    def move(self, by: float) -> None:
        """Make it harder or, by a negative share of the whole way, easier."""
        self.level, self.failures = min(max(round(self.level + by, 12), 0), 1), 0

    def examine(self, generation: Generation, candidate: Agent | None) -> Work[bool]:
        """Promote, if the generation has earned it. A `candidate` comes with each validation."""
        if self.kind == "video":
            passed = bool(generation.scores.values.max() > self.target)
            if passed:
                self.level = min((round(self.level * _VIDEO_LEVELS) + 1) / _VIDEO_LEVELS, 1)
            return passed
        if candidate is None:
            return False
        if (yield from seconds_up(candidate, _EXAM_SECONDS)) < _PASS_SECONDS:
            self.failures += 1
            return False
        pace = 2 if not self.failures else 1 if self.failures < _SLOW else 0.5
        self.step = min(max(self.step * pace, _LEAST_STEP), _MOST_STEP)
        self.move(self.step)
        return True


def plant_gauges(task: Task) -> tuple[Gauge, ...]:
    """Measure what a curriculum changes."""
    assert isinstance(task, Pendulum)
    gravity, drag = {"gravity": task.gravity}, {"drag": task.drag}
    return Gauge("Gravity", "m/s²", gravity), Gauge("Drag", "1/s", drag)


def _power(base: float, exponent: int) -> float:
    """By squaring, which every host rounds alike."""
    if not exponent:
        return 1.0
    return _power(base * base, exponent // 2) * (base if exponent % 2 else 1)
