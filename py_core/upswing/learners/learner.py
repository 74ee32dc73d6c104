"""What every learner offers. The struct holds its settings; what changes is a separate record."""

from typing import ClassVar, Generic, NamedTuple, TypeVar

from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.settings import Settings
from upswing.simulation import Agent, Scores
from upswing.tasks import AnyTask

State = TypeVar("State")


class Lineage(NamedTuple):
    """How a generation bred the next, whose first `elites` members are unchanged copies."""

    selected: Array  # the members that may breed, best first
    elites: int
    parents: Array  # (2, children)
    from_second: Array  # (weights, children): True where the second parent gave the weight
    mutated: Array  # (weights, children)
    children: Array  # (weights, children)


class Generation(NamedTuple):
    """One update: who was tried, how they did, and whom the learner puts forward for the crown."""

    population: Agent
    scores: Scores
    candidate: Agent
    lineage: Lineage | None = None


class Learner(Settings, Generic[State], frozen=True):
    """A method's settings."""

    title: ClassVar[str]
    summary: ClassVar[str]
    validate_every: ClassVar[int]  # generations
    patience: ClassVar[int]  # generations without progress that count as a stall

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        """Begin from `parent`, or else random weights. The state is a dataclass of plain data."""
        raise NotImplementedError

    def generation(self, state: State, rng: Generator, progress: float) -> Work[Generation]:
        """Update `state` once. `progress` runs from 0 to 1 until solved, then on to 2."""
        raise NotImplementedError
