"""What every learner offers. The struct holds its settings; what changes is a separate record."""

from typing import ClassVar, Generic, NamedTuple, TypeVar

from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.policies import Policy
from upswing.settings import Settings
from upswing.simulation import Agent, Scores
from upswing.tasks import AnyTask

State = TypeVar("State")


class Lesson(NamedTuple):
    """What a generation trains on: the task, which a curriculum may have eased.

    `progress` runs from 0 to 1 until it is solved, and then on to 2.
    """

    task: AnyTask
    progress: float


class Lineage(NamedTuple):
    """How a generation bred the next, whose first `elites` members are unchanged copies."""

    selected: Array  # the members that may breed, best first
    elites: int
    parents: Array  # (2, children)
    from_second: Array  # (weights, children): True where the second parent gave the weight
    mutated: Array  # (weights, children)
    children: Array  # (weights, children)


class Gauge(NamedTuple):
    """Readings for one chart. The parts of a stacked one may come and go."""

    title: str
    unit: str
    values: dict[str, float]
    stacked: bool = False

    def columns(self) -> dict[str, float]:
        """Return the readings for a table, which gives a stacked one as its number of parts."""
        named = {self.title.lower(): len(self.values)} if self.stacked else self.values
        return {name.replace(" ", "_"): float(value) for name, value in named.items()}


class Generation(NamedTuple):
    """One update: who was tried, how they did, and whom the learner puts forward for the crown."""

    population: Agent
    scores: Scores
    candidate: Agent
    lineage: Lineage | None = None
    gauges: tuple[Gauge, ...] = ()

    @property
    def leader(self) -> Agent:
        """The top scorer."""
        alone = self.population.weights.shape[1] == 1
        return self.population.member(0 if alone else self.scores.values.argmax())


class Learner(Settings, Generic[State], frozen=True):
    """A method's settings."""

    title: ClassVar[str]
    summary: ClassVar[str]
    validate_every: ClassVar[int] = 1  # generations
    patience: ClassVar[int] = 0  # generations without progress that count as a stall; 0 is never
    trains: ClassVar[bool] = True  # if not, its first generation is its last
    inherits: ClassVar[tuple[type[Policy], ...]] = ()  # what it can evolve further
    shaped_by: ClassVar[tuple[str, ...]] = ()  # the settings that a parent's network overrules

    def refusal(self, task: AnyTask) -> str | None:
        """Say why, if it cannot work on this task."""
        return None

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        """Begin from `parent`, or else random weights. The state is a dataclass of plain data."""
        raise NotImplementedError

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        """Update `state` once."""
        raise NotImplementedError

    def explain(self, state: State, task: AnyTask, discount: float) -> Work[dict[str, Array]]:
        """Return columns that show how it sees one episode, if it sees more than the score."""
        yield from ()
        return {}
